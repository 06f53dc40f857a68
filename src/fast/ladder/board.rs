//! A Sudoku grid that remembers which digits each row, column and box holds.

use crate::puzzle::{Cell, Digit, Grid, Placement};

/// A set of digits as a bit mask: bit `d` is the digit `d`, and bit 0 is never set.
///
/// ```text
///   digit    9 8 7 6 5 4 3 2 1 -
///   {2, 5}   0 0 0 0 1 0 0 1 0 0    = 1 << 2 | 1 << 5
/// ```
pub type Digits = u16;

/// The digits from 1 to 9.
pub const ALL_DIGITS: Digits = 0b11_1111_1110;

/// The digits of a set, smallest first.
pub fn digits_of(mut set: Digits) -> impl Iterator<Item = Digit> {
    std::iter::from_fn(move || {
        let smallest = (set != 0).then(|| set.trailing_zeros() as Digit)?;
        set &= set - 1; // Clears the lowest bit that is set.
        Some(smallest)
    })
}

/// The cells of each *zone*: the nine rows, then the nine columns, then the nine boxes.
pub static ZONES: [[Cell; 9]; 27] = {
    let mut zones = [[Cell::new(0, 0); 9]; 27];
    let mut index = 0;
    while index < 81 {
        let (zone, k) = (index / 9, index % 9);
        zones[zone][k] = Cell::new(zone, k);
        zones[9 + zone][k] = Cell::new(k, zone);
        zones[18 + zone][k] = Cell::new(zone / 3 * 3 + k / 3, zone % 3 * 3 + k % 3);
        index += 1;
    }
    zones
};

/// The numbers of a cell's row, column and box in [`ZONES`].
fn zones_of(cell: Cell) -> [usize; 3] {
    [cell.row, 9 + cell.column, 18 + cell.row / 3 * 3 + cell.column / 3]
}

/// A 9×9 grid in which no digits clash.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    /// 0 is an empty cell.
    rows: [[u8; 9]; 9],
    /// For each zone, the digits that stand in it.
    used: [Digits; 27],
}

impl Board {
    /// The board of these givens, unless two of them clash or one is over 9.
    pub fn new(givens: &[[u8; 9]; 9]) -> Option<Self> {
        let mut board = Self { rows: [[0; 9]; 9], used: [0; 27] };
        for &cell in ZONES[..9].as_flattened() {
            match givens[cell.row][cell.column] {
                0 => {}
                digit @ 1..=9 => board.put(Placement { cell, digit: digit.into() }),
                _ => return None,
            }
        }
        // Without a clash, each given has set a bit of its own in three zones.
        let bits: usize = board.used.iter().map(|set| set.count_ones() as usize).sum();
        (bits == 3 * (81 - board.empty_cells().count())).then_some(board)
    }

    /// Its digits as a grid, which is how an observer takes a solution.
    pub fn grid(&self) -> Grid {
        self.rows.into()
    }

    /// Whether `cell` has no digit.
    pub fn is_empty(&self, cell: Cell) -> bool {
        self.rows[cell.row][cell.column] == 0
    }

    /// Its empty cells, in reading order.
    pub fn empty_cells(&self) -> impl Iterator<Item = Cell> {
        ZONES[..9].as_flattened().iter().copied().filter(|&cell| self.is_empty(cell))
    }

    /// Writes a digit in an empty cell, where it is one of the [free digits](Self::free_digits).
    pub fn put(&mut self, Placement { cell, digit }: Placement) {
        self.rows[cell.row][cell.column] = digit as u8;
        for zone in zones_of(cell) {
            self.used[zone] |= 1 << digit;
        }
    }

    /// Undoes [`put`](Self::put).
    pub fn take_back(&mut self, Placement { cell, digit }: Placement) {
        self.rows[cell.row][cell.column] = 0;
        for zone in zones_of(cell) {
            self.used[zone] &= !(1 << digit);
        }
    }

    /// The digits that may be written in `cell`: those that none of its three zones holds. A cell
    /// that is not empty has none.
    pub fn free_digits(&self, cell: Cell) -> Digits {
        // Exercise: return the set of digits that the cell may take, from self.used
        if !self.is_empty(cell) {
            return 0;
        }
        let [row, column, square] = zones_of(cell).map(|zone| self.used[zone]);
        ALL_DIGITS & !(row | column | square)
    }
}
