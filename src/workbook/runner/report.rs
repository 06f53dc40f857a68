//! What `cargo test` prints: a line a step, one explanation, and the score.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

use super::finding::{Finding, Verdict};
use super::plan::{Chapter, Setting, Step};
use crate::support::supervisor::wire;

/// With more steps than this, a later chapter that is not begun takes one line.
const SCREEN: usize = 30;

/// The first field of a line of `--records`. Then come a step's id and its finding.
pub const RECORD: &str = "step";

/// Whether standard output may be coloured: on a terminal known to understand, without `NO_COLOR`.
pub fn colour() -> bool {
    let set = |name| std::env::var_os(name).filter(|value| !value.is_empty());
    let capable = set("TERM").is_some_and(|term| term != "dumb") || set("WT_SESSION").is_some();
    io::stdout().is_terminal() && capable && set("NO_COLOR").is_none()
}

/// Unlike `println!`, this does not mind a closed pipe.
fn say(line: impl Display) {
    let _ = writeln!(io::stdout(), "{line}");
}

pub fn help() {
    say("cargo test                     every step, then the score
cargo test FILTER              a step by its id or function, or a chapter by its name or number
cargo test -- --list           the steps
cargo test -- --nocapture      let your prints through
cargo test -- --fail-fast      stop at the first step that is not passed
cargo test -- -q               leave out the steps that are passed");
}

pub fn list(steps: &[&Step]) {
    for step in steps {
        say(format_args!("{}: test", step.function));
    }
}

/// What came of `step`, for another program.
pub fn record(step: &Step, finding: &Finding) {
    say(wire::pack(&[RECORD, step.id, &finding.to_line()]));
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
        if setting == Setting::Solutions {
            let count = passed().count();
            say(format_args!("steps: {count} passed, {} failed", self.results.len() - count));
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

    /// The step being worked on: the first that is written and fails; or else the first blank
    /// after all that is passed; or else one left earlier.
    fn current(&self) -> Option<&(&'a Step, Finding)> {
        let left =
            |from: usize| self.results[from..].iter().filter(|(_, finding)| !finding.is_passed());
        let last_passed = self.results.iter().rposition(|(_, finding)| finding.is_passed());
        left(0)
            .find(|(_, finding)| finding.verdict() != Verdict::ToDo)
            .or_else(|| left(last_passed.unwrap_or(0)).next())
            .or_else(|| left(0).find(|(step, _)| step.points > 0 || !self.is_done()))
    }

    fn line(&self, step: &Step, finding: &Finding) {
        if !(self.quiet && finding.is_passed()) {
            let width = self.selected.iter().map(|step| step.function.len()).max().unwrap_or(0);
            say(format_args!("{:<5} {:width$}  {}", step.id, step.function, self.verdict(finding)));
        }
    }

    fn verdict(&self, finding: &Finding) -> String {
        let word = finding.verdict().word();
        match (finding, finding.verdict()) {
            (Finding::Blocked(function), _) => {
                let mut steps = self.chapters.iter().flat_map(|chapter| chapter.steps);
                let blocker = match steps.find(|step| step.function == function) {
                    Some(step) => format!("{} {function}", step.id),
                    None => function.clone(),
                };
                format!("blocked by {blocker}")
            }
            (_, Verdict::Passed) if colour() => format!("\x1b[32m{word}\x1b[0m"),
            (_, Verdict::Wrong | Verdict::TooSlow | Verdict::Crashed) if colour() => {
                format!("\x1b[31m{word}\x1b[0m")
            }
            _ => word.into(),
        }
    }
}
