//! Marking.
//!
//! `submissions` finds each student's source files. `answers` picks their functions out, and
//! `skeleton` sets those beside ours in a clean project. `Marker` builds it with `rustc`, leaving
//! out whatever does not compile, and runs our steps. `outputs` and `moodle` write the marks.

mod answers;
mod archive;
pub mod csv;
pub mod gradescope;
pub mod moodle;
pub mod names;
pub mod outputs;
mod skeleton;
pub mod submissions;
pub mod unmarked;
pub mod worksheet;

use std::env;
use std::path::Path;
use std::process::Command;
use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

use super::contents::RUNNER;
use super::copy::{files_of, steps_root};
use super::course::{self, Chapter, Step};
use super::exercise::Exercise;
use super::runner::{MARK, Mark, Verdict};
use super::write_file;
use crate::support::error::{Error, InFile, Result};
use crate::support::process::Process;
use crate::support::scratch::Scratch;
use skeleton::Skeleton;
use submissions::Submission;
use unmarked::Unmarked;

const TOOL_TIME: Duration = Duration::from_secs(120);
const TOOL_OUTPUT: usize = 4 << 20;
/// Each failed build removes something, so this is only reached by a file of nonsense.
const MOST_BUILDS: usize = 60;

/// One student's marks.
pub struct Sheet {
    pub student: String,
    /// One for each step, in order; or why there are none.
    pub marks: std::result::Result<Vec<Mark>, Unmarked>,
    /// What the teacher should know of the submission.
    pub remarks: Vec<String>,
    pub time: Duration,
}

impl Sheet {
    /// The points earned at `step`.
    pub fn points(&self, step: &Step) -> u32 {
        if self.mark(step).is_some_and(|mark| mark.verdict == Verdict::Passed) {
            step.points
        } else {
            0
        }
    }

    /// Whether it has no marks through no fault of the student's.
    pub fn is_our_fault(&self) -> bool {
        matches!(self.marks, Err(Unmarked::Ours(_)))
    }

    pub fn mark(&self, step: &Step) -> Option<&Mark> {
        self.marks.iter().flatten().find(|mark| mark.id == step.id)
    }

    /// The reason for which it has no marks, and the remarks.
    pub fn note(&self) -> String {
        let reason = self.marks.as_ref().err().map(|why| format!("not marked: {}", why.reason()));
        reason.into_iter().chain(self.remarks.iter().cloned()).collect::<Vec<_>>().join("; ")
    }
}

/// Marks submissions on some chapters.
pub struct Marker<'a> {
    chapters: &'a [Chapter],
    exercises: Vec<Exercise>,
    scratch: &'a Scratch,
}

impl<'a> Marker<'a> {
    /// Builds the runner, which is the same for every student.
    pub fn new(chapters: &'a [Chapter], scratch: &'a Scratch) -> Result<Self> {
        for file in RUNNER {
            write_file(
                &scratch.file(file.path),
                &super::exercise::derive(file, &Vec::from_iter(RUNNER), Exercise::blank),
            )?;
        }
        write_file(&scratch.file("tests/steps/harness.rs"), "pub mod runner;\npub mod support;\n")?;
        if let Some(errors) =
            rustc(scratch.path(), &["--crate-type=rlib", "tests/steps/harness.rs"])?
        {
            return Err(Error::new(format_args!(
                "marking needs rustc 1.85 or later, and this one says: {}",
                errors.trim()
            )));
        }
        Ok(Self { chapters, exercises: Exercise::all(), scratch })
    }

    /// Whatever goes wrong ends on the sheet: one submission never stops the class.
    pub fn mark(&self, submission: &Submission) -> Sheet {
        let (start, mut remarks) = (Instant::now(), Vec::new());
        let marks = self.run_steps(submission, &mut remarks);
        Sheet { student: submission.student.clone(), marks, remarks, time: start.elapsed() }
    }

