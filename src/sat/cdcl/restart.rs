//! When to start again.
//!
//! An unlucky early choice can bury a search in a large subtree with no model. A *restart* takes
//! every choice back, and keeps the learnt clauses and the activities, so that the next choices
//! are better informed. Nobody knows how long a run should be. The sequence of Luby, Sinclair and
//! Zuckerman spends the same time on each length: 1, 1, 2, 1, 1, 2, 4, 1, 1, 2, 1, 1, 2, 4, 8, …

/// Term `n` of Luby's sequence, from 1. If `n` is 2ᵏ − 1, the term is 2ᵏ⁻¹. After each such term,
/// the sequence starts again from its beginning.
pub fn luby(n: u64) -> u64 {
    // Exercise: return term n of 1, 1, 2, 1, 1, 2, 4, 1, ...
    let power = 1 << n.ilog2();
    if n - power == power - 1 { power } else { luby(n - (power - 1)) }
}
