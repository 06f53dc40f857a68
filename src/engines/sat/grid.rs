//! Solving a puzzle with our own solver, and telling its search in the puzzle's words.

use std::fmt;

use super::walk::Walk;
use crate::puzzle::{Grid, Placement, Puzzle};
use crate::sat::cdcl::solver::Solver;
use crate::sat::sudoku::{Encoding, Presolve, TooLarge};
use crate::sat::{Assignment, Literal};
use crate::search::{Event, Flow, GO_ON, Observer};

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
    let mut interpreter = Interpreter { encoding, givens: puzzle.givens(), observer };
    // The walk is set up at the first restart, which small puzzles never reach.
    let (can_walk, mut walk) = (Walk::suits(puzzle), None);
    let mut adviser = |settled: &Assignment, effort: u64| {
        let walk =
            can_walk.then(|| walk.get_or_insert_with(|| Walk::new(puzzle, encoding, settled)))?;
        walk.advance(effort).then(|| walk.literals(puzzle, encoding))
    };
    let solver = Solver::new(&encoding.formula, &encoding.rivals, &mut interpreter);
    Ok(solver.advised_by(&mut adviser).search(&encoding.formula))
}

/// Hears of literals and models, and speaks of placements and grids.
struct Interpreter<'a, O> {
    encoding: &'a Encoding,
    givens: &'a Grid,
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
        let words = |literals| InWords(literals, self.encoding);
        match event {
            Event::Call => return self.observer.call(),
            Event::Solution(model) => return self.observer.solution(&self.encoding.decode(model)),
            Event::Choose(literal) => match self.as_move(literal) {
                Some(placement) => self.observer.choose(placement),
                None => self
                    .observer
                    .remark(format_args!("suppose {}", InWords(&[literal], self.encoding))),
            },
            Event::Deduce(literal) => {
                self.as_move(literal).into_iter().for_each(|m| self.observer.deduce(m))
            }
            Event::Undo(literal) => {
                self.as_move(literal).into_iter().for_each(|m| self.observer.undo(m))
            }
            Event::DeadEnd(_) => self.observer.dead_end(format_args!("the rules cannot all hold")),
            Event::Learn(clause) => self.observer.remark(format_args!("learn {}", words(clause))),
            Event::Remark(remark) => self.observer.remark(remark),
            Event::Refuse(_) => {}
        }
        GO_ON
    }
}

/// Shows a clause as `5 at r1c2 or not 3 at r4c4`.
struct InWords<'a>(&'a [Literal], &'a Encoding);

impl fmt::Display for InWords<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (place, &literal) in self.0.iter().enumerate() {
            f.write_str(if place == 0 { "" } else { " or " })?;
            f.write_str(if literal.is_positive() { "" } else { "not " })?;
            match self.1.placement(literal) {
                Some(placement) => write!(f, "{placement}")?,
                None => write!(f, "sum variable {}", literal.variable() + 1)?,
            }
        }
        Ok(())
    }
}
