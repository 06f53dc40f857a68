//! What `cargo test` prints: a line a step, one explanation, and the score.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

use super::{Chapter, Outcome, Setting, Step, Verdict};

/// With more steps than this, a later chapter that is not begun takes one line.
const SCREEN: usize = 30;
const OUTPUT_LINES_SHOWN: usize = 12;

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

pub struct Report<'a> {
    chapters: &'a [Chapter],
    quiet: bool,
    selected: usize,
    available: u32,
    name_width: usize,
    results: Vec<(&'a Step, Outcome)>,
    /// The steps of a later chapter, all to do so far, whose lines may never be needed.
    held: Vec<&'a Step>,
}

impl<'a> Report<'a> {
    pub fn new(chapters: &'a [Chapter], selected: &[&Step], quiet: bool) -> Self {
        Self {
            chapters,
            quiet,
            selected: selected.len(),
            available: selected.iter().map(|step| step.points).sum(),
            name_width: selected.iter().map(|step| step.function.len()).max().unwrap_or(0),
            results: Vec::new(),
            held: Vec::new(),
        }
    }

    pub fn add(&mut self, step: &'a Step, outcome: Outcome) {
        let opened = self
            .chapters
            .iter()
            .any(|chapter| chapter.steps.first().is_some_and(|first| first.id == step.id));
        let later = self.selected > SCREEN && self.first_failure().is_some();
        if outcome.verdict == Verdict::ToDo && later && (opened || !self.held.is_empty()) {
            self.held.push(step);
            let whole =
                |chapter: &&Chapter| chapter.steps.last().is_some_and(|last| last.id == step.id);
            if let Some(chapter) = self.chapters.iter().find(whole) {
                say(format_args!(
                    "{} to {}, chapter {}: to do",
                    self.held[0].id, step.id, chapter.name
                ));
                self.held.clear();
            }
        } else {
            for held in std::mem::take(&mut self.held) {
                self.line(held, &Outcome::new(Verdict::ToDo, ""));
            }
            self.line(step, &outcome);
        }
        self.results.push((step, outcome));
    }

    /// Prints the explanation and the score, and says whether every step is passed.
    pub fn finish(self, setting: Setting) -> bool {
        if let Some((step, outcome)) = self.first_failure() {
            let (id, function) = (step.id, step.function);
            say(format_args!("\nNext: step {id}, `{function}`: {}", self.verdict(outcome)));
            if outcome.verdict == Verdict::Blocked {
                say(format_args!("    mend that one first: cargo test {}", outcome.reason));
            } else {
                outcome
                    .explanation()
                    .lines()
                    .for_each(|line| say(format!("    {line}").trim_end()));
                say(format_args!(
                    "Read step {id} in exercises.md (hints included), then: cargo test {function}"
                ));
            }
            say("");
        }
        let passed = self.results.iter().filter(|(_, outcome)| outcome.verdict == Verdict::Passed);
        let (count, score) = passed.fold((0, 0), |(n, sum), (step, _)| (n + 1, sum + step.points));
        if setting == Setting::Solutions {
            say(format_args!("steps: {count} passed, {} failed", self.results.len() - count));
        }
        say(format_args!("score: {score}/{}", self.available));
        self.first_failure().is_none()
    }

    fn first_failure(&self) -> Option<&(&'a Step, Outcome)> {
        self.results.iter().find(|(_, outcome)| outcome.verdict != Verdict::Passed)
    }

    fn line(&self, step: &Step, outcome: &Outcome) {
        if !(self.quiet && outcome.verdict == Verdict::Passed) {
            let width = self.name_width;
            say(format_args!("{:<5} {:width$}  {}", step.id, step.function, self.verdict(outcome)));
        }
    }

    fn verdict(&self, outcome: &Outcome) -> String {
        let word = outcome.verdict.word();
        let mut steps = self.chapters.iter().flat_map(|chapter| chapter.steps);
        match outcome.verdict {
            Verdict::Blocked => {
                let id =
                    steps.find(|step| step.function == outcome.reason).map_or("", |step| step.id);
                format!("{word} by {id} {}", outcome.reason)
            }
            Verdict::Passed if colour() => format!("\x1b[32m{word}\x1b[0m"),
            Verdict::Wrong | Verdict::TooSlow | Verdict::Crashed if colour() => {
                format!("\x1b[31m{word}\x1b[0m")
            }
            _ => word.into(),
        }
    }
}

impl Outcome {
    /// The input, the reason, and the start of the function's own prints.
    pub fn explanation(&self) -> String {
        let mut text = match self.verdict {
            Verdict::Passed | Verdict::ToDo => return self.reason.clone(),
            _ => format!("{}\n{}", self.input.trim_end(), self.reason),
        };
        let died = self.output.contains("overflowed its stack");
        if !self.output.trim().is_empty() && !died {
            text += "\nwhat it printed on this input starts with:";
            for line in self.output.lines().take(OUTPUT_LINES_SHOWN) {
                let visible = line.chars().filter(|letter| !letter.is_control()).take(100);
                text += &format!("\n  > {}", visible.collect::<String>());
            }
        }
        text.trim_start_matches('\n').into()
    }
}
