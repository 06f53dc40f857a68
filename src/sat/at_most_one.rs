//! Saying in clauses that at most one of some literals is true.
//!
//! A clause says "at least one". For "at most one", forbidding each pair is plain, and takes
//! 10,296 clauses for 144 literals. A few new variables bring that under 600.

use super::{Formula, Literal};

/// Adds a clause for each pair of `literals`, so that at most one is true. It adds no variable.
pub fn forbid_pairs(formula: &mut Formula, literals: &[Literal]) {
    // Exercise: for each pair of literals, add the clause that one of the two is false
    for (place, &first) in literals.iter().enumerate() {
        for &second in &literals[place + 1..] {
            formula.add([!first, !second]);
        }
    }
}

/// Adds a variable, and clauses that make it true exactly when one or more of `literals` is.
/// It returns that variable's positive literal.
///
/// "Exactly when" matters: a variable left free to take both values would double the models.
pub fn define_any(formula: &mut Formula, literals: &[Literal]) -> Literal {
    // Exercise: make a fresh variable; each literal implies it, and it implies one of them
    let any = formula.fresh();
    for &literal in literals {
        formula.add([!literal, any]);
    }
    formula.add(literals.iter().copied().chain([!any]));
    any
}

/// Adds clauses so that at most one of `literals` is true, in a number that grows as theirs does.
pub fn at_most_one(formula: &mut Formula, literals: &[Literal]) {
    const FEW: usize = 16;
    const TEAM: usize = 4;
    if literals.len() <= FEW {
        return forbid_pairs(formula, literals);
    }
    // The *commander* encoding of Klieber and Kwon: at most one in each team, and at most one
    // team that has one.
    let mut commanders = Vec::new();
    for team in literals.chunks(TEAM) {
        forbid_pairs(formula, team);
        commanders.push(define_any(formula, team));
    }
    at_most_one(formula, &commanders);
}
