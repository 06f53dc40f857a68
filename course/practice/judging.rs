//! How a step of chapter 8 judges one input, whatever the problem.
//!
//! It cannot see inside these searches. So it tells only what came back, and never why.

use std::cell::OnceCell;
use std::time::{Duration, Instant};

use crate::runner::{shrink, to_draw};

/// How long a failing input is shrunk. Only a large one needs that long.
const SHRINKING: Duration = Duration::from_millis(150);
/// An input of more numbers than this is too large for its calls to be drawn.
const MOST_DRAWN: usize = 40;

/// One input, with what is known of its answer.
pub trait Problem: Sized {
    /// The call, as a student reads it.
    fn call(&self) -> String;

    /// The problem's program, and this input as its `--input` takes it.
    fn command(&self) -> (&'static str, Vec<Vec<u64>>);

    /// Runs the student's function, and says what is wrong with its answer.
    fn check(&self) -> Result<(), String>;

    /// Inputs that are a little smaller.
    fn smaller(&self) -> Vec<Self>;
}

/// Fails the step if the answer to `problem` is wrong, on the smallest input that is still wrong.
pub fn check<P: Problem>(problem: P) {
    let show = |problem: &P| match problem.command() {
        (_, lists) if lists.concat().len() > MOST_DRAWN => problem.call(),
        (program, lists) => {
            format!("{}\n{}", problem.call(), to_draw(&format!("{program} --"), &lists))
        }
    };
    let start = OnceCell::new();
    let smaller = |problem: &P| match start.get_or_init(Instant::now).elapsed() < SHRINKING {
        true => problem.smaller(),
        false => Vec::new(),
    };
    shrink(problem, show, smaller, |problem| {
        problem.check().unwrap_or_else(|fault| panic!("{fault}"))
    });
}

pub fn require(holds: bool, rule: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(rule.into()) }
}

/// Judges an answer that may be `None`, by the `rules` and by the solution that is `known`. If that
/// one is missed, `explain` says how to read it.
pub fn judge<S>(
    came: Option<S>,
    known: Option<&S>,
    show: impl Fn(&S) -> String,
    explain: impl Fn(&S) -> String,
    rules: impl Fn(&S) -> Result<(), String>,
) -> Result<(), String> {
    // A slip in our own solution must not pass for a missed one.
    assert_eq!(known.map_or(Ok(()), &rules), Ok(()));
    match (came, known) {
        (Some(came), _) => {
            rules(&came).map_err(|rule| format!("it returns:\n{}\n{rule}", show(&came)))
        }
        (None, Some(known)) => Err(format!(
            "it returns None, but this is a solution:\n{}\n{}\nthere is a solution, so the answer must not be None",
            show(known),
            explain(known)
        )),
        (None, None) => Ok(()),
    }
}
