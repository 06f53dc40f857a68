//! The exact search: is there a tree of at most so many forks?
//!
//! One fact does all the pruning: *a board with fewer candidates never needs more forks*. So when
//! a side proves too dear, so does every side that its trace takes along the way.

use std::collections::HashMap;
use std::rc::Rc;

use super::sketch::{Mark, Marks, Side, Sketch};
use super::zones::Memory;
use crate::pistes::Board;

/// How many boards are remembered, in about 40 MB, before starting afresh.
const MOST_KNOWN: usize = 200_000;

/// A tree of forks, whose tips the basic techniques close.
#[derive(Clone, Debug)]
pub enum Tree {
    Tip,
    /// A candidate, and the trees of its piste and of its antipiste.
    Fork(Mark, u32, Rc<[Tree; 2]>),
}

impl Tree {
    /// The fork with `this` tree on one side, and `that` on the other.
    pub fn fork(side: Side, this: Self, that: Self) -> Self {
        let size = 1 + this.size() + that.size();
        Self::Fork(side.mark, size, Rc::new(if side.placed { [this, that] } else { [that, this] }))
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
pub struct Spent;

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
    known: HashMap<Marks, Known>,
    pub(super) memory: Memory,
}

/// The sides known to need more than some number of forks.
#[derive(Clone, Copy, Default)]
struct TooDear {
    placed: Marks,
    eliminated: Marks,
}

impl TooDear {
    fn has(&self, side: Side) -> bool {
        if side.placed { self.placed.has(side.mark) } else { self.eliminated.has(side.mark) }
    }

    /// Adds every side that is taken on a board which is itself too dear.
    fn add(&mut self, board: &Sketch) {
        let placed = board.placed();
        self.placed = Marks::from_fn(|d, b| self.placed.0[d][b] | placed.0[d][b]);
        self.eliminated = Marks::from_fn(|d, b| self.eliminated.0[d][b] | !board.marks.0[d][b]);
    }
}

impl Prover {
    pub fn new(budget: u64, pairs_only: bool) -> Self {
        Self { budget, pairs_only, known: HashMap::new(), memory: Memory::new() }
    }

    /// The board on which the trace of `board` stalls, unless it closes.
    pub fn start(&mut self, board: &Board) -> Option<Sketch> {
        Sketch::of(board, &mut self.memory).filter(|end| !end.is_full())
    }

    /// The board on which the trace of these sides stalls, unless it closes.
    pub fn take(&mut self, board: &Sketch, sides: &[Side]) -> Option<Sketch> {
        self.budget = self.budget.saturating_sub(1);
        board.with(sides, &mut self.memory).filter(|end| !end.is_full())
    }

    /// The candidates to fork on.
    pub fn choices(&self, board: &Sketch) -> Vec<Mark> {
        if self.pairs_only { board.paired() } else { board.undecided() }.iter().collect()
    }

    pub fn known(&mut self, board: &Sketch) -> &mut Known {
        if self.known.len() >= MOST_KNOWN {
            self.known.clear();
        }
        self.known.entry(board.marks).or_default()
    }

    /// A tree of at most `most` forks, if there is one. `None` is a board already closed.
    pub fn within(&mut self, board: Option<&Sketch>, most: u32) -> Result<Option<Tree>, Spent> {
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
            return Err(Spent);
        }
        let found = self.try_forks(board, most)?;
        match &found {
            Some(tree) => self.known(board).best = Some(tree.clone()),
            None => self.known(board).least = most + 1,
        }
        Ok(found)
    }

    /// A fork leaves `most - 1` for its two sides: `small` for the cheaper, `large` for the other.
    fn try_forks(&mut self, board: &Sketch, most: u32) -> Result<Option<Tree>, Spent> {
        let choices = self.choices(board);
        let mut dear = TooDear::default();
        for small in 0..most.div_ceil(2) {
            let large = most - 1 - small;
            // With equal shares, either side may be called the cheaper.
            let kinds: &[bool] = if small == large { &[false] } else { &[false, true] };
            let mut over_small = dear;
            let mut halves = Vec::new();
            for &placed in kinds {
                for &mark in &choices {
                    let side = Side { mark, placed };
                    if over_small.has(side) || dear.has(side.other()) {
                        continue;
                    }
                    let this = self.take(board, &[side]);
                    match self.within(this.as_ref(), small)? {
                        Some(tree) => halves.push((side, tree, self.take(board, &[side.other()]))),
                        None => this.iter().for_each(|this| over_small.add(this)),
                    }
                }
            }
            // The barest boards first: they are the likeliest to do, and tell most if they fail.
            halves.sort_by_cached_key(|(_, _, that)| that.map(|that| that.marks.len()));
            for (side, tree, that) in halves {
                if dear.has(side.other()) {
                    continue;
                }
                match self.within(that.as_ref(), large)? {
                    Some(other) => return Ok(Some(Tree::fork(side, tree, other))),
                    None => that.iter().for_each(|that| dear.add(that)),
                }
            }
        }
        Ok(None)
    }
}
