//! Chapter 5: satisfiability, and any Sudoku through it.
//!
//! A [`Literal`] says that a variable is true, or that it is false. A *clause* holds when one of
//! its literals does, and a [`Formula`] when all its clauses do. An [`Assignment`] under which a
//! formula holds is a *model*. [`dpll()`] finds models by the TP's search, and [`cdcl()`] by a
//! search that learns from its dead ends.
//!
//! ```
//! use backtracking::sat::{Formula, cdcl};
//! use backtracking::search::Counter;
//!
//! // (not 1 or 2 or 3) and (1 or not 2) and (not 2 or 3) and 2
//! let formula = Formula::from_numbers(&[&[-1, 2, 3], &[1, -2], &[-2, 3], &[2]]);
//! let mut counter = Counter::default();
//! let _ = cdcl(&formula, &mut counter);
//! assert_eq!(counter.solutions, 1);
//! ```

// Formulas, and what they are worth.
mod assignment;
mod formula;
pub(crate) mod table;
pub use assignment::*;
pub use formula::*;

// Two solvers.
#[doc(hidden)]
pub mod cdcl;
#[doc(hidden)]
pub mod dpll;
pub use cdcl::solver::cdcl;
pub use dpll::dpll;

// From a puzzle to a formula, and from a formula to a file.
#[doc(hidden)]
pub mod at_most_one;
pub mod dimacs;
pub mod sudoku;
