//! What a step may use besides asserts: trials, random inputs, what was printed, and a budget.

use std::fmt::Display;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::OnceLock;

use super::supervisor::{self, Ending, attempt, conclude, report, sign_of_life, trying};
use crate::support::random::Random;

/// The environment variable that asks for other random inputs.
pub const SEED: &str = "WORKBOOK_SEED";

/// The advice of a [`Budget`], when nothing tells why it is overspent.
pub const TOO_MANY_CALLS: &str = "it makes far more calls than this input needs";
/// The advice for a function whose answer depends on more than its input.
pub(super) const REMEMBERS: &str =
    "the function remembers something from one call to the next, or depends on chance";

/// The event that begins a trial, with its key, and that ends one, without.
pub(super) const TRIAL: &str = "trial";
/// How the event of [`calls`] starts.
pub(super) const CALLS: &str = "calls:";
/// The key of the one trial that this process is to run, if it is not to run them all.
pub(super) static ALONE: OnceLock<usize> = OnceLock::new();

/// Tries one `input`, with `check`, which must not depend on the trials before it. If it fails,
/// the runner tries it again alone, in a new process.
pub fn trial(input: impl Display, check: impl FnOnce()) {
    let (input, mut hasher) = (input.to_string(), DefaultHasher::new());
    input.hash(&mut hasher);
    let key = hasher.finish() as usize;
    if ALONE.get().is_some_and(|&only| only != key) {
        return sign_of_life();
    }
    trying(input);
    report(TRIAL, [key]);
    check();
    if ALONE.get().is_some() {
        conclude(Ending::Returned);
    }
    report(TRIAL, []);
}

/// A [`trial`] of `input`. If `check` fails on it, the step goes down to the first of its `smaller`
/// inputs that fails too, and so on, and fails on the last.
pub fn shrink<T>(
    mut input: T,
    show: impl Fn(&T) -> String,
    smaller: impl Fn(&T) -> Vec<T>,
    check: impl Fn(&T),
) {
    trial(show(&input), || {
        match attempt(|| check(&input)) {
            Ok(()) => return,
            // Each smaller input could take as long.
            Err(ending @ Ending::OverBudget(..)) => conclude(ending),
            Err(_) => {}
        }
        let fails = |input: &T| {
            trying(show(input));
            attempt(|| check(input)).is_err()
        };
        while let Some(less) = smaller(&input).into_iter().find(fails) {
            input = less;
        }
        trying(show(&input));
        conclude(match attempt(|| check(&input)) {
            Ok(()) => Ending::Wrong(format!(
                "It fails on this input once, and passes the next time.\n{REMEMBERS}"
            )),
            Err(Ending::Wrong(words)) if !smaller(&input).is_empty() => Ending::Wrong(format!(
                "Smaller inputs, made from this one, were tried too, and they pass.\n{words}"
            )),
            Err(ending) => ending,
        })
    });
}

/// Says that the step itself calls this other exercise, to set an input up. If that one fails, a
/// failure here is *blocked*.
pub fn calls(function: &str) {
    report(&format!("{CALLS}{function}"), []);
}

/// The line that tells how to draw the calls of a `program`, such as `paths --`, on these `lists`.
pub fn to_draw(program: &str, lists: &[Vec<impl Display>]) -> String {
    let list = |list: &Vec<_>| Vec::from_iter(list.iter().map(ToString::to_string)).join(",");
    let lists = Vec::from_iter(lists.iter().map(list)).join("/");
    format!("to draw this input: cargo run --bin {program} --input {lists} --tree")
}

/// Random inputs for a step: the same at each run, unless [`SEED`] asks for others.
/// Each step passes a `stream` of its own, so that no two try the same inputs.
pub fn seeded(stream: u64) -> Random {
    let seed = std::env::var(SEED).ok().and_then(|seed| seed.parse().ok());
    Random::new(stream ^ seed.map_or(0, |seed| Random::new(seed).bits()))
}

/// What `print` prints, less the codes that only set a colour or a style, such as `\x1b[1m`.
pub fn printed(print: impl FnOnce()) -> String {
    let text = supervisor::printed(print);
    let mut pieces = text.split("\x1b[");
    let start = pieces.next().unwrap_or("").to_owned();
    let code_ends = |letter: char| letter.is_ascii_alphabetic();
    pieces.fold(start, |plain, piece| plain + piece.split_once(code_ends).map_or("", |cut| cut.1))
}

/// The calls that a search may still make. Past them the step ends as too slow, on any machine.
pub struct Budget {
    allowed: u64,
    spent: u64,
    advice: &'static str,
}

impl Budget {
    /// So many calls; the `advice` must be true of any search that makes more.
    pub fn new(calls: u64, advice: &'static str) -> Self {
        Self { allowed: calls, spent: 0, advice }
    }

    /// Counts a call.
    pub fn spend(&mut self) {
        sign_of_life();
        self.spent += 1;
        if self.spent > self.allowed {
            conclude(Ending::OverBudget(self.allowed, self.advice.into()));
        }
    }
}
