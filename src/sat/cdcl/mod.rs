//! Conflict-driven clause learning: DPLL that never falls into the same dead end twice.
//!
//! | file | idea |
//! |---|---|
//! | `trail` | the literals made true, in order, each with its *level* and its *reason* |
//! | `clauses` | the clauses, given and learnt, and which of them to forget |
//! | `watch` | unit propagation that looks at two literals a clause |
//! | `learn` | from a conflict, a clause that the formula implies |
//! | `choose` | the variable of the latest conflicts, with the value that went furthest |
//! | `restart` | when to take every choice back, and keep what was learnt |
//! | `solver` | the loop that joins them: read it first |

pub mod choose;
pub mod clauses;
pub mod learn;
pub mod restart;
pub mod solver;
pub mod trail;
pub mod watch;

/// Where a clause starts in the store.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ClauseId(u32);
