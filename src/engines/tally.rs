//! What a counter answers.

use std::fmt;

use crate::search::{Counter, Event, Flow, GO_ON, Observer, STOP};

/// The answer, and the work that it took.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    /// How many solutions there are.
    pub solutions: u128,
    /// The calls of the search.
    pub calls: u64,
}

impl From<Counter> for Tally {
    fn from(Counter { solutions, calls, .. }: Counter) -> Self {
        Self { solutions: solutions.into(), calls }
    }
}

/// Counts a search, and stops it at so many solutions, or past so many calls.
pub struct Trial {
    /// The figures so far.
    pub counter: Counter,
    calls: u64,
    solutions: u64,
}

impl Trial {
    /// One that has counted nothing yet.
    pub fn new(calls: u64, solutions: u64) -> Self {
        Self { counter: Counter::default(), calls, solutions }
    }
}

impl<M, S: ?Sized> Observer<M, S> for Trial {
    fn see(&mut self, event: Event<'_, M, S>) -> Flow {
        self.counter.see(event)?;
        let goes_on = self.counter.calls <= self.calls && self.counter.solutions < self.solutions;
        if goes_on { GO_ON } else { STOP }
    }
}

/// The count does not fit in 128 bits.
#[derive(Debug)]
pub struct TooMany;

impl fmt::Display for TooMany {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the count is over the limit of {} (128 bits)", u128::MAX)
    }
}
