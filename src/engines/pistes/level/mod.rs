//! The level of a puzzle: the fewest forks that prove its solution.
//!
//! `prover` raises the lower bound one fork at a time, and `guess` lowers the upper bound, until
//! they meet or the budget is spent. Both work on a `bitboard` of the board.

mod bitboard;
mod bits;
mod guess;
mod prover;
mod zones;

use std::fmt;

use crate::engines::sudoku::solve_each;
use crate::pistes::Board;
use bitboard::Bitboard;
use prover::OutOfBudget;
pub(super) use prover::{Prover, Tree};

/// A budget for [`level`] that lasts ten to fifteen seconds. The unit is one trace followed.
pub const DEFAULT_BUDGET: u64 = 10_000_000;

/// Below so many forks, the exact search is quicker than a guess.
const FIRST_GUESS: u32 = 3;
/// Each guess tries so many times more forks than the last one, up to a limit.
const WIDENING: usize = 4;
const WIDEST_GUESS: usize = 256;

/// What is proved of a puzzle's level. It shows as `2`, or as `4..7`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    /// A tree has so many forks, and none has fewer.
    Exact(u32),
    /// No tree has fewer forks than the first number, and one has as many as the second.
    Between(u32, u32),
}

/// Why a grid has no level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NoLevel {
    /// It has no solution.
    NoSolution,
    /// It has more than one.
    SeveralSolutions,
}

/// The fewest forks of a tree in which each fork is the piste and the antipiste of one candidate,
/// and the basic techniques close every tip.
///
/// This bounds Mauriès's *TDP level* \[11-2\] from above, since he may also fork on sets, and
/// cross. The `budget` counts traces, not seconds, so the answer is the same on any machine. Once
/// it is spent, the search only finishes the tree in hand.
pub fn level(puzzle: &[[u8; 9]; 9], budget: u64) -> Result<Level, NoLevel> {
    let mut prover = Prover::new(budget, false);
    let start = proper(&mut prover, puzzle)?;
    let (least, tree) = prover.bounds(start.as_ref());
    Ok(if least == tree.size() { Level::Exact(least) } else { Level::Between(least, tree.size()) })
}

/// Whether a puzzle has one solution and exactly this [`level`], or `None` if the budget runs out
/// first. It never looks for a larger tree, so a hard puzzle is turned down quickly.
pub fn has_level(puzzle: &[[u8; 9]; 9], level: u32, budget: u64) -> Option<bool> {
    let mut prover = Prover::new(budget, false);
    let Ok(start) = proper(&mut prover, puzzle) else { return Some(false) };
    for most in 0..=level {
        if prover.within(start.as_ref(), most).ok()?.is_some() {
            return Some(most == level);
        }
    }
    Some(false)
}

/// Where the basic techniques stall, if they do, on a puzzle with one solution.
fn proper(prover: &mut Prover, puzzle: &[[u8; 9]; 9]) -> Result<Option<Bitboard>, NoLevel> {
    match solve_each(&[*puzzle], 2)[0].solutions {
        0 => Err(NoLevel::NoSolution),
        1 => Ok(prover.start(&Board::new(puzzle))),
        _ => Err(NoLevel::SeveralSolutions),
    }
}

impl Prover {
    /// A number of forks that no tree goes below, and the smallest tree found.
    pub fn bounds(&mut self, board: Option<&Bitboard>) -> (u32, Tree) {
        let (mut least, mut best) = (0_u32, None::<Tree>);
        loop {
            // Each round of the exact search costs many times the last, so the guesses widen too.
            if let Some(round) = least.checked_sub(FIRST_GUESS) {
                let tree = self.guess(board, WIDENING.saturating_pow(round).min(WIDEST_GUESS));
                best = best.filter(|best| best.size() <= tree.size()).or(Some(tree));
            }
            if let Some(tree) = best.take_if(|tree| tree.size() == least) {
                return (least, tree);
            }
            match self.within(board, least) {
                Ok(Some(tree)) => return (least, tree),
                Ok(None) => least += 1,
                Err(OutOfBudget) => return (least, best.unwrap_or_else(|| self.guess(board, 1))),
            }
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exact(level) => write!(f, "{level}"),
            Self::Between(least, most) => write!(f, "{least}..{most}"),
        }
    }
}

impl fmt::Display for NoLevel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NoSolution => "no solution",
            Self::SeveralSolutions => "several solutions",
        })
    }
}

impl std::error::Error for NoLevel {}
