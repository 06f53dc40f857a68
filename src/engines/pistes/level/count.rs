//! Counting solutions, since only a grid with exactly one has a level.

use super::bitboard::{Bitboard, Side};
use super::prover::Prover;
use crate::pistes::{Board, Candidate};

type Rows = [[u8; 9]; 9];

impl Prover {
    /// The first two solutions of `board` at most. They cost nothing from the budget.
    pub fn two_solutions(&mut self, board: &Board) -> Vec<Rows> {
        let (start, mut found) = (Bitboard::of(board, &mut self.cache), Vec::new());
        self.gather(start, &mut found);
        found
    }

    fn gather(&mut self, board: Option<Bitboard>, found: &mut Vec<Rows>) {
        let Some(board) = board.filter(|_| found.len() < 2) else { return };
        let Some(candidate) = board.paired().iter().chain(board.undecided().iter()).next() else {
            let mut full = Board::EMPTY;
            board.candidates.iter().for_each(|bit| full.write(Candidate::from(bit)));
            return found.push(full.rows());
        };
        for placed in [true, false] {
            let side = board.with(&[Side { candidate, placed }], &mut self.cache);
            self.gather(side, found);
        }
    }
}
