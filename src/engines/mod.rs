//! The tuned code behind the commands. None of it is a lesson, and none is in a student's copy.
//!
//! | module | what it does | the lesson that it outruns |
//! |---|---|---|
//! | [`sudoku`] | solves 9×9 grids, several at once in the lanes of a vector | `ladder` |
//! | [`queens`] | counts the solutions of N queens by joining half boards | `ladder` |
//! | [`chess`] | counts the placements of any piece without visiting each | `chess` |
//! | [`cover`] | counts exact covers on bit sets, or each subproblem once | `cover` |
//! | [`sat`] | solves large formulas and grids, here or through another program | `sat` |
//! | [`pistes`] | proves a grid's level, and plans its shortest resolution | `pistes` |
//!
//! [`baseline`] holds the slow methods that the others are compared with, [`method`] chooses a
//! solver for a puzzle, and [`generate`] makes puzzles.
//!
//! An engine that uses vectors asks [`processor`] for them at run time, and has a plain path that
//! gives the same answers.

pub mod baseline;
mod bits;
pub mod chess;
mod counts;
pub mod cover;
pub mod estimate;
pub mod generate;
pub mod method;
pub mod pistes;
#[allow(unsafe_code)]
pub mod processor;
#[allow(unsafe_code)]
pub mod queens;
pub mod sat;
#[allow(unsafe_code)]
pub mod sudoku;
pub mod tally;
