//! Pistes: what would be placed, under a hypothesis.

use std::fmt;

use super::board::{Board, Pair};
use super::candidate::{Candidate, Entity};
use super::trace::{Trace, follow};

/// What a piste supposes. It shows as the piste's name: `P(5L2C6)`, or `P'(5L2C6)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hypothesis {
    /// The candidate is placed, which makes its *piste*.
    Place(Candidate),
    /// The candidate is eliminated, which makes its *antipiste*.
    Eliminate(Candidate),
}

/// Hypotheses, and what follows from them \[2-1\]. It *holds* in a solution that meets them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piste {
    /// The board before the hypotheses.
    pub start: Board,
    /// What it supposes, all at once.
    pub hypotheses: Vec<Hypothesis>,
    /// What the basic techniques then find.
    pub trace: Trace,
    /// How it goes on from there, if it does.
    pub extension: Option<Extension>,
}

/// A way past the end of a trace \[8-3\]: wherever the piste holds, one of these branches does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Extension {
    /// Why one of them does.
    pub split: Split,
    /// Each starts from the end of the trace, and may have an extension of its own.
    pub branches: Vec<Piste>,
}

/// A division into cases.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Split {
    /// The pistes of a pair's two candidates.
    Pair(Pair),
    /// The piste and the antipiste of one candidate.
    Candidate(Candidate),
    /// The pistes of what is left of an entity \[8-10\].
    Entity(Entity),
    /// The pistes of a set's candidates, of which P(E) supposes that one is placed.
    Set(Vec<Candidate>),
}

/// The proof that two pistes are *opposed* \[6-1\]: a candidate of each, which see each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Opposed(pub Candidate, pub Candidate);

impl Board {
    /// The same board under these hypotheses, before any deduction.
    pub fn supposing(mut self, hypotheses: &[Hypothesis]) -> Self {
        for hypothesis in hypotheses {
            match *hypothesis {
                Hypothesis::Place(candidate) => self.place(candidate),
                Hypothesis::Eliminate(candidate) => self.eliminate(candidate),
            }
        }
        self
    }
}

impl Piste {
    /// The piste of any hypotheses.
    pub fn new(board: &Board, hypotheses: Vec<Hypothesis>) -> Self {
        let trace = follow(board.supposing(&hypotheses));
        Self { start: *board, hypotheses, trace, extension: None }
    }

    /// P(A): what would be placed if the candidate were.
    pub fn of(board: &Board, candidate: Candidate) -> Self {
        Self::new(board, vec![Hypothesis::Place(candidate)])
    }

    /// P′(E), the antipiste: what would be placed if every candidate of the set were eliminated.
    pub fn anti(board: &Board, set: &[Candidate]) -> Self {
        Self::new(board, set.iter().copied().map(Hypothesis::Eliminate).collect())
    }

    /// P(E): what the pistes of a set's candidates share. It holds where one of them is placed.
    pub fn of_set(board: &Board, set: &[Candidate]) -> Self {
        if let [only] = *set {
            return Self::of(board, only);
        }
        let mut piste = Self::new(board, Vec::new());
        piste.branch(Split::Set(set.to_vec()), set);
        piste
    }

    /// P.P1, the *P-piste* \[8-1\]: another hypothesis on top of this piste's own.
    pub fn then(&self, hypothesis: Hypothesis) -> Self {
        let mut piste = Self::new(&self.start, [&self.hypotheses[..], &[hypothesis]].concat());
        piste.extension = self.extension.as_ref().map(|Extension { split, branches }| Extension {
            split: split.clone(),
            branches: branches.iter().map(|branch| branch.then(hypothesis)).collect(),
        });
        piste
    }

    /// Makes it P\*: each of its tips branches on what it leaves of an entity.
    pub fn extend(&mut self, entity: Entity) {
        match &mut self.extension {
            Some(extension) => extension.branches.iter_mut().for_each(|tip| tip.extend(entity)),
            None if self.trace.is_invalid() => {}
            None => self.branch(Split::Entity(entity), &self.trace.board.left(entity)),
        }
    }

    fn branch(&mut self, split: Split, set: &[Candidate]) {
        let branches = set.iter().map(|&member| Self::of(&self.trace.board, member)).collect();
        self.extension = Some(Extension { split, branches });
    }

    /// Rules 8-6 and 10-1. Whether it is proved invalid: its trace is, or else it has an extension
    /// whose every branch is refuted in this same sense.
    pub fn is_refuted(&self) -> bool {
        // Exercise: say whether the trace is invalid, or every branch is refuted in turn
        match &self.extension {
            _ if self.trace.is_invalid() => true,
            Some(extension) => extension.branches.iter().all(Self::is_refuted),
            None => false,
        }
    }

    /// The branches of its extension that are not refuted.
    pub(crate) fn standing(&self) -> Vec<&Self> {
        let branches = self.extension.iter().flat_map(|extension| &extension.branches);
        branches.filter(|branch| !branch.is_refuted()).collect()
    }

    /// Its candidates, in the order found: the hypotheses, the trace, then what all the branches
    /// share, once the invalid ones have dropped out.
    pub fn placed(&self) -> Vec<Candidate> {
        let mut placed = Vec::new();
        let supposed = self.hypotheses.iter().filter_map(|hypothesis| match *hypothesis {
            Hypothesis::Place(candidate) => Some(candidate),
            Hypothesis::Eliminate(_) => None,
        });
        let branches: Vec<_> = self.standing().into_iter().map(Self::placed).collect();
        let first = branches.first().into_iter().flatten().copied();
        let shared = first.filter(|candidate| branches.iter().all(|b| b.contains(candidate)));
        for candidate in supposed.chain(self.trace.placed()).chain(shared) {
            if !self.start.is_placed(candidate) && !placed.contains(&candidate) {
                placed.push(candidate);
            }
        }
        placed
    }

    /// The candidates that it leaves possible or places: those of any tip that still stands.
    pub(crate) fn allowed(&self) -> Vec<Candidate> {
        let own = Candidate::all().filter(|&candidate| self.trace.board.has(candidate));
        if self.extension.is_none() {
            return own.collect();
        }
        let branches: Vec<_> = self.standing().into_iter().map(Self::allowed).collect();
        own.filter(|candidate| branches.iter().any(|branch| branch.contains(candidate))).collect()
    }

    /// Why it is opposed to another piste, if it is. No solution then holds both.
    pub fn opposed(&self, other: &Self) -> Option<Opposed> {
        let theirs = other.placed();
        self.placed().into_iter().find_map(|mine| {
            theirs.iter().find(|&&their| mine.sees(their)).map(|&their| Opposed(mine, their))
        })
    }

    /// Its share of a resolution's size \[11-1\]: each extension counts its branches, less one.
    pub fn size(&self) -> u32 {
        self.extension.as_ref().map_or(0, |Extension { branches, .. }| {
            branches.iter().map(|branch| 1 + branch.size()).sum::<u32>().saturating_sub(1)
        })
    }
}

impl fmt::Display for Hypothesis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Place(candidate) => write!(f, "P({candidate})"),
            Self::Eliminate(candidate) => write!(f, "P'({candidate})"),
        }
    }
}
