//! The scene of a formula: the trail, and the clauses.

use super::Scene;
use super::page::short_name;
use crate::sat::{Formula, Literal};

/// A page holds the first clauses, up to so many literals in all.
const MOST_LITERALS: usize = 60_000;

/// The scene of a formula that is called `name`.
pub fn sat(formula: &Formula, name: &str) -> Scene<Literal> {
    let mut literals = 0;
    let fits = |clause: &&[Literal]| {
        literals += clause.len() + 1;
        literals <= MOST_LITERALS
    };
    let clauses: Vec<&[Literal]> = formula.clauses().take_while(fits).collect();
    Scene {
        title: format!("SAT: {}", short_name(name)),
        scripts: &[include_str!("web/sat.js")],
        setting: format!("{{\"clauses\":{clauses:?},\"count\":{}}}", formula.clauses().len()),
        number: Box::new(|literal| literal.number().into()),
    }
}
