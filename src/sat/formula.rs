//! Literals, clauses and formulas.

use std::fmt;
use std::ops::Not;

use super::table::Table;

/// The most variables in a formula that is read from a file, or made for one.
pub const MAX_VARIABLES: usize = 10_000_000;

/// The most literals in all the clauses of such a formula.
pub const MAX_LITERALS: usize = 50_000_000;

/// A variable or its negation. It shows as DIMACS writes it: `3` or `-3`.
///
/// Inside it is one integer, twice the variable plus one if negated, so that `!` flips a bit and
/// a vector can have an entry for each literal.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Literal(pub(super) u32);

impl Literal {
    /// The literal that gives this value to this variable. Variables count from 0.
    ///
    /// # Panics
    /// If the variable's number, counted from 1, does not fit an `i32`.
    #[inline]
    pub fn new(variable: usize, value: bool) -> Self {
        assert!(variable < i32::MAX as usize, "too many variables");
        Self(2 * variable as u32 + u32::from(!value))
    }

    /// The literal that DIMACS writes so: 1 is variable 0, and -1 its negation.
    ///
    /// # Panics
    /// If `number` is 0 or `i32::MIN`.
    #[inline]
    pub fn from_number(number: i32) -> Self {
        assert!(number != 0, "0 is no literal");
        Self::new(number.unsigned_abs() as usize - 1, number > 0)
    }

    /// Its number in DIMACS.
    pub fn number(self) -> i32 {
        let number = self.variable() as i32 + 1;
        if self.is_positive() { number } else { -number }
    }

    /// Its variable, from 0.
    #[inline]
    pub fn variable(self) -> usize {
        self.index() / 2
    }

    /// Whether it says that its variable is true.
    #[inline]
    pub fn is_positive(self) -> bool {
        self.0 % 2 == 0
    }

    /// Its place in a vector that has two entries a variable.
    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

impl Not for Literal {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

impl fmt::Display for Literal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}

impl fmt::Debug for Literal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Shows a clause as `(1 or -2)`.
#[doc(hidden)]
pub struct Shown<'a>(pub &'a [Literal]);

impl fmt::Display for Shown<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<String> = self.0.iter().map(Literal::to_string).collect();
        write!(f, "({})", names.join(" or "))
    }
}

/// Clauses that must all hold: a formula in conjunctive normal form.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Formula {
    variables: usize,
    clauses: Table<Literal>,
}

impl Formula {
    /// So many variables, and no clause yet.
    pub fn new(variables: usize) -> Self {
        Self { variables, clauses: Table::default() }
    }

    /// The formula of these clauses, with literals as [`Literal::from_number`] reads them.
    pub fn from_numbers(clauses: &[&[i32]]) -> Self {
        let mut formula = Self::default();
        for clause in clauses {
            formula.add(clause.iter().copied().map(Literal::from_number));
        }
        formula
    }

    /// Adds a variable, and gives the literal that says it is true.
    pub fn fresh(&mut self) -> Literal {
        self.variables += 1;
        Literal::new(self.variables - 1, true)
    }

    /// Adds a clause, and any variables that it needs. A repeated literal is kept once, and the
    /// order is that of the variables.
    pub fn add(&mut self, clause: impl IntoIterator<Item = Literal>) {
        if let Some(last) = self.clauses.push_set(clause).last() {
            self.variables = self.variables.max(last.variable() + 1);
        }
    }

    /// Gives back the room that was kept for more clauses.
    pub(super) fn shrink_to_fit(&mut self) {
        self.clauses.shrink_to_fit();
    }

    /// How many variables it has. Some may be in no clause.
    pub fn variables(&self) -> usize {
        self.variables
    }

    /// Its clauses, in the order in which they were added.
    pub fn clauses(&self) -> impl ExactSizeIterator<Item = &[Literal]> + Clone {
        self.clauses.rows()
    }

    /// How many literals its clauses have in all.
    pub fn literals(&self) -> usize {
        self.clauses.items().len()
    }
}
