//! The scene of a formula: the trail, and the clauses.

use super::fields::Fields;
use super::scene::Scene;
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
    let setting =
        Fields::default().list("clauses", &clauses).json("count", formula.clauses().len());
    Scene::new("sat", name, setting, |literal: Literal| literal.number().into())
}
