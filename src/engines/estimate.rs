//! How large a search is, guessed without making it, by Knuth's random walks.
//!
//! A walk goes down the search tree by random choices. If it met 3 choices, then 5, then 2, and all
//! paths were like it, the tree would have 3 × 5 × 2 leaves. On average that guess is right. Most
//! walks guess too low, so a small estimate proves little, but a huge one can be trusted.

use super::sat::count::parts;
use crate::cover::sudoku::sudoku_items;
use crate::cover::{Item, Kind, OptionId, Problem};
use crate::puzzle::{Digit, Placement, Puzzle, Rule};
use crate::sat::sudoku::{Encoding, Presolve};
use crate::sat::{Formula, Literal};
use crate::support::random::Random;

/// How many entries or literals all the walks of one estimate may visit: a few tenths of a second.
const EFFORT: usize = 20_000_000;
const MOST_WALKS: usize = 64;

/// Larger problems get no walk, whose tables would take as much memory as the search itself.
const LARGEST: usize = 2_000_000;

/// The size of a search tree.
#[derive(Clone, Copy, Default)]
pub struct Size {
    /// Its nodes.
    pub calls: f64,
    /// Those of its leaves that are solutions.
    pub solutions: f64,
}

/// The mean of some walks, each of which costs about this much.
fn mean(cost: usize, mut walk: impl FnMut(&mut Random) -> Size) -> Size {
    let (walks, mut random) = ((EFFORT / cost.max(1)).min(MOST_WALKS), Random::new(0));
    (0..walks).map(|_| walk(&mut random)).fold(Size::default(), |sum, size| Size {
        calls: sum.calls + size.calls / walks as f64,
        solutions: sum.solutions + size.solutions / walks as f64,
    })
}

/// The tree of dancing links, which branches on the item with the fewest options.
pub fn of_cover(problem: &Problem) -> Size {
    let items = problem.items().len();
    if problem.entries() > LARGEST {
        return Size::default();
    }
    let mut holders: Vec<Vec<OptionId>> = vec![Vec::new(); items];
    for option in problem.options() {
        problem.items_of(option).iter().for_each(|&item| holders[item].push(option));
    }
    mean(2 * problem.entries() + items * items / 16, |random| {
        let mut is_left = vec![true; problem.options().len()];
        let mut sizes: Vec<usize> = holders.iter().map(Vec::len).collect();
        let mut open: Vec<Item> = problem.items().filter(|&k| problem.is_primary(k)).collect();
        let (mut width, mut calls) = (1.0, 1.0);
        while let Some(&item) = open.iter().min_by_key(|&&item| sizes[item]) {
            let mut choices = holders[item].iter().filter(|&&option| is_left[option]);
            let Some(&chosen) = choices.nth(random.below(sizes[item].max(1))) else {
                return Size { calls, solutions: 0.0 };
            };
            width *= sizes[item] as f64;
            calls += width;
            for &rival in problem.items_of(chosen).iter().flat_map(|&item| &holders[item]) {
                if std::mem::take(&mut is_left[rival]) {
                    problem.items_of(rival).iter().for_each(|&item| sizes[item] -= 1);
                }
            }
            open.retain(|item| !problem.items_of(chosen).contains(item));
        }
        Size { calls, solutions: width }
    })
}

/// How many models a formula has.
pub fn models(formula: &Formula) -> f64 {
    leaves(formula, Idle::Counted)
}

/// How many models the fast counter visits. It takes a formula's parts one by one.
pub fn models_visited(formula: &Formula) -> f64 {
    let (parts, _) = parts(formula);
    parts.iter().max_by_key(|part| part.literals()).map_or(0.0, |part| leaves(part, Idle::Skipped))
}

/// What a walk does with a variable whose clauses are all true already.
#[derive(Clone, Copy, PartialEq)]
enum Idle {
    Counted,
    Skipped,
}

fn leaves(formula: &Formula, idle: Idle) -> f64 {
    if formula.literals() + formula.variables() > LARGEST {
        return 0.0;
    }
    let mut clauses_of = vec![Vec::new(); formula.variables()];
    for clause in formula.clauses() {
        clause.iter().for_each(|literal| clauses_of[literal.variable()].push(clause));
    }
    let visits: usize = formula.clauses().map(|clause| clause.len() * clause.len()).sum();
    let units = || formula.clauses().filter(|clause| clause.len() == 1).map(|clause| clause[0]);
    let walk = |random: &mut Random| {
        let values = vec![None; formula.variables()];
        let mut walk = Walk { clauses_of: &clauses_of, values, trail: Vec::new() };
        let solutions =
            if units().all(|unit| walk.set(unit)) { walk.finish(random, idle) } else { 0.0 };
        Size { calls: 0.0, solutions }
    };
    mean((visits + formula.variables()).min(EFFORT), walk).solutions
}

/// A partial assignment on its way down.
struct Walk<'a> {
    clauses_of: &'a [Vec<&'a [Literal]>],
    values: Vec<Option<bool>>,
    /// The variables that have a value, in order.
    trail: Vec<usize>,
}

