//! What came of a step, as data. Its verdict and its words are made from that, last.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::process::Command;

use super::supervisor::wire::{borrowed, pack, unpack};
use super::supervisor::{Ending, Outcome, Place, supervise};
use crate::support::language::{tr, translated};

/// The first argument of a step's process. The second is the step's id.
pub(super) const RUN_STEP: &str = "--run-step";
/// How Rust starts the message of a `todo!`. Ours go on with the function's name.
const TODO: &str = r"not yet implemented";
const OUTPUT_LINES_SHOWN: usize = 12;

/// What a step says of a function, in a word.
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
    /// How it is printed.
    pub fn word(self) -> &'static str {
        match self {
            Self::Passed => translated("passed"),
            Self::ToDo => translated("to do"),
            Self::Wrong => translated("wrong"),
            Self::TooSlow => translated("too slow"),
            Self::Crashed => translated("crashed"),
            Self::Blocked => translated("blocked"),
        }
    }
}

/// All that is known of one step.
#[derive(Clone, Debug, PartialEq)]
pub enum Finding {
    /// It ran.
    Ran(Outcome),
    /// Its function is still blank, so it was not run.
    Blank,
    /// It fails, but this other function is the one to mend first.
    Blocked(String),
    /// Its function does not compile, with these errors. Only marking finds this.
    NotBuilt(String),
}

/// Runs the step of this `id`. `steps` makes a command for a build of the steps, with no argument.
pub fn run_step(steps: impl Fn() -> Command, id: &str, show_prints: bool) -> Finding {
    let mut echo = |text: &str| {
        if show_prints {
            let _ = io::stdout().write_all(text.as_bytes());
        }
    };
    let mut run = || {
        supervise(steps().args([RUN_STEP, id]), &mut |_, _| ControlFlow::Continue(()), &mut echo)
    };
    let first = run();
    // A busy machine could cause these two, so they need a second opinion.
    let is_doubtful = matches!(first.ending, Ending::Waiting | Ending::NotStarted(_));
    Finding::Ran(if is_doubtful { run() } else { first })
}

/// A panic in a file of steps is a failed assert. Any other is the student's own.
fn is_in_a_step(place: &Place) -> bool {
    let is_in_the_repository = place.file.contains("/course/") && !place.file.contains("/library/");
    place.file.starts_with("given/steps/") || is_in_the_repository
}

impl Finding {
    /// In a word.
    pub fn verdict(&self) -> Verdict {
        match self {
            Self::Blank => Verdict::ToDo,
            Self::Blocked(_) => Verdict::Blocked,
            Self::NotBuilt(_) => Verdict::Wrong,
            Self::Ran(Outcome { ending, .. }) => match ending {
                Ending::Returned => Verdict::Passed,
                Ending::Panicked(message, _) if message.starts_with(TODO) => Verdict::ToDo,
                Ending::Panicked(_, place) if is_in_a_step(place) => Verdict::Wrong,
                Ending::OverBudget(..) | Ending::Looping(_) => Verdict::TooSlow,
                Ending::TooLong(_) | Ending::Waiting => Verdict::TooSlow,
                _ => Verdict::Crashed,
            },
        }
    }

    /// Whether the step is passed.
    pub fn is_passed(&self) -> bool {
        self.verdict() == Verdict::Passed
    }

    /// How the step ended, if it ran.
    pub fn ending(&self) -> Option<&Ending> {
        if let Self::Ran(outcome) = self { Some(&outcome.ending) } else { None }
    }

    /// The function whose blank the step ran into, if it did.
    pub fn blank_reached(&self) -> Option<&str> {
        let Ending::Panicked(message, _) = self.ending()? else { return None };
        Some(message.strip_prefix(TODO)?.strip_prefix(": ")?.split_once(": ")?.0)
    }

    /// The input on which the step failed, as the step draws it.
    pub fn input(&self) -> &str {
        match self {
            Self::Ran(outcome) if !matches!(self.verdict(), Verdict::Passed | Verdict::ToDo) => {
                outcome.input.trim_end()
            }
            _ => "",
        }
    }

    /// Why it is not passed.
    pub fn reason(&self) -> String {
        match self {
            Self::Blank => String::new(),
            Self::Blocked(function) => {
                tr!("it stands on `{function}`, which does not work yet", function)
            }
            Self::NotBuilt(errors) => tr!("{errors}\nit does not compile", errors),
            Self::Ran(Outcome { ending, .. }) => match (ending, self.verdict()) {
                (Ending::Panicked(message, place), Verdict::ToDo) => {
                    format!("{}\n{place}", message[TODO.len()..].trim_start_matches(": "))
                }
                (Ending::Panicked(message, _), Verdict::Wrong) => in_plain_words(message),
                _ => ending.words(),
            },
        }
    }

    /// The mistake that the step names: the last line of the reason. Empty for a blank.
    pub fn mistake(&self) -> String {
        match self.verdict() {
            Verdict::ToDo => String::new(),
            _ => self.reason().lines().last().unwrap_or("").into(),
        }
    }

    /// The input, the reason, and the start of the function's own prints.
    pub fn explanation(&self) -> String {
        let mut parts = vec![self.input().to_owned(), self.reason(), self.prints()];
        parts.retain(|part| !part.is_empty());
        parts.join("\n")
    }

    /// The start of what the function printed on the failing input, under a line that says so.
    pub fn prints(&self) -> String {
        let Self::Ran(Outcome { output, .. }) = self else { return String::new() };
        if self.input().is_empty() || output.trim().is_empty() {
            return String::new();
        }
        let mut lines = vec![tr!("what it printed on this input starts with:")];
        for line in output.lines().take(OUTPUT_LINES_SHOWN) {
            let visible = line.chars().filter(|letter| !letter.is_control()).take(100);
            lines.push(format!("  > {}", String::from_iter(visible)));
        }
        lines.join("\n")
    }

    /// As a line that [`from_line`](Self::from_line) reads.
    pub fn to_line(&self) -> String {
        match self {
            Self::Ran(Outcome { ending, input, output }) => {
                pack(&["ran", &ending.to_line(), input, output])
            }
            Self::Blank => pack(&["blank"]),
            Self::Blocked(function) => pack(&["blocked", function]),
            Self::NotBuilt(errors) => pack(&["unbuilt", errors]),
        }
    }

    /// The finding that `line` tells, if it tells one.
    pub fn from_line(line: &str) -> Option<Self> {
        Some(match borrowed(&unpack(line))[..] {
            ["ran", ending, input, output] => Self::Ran(Outcome {
                ending: Ending::from_line(ending)?,
                input: input.into(),
                output: output.into(),
            }),
            ["blank"] => Self::Blank,
            ["blocked", function] => Self::Blocked(function.into()),
            ["unbuilt", errors] => Self::NotBuilt(errors.into()),
            _ => return None,
        })
    }
}

/// Rewords the message of `assert_eq!(came, expected)`.
fn in_plain_words(message: &str) -> String {
    let reworded = message.strip_prefix(r"assertion `left == right` failed").and_then(|rest| {
        let (advice, sides) = rest.split_once(concat!('\n', r"  left: "))?;
        let (came, expected) = sides.split_once(concat!('\n', r" right: "))?;
        let advice = advice.trim_start_matches(": ");
        Some(tr!("expected: {expected}\ngot:      {came}\n{advice}", expected, came, advice))
    });
    reworded.as_deref().unwrap_or(message).trim_end().into()
}
