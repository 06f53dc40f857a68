//! Checking the steps of a copy one at a time, as soon after a save as can be.
//!
//! `cargo test` builds the replay, every binary and the steps of every chapter. A verdict needs
//! far less. So, as in marking, `rustc` is called without Cargo: on the lessons, and then on the
//! steps of one chapter. A function that is still blank needs no steps at all.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

use backtracking::support::error::{Error, InFile};
use backtracking::support::process::{Interrupt, Process, cannot_start};
use backtracking::support::scratch::Scratch;

use super::account::Account;
use super::folder::StudentCopy;
use super::snapshot::Version;
use crate::confinement::Confinement;
use crate::course::{Chapter, Course, Folder, Step};
use crate::runner::Verdict;
use crate::rustc::{Crate, Failure, Folders, Rustc};

/// Where the compiler keeps what it can use again, from the root of a copy.
const BUILDS: &str = "target/workbook";

/// Builds and runs the steps of one copy.
pub struct Checker<'a> {
    copy: &'a StudentCopy,
    course: &'a Course,
    rustc: Rustc,
    /// Its own, so that `hint` may run while `watch` does.
    programs: Scratch,
    /// The names of the crates that are built, and up to date.
    built: BTreeSet<String>,
    /// The chapters whose steps were built ahead of need.
    prepared: BTreeSet<u32>,
}

impl<'a> Checker<'a> {
    /// One for `copy`, whose course this is.
    pub fn new(copy: &'a StudentCopy, course: &'a Course) -> Result<Self, Error> {
        let builds = copy.root().join(BUILDS);
        fs::create_dir_all(&builds).in_file(&builds)?;
        let (rustc, programs) = (Rustc::of(copy.root())?, Scratch::inside(&builds)?);
        let (built, prepared) = Default::default();
        Ok(Self { copy, course, rustc, programs, built, prepared })
    }

    /// Tells it that the student's files have changed.
    pub fn forget(&mut self) {
        self.built.retain(|name| *name == Crate::Given.name());
    }

    /// What comes of `step`, whose function the student has as this `version`.
    pub fn check(
        &mut self,
        step: &Step,
        version: Option<&Version>,
        interrupt: Interrupt,
    ) -> Result<Account, Failure> {
        self.build(Crate::Library, interrupt)?;
        if let Some(blank) = version.and_then(|version| self.as_a_blank(step, version)) {
            return Ok(blank);
        }
        let chapter = self.course.chapter_of(step).expect("a step is of its course");
        let program = self.build_steps(chapter, interrupt)?;
        let output = self.run(Command::new(program).args(["--records", &step.id]), interrupt)?;
        let (id, output) = (&step.id, output.trim_end());
        let lost = || Error::new(format_args!("step {id} gave no verdict: {output}")).into();
        Account::from_record(output).ok_or_else(lost)
    }

    /// Builds what a first check of `step` would need, so that the check itself is quick.
    pub fn prepare(&mut self, step: &Step, interrupt: Interrupt) {
        let Some(chapter) = self.course.chapter_of(step) else { return };
        if self.prepared.insert(chapter.number) {
            // If this fails, so will the check, which then says why.
            let _ = self.build_steps(chapter, interrupt);
        }
    }

    fn as_a_blank(&self, step: &Step, version: &Version) -> Option<Account> {
        let exercise = self.course.exercise(&step.function).filter(|_| !version.is_written)?;
        let (function, task, place) = (&step.function, &exercise.task, &version.start.file);
        let line = version.start.line + version.text.split("todo!").next()?.matches('\n').count();
        Some(Account::new(Verdict::ToDo, format!("{function}: {task}\n{place}:{line}")))
    }

    /// Builds the steps of `chapter`, and gives their program.
    fn build_steps(&mut self, chapter: &Chapter, interrupt: Interrupt) -> Result<PathBuf, Failure> {
        // A teacher's steps may stand on those of any other chapter.
        let only = (chapter.folder == Folder::Embedded).then_some(&chapter.name[..]);
        self.build(Crate::Given, interrupt)?;
        self.build(Crate::Steps(only), interrupt)?;
        Ok(Rustc::steps_in(self.programs.path(), only))
    }

    /// Builds a crate, unless it is up to date.
    fn build(&mut self, built: Crate, interrupt: Interrupt) -> Result<(), Failure> {
        if !self.built.contains(&built.name()) {
            let (sources, out) = (self.copy.root(), self.programs.path());
            let cache = sources.join(BUILDS).join("incremental");
            let folders = Folders { sources, out, given: out, cache: Some(&cache) };
            self.rustc.build(built, &folders, &Confinement::Off, interrupt)?;
            self.built.insert(built.name());
        }
        Ok(())
    }

    /// Runs `command` in the copy, and gives its output.
    pub fn run(&self, command: &mut Command, interrupt: Interrupt) -> Result<String, Failure> {
        let process =
            Process::start(command.current_dir(self.copy.root()), None).map_err(|why| {
                let program = command.get_program().to_string_lossy();
                Error::new(format_args!("`{program}` {}", cannot_start(why)))
            })?;
        Ok(process.finish_unless(interrupt).ok_or(Failure::Interrupted)?.1)
    }
}
