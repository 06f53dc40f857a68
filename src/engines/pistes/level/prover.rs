//! The exact search: is there a tree of at most so many forks?
//!
//! One fact does all the pruning: *a board with fewer candidates never needs more forks*. So when
//! a side proves too costly, so does every side that its trace takes along the way.

use std::collections::{HashMap, VecDeque};
use std::rc::Rc;

use super::bitboard::{Bitboard, Side};
use super::bits::{Bit, BitSet};
use super::zones::Cache;
use crate::pistes::Board;

/// How many boards are remembered, in about 40 MB, before starting afresh.
const MOST_KNOWN: usize = 200_000;

/// A tree of forks, whose tips the basic techniques close.
#[derive(Clone, Debug)]
pub enum Tree {
    Tip,
    /// A candidate, and the trees of its piste and of its antipiste.
    Fork(Bit, u32, Rc<[Tree; 2]>),
}

impl Tree {
    /// The fork with `this` tree on one side, and `that` on the other.
    pub fn fork(side: Side, this: Self, that: Self) -> Self {
        let size = 1 + this.size() + that.size();
        Self::Fork(
            side.candidate,
            size,
            Rc::new(if side.placed { [this, that] } else { [that, this] }),
        )
    }

    pub fn size(&self) -> u32 {
        match self {
            Self::Tip => 0,
            Self::Fork(_, size, _) => *size,
        }
    }
}

/// The budget has run out.
#[derive(Debug)]
pub struct OutOfBudget;

/// What is proved of a board.
#[derive(Clone, Default)]
pub struct Known {
    /// No tree has fewer forks.
    pub least: u32,
    /// The smallest tree found.
    pub best: Option<Tree>,
}

/// Searches for trees, within a budget of traces.
pub struct Prover {
    /// How many traces may still be followed.
    pub budget: u64,
    /// Whether to fork on pairs alone.
    pairs_only: bool,
    known: HashMap<BitSet, Known>,
    cache: Cache,
}

/// Sides to try, and those known to be *too costly*: to need more forks than they are allowed.
#[derive(Default)]
struct Sieve {
    sides: VecDeque<Side>,
    placed: BitSet,
    eliminated: BitSet,
}

impl Sieve {
    fn is_too_costly(&self, side: Side) -> bool {
        if side.placed {
            self.placed.has(side.candidate)
        } else {
            self.eliminated.has(side.candidate)
        }
    }

    /// The first side to try that is not too costly.
    fn first(&mut self) -> Option<Side> {
        while self.is_too_costly(*self.sides.front()?) {
            self.sides.pop_front();
        }
        self.sides.front().copied()
    }

    /// Rules out every side that is taken on a board which is itself too costly.
    fn rule_out(&mut self, board: &Bitboard) {
        let placed = board.placed();
        self.placed = BitSet::from_fn(|d, b| self.placed.0[d][b] | placed.0[d][b]);
        self.eliminated =
            BitSet::from_fn(|d, b| self.eliminated.0[d][b] | !board.candidates.0[d][b]);
    }
}

impl Prover {
    pub fn new(budget: u64, pairs_only: bool) -> Self {
        Self { budget, pairs_only, known: HashMap::new(), cache: Cache::new() }
    }

    /// The board on which the trace of `board` stalls, unless it closes.
    pub fn start(&mut self, board: &Board) -> Option<Bitboard> {
        Bitboard::of(board, &mut self.cache).filter(|end| !end.is_full())
    }

    /// The board on which the trace of these sides stalls, unless it closes.
    pub fn take(&mut self, board: &Bitboard, sides: &[Side]) -> Option<Bitboard> {
        self.budget = self.budget.saturating_sub(1);
        board.with(sides, &mut self.cache).filter(|end| !end.is_full())
    }

