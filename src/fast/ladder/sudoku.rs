//! Three searches for a Sudoku's solutions, each with one idea more than the last.
//!
//! All three tell their observer of each call, of each move made and taken back, and of each
//! solution. They hand a [`STOP`](crate::search::STOP) up at once. A search that runs to its end
//! has reported every solution once, and leaves the board as it was.

use super::board::{Board, Digits, ZONES, digits_of};
use crate::puzzle::{Cell, Grid, Placement};
use crate::search::{Flow, GO_ON, Observer};

/// Rung 1: the TP's search, with bit masks for `valide`. Reports every way to fill `cells`, which
/// are the board's empty cells, taking them in the order given.
pub fn fill_in_order(
    board: &mut Board,
    cells: &[Cell],
    observer: &mut impl Observer<Placement, Grid>,
) -> Flow {
    observer.call()?;
    // Exercise: try each free digit in the first cell, recurse on the others, undo
    let Some((&cell, others)) = cells.split_first() else {
        return observer.solution(&board.grid());
    };
    for digit in digits_of(board.free_digits(cell)) {
        let placement = Placement { cell, digit };
        observer.choose(placement);
        board.put(placement);
        fill_in_order(board, others, observer)?;
        board.take_back(placement);
        observer.undo(placement);
    }
    GO_ON
}

/// An empty cell with the fewest free digits, which may be none. `None` if the board is full.
pub fn tightest_cell(board: &Board) -> Option<Cell> {
    // Exercise: return an empty cell that has the fewest free digits, or None
    board.empty_cells().min_by_key(|&cell| board.free_digits(cell).count_ones())
}

/// Rung 2. Reports every solution, choosing a digit for the tightest cell at each call.
pub fn fill_tightest_first(
    board: &mut Board,
    observer: &mut impl Observer<Placement, Grid>,
) -> Flow {
    observer.call()?;
    // Exercise: try each free digit in the tightest cell, recurse, undo
    let Some(cell) = tightest_cell(board) else {
        return observer.solution(&board.grid());
    };
    for digit in digits_of(board.free_digits(cell)) {
        let placement = Placement { cell, digit };
        observer.choose(placement);
        board.put(placement);
        fill_tightest_first(board, observer)?;
        board.take_back(placement);
        observer.undo(placement);
    }
    GO_ON
}

/// The digits that are in exactly one of `sets`.
pub fn lone_digits(sets: [Digits; 9]) -> Digits {
    // Exercise: return the digits that are in exactly one of the sets
    // Two masks count up to two, for all nine digits at once.
    let (mut once, mut twice) = (0, 0);
    for set in sets {
        twice |= once & set;
        once |= set;
    }
    once & !twice
}

/// Any one *single*, if there is one: a cell's only free digit (a naked single), or a digit that
/// is free in only one cell of some zone (a hidden single). Every solution makes that move.
pub fn forced_move(board: &Board) -> Option<Placement> {
    // Exercise: return a naked single or a hidden single, or None
    for cell in board.empty_cells() {
        let free = board.free_digits(cell);
        if free.count_ones() == 1 {
            return digits_of(free).next().map(|digit| Placement { cell, digit });
        }
    }
    for zone in &ZONES {
        let free = zone.map(|cell| board.free_digits(cell));
        if let Some(digit) = digits_of(lone_digits(free)).next() {
            let place = free.iter().position(|set| set & 1 << digit != 0)?;
            return Some(Placement { cell: zone[place], digit });
        }
    }
    None
}

/// Rung 3. Reports every solution. Each call plays singles until none is left, reporting each with
/// `deduce`, and only then chooses a digit for the tightest cell.
pub fn fill_with_singles(board: &mut Board, observer: &mut impl Observer<Placement, Grid>) -> Flow {
    observer.call()?;
    // Exercise: play every single, branch on the tightest cell, take them back
    let mut singles = Vec::new();
    while let Some(single) = forced_move(board) {
        observer.deduce(single);
        board.put(single);
        singles.push(single);
    }
    if let Some(cell) = tightest_cell(board) {
        for digit in digits_of(board.free_digits(cell)) {
            let placement = Placement { cell, digit };
            observer.choose(placement);
            board.put(placement);
            fill_with_singles(board, observer)?;
            board.take_back(placement);
            observer.undo(placement);
        }
    } else {
        observer.solution(&board.grid())?;
    }
    for &single in singles.iter().rev() {
        board.take_back(single);
        observer.undo(single);
    }
    GO_ON
}
