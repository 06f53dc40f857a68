//! Chapter 7, the *ladder*: the TP's choose, try, undo, made faster one *rung* at a time.
//!
//! | rung | idea | gain | function |
//! |---|---|---|---|
//! | bit masks | a set is an integer | cheaper calls | [`fill_in_order`], [`queens_below`] |
//! | tightest cell | choose where choices are fewest | fewer calls | [`fill_tightest_first`] |
//! | singles | make forced moves before choosing | fewer calls | [`fill_with_singles`] |
//! | symmetry | skip mirror images | half the calls | [`mirror_openings`] |
//! | threads | share out the subtrees | calls side by side | [`sum_on_threads`] |
//!
//! The TP's search makes 69 million calls on this grid:
//!
//! ```
//! use backtracking::fast::ladder::{Board, fill_with_singles};
//! use backtracking::search::Counter;
//!
//! let mut board = Board::new(&[
//!     [0, 0, 0, 0, 0, 0, 0, 0, 0],
//!     [0, 0, 0, 0, 0, 3, 0, 8, 5],
//!     [0, 0, 1, 0, 2, 0, 0, 0, 0],
//!     [0, 0, 0, 5, 0, 7, 0, 0, 0],
//!     [0, 0, 4, 0, 0, 0, 1, 0, 0],
//!     [0, 9, 0, 0, 0, 0, 0, 0, 0],
//!     [5, 0, 0, 0, 0, 0, 0, 7, 3],
//!     [0, 0, 2, 0, 1, 0, 0, 0, 0],
//!     [0, 0, 0, 0, 4, 0, 0, 0, 9],
//! ])
//! .expect("no givens clash");
//! let mut counter = Counter::default();
//! let _ = fill_with_singles(&mut board, &mut counter);
//! assert_eq!((counter.solutions, counter.calls), (1, 1));
//! ```

mod board;
mod queens;
mod sudoku;

pub use board::*;
pub use queens::*;
pub use sudoku::*;
