//! Building a library with the steps, and running them, as `cargo test` does in a copy.
//!
//! Cargo itself is not used, so a student's manifest, build script and configuration are never read.

use std::io::ErrorKind;
use std::path::Path;
use std::process::Command;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::{Duration, Instant};
use std::{env, fs};

use super::course::Course;
use super::course::manifest::joined;
use super::layout::{LIBRARY_ROOT, Layout, STEPS_ROOT, module_path, out_of_the_way};
use super::runner::{Finding, SEED, run_step};
use super::rustc::Rustc;
use super::source::fingerprint;
use super::text_files::{Texts, write_all};
use crate::runner::supervisor::{Ending, Place};
use backtracking::support::error::{Error, InFile, Result};
use backtracking::support::process::{Limit, Process};
use backtracking::support::scratch::Scratch;

/// On the clock, and so generous: running out of it gives no mark at all, not a 0.
const BUILD_TIME: Duration = Duration::from_secs(600);
const BUILD_MEMORY: Limit = Limit::Memory(8 << 30);

/// The arguments that lead `rustc` to what is already built.
const RUNNER: [&str; 2] = ["--extern=given=../libgiven.rlib", "-L.."];
const THE_LIBRARY: &str = "--extern=backtracking=libbacktracking.rlib";

/// An error of the compiler.
#[derive(Clone, Debug)]
pub struct Complaint {
    /// Where it points; for a file of the library, by its module path. Empty if nowhere.
    pub place: Place,
    /// From the word `error` on: `error[E0308]: mismatched types`.
    pub message: String,
}

/// The steps, built; or why they are not. The outer `Result` around one is for faults of ours.
pub type Built = std::result::Result<Steps, Vec<Complaint>>;

/// A temporary folder with the runner built in it, once for all the builds to come.
pub struct Workshop {
    folder: Scratch,
    seed: Option<u64>,
    /// Those that no thread is using.
    benches: Mutex<Vec<Bench>>,
}

impl Workshop {
    /// Opens one whose steps draw their inputs from `seed`. It fails if this machine cannot build
    /// and run a program, so that no student is blamed for that.
    pub fn open(course: &Course, seed: Option<u64>, scratch: &Scratch) -> Result<Self> {
        let folder = Scratch::inside(scratch.path())?;
        let mut texts = Layout::of_runner(course).texts();
        texts.insert("empty.rs".into(), "fn main() {}\n".into());
        write_all(folder.path(), &texts)?;
        let builds: [(&[&str], &str); 2] = [
            (&["--crate-type=rlib", "--crate-name=given", "given/lib.rs"], "rustc 1.85 or later"),
            (&["empty.rs"], "a linker, such as that of gcc"),
        ];
        for (arguments, tool) in builds {
            if let Some(complaint) = rustc(folder.path(), arguments)?.first() {
                let message = &complaint.message;
                return Err(Error::new(format_args!(
                    "this needs {tool}, and rustc says: {message}"
                )));
            }
        }
        Ok(Self { folder, seed, benches: Mutex::default() })
    }

    /// Builds a `library`, given by module paths, and then `steps` on top of it.
    pub fn build(&self, library: &Texts, steps: &Texts) -> Result<Built> {
        let free = self.free_benches().pop();
        let mut bench = match free {
            Some(bench) => bench,
            None => Bench { folder: Scratch::inside(self.folder.path())?, builds: 0 },
        };
        let complaints = bench.build(library, steps)?;
        let built =
            if complaints.is_empty() { Ok(self.take_from(&bench)?) } else { Err(complaints) };
        self.free_benches().push(bench);
        Ok(built)
    }

    fn free_benches(&self) -> MutexGuard<'_, Vec<Bench>> {
        self.benches.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Moves what was just built to a folder of its own.
    fn take_from(&self, bench: &Bench) -> Result<Steps> {
        let folder = Scratch::inside(self.folder.path())?;
        for name in [&program_name(), "libbacktracking.rlib"] {
            fs::rename(bench.folder.file(name), folder.file(name)).in_file(folder.path())?;
        }
        Ok(Steps { folder, seed: self.seed })
    }
}

/// A condition in Rust, for the body of `function`: that this environment `variable` lists its name.
/// With it, one build serves for several runs.
pub fn is_listed(function: &str, variable: &str) -> String {
    format!(
        "({{ static LISTED: std::sync::LazyLock<bool> = std::sync::LazyLock::new(|| {{
            std::env::var({variable:?}).is_ok_and(|all| all.split(' ').any(|one| one == {function:?}))
        }}); *LISTED }})"
    )
}

fn program_name() -> String {
    format!("steps{}", env::consts::EXE_SUFFIX)
}

/// A folder for one build after another. Most of a build is the same for every student, and in one
/// folder the compiler can keep that part from one to the next.
struct Bench {
    folder: Scratch,
    builds: usize,
}

impl Bench {
    /// Filling the compiler's cache costs about one build, which a single submission never wins back.
    const BUILDS_WITHOUT_CACHE: usize = 2;

