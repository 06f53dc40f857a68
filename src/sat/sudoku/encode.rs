//! A puzzle's rules as clauses.

use std::collections::HashMap;
use std::fmt;

use super::candidates::Candidates;
use super::presolve::{Presolve, presolve};
use super::sums::Cages;
use crate::puzzle::{Cell, Digit, Grid, Placement, Puzzle, Relation, Rule};
use crate::sat::at_most_one::at_most_one;
use crate::sat::table::Table;
use crate::sat::{Assignment, Formula, Literal, MAX_LITERALS, MAX_VARIABLES, Value};

// With these, the formula and our solver fit in 1 GB. An empty 144×144 grid is within them.
const MOST_VARIABLES: usize = 3_200_000;
const MOST_LITERALS: usize = 26_000_000;

/// A puzzle whose formula would be past a limit. It shows as a sentence that names the limit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TooLarge {
    things: &'static str,
    limit: usize,
}

impl TooLarge {
    fn check(count: usize, things: &'static str, limit: usize) -> Result<(), Self> {
        if count > limit { Err(Self { things, limit }) } else { Ok(()) }
    }
}

impl fmt::Display for TooLarge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "this puzzle's formula would be over the limit of {} {}", self.limit, self.things)
    }
}

impl std::error::Error for TooLarge {}

/// A puzzle in logic, and the way back from a model to a grid.
#[derive(Clone, Debug)]
pub struct Encoding {
    side: usize,
    /// Variable `v`, if it is a candidate's, is `digits[v]`, in the last cell `c` in reading order
    /// such that `first[c] <= v`.
    digits: Vec<Digit>,
    first: Vec<usize>,
    pub(crate) formula: Formula,
    /// In each row, at most one literal is true. Our solver takes these as they are.
    pub(crate) rivals: Table<Literal>,
}

impl Encoding {
    /// Encodes a puzzle. One with no solution gets a formula with no model.
    pub fn new(puzzle: &Puzzle, simplify: Presolve) -> Result<Self, TooLarge> {
        let (side, groups) = (puzzle.side(), puzzle.groups());
        let candidates = match simplify {
            Presolve::Yes => presolve(puzzle, &groups),
            Presolve::No => Some(Candidates::all(side)),
        };
        // A search would need an age to see that ten cells cannot all differ with nine digits.
        let crowded = groups.iter().any(|group| group.len() > side);
        let Some(candidates) = candidates.filter(|_| !crowded) else {
            return Ok(Self::impossible(side));
        };
        TooLarge::check(candidates.total(), "variables", MOST_VARIABLES)?;
        let mut encoding = Self::of_cells(side, &candidates);
        for given in puzzle.givens().placements().filter(|_| simplify == Presolve::No) {
            let literal = encoding.candidates(given.cell).nth(usize::from(given.digit) - 1);
            encoding.formula.add(literal.map(|(_, literal)| literal));
        }
        for group in &groups {
            encoding.encode_group(group);
            encoding.check_room(0)?;
        }
        let cages = Cages::new(puzzle, &groups);
        for rule in puzzle.rules() {
            match *rule {
                Rule::Order(left, relation, right) => encoding.encode_order(left, relation, right),
                Rule::Sum(total, ref cage) => cages.encode(total, cage, &mut encoding)?,
                Rule::Distinct(_) => {}
            }
            encoding.check_room(0)?;
        }
        Ok(encoding)
    }

    /// A grid in which each cell holds one digit, with no other rule yet.
    #[doc(hidden)]
    pub fn without_rules(side: usize) -> Self {
        Self::of_cells(side, &Candidates::all(side))
    }

    /// Gives each candidate a variable, and says that each cell holds exactly one.
    fn of_cells(side: usize, candidates: &Candidates) -> Self {
        let (digits, first) = (Vec::new(), vec![0]);
        let (formula, rivals) = Default::default();
        let mut encoding = Self { side, digits, first, formula, rivals };
        for cell in Grid::empty(side).cells() {
            encoding.digits.extend(candidates.of(cell));
            encoding.first.push(encoding.digits.len());
            let literals: Vec<Literal> = encoding.candidates(cell).map(|(_, l)| l).collect();
            encoding.at_most_one(&literals);
            encoding.formula.add(literals);
        }
        encoding
    }

    /// A contradiction, spelt so that every solver reads it.
    fn impossible(side: usize) -> Self {
        let formula = Formula::from_numbers(&[&[1], &[-1]]);
        let (digits, rivals) = Default::default();
        Self { side, digits, first: vec![0; side * side + 1], formula, rivals }
    }

    /// Refuses to go on unless it is within the limits, with room for `more` literals.
    pub(crate) fn check_room(&self, more: usize) -> Result<(), TooLarge> {
        TooLarge::check(self.formula.variables(), "variables", MOST_VARIABLES)?;
        let literals = self.formula.literals() + self.rivals.items().len() + more;
        TooLarge::check(literals, "literals", MOST_LITERALS)
    }

