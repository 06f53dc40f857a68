//! A board as bits, on which the basic techniques run without giving reasons.
//!
//! The level takes millions of traces, and asks only where each ends. A *triad* is the three cells
//! that a box shares with a line.

use super::bits::{Bit, BitSet, COLUMN};
use super::zones::{self, Cache};
use crate::engines::bits::ones;
use crate::pistes::{Board, Candidate};

const BAND: u32 = (1 << 27) - 1;
const ROW: u32 = 0o777;

/// One side of a fork: a candidate is placed, or it is eliminated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Side {
    pub candidate: Bit,
    pub placed: bool,
}

/// A board that the basic techniques cannot take further.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bitboard {
    /// The candidates left, placed ones included.
    pub candidates: BitSet,
    /// The cells where nothing is placed.
    open: [u32; 3],
}

impl Side {
    /// The other side of its fork.
    pub fn other(self) -> Self {
        Self { placed: !self.placed, ..self }
    }
}

impl Bitboard {
    /// Where the trace of `board` ends, unless it is invalid.
    pub fn of(board: &Board, cache: &mut Cache) -> Option<Self> {
        let mut candidates = BitSet::default();
        for Bit { digit, band, bit } in Candidate::all().filter(|&c| board.has(c)).map(Bit::from) {
            candidates.0[usize::from(digit)][usize::from(band)] |= 1 << bit;
        }
        let mut bitboard = Self { candidates, open: [BAND; 3] };
        bitboard.settle(BitSet::default(), 0o777, cache).map(|()| bitboard)
    }

    /// Where the trace ends if all these sides are taken, unless it is invalid.
    pub fn with(&self, sides: &[Side], cache: &mut Cache) -> Option<Self> {
        let (mut bitboard, mut changed) = (*self, 0);
        for &Side { candidate: Bit { digit, band, bit }, placed } in sides {
            let places = &mut bitboard.candidates.0[usize::from(digit)][usize::from(band)];
            *places &= if placed { alone_in_row(bit.into()) } else { !(1 << bit) };
            changed |= 1 << digit;
        }
        bitboard.settle(self.candidates, changed, cache).map(|()| bitboard)
    }

    pub fn is_full(&self) -> bool {
        self.open == [0; 3]
    }

    /// The candidates that are possible and not placed.
    pub fn undecided(&self) -> BitSet {
        BitSet::from_fn(|digit, band| self.candidates.0[digit][band] & self.open[band])
    }

    /// The candidates that are placed.
    pub fn placed(&self) -> BitSet {
        BitSet::from_fn(|digit, band| self.candidates.0[digit][band] & !self.open[band])
    }

    /// The candidates that belong to a pair.
    pub fn paired(&self) -> BitSet {
        let cells: [u32; 3] = std::array::from_fn(|band| {
            let [_, twice, thrice] = self.tally(band);
            twice & !thrice
        });
        let in_zones = self.candidates.0.map(zones::paired);
        BitSet::from_fn(|d, band| (self.candidates.0[d][band] & cells[band]) | in_zones[d][band])
    }

    /// The cells of a band with at least one, two and three candidates.
    fn tally(&self, band: usize) -> [u32; 3] {
        self.candidates.0.iter().fold([0; 3], |[once, twice, thrice], places| {
            [once | places[band], twice | (once & places[band]), thrice | (twice & places[band])]
        })
    }

    /// Applies the basic techniques, the cheapest first, and fails on a contradiction.
    ///
    /// `changed` has a bit for each digit that has lost a place since the board was `settled`.
    fn settle(&mut self, mut settled: BitSet, mut changed: u32, cache: &mut Cache) -> Option<()> {
        while changed != 0 {
            while changed != 0 {
                let digit = changed.trailing_zeros() as usize;
                align(&mut self.candidates.0[digit])?;
                changed = (changed | self.hidden_singles(digit)) & !(1 << digit);
            }
            changed = self.naked_singles()?;
            if changed == 0 && !self.is_full() {
                let before = std::mem::replace(&mut settled, self.candidates);
                changed = zones::subsets(&mut self.candidates, &before, cache)?;
            }
        }
        Some(())
    }

