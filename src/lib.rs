//! A workbook that teaches backtracking: choose a move, try it, recurse, undo.
//!
//! Start with [`tp`]. Each later chapter is that search again, with one more idea.
//!
//! | chapter | module | idea |
//! |---|---|---|
//! | 1, 2 | [`tp`] | Sudoku, then rooks and queens, as in a French lab sheet |
//! | 3 | [`chess`] | a bound: bishops, kings and knights, on any board |
//! | 4 | [`cover`] | one search for many puzzles: exact cover, by dancing links |
//! | 5 | [`sat`] | learning from dead ends: formulas, and any Sudoku through them |
//! | 6 | [`pistes`] | a search that a person can follow with a pencil |
//! | 7 | [`fast`] | the same search, arranged for the processor |
//!
//! A solver reports to a [`search::Observer`]. [`puzzle`] reads, writes and checks Sudokus, and
//! [`generate`] makes them.
//!
//! ```
//! use backtracking::tp::{PROBLEME1, compte_appels, resout};
//!
//! let mut grille = PROBLEME1;
//! assert_eq!(compte_appels(|| resout(&mut grille)), (true, 118));
//! ```
//!
//! What these pages show is the library's interface, and later releases keep it. What is hidden
//! from them serves the binaries and the graded steps, and may change.

// The chapters.
pub mod chess;
pub mod cover;
pub mod fast;
pub mod pistes;
pub mod sat;
pub mod tp;

// What goes with them.
pub mod generate;
pub mod input;
pub mod parallel;
pub mod puzzle;
pub mod search;

// What only the binaries and the tests need.
#[doc(hidden)]
pub mod baseline;
#[doc(hidden)]
pub mod cli;
#[doc(hidden)]
pub mod replay;
#[doc(hidden)]
pub mod support;
#[doc(hidden)]
pub mod workbook;

// A path of release 1.0.
#[doc(hidden)]
pub use support::random;
