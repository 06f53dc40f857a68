//! The tuned solver of 9×9 Sudokus: 16 or 32 puzzles at once, one in each lane of a vector.
//!
//! Other fast solvers spread *one* grid over a vector, and spend much of their time moving bits
//! between its parts and deciding where to look next. Here a vector holds the *same* piece of
//! many grids. The code reads as if it solved one puzzle, and never moves a bit across lanes.
//!
//! ```text
//!                     puzzle 0   puzzle 1   ...   puzzle 15
//!   row 1 in box 1  | {1,4,7,9} | {2,3,8}  | ... | {1,2,5,6} |   one vector
//!   row 2 in box 1  |  {2,3,5}  | {1,4,6}  | ... | {3,4,7,9} |   another
//!   ...                                                          54 in all
//! ```
//!
//! | file | what it does |
//! |---|---|
//! | `board.rs` | the digits still possible, and the rules that remove them |
//! | `choice.rs` | which cell to guess when the rules stall |
//! | `mod.rs` | choose, try, undo for one puzzle, as a plain recursion: [`search`] |
//! | `team.rs` | the same for all the lanes at once: [`solve_each`] |
//! | `lanes.rs`, `registers.rs` | the vector, and its instructions on each processor |
//!
//! ```
//! use backtracking::fast::sudoku::solve_each;
//! use backtracking::tp::PROBLEME1;
//!
//! let answers = solve_each(&[PROBLEME1, [[0; 9]; 9], [[1; 9]; 9]], 2);
//! let counts: Vec<u64> = answers.iter().map(|answer| answer.solutions).collect();
//! assert_eq!(counts, [1, 2, 0]);
//! assert_eq!(answers[0].first.unwrap()[0], [1, 2, 3, 7, 8, 9, 4, 5, 6]);
//! ```

mod answer;
mod board;
mod choice;
mod lanes;
mod registers;
mod team;

use super::processor::Instructions;
use crate::puzzle::{Cell, Grid, Placement};
use crate::search::{Flow, GO_ON, Observer};
pub use answer::Answer;
use answer::{Rows, Waiting};
use board::{Cells, Triads};
use choice::Failures;

/// Searches each puzzle until it has `limit` solutions or there are no more.
///
/// A limit of 2 proves that a solution is the only one. A puzzle with clashing givens, or with a
/// value over 9, has no solution. An answer depends neither on the other puzzles nor on the
/// processor. The lanes are best used by a few hundred puzzles or more at a time.
pub fn solve_each(puzzles: &[[[u8; 9]; 9]], limit: u64) -> Vec<Answer> {
    solve_each_telling(Instructions::best(), puzzles, limit, &mut |_, _| {})
}

/// [`solve_each`] with these instructions. It tells of a puzzle that keeps the others `waiting`.
#[doc(hidden)]
pub fn solve_each_telling(
    instructions: Instructions,
    puzzles: &[Rows],
    limit: u64,
    waiting: Waiting,
) -> Vec<Answer> {
    match instructions.has_avx2() {
        #[cfg(target_arch = "x86_64")]
        true => registers::wide::solve_each(instructions, puzzles, limit, waiting),
        _ => team::solve_each::<registers::Plain, registers::Plain>(puzzles, limit, waiting),
    }
}

/// Reports every solution of one puzzle, in an order that depends on the puzzle alone.
///
/// The observer sees the calls, the guesses and the solutions, but not what the rules deduce. This
/// uses one lane, so it is no way to count: [`solve_each`] does that many times faster.
pub fn search(puzzle: &[[u8; 9]; 9], observer: &mut impl Observer<Placement, Grid>) -> Flow {
    let (mut board, mut givens, mut failures) = (Triads::empty(), [[0; 9]; 9], Failures::NONE);
    board::write_givens(&mut givens, 0, puzzle);
    board.start(u16::MAX, &givens);
    explore(board, None, &mut failures, observer)
}

/// Searches a board on which the cell `guessed` has just been filled.
fn explore(
    mut board: Triads<u16>,
    guessed: Option<Cell>,
    failures: &mut Failures,
    observer: &mut impl Observer<Placement, Grid>,
) -> Flow {
    observer.call()?;
    let Some((cells, key)) = settle(&mut board) else {
        if let Some(cell) = guessed {
            failures.add(cell);
        }
        return GO_ON;
    };
    let Some(cell) = failures.choose(key, &cells, 0) else {
        *failures = Failures::NONE;
        return observer.solution(&board::solution(&cells, 0).into());
    };
    for digit in 1..=9 {
        let bit = 1 << (digit - 1);
        if cells[cell.row][cell.column] & bit != 0 {
            observer.choose(Placement { cell, digit });
            // The guess is made on a copy, so there is nothing to take back.
            let mut copy = board;
            copy.place(0, cell, bit);
            explore(copy, Some(cell), failures, observer)?;
            observer.undo(Placement { cell, digit });
        }
    }
    GO_ON
}

/// Applies the rules until they stall. Gives the candidates and the best key, or `None` if dead.
fn settle(board: &mut Triads<u16>) -> Option<(Cells<u16>, u16)> {
    let mut cells = [[0; 9]; 9];
    loop {
        let round = board.round(&mut cells);
        if round.dead != 0 {
            return None;
        }
        if round.stalled != 0 {
            return Some((cells, choice::best_keys(board, &cells)));
        }
    }
}
