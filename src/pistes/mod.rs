//! Chapter 6: Robert Mauriès's *technique des pistes*, which is backtracking with a pencil.

mod basics;
mod board;
mod candidate;
mod explore;
mod trace;
pub use basics::{Deduction, find_alignment, find_single, find_subset};
pub use board::{Board, Pair};
pub use candidate::{Candidate, Entity, ParseCandidateError, Zone};
pub use explore::{fork, search};
pub use trace::{Contradiction, Status, Trace, contradiction, follow};

mod level;
pub use level::{DEFAULT_BUDGET, Level, NoLevel, has_level, level};
