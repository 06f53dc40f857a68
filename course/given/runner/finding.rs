//! What came of a step, as data. Its verdict and its words are made from that, last.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::process::Command;

use super::supervisor::wire::{borrowed, pack, unpack};
use super::supervisor::{Ending, Outcome, Place, supervise};
use super::tools::{CALLS, REMEMBERS, TRIAL};
use crate::support::language::{tr, translated};

/// The first argument of a step's process. The second is the step's id, and a third is the key of
/// the one trial to run.
pub(super) const RUN_STEP: &str = "--run-step";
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
    /// It fails, and so does a function that it calls.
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
    Finding::Ran(hear_step(steps, id, show_prints).outcome)
}

/// What a step's process told.
pub(super) struct Hearing {
    pub outcome: Outcome,
    /// The other exercises that the step itself called.
    pub called: Vec<String>,
    /// The key of the trial in progress at the end, and how many came before it.
    trial: Option<usize>,
    trials_passed: usize,
}

impl Hearing {
    fn of(command: &mut Command, show_prints: bool) -> Self {
        let (mut called, mut trial, mut trials_passed) = (Vec::new(), None, 0);
        let mut hear = |word: &str, numbers: &[usize]| {
            called.extend(word.strip_prefix(CALLS).map(String::from));
            if word == TRIAL {
                trial = numbers.first().copied();
                trials_passed += usize::from(trial.is_none());
            }
            ControlFlow::Continue(())
        };
        let mut echo = |text: &str| {
            if show_prints {
                let _ = io::stdout().write_all(text.as_bytes());
            }
        };
        let outcome = supervise(command, &mut hear, &mut echo);
        Self { outcome, called, trial, trials_passed }
    }
}

/// Runs a step. If it fails after other inputs, the failing one is tried again alone.
pub(super) fn hear_step(steps: impl Fn() -> Command, id: &str, show_prints: bool) -> Hearing {
    let run = || Hearing::of(steps().args([RUN_STEP, id]), show_prints);
    let mut whole = run();
    // A busy machine could cause these two, so they need a second opinion.
    if matches!(whole.outcome.ending, Ending::Waiting | Ending::NotStarted(_)) {
        whole = run();
    }
    let verdict = Finding::Ran(whole.outcome.clone()).verdict();
    let is_in_doubt =
        matches!(verdict, Verdict::Wrong | Verdict::Crashed) && whole.trials_passed > 0;
    if let Some(key) = whole.trial.filter(|_| is_in_doubt) {
        let mut alone = Hearing::of(steps().args([RUN_STEP, id, &key.to_string()]), false);
        if alone.outcome.ending == Ending::Returned {
            let seen =
                tr!("It passes on this input alone, and fails on it after the earlier ones.");
            alone.outcome.ending = Ending::Wrong(format!("{seen}\n{}", translated(REMEMBERS)));
        }
        if alone.trial.is_some() {
            whole.outcome = alone.outcome;
        }
    }
    whole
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
                _ if ending.blank().is_some() => Verdict::ToDo,
                Ending::Wrong(_) => Verdict::Wrong,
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
        Some(self.ending()?.blank()?.split_once(": ")?.0)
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
                (Ending::Panicked(_, place), Verdict::ToDo) => {
                    format!("{}\n{place}", ending.blank().unwrap_or(""))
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
        let plain = translated("its result is wrong on this input");
        let advice = advice.strip_prefix(": ").unwrap_or(plain);
        Some(tr!("expected: {expected}\ngot:      {came}\n{advice}", expected, came, advice))
    });
    reworded.as_deref().unwrap_or(message).trim_end().into()
}
