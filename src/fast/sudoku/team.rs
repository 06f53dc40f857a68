//! A search in each lane.

use super::board::{self, Board};
use super::lanes::Lanes;
use super::{Answer, Rows, choice};
use crate::puzzle::Cell;

/// A guess with digits left to try.
struct Fork {
    board: Board<u16>,
    cell: Cell,
    digits: u16,
}

/// The answer to each puzzle.
#[inline(always)]
pub(super) fn solve_each<L: Lanes>(puzzles: &[Rows], limit: u64) -> Vec<Answer> {
    let mut answers = vec![Answer::default(); puzzles.len()];
    let mut board = Board::<L>::empty();
    let mut cells = [[L::all(0); 9]; 9];
    let mut forks: Vec<Vec<Fork>> = (0..L::COUNT).map(|_| Vec::new()).collect();
    let mut jobs = vec![0; L::COUNT];
    let mut waiting = 0..if limit == 0 { 0 } else { puzzles.len() };
    let mut busy = 0u32;
    loop {
        for (lane, job) in ones(!busy & ((1 << L::COUNT) - 1)).zip(&mut waiting) {
            board.copy(lane, &Board::of(&puzzles[job]), 0);
            (jobs[lane], answers[job].calls) = (job, 1);
            busy |= 1 << lane;
        }
        if busy == 0 {
            return answers;
        }
        let sweep = board.sweep(&mut cells);
        let (dead, stalled) = (sweep.dead.flagged(), sweep.stalled.flagged());
        let keys = choice::best(&cells);
        for lane in ones((dead | stalled) & busy) {
            let (answer, forks) = (&mut answers[jobs[lane]], &mut forks[lane]);
            if dead >> lane & 1 == 0 {
                if let Some(cell) = choice::decode(keys.lanes()[lane]) {
                    let digits = cells[cell.row][cell.column].lanes()[lane];
                    let mut fork = Fork { board: Board::empty(), cell, digits };
                    fork.board.copy(0, &board, lane);
                    forks.push(fork);
                } else {
                    answer.first.get_or_insert_with(|| board::solution(&cells, lane));
                    answer.solutions += 1;
                    if answer.solutions == limit {
                        forks.clear();
                    }
                }
            }
            let Some(fork) = forks.last_mut() else {
                busy &= !(1 << lane);
                continue;
            };
            answer.calls += 1;
            board.copy(lane, &fork.board, 0);
            board.place(lane, fork.cell, fork.digits & fork.digits.wrapping_neg());
            fork.digits &= fork.digits - 1;
            if fork.digits == 0 {
                forks.pop();
            }
        }
    }
}

/// The places of the bits that are set.
#[inline(always)]
fn ones(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (bits != 0).then_some(bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        place
    })
}
