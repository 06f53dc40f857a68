//! Chapter 5's solver, under a tuned schedule.
//!
//! The steps are the lesson's: propagate, analyse, learn, choose. What differs is when the search
//! restarts and forgets, and which variables it favours. It alternates between two *modes*:
//!
//! | mode | restarts | a variable's value | good at |
//! |---|---|---|---|
//! | focused | often: when the glue of the learnt clauses rises | its latest | refuting |
//! | stable | seldom, as in the lesson | the target's | finding a model |

use super::advice::Advice;
use crate::sat::cdcl::choose::DECAY;
use crate::sat::cdcl::restart::luby;
use crate::sat::cdcl::solver::Solver;
use crate::sat::table::Table;
use crate::sat::{Assignment, Formula, Literal, Value};
use crate::search::Observer;

/// In the focused mode, a conflict fades the activities twice, each time by this.
const FOCUSED_DECAY: f32 = 0.99;
/// The focused mode restarts when the recent glue is so many times the usual glue.
const RISE: f64 = 1.1;
/// The clauses that are less stale than this are never forgotten. Glue 2 lasts 60,000 conflicts
/// without a use, and glue 5 lasts 3,000.
const LEAST_STALENESS: u64 = 500_000;

// These count conflicts.
const FIRST_MODE: u64 = 2000;
const FOCUSED_RUN: u64 = 50;
const STABLE_RUN: u64 = 512;
const BETWEEN_ADVICE: u64 = 300;
const BETWEEN_FORGETTINGS: u64 = 1000;

pub(super) struct Tuned<'a, O> {
    pub solver: Solver<'a, O>,
    is_stable: bool,
    stable_runs: u64,
    /// Moving averages, over some 30 conflicts and over 10,000.
    recent_glue: f64,
    usual_glue: f64,
    // The number of conflicts at which each is due.
    next_restart: u64,
    next_mode: u64,
    next_forgetting: u64,
}

impl<'a, O: Observer<Literal, Assignment>> Tuned<'a, O> {
    /// A solver whose trail is a model of `formula`, if there is one.
    pub fn solved(
        formula: &Formula,
        rivals: &'a Table<Literal>,
        observer: &'a mut O,
    ) -> Option<Self> {
        let mut tuned = Self {
            solver: Solver::new(formula, rivals, observer),
            is_stable: true,
            stable_runs: 1,
            recent_glue: 0.0,
            usual_glue: 0.0,
            next_restart: FOCUSED_RUN,
            next_mode: FIRST_MODE,
            next_forgetting: BETWEEN_FORGETTINGS,
        };
        let may_hold = tuned.solver.start(formula).continue_value()?;
        (may_hold && tuned.extend(None, &|_| true, Some(Advice::new(formula, rivals))))
            .then_some(tuned)
    }

    /// Gives each variable that is `in_scope` a value, with no conflict, and says whether it could.
    ///
    /// The choices that stand are kept, and must have a model. The `assumption` is the next one.
    pub fn extend(
        &mut self,
        assumption: Option<Literal>,
        in_scope: &dyn Fn(Literal) -> bool,
        mut advice: Option<Advice<'_>>,
    ) -> bool {
        let (floor, mut next_advice) = (self.solver.trail.level(), BETWEEN_ADVICE);
        loop {
            let (conflicts, solver) = (self.solver.effort.conflicts, &mut self.solver);
            if let Err(conflict) = solver.propagate() {
                let Some(learnt) = solver.analyse(conflict) else { return false };
                self.learn(learnt, floor);
            } else if conflicts >= self.next_forgetting || solver.is_out_of_room() {
                solver.undo_to(floor);
                // No conflict is analysed at the levels that are left, so they need no reasons.
                solver.trail.forget_reasons();
                solver.forget(if solver.is_out_of_room() { 0 } else { LEAST_STALENESS });
                self.next_forgetting = conflicts + BETWEEN_FORGETTINGS + 3 * conflicts.isqrt();
            } else if conflicts >= self.next_restart
                && (self.is_stable || self.recent_glue > RISE * self.usual_glue)
            {
                self.restart(floor);
            } else if let Some(advice) = advice.as_mut().filter(|_| conflicts >= next_advice) {
                solver.undo_to(floor);
                advice.take_turn(solver);
                next_advice = conflicts + BETWEEN_ADVICE + conflicts / 16;
            } else if let Some(literal) = assumption.filter(|_| solver.trail.level() == floor) {
                if solver.trail.value(literal) == Value::False {
                    return false;
                }
                let _ = solver.choose(literal);
            } else {
                match solver.chooser.next(&solver.trail) {
                    Some(literal) if in_scope(literal) => _ = solver.choose(literal),
                    Some(_) => {}
                    None => return true,
                }
            }
        }
    }

    fn learn(&mut self, learnt: Vec<Literal>, floor: usize) {
        let Solver { trail, clauses, seen, chooser, effort, .. } = &mut self.solver;
        if self.is_stable {
            chooser.aim_at(trail.up_to(trail.level() - 1));
        } else {
            // The causes of its literals get credit too: the next conflicts are often theirs.
            learnt.iter().for_each(|&literal| _ = seen.insert(literal));
            let causes = learnt.iter().flat_map(|&literal| clauses.causes(trail.reason(literal)));
            causes.for_each(|&cause| _ = seen.insert(cause));
            chooser.reward(&seen.members()[learnt.len()..]);
            seen.clear();
            chooser.lower_aim();
            chooser.aim_at(trail.above(floor));
        }
        let (before, conflicts) = (effort.glue, effort.conflicts as f64);
        self.solver.learn(learnt, floor);
        let glue = (self.solver.effort.glue - before) as f64;
        self.recent_glue += (glue - self.recent_glue) / conflicts.min(33.0);
        self.usual_glue += (glue - self.usual_glue) / conflicts.min(10_000.0);
    }

    /// Starts the next run. The stable mode gets about a quarter of the conflicts.
    fn restart(&mut self, floor: usize) {
        self.solver.undo_to(floor);
        let conflicts = self.solver.effort.conflicts;
        let switches = conflicts >= self.next_mode;
        if switches {
            self.is_stable = !self.is_stable;
            self.solver.chooser.decay = if self.is_stable { DECAY } else { FOCUSED_DECAY };
            self.next_mode = conflicts + if self.is_stable { conflicts / 4 } else { conflicts };
        }
        self.stable_runs += u64::from(self.is_stable);
        if switches || self.stable_runs % 8 == 0 {
            self.solver.chooser.lower_aim();
        }
        self.next_restart = conflicts
            + if self.is_stable { STABLE_RUN * luby(self.stable_runs) } else { FOCUSED_RUN };
    }
}
