//! A formula as the random walk reads it: without what is settled, and with its rivals apart.
//!
//! Rivals come in *rows*, of which at most one literal may be true. A puzzle's encoding lists its
//! own. In a formula, the clause `-3 or -7` is a row of two, 3 and 7.

use crate::sat::table::Table;
use crate::sat::{Assignment, Formula, Literal, Value};

/// The heat for a formula with no rivals, and the most for any. It suits random formulas.
const GREATEST_HEAT: f64 = 0.5;
/// A constant of [`Terrain::heat`], found by trial on Sudokus and on colourings of graphs.
const BOLDNESS: f64 = 6.0;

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
        terrain.eviction = average((0..variables).filter_map(|variable| {
            terrain.rival(variable).filter(is_free).map(|l| terrain.rows_and_clauses(l).1.len())
        }));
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

    /// The *heat*: how many times less often a step back is made, for each gap that it adds.
    ///
    /// Too much of it melts what the walk has found, and too little freezes the walk. Among rivals,
    /// the usual step back is one eviction too many, and the more freedom there is, the more such
    /// steps are on offer. `weather` multiplies the odds of one.
    pub fn heat(&self, weather: f64) -> f64 {
        if self.eviction < 1.0 {
            return GREATEST_HEAT * weather.sqrt();
        }
        let odds = weather * BOLDNESS / (self.eviction * self.freedom().powi(2));
        odds.powf(1.0 / self.eviction).min(GREATEST_HEAT)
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

fn average(numbers: impl Iterator<Item = usize>) -> f64 {
    let (sum, count) = numbers.fold((0, 0), |(sum, count), number| (sum + number, count + 1));
    sum as f64 / f64::from(count.max(1))
}
