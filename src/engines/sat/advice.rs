//! The random walk, taking turns with a solver that learns.
//!
//! If the walk reaches a model, that model becomes the solver's target, which the solver then
//! reaches with no conflict. So every answer is still the solver's own. The turns are measured in
//! work, never in seconds, so that a formula always gets the same answer.

use super::terrain::Terrain;
use super::walk::Walk;
use crate::sat::cdcl::solver::{Effort, Solver};
use crate::sat::table::Table;
use crate::sat::{Assignment, Formula, Literal};
use crate::search::Observer;
use crate::support::language::{Later, tr};
use crate::support::memory::check_room;

/// Work is counted in the walk's tries. A propagation takes about as long as one, and the rest of
/// a conflict as long as so many.
const TRIES_A_CONFLICT: u64 = 60;

// A *share* is the walk's work divided by the solver's.
const LEAST_SHARE: f64 = 0.03;
const STALLED_SHARE: f64 = 0.5;
const GREATEST_SHARE: f64 = 20.0;
/// The walk works as much as the solver when the glue, times its freedom, is this.
const PAR: f64 = 70.0;
/// The solver ends most formulas within this much work, so large shares come only after it.
const HEAD_START: f64 = 3e6;
/// On a puzzle's own encoding, the walk is quicker, and nearly always the first to a solution.
const HEAD_START_IN_A_PUZZLE: f64 = 1e5;
/// A walk that is one gap from a model has a share of 1 for so many tries; at two gaps, for half.
const SPRINT: u64 = 100_000;
/// The share is worked out again after so many tries.
const STEP: u64 = 2000;
/// What it costs to set a walk up. The solver first works as much, so easy formulas never pay.
const WORK_A_LITERAL: u64 = 10;
const BYTES_A_LITERAL: usize = 25;

/// The walk's side of the turns.
pub(super) struct Advice<'a> {
    formula: &'a Formula,
    rivals: &'a Table<Literal>,
    walk: Option<Walk>,
    /// Whether a model is found, or memory has no room for a walk.
    is_over: bool,
    /// How much of the solver's work the walk has had its share of.
    matched: u64,
}

impl<'a> Advice<'a> {
    pub fn new(formula: &'a Formula, rivals: &'a Table<Literal>) -> Self {
        Self { formula, rivals, walk: None, is_over: false, matched: 0 }
    }

    /// Takes a turn, while `solver` has no choice standing.
    pub fn take_turn(&mut self, solver: &mut Solver<'_, impl Observer<Literal, Assignment>>) {
        let Effort { conflicts, propagations, glue } = solver.effort;
        let work = propagations + TRIES_A_CONFLICT * conflicts;
        let size = self.formula.variables() + self.formula.literals() + self.rivals.items().len();
        let is_puzzle = !self.rivals.items().is_empty();
        self.is_over |= self.walk.is_none() && check_room("", BYTES_A_LITERAL * size).is_err();
        if self.is_over || (work < WORK_A_LITERAL * size as u64 && !is_puzzle) {
            return;
        }
        let terrain = || Terrain::new(self.formula, self.rivals, solver.trail.assignment());
        let walk = self.walk.get_or_insert_with(|| Walk::new(terrain()));
        let age = work as f64 / if is_puzzle { HEAD_START_IN_A_PUZZLE } else { HEAD_START };
        while self.matched < work && !self.is_over {
            self.matched += (STEP as f64 / share(walk, glue as f64 / conflicts as f64, age)) as u64;
            self.is_over = walk.advance(STEP);
        }
        if let Some(walk) = self.walk.take_if(|_| self.is_over) {
            let words = || tr!("a random walk has found a model to aim at");
            solver.observer.remark(format_args!("{}", Later(words)));
            solver.chooser.lower_aim();
            solver.chooser.aim_at(&walk.model());
        }
    }
}

/// The share that a walk has earned, beside a solver whose work is `age` times its head start.
///
/// A high `glue` means that the solver learns little, and long clauses leave the walk much freedom.
/// But freedom is worth nothing to a walk that has stalled.
fn share(walk: &Walk, glue: f64, age: f64) -> f64 {
    let earned = if walk.has_stalled() {
        (3.0 * glue / PAR).powi(4).min(STALLED_SHARE)
    } else if walk.tries < SPRINT / walk.record.gaps.max(1) {
        return 1.0;
    } else {
        (walk.terrain.freedom() * glue / PAR).powi(4).min(GREATEST_SHARE)
    };
    LEAST_SHARE + earned.min(age * age)
}