    /// The digits that a cell may hold, upwards, each with the literal that says it does.
    pub(crate) fn candidates(&self, cell: Cell) -> impl Iterator<Item = (Digit, Literal)> {
        let index = cell.row * self.side + cell.column;
        let variables = self.first[index]..self.first[index + 1];
        variables.map(|variable| (self.digits[variable], Literal::new(variable, true)))
    }

    /// Asks that no two of `literals` be true.
    pub(crate) fn at_most_one(&mut self, literals: &[Literal]) {
        if literals.len() > 1
            && self.rivals.push_set(literals.iter().copied()).len() < literals.len()
        {
            // A cell is listed twice, and cannot differ from itself.
            self.formula.add([]);
        }
    }

    /// Asks that one or more of `literals` be true.
    fn at_least_one(&mut self, literals: &[Literal]) {
        // A cell with a single candidate has that clause already.
        let is_alone = |at: Placement| self.candidates(at.cell).count() == 1;
        if !matches!(*literals, [only] if self.placement(only).is_some_and(is_alone)) {
            self.formula.add(literals.iter().copied());
        }
    }

    /// Asks that no digit stand twice in `group` and, if it has as many cells as there are
    /// digits, that each stand there. That follows from the rest, but propagation cannot count.
    #[doc(hidden)]
    pub fn encode_group(&mut self, group: &[Cell]) {
        // Exercise: for each digit, at most one place; in a full group, at least one
        let mut places = vec![Vec::new(); self.side];
        for (digit, literal) in group.iter().flat_map(|&cell| self.candidates(cell)) {
            places[usize::from(digit) - 1].push(literal);
        }
        for literals in places {
            self.at_most_one(&literals);
            if group.len() == self.side {
                self.at_least_one(&literals);
            }
        }
    }

    fn encode_order(&mut self, left: Cell, relation: Relation, right: Cell) {
        let [left, right] = [left, right].map(|cell| self.candidates(cell).collect::<Vec<_>>());
        require_support(&mut self.formula, &left, &right, |a, b| relation.holds(a, b));
        require_support(&mut self.formula, &right, &left, |b, a| relation.holds(a, b));
    }

    /// The digit and the cell that the variable of `literal` speaks of, if it is a candidate's.
    pub fn placement(&self, literal: Literal) -> Option<Placement> {
        let digit = *self.digits.get(literal.variable())?;
        let index = self.first.partition_point(|&first| first <= literal.variable()) - 1;
        Some(Placement { cell: Cell::new(index / self.side, index % self.side), digit })
    }

    /// The grid that a model describes.
    pub fn decode(&self, model: &Assignment) -> Grid {
        let mut grid = Grid::empty(self.side);
        for cell in grid.cells() {
            let mut candidates = self.candidates(cell);
            let held = candidates.find(|&(_, literal)| model.value(literal) == Value::True);
            grid[cell] = held.map_or(0, |(digit, _)| digit);
        }
        grid
    }

    /// The whole of it in clauses, as any solver takes them. A model is a solution, one for one.
    pub fn to_formula(&self) -> Result<Formula, TooLarge> {
        // Rows of one length cost the same, so one of each tells the size beforehand.
        let (mut variables, mut literals) = (self.formula.variables(), self.formula.literals());
        let mut costs = HashMap::new();
        for row in self.rivals.rows() {
            let cost = costs.entry(row.len()).or_insert_with(|| {
                let mut trial = Formula::new(self.formula.variables());
                at_most_one(&mut trial, row);
                (trial.variables() - self.formula.variables(), trial.literals())
            });
            (variables, literals) = (variables + cost.0, literals + cost.1);
        }
        TooLarge::check(variables, "variables", MAX_VARIABLES)?;
        TooLarge::check(literals, "literals", MAX_LITERALS)?;
        let mut formula = self.formula.clone();
        self.rivals.rows().for_each(|row| at_most_one(&mut formula, row));
        Ok(formula)
    }
}

/// Adds a clause for each candidate of one cell: if `this` holds it, then `other` holds a digit
/// that agrees with it. `agree` takes the digit of `this` first.
pub fn require_support(
    formula: &mut Formula,
    this: &[(Digit, Literal)],
    other: &[(Digit, Literal)],
    agree: impl Fn(Digit, Digit) -> bool,
) {
    // Exercise: for each digit of `this`, add: not it, or one of those that agree
    for &(digit, literal) in this {
        let supports = other.iter().filter(|&&(theirs, _)| agree(digit, theirs));
        formula.add(supports.map(|&(_, support)| support).chain([!literal]));
    }
}
