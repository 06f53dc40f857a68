//! A random walk that advises the solver on large grids.
//!
//! With many cells and many solutions, backtracking is slow to find even one: its early mistakes
//! show only at the end. The walk keeps a grid that is incomplete but breaks no rule. It picks a
//! *gap*: an empty cell, or a digit missing from a zone. It fills the gap, and *evicts* the digits
//! that are in the way. With none evicted, the grid is fuller. With one, the gaps have moved, and
//! may meet others. Two is a step back, which it takes now and then to get out of a rut.
//!
//! The walk proves nothing, and finds no second solution. If it fills the grid, that grid becomes
//! the solver's target, which the solver then reaches with no conflict.

use crate::puzzle::{Cell, Digit, Puzzle, Rule};
use crate::sat::sudoku::Encoding;
use crate::sat::table::Table;
use crate::sat::{Assignment, Literal, Value};
use crate::support::random::Random;

const NOBODY: u32 = u32::MAX;
const MOST_SLOTS: usize = 4_000_000;

/// A digit in a cell, whose number is in reading order.
#[derive(Clone, Copy)]
struct Move {
    cell: u32,
    digit: Digit,
}

/// A *slot* is what two moves may compete for: a cell, or a digit in a group. Cells come first.
pub(super) struct Walk {
    /// For each cell, the slot of digit 0 in each of its groups.
    groups_of: Table<u32>,
    /// For each slot that must be filled, the moves that fill it.
    moves: Table<Move>,
    /// For each slot, the cell whose digit fills it.
    holder: Vec<u32>,
    digits: Vec<Digit>,
    gaps: Vec<u32>,
    /// For each gap, its place in `gaps`.
    place: Vec<u32>,
    /// How many moves an open cell has, on average.
    freedom: f64,
    side: usize,
    random: Random,
}

impl Walk {
    /// Whether the walk can help with `puzzle`: it knows of groups and givens, and of no other rule.
    pub fn suits(puzzle: &Puzzle) -> bool {
        let is_known = |rule: &Rule| match rule {
            Rule::Distinct(_) => true,
            Rule::Sum(_, cage) => cage.len() == 1,
            Rule::Order(..) => false,
        };
        puzzle.rules().iter().all(is_known) && puzzle.rules().len() * puzzle.side() <= MOST_SLOTS
    }

    /// A walk over the candidates that `settled` leaves free.
    pub fn new(puzzle: &Puzzle, encoding: &Encoding, settled: &Assignment) -> Self {
        let (side, groups) = (puzzle.side(), puzzle.groups());
        let (cells, slots) = (side * side, side * side + groups.len() * (side + 1));
        let number = |cell: Cell| cell.row * side + cell.column;
        let groups = || groups.iter().zip((cells..).step_by(side + 1));
        let groups_of = Table::gather(cells, || {
            groups()
                .flat_map(|(group, first)| group.iter().map(move |&c| (number(c), first as u32)))
        });
        let moves_of = |cell: Cell| {
            let free = encoding.candidates(cell).filter(|&(_, l)| settled.value(l) == Value::Free);
            free.map(move |(digit, _)| Move { cell: number(cell) as u32, digit })
        };
        let moves = Table::gather(slots, || {
            let by_cell = puzzle.givens().cells().flat_map(moves_of).map(|m| (m.cell as usize, m));
            let zones = groups().filter(|(group, _)| group.len() == side);
            by_cell.chain(zones.flat_map(|(zone, first)| {
                zone.iter()
                    .copied()
                    .flat_map(moves_of)
                    .map(move |m| (first + usize::from(m.digit), m))
            }))
        });
        let open = moves.rows().take(cells).filter(|row| !row.is_empty());
        let freedom =
            open.clone().map(<[_]>::len).sum::<usize>() as f64 / open.count().max(1) as f64;
        let (holder, place) = (vec![NOBODY; slots], vec![NOBODY; slots]);
        let (digits, gaps, random) = (vec![0; cells], Vec::new(), Random::new(0));
        let mut walk =
            Self { groups_of, moves, holder, digits, gaps, place, freedom, side, random };
        (0..slots as u32).for_each(|slot| walk.vacate(slot));
        walk
    }

