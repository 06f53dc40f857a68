//! The one way to build a student's code without Cargo, and to read the compiler's errors.
//! Marking, `check`, `watch` and `hint` all come here, so that they agree.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::runner::supervisor::Place;
use backtracking::support::error::Error;
use backtracking::support::process::{Interrupt, Limit, Process, cannot_start};

use crate::confinement::{Confinement, Rights, Role};
use crate::course::manifest::joined;
use crate::layout::{LIBRARY_ROOT, STEPS_ROOT};

const MEMORY: Limit = Limit::Memory(8 << 30);
/// Below level 2 a library lends its instances of generic functions to the steps, so any edit to it
/// spoils their cache. This is level 2 made as quickly as level 0, with the checks of `cargo test`.
const UNSHARED: [&str; 5] = [
    "-Copt-level=2",
    "-Cno-prepopulate-passes",
    "-Clto=off",
    "-Cllvm-args=-fast-isel -optimize-regalloc=false",
    "-Cdebug-assertions=yes",
];

/// Why a build, or another program, gave no result.
pub enum Failure {
    /// The code does not compile, for one or more reasons.
    Code(Vec<Diagnostic>),
    /// The caller no longer wants one.
    Interrupted,
    /// The toolchain or the machine is at fault.
    Machine(Error),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Machine(error)
    }
}

/// A crate of a copy.
#[derive(Clone, Copy)]
pub enum Crate<'a> {
    /// The runner, which does not depend on the student's code.
    Given,
    /// The lessons, without the replay.
    Library,
    /// The lessons and the replay, which the binaries need.
    WholeLibrary,
    /// The steps: all those of the copy, or only those of the chapter of this name.
    Steps(Option<&'a str>),
    /// The program at this place. It is checked, and not linked.
    Binary(&'a str),
}

/// The folders of a build.
pub struct Folders<'a> {
    /// Laid out as a copy.
    pub sources: &'a Path,
    /// Where the crates go, and are found again.
    pub out: &'a Path,
    /// Where `given` was built.
    pub given: &'a Path,
    /// Where the compiler keeps what it can use again.
    pub cache: Option<&'a Path>,
}

/// The compiler.
pub struct Rustc {
    pub program: PathBuf,
}

impl Rustc {
    /// The one that Cargo would use in `folder`. Going to it through rustup takes time at each call.
    pub fn of(folder: &Path) -> Result<Self, Error> {
        let named = env::var_os("RUSTC").unwrap_or("rustc".into());
        let asked = Command::new(named).arg("--print=sysroot").current_dir(folder).output();
        let asked =
            asked.map_err(|why| Error::new(format_args!("`rustc` {}", cannot_start(why))))?;
        if !asked.status.success() {
            let cause = String::from_utf8_lossy(&asked.stderr);
            return Err(Error::new(format_args!("`rustc` does not work: {}", cause.trim())));
        }
        let sysroot = PathBuf::from(String::from_utf8_lossy(&asked.stdout).trim());
        Ok(Self { program: sysroot.join("bin/rustc").with_extension(env::consts::EXE_EXTENSION) })
    }

    /// The program of the steps, once it is built in `folder`.
    pub fn steps_in(folder: &Path, only: Option<&str>) -> PathBuf {
        folder.join(Crate::Steps(only).name()).with_extension(env::consts::EXE_EXTENSION)
    }

