//! Cells, digits and the grid that holds them.

use std::fmt;
use std::ops::{Index, IndexMut};

/// A symbol, from 1 to the grid's side. In a grid, 0 is an empty cell.
pub type Digit = u16;

/// The most symbols that a grid may have.
pub const MAX_SIDE: usize = 400;

/// A place in a grid. It counts from 0, and shows as people count: `r1c1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// From the top.
    pub row: usize,
    /// From the left.
    pub column: usize,
}

impl Cell {
    /// The cell at this row and column.
    pub const fn new(row: usize, column: usize) -> Self {
        Self { row, column }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.row + 1, self.column + 1)
    }
}

/// A digit in a cell: the move of every Sudoku search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Placement {
    /// Where.
    pub cell: Cell,
    /// What.
    pub digit: Digit,
}

impl fmt::Display for Placement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} at {}", self.digit, self.cell)
    }
}

/// A square of digits, indexed by [`Cell`].
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Grid {
    side: usize,
    digits: Vec<Digit>,
}

impl Grid {
    /// A grid of empty cells.
    ///
    /// # Panics
    /// If `side` is 0 or over [`MAX_SIDE`].
    pub fn empty(side: usize) -> Self {
        assert!((1..=MAX_SIDE).contains(&side), "a grid's side is from 1 to {MAX_SIDE}");
        Self { side, digits: vec![0; side * side] }
    }

    /// The grid of these digits in reading order, if they fill a square and none is over its side.
    pub fn from_digits(digits: Vec<Digit>) -> Option<Self> {
        let side = digits.len().isqrt();
        let fits = (1..=MAX_SIDE).contains(&side)
            && side * side == digits.len()
            && digits.iter().all(|&digit| usize::from(digit) <= side);
        fits.then_some(Self { side, digits })
    }

    /// How many rows, columns and symbols it has.
    pub fn side(&self) -> usize {
        self.side
    }

    /// Its digits in reading order.
    pub fn digits(&self) -> &[Digit] {
        &self.digits
    }

    /// Its cells in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let side = self.side;
        (0..side * side).map(move |index| Cell::new(index / side, index % side))
    }

    /// Its filled cells in reading order.
    pub fn placements(&self) -> impl Iterator<Item = Placement> {
        let all = self.cells().map(|cell| Placement { cell, digit: self[cell] });
        all.filter(|placement| placement.digit != 0)
    }

    /// The same grid as the TP holds it, if it is 9×9. `Grid::from` goes the other way.
    pub fn to_rows(&self) -> Option<[[u8; 9]; 9]> {
        let row = |row| std::array::from_fn(|column| self[Cell::new(row, column)] as u8);
        (self.side == 9).then(|| std::array::from_fn(row))
    }
}

impl From<[[u8; 9]; 9]> for Grid {
    fn from(rows: [[u8; 9]; 9]) -> Self {
        Self { side: 9, digits: rows.as_flattened().iter().map(|&digit| digit.into()).collect() }
    }
}

impl Index<Cell> for Grid {
    type Output = Digit;

    fn index(&self, cell: Cell) -> &Digit {
        &self.digits[cell.row * self.side..][..self.side][cell.column]
    }
}

impl IndexMut<Cell> for Grid {
    fn index_mut(&mut self, cell: Cell) -> &mut Digit {
        &mut self.digits[cell.row * self.side..][..self.side][cell.column]
    }
}
