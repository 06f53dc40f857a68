//! Where chapter 7 leads: solvers and counters that are tuned for the processor.
//!
//! Each takes the widest vectors that it finds at run time, and has a plain path that gives the
//! same answers. A student's copy lacks this file, as it lacks the engines.

#[doc(inline)]
pub use crate::engines::{cover, queens, sudoku};
