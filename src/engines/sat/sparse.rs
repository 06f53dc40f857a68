//! Filling a large grid that has few givens, without the millions of variables of its formula.
//!
//! Each box gets its missing digits in any order, so only rows and columns have *clashes*. A move
//! swaps a digit that clashes with another of its box. A swap within a column mends rows and leaves
//! the columns alone, and likewise the other way, so the clashes wander until they cancel out. As
//! in the walk, a move that adds clashes is made now and then, to get round a given.

use crate::puzzle::{Cell, Digit, Grid, Puzzle};
use crate::support::random::Random;

/// A smaller grid has a small formula, and one with more givens is seldom filled.
const SMALLEST: usize = 36;
const MOST_PERCENT_GIVEN: usize = 35;
const TRIES_A_CELL: usize = 2000;
/// Most swaps are within a row or a column of a box. These are anywhere in the box.
const PERCENT_OFF_LINE: usize = 10;

/// A solution of a plain grid that is large and sparse. It may miss one, so `None` proves nothing.
pub(super) fn fill(puzzle: &Puzzle, seed: u64) -> Option<Grid> {
    let (side, givens, mut random) = (puzzle.side(), puzzle.givens(), Random::new(seed));
    let is_sparse = || 100 * givens.placements().count() <= MOST_PERCENT_GIVEN * side * side;
    if side < SMALLEST || !puzzle.rules().is_empty() || !is_sparse() {
        return None;
    }
    puzzle.check_givens().ok()?;
    let (height, width) = puzzle.box_shape().unwrap_or((1, side));
    // Against each clash that a move adds. The longer a box, the more such moves are on offer.
    let odds_against = 2 * height.max(width).pow(3) / 5;
    let mut filling = Filling::new(givens, (height, width), &mut random);
    // Each cell that clashes is here, unless it is given.
    let mut suspects: Vec<Cell> = givens.cells().filter(|&cell| givens[cell] == 0).collect();
    let mut is_suspect = vec![true; side * side];
    for _ in 0..TRIES_A_CELL * side * side {
        if suspects.is_empty() {
            return Some(filling.grid);
        }
        let place = random.below(suspects.len());
        let (cell, [in_row, in_column]) = (suspects[place], filling.clashes(suspects[place]));
        if !in_row && !in_column {
            is_suspect[cell.row * side + cell.column] = false;
            suspects.swap_remove(place);
            continue;
        }
        let (mut other, is_off_line) = (cell, random.chance(PERCENT_OFF_LINE));
        let mends_row = in_row && (!in_column || random.chance(50));
        if mends_row || is_off_line {
            other.row = cell.row / height * height + random.below(height);
        }
        if !mends_row || is_off_line {
            other.column = cell.column / width * width + random.below(width);
        }
        if other == cell || givens[other] != 0 {
            continue;
        }
        if (0..filling.swap(cell, other)).any(|_| random.below(odds_against) > 0) {
            filling.swap(cell, other);
            continue;
        }
        for twin in filling.twins(cell).chain(filling.twins(other)).filter(|&it| givens[it] == 0) {
            if !std::mem::replace(&mut is_suspect[twin.row * side + twin.column], true) {
                suspects.push(twin);
            }
        }
    }
    None
}

struct Filling {
    grid: Grid,
    /// For each row, then each column, how many times it holds each digit.
    times: Vec<u16>,
}

impl Filling {
    fn new(givens: &Grid, (height, width): (usize, usize), random: &mut Random) -> Self {
        let side = givens.side();
        let mut filling = Self { grid: givens.clone(), times: vec![0; 2 * side * side] };
        for number in 0..side {
            let (top, left) = (number / height * height, number % height * width);
            let cells = (0..side).map(|k| Cell::new(top + k / width, left + k % width));
            let mut missing: Vec<Digit> = (1..=side as Digit).collect();
            missing.retain(|&digit| cells.clone().all(|cell| givens[cell] != digit));
            random.shuffle(&mut missing);
            for cell in cells {
                if givens[cell] == 0 {
                    filling.grid[cell] = missing.pop().expect("a digit for each empty cell");
                }
                filling.places(cell).into_iter().for_each(|place| filling.times[place] += 1);
            }
        }
        filling
    }

    /// Where `times` counts the digit of `cell`: for its row, and for its column.
    fn places(&self, cell: Cell) -> [usize; 2] {
        let (side, digit) = (self.grid.side(), usize::from(self.grid[cell]) - 1);
        [cell.row * side + digit, (side + cell.column) * side + digit]
    }

    fn clashes(&self, cell: Cell) -> [bool; 2] {
        self.places(cell).map(|place| self.times[place] > 1)
    }

    /// The cells that clash with `cell`, and itself if there are any.
    fn twins(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let [row, column] = self.clashes(cell).map(|it| 0..usize::from(it) * self.grid.side());
        let row = row.map(move |k| Cell::new(cell.row, k));
        let lines = row.chain(column.map(move |k| Cell::new(k, cell.column)));
        lines.filter(move |&other| self.grid[other] == self.grid[cell])
    }

    /// Swaps the digits of two cells, and says how many clashes that adds.
    fn swap(&mut self, one: Cell, other: Cell) -> i32 {
        let mut added = 0;
        for place in self.places(one).into_iter().chain(self.places(other)) {
            self.times[place] -= 1;
            added -= i32::from(self.times[place] > 0);
        }
        (self.grid[one], self.grid[other]) = (self.grid[other], self.grid[one]);
        for place in self.places(one).into_iter().chain(self.places(other)) {
            added += i32::from(self.times[place] > 0);
            self.times[place] += 1;
        }
        added
    }
}