impl Walk<'_> {
    /// Gives every variable a value, and multiplies the choices that there were. 0 at a dead end.
    fn finish(&mut self, random: &mut Random, idle: Idle) -> f64 {
        let mut width = 1.0;
        for variable in 0..self.values.len() {
            if self.values[variable].is_none() && !(idle == Idle::Skipped && self.is_idle(variable))
            {
                let (literal, known) =
                    (Literal::new(variable, random.chance(50)), self.trail.len());
                let other_holds = self.set(!literal);
                self.undo(known);
                match (self.set(literal), other_holds) {
                    (true, true) => width *= 2.0,
                    (true, false) => {}
                    (false, true) => _ = self.undo(known).set(!literal),
                    (false, false) => return 0.0,
                }
            }
        }
        width
    }

    fn is_idle(&self, variable: usize) -> bool {
        let is_true = |l: &Literal| self.values[l.variable()] == Some(l.is_positive());
        self.clauses_of[variable].iter().all(|clause| clause.iter().any(is_true))
    }

    /// Makes a literal true, and all that it forces. False if a clause becomes false.
    fn set(&mut self, literal: Literal) -> bool {
        let mut forced = vec![literal];
        while let Some(literal) = forced.pop() {
            match self.values[literal.variable()] {
                Some(value) if value == literal.is_positive() => continue,
                Some(_) => return false,
                None => self.values[literal.variable()] = Some(literal.is_positive()),
            }
            self.trail.push(literal.variable());
            for clause in &self.clauses_of[literal.variable()] {
                let may_hold = |l: &&Literal| self.values[l.variable()] != Some(!l.is_positive());
                let mut left = clause.iter().filter(may_hold);
                match (left.next(), left.next()) {
                    (None, _) => return false,
                    (Some(&last), None) => forced.push(last),
                    _ => {}
                }
            }
        }
        true
    }

    fn undo(&mut self, known: usize) -> &mut Self {
        self.trail.drain(known..).for_each(|variable| self.values[variable] = None);
        self
    }
}

/// How many solutions a puzzle has, given that it has one.
pub fn solutions(puzzle: &Puzzle) -> f64 {
    if !puzzle.rules().iter().all(|rule| matches!(rule, Rule::Distinct(_))) {
        let encoding = (puzzle.side() <= 16).then(|| Encoding::new(puzzle, Presolve::Yes).ok());
        return encoding
            .flatten()
            .and_then(|it| it.to_formula().ok())
            .map_or(0.0, |it| models(&it));
    }
    // In a large grid nearly every walk dies. But the digits that are never given may be renamed
    // among themselves, and each renaming makes another solution.
    let is_absent = |digit: &Digit| !puzzle.givens().digits().contains(digit);
    let absent = (1..=puzzle.side() as Digit).filter(is_absent).count();
    let renamings: f64 = (1..=absent).map(|k| k as f64).product();
    as_a_cover(puzzle).map_or(0.0, |problem| of_cover(&problem).solutions).max(renamings)
}

fn as_a_cover(puzzle: &Puzzle) -> Option<Problem> {
    let (side, givens) = (puzzle.side(), puzzle.givens());
    let groups = (side <= 36).then(|| puzzle.groups())?;
    let mut problem = Problem::new();
    for cells in std::iter::repeat_n(side, side).chain(groups.iter().map(Vec::len)) {
        let kind = if cells == side { Kind::Primary } else { Kind::Secondary };
        (0..side).try_for_each(|_| problem.add_item("", kind).map(drop)).ok()?;
    }
    for cell in givens.cells() {
        let around: Vec<usize> = (0..groups.len()).filter(|&k| groups[k].contains(&cell)).collect();
        for digit in (1..=side as Digit).filter(|&digit| [0, digit].contains(&givens[cell])) {
            problem.add_option(&sudoku_items(side, Placement { cell, digit }, &around)).ok()?;
        }
    }
    Some(problem)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cover::queens::queens_problem;
    use crate::puzzle::Grid;

    #[test]
    fn estimates_are_near_the_published_counts() {
        let is_near = |estimate: f64, count: f64| (estimate / count).log10().abs() < 1.0;
        // Felgenhauer and Jarvis's count of full grids, and that of 12 queens.
        assert!(is_near(solutions(&Puzzle::sudoku(Grid::empty(9))), 6.67e21));
        assert!(is_near(of_cover(&queens_problem(12).unwrap()).solutions, 14_200.0));
        assert_eq!(solutions(&Puzzle::sudoku(crate::tp::PROBLEME1.into())), 1.0);
        // A clause of two literals leaves three quarters of the assignments.
        let mut formula = Formula::new(60);
        formula.add([1, -2].map(Literal::from_number));
        assert!(is_near(models(&formula), 0.75 * 2_f64.powi(60)));
        assert!(models_visited(&formula) <= 3.0);
        assert_eq!(models(&Formula::from_numbers(&[&[1], &[-1, 2], &[-1, -2]])), 0.0);
    }
}
