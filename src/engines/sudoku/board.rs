//! What is still possible in a puzzle, and the rules that narrow it down.
//!
//! A *triad* is the three cells that a line (a row or a column) has in one box. A *chute* is three
//! boxes side by side (a *band*) or one above the other (a *stack*). The board keeps no cells, only
//! the digits that each of the 54 triads *may* hold. The idea of triads is that of Tom Dillon's
//! tdoku.
//!
//! ```text
//!             box 0   box 1   box 2
//!           +-------+-------+-------+    A digit that neither `a` may hold MUST be in T.
//!   line 0  |   a   |   T   |   a   |    It is then in neither `b`.
//!   line 1  |       |   b   |       |
//!   line 2  |       |   b   |       |    A digit that neither `b` may hold must be in T too.
//!           +-------+-------+-------+    It is then in neither `a`.
//! ```
//!
//! Three rules tie the bands to the stacks. A cell is where two triads cross, so:
//!
//! - its candidates are the digits that both may hold;
//! - a digit that both must hold is in that cell: a hidden single;
//! - a cell's last candidate must be in both: a naked single.
//!
//! Last, a triad that must hold three digits has no room for a fourth.
//!
//! The rules never ask where to look. A *sweep* applies all of them to each box in turn, with the
//! same instructions whatever the puzzle, which is why the lanes can hold different puzzles.

use super::answer::Rows;
use super::lanes::{Lanes, others, three};
use crate::puzzle::Cell;

/// The set of all nine digits. Bit 0 is the digit 1.
const DIGITS: u16 = 0x1FF;

/// The digits that a value gives to its cell. One over 9 gives them all, which is a contradiction.
const GIVEN: [u16; 256] = {
    let mut sets = [DIGITS; 256];
    let mut value = 0;
    while value <= 9 {
        sets[value] = (1 << value) >> 1;
        value += 1;
    }
    sets
};

/// The candidates of each cell, by row and column.
pub(super) type Cells<L> = [[L; 9]; 9];

/// The digits that each triad of a chute may hold, by box and line.
type Chute<L> = [[L; 3]; 3];

/// The triads of a grid in each lane: three bands, then three stacks.
#[derive(Clone, Copy)]
pub(super) struct Triads<L>([Chute<L>; 6]);

/// How a round ended, as a bit for each lane. A lane in neither set needs another round.
pub(super) struct Round {
    /// The lanes that have no solution.
    pub dead: u32,
    /// The others that the rules can take no further.
    pub stalled: u32,
}

/// Writes a puzzle in a lane of `cells`: each given as its bit, and 0 for an empty cell.
#[cfg_attr(not(unoptimised), inline(always))]
pub(super) fn write_givens<L: Lanes>(cells: &mut Cells<L>, lane: usize, puzzle: &Rows) {
    for (cell, &value) in cells.as_flattened_mut().iter_mut().zip(puzzle.as_flattened()) {
        *cell.lane_mut(lane) = GIVEN[usize::from(value)];
    }
}

impl<L: Lanes> Triads<L> {
    /// Starts the flagged `lanes` afresh, from these givens.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub fn start(&mut self, lanes: L, givens: &Cells<L>) {
        for k in 0..3 {
            let across = three!(|at| three!(|i| union(three!(|j| givens[3 * k + i][3 * at + j]))));
            let down = three!(|at| three!(|j| union(three!(|i| givens[3 * at + i][3 * k + j]))));
            make_room(&mut self.0[k], lanes, across);
            make_room(&mut self.0[3 + k], lanes, down);
        }
    }

    /// A board where nothing is possible.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub fn empty() -> Self {
        Self([[[L::all(0); 3]; 3]; 6])
    }

    /// Copies a lane of another board into a lane of this one.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub fn copy<M: Lanes>(&mut self, lane: usize, source: &Triads<M>, source_lane: usize) {
        let triads = self.0.as_flattened_mut().as_flattened_mut();
        for (triad, source) in triads.iter_mut().zip(source.0.as_flattened().as_flattened()) {
            *triad.lane_mut(lane) = source.lane(source_lane);
        }
    }

    /// Puts a digit, given as its bit, in a cell of one lane.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub fn place(&mut self, lane: usize, Cell { row, column }: Cell, digit: u16) {
        let (band, stack) = (row / 3, column / 3);
        for (chute, at, line) in [(band, stack, row % 3), (3 + stack, band, column % 3)] {
            let ((a, b), (c, d)) = (others(at), others(line));
            for (at, line) in [(a, line), (b, line), (at, c), (at, d)] {
                *self.0[chute][at][line].lane_mut(lane) &= !digit;
            }
        }
    }

    /// The digits that a box's triads must hold: its three across, then its three down.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub fn musts(&self, band: usize, stack: usize) -> ([L; 3], [L; 3]) {
        (must(&self.0[band], stack), must(&self.0[3 + stack], band))
    }

    /// Sweeps twice, which most guesses need, and leaves each cell's candidates in `cells`.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub fn round(&mut self, cells: &mut Cells<L>) -> Round {
        let (mut wrong, mut before) = (L::all(0), L::all(0));
        // These stay loops: written out, they would overflow the processor's cache of decoded
        // instructions, and take a third longer.
        for sweep in 0..2 {
            if sweep == 1 {
                before = self.total();
            }
            for band in 0..3 {
                for stack in 0..3 {
                    wrong = wrong.or(self.visit(band, stack, cells));
                }
            }
        }
        let alive = wrong.is_empty();
        let stalled = before.equals(self.total()).and(alive);
        Round { dead: alive.is_empty().flagged(), stalled: stalled.flagged() }
    }

    /// The triads added up as numbers. They only ever lose digits, so any change lowers it.
    #[cfg_attr(not(unoptimised), inline(always))]
    fn total(&self) -> L {
        let mut total = L::all(0);
        for &triad in self.0.as_flattened().as_flattened() {
            total = total.plus(triad);
        }
        total
    }

    /// Applies the rules to one box. The result is not 0 in the lanes that are contradictory.
    #[cfg_attr(not(unoptimised), inline(always))]
    fn visit(&mut self, band: usize, stack: usize, cells: &mut Cells<L>) -> L {
        let (must_across, must_down) = self.musts(band, stack);
        let may_across = may(self.0[band][stack], must_across);
        let may_down = may(self.0[3 + stack][band], must_down);

        let mut wrong = L::all(0);
        let mut singles = [[L::all(0); 3]; 3];
        let candidates = three!(|i| three!(|j| {
            let hidden = must_across[i].and(must_down[j]);
            let cell = may_across[i].and(may_down[j]).and(hidden.or(hidden.is_empty()));
            let spare = cell.but_lowest();
            singles[i][j] = cell.and(spare.is_empty());
            // No digit is left for the cell, or two digits both need it.
            wrong = wrong.or(cell.is_empty()).or(spare.and(hidden));
            cells[3 * band + i][3 * stack + j] = cell;
            cell
        }));

        let across = by_row(candidates);
        narrow(&mut self.0[band], stack, across, by_row(singles));
        narrow(&mut self.0[3 + stack], band, by_column(candidates), by_column(singles));
        let homeless = L::all(DIGITS).without(union(across));
        wrong.or(homeless)
    }
}

