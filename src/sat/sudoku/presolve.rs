//! Ruling candidates out before any clause is written.
//!
//! Unit propagation would find much of this too, but only once the formula is built. A 144×144
//! grid has three million variables; with four cells in five given, presolving leaves a few tens
//! of thousands.

use super::candidates::Candidates;
use crate::puzzle::{Cell, Digit, Puzzle, Relation, Rule};

/// Whether to simplify a puzzle before encoding it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presolve {
    /// Only the candidates that propagation leaves get a variable.
    Yes,
    /// Every digit of every cell gets one, and each given is a clause of one literal.
    No,
}

/// The candidates that no rule excludes on its own, or `None` if a rule cannot be met.
pub(super) fn presolve(puzzle: &Puzzle, groups: &[Vec<Cell>]) -> Option<Candidates> {
    let side = puzzle.side();
    let mut state = Presolver { candidates: Candidates::all(side), side, changed: true };
    for given in puzzle.givens().placements() {
        state.retain(given.cell, |digit| digit == given.digit)?;
    }
    while std::mem::take(&mut state.changed) {
        for group in groups {
            state.remove_placed(group)?;
        }
        for group in groups {
            state.place_hidden(group)?;
        }
        for rule in puzzle.rules() {
            match *rule {
                Rule::Order(left, relation, right) => state.bound_order(left, relation, right)?,
                Rule::Sum(total, ref cage) => state.bound_sum(total, cage)?,
                Rule::Distinct(_) => {}
            }
        }
    }
    Some(state.candidates)
}

/// Each method returns `None` at a contradiction.
struct Presolver {
    candidates: Candidates,
    side: usize,
    changed: bool,
}

impl Presolver {
    fn retain(&mut self, cell: Cell, keep: impl Fn(Digit) -> bool) -> Option<()> {
        self.changed |= self.candidates.retain(cell, keep);
        self.candidates.of(cell).next().map(drop)
    }

    /// A cell's least and greatest candidates.
    fn bounds(&self, cell: Cell) -> Option<(Digit, Digit)> {
        Some((self.candidates.of(cell).next()?, self.candidates.of(cell).last()?))
    }

    /// A cell's last candidate leaves the other cells of its group.
    fn remove_placed(&mut self, group: &[Cell]) -> Option<()> {
        let (settled, open): (Vec<Cell>, Vec<Cell>) =
            group.iter().partition(|&&cell| self.candidates.count(cell) == 1);
        let mut placed = vec![false; self.side + 1];
        for digit in settled.into_iter().flat_map(|cell| self.candidates.of(cell)) {
            if std::mem::replace(&mut placed[usize::from(digit)], true) {
                return None;
            }
        }
        open.into_iter().try_for_each(|cell| self.retain(cell, |digit| !placed[usize::from(digit)]))
    }

    /// In a group with no digit to spare, a digit with one place left goes there.
    fn place_hidden(&mut self, group: &[Cell]) -> Option<()> {
        let mut places = vec![(0, Cell::new(0, 0)); self.side + 1];
        for &cell in group {
            for digit in self.candidates.of(cell).map(usize::from) {
                places[digit] = (places[digit].0 + 1, cell);
            }
        }
        let digits = places.iter().filter(|&&(count, _)| count > 0).count();
        if digits.checked_sub(group.len())? == 0 {
            for (digit, &(_, cell)) in (0..).zip(&places).filter(|(_, place)| place.0 == 1) {
                self.retain(cell, |other| other == digit)?;
            }
        }
        Some(())
    }

    /// A candidate goes if no digit between the other cell's bounds agrees with it.
    fn bound_order(&mut self, left: Cell, relation: Relation, right: Cell) -> Option<()> {
        // Among the digits between two bounds, these three do all that the others can.
        let witnesses = |digit: Digit, (least, most)| [least, digit.clamp(least, most), most];
        let bounds = self.bounds(right)?;
        self.retain(left, |a| witnesses(a, bounds).iter().any(|&b| relation.holds(a, b)))?;
        let bounds = self.bounds(left)?;
        self.retain(right, |b| witnesses(b, bounds).iter().any(|&a| relation.holds(a, b)))
    }

    /// A candidate goes if the rest of the cage is then too small or too large, at best.
    fn bound_sum(&mut self, total: u64, cage: &[Cell]) -> Option<()> {
        let bounds: Vec<_> = cage.iter().map(|&cell| self.bounds(cell)).collect::<Option<_>>()?;
        let spare = total.checked_sub(bounds.iter().map(|&(least, _)| u64::from(least)).sum())?;
        let excess =
            bounds.iter().map(|&(_, most)| u64::from(most)).sum::<u64>().checked_sub(total)?;
        cage.iter().zip(bounds).try_for_each(|(&cell, (least, most))| {
            self.retain(cell, |digit| {
                u64::from(digit - least) <= spare && u64::from(most - digit) <= excess
            })
        })
    }
}
