//! Checking the steps of a copy one at a time, as soon after a save as can be.
//!
//! `cargo test` builds the replay, every binary and the steps of every chapter. A verdict needs
//! far less. So, as in marking, `rustc` is called without Cargo: on the lessons, and then on the
//! steps of one chapter. A function that is still blank needs no steps at all.

use std::collections::BTreeSet;
use std::env;
use std::ffi::OsString;
use std::fs;
use std::path::PathBuf;
use std::process::Command;
use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

use super::account::{Account, Breakage};
use super::folder::StudentCopy;
use super::snapshot::Version;
use crate::course::{Chapter, Course, Folder, Step};
use crate::layout::{LIBRARY_ROOT, STEPS_ROOT};
use crate::runner::Verdict;
use crate::rustc::Rustc;
use backtracking::support::error::{Error, InFile};
use backtracking::support::process::Process;
use backtracking::support::scratch::Scratch;

/// Where the compiler keeps what it can use again, from the root of a copy.
const BUILDS: &str = "target/workbook";
/// How often the caller is asked whether to go on waiting.
pub const POLL: Duration = Duration::from_millis(40);
const OUTPUT_KEPT: usize = 1 << 20;

/// Why a check gave no verdict.
pub enum Halt {
    /// The code does not compile.
    Broken(Breakage),
    /// The caller no longer wants one.
    Interrupted,
    /// The machine is at fault.
    Failed(Error),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

/// Called again and again while a program runs. It ends that program by saying `true`.
pub type Interrupt<'a> = &'a mut dyn FnMut() -> bool;

/// Builds and runs the steps of one copy.
pub struct Checker<'a> {
    copy: &'a StudentCopy,
    course: &'a Course,
    is_format_1: bool,
    rustc: Rustc,
    /// Its own, so that `hint` may run while `watch` does.
    programs: Scratch,
    /// The crates that are built, and up to date.
    built: BTreeSet<String>,
    /// The chapters whose steps were built ahead of need.
    prepared: BTreeSet<u32>,
}

impl<'a> Checker<'a> {
    /// One for `copy`, whose course this is.
    pub fn new(copy: &'a StudentCopy, course: &'a Course) -> Result<Self, Error> {
        let builds = copy.root().join(BUILDS);
        fs::create_dir_all(&builds).in_file(&builds)?;
        let (rustc, programs) = (Rustc::of(copy.root()), Scratch::inside(&builds)?);
        let is_format_1 = copy.is_format_1();
        Ok(Self {
            copy,
            course,
            is_format_1,
            rustc,
            programs,
            built: BTreeSet::new(),
            prepared: BTreeSet::new(),
        })
    }

    /// Tells it that the student's files have changed.
    pub fn forget(&mut self) {
        self.built.retain(|name| name == "given");
    }

    /// What comes of `step`, whose function the student has as this `version`.
    pub fn check(
        &mut self,
        step: &Step,
        version: Option<&Version>,
        interrupt: Interrupt,
    ) -> Result<Account, Halt> {
        let blank = version.and_then(|version| self.as_a_blank(step, version));
        if self.is_format_1 {
            return match blank.filter(|_| self.built.contains("backtracking")) {
                Some(blank) => Ok(blank),
                None => self.check_with_cargo(step, interrupt),
            };
        }
        let library = ["--crate-type=rlib", "--cfg=lessons_only", LIBRARY_ROOT];
        self.build("backtracking", &library.map(OsString::from), interrupt)?;
        if let Some(blank) = blank {
            return Ok(blank);
        }
        let chapter = self.course.chapter_of(step).expect("a step is of its course");
        let program = self.build_steps(chapter, interrupt)?;
        let (_, output) =
            self.run(Command::new(program).args(["--records", &step.id]), interrupt)?;
        let (id, output) = (&step.id, output.trim_end());
        let lost = || Error::new(format_args!("step {id} gave no verdict: {output}")).into();
        Account::from_record(output).ok_or_else(lost)
    }

