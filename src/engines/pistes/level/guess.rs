//! Small trees for boards on which the exact search would never end. Any tree is an upper bound.

use super::bitboard::{Bitboard, Side};
use super::prover::{Prover, Tree};

/// A fork, with the boards on which its two sides stall.
type Opening = (Side, [Option<Bitboard>; 2]);

impl Prover {
    /// A small tree. At each fork, it tries the `width` that look best, finishes each of them
    /// greedily, and keeps the winner. Out of budget, it still ends, with a width of 1.
    pub fn guess(&mut self, board: Option<&Bitboard>, width: usize) -> Tree {
        let Some(board) = board else { return Tree::Tip };
        let known = self.known(board).clone();
        let settled = |tree: &Tree| width == 1 || self.budget == 0 || tree.size() <= known.least;
        if let Some(tree) = known.best.clone().filter(settled) {
            return tree;
        }
        let mut best = known.best;
        for opening in self.openings(board, width) {
            if self.budget > 0 || best.is_none() {
                let tree = self.finish(&opening, 1);
                best = best.filter(|best| best.size() <= tree.size()).or(Some(tree));
            }
        }
        let mut best = best.expect("an open board has a candidate to fork on");
        if let (Tree::Fork(candidate, ..), 2..) = (&best, width) {
            let opening = self.open(board, Side { candidate: *candidate, placed: true });
            let tree = self.finish(&opening, width);
            best = if tree.size() < best.size() { tree } else { best };
        }
        self.known(board).best = Some(best.clone());
        best
    }

    fn finish(&mut self, (side, [this, that]): &Opening, width: usize) -> Tree {
        Tree::fork(*side, self.guess(this.as_ref(), width), self.guess(that.as_ref(), width))
    }

    fn open(&mut self, board: &Bitboard, side: Side) -> Opening {
        (side, [self.take(board, &[side]), self.take(board, &[side.other()])])
    }

    /// The `width` different forks that leave the least to do.
    fn openings(&mut self, board: &Bitboard, width: usize) -> Vec<Opening> {
        let open = |candidate| self.open(board, Side { candidate, placed: true });
        let mut openings: Vec<Opening> = board.undecided().iter().map(open).collect();
        openings.sort_by_cached_key(|(_, sides)| sides.iter().flatten().map(weight).sum::<u128>());
        // Both candidates of a pair make the same fork.
        openings.dedup_by(|(_, a), (_, b)| a == b || (a[0] == b[1] && a[1] == b[0]));
        openings.truncate(width);
        openings
    }
}

/// A rough measure of the forks that a board needs. It grows fast with the candidates beyond the
/// 81 of a solution, and pairs count in its favour. The 40 and the 12 were found by trial.
fn weight(board: &Bitboard) -> u128 {
    let excess = board.candidates.len() - 81;
    u128::from((excess + 40).saturating_sub(board.paired().len()).max(1)).pow(12)
}
