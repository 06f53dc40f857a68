//! A formula as the random walk reads it: without what is settled, and with its rivals apart.
//!
//! Rivals come in *rows*, of which at most one literal may be true. A puzzle's encoding lists its
//! own. In a formula, the clause `-3 or -7` is a row of two, 3 and 7.

use crate::sat::table::Table;
use crate::sat::{Assignment, Formula, Literal, Value};

/// The odds of a move that adds one gap, in a formula with no rivals, and the greatest in any. They
/// suit random formulas.
const GREATEST_ODDS: f64 = 0.5;
/// A constant of [`Terrain::temperature`], found by trial on Sudokus and on colourings of graphs.
const EVICTION_ODDS: f64 = 6.0;

pub(super) struct Terrain {
    pub variables: usize,
    /// How many of them are not settled.
    pub free: usize,
    /// The free literals of each clause that is not yet true, and is no row.
    pub clauses: Table<Literal>,
    /// How many rows there are.
    pub rows: usize,
    /// For each literal, the rows that it is in, then the clauses. They lie side by side, since a
    /// trip to memory is most of what a try costs. Of a variable's two literals, one is in no row.
    memberships: Table<u32>,
    /// How many clauses a rival is in, on average: the gaps that evicting one opens.
    eviction: f64,
}

impl Terrain {
    /// What `settled`, to which propagation has nothing to add, leaves of a formula and of these
    /// rows of `rivals`, whose literals are all positive.
    pub fn new(formula: &Formula, rivals: &Table<Literal>, settled: &Assignment) -> Self {
        let is_free = |literal: &Literal| settled.value(*literal) == Value::Free;
        let is_true = |literal: &Literal| settled.value(*literal) == Value::True;
        let may_be_rival = possible_rivals(formula, rivals);
        let (mut clauses, mut pairs) = (Table::default(), Vec::new());
        for clause in formula.clauses().filter(|clause| !clause.iter().any(is_true)) {
            match *clause {
                [a, b] if may_be_rival(!a) && may_be_rival(!b) => pairs.push([!a, !b]),
                _ => clauses.push(clause.iter().copied().filter(is_free)),
            }
        }
        clauses.shrink_to_fit();
        let rows = || rivals.rows().chain(pairs.iter().map(|pair| &pair[..]));
        let variables = formula.variables();
        let memberships = Table::gather(4 * variables, || {
            let in_rows = numbered(rows()).map(|(literal, row)| (2 * literal.index(), row));
            in_rows.chain(numbered(clauses.rows()).map(|(l, clause)| (2 * l.index() + 1, clause)))
        });
        let free = variables - settled.literals().count();
        let rows = rows().count();
        let mut terrain = Self { variables, free, clauses, rows, memberships, eviction: 0.0 };
        let free_rivals = (0..variables).filter_map(|it| terrain.rival(it)).filter(is_free);
        let memberships = free_rivals.clone().map(|it| terrain.rows_and_clauses(it).1.len());
        terrain.eviction = memberships.sum::<usize>() as f64 / free_rivals.count().max(1) as f64;
        terrain
    }

    /// The numbers of the rows, and of the clauses, that `literal` is in.
    #[inline]
    pub fn rows_and_clauses(&self, literal: Literal) -> (&[u32], &[u32]) {
        (self.memberships.row(2 * literal.index()), self.memberships.row(2 * literal.index() + 1))
    }

    /// The literal of this variable that is in some row, if one is.
    pub fn rival(&self, variable: usize) -> Option<Literal> {
        let literals = [true, false].map(|value| Literal::new(variable, value));
        literals.into_iter().find(|&literal| !self.rows_and_clauses(literal).0.is_empty())
    }

    /// How many moves a gap offers, on average.
    pub fn freedom(&self) -> f64 {
        self.clauses.items().len() as f64 / self.clauses.rows().len().max(1) as f64
    }

    /// The temperature `t` of the walk: a move that adds `n` gaps has the odds `exp(-n / t)`.
    ///
    /// Too hot, the walk loses what it has found; too cold, it is stuck. Among rivals, the usual
    /// uphill move is one eviction too many, and the more freedom there is, the more such moves are
    /// on offer. `factor` multiplies the odds of one.
    pub fn temperature(&self, factor: f64) -> f64 {
        if self.eviction < 1.0 {
            return -1.0 / (GREATEST_ODDS * factor.sqrt()).ln();
        }
        let odds = factor * EVICTION_ODDS / (self.eviction * self.freedom().powi(2));
        -1.0 / odds.powf(1.0 / self.eviction).min(GREATEST_ODDS).ln()
    }
}

/// Which literal of each variable may be a rival: the one that clauses of two more often forbid.
fn possible_rivals(formula: &Formula, rivals: &Table<Literal>) -> impl Fn(Literal) -> bool + use<> {
    let mut lean = vec![0_i32; formula.variables()];
    for literal in formula.clauses().filter(|clause| clause.len() == 2).flatten() {
        lean[literal.variable()] += if literal.is_positive() { 1 } else { -1 };
    }
    rivals.items().iter().for_each(|rival| lean[rival.variable()] = 0);
    move |literal| literal.is_positive() == (lean[literal.variable()] <= 0)
}

/// Each literal of each list, with the number of that list.
pub(super) fn numbered<'a>(
    lists: impl Iterator<Item = &'a [Literal]>,
) -> impl Iterator<Item = (Literal, u32)> {
    lists.zip(0..).flat_map(|(list, number)| list.iter().map(move |&literal| (literal, number)))
}
