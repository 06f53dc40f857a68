//! The search of Davis, Putnam, Logemann and Loveland: the TP's, with one idea more.
//!
//! When all the literals of a clause are false but one, there is nothing to choose: that one must
//! be true. The clause is a *unit*. Making its literal true may make other units, and following
//! them to the end is *unit propagation*.

use super::{Assignment, Formula, Literal, Shown, Value};
use crate::search::{Flow, GO_ON, Observer};

/// What a clause asks of an assignment that may be partial.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// One of its literals is true.
    Satisfied,
    /// All its literals are false.
    Conflict,
    /// This literal is free, and all the others are false.
    Unit(Literal),
    /// None is true, and two or more are free.
    Open,
}

/// What `clause` asks of `assignment`. No literal stands twice in a clause.
pub fn clause_status(clause: &[Literal], assignment: &Assignment) -> Status {
    // Exercise: say whether the clause is satisfied, in conflict, a unit or open
    let mut status = Status::Conflict;
    for &literal in clause {
        status = match (assignment.value(literal), status) {
            (Value::True, _) => return Status::Satisfied,
            (Value::False, _) => status,
            (Value::Free, Status::Conflict) => Status::Unit(literal),
            (Value::Free, _) => Status::Open,
        };
    }
    status
}

/// Makes the literal of each unit true and pushes it on `forced`, until no unit is left. It stops
/// at a clause in conflict, and returns it. It undoes nothing, even then.
pub fn propagate_units<'a>(
    formula: &'a Formula,
    assignment: &mut Assignment,
    forced: &mut Vec<Literal>,
) -> Option<&'a [Literal]> {
    // Exercise: set the literal of each unit, until none is left or a clause is false
    loop {
        let before = forced.len();
        for clause in formula.clauses() {
            match clause_status(clause, assignment) {
                Status::Conflict => return Some(clause),
                Status::Unit(literal) => {
                    assignment.set(literal);
                    forced.push(literal);
                }
                Status::Satisfied | Status::Open => {}
            }
        }
        if forced.len() == before {
            return None;
        }
    }
}

/// Reports each model of `formula` that extends `assignment`, once, with no variable free.
///
/// A call propagates the units, and then either meets a conflict, or has a model, or tries the
/// literal that [`next_choice`] gives and then its negation. It reports each literal set, by
/// `deduce` or `choose`, and each unset, latest first, by `undo`. It leaves `assignment` as it
/// was, unless the observer stops the search.
pub fn extend_model(
    formula: &Formula,
    assignment: &mut Assignment,
    observer: &mut impl Observer<Literal, Assignment>,
) -> Flow {
    observer.call()?;
    // Exercise: propagate; try a literal and its negation; undo all, forced or chosen
    let mut forced = Vec::new();
    let conflict = propagate_units(formula, assignment, &mut forced);
    forced.iter().for_each(|&literal| observer.deduce(literal));
    if let Some(clause) = conflict {
        report_conflict(clause, observer);
    } else if let Some(choice) = next_choice(formula, assignment) {
        for literal in [choice, !choice] {
            observer.choose(literal);
            assignment.set(literal); // Choose,
            extend_model(formula, assignment, observer)?; // recurse,
            assignment.unset(literal); // undo.
            observer.undo(literal);
        }
    } else {
        observer.solution(assignment)?;
    }
    for &literal in forced.iter().rev() {
        assignment.unset(literal);
        observer.undo(literal);
    }
    GO_ON
}

/// A free literal, if there is one: the one that stands most in the short clauses not yet
/// satisfied, where it will soonest make units.
pub fn next_choice(formula: &Formula, assignment: &Assignment) -> Option<Literal> {
    let is_free = |literal: &Literal| assignment.value(*literal) == Value::Free;
    let mut weights = vec![0_u64; 2 * formula.variables()];
    for clause in formula.clauses() {
        if !clause.iter().map(|&literal| assignment.value(literal)).any(|v| v == Value::True) {
            let free = clause.iter().copied().filter(is_free);
            let weight = 5_u64.pow(6_usize.saturating_sub(free.clone().count()) as u32);
            free.for_each(|literal| weights[literal.index()] += weight);
        }
    }
    // Both values will be tried, so a variable is worth most when both are heavy.
    let score = |literal: Literal| {
        let (this, other) = (weights[literal.index()], weights[(!literal).index()]);
        (u128::from(this + 1) * u128::from(other + 1), this)
    };
    let literals = (0..weights.len() as u32).map(Literal).filter(is_free);
    literals.reduce(|best, other| if score(other) > score(best) { other } else { best })
}

/// Tells the observer of a dead end, where all the literals of `clause` are false.
pub fn report_conflict(clause: &[Literal], observer: &mut impl Observer<Literal, Assignment>) {
    observer.dead_end(format_args!("{} is false", Shown(clause)));
}

/// Reports each model of `formula`, once, by backtracking with unit propagation.
///
/// Each call reads the whole formula, and the recursion may go as deep as there are variables:
/// this is for small formulas, and [`cdcl`](super::cdcl()) for the others.
pub fn dpll(formula: &Formula, observer: &mut impl Observer<Literal, Assignment>) -> Flow {
    extend_model(formula, &mut Assignment::new(formula.variables()), observer)
}
