//! Following the basic techniques as far as they go.

use std::fmt;

use super::basics::{Deduction, find_alignment, find_single, find_subset};
use super::board::Board;
use super::candidate::{Candidate, Entity};

/// What the basic techniques make of a board \[2-2\].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trace {
    /// Each stands on those before it.
    pub deductions: Vec<Deduction>,
    /// The board after the last.
    pub board: Board,
}

/// How a trace ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// It stalls, which does not make it valid.
    Open,
    /// It fills the grid.
    Solved,
    /// No solution lies this way \[3-1\].
    Invalid(Contradiction),
}

/// Why a board has no solution. It shows as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Contradiction {
    /// Nothing is left of this entity.
    Empty(Entity),
    /// These two are placed, and see each other.
    Clash(Candidate, Candidate),
}

/// Applies basic techniques until an entity is empty or none applies. At each turn it takes a
/// single if there is one, else an alignment, else a subset.
pub fn follow(start: Board) -> Trace {
    // Exercise: find a deduction, apply it and note it, until a contradiction or a standstill
    let (mut board, mut deductions) = (start, Vec::new());
    while contradiction(&board).is_none() {
        let simplest =
            find_single(&board).or_else(|| find_alignment(&board)).or_else(|| find_subset(&board));
        let Some(deduction) = simplest else { break };
        deduction.apply(&mut board);
        deductions.push(deduction);
    }
    Trace { deductions, board }
}

/// What is wrong with a board, if an entity is empty.
pub fn contradiction(board: &Board) -> Option<Contradiction> {
    if !board.has_empty_entity() {
        return None;
    }
    // Two digits that clash strike each other out, and it is clearer to name them.
    let struck = Candidate::all().filter(|&c| board.is_placed(c) && !board.has(c));
    let clash = struck.flat_map(Candidate::entities).find_map(|entity| {
        let mut placed = entity.members().into_iter().filter(|&member| board.is_placed(member));
        Some(Contradiction::Clash(placed.next()?, placed.next()?))
    });
    clash.or_else(|| Entity::all().find(|&e| board.left(e).is_empty()).map(Contradiction::Empty))
}

impl Trace {
    /// How it ends.
    pub fn status(&self) -> Status {
        match contradiction(&self.board) {
            Some(contradiction) => Status::Invalid(contradiction),
            None if self.board.is_full() => Status::Solved,
            None => Status::Open,
        }
    }

    /// Whether it ends in a contradiction.
    pub fn is_invalid(&self) -> bool {
        self.board.has_empty_entity()
    }

    /// The candidates that it places, in the order found.
    pub fn placed(&self) -> impl Iterator<Item = Candidate> {
        self.deductions.iter().filter_map(|deduction| match *deduction {
            Deduction::Single(candidate, _) => Some(candidate),
            _ => None,
        })
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Open => "open",
            Self::Solved => "solved",
            Self::Invalid(_) => "invalid",
        })
    }
}

impl fmt::Display for Contradiction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Empty(cell @ Entity::Cell(_)) => write!(f, "no digit is left for {cell}"),
            Self::Empty(digit) => write!(f, "no place is left for {digit}"),
            Self::Clash(first, second) => write!(f, "{first} clashes with {second}"),
        }
    }
}
