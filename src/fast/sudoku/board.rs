//! What is still possible in a puzzle, and the rules that narrow it down.

use super::Rows;
use super::lanes::Lanes;
use crate::puzzle::Cell;

/// The set of all nine digits: bit 0 is the digit 1.
const DIGITS: u16 = 0x1FF;

/// The candidates of each cell, by row and column.
pub(super) type Cells<L> = [[L; 9]; 9];

/// The digits that each triad may hold: for each of three boxes in a row, each of three lines.
type Chute<L> = [[L; 3]; 3];

/// The triads of a grid: three bands, then three stacks.
#[derive(Clone, Copy)]
pub(super) struct Board<L>([Chute<L>; 6]);

/// How a sweep ended, as a flag for each lane.
pub(super) struct Sweep<L> {
    pub dead: L,
    pub stalled: L,
}

/// The two numbers of `0..3` that are not `index`.
#[inline(always)]
fn others(index: usize) -> (usize, usize) {
    [(1, 2), (2, 0), (0, 1)][index]
}

/// `[$value; 3]` with `$index` at 0, 1 and 2.
macro_rules! three {
    (|$index:ident| $value:expr) => {
        [
            {
                let $index = 0;
                $value
            },
            {
                let $index = 1;
                $value
            },
            {
                let $index = 2;
                $value
            },
        ]
    };
}

#[inline(always)]
fn union<L: Lanes>([a, b, c]: [L; 3]) -> L {
    a.or(b).or(c)
}

impl Board<u16> {
    /// The board of these givens.
    #[inline(always)]
    pub fn of(puzzle: &Rows) -> Self {
        let mut board = Self::empty();
        if puzzle.as_flattened().iter().fold(0, |most, &digit| digit.max(most)) > 9 {
            return board;
        }
        let mut given = Self::empty().0;
        for row in 0..9 {
            for column in 0..9 {
                let digit = (1 << puzzle[row][column]) >> 1;
                given[row / 3][column / 3][row % 3] |= digit;
                given[3 + column / 3][row / 3][column % 3] |= digit;
            }
        }
        for (chute, given) in board.0.iter_mut().zip(given) {
            *chute = three!(|at| three!(|line| {
                let ((a, b), (c, d)) = (others(at), others(line));
                DIGITS & !(given[a][line] | given[b][line] | given[at][c] | given[at][d])
            }));
        }
        board
    }
}

impl<L: Lanes> Board<L> {
    /// A board where nothing is possible.
    #[inline(always)]
    pub fn empty() -> Self {
        Self([[[L::all(0); 3]; 3]; 6])
    }

    /// Copies a lane of another board into a lane of this one.
    #[inline(always)]
    pub fn copy<M: Lanes>(&mut self, lane: usize, source: &Board<M>, source_lane: usize) {
        let triads = self.0.as_flattened_mut().as_flattened_mut();
        for (triad, source) in triads.iter_mut().zip(source.0.as_flattened().as_flattened()) {
            triad.lanes_mut()[lane] = source.lanes()[source_lane];
        }
    }

    /// Puts a digit, given as its bit, in a cell of one lane.
    #[inline(always)]
    pub fn place(&mut self, lane: usize, Cell { row, column }: Cell, digit: u16) {
        for (chute, at, line) in
            [(row / 3, column / 3, row % 3), (3 + column / 3, row / 3, column % 3)]
        {
            let ((a, b), (c, d)) = (others(at), others(line));
            for (at, line) in [(a, line), (b, line), (at, c), (at, d)] {
                self.0[chute][at][line].lanes_mut()[lane] &= !digit;
            }
        }
    }

    #[inline(always)]
    fn total(&self) -> L {
        let mut total = L::all(0);
        for &triad in self.0.as_flattened().as_flattened() {
            total = total.plus(triad);
        }
        total
    }

    /// Applies the rules once to each box, and leaves each cell's candidates in `cells`.
    #[inline(always)]
    pub fn sweep(&mut self, cells: &mut Cells<L>) -> Sweep<L> {
        let before = self.total();
        let mut wrong = L::all(0);
        for (band, stack) in
            [(0, 0), (1, 1), (2, 2), (0, 1), (1, 2), (2, 0), (0, 2), (1, 0), (2, 1)]
        {
            wrong = wrong.or(self.visit(band, stack, cells));
        }
        Sweep { dead: wrong.is_empty().is_empty(), stalled: before.equals(self.total()) }
    }

    #[inline(always)]
    fn visit(&mut self, band: usize, stack: usize, cells: &mut Cells<L>) -> L {
        let (row_may, row_must) = read(&self.0[band], stack);
        let (column_may, column_must) = read(&self.0[3 + stack], band);
        let mut wrong = L::all(0);
        let cell = three!(|i| three!(|j| {
            let hidden = row_must[i].and(column_must[j]);
            let cell = row_may[i].and(column_may[j]).and(hidden.or(hidden.is_empty()));
            wrong = wrong.or(cell.is_empty()).or(cell.but_lowest().and(hidden));
            cells[3 * band + i][3 * stack + j] = cell;
            cell
        }));
        let single = three!(|i| three!(|j| cell[i][j].and(cell[i][j].but_lowest().is_empty())));
        let rows = three!(|i| union(cell[i]));
        write(&mut self.0[band], stack, rows, three!(|i| union(single[i])));
        let columns = three!(|j| union(three!(|i| cell[i][j])));
        write(&mut self.0[3 + stack], band, columns, three!(|j| union(three!(|i| single[i][j]))));
        wrong.or(L::all(DIGITS).without(union(rows)))
    }
}

#[inline(always)]
fn read<L: Lanes>(chute: &Chute<L>, at: usize) -> ([L; 3], [L; 3]) {
    let (a, b) = others(at);
    let must = three!(|line| L::all(DIGITS).without(chute[a][line].or(chute[b][line])));
    let may = three!(|line| {
        let (c, d) = others(line);
        let room = must[line].but_lowest().but_lowest().is_empty();
        chute[at][line].without(must[c].or(must[d])).and(must[line].or(room))
    });
    (may, must)
}

#[inline(always)]
fn write<L: Lanes>(chute: &mut Chute<L>, at: usize, may: [L; 3], singles: [L; 3]) {
    let (a, b) = others(at);
    for line in 0..3 {
        let (c, d) = others(line);
        let must = singles[line].or(may[line].without(may[c].or(may[d])));
        chute[at][line] = may[line].without(singles[c].or(singles[d]));
        chute[a][line] = chute[a][line].without(must);
        chute[b][line] = chute[b][line].without(must);
    }
}

/// The grid of a lane whose cells have one candidate each.
#[inline(always)]
pub(super) fn solution<L: Lanes>(cells: &Cells<L>, lane: usize) -> Rows {
    let mut rows = [[0; 9]; 9];
    for (digit, cell) in rows.as_flattened_mut().iter_mut().zip(cells.as_flattened()) {
        *digit = cell.lanes()[lane].trailing_zeros() as u8 + 1;
    }
    rows
}
