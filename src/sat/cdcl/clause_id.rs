//! The name by which the trail and the watches know a clause.

/// Where a clause starts in the store of `clauses.rs`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ClauseId(pub(super) u32);
