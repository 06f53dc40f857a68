//! What `cargo test` prints: a line a step, one explanation, and the score.

use std::fmt::Display;
use std::io::{self, Write};

use super::finding::{Finding, Verdict};
use super::plan::{Chapter, Setting, Step};
use super::supervisor::wire;
use crate::support::language::tr;
use crate::support::system::colour;

/// With more steps than this, a later chapter that is not begun takes one line.
const SCREEN: usize = 30;

/// The first field of a line of `--records`. Then come a step's id and its finding.
pub const RECORD: &str = "step";

impl Verdict {
    /// Its word, in green or in red if standard output may be coloured.
    pub fn painted(self) -> String {
        let word = self.word();
        match self {
            Self::Passed if colour() => format!("\x1b[32m{word}\x1b[0m"),
            Self::Wrong | Self::TooSlow | Self::Crashed if colour() => {
                format!("\x1b[31m{word}\x1b[0m")
            }
            _ => word.into(),
        }
    }
}

/// Unlike `println!`, this does not mind a closed pipe.
pub fn say(line: impl Display) {
    let _ = writeln!(io::stdout(), "{line}");
}

pub fn help() {
    say("cargo test                     every step, then the score
cargo test FILTER              a step by its id or function, or a chapter by its name or number
cargo test -- --list           the steps
cargo test -- --nocapture      let your prints through
cargo test STEP -- --debug     open a debugger in your function, on the input that fails
cargo test -- --fail-fast      stop at the first step that is not passed
cargo test -- -q               leave out the steps that are passed");
}

pub fn list(steps: &[&Step]) {
    for step in steps {
        say(format_args!(r"{}: test", step.function));
    }
}

/// What came of `step`, for another program.
pub fn record(step: &Step, finding: &Finding) {
    say(wire::pack(&[RECORD, step.id, &finding.to_line()]));
}

/// Which of these steps, each given by its points and its verdict, is being worked on.
///
/// It is the first that is written and fails; or else the first blank after all that is passed; or
/// else one left earlier, unless that is worth nothing.
pub fn current(steps: &[(u32, Verdict)]) -> Option<usize> {
    let left = |from: usize| (from..steps.len()).filter(|&index| steps[index].1 != Verdict::Passed);
    let last_passed = steps.iter().rposition(|&(_, verdict)| verdict == Verdict::Passed);
    let has_points = steps.iter().any(|&(points, _)| points > 0);
    left(0)
        .find(|&index| steps[index].1 != Verdict::ToDo)
        .or_else(|| left(last_passed.unwrap_or(0)).next())
        .or_else(|| left(0).find(|&index| steps[index].0 > 0 || !has_points))
}

/// What to tell a student who has passed the last step, if this chapter could come `next`.
pub fn what_comes_next(next: Option<&str>) -> String {
    let done =
        tr!("Well done: every step here is passed. To hand it in: workbook pack my-work.zip");
    match next {
        Some(next) => tr!("{done}\nTo go on with another chapter: workbook add {next}", done, next),
        None => done,
    }
}

pub struct Report<'a> {
    chapters: &'a [Chapter],
    quiet: bool,
    selected: &'a [&'a Step],
    results: Vec<(&'a Step, Finding)>,
    /// The steps of a later chapter, all to do so far, whose lines may never be needed.
    held: Vec<&'a Step>,
}

impl<'a> Report<'a> {
    pub fn new(chapters: &'a [Chapter], selected: &'a [&'a Step], quiet: bool) -> Self {
        Self { chapters, quiet, selected, results: Vec::new(), held: Vec::new() }
    }

    pub fn add(&mut self, step: &'a Step, finding: Finding) {
        let is_step = |other: Option<&Step>| other.is_some_and(|other| other.id == step.id);
        let opens_chapter = self.chapters.iter().any(|chapter| is_step(chapter.steps.first()));
        let is_later = self.selected.len() > SCREEN && !self.is_done();
        if finding.verdict() == Verdict::ToDo
            && is_later
            && (opens_chapter || !self.held.is_empty())
        {
            self.held.push(step);
            if let Some(chapter) =
                self.chapters.iter().find(|chapter| is_step(chapter.steps.last()))
            {
                let (first, last, name) = (self.held[0].id, step.id, chapter.name);
                say(format_args!("{first} to {last}, chapter {name}: to do"));
                self.held.clear();
            }
        } else {
            for held in std::mem::take(&mut self.held) {
                self.line(held, &Finding::Blank);
            }
            self.line(step, &finding);
        }
        self.results.push((step, finding));
    }

    /// Prints the explanation and the score, and says whether nothing is left to do.
    pub fn finish(self, setting: Setting) -> bool {
        if let Some((step, finding)) = self.current() {
            let (id, function, verdict) = (step.id, step.function, self.verdict(finding));
            say(format_args!("\nNext: step {id}, `{function}`: {verdict}"));
            if let Finding::Blocked(blocker) = finding {
                say(format_args!("    mend that one first: cargo test {blocker}"));
            } else {
                finding
                    .explanation()
                    .lines()
                    .for_each(|line| say(format!("    {line}").trim_end()));
                say(format_args!("Read step {id} in exercises.md, then: cargo test {function}"));
            }
            say("");
        }
        let passed = || self.results.iter().filter(|(_, finding)| finding.is_passed());
        let all: usize = self.chapters.iter().map(|chapter| chapter.steps.len()).sum();
        match setting {
            Setting::Solutions => {
                let count = passed().count();
                say(format_args!("steps: {count} passed, {} failed", self.results.len() - count));
            }
            Setting::Copy { next } if self.results.len() == all && self.current().is_none() => {
                say(format_args!("\n{}\n", what_comes_next(next)));
            }
            Setting::Copy { .. } => {}
        }
        let hidden: u32 = self.chapters.iter().map(|chapter| chapter.hidden_points).sum();
        if hidden > 0 {
            say(format_args!("Marking also runs hidden steps, worth {hidden} more points."));
        }
        let score: u32 = passed().map(|(step, _)| step.points).sum();
        let available: u32 = self.selected.iter().map(|step| step.points).sum();
        say(format_args!("score: {score}/{available}"));
        self.is_done()
    }

    /// Whether every step so far is passed. One that is worth nothing may be left blank, if there
    /// are others.
    fn is_done(&self) -> bool {
        let has_points = self.selected.iter().any(|step| step.points > 0);
        self.results.iter().all(|(step, finding)| {
            finding.is_passed()
                || (has_points && step.points == 0 && finding.verdict() == Verdict::ToDo)
        })
    }

    fn current(&self) -> Option<&(&'a Step, Finding)> {
        let steps = self.results.iter().map(|(step, finding)| (step.points, finding.verdict()));
        current(&steps.collect::<Vec<_>>()).map(|index| &self.results[index])
    }

    fn line(&self, step: &Step, finding: &Finding) {
        if !(self.quiet && finding.is_passed()) {
            let width = self.selected.iter().map(|step| step.function.len()).max().unwrap_or(0);
            say(format_args!("{:<5} {:width$}  {}", step.id, step.function, self.verdict(finding)));
        }
    }

    fn verdict(&self, finding: &Finding) -> String {
        match finding {
            Finding::Blocked(function) => {
                let mut steps = self.chapters.iter().flat_map(|chapter| chapter.steps);
                let blocker = match steps.find(|step| step.function == function) {
                    Some(step) => format!("{} {function}", step.id),
                    None => function.clone(),
                };
                format!("blocked by {blocker}")
            }
            _ => finding.verdict().painted(),
        }
    }
}
