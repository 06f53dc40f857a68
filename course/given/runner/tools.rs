//! What a step may use besides asserts: random inputs, what was printed, and a budget of calls.

use super::supervisor::{self, Ending, conclude, sign_of_life};
use crate::support::random::Random;

/// The environment variable that asks for other random inputs.
pub const SEED: &str = "WORKBOOK_SEED";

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
    /// So many calls; the `advice` says what usually makes a search overspend.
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
