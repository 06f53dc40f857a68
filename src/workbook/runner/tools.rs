//! What a step may use besides asserts: random inputs, and a budget of calls.

use crate::support::random::Random;
use crate::support::supervisor::{Ending, conclude, sign_of_life};

/// The environment variable that asks for other random inputs.
pub const SEED: &str = "WORKBOOK_SEED";

/// Random inputs for a step: the same at each run, unless [`SEED`] asks for others.
/// Each step passes a `stream` of its own, so that no two try the same inputs.
pub fn seeded(stream: u64) -> Random {
    let seed = std::env::var(SEED).ok().and_then(|seed| seed.parse().ok());
    Random::new(stream ^ seed.map_or(0, |seed| Random::new(seed).bits()))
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
