//! The trail: the literals made true, in order. It stands in for DPLL's recursion.
//!
//! ```text
//! level     0   | 1           | 2
//! literals  4   | 1   -2   7  | -3   5
//!                 ^ chosen      ^ chosen; the others are forced
//! ```

use super::ClauseId;
use crate::sat::{Assignment, Literal, Value};

/// Why a literal is true.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// It was chosen; or, at level 0, the formula leaves no choice.
    Choice,
    /// It shares a clause of two with this literal, which is false.
    Pair(Literal),
    /// It is the first literal of this clause, and the others are false.
    Clause(ClauseId),
}

/// An assignment that remembers how it was made.
#[derive(Clone, Debug)]
pub struct Trail {
    assignment: Assignment,
    literals: Vec<Literal>,
    /// Level `k` starts at `literals[starts[k - 1]]`. Level 0 is what comes before.
    starts: Vec<usize>,
    /// For each variable, its level and its reason. They mean nothing while it is free.
    origins: Vec<(u32, Reason)>,
}

impl Trail {
    /// So many variables, all free.
    pub fn new(variables: usize) -> Self {
        Self {
            assignment: Assignment::new(variables),
            literals: Vec::with_capacity(variables),
            starts: Vec::new(),
            origins: vec![(0, Reason::Choice); variables],
        }
    }

    /// The values, without their history.
    #[inline]
    pub fn assignment(&self) -> &Assignment {
        &self.assignment
    }

    /// What it says of `literal`.
    #[inline]
    pub fn value(&self, literal: Literal) -> Value {
        self.assignment.value(literal)
    }

    /// The true literals, oldest first.
    #[inline]
    pub fn literals(&self) -> &[Literal] {
        &self.literals
    }

    /// The current level: how many choices stand.
    #[inline]
    pub fn level(&self) -> usize {
        self.starts.len()
    }

    /// The level at which the variable of `literal` got its value.
    #[inline]
    pub fn level_of(&self, literal: Literal) -> usize {
        self.origins[literal.variable()].0 as usize
    }

    /// Why the variable of `literal` got its value.
    #[inline]
    pub fn reason(&self, literal: Literal) -> &Reason {
        &self.origins[literal.variable()].1
    }

    /// The literals of the levels above `level`, oldest first.
    pub fn above(&self, level: usize) -> &[Literal] {
        self.starts.get(level).map_or(&[], |&start| &self.literals[start..])
    }

    /// The literals of `level` and of those below it, oldest first.
    pub fn up_to(&self, level: usize) -> &[Literal] {
        &self.literals[..self.literals.len() - self.above(level).len()]
    }

    /// Starts the next level.
    pub fn open_level(&mut self) {
        self.starts.push(self.literals.len());
    }

    /// Makes a free literal true, at the current level.
    #[inline]
    pub fn push(&mut self, literal: Literal, reason: Reason) {
        self.assignment.set(literal);
        self.origins[literal.variable()] = (self.starts.len() as u32, reason);
        self.literals.push(literal);
    }

    /// Makes every true literal count as chosen, so that no clause is needed as a reason.
    pub(crate) fn forget_reasons(&mut self) {
        for literal in &self.literals {
            self.origins[literal.variable()].1 = Reason::Choice;
        }
    }

    /// Goes back to `level`: the literals of higher levels leave the trail and are free again,
    /// and the others stay. At that level or below it already, it does nothing.
    pub fn backjump(&mut self, level: usize) {
        // Exercise: free and remove the literals of the levels above `level`, and close those
        if let Some(&start) = self.starts.get(level) {
            for literal in self.literals.drain(start..) {
                self.assignment.unset(literal);
            }
            self.starts.truncate(level);
        }
    }
}
