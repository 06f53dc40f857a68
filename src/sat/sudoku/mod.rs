//! Any Sudoku as a formula.
//!
//! A variable says "this cell holds this digit". There is one for each *candidate*, a digit that
//! *presolving* has not ruled out of its cell. The other variables, which sums need, are defined
//! by those, so the formula has exactly as many models as the puzzle has solutions.
//!
//! ```
//! use backtracking::puzzle::{Grid, Puzzle};
//! use backtracking::sat::sudoku::{Presolve, search};
//! use backtracking::search::Counter;
//!
//! let mut counter = Counter::default();
//! let _ = search(&Puzzle::sudoku(Grid::empty(4)), Presolve::Yes, &mut counter)?;
//! assert_eq!(counter.solutions, 288);
//! # Ok::<(), backtracking::sat::sudoku::TooLarge>(())
//! ```

mod candidates;
mod encode;
mod presolve;
mod sums;

#[doc(hidden)]
pub use encode::require_support;
pub use encode::{Encoding, TooLarge};
pub use presolve::Presolve;

mod tuned;
pub use tuned::*;

use super::{Formula, Literal};
use crate::puzzle::{Cell, Digit};

impl sums::Encoder for Encoding {
    type TooLarge = TooLarge;

    fn formula(&mut self) -> &mut Formula {
        &mut self.formula
    }

    fn candidates(&self, cell: Cell) -> impl Iterator<Item = (Digit, Literal)> {
        Encoding::candidates(self, cell)
    }

    fn at_most_one(&mut self, literals: &[Literal]) {
        Encoding::at_most_one(self, literals);
    }

    fn check_room(&self, more: usize) -> Result<(), TooLarge> {
        Encoding::check_room(self, more)
    }
}
