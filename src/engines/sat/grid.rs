//! Solving a puzzle with our own solver, and telling its search in the puzzle's words.

use std::cell::OnceCell;
use std::fmt;

use super::advice::Advice;
use crate::puzzle::{Cell, Grid, Placement, Puzzle};
use crate::sat::cdcl::solver::Solver;
use crate::sat::sudoku::{Encoding, Presolve, TooLarge};
use crate::sat::{Assignment, Literal};
use crate::search::{Event, Flow, GO_ON, Observer};
use crate::support::language::{Later, tr};

/// Reports each solution of `puzzle`, once, in memory that does not grow with their number.
///
/// The moves are the digits put in empty cells. The solver's other choices, such as that a cell
/// does not hold a digit, and the clauses that it learns, come as remarks.
pub fn search(
    puzzle: &Puzzle,
    presolve: Presolve,
    observer: &mut impl Observer<Placement, Grid>,
) -> Result<Flow, TooLarge> {
    let encoding = &Encoding::new(puzzle, presolve)?;
    let mut interpreter =
        Interpreter { encoding, givens: puzzle.givens(), summed: OnceCell::new(), observer };
    let mut advice = Advice::new(&encoding.formula, &encoding.rivals);
    let solver = Solver::new(&encoding.formula, &encoding.rivals, &mut interpreter);
    Ok(solver.search(&encoding.formula, |solver| advice.take_turn(solver)))
}

/// Hears of literals and models, and speaks of placements and grids.
struct Interpreter<'a, O> {
    encoding: &'a Encoding,
    givens: &'a Grid,
    /// For each variable, a cell that it is about. It is worked out when words are first needed.
    summed: OnceCell<Vec<Cell>>,
    observer: &'a mut O,
}

impl<O> Interpreter<'_, O> {
    #[inline]
    fn as_move(&self, literal: Literal) -> Option<Placement> {
        let placement = literal.is_positive().then(|| self.encoding.placement(literal))??;
        (self.givens[placement.cell] == 0).then_some(placement)
    }
}

impl<O: Observer<Placement, Grid>> Observer<Literal, Assignment> for Interpreter<'_, O> {
    #[inline]
    fn see(&mut self, event: Event<'_, Literal, Assignment>) -> Flow {
        let words = |literals| InWords(literals, self.encoding, &self.summed);
        match event {
            Event::Call => return self.observer.call(),
            Event::Solution(model) => return self.observer.solution(&self.encoding.decode(model)),
            Event::Choose(literal) => match self.as_move(literal) {
                Some(placement) => self.observer.choose(placement),
                None => self.observer.remark(format_args!(
                    "{}",
                    Later(|| {
                        tr!(
                            "suppose {choice}",
                            choice = InWords(&[literal], self.encoding, &self.summed)
                        )
                    })
                )),
            },
            Event::Deduce(literal) => {
                self.as_move(literal).into_iter().for_each(|m| self.observer.deduce(m))
            }
            Event::Undo(literal) => {
                self.as_move(literal).into_iter().for_each(|m| self.observer.undo(m))
            }
            Event::DeadEnd(_) => self
                .observer
                .dead_end(format_args!("{}", Later(|| tr!("the rules cannot all hold")))),
            Event::Learn(clause) => self.observer.remark(format_args!(
                "{}",
                Later(|| tr!("learn {clause}", clause = words(clause)))
            )),
            Event::Remark(remark) => self.observer.remark(remark),
            Event::Refuse(_) => {}
        }
        GO_ON
    }
}

/// Shows a clause as `5 at r1c2 or not 3 at r4c4`.
struct InWords<'a>(&'a [Literal], &'a Encoding, &'a OnceCell<Vec<Cell>>);

impl fmt::Display for InWords<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(clause, encoding, cells) = self;
        let cell =
            |literal: Literal| cells.get_or_init(|| cells_summed(encoding))[literal.variable()];
        let name = |&literal: &Literal| match (encoding.placement(literal), literal.is_positive()) {
            (Some(placement), true) => placement.to_string(),
            (Some(placement), false) => tr!("not {candidate}", candidate = placement),
            (None, true) => tr!("one way to add up the cage of {cell}", cell = cell(literal)),
            (None, false) => {
                tr!("another way to add up the cage of {cell}", cell = cell(literal))
            }
        };
        let names =
            clause.iter().map(name).reduce(|first, rest| tr!("{first} or {rest}", first, rest));
        f.write_str(&names.unwrap_or_default())
    }
}

/// For each variable that helps to encode a sum, a cell of that sum: one that shares a clause
/// with it, or with a variable that has one already.
fn cells_summed(encoding: &Encoding) -> Vec<Cell> {
    let own = |variable| encoding.placement(Literal::new(variable, true)).map(|made| made.cell);
    let mut cells: Vec<Option<Cell>> = (0..encoding.formula.variables()).map(own).collect();
    for clause in encoding.formula.clauses() {
        let known = clause.iter().find_map(|literal| cells[literal.variable()]);
        for literal in clause {
            cells[literal.variable()] = cells[literal.variable()].or(known);
        }
    }
    // What is left is the last total of a sum, which follows the others.
    let mut latest = Cell::new(0, 0);
    cells
        .into_iter()
        .map(|cell| *cell.inspect(|&cell| latest = cell).get_or_insert(latest))
        .collect()
}
