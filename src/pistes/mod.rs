//! Chapter 6: the *technique des pistes*, which is backtracking with a pencil.
//!
//! The method is Robert Mauriès's (*Théorie de la technique des pistes en sudoku*, 2015–2017), and
//! numbers such as \[4-1\] are those of his definitions and properties.
//!
//! | word | meaning |
//! |---|---|
//! | [`Candidate`] | a digit still possible in a cell: `5L2C6` is a 5 at row 2, column 6 |
//! | [`Entity`] | the candidates of a cell, or of a digit in a [`Zone`]; a solution has one of each |
//! | [`Pair`] | an entity with two candidates left |
//! | basic techniques | singles, alignments and subsets: each use is a [`Deduction`] |
//! | [`Piste`] | what would be placed if a candidate were: P(A), the *track* of A |
//! | antipiste | what would be placed if it were eliminated: P′(A) |
//! | [`Trace`] | the part of a piste that the basic techniques reach |
//! | [`Conjugates`](rules::Conjugates) | two pistes of which one at least is right |
//! | [`Opposed`] | two pistes that cannot both be right |
//! | [`Extension`] | the branches into which a piste divides where its trace stalls |
//!
//! ```
//! use backtracking::pistes::rules::{Conjugates, duality};
//! use backtracking::pistes::{Board, Entity, Zone, follow};
//!
//! let line = b"032000040906100080080026000200000700003700820678000009060050000009000578025074001";
//! let puzzle = std::array::from_fn(|i| std::array::from_fn(|j| line[9 * i + j] - b'0'));
//! let board = follow(Board::new(&puzzle)).board;
//!
//! // The basic techniques stall, with two places left for 4 in box 2.
//! let fours = Entity::Digit(4, Zone::Box(1));
//! let pair = board.pairs().into_iter().find(|pair| pair.entity == fours).unwrap();
//! // The piste of one is invalid, so all of the other is placed.
//! let findings = duality(&Conjugates::of_pair(&board, pair)).unwrap();
//! assert_eq!(format!("{:?}", findings.validated), "[4L2C5, 5L2C2, 5L5C1]");
//! ```

// The grid, and the basic techniques.
mod basics;
mod board;
mod candidate;
mod trace;
pub use basics::{Deduction, find_alignment, find_single, find_subset};
pub use board::{Board, Pair};
pub use candidate::{Candidate, Entity, ParseCandidateError, Zone};
pub use trace::{Contradiction, Status, Trace, contradiction, follow};

// The method.
mod explore;
mod piste;
pub mod rules;
pub use explore::search;
#[doc(hidden)]
pub use explore::{explore, fork};
pub use piste::{Extension, Hypothesis, Opposed, Piste, Split};

mod tuned;
pub use tuned::*;
