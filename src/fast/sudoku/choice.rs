//! Which cell to guess.

use super::board::Cells;
use super::lanes::Lanes;
use crate::puzzle::Cell;

/// For each lane, the key of an open cell with few candidates, or 0 if none is open.
#[inline(always)]
pub(super) fn best<L: Lanes>(cells: &Cells<L>) -> L {
    let mut best = L::all(0);
    for (index, cell) in (0..).zip(cells.as_flattened()) {
        let rest = cell.but_lowest();
        let two = rest.but_lowest().is_empty().and(L::all(512));
        let three = rest.but_lowest().but_lowest().is_empty().and(L::all(256));
        best = best.most(L::all(128 + index).or(two).or(three).without(rest.is_empty()));
    }
    best
}

/// The cell that a key names.
#[inline(always)]
pub(super) fn decode(key: u16) -> Option<Cell> {
    let index = usize::from(key % 128);
    (key != 0).then_some(Cell::new(index / 9, index % 9))
}
