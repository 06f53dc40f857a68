//! The search: propagate; at a conflict, learn and jump back; otherwise, choose.
//!
//! It is still choose, try, undo, but as a loop, since one undo may cross many levels. What the
//! observer counts as a *call* is the start and each choice, where DPLL would recurse.

use std::ops::ControlFlow::{self, Continue};

use super::choose::Chooser;
use super::clauses::Clauses;
use super::learn::{Seen, first_uip, glue, jump_level, shorten};
use super::restart::luby;
use super::trail::{Reason, Trail};
use super::watch::{Conflict, Watches};
use crate::sat::dpll::report_conflict;
use crate::sat::table::Table;
use crate::sat::{Assignment, Formula, Literal, Value};
use crate::search::{Flow, GO_ON, Observer};

/// Conflicts before the first restart, and in the shortest of the later runs.
const FIRST_RUN: u64 = 100;
const SHORT_RUN: u64 = 512;
/// A target that has not led to a model after so many runs is given up.
const RUNS_A_TARGET: u64 = 8;
/// The learnt clauses are halved when there are so many, a number that grows each time,
const FIRST_MOST_LEARNT: usize = 2000;
const MORE_LEARNT: usize = 50;
/// or when they take so many words, however few they are.
const MOST_LEARNT_WORDS: usize = 1 << 24;

/// Reports each model of `formula`, once, by conflict-driven clause learning.
///
/// Memory does not grow with the number of models.
pub fn cdcl(formula: &Formula, observer: &mut impl Observer<Literal, Assignment>) -> Flow {
    Solver::new(formula, &Table::default(), observer).search(formula, |_| {})
}

/// The work that a solver has done.
#[derive(Clone, Copy, Default)]
pub(crate) struct Effort {
    pub conflicts: u64,
    /// The literals whose consequences it has drawn.
    pub propagations: u64,
    /// The glue of all the clauses that it has learnt, added up.
    pub glue: u64,
}

/// A choice on the way to the latest model.
#[derive(Clone, Copy)]
struct Branch {
    literal: Literal,
    /// Whether the models that have its negation instead need no search.
    is_second: bool,
}

pub(crate) struct Solver<'a, O> {
    pub trail: Trail,
    /// How many literals of the trail have had their consequences drawn.
    followed: usize,
    pub clauses: Clauses,
    watches: Watches<'a>,
    pub seen: Seen,
    pub chooser: Chooser,
    /// The choices that the search must make first, one a level. Empty until the first model.
    path: Vec<Branch>,
    pub effort: Effort,
    restarts: u64,
    next_restart: u64,
    most_learnt: usize,
    pub observer: &'a mut O,
}

impl<'a, O: Observer<Literal, Assignment>> Solver<'a, O> {
    /// A solver for `formula`, where at most one literal in each row of `rivals` is true too.
    pub fn new(formula: &Formula, rivals: &'a Table<Literal>, observer: &'a mut O) -> Self {
        let long = formula.clauses().filter(|clause| clause.len() > 2);
        let mut clauses = Clauses::with_room_for(long.clone());
        let mut watches = Watches::new(formula, rivals);
        for clause in long {
            watches.watch(clauses.add(clause), clause);
        }
        Self {
            trail: Trail::new(formula.variables()),
            followed: 0,
            clauses,
            watches,
            seen: Seen::new(formula.variables()),
            // A rival made true settles all the others; made false, it settles little.
            chooser: Chooser::new(formula.variables(), !rivals.items().is_empty()),
            path: Vec::new(),
            effort: Effort::default(),
            restarts: 0,
            next_restart: FIRST_RUN,
            most_learnt: FIRST_MOST_LEARNT,
            observer,
        }
    }

    /// Reports each model. With no recursion to go back up, `path` remembers which are done.
    /// Until the first model, whoever wants to advise the solver may do so in `at_restart`.
    pub fn search(mut self, formula: &Formula, mut at_restart: impl FnMut(&mut Self)) -> Flow {
        let mut more = self.start(formula)?;
        while more {
            if self.find_model(&mut at_restart)? {
                self.observer.solution(self.trail.assignment())?;
                self.extend_path();
            }
            more = self.turn();
        }
        self.trail.literals().iter().rev().for_each(|&literal| self.observer.undo(literal));
        GO_ON
    }

    /// Makes the first call, and says whether there may be a model.
    pub fn start(&mut self, formula: &Formula) -> ControlFlow<(), bool> {
        self.observer.call()?;
        Continue(self.assert_units(formula))
    }

    /// Looks for a model that makes the choices of `path`, and says whether the trail is one.
    fn find_model(&mut self, at_restart: &mut impl FnMut(&mut Self)) -> ControlFlow<(), bool> {
        loop {
            if let Err(conflict) = self.propagate() {
                let Some(learnt) = self.analyse(conflict) else { return Continue(false) };
                self.chooser.aim_at(self.trail.up_to(self.trail.level() - 1));
                self.learn(learnt, 0);
                if self.is_out_of_room() {
                    self.next_restart = self.effort.conflicts;
                }
            } else if self.effort.conflicts >= self.next_restart {
                self.restart();
                if self.path.is_empty() {
                    at_restart(self);
                }
            } else if let Some(&Branch { literal, .. }) = self.path.get(self.trail.level()) {
                match self.trail.value(literal) {
                    Value::Free => self.choose(literal)?,
                    Value::True => self.trail.open_level(),
                    Value::False => return Continue(false),
                }
            } else if let Some(literal) = self.chooser.next(&self.trail) {
                self.choose(literal)?;
            } else {
                return Continue(true);
            }
        }
    }