    fn build(&mut self, library: &Texts, steps: &Texts) -> Result<Vec<Complaint>> {
        const LIBRARY: [&str; 3] = ["--crate-type=rlib", "--crate-name=backtracking", LIBRARY_ROOT];
        const STEPS: [&str; 3] = ["--crate-name=steps", THE_LIBRARY, STEPS_ROOT];
        for sources in ["src", "given"].map(|name| self.folder.file(name)) {
            if sources.exists() {
                fs::remove_dir_all(&sources).in_file(&sources)?;
            }
        }
        // A `mod.rs` may look for a file under either root, so each is written under both.
        let twins = library.iter().map(|(path, text)| (out_of_the_way(path), text.clone()));
        for texts in [library, &twins.collect(), steps] {
            write_all(self.folder.path(), texts)?;
        }
        self.builds += 1;
        // Each set of chapters has a cache of its own, since a cache keeps only the latest build.
        let chapters = fingerprint(&String::from_iter(steps.keys().map(String::as_str)));
        for (target, cache) in [(LIBRARY, "library"), (STEPS, &chapters)] {
            let run = |option: &str| {
                rustc(self.folder.path(), &[&target[..], &RUNNER, &[option]].concat())
            };
            let cached = (self.builds > Self::BUILDS_WITHOUT_CACHE)
                .then(|| run(&format!("-Cincremental=cache-{cache}")));
            // If the compiler itself fails, the cache may be the cause.
            let complaints =
                cached.and_then(Result::ok).map_or_else(|| run("-Ccodegen-units=1"), Ok)?;
            if !complaints.is_empty() {
                return Ok(complaints);
            }
        }
        Ok(Vec::new())
    }
}

/// A build of the steps.
pub struct Steps {
    folder: Scratch,
    seed: Option<u64>,
}

impl Steps {
    /// The errors of a binary, whose file this is, against the same library.
    pub fn check_binary(&self, place: &str, text: &str) -> Result<Vec<Complaint>> {
        write_all(self.folder.path(), &Texts::from([(place.into(), text.into())]))?;
        rustc(self.folder.path(), &[&["--emit=metadata", place, THE_LIBRARY][..], &RUNNER].concat())
    }

    /// Runs the step of this `id`, with one more environment variable.
    pub fn run(&self, id: &str, (variable, value): (&str, &str)) -> Result<Finding> {
        let program = self.folder.file(program_name());
        let command = || {
            let mut command = Command::new(&program);
            command.current_dir(self.folder.path()).env_remove(SEED);
            command.envs(self.seed.map(|seed| (SEED, seed.to_string()))).env(variable, value);
            command
        };
        let mut finding = run_step(command, id, false);
        if let Finding::Ran(outcome) = &mut finding {
            match &mut outcome.ending {
                Ending::NotStarted(cause) => {
                    return Err(Error::new(format_args!("cannot start step {id}: {cause}")));
                }
                Ending::Panicked(_, place) => place.file = plain_path(&place.file),
                _ => {}
            }
        }
        Ok(finding)
    }
}

/// A path that the compiler gives, as a module path if it has one.
fn plain_path(file: &str) -> String {
    let plain = joined("", &file.replace('\\', "/"));
    module_path(&plain).unwrap_or(plain)
}

/// Runs `rustc` in `folder`, and gives its errors: none if it succeeds.
fn rustc(folder: &Path, arguments: &[&str]) -> Result<Vec<Complaint>> {
    static RUSTC: OnceLock<Rustc> = OnceLock::new();
    let mut command = RUSTC.get_or_init(|| Rustc::of(folder)).command(folder, folder);
    command.args(arguments).args([
        "--cap-lints=allow",
        "--error-format=short",
        "-Cstrip=debuginfo",
    ]);
    let process =
        Process::start(&mut command, Some(BUILD_MEMORY)).map_err(|error| match error.kind() {
            ErrorKind::NotFound => Error::new("this needs `rustc`, which is not installed"),
            _ => Error::new(format_args!("cannot start rustc: {error}")),
        })?;
    let Some((status, output)) = process.finish(Instant::now() + BUILD_TIME) else {
        return Err(Error::new(format_args!("rustc did not end in {} s", BUILD_TIME.as_secs())));
    };
    let complaints: Vec<Complaint> = output.lines().filter_map(Complaint::read).collect();
    match status.code() {
        Some(0) => Ok(Vec::new()),
        Some(1) if !complaints.is_empty() && !output.contains("(os error 28)") => Ok(complaints),
        _ => Err(Error::new(format_args!(
            "rustc failed ({status}): {}",
            output.lines().next().unwrap_or("")
        ))),
    }
}

impl Complaint {
    /// Reads a line such as `src/tp/sudoku.rs:12:5: error[E0308]: mismatched types`.
    fn read(line: &str) -> Option<Self> {
        if line.starts_with("error") {
            let is_summary = line.starts_with("error: aborting");
            return (!is_summary).then(|| Self { place: Place::default(), message: line.into() });
        }
        let at = line.find(": error")?;
        let mut fields = line[..at].rsplitn(3, ':').skip(1);
        let (number, file) = (fields.next()?.parse().ok()?, plain_path(fields.next()?));
        // After the message comes a label for its place, which often only repeats it.
        let message = match line[at + 2..].rsplit_once(": ") {
            Some((start, label)) if start.contains(label) => start,
            _ => &line[at + 2..],
        };
        Some(Self { place: Place { file, line: number }, message: message.into() })
    }

    /// What sort of error it is, whatever its place and its names: `error[E0308]`, or `error`.
    pub fn sort(&self) -> &str {
        self.message.split(':').next().unwrap_or("")
    }
}
