//! Checking the steps of a copy one at a time, as soon after a save as can be.
//!
//! `cargo test` builds the replay, every binary and the steps of every chapter. A verdict needs
//! far less. So, as in marking, `rustc` is called without Cargo: on the lessons, and then on the
//! steps of one chapter. A function that is still blank needs no steps at all.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use backtracking::support::error::{Error, InFile};
use backtracking::support::process::{Interrupt, Process, cannot_start};
use backtracking::support::scratch::Scratch;

use crate::confinement::Confinement;
use crate::course::{Course, Folder, Step};
use crate::runner::supervisor::wire::{borrowed, unpack};
use crate::runner::{Finding, RECORD};
use crate::rustc::{Crate, Failure, Folders, Rustc};

/// Where the compiler keeps what it can use again, from the root of a copy.
const BUILDS: &str = "target/workbook";

/// Builds and runs the steps of one copy.
pub struct Checker<'a> {
    root: &'a Path,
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
    /// One for the copy at `root`, whose course this is.
    pub fn new(root: &'a Path, course: &'a Course) -> Result<Self, Error> {
        let builds = root.join(BUILDS);
        fs::create_dir_all(&builds).in_file(&builds)?;
        let (rustc, programs) = (Rustc::of(root)?, Scratch::inside(&builds)?);
        let (built, prepared) = Default::default();
        Ok(Self { root, course, rustc, programs, built, prepared })
    }

    /// Tells it that the student's files have changed.
    pub fn forget(&mut self) {
        self.built.retain(|name| *name == Crate::Given.name());
    }

    /// What comes of `step`. If its function is still `to_do`, the library only has to compile.
    pub fn check(
        &mut self,
        step: &Step,
        to_do: Option<Finding>,
        interrupt: Interrupt,
    ) -> Result<Finding, Failure> {
        self.build(Crate::Library, interrupt)?;
        if let Some(finding) = to_do {
            return Ok(finding);
        }
        let program = self.build_steps(step, interrupt)?;
        let output = self.run(Command::new(program).args(["--records", &step.id]), interrupt)?;
        let (id, output) = (&step.id, output.trim_end());
        let lost = || Error::new(format_args!("step {id} gave no verdict: {output}")).into();
        let record = |line| match borrowed(&unpack(line))[..] {
            [RECORD, _, finding] => Finding::from_line(finding),
            _ => None,
        };
        output.lines().find_map(record).ok_or_else(lost)
    }

    /// Builds what a first check of `step` would need, so that the check itself is quick.
    pub fn prepare(&mut self, step: &Step, interrupt: Interrupt) {
        if self.course.chapter_of(step).is_some_and(|it| self.prepared.insert(it.number)) {
            // If this fails, so will the check, which then says why.
            let _ = self.build_steps(step, interrupt);
        }
    }

    /// Builds the steps of the chapter that has `step`, and gives their program.
    fn build_steps(&mut self, step: &Step, interrupt: Interrupt) -> Result<PathBuf, Failure> {
        // A teacher's steps may stand on those of any other chapter.
        let ours = self.course.chapter_of(step).filter(|it| it.folder == Folder::Embedded);
        let only = ours.map(|chapter| &chapter.name[..]);
        self.build(Crate::Given, interrupt)?;
        self.build(Crate::Steps(only), interrupt)?;
        Ok(Rustc::steps_in(self.programs.path(), only))
    }

    /// Builds a crate, unless it is up to date.
    fn build(&mut self, built: Crate, interrupt: Interrupt) -> Result<(), Failure> {
        if !self.built.contains(&built.name()) {
            let (sources, out) = (self.root, self.programs.path());
            let cache = sources.join(BUILDS).join("incremental");
            let folders = Folders { sources, out, given: out, cache: Some(&cache) };
            self.rustc.build(built, &folders, &Confinement::Off, interrupt)?;
            self.built.insert(built.name());
        }
        Ok(())
    }

    /// Runs `command` in the copy, and gives its output.
    pub fn run(&self, command: &mut Command, interrupt: Interrupt) -> Result<String, Failure> {
        let program = command.get_program().to_string_lossy().into_owned();
        let process = Process::start(command.current_dir(self.root), None)
            .map_err(|why| Error::new(format_args!("`{program}` {}", cannot_start(why))))?;
        Ok(process.finish_unless(interrupt).ok_or(Failure::Interrupted)?.1)
    }
}
