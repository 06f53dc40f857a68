//! A whole resolution, as plain data. `plan` chooses it, `colours` finds a player's crossings,
//! `shorten` prunes its traces, and `words` has its sentences.

mod colours;
mod hint;
mod plan;
mod shorten;
#[doc(hidden)]
pub mod words;

use crate::pistes::rules::{Conjugates, Findings};
use crate::pistes::{Board, Candidate, Piste, Split, Trace};

pub use hint::hint;
pub use hint::hint_in;
pub use plan::resolve;
#[doc(hidden)]
pub use plan::{Style, resolve_in};

/// An account of a grid that can be checked with a pencil. Read its fields in order.
///
/// Its traces are pruned: an invalid one keeps only what its contradiction needs.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Resolution {
    /// The givens, and the candidates that they leave.
    pub start: Board,
    /// What the basic techniques make of them.
    pub opening: Trace,
    /// Each starts from the board that the last one leaves.
    pub stages: Vec<Stage>,
    /// What is proved in the end.
    pub ending: Ending,
}

/// One use of two conjugates.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stage {
    /// What is followed.
    pub tree: ResolutionTree,
    /// What comes of it.
    pub conclusion: Conclusion,
}

/// Two conjugate pistes, with the extensions of their branches to any depth \[10-4\].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ResolutionTree {
    /// Why they are conjugate: a pair, or one candidate.
    pub split: Split,
    /// Each has one hypothesis, and each of their extensions has two branches.
    pub conjugates: Conjugates,
}

/// How a stage moves the grid on.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Conclusion {
    /// The first piste is refuted, so the trace of the second, which has no extension, is true.
    Duality,
    /// Neither is refuted: what crossing them proves, and the trace that follows from it.
    Crossing(Findings, Box<Trace>),
}

/// How many solutions a grid has.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// The last board is full, so it is the only solution \[11-1\].
    Solved,
    /// The last board is contradictory.
    NoSolution,
    /// No pair proves anything more, and here are two of the solutions.
    Several(Box<[[[u8; 9]; 9]; 2]>),
    /// A [`hint`] stops here, once this candidate is proved.
    Next(Candidate),
}

impl Resolution {
    /// Its size \[11-1\]: one for each two conjugates, and one for each extension.
    pub fn size(&self) -> u32 {
        let pistes = self.stages.iter().flat_map(|stage| stage.tree.conjugates.pistes());
        self.stages.len() as u32 + pistes.map(Piste::size).sum::<u32>()
    }

    /// How many of its stages cross two pistes.
    #[doc(hidden)]
    pub fn crossings(&self) -> usize {
        self.stages.iter().filter(|stage| stage.conclusion != Conclusion::Duality).count()
    }

    /// The trace with which it ends.
    pub fn last_trace(&self) -> &Trace {
        self.stages.last().map_or(&self.opening, Stage::sequel)
    }
}

impl Stage {
    /// The board that it starts from.
    pub fn start(&self) -> &Board {
        &self.tree.conjugates.pistes()[0].start
    }

    /// The trace that it proves true, whose board the next stage starts from.
    pub fn sequel(&self) -> &Trace {
        match &self.conclusion {
            Conclusion::Duality => &self.tree.conjugates.pistes()[1].trace,
            Conclusion::Crossing(_, trace) => trace,
        }
    }
}
