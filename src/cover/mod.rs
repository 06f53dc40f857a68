//! Chapter 4: exact cover, from a plain matrix to Knuth's dancing links.
//!
//! A [`Problem`] has *items*, and *options* that each hold some of them. A *solution* is a set of
//! options that holds each *primary* item exactly once, and each *secondary* item at most once.
//! Tilings, queens and Sudoku are all such problems, so one search solves them all.
//!
//! ```
//! use backtracking::cover::{self, Kind, Problem};
//! use backtracking::search::{GO_ON, OnSolution};
//!
//! let mut problem = Problem::new();
//! let a = problem.add_item("a", Kind::Primary)?;
//! let b = problem.add_item("b", Kind::Primary)?;
//! let c = problem.add_item("c", Kind::Primary)?;
//! for option in [&[a, b][..], &[b, c], &[c]] {
//!     problem.add_option(option)?;
//! }
//!
//! let mut solutions = Vec::new();
//! let _ = cover::search(&problem, &mut OnSolution(|options: &[usize]| {
//!     solutions.push(options.to_vec());
//!     GO_ON
//! }));
//! assert_eq!(solutions, [[0, 2]]);
//! # Ok::<(), cover::Refusal>(())
//! ```

mod problem;
pub use problem::*;

// The searches, in the order of the course. The steps look inside them.
#[doc(hidden)]
pub mod links;
#[doc(hidden)]
pub mod matrix;
#[doc(hidden)]
pub mod rings;

mod deep;
pub use deep::*;

// Other problems, stated as covers.
#[doc(hidden)]
pub mod examples;
#[doc(hidden)]
pub mod queens;
pub mod sudoku;

pub mod text;