    /// Builds what a first check of `step` would need, so that the check itself is quick.
    pub fn prepare(&mut self, step: &Step, interrupt: Interrupt) {
        let Some(chapter) = self.course.chapter_of(step) else { return };
        if !self.is_format_1 && self.prepared.insert(chapter.number) {
            // If this fails, so will the check, which then says why.
            let _ = self.build_steps(chapter, interrupt);
        }
    }

    fn as_a_blank(&self, step: &Step, version: &Version) -> Option<Account> {
        let exercise =
            self.course.exercise(&step.function).filter(|it| it.is_blank(&version.text))?;
        let (function, task, place) = (&step.function, &exercise.task, &exercise.place);
        let line = version.line + version.text.split("todo!").next()?.matches('\n').count();
        Some(Account::new(Verdict::ToDo, format!("{function}: {task}\n{place}:{line}")))
    }

    fn check_with_cargo(&mut self, step: &Step, interrupt: Interrupt) -> Result<Account, Halt> {
        let mut cargo = Command::new("cargo");
        cargo.args(["test", "--quiet", "--color=never", "--test", "steps", "--", &step.id]);
        let (_, output) = self.run(&mut cargo, interrupt)?;
        let account = Account::from_english(&output).ok_or(Halt::Broken(Breakage(output)))?;
        self.built.insert("backtracking".into());
        Ok(account)
    }

    /// Builds the steps of `chapter`, and gives their program.
    fn build_steps(&mut self, chapter: &Chapter, interrupt: Interrupt) -> Result<PathBuf, Halt> {
        self.build("given", &["--crate-type=rlib".into(), "given/lib.rs".into()], interrupt)?;
        let mut arguments: Vec<OsString> = vec![STEPS_ROOT.into(), "-Cstrip=symbols".into()];
        for library in ["given", "backtracking"] {
            let mut argument = OsString::from(format!("--extern={library}="));
            argument.push(self.programs.file(format!("lib{library}.rlib")));
            arguments.push(argument);
        }
        // A teacher's steps may stand on those of any other chapter.
        if chapter.folder == Folder::Embedded {
            arguments
                .extend(["--cfg=only".into(), format!("--cfg=only={:?}", chapter.name).into()]);
        }
        let name = format!("steps_{}", chapter.name);
        self.build(&name, &arguments, interrupt)?;
        Ok(self.programs.file(name).with_extension(env::consts::EXE_EXTENSION))
    }

    /// Builds the crate of this `name`, unless it is up to date.
    fn build(
        &mut self,
        name: &str,
        arguments: &[OsString],
        interrupt: Interrupt,
    ) -> Result<(), Halt> {
        if self.built.contains(name) {
            return Ok(());
        }
        let mut rustc = self.rustc.command(self.copy.root(), self.programs.path());
        rustc.args(arguments).args(["--crate-name", name, "--out-dir"]).arg(self.programs.path());
        rustc.args(["-Awarnings", &format!("-Cincremental={BUILDS}/incremental")]);
        if let (false, output) = self.run(&mut rustc, interrupt)? {
            return Err(Halt::Broken(Breakage(output)));
        }
        self.built.insert(name.into());
        Ok(())
    }

    /// Runs `command` in the copy, and gives whether it succeeded, and its output.
    pub fn run(&self, command: &mut Command, interrupt: Interrupt) -> Result<(bool, String), Halt> {
        let mut process =
            Process::start(command.current_dir(self.copy.root()), None).map_err(|error| {
                Error::new(format_args!(
                    "cannot run {}: {error}",
                    command.get_program().to_string_lossy()
                ))
            })?;
        let mut output = String::new();
        loop {
            match process.next_line(Instant::now() + POLL) {
                Ok(line) if output.len() < OUTPUT_KEPT => output += &line,
                Err(RecvTimeoutError::Timeout) if interrupt() => return Err(Halt::Interrupted),
                Err(RecvTimeoutError::Disconnected) => {
                    return Ok((process.status().is_some_and(|status| status.success()), output));
                }
                _ => {}
            }
        }
    }
}
