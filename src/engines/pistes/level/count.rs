//! Counting solutions, since only a grid with exactly one has a level.

use super::prover::Prover;
use super::sketch::{Side, Sketch};
use crate::pistes::{Board, Candidate};

/// The solutions met so far.
#[derive(Default)]
pub struct Solutions {
    pub count: u64,
    /// The first two.
    pub examples: Vec<[[u8; 9]; 9]>,
}

impl Prover {
    /// The solutions of `board`, as far as `limit`. They cost nothing from the budget.
    pub fn solutions(&mut self, board: &Board, limit: u64) -> Solutions {
        let (start, mut found) = (Sketch::of(board, &mut self.memory), Solutions::default());
        self.gather(start, limit, &mut found);
        found
    }

    fn gather(&mut self, board: Option<Sketch>, limit: u64, found: &mut Solutions) {
        let Some(board) = board.filter(|_| found.count < limit) else { return };
        let Some(mark) = board.paired().iter().chain(board.undecided().iter()).next() else {
            found.count += 1;
            if found.count <= 2 {
                let mut full = Board::EMPTY;
                board.marks.iter().for_each(|mark| full.write(Candidate::from(mark)));
                found.examples.push(full.rows());
            }
            return;
        };
        for placed in [true, false] {
            let side = board.with(&[Side { mark, placed }], &mut self.memory);
            self.gather(side, limit, found);
        }
    }
}

/// How many solutions a board has, or `limit` if it has more.
pub fn count_solutions(board: &Board, limit: u64) -> u64 {
    Prover::new(0, false).solutions(board, limit).count
}
