//! Building a library with the steps, and running them, as `cargo test` does in a copy.
//!
//! Cargo itself is not used, so a student's manifest, build script and configuration are never read.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crate::runner::supervisor::Ending;
use backtracking::support::error::{Error, InFile, Result};
use backtracking::support::scratch::Scratch;

use crate::confinement::{Confinement, Rights, Role};
use crate::course::Course;
use crate::course::manifest::joined;
use crate::layout::{Layout, STEPS_ROOT, module_path, out_of_the_way};
use crate::runner::{Finding, SEED, run_step};
use crate::rustc::{Crate, Diagnostic, Failure, Folders, Rustc};
use crate::text_files::{Texts, write_all};

/// On the clock, and so generous: running out of it gives no mark at all, not a 0.
const BUILD_TIME: Duration = Duration::from_secs(600);

/// The steps, built; or why they are not, at module paths. The outer `Result` around one is for
/// faults of the machine.
pub type Built<'a> = std::result::Result<Steps<'a>, Vec<Diagnostic>>;

/// What goes into one build.
#[derive(Clone, Copy)]
pub struct Sources<'a> {
    /// By module paths.
    pub library: &'a Texts,
    pub steps: &'a Texts,
    /// The programs to check against the library, by their places.
    pub binaries: &'a Texts,
    /// Whether it holds a hidden step or a teacher's solution.
    pub has_secrets: bool,
}

/// A compiler, with the runner built once for all the builds to come.
pub struct Workshop {
    rustc: Rustc,
    confinement: Confinement,
    given: Scratch,
    seed: Option<u64>,
    /// Filling the compiler's cache costs about one build, which a single submission never wins back.
    pub keeps_caches: bool,
    /// Those that no thread is using.
    slots: Mutex<Vec<Slot>>,
}

/// A folder for one build after another. Most of a build is the same for every student, and in one
/// folder the compiler can keep that part from one to the next.
struct Slot {
    folder: Scratch,
    /// One for each kind of build. A compiler is given its own, and cannot read the others.
    caches: BTreeMap<String, Scratch>,
}

impl Workshop {
    /// Opens one whose steps draw their inputs from `seed`. It fails if this machine cannot build
    /// a program, so that no student is blamed for that.
    pub fn open(
        course: &Course,
        seed: Option<u64>,
        rustc: Rustc,
        confinement: Confinement,
    ) -> Result<Self> {
        let given = Scratch::new()?;
        write_all(given.path(), &Layout::of_runner(course).texts())?;
        let workshop =
            Self { rustc, confinement, given, seed, keeps_caches: true, slots: Mutex::default() };
        if let Some(error) = workshop.compile(Crate::Given, workshop.given.path(), None)?.first() {
            return Err(Error::new(format_args!("this needs Rust 1.85: {}", error.message)));
        }
        let empty = Scratch::new()?;
        write_all(empty.path(), &Texts::from([(STEPS_ROOT.into(), "fn main() {}".into())]))?;
        let advice = match workshop.confinement {
            Confinement::Off => "",
            Confinement::On { .. } => ", that works when confined (see --unconfined)",
        };
        workshop.compile(Crate::Steps(None), empty.path(), None).map_err(|cause| {
            Error::new(format_args!("this needs a linker, such as that of gcc{advice}: {cause}"))
        })?;
        Ok(workshop)
    }

