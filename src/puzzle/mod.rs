//! What a Sudoku is, in every size and variant; reading, writing and checking one.
//!
//! A [`Grid`] is a square of [`Cell`]s, each empty or holding a [`Digit`]. A [`Puzzle`] is a grid
//! of *givens* and the rules that complete it. A *zone* is a row, a column or a box.
//! [`Puzzle::check`] confirms a solution, and shares no code with any solver.

mod check;
mod grid;
mod read;
mod rules;
mod write;

pub use check::Violation;
pub use grid::{Cell, Digit, Grid, MAX_SIDE, Placement};
#[doc(hidden)]
pub use read::read_rows;
pub use read::{Entry, Reader, read};
pub use rules::{Game, Puzzle, Relation, Rule};
pub use write::Format;
#[doc(hidden)]
pub use write::push_line;