    /// Walks on, for a time in proportion to the solver's `effort`, and says whether the grid is
    /// full. The more freedom there is, the more it is worth beside the solver.
    pub fn advance(&mut self, effort: u64) -> bool {
        // The cap leaves the solver time to prove that there is no solution.
        let tries = effort * (self.freedom * self.freedom * self.freedom / 50.0).min(200.0) as u64;
        for _ in 0..tries {
            if self.gaps.is_empty() {
                break;
            }
            let gap = self.gaps[self.random.below(self.gaps.len())];
            let moves = self.moves.row(gap as usize);
            let tried = moves[self.random.below(moves.len())];
            let evicted = self.evictions(tried);
            if evicted < 2 || (evicted == 2 && self.may_step_back()) {
                self.play(tried);
            }
        }
        self.gaps.is_empty()
    }

    /// Stepping back too often melts the grid, and too seldom freezes it. These odds were found by
    /// trial: they lengthen with the chances to step back, and with the gaps already open.
    fn may_step_back(&mut self) -> bool {
        let disorder = self.gaps.len() as f64 / self.side as f64;
        let odds = 0.8 * self.freedom * self.freedom * (1.0 + disorder);
        self.random.below(odds as usize) == 0
    }

    /// The literals that describe the grid: each digit that it has put in a cell, and no other.
    pub fn literals(&self, puzzle: &Puzzle, encoding: &Encoding) -> Vec<Literal> {
        let cells = puzzle.givens().cells().zip(&self.digits);
        let candidates =
            cells.flat_map(|(cell, &held)| encoding.candidates(cell).map(move |c| (c, held)));
        candidates
            .map(|((digit, literal), held)| if digit == held { literal } else { !literal })
            .collect()
    }

    /// How many digits are in the way of a move. A cell of both its row and its box counts once.
    #[inline]
    fn evictions(&self, Move { cell, digit }: Move) -> u32 {
        let mut count = u32::from(self.digits[cell as usize] != 0);
        let (mut last, mut before) = (NOBODY, NOBODY);
        for first in self.groups_of.row(cell as usize) {
            let holder = self.holder[(first + u32::from(digit)) as usize];
            count += u32::from((holder != NOBODY) & (holder != last) & (holder != before));
            (last, before) = (holder, last);
        }
        count
    }

    fn play(&mut self, Move { cell, digit }: Move) {
        self.evict(cell);
        for index in 0..self.groups_of.row(cell as usize).len() {
            let slot = self.groups_of.row(cell as usize)[index] + u32::from(digit);
            self.evict(self.holder[slot as usize]);
            self.fill(slot, cell);
        }
        self.fill(cell, cell);
        self.digits[cell as usize] = digit;
    }

    /// Empties a cell, if it is one and it holds a digit.
    fn evict(&mut self, cell: u32) {
        let Some(digit @ 1..) = self.digits.get_mut(cell as usize).map(std::mem::take) else {
            return;
        };
        self.vacate(cell);
        for index in 0..self.groups_of.row(cell as usize).len() {
            self.vacate(self.groups_of.row(cell as usize)[index] + u32::from(digit));
        }
    }

    fn fill(&mut self, slot: u32, cell: u32) {
        self.holder[slot as usize] = cell;
        let place = self.place[slot as usize];
        if place != NOBODY {
            self.place[self.gaps[self.gaps.len() - 1] as usize] = place;
            self.gaps.swap_remove(place as usize);
            self.place[slot as usize] = NOBODY;
        }
    }

    fn vacate(&mut self, slot: u32) {
        self.holder[slot as usize] = NOBODY;
        if !self.moves.row(slot as usize).is_empty() {
            self.place[slot as usize] = self.gaps.len() as u32;
            self.gaps.push(slot);
        }
    }
}