    fn run_steps(
        &self,
        submission: &Submission,
        remarks: &mut Vec<String>,
    ) -> std::result::Result<Vec<Mark>, Unmarked> {
        let place = Scratch::inside(self.scratch.path())?;
        let sources = submission.sources(&place, remarks)?;
        let answers = answers::pick(&sources, &self.exercises, remarks)
            .map_err(|error| Unmarked::Theirs(error.to_string()))?;
        let files = files_of(self.chapters);
        let marked: Vec<&str> =
            course::steps(self.chapters).map(|step| &step.function[..]).collect();
        let mut skeleton = Skeleton::new(&files, &marked, &sources, &answers);

        let steps: Vec<_> =
            files.iter().copied().filter(|file| file.path.starts_with("tests/")).collect();
        for file in &steps {
            write_file(&place.file(file.path), &file.text())?;
        }
        let root = steps_root(&steps, self.chapters) + "use harness::{runner, support};\n";
        write_file(&place.file("tests/steps/main.rs"), &root)?;
        build(&mut skeleton, place.path())?;
        remarks.extend(skeleton.remarks());

        let ids: Vec<&str> = course::steps(self.chapters).map(|step| &step.id[..]).collect();
        let mut runner =
            Command::new(place.file("steps").with_extension(env::consts::EXE_EXTENSION));
        let (_, output) =
            run_tool(runner.current_dir(place.path()).arg(MARK), TOOL_TIME * ids.len() as u32 / 4)?;
        let marks: Vec<Mark> = output.lines().filter_map(Mark::from_line).collect();
        if !marks.iter().map(|mark| &mark.id).eq(ids) {
            return Err(Unmarked::Ours("the steps did not run to their end".into()));
        }
        Ok(marks
            .into_iter()
            .zip(course::steps(self.chapters))
            .map(|(mark, step)| skeleton.explain(&step.function, mark))
            .collect())
    }
}

/// Builds the library and the steps, leaving out of the library whatever `rustc` points at.
fn build(skeleton: &mut Skeleton, folder: &Path) -> Result<()> {
    const LIBRARY: [&str; 3] = ["--crate-type=rlib", "--crate-name=backtracking", "src/lib.rs"];
    const STEPS: [&str; 4] = [
        "--crate-name=steps",
        "--extern=backtracking=libbacktracking.rlib",
        "--extern=harness=../libharness.rlib",
        "tests/steps/main.rs",
    ];
    let errors_of = |skeleton: &mut Skeleton| {
        skeleton.write(folder)?;
        // A mistake in a generic function may show only when the steps use it.
        rustc(folder, &LIBRARY)?.map_or_else(|| rustc(folder, &STEPS), |errors| Ok(Some(errors)))
    };
    for _ in 0..MOST_BUILDS {
        let Some(errors) = errors_of(skeleton)? else { return Ok(()) };
        let first = errors.lines().next().unwrap_or("");
        // Its place and its names change from build to build, but not its code.
        let kind = first.find("error").and_then(|at| first[at..].split(':').next()).unwrap_or("");
        let fails = |skeleton: &mut Skeleton| {
            Ok(errors_of(skeleton)?.is_some_and(|errors| errors.contains(kind)))
        };
        if !skeleton.leave_out(&errors) && !skeleton.leave_out_by_halves(first, fails)? {
            return Err(Error::new(format_args!("it does not build: {first}")));
        }
    }
    Err(Error::new(format_args!("it still does not build after {MOST_BUILDS} tries")))
}

/// Runs `rustc` as `cargo test` does in a copy, and gives its errors if it fails. Cargo is not
/// used, so no manifest, build script or configuration is ever read.
fn rustc(folder: &Path, arguments: &[&str]) -> Result<Option<String>> {
    let mut command =
        Process::limited(env::var_os("RUSTC").unwrap_or("rustc".into()), "-v 8000000");
    command.args([
        "--edition=2024",
        "--cap-lints=allow",
        "--error-format=short",
        "-Ccodegen-units=1",
    ]);
    match run_tool(command.current_dir(folder).args(arguments), TOOL_TIME)? {
        (0, _) => Ok(None),
        (NOT_FOUND, _) => Err(Error::new("marking needs `rustc`, which is not installed")),
        (_, errors) => Ok(Some(errors)),
    }
}

/// The shell's exit code for a program that is not there.
const NOT_FOUND: i32 = 127;

/// A program's exit code and output.
fn run_tool(command: &mut Command, time: Duration) -> Result<(i32, String)> {
    let mut process = match Process::start(command) {
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => {
            return Ok((NOT_FOUND, String::new()));
        }
        started => started.in_file(Path::new(command.get_program()))?,
    };
    let (deadline, mut output) = (Instant::now() + time, String::new());
    loop {
        match process.next_line(deadline) {
            Ok(line) if output.len() < TOOL_OUTPUT => output += &line,
            Ok(_) => {}
            Err(RecvTimeoutError::Timeout) => {
                return Err(Error::new(format_args!("no end after {} s", time.as_secs())));
            }
            Err(_) => {
                return Ok((
                    process.status().and_then(|status| status.code()).unwrap_or(-1),
                    output,
                ));
            }
        }
    }
}