    /// Builds a crate as `cargo test` does.
    pub fn build(
        &self,
        built: Crate,
        Folders { sources, out, given, cache }: &Folders,
        confinement: &Confinement,
        interrupt: Interrupt,
    ) -> Result<(), Failure> {
        let write = [*out].into_iter().chain(*cache).collect::<Vec<_>>();
        let rights = Rights { role: Role::Compiler, home: sources, read: &[given], write: &write };
        let mut rustc = confinement.command(&self.program, &rights);
        rustc.env("TMPDIR", out).env("CARGO_MANIFEST_DIR", sources);
        rustc.env("CARGO_PKG_NAME", "my-workbook").env("CARGO_PKG_VERSION", "0.1.0");
        rustc.args(["--edition=2024", "--color=never", "--cap-lints=allow", "-Cembed-bitcode=no"]);
        built.add_arguments(&mut rustc).args(["--crate-name", &built.name()]);
        rustc.arg("--out-dir").arg(out).arg("-L").arg(out).arg("-L").arg(given);
        let incremental = cache.map(|cache| format!("-Cincremental={}", cache.display()));
        rustc.arg(incremental.as_deref().unwrap_or("-Ccodegen-units=1"));
        if cache.is_some() && matches!(built, Crate::Library) {
            rustc.args(UNSHARED);
        }
        let machine = |cause: &str| Error::new(format_args!("`rustc` {cause}"));
        let process = Process::start(&mut rustc, Some(MEMORY));
        let process = process.map_err(|why| machine(&cannot_start(why)))?;
        let (status, output) = process.finish_unless(interrupt).ok_or(Failure::Interrupted)?;
        let diagnostics = Diagnostic::all_in(&output);
        // A link that fails, or a full disk, is an error with neither a place nor a code.
        let is_machines = |one: &&Diagnostic| one.place.line == 0 && one.code().is_none();
        let of_the_machine = diagnostics.iter().find(is_machines).map(|one| &one.message[..]);
        match (status.code(), of_the_machine) {
            (Some(0), _) => Ok(()),
            (Some(1), None) if !diagnostics.is_empty() => Err(Failure::Code(diagnostics)),
            (_, cause) => {
                let cause = cause.or(output.lines().next()).unwrap_or("");
                Err(machine(&format!("failed ({status}): {cause}")).into())
            }
        }
    }
}

impl Crate<'_> {
    /// Its name, which no other crate of a copy has.
    pub fn name(self) -> String {
        match self {
            Self::Given => "given".into(),
            Self::Library | Self::WholeLibrary => "backtracking".into(),
            Self::Steps(only) => format!("steps_{}", only.unwrap_or("")),
            Self::Binary(_) => "binary".into(),
        }
    }

    fn add_arguments(self, rustc: &mut Command) -> &mut Command {
        let on_the_library = ["--extern=given", "--extern=backtracking", "-Cstrip=symbols"];
        if let Self::Steps(Some(chapter)) = self {
            rustc.args(["--cfg=only", &format!("--cfg=only={chapter:?}")]);
        }
        match self {
            Self::Given => rustc.args(["given/lib.rs", "--crate-type=rlib"]),
            Self::Library => rustc.args([LIBRARY_ROOT, "--crate-type=rlib", "--cfg=lessons_only"]),
            Self::WholeLibrary => rustc.args([LIBRARY_ROOT, "--crate-type=rlib", "--extern=given"]),
            Self::Steps(_) => rustc.arg(STEPS_ROOT).args(on_the_library),
            Self::Binary(place) => rustc.args([place, "--emit=metadata"]).args(on_the_library),
        }
    }
}

/// An error of the compiler.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    /// The first line of the copy that it points to; line 0 if there is none.
    pub place: Place,
    /// In one line: `error[E0308]: mismatched types: expected u8, found &str`.
    pub message: String,
    /// As the compiler printed it, with its lines of code and its advice.
    pub rendered: String,
}

impl Diagnostic {
    /// The errors in what `rustc` printed.
    fn all_in(output: &str) -> Vec<Self> {
        let lines: Vec<&str> = output.lines().collect();
        let opens = |line: &str| line.starts_with("error") || line.starts_with("warning");
        let is_error = |lines: &&[&str]| {
            lines[0].starts_with("error") && !lines[0].starts_with("error: aborting")
        };
        lines.chunk_by(|_, next| !opens(next)).filter(is_error).map(Self::read).collect()
    }

    fn read(lines: &[&str]) -> Self {
        let place = |line: &&str| {
            let line = line.trim_start();
            let mut fields = line.strip_prefix("--> ").or(line.strip_prefix("::: "))?.split(':');
            let file = fields.next().filter(|file| !Path::new(file).has_root())?;
            let line = fields.next()?.parse().ok()?;
            Some(Place { file: joined("", &file.replace('\\', "/")), line })
        };
        // The label follows the carets that underline the place: `  |     ^^^ expected u8`.
        let underlines = lines.iter().filter_map(|line| line.trim_start().strip_prefix('|'));
        let label = underlines.filter_map(|line| line.rsplit_once("^ ")).map(|cut| cut.1).next();
        let message = match label.filter(|label| !lines[0].contains(label)) {
            Some(label) => format!("{}: {label}", lines[0]),
            None => lines[0].into(),
        };
        let rendered = lines.join("\n").trim_end().into();
        Self { place: lines.iter().find_map(place).unwrap_or_default(), message, rendered }
    }

    /// Its code, such as `E0308`. An error of syntax has none.
    pub fn code(&self) -> Option<&str> {
        Some(self.message.strip_prefix("error[")?.split_once(']')?.0)
    }
}