/// Fills the `lanes` of a chute, but each given digit leaves the other triads of its line and box.
#[cfg_attr(not(unoptimised), inline(always))]
fn make_room<L: Lanes>(chute: &mut Chute<L>, lanes: L, given: Chute<L>) {
    three!(|at| three!(|line| {
        let ((a, b), (c, d)) = (others(at), others(line));
        let taken = given[a][line].or(given[b][line]).or(given[at][c]).or(given[at][d]);
        chute[at][line] = chute[at][line].or(lanes.and(L::all(DIGITS))).without(lanes.and(taken));
    }));
}

/// For each triad of a box, the digits that have no other place in its line.
#[cfg_attr(not(unoptimised), inline(always))]
fn must<L: Lanes>(chute: &Chute<L>, at: usize) -> [L; 3] {
    let (a, b) = others(at);
    three!(|line| L::all(DIGITS).without(chute[a][line].or(chute[b][line])))
}

/// What a box's triads may still hold, knowing what each of them must.
#[cfg_attr(not(unoptimised), inline(always))]
fn may<L: Lanes>(triads: [L; 3], must: [L; 3]) -> [L; 3] {
    three!(|line| {
        let (c, d) = others(line);
        let has_room = must[line].but_lowest().but_lowest().is_empty();
        triads[line].without(must[c].or(must[d])).and(must[line].or(has_room))
    })
}

/// Stores a box's triads, and takes the digits that they must hold out of the rest of the chute.
#[cfg_attr(not(unoptimised), inline(always))]
fn narrow<L: Lanes>(chute: &mut Chute<L>, at: usize, may: [L; 3], singles: [L; 3]) {
    let (a, b) = others(at);
    three!(|line| {
        let (c, d) = others(line);
        let must = singles[line].or(may[line].without(may[c].or(may[d])));
        chute[at][line] = may[line].without(singles[c].or(singles[d]));
        chute[a][line] = chute[a][line].without(must);
        chute[b][line] = chute[b][line].without(must);
    });
}

#[cfg_attr(not(unoptimised), inline(always))]
fn union<L: Lanes>([a, b, c]: [L; 3]) -> L {
    a.or(b).or(c)
}

/// The digits in each row of a box.
#[cfg_attr(not(unoptimised), inline(always))]
fn by_row<L: Lanes>(cells: [[L; 3]; 3]) -> [L; 3] {
    three!(|i| union(cells[i]))
}

/// The digits in each column of a box.
#[cfg_attr(not(unoptimised), inline(always))]
fn by_column<L: Lanes>(cells: [[L; 3]; 3]) -> [L; 3] {
    three!(|j| union(three!(|i| cells[i][j])))
}

/// The grid of a lane whose cells have one candidate each.
#[cfg_attr(not(unoptimised), inline(always))]
pub(super) fn solution<L: Lanes>(cells: &Cells<L>, lane: usize) -> Rows {
    let mut rows = [[0; 9]; 9];
    for (digit, cell) in rows.as_flattened_mut().iter_mut().zip(cells.as_flattened()) {
        *digit = cell.lane(lane).trailing_zeros() as u8 + 1;
    }
    rows
}
