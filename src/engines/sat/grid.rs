//! Solving a puzzle with our own solver, and telling its search in the puzzle's words.

use std::cell::LazyCell;

use super::advice::Advice;
use super::sparse::fill;
use crate::puzzle::{Cell, Grid, Placement, Puzzle, Rule};
use crate::sat::cdcl::solver::Solver;
use crate::sat::sudoku::{Cages, Encoding, Legend, Meaning, Presolve, TooLarge};
use crate::sat::{Assignment, Formula, Literal};
use crate::search::{Event, Flow, GO_ON, Observer, STOP};
use crate::support::language::{Later, tr};

/// A large, sparse grid gets so many of its solutions by filling, and the rest from its formula.
const MOST_FILLINGS: u64 = 16;

/// Reports each solution of `puzzle`, once, in memory that does not grow with their number.
///
/// The moves are the digits put in empty cells. The solver's other choices, such as that a cell
/// does not hold a digit, and the clauses that it learns, come as remarks.
pub fn search(
    puzzle: &Puzzle,
    presolve: Presolve,
    observer: &mut impl Observer<Placement, Grid>,
) -> Result<Flow, TooLarge> {
    let mut known: Vec<Grid> = Vec::new();
    let seeds = (0..MOST_FILLINGS).filter(|_| presolve == Presolve::Yes);
    for grid in seeds.map_while(|seed| fill(puzzle, seed)) {
        if observer.call() == STOP || (!known.contains(&grid) && observer.solution(&grid) == STOP) {
            return Ok(STOP);
        }
        known.push(grid);
    }
    let encoding = &Encoding::new(puzzle, presolve)?;
    // Most searches are not watched, and never need it.
    let legend = LazyCell::new(|| legend(puzzle, encoding));
    let words = &|clause: &[Literal]| in_words(clause, encoding, &legend);
    let mut interpreter = Interpreter { encoding, givens: puzzle.givens(), known, words, observer };
    let mut advice = Advice::new(&encoding.formula, &encoding.rivals);
    let solver = Solver::new(&encoding.formula, &encoding.rivals, &mut interpreter);
    Ok(solver.search(&encoding.formula, |solver| advice.take_turn(solver)))
}

/// Hears of literals and models, and speaks of placements and grids.
struct Interpreter<'a, O> {
    encoding: &'a Encoding,
    givens: &'a Grid,
    known: Vec<Grid>,
    words: &'a dyn Fn(&[Literal]) -> String,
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
        let in_words = self.words;
        match event {
            Event::Call => return self.observer.call(),
            Event::Solution(model) => {
                let grid = self.encoding.decode(model);
                return if self.known.contains(&grid) {
                    GO_ON
                } else {
                    self.observer.solution(&grid)
                };
            }
            Event::Choose(literal) => match self.as_move(literal) {
                Some(placement) => self.observer.choose(placement),
                None => {
                    let words = || tr!("suppose {choice}", choice = in_words(&[literal]));
                    self.observer.remark(format_args!("{}", Later(words)));
                }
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
            Event::Learn(clause) => {
                let words = || tr!("learn {clause}", clause = in_words(clause));
                self.observer.remark(format_args!("{}", Later(words)));
            }
            Event::Remark(remark) => self.observer.remark(remark),
            Event::Refuse(_) => {}
        }
        GO_ON
    }
}

/// Encodes the sums again, to learn what their variables mean. Those follow the candidates' own.
fn legend(puzzle: &Puzzle, encoding: &Encoding) -> Legend {
    let candidates = puzzle.givens().cells().flat_map(|cell| encoding.candidates(cell)).count();
    let (groups, mut again) = (puzzle.groups(), encoding.clone());
    (again.formula, again.rivals) = (Formula::new(candidates), Default::default());
    let cages = Cages::new(puzzle, &groups);
    for rule in puzzle.rules() {
        if let Rule::Sum(total, cage) = rule {
            cages.encode(*total, cage, &mut again).expect("it was within the limits before");
        }
    }
    cages.legend.take()
}

/// A clause in the puzzle's words: `5 at r1c2 or r4c4 + r4c5 ≠ 7 in the cage of r4c4`.
fn in_words(clause: &[Literal], encoding: &Encoding, legend: &Legend) -> String {
    let names = clause.iter().map(|&literal| match encoding.placement(literal) {
        Some(Placement { cell, digit }) => {
            signed(literal, tr!("{digit} at {cell}", digit, cell = name(&cell)))
        }
        None => of_cage(literal, legend),
    });
    names.reduce(|first, rest| tr!("{first} or {rest}", first, rest)).unwrap_or_default()
}

/// What a literal of a sum says, and of which cage.
fn of_cage(literal: Literal, Legend { cages, meanings }: &Legend) -> String {
    let variable = literal.variable();
    let Some((first, cage)) = cages.iter().rfind(|(first, _)| *first <= variable) else {
        return literal.to_string();
    };
    let found = meanings.binary_search_by_key(&variable, |&(variable, _)| variable);
    let fact = match found.map(|index| meanings[index].1) {
        Ok(Meaning::Cells { cells, sum }) => {
            let terms: Vec<String> = cage[..cells].iter().map(name).collect();
            format!("{} {} {sum}", terms.join(" + "), if literal.is_positive() { '=' } else { '≠' })
        }
        Ok(Meaning::Digit(digit)) => signed(literal, digit.to_string()),
        Ok(Meaning::Digits { last, count, sum }) => signed(
            literal,
            tr!("({count} of the digits 1 to {last}, of sum {sum})", count, last, sum),
        ),
        Err(_) => signed(literal, tr!("bit {bit} of the adder", bit = 1 + variable - first)),
    };
    tr!("{fact} in the cage of {cell}", fact, cell = cage.first().map(name).unwrap_or_default())
}

fn signed(literal: Literal, candidate: String) -> String {
    if literal.is_positive() { candidate } else { tr!("not {candidate}", candidate) }
}

fn name(cell: &Cell) -> String {
    tr!("r{row}c{column}", row = cell.row + 1, column = cell.column + 1)
}