    /// Adds to `path` the new choices of a model. Each will be negated in its turn.
    fn extend_path(&mut self) {
        for level in self.path.len()..self.trail.level() {
            let literal = self.trail.above(level)[0];
            self.path.push(Branch { literal, is_second: false });
        }
    }

    /// Negates the last choice of `path` whose negation is untried, if there is one.
    fn turn(&mut self) -> bool {
        while let Some(Branch { literal, is_second }) = self.path.pop() {
            if !is_second {
                self.undo_to(self.path.len());
                self.path.push(Branch { literal: !literal, is_second: true });
                return true;
            }
        }
        false
    }

    /// Takes in the clauses too short to be watched, and says whether they agree.
    fn assert_units(&mut self, formula: &Formula) -> bool {
        for clause in formula.clauses().filter(|clause| clause.len() < 2) {
            match clause.first().map(|&literal| self.trail.value(literal)) {
                Some(Value::True) => {}
                Some(Value::Free) => self.deduce(clause[0], Reason::Choice),
                Some(Value::False) | None => {
                    report_conflict(clause, self.observer);
                    return false;
                }
            }
        }
        true
    }

    pub fn choose(&mut self, literal: Literal) -> Flow {
        self.trail.open_level();
        self.trail.push(literal, Reason::Choice);
        self.observer.choose(literal);
        self.observer.call()
    }

    fn deduce(&mut self, literal: Literal, reason: Reason) {
        self.trail.push(literal, reason);
        self.observer.deduce(literal);
    }

    /// Draws the consequences of the new literals of the trail, and theirs in turn.
    pub fn propagate(&mut self) -> Result<(), Conflict> {
        let before = self.trail.literals().len();
        let mut outcome = Ok(());
        while let (Ok(()), Some(&literal)) = (outcome, self.trail.literals().get(self.followed)) {
            self.followed += 1;
            self.effort.propagations += 1;
            outcome = self.watches.follow(literal, &mut self.trail, &mut self.clauses);
        }
        self.trail.literals()[before..].iter().for_each(|&forced| self.observer.deduce(forced));
        outcome
    }

    /// The clause to learn. The variables and the clauses that led to it get the credit. There is
    /// none if no choice led to the conflict: the formula then has no model.
    pub fn analyse(&mut self, conflict: Conflict) -> Option<Vec<Literal>> {
        report_conflict(conflict.literals(&self.clauses), self.observer);
        if self.trail.level() == 0 {
            return None;
        }
        self.effort.conflicts += 1;
        let Self { trail, clauses, seen, .. } = self;
        let mut learnt = first_uip(conflict.literals(clauses), trail, clauses, seen);
        self.chooser.reward(seen.members());
        let now = self.effort.conflicts as u32;
        if let Conflict::Clause(id) = conflict {
            clauses.touch(id, now);
        }
        for &member in seen.members().iter().filter(|&&m| trail.level_of(m) == trail.level()) {
            if let Reason::Clause(id) = *trail.reason(member) {
                clauses.touch(id, now);
            }
        }
        shorten(&mut learnt, trail, clauses, seen);
        seen.clear();
        Some(learnt)
    }

    /// Keeps a clause, jumps back to where it is a unit, but not below the level `floor`, and makes
    /// its first literal true.
    pub fn learn(&mut self, mut learnt: Vec<Literal>, floor: usize) {
        self.observer.learn(&learnt);
        let glue = glue(&learnt, &self.trail);
        self.effort.glue += u64::from(glue);
        let level = jump_level(&mut learnt, &self.trail);
        self.undo_to(level.max(floor));
        let mut reason = Reason::Choice;
        if learnt.len() > 1 {
            let id = self.clauses.add_learnt(&learnt, glue, self.effort.conflicts as u32);
            self.watches.watch(id, &learnt);
            reason = Reason::Clause(id);
        }
        self.deduce(learnt[0], reason);
    }

    pub fn undo_to(&mut self, level: usize) {
        for &literal in self.trail.above(level).iter().rev() {
            self.chooser.release(literal);
            self.observer.undo(literal);
        }
        self.trail.backjump(level);
        self.followed = self.followed.min(self.trail.literals().len());
    }

    /// Takes every choice back, and keeps what was learnt.
    fn restart(&mut self) {
        self.restarts += 1;
        self.observer.remark(format_args!("restart, after {} conflicts", self.effort.conflicts));
        self.undo_to(0);
        self.next_restart = self.effort.conflicts + SHORT_RUN * luby(self.restarts);
        if self.restarts % RUNS_A_TARGET == 0 {
            self.chooser.lower_aim();
        }
        if self.clauses.learnt().len() > self.most_learnt || self.is_out_of_room() {
            self.most_learnt += MORE_LEARNT;
            self.forget(0);
        }
    }

    pub fn is_out_of_room(&self) -> bool {
        self.clauses.learnt_size() > MOST_LEARNT_WORDS
    }

    /// Forgets learnt clauses, as [`Clauses::forget_half`] does. None may be needed as a reason,
    /// which holds at level 0.
    pub fn forget(&mut self, spared: u64) {
        let Some(&first) = self.clauses.learnt().first() else { return };
        self.watches.unwatch_from(first);
        self.clauses.forget_half(self.effort.conflicts as u32, spared);
        for &id in self.clauses.learnt() {
            self.watches.watch(id, self.clauses.get(id));
        }
    }
}
