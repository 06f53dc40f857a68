//! Candidates, and the zones and entities that group them.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use crate::puzzle::{Cell, Placement};

/// A digit in a cell of a 9×9 grid. `5L2C6` is a 5 at row (*ligne*) 2, column 6.
///
/// Candidates sort by cell, in reading order, then by digit.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Candidate {
    row: u8,
    column: u8,
    digit: u8,
}

impl Candidate {
    /// This digit in this cell.
    ///
    /// # Panics
    /// If the digit is not from 1 to 9, or the cell is outside a 9×9 grid.
    pub fn new(digit: u8, cell: Cell) -> Self {
        assert!((1..=9).contains(&digit) && cell.row < 9 && cell.column < 9, "no such candidate");
        Self { row: cell.row as u8, column: cell.column as u8, digit }
    }

    /// All 729, in order.
    pub fn all() -> impl Iterator<Item = Self> {
        cells().flat_map(|cell| Entity::Cell(cell).members())
    }

    /// From 1 to 9.
    pub fn digit(self) -> u8 {
        self.digit
    }

    /// Its row and column, from 0.
    pub fn cell(self) -> Cell {
        Cell::new(self.row.into(), self.column.into())
    }

    /// Its row, its column and its box.
    pub fn zones(self) -> [Zone; 3] {
        let Cell { row, column } = self.cell();
        [Zone::Row(row), Zone::Column(column), Zone::Box(row / 3 * 3 + column / 3)]
    }

    /// The four entities that hold it: its cell, then its digit in each of its zones.
    pub fn entities(self) -> [Entity; 4] {
        let [row, column, block] = self.zones().map(|zone| Entity::Digit(self.digit, zone));
        [Entity::Cell(self.cell()), row, column, block]
    }

    /// Whether these are two different candidates of one entity, so that no solution has both.
    pub fn sees(self, other: Self) -> bool {
        // Exercise: say whether the two differ and share an entity
        self != other && self.entities().iter().any(|entity| other.entities().contains(entity))
    }
}

impl From<Candidate> for Placement {
    fn from(candidate: Candidate) -> Self {
        Self { cell: candidate.cell(), digit: candidate.digit.into() }
    }
}

impl fmt::Display for Candidate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.digit, Entity::Cell(self.cell()))
    }
}

impl fmt::Debug for Candidate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Reads `5L2C6` or `5r2c6`, in either case.
impl FromStr for Candidate {
    type Err = ParseCandidateError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match *text.to_ascii_lowercase().as_bytes() {
            [digit @ b'1'..=b'9', b'l' | b'r', row @ b'1'..=b'9', b'c', column @ b'1'..=b'9'] => {
                Ok(Self { row: row - b'1', column: column - b'1', digit: digit - b'0' })
            }
            _ => Err(ParseCandidateError),
        }
    }
}

/// A text that does not spell a [`Candidate`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ParseCandidateError;

impl fmt::Display for ParseCandidateError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a candidate is a digit, a row and a column, each from 1 to 9: 5L2C6 or 5r2c6")
    }
}

impl std::error::Error for ParseCandidateError {}

/// Nine cells that hold each digit once. It counts from 0, and shows as people count: `box 1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Zone {
    /// In reading order.
    Box(usize),
    /// From the top.
    Row(usize),
    /// From the left.
    Column(usize),
}

impl Zone {
    /// All 27: the rows, the columns, then the boxes.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..9).map(Self::Row).chain((0..9).map(Self::Column)).chain((0..9).map(Self::Box))
    }

    /// Its cells in reading order.
    pub fn cells(self) -> [Cell; 9] {
        std::array::from_fn(|k| match self {
            Self::Box(n) => Cell::new(n / 3 * 3 + k / 3, n % 3 * 3 + k % 3),
            Self::Row(row) => Cell::new(row, k),
            Self::Column(column) => Cell::new(k, column),
        })
    }
}

impl fmt::Display for Zone {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Box(n) => write!(f, "box {}", n + 1),
            Self::Row(n) => write!(f, "row {}", n + 1),
            Self::Column(n) => write!(f, "column {}", n + 1),
        }
    }
}

/// Nine candidates of which a solution takes exactly one. It shows as `L2C6` or `5 in row 2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Entity {
    /// The digits of one cell.
    Cell(Cell),
    /// The places of one digit in one zone.
    Digit(u8, Zone),
}

impl Entity {
    /// All 324: the cells, then the digits of each zone.
    pub fn all() -> impl Iterator<Item = Self> {
        let digits = |zone| (1..=9).map(move |digit| Self::Digit(digit, zone));
        cells().map(Self::Cell).chain(Zone::all().flat_map(digits))
    }

    /// Its nine candidates on an empty grid, in order.
    pub fn members(self) -> [Candidate; 9] {
        // Every technique asks for these, again and again, so they are listed once.
        static MEMBERS: LazyLock<Vec<[Candidate; 9]>> = LazyLock::new(|| {
            let list = |entity| match entity {
                Entity::Cell(cell) => std::array::from_fn(|k| Candidate::new(k as u8 + 1, cell)),
                Entity::Digit(digit, zone) => zone.cells().map(|cell| Candidate::new(digit, cell)),
            };
            Entity::all().map(list).collect()
        });
        let (kind, major, minor) = match self {
            Self::Cell(cell) => (0, cell.row, cell.column),
            Self::Digit(digit, Zone::Row(n)) => (1, n, usize::from(digit).wrapping_sub(1)),
            Self::Digit(digit, Zone::Column(n)) => (2, n, usize::from(digit).wrapping_sub(1)),
            Self::Digit(digit, Zone::Box(n)) => (3, n, usize::from(digit).wrapping_sub(1)),
        };
        assert!(major < 9 && minor < 9, "no such entity");
        MEMBERS[81 * kind + 9 * major + minor]
    }
}

impl fmt::Display for Entity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cell(cell) => write!(f, "L{}C{}", cell.row + 1, cell.column + 1),
            Self::Digit(digit, zone) => write!(f, "{digit} in {zone}"),
        }
    }
}

/// The 81 cells in reading order.
pub(super) fn cells() -> impl Iterator<Item = Cell> {
    (0..81).map(|index| Cell::new(index / 9, index % 9))
}
