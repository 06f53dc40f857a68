//! Runs the graded steps, each in a process of its own, and prints the score.
//!
//! A *step* checks one function with plain asserts. Its own process means that an endless loop,
//! a stack overflow or a call to `exit` costs that step and no other. `parent` starts that
//! process, `child` is what runs in it, and `report` prints the verdicts.

mod child;
mod marking;
mod options;
mod parent;
mod report;
mod session;
mod wire;

use std::process::ExitCode;

pub use child::{Budget, printed, seeded, trying};
pub use marking::{MARK, Mark, STAND_INS};
pub use report::colour;

use options::Options;

/// A chapter's steps, in the order of the course.
pub struct Chapter {
    /// As `--chapters` spells it.
    pub name: &'static str,
    /// Its steps.
    pub steps: &'static [Step],
}

/// The check of one function.
pub struct Step {
    /// Its number in `exercises.md`: `1.1`.
    pub id: &'static str,
    /// The function that the student writes. No two steps share a name.
    pub function: &'static str,
    /// What it is worth.
    pub points: u32,
    /// The earlier functions that it usually calls. If one fails, a failure here is *blocked*.
    pub needs: &'static [&'static str],
    /// Returns if the function is right, and fails an assert if not.
    pub check: fn(),
}

/// What a step says of a function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Right on every input.
    Passed,
    /// Still a `todo!`.
    ToDo,
    /// An answer is wrong.
    Wrong,
    /// Over its budget of calls, or stuck.
    TooSlow,
    /// It panicked, overflowed the stack, or ended the process.
    Crashed,
    /// It fails, and so does a function that it stands on.
    Blocked,
}

impl Verdict {
    const ALL: [Self; 6] =
        [Self::Passed, Self::ToDo, Self::Wrong, Self::TooSlow, Self::Crashed, Self::Blocked];

    /// How it is printed.
    pub fn word(self) -> &'static str {
        match self {
            Self::Passed => "passed",
            Self::ToDo => "to do",
            Self::Wrong => "wrong",
            Self::TooSlow => "too slow",
            Self::Crashed => "crashed",
            Self::Blocked => "blocked",
        }
    }

    fn from_word(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|verdict| verdict.word() == word)
    }
}

/// A verdict, and what explains it.
#[derive(Clone, Debug)]
struct Outcome {
    verdict: Verdict,
    /// Why, in words; for a blocked step, the function that blocks it.
    reason: String,
    /// The input under trial when the step ended.
    input: String,
    /// The start of what the function printed on that input.
    output: String,
}

impl Outcome {
    fn new(verdict: Verdict, reason: impl Into<String>) -> Self {
        Self { verdict, reason: reason.into(), input: String::new(), output: String::new() }
    }
}

/// Where the steps run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Setting {
    /// In a student's copy, where they are the only tests.
    Copy,
    /// Beside the worked solutions, where a filter may be meant for other tests.
    Solutions,
}

/// The `main` of the test target.
pub fn main(chapters: &[Chapter], setting: Setting) -> ExitCode {
    let steps: Vec<&Step> = chapters.iter().flat_map(|chapter| chapter.steps).collect();
    let words: Vec<String> =
        std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned()).collect();
    match words.split_first() {
        Some((first, ids)) if first == child::RUN => child::run(&steps, ids),
        Some((first, _)) if first == MARK => marking::run(&steps),
        _ => session::run(chapters, &Options::parse(&words), setting),
    }
}
