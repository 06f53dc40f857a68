//! Values for variables, and what a clause or a formula is worth under them.

use super::{Formula, Literal};

/// What an assignment says of a literal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    /// Its variable has no value yet.
    Free,
    /// It holds.
    True,
    /// Its negation holds.
    False,
}

/// A value for some of a formula's variables, or for all.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Assignment {
    /// An entry a literal, so that reading one takes no test of its sign.
    values: Vec<Value>,
}

impl Assignment {
    /// So many variables, all free.
    pub fn new(variables: usize) -> Self {
        Self { values: vec![Value::Free; 2 * variables] }
    }

    /// How many variables it has, free or not.
    pub fn variables(&self) -> usize {
        self.values.len() / 2
    }

    /// What it says of `literal`. Like `set` and `unset`, it panics on a variable that it lacks.
    #[inline]
    pub fn value(&self, literal: Literal) -> Value {
        self.values[literal.index()]
    }

    /// Makes `literal` true, and so its negation false.
    #[inline]
    pub fn set(&mut self, literal: Literal) {
        self.values[literal.index()] = Value::True;
        self.values[(!literal).index()] = Value::False;
    }

    /// Frees the variable of `literal`.
    #[inline]
    pub fn unset(&mut self, literal: Literal) {
        self.values[literal.index()] = Value::Free;
        self.values[(!literal).index()] = Value::Free;
    }

    /// Its true literals, in the order of their variables.
    pub fn literals(&self) -> impl Iterator<Item = Literal> {
        let all = (0..self.values.len() as u32).map(Literal);
        all.filter(|&literal| self.value(literal) == Value::True)
    }

    /// Whether every clause of `formula` has a true literal. A free literal is not true.
    pub fn satisfies(&self, formula: &Formula) -> bool {
        // Exercise: say whether every clause has a true literal
        let is_true = |&literal: &Literal| self.value(literal) == Value::True;
        formula.clauses().all(|clause| clause.iter().any(is_true))
    }
}