    /// The candidates to fork on, those of pairs first.
    fn choices(&self, board: &Bitboard) -> Vec<Bit> {
        let (paired, undecided) = (board.paired(), board.undecided());
        let mut choices = Vec::with_capacity(256);
        choices.extend(paired.iter());
        if !self.pairs_only {
            choices.extend(BitSet::from_fn(|d, b| undecided.0[d][b] & !paired.0[d][b]).iter());
        }
        choices
    }

    pub fn known(&mut self, board: &Bitboard) -> &mut Known {
        if self.known.len() >= MOST_KNOWN {
            self.known.clear();
        }
        self.known.entry(board.candidates).or_default()
    }

    /// A tree of at most `most` forks, if there is one. `None` is a board already closed.
    pub fn within(
        &mut self,
        board: Option<&Bitboard>,
        most: u32,
    ) -> Result<Option<Tree>, OutOfBudget> {
        let Some(board) = board else { return Ok(Some(Tree::Tip)) };
        if most == 0 {
            return Ok(None);
        }
        let Known { least, best } = self.known(board).clone();
        let best = best.filter(|tree| tree.size() <= most);
        if best.is_some() || least > most {
            return Ok(best);
        }
        if self.budget == 0 {
            return Err(OutOfBudget);
        }
        let found = self.try_forks(board, most)?;
        match &found {
            Some(tree) => self.known(board).best = Some(tree.clone()),
            None => self.known(board).least = most + 1,
        }
        Ok(found)
    }

    /// A fork leaves `most - 1` for its two sides: `small` for the cheaper, `large` for the other.
    fn try_forks(&mut self, board: &Bitboard, most: u32) -> Result<Option<Tree>, OutOfBudget> {
        let choices = self.choices(board);
        let mut over_large = Sieve::default();
        for small in 0..most.div_ceil(2) {
            let large = most - 1 - small;
            // With equal shares, either side may be called the cheaper.
            let kinds: &[bool] = if small == large { &[false] } else { &[false, true] };
            let sides = kinds.iter().flat_map(|&placed| {
                choices.iter().map(move |&candidate| Side { candidate, placed })
            });
            let sides = sides.filter(|side| !over_large.is_too_costly(side.other())).collect();
            let mut over_small = Sieve { sides, ..over_large };
            let mut halves = Vec::new();
            while let Some((side, tree)) = self.next_within(board, &mut over_small, small)? {
                halves.push((side.other(), tree));
            }
            // The barest boards first: they are the likeliest to do, and tell most if they fail.
            halves.sort_by_cached_key(|&(side, _)| {
                self.take(board, &[side]).map(|end| end.candidates.len())
            });
            over_large.sides = halves.iter().map(|&(side, _)| side).collect();
            if let Some((side, tree)) = self.next_within(board, &mut over_large, large)? {
                let half = halves.into_iter().find(|half| half.0 == side);
                return Ok(half.map(|(_, other)| Tree::fork(side, tree, other)));
            }
        }
        Ok(None)
    }

    /// The next side in the sieve that has a tree of at most `most` forks.
    ///
    /// Most eliminations change little, so several are tried at once: if the board is too costly
    /// without them all, it is without each. The group grows for as long as that works.
    fn next_within(
        &mut self,
        board: &Bitboard,
        sieve: &mut Sieve,
        most: u32,
    ) -> Result<Option<(Side, Tree)>, OutOfBudget> {
        let (mut group, mut together) = (Vec::new(), 0);
        while let Some(first) = sieve.first() {
            group.clear();
            group.push(first);
            if !first.placed && most > 0 {
                let others =
                    sieve.sides.iter().skip(1).filter(|&&s| !s.placed && !sieve.is_too_costly(s));
                group.extend(others.take(together));
            }
            let end = self.take(board, &group);
            match self.within(end.as_ref(), most)? {
                Some(tree) if group.len() == 1 => {
                    return Ok(sieve.sides.pop_front().zip(Some(tree)));
                }
                Some(_) => together = group.len() / 2 - 1,
                None => {
                    end.iter().for_each(|end| sieve.rule_out(end));
                    together += 1;
                }
            }
        }
        Ok(None)
    }
}