    /// Places a digit wherever it is alone in its row, and says which digits lose by it. Once it
    /// is aligned, a digit that is alone in one of its zones is alone in all three.
    fn hidden_singles(&mut self, digit: usize) -> u32 {
        let mut changed = 0;
        for band in 0..3 {
            let places = self.candidates.0[digit][band];
            let alone = |row: u32| if row & row.wrapping_sub(1) == 0 { row } else { 0 };
            let singles =
                alone(places & ROW) | alone(places & (ROW << 9)) | alone(places & (ROW << 18));
            let fresh = singles & self.open[band];
            if fresh != 0 {
                self.open[band] ^= fresh;
                // Each turn needs the last one's result, so the compiler does not gather the nine
                // words into a vector, which is slow on some processors.
                changed |= self.candidates.0.iter_mut().rev().fold(0, |losers, places| {
                    let loses = places[band] & fresh != 0;
                    places[band] &= !fresh;
                    2 * losers + u32::from(loses)
                });
                self.candidates.0[digit][band] = places;
            }
        }
        changed
    }

    /// Makes a hidden single of each naked one, and says which digits it touched.
    fn naked_singles(&mut self) -> Option<u32> {
        let mut changed = 0;
        for band in 0..3 {
            let [once, twice, _] = self.tally(band);
            if once != BAND {
                return None;
            }
            for cell in ones(self.open[band] & !twice) {
                let digit =
                    self.candidates.0.iter().position(|places| places[band] >> cell & 1 != 0)?;
                self.candidates.0[digit][band] &= alone_in_row(cell);
                changed |= 1 << digit;
            }
        }
        Some(changed)
    }
}

/// A band without the eight other cells of this cell's row.
fn alone_in_row(cell: usize) -> u32 {
    !(ROW << (cell / 9 * 9)) | (1 << cell)
}

/// Applies every alignment of one digit, and fails if a zone has no place left for it.
///
/// In a band, the digit takes three triads, on different rows and in different boxes. A triad
/// that is part of no such three is just what an alignment eliminates. Likewise for columns.
fn align(places: &mut [u32; 3]) -> Option<()> {
    loop {
        let across = each(*places, |band| {
            let triads = |row: u32| usize::from(TRIADS[((band >> (9 * row)) & ROW) as usize]);
            band & USABLE[(triads(0) | (triads(1) << 3) | (triads(2) << 6)) % 512]
        });
        let columns = each(across, |band| (band | (band >> 9) | (band >> 18)) & ROW);
        // Each column's two neighbours in its box, brought to its own bit.
        let next = each(columns, |c| ((c >> 1) & 0o333) | ((c << 2) & 0o444));
        let last = each(columns, |c| ((c >> 2) & 0o111) | ((c << 1) & 0o666));
        let usable = |a: usize, b: usize| ((next[a] & last[b]) | (last[a] & next[b])) * COLUMN;
        *places = [across[0] & usable(1, 2), across[1] & usable(0, 2), across[2] & usable(0, 1)];
        if *places == across {
            return (across[0] != 0).then_some(());
        }
    }
}

/// `bands.map(change)`, in a form that is always inlined.
fn each([top, middle, bottom]: [u32; 3], change: impl Fn(u32) -> u32) -> [u32; 3] {
    [change(top), change(middle), change(bottom)]
}

/// For the places in a row, a bit for each triad that has some.
static TRIADS: [u8; 512] = {
    let (mut table, mut row) = ([0; 512], 0);
    while row < 512 {
        let (left, middle, right) = (row & 0o7 != 0, row & 0o70 != 0, row & 0o700 != 0);
        table[row] = left as u8 + 2 * middle as u8 + 4 * right as u8;
        row += 1;
    }
    table
};

/// For a band's nine triads, the cells of those that are part of three on different rows and boxes.
static USABLE: [u32; 512] = {
    // An octal digit a row, with a bit for the box taken; then the same three triads as cells.
    const WAYS: [(usize, u32); 6] = [
        (0o124, 0o007_070_700),
        (0o142, 0o007_700_070),
        (0o214, 0o070_007_700),
        (0o241, 0o070_700_007),
        (0o412, 0o700_007_070),
        (0o421, 0o700_070_007),
    ];
    let (mut table, mut k) = ([0; 512], 0);
    while k < 512 * 6 {
        let (triads, (way, cells)) = (k / 6, WAYS[k % 6]);
        if triads & way == way {
            table[triads] |= cells;
        }
        k += 1;
    }
    table
};
