//! Counting models without visiting each one.
//!
//! Two things save visits. Parts of a formula that share no variable are counted apart, and their
//! counts multiplied. And a variable is *idle* once every clause that has it is true: both of its
//! values then have as many models, so only one is searched, and what is found counts double.

use std::ops::ControlFlow::{self, Break, Continue};

use super::advice::Advice;
use super::terrain::numbered;
use crate::sat::cdcl::solver::Solver;
use crate::sat::cdcl::trail::Trail;
use crate::sat::table::Table;
use crate::sat::{Assignment, Formula, Literal, Value};
use crate::search::Observer;

/// The count is greater than was asked for.
pub(super) struct Over;

/// How many models `formula` has, if that is at most `most`. The observer hears the searches, in
/// which the variables have other numbers, but no solution. It must not stop them.
pub(super) fn count(
    formula: &Formula,
    most: u128,
    observer: &mut impl Observer<Literal, Assignment>,
) -> Result<u128, Over> {
    let (parts, unused) = parts(formula);
    let mut count_up_to = |part, most| match count_part(part, most, observer) {
        Continue(count) => Ok(count),
        Break(()) => Err(Over),
    };
    // One part with no model makes the others' counts needless, however long or large they are.
    if parts.len() > 1 && parts.iter().any(|part| count_up_to(part, 0).is_ok()) {
        return Ok(0);
    }
    let mut product = 1;
    for part in &parts {
        product *= count_up_to(part, most / product)?;
    }
    doubled(product, unused).filter(|&count| count <= most).ok_or(Over)
}

fn doubled(number: u128, times: usize) -> Option<u128> {
    match number {
        0 => Some(0),
        _ => (times <= number.leading_zeros() as usize).then(|| number << times),
    }
}

/// The models of a formula, or a break if there are more than `most`.
fn count_part(
    formula: &Formula,
    most: u128,
    observer: &mut impl Observer<Literal, Assignment>,
) -> ControlFlow<(), u128> {
    let clauses: Vec<&[Literal]> = formula.clauses().collect();
    let clauses_of = Table::gather(formula.variables(), || {
        numbered(formula.clauses()).map(|(literal, clause)| (literal.variable(), clause))
    });
    let is_idle = |choice: Literal, trail: &Trail| {
        let is_true_before = |&other: &Literal| {
            trail.value(other) == Value::True && trail.level_of(other) < trail.level_of(choice)
        };
        let mut own = clauses_of.row(choice.variable()).iter();
        own.all(|&clause| clauses[clause as usize].iter().any(is_true_before))
    };
    let no_rivals = Table::default();
    let mut advice = Advice::new(formula, &no_rivals);
    let mut solver = Solver::new(formula, &no_rivals, observer);
    // The levels of the idle choices on the solver's path.
    let (mut count, mut idle) = (0_u128, Vec::new());
    let mut more = solver.start(formula)?;
    while more {
        if solver.find_model(&mut |solver| advice.take_turn(solver))? {
            solver.extend_path(|choice, trail| {
                let skips = is_idle(choice, trail);
                idle.extend(skips.then(|| trail.level_of(choice)));
                skips
            });
            match doubled(1, idle.len()).and_then(|models| count.checked_add(models)) {
                Some(sum) if sum <= most => count = sum,
                _ => return Break(()),
            }
        }
        more = solver.turn();
        idle.truncate(idle.partition_point(|&level| level <= solver.path_length()));
    }
    Continue(count)
}

/// The parts of `formula` that share no variable, each with its variables numbered afresh, and
/// how many variables are in none.
pub(crate) fn parts(formula: &Formula) -> (Vec<Formula>, usize) {
    // Each variable points towards another of its part. The one that points at itself leads it.
    let mut towards: Vec<usize> = (0..formula.variables()).collect();
    let mut is_used = vec![false; formula.variables()];
    for clause in formula.clauses() {
        for literal in clause {
            let [one, other] = [literal, &clause[0]].map(|l| leader(&mut towards, l.variable()));
            towards[one.max(other)] = one.min(other);
            is_used[literal.variable()] = true;
        }
    }
    // For each variable, its part and its literal there. A leader comes before its followers.
    let (mut parts, mut homes) = (Vec::new(), vec![(0, Literal::new(0, true)); towards.len()]);
    for variable in (0..towards.len()).filter(|&variable| is_used[variable]) {
        let leader = leader(&mut towards, variable);
        let part = if leader == variable { parts.len() } else { homes[leader].0 };
        parts.resize_with(parts.len().max(part + 1), Formula::default);
        homes[variable] = (part, parts[part].fresh());
    }
    for clause in formula.clauses() {
        let Some(first) = clause.first() else { return (vec![Formula::from_numbers(&[&[]])], 0) };
        let moved = |l: &Literal| Literal::new(homes[l.variable()].1.variable(), l.is_positive());
        parts[homes[first.variable()].0].add(clause.iter().map(moved));
    }
    (parts, is_used.iter().filter(|&&is_used| !is_used).count())
}

/// Follows the pointers from `variable` to their end, and shortens the way for the next time.
fn leader(towards: &mut [usize], mut variable: usize) -> usize {
    while towards[variable] != variable {
        towards[variable] = towards[towards[variable]];
        variable = towards[variable];
    }
    variable
}
