//! The tuned solver of 9×9 Sudokus: sixteen puzzles at once, one in each lane of a vector.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod board;
mod choice;
mod lanes;
mod team;

use super::processor::Instructions;
use crate::puzzle::{Grid, Placement};
use crate::search::{Flow, GO_ON, Observer};
use board::{Board, Cells};

/// A grid as the TP holds it: 0 is an empty cell.
type Rows = [[u8; 9]; 9];

/// What the search of one puzzle found.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// How many solutions it has, or the limit if it has more.
    pub solutions: u64,
    /// The solution that [`search`] finds first.
    pub first: Option<[[u8; 9]; 9]>,
    /// The nodes of the search tree that were visited, the root included.
    pub calls: u64,
}

/// Searches each puzzle until it has `limit` solutions or there are no more.
///
/// A limit of 2 proves that a solution is the only one. A puzzle with clashing givens, or with a
/// value over 9, has no solution. An answer depends neither on the other puzzles nor on the
/// processor.
pub fn solve_each(puzzles: &[[[u8; 9]; 9]], limit: u64) -> Vec<Answer> {
    solve_each_with(Instructions::best(), puzzles, limit)
}

/// [`solve_each`] with these instructions, so that tests can try each path.
#[doc(hidden)]
pub fn solve_each_with(instructions: Instructions, puzzles: &[Rows], limit: u64) -> Vec<Answer> {
    match instructions.has_avx2() {
        #[cfg(target_arch = "x86_64")]
        true => avx2::solve_each(instructions, puzzles, limit),
        _ => team::solve_each::<lanes::Plain>(puzzles, limit),
    }
}

/// Reports every solution of one puzzle, in an order that depends on the puzzle alone.
pub fn search(puzzle: &[[u8; 9]; 9], observer: &mut impl Observer<Placement, Grid>) -> Flow {
    explore(Board::of(puzzle), observer)
}

fn explore(mut board: Board<u16>, observer: &mut impl Observer<Placement, Grid>) -> Flow {
    observer.call()?;
    let mut cells: Cells<u16> = [[0; 9]; 9];
    loop {
        let sweep = board.sweep(&mut cells);
        if sweep.dead != 0 {
            return GO_ON;
        }
        if sweep.stalled != 0 {
            break;
        }
    }
    let Some(cell) = choice::decode(choice::best(&cells)) else {
        return observer.solution(&board::solution(&cells, 0).into());
    };
    let digits = cells[cell.row][cell.column];
    for digit in (1..=9).filter(|digit| digits >> (digit - 1) & 1 == 1) {
        observer.choose(Placement { cell, digit });
        let mut next = board;
        next.place(0, cell, 1 << (digit - 1));
        explore(next, observer)?;
        observer.undo(Placement { cell, digit });
    }
    GO_ON
}
