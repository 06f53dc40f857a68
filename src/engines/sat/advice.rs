//! The random walk, taking turns with chapter 5's solver.
//!
//! At each of the solver's restarts, the walk goes on for a while. If it reaches a model, that
//! model becomes the solver's target, which the solver then reaches with no conflict. So every
//! answer is still the solver's own. The turns are measured in work, never in seconds, so that a
//! formula always gets the same answer.

use super::terrain::Terrain;
use super::walk::Walk;
use crate::sat::cdcl::solver::{Effort, Solver};
use crate::sat::table::Table;
use crate::sat::{Assignment, Formula, Literal};
use crate::search::Observer;
use crate::support::memory::check_room;

/// On any formula, the walk tries so many moves for each conflict, which takes a small part of the time.
const TRIES_A_CONFLICT: u64 = 30;

/// Long clauses propagate little, and leave the walk much room. So for each literal propagated it
/// may also try the cube of its freedom, divided by this,
const FREEDOM_CUBED_A_TRY: f64 = 30.0;
/// up to this,
const MOST_TRIES_A_PROPAGATION: f64 = 200.0;
/// until it has tried so many moves for each variable. By then there is probably no model.
const YOUTH: u64 = 30_000;
/// Up to so many, it earns a try for each literal on any formula. That is enough for a large and
/// easy one, on which the solver has few conflicts, and long ones.
const INFANCY: u64 = 30;

/// The walk's side of the turns.
pub(super) struct Advice<'a> {
    formula: &'a Formula,
    rivals: &'a Table<Literal>,
    /// It is set up at the first restart, which easy formulas never reach.
    walk: Option<Walk>,
    /// Whether a model is found, or memory has no room for a walk.
    is_over: bool,
    /// The solver's, at the last turn.
    effort: Effort,
}

impl<'a> Advice<'a> {
    pub fn new(formula: &'a Formula, rivals: &'a Table<Literal>) -> Self {
        Self { formula, rivals, walk: None, is_over: false, effort: Effort::default() }
    }

    /// Takes a turn, while `solver` has no choice standing. Once either has a model, it does nothing.
    pub fn take_turn(&mut self, solver: &mut Solver<'_, impl Observer<Literal, Assignment>>) {
        if self.is_over || solver.path_length() > 0 || (self.walk.is_none() && !self.has_room()) {
            (self.is_over, self.walk) = (true, None);
            return;
        }
        let terrain = || Terrain::new(self.formula, self.rivals, solver.trail().assignment());
        let walk = self.walk.get_or_insert_with(|| Walk::new(terrain()));
        let (now, before) = (solver.effort(), self.effort);
        self.effort = now;
        let mut tries = TRIES_A_CONFLICT * (now.conflicts - before.conflicts);
        let earned = walk.terrain().freedom().powi(3) / FREEDOM_CUBED_A_TRY;
        let earned = earned.min(MOST_TRIES_A_PROPAGATION) as u64;
        tries += (now.propagations - before.propagations)
            * match walk.age() {
                ..INFANCY => earned.max(1),
                INFANCY..YOUTH => earned,
                YOUTH.. => 0,
            };
        if walk.advance(tries) {
            solver.aim_at(&walk.model(), format_args!("a random walk has found a model to aim at"));
            self.is_over = true;
        }
    }

    fn has_room(&self) -> bool {
        // The walk's bytes for each variable, each literal and each clause.
        let Self { formula, rivals, .. } = self;
        let literals = formula.literals() + rivals.items().len();
        let bytes = 25 * formula.variables() + 10 * literals + 20 * formula.clauses().len();
        check_room("the walk", bytes).is_ok()
    }
}
