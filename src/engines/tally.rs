//! What a counter answers.

use std::fmt;

use crate::search::Counter;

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

/// The count does not fit in 128 bits.
#[derive(Debug)]
pub struct TooMany;

impl fmt::Display for TooMany {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the count is over the limit of {} (128 bits)", u128::MAX)
    }
}
