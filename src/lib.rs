//! A workbook that teaches backtracking: choose a move, try it, recurse, undo.
//!
//! Start with [`tp`]. Each later chapter is that search again, with one more idea.
//!
//! | chapter | module | idea |
//! |---|---|---|
//! | 0 | [`first`], [`cost`] | the method, on words, subsets and queens; then what a search costs |
//! | 1, 2 | [`tp`] | Sudoku, then rooks and queens, as in a French lab sheet |
//! | 3 | [`chess`] | a bound: bishops, kings and knights, on any board |
//! | 4 | [`cover`] | one search for many puzzles: exact cover, by dancing links |
//! | 5 | [`sat`] | learning from dead ends: formulas, and any Sudoku through them |
//! | 6 | [`pistes`] | a search that a person can follow with a pencil |
//! | 7 | [`fast`] | the same search, arranged for the processor |
//! | 8 | [`practice`] | six problems, each with a search of its own |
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

// The lessons: the code that a student reads and writes. The table above gives their order.
pub mod chess;
pub mod cost;
pub mod cover;
pub mod fast;
pub mod first;
pub mod pistes;
pub mod practice;
pub mod sat;
pub mod tp;

// The ground that the lessons share.
#[doc(hidden)]
pub mod probe;
pub mod puzzle;
pub mod search;

// The engines: the tuned code behind the commands.
#[doc(hidden)]
pub mod engines;

// The tools: they draw searches and read flags. A large binary has its own beside it, in `bin`.
#[doc(hidden)]
pub mod cli;
#[doc(hidden)]
pub mod replay;

// What any program needs, and that has nothing to do with backtracking.
#[doc(hidden)]
pub mod support;

// The parts of `engines` and `support` that belong to the interface, under their public names.
#[doc(inline)]
pub use engines::generate;
#[doc(inline)]
pub use support::{input, parallel};
