//! Which cell to guess, once the rules stall.
//!
//! A good guess has few digits to try, and each of them tells the rest of the grid a lot. So we
//! prefer, in this order:
//!
//! 1. a cell with two candidates;
//! 2. a *loose* cell, none of whose candidates is already confined to one of its triads: such a
//!    digit would have little left to eliminate;
//! 3. a cell that *reaches* many open cells, weighed like this for the cell `X`:
//!
//! ```text
//!   X . . | 1 1 1 | 1 1 1
//!   . 2 2 |
//!   . 2 2 |                    and 1 for each of the six cells below
//! ```
//!
//! All three fit in a number, the cell's *key*, so the best cell of every lane is one maximum:
//!
//! ```text
//!   bit    14      13     12..8    7..4    3..0
//!       | two  | loose | reach  |  row  | column |
//! ```

use super::board::{Cells, Triads};
use super::lanes::{Lanes, others, three};
use crate::puzzle::Cell;

const TWO: u16 = 1 << 14;
const LOOSE: u16 = 1 << 13;
const REACH: u16 = 1 << 8;
const ROW: u16 = 1 << 4;

/// The weights of the picture, added up.
const FULL_REACH: u16 = 20;

/// For each lane, the greatest key of an open cell, or 0 if the grid is full.
#[cfg_attr(not(unoptimised), inline(always))]
pub(super) fn best_keys<L: Lanes>(board: &Triads<L>, cells: &Cells<L>) -> L {
    // A flag is -1, so these sums are what each triad's filled cells take away from a full reach.
    let mut across = [[[L::all(0); 3]; 3]; 3];
    let mut down = across;
    for band in 0..3 {
        for stack in 0..3 {
            let cell = three!(|i| three!(|j| cells[3 * band + i][3 * stack + j]));
            let filled = three!(|i| three!(|j| cell[i][j].but_lowest().is_empty()));
            across[band][stack] = three!(|i| sum(filled[i]).times(L::all(REACH)));
            down[stack][band] = three!(|j| sum(three!(|i| filled[i][j])).times(L::all(REACH)));
        }
    }
    let mut best = L::all(0);
    for band in 0..3 {
        for stack in 0..3 {
            // The key is a part that depends on the row, plus a part that depends on the column.
            let whole_box = sum(across[band][stack]);
            let base = whole_box.plus(whole_box).plus(L::all(FULL_REACH * REACH));
            let row_part = three!(|i| {
                let row = L::all((3 * band + i) as u16 * ROW);
                along(&across[band], stack, i).plus(base).plus(row)
            });
            let column_part =
                three!(|j| along(&down[stack], band, j).plus(L::all((3 * stack + j) as u16)));
            let (must_across, must_down) = board.musts(band, stack);
            three!(|i| three!(|j| {
                let cell = cells[3 * band + i][3 * stack + j];
                let spare = cell.but_lowest();
                let two = spare.but_lowest().is_empty().and(L::all(TWO));
                let loose = cell.and(must_across[i].or(must_down[j])).is_empty().and(L::all(LOOSE));
                let key = row_part[i].plus(column_part[j]).or(two).or(loose);
                best = best.most(key.without(spare.is_empty()));
            }));
        }
    }
    best
}

/// A line's part in a reach: its two triads outside the box, less twice the one inside.
#[cfg_attr(not(unoptimised), inline(always))]
fn along<L: Lanes>(chute: &[[L; 3]; 3], at: usize, line: usize) -> L {
    let (a, b) = others(at);
    chute[a][line].plus(chute[b][line]).minus(chute[at][line]).minus(chute[at][line])
}

#[cfg_attr(not(unoptimised), inline(always))]
fn sum<L: Lanes>([a, b, c]: [L; 3]) -> L {
    a.plus(b).plus(c)
}

/// Where the guesses of one search have failed since its last solution.
///
/// In a grid with few givens, a contradiction can sit in one corner while the keys lead elsewhere,
/// and the search would find it again under millions of unrelated guesses. So a search that keeps
/// failing turns to the cells where it fails.
pub(super) struct Failures {
    by_cell: [u32; 81],
    total: u32,
}

impl Failures {
    /// How many failures it takes to distrust the keys. Few real puzzles have as many.
    const THRESHOLD: u32 = 500;

    pub const NONE: Self = Self { by_cell: [0; 81], total: 0 };

    /// Notes that a guess at this cell led straight to a contradiction.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub fn add(&mut self, cell: Cell) {
        let count = &mut self.by_cell[9 * cell.row + cell.column];
        *count = count.saturating_add(1);
        self.total = self.total.saturating_add(1);
    }

    /// The cell to guess in a stalled lane whose best key is `key`, unless its grid is full.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub fn choose<L: Lanes>(&self, key: u16, cells: &Cells<L>, lane: usize) -> Option<Cell> {
        if key == 0 {
            None
        } else if self.total < Self::THRESHOLD {
            Some(Cell::new(usize::from(key % REACH / ROW), usize::from(key % ROW)))
        } else {
            self.worst(cells, lane)
        }
    }

    /// The open cell with the most failures for each of its candidates.
    #[cold]
    fn worst<L: Lanes>(&self, cells: &Cells<L>, lane: usize) -> Option<Cell> {
        let candidates = |at: usize| cells.as_flattened()[at].lane(lane).count_ones();
        let blame =
            |&at: &usize| (u64::from(self.by_cell[at]) + 1) * 64 / u64::from(candidates(at));
        let at = (0..81).filter(|&at| candidates(at) > 1).max_by_key(blame)?;
        Some(Cell::new(at / 9, at % 9))
    }
}