    /// Builds the library, and only then writes the steps beside it: so no `include_str!` of a
    /// student's can reach them.
    pub fn build(&self, sources: Sources) -> Result<Built<'_>> {
        let free = self.free_slots().pop();
        let mut slot = match free {
            Some(slot) => slot,
            None => Slot { folder: Scratch::new()?, caches: BTreeMap::new() },
        };
        let built = self.build_in(&mut slot, sources)?;
        self.free_slots().push(slot);
        Ok(built)
    }

    fn free_slots(&self) -> MutexGuard<'_, Vec<Slot>> {
        self.slots.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn build_in(&self, slot: &mut Slot, sources: Sources) -> Result<Built<'_>> {
        let Sources { library, steps, binaries, has_secrets } = sources;
        let folder = slot.folder.path();
        // Nothing of the last student's stays.
        fs::remove_dir_all(folder).and_then(|()| fs::create_dir(folder)).in_file(folder)?;
        // A `mod.rs` may look for a file under either root, so each is written under both.
        let twins = library.iter().map(|(path, text)| (out_of_the_way(path), text.clone()));
        let library: Texts = twins.chain(library.clone()).collect();
        // A cache keeps only the latest build, so each set of chapters has its own.
        let chapters = String::from_iter(steps.keys().map(String::as_str));
        let lessons = if binaries.is_empty() { Crate::Library } else { Crate::WholeLibrary };
        let crates = [(lessons, &library, ""), (Crate::Steps(None), steps, &chapters)];
        for (built, texts, kind) in crates {
            write_all(folder, texts)?;
            let kind = format!("{has_secrets} {kind}");
            if self.keeps_caches && !slot.caches.contains_key(&kind) {
                slot.caches.insert(kind.clone(), Scratch::new()?);
            }
            let cache = slot.caches.get(&kind).map(Scratch::path);
            let errors = match self.compile(built, folder, cache) {
                // If the compiler itself fails, the cache may be the cause.
                Err(_) if cache.is_some() => self.compile(built, folder, None)?,
                errors => errors?,
            };
            if !errors.is_empty() {
                return Ok(Err(errors));
            }
        }
        write_all(folder, binaries)?;
        let check = |place: &String| self.compile(Crate::Binary(place), folder, None);
        let errors = binaries.keys().map(check).collect::<Result<Vec<_>>>()?.concat();
        let own = Scratch::new()?;
        let [built, kept] = [folder, own.path()].map(|folder| Rustc::steps_in(folder, None));
        fs::rename(built, &kept).in_file(&kept)?;
        Ok(if errors.is_empty() { Ok(Steps { workshop: self, folder: own }) } else { Err(errors) })
    }

    /// Builds a crate whose sources are in `folder`, and gives its errors.
    fn compile(
        &self,
        built: Crate,
        folder: &Path,
        cache: Option<&Path>,
    ) -> Result<Vec<Diagnostic>> {
        let folders = Folders { sources: folder, out: folder, given: self.given.path(), cache };
        let deadline = Instant::now() + BUILD_TIME;
        let mut is_late = || Instant::now() > deadline;
        match self.rustc.build(built, &folders, &self.confinement, &mut is_late) {
            Ok(()) => Ok(Vec::new()),
            Err(Failure::Code(mut errors)) => {
                errors.iter_mut().for_each(|it| it.place.file = as_module_path(&it.place.file));
                Ok(errors)
            }
            Err(Failure::Machine(error)) => Err(error),
            Err(Failure::Interrupted) => {
                Err(Error::new(format_args!("`rustc` did not end in {} s", BUILD_TIME.as_secs())))
            }
        }
    }
}

/// A condition in Rust, for the body of `function`: that this environment `variable` lists its name.
/// With it, one build serves for several runs. When it first holds, it leaves a file as a trace.
pub fn is_listed(function: &str, variable: &str) -> String {
    format!(
        "({{ static LISTED: std::sync::LazyLock<bool> = std::sync::LazyLock::new(|| {{
            std::env::var({variable:?}).is_ok_and(|all| all.split(' ').any(|one| one == {function:?}))
                && {{ let _ = std::fs::write({function:?}, \"\"); true }}
        }}); *LISTED }})"
    )
}

/// A build of the steps.
pub struct Steps<'a> {
    workshop: &'a Workshop,
    folder: Scratch,
}

impl Steps<'_> {
    /// Runs the step of this `id`, with one more environment variable. Also gives the functions
    /// that the variable lists, and that were called: see [`is_listed`].
    pub fn run(&self, id: &str, (variable, value): (&str, &str)) -> Result<(Finding, Vec<String>)> {
        let Workshop { confinement, seed, .. } = self.workshop;
        // A new folder at each run: what a hidden step leaves, no other step can find.
        let (program, home) = (Rustc::steps_in(self.folder.path(), None), Scratch::new()?);
        let rights = Rights { role: Role::Program, home: home.path(), read: &[], write: &[] };
        let command = || {
            let mut command = confinement.command(&program, &rights);
            command.env_remove(SEED).envs(seed.map(|seed| (SEED, seed.to_string())));
            command.env(variable, value);
            command
        };
        let mut finding = run_step(command, id, false);
        if let Finding::Ran(outcome) = &mut finding {
            match &mut outcome.ending {
                Ending::NotStarted(cause) => {
                    return Err(Error::new(format_args!("cannot start step {id}: {cause}")));
                }
                Ending::Panicked(_, place) => place.file = as_module_path(&place.file),
                _ => {}
            }
        }
        let called = value.split(' ').filter(|function| home.file(function).is_file());
        Ok((finding, called.map(String::from).collect()))
    }
}

/// A path that the compiler gives, as a module path if it has one.
pub fn as_module_path(file: &str) -> String {
    let plain = joined("", &file.replace('\\', "/"));
    module_path(&plain).unwrap_or(plain)
}
