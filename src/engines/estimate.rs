//! How large a search is, guessed without making it, by Knuth's random walks.
//!
//! A walk goes down the search tree by random choices. If it met 3 choices, then 5, then 2, and all
//! paths were like it, the tree would have 3 × 5 × 2 leaves. On average that guess is right. Most
//! walks guess too low, so a small estimate proves little, but a huge one can be trusted.

use crate::cover::links::Links;
use crate::cover::sudoku::sudoku_items;
use crate::cover::{Kind, Problem};
use crate::puzzle::{Digit, Placement, Puzzle, Rule};
use crate::sat::cdcl::solver::Solver;
use crate::sat::sudoku::{Encoding, Presolve};
use crate::sat::table::Table;
use crate::sat::{Formula, Literal, Value};
use crate::search::Counter;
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

/// The size of any tree, from walks that each `cost` about so much.
///
/// `descend` takes one of a node's choices at random, and says how many there were: 0 at a dead
/// end, and `None` at a solution.
pub fn of_tree<Node>(
    cost: usize,
    root: impl Fn() -> Node,
    mut descend: impl FnMut(&mut Node, &mut Random) -> Option<usize>,
) -> Size {
    let (walks, mut random) = ((EFFORT / cost.max(1)).min(MOST_WALKS), Random::new(0));
    let mut mean = Size::default();
    for _ in 0..walks {
        let (mut node, mut width) = (root(), 1.0 / walks as f64);
        while width > 0.0 {
            mean.calls += width;
            let Some(choices) = descend(&mut node, &mut random) else { break };
            width = if choices == 0 { 0.0 } else { width * choices as f64 };
        }
        mean.solutions += width;
    }
    mean
}

/// The tree of dancing links, which branches on the item with the fewest options.
pub fn of_cover(problem: &Problem) -> Size {
    let (items, entries) = (problem.items().len(), problem.entries());
    let cost = if entries > LARGEST { usize::MAX } else { 2 * entries + items * items / 16 };
    let descend = |links: &mut Links, random: &mut Random| {
        let item = links.fewest_options()?;
        let choices = links.sizes[item] as usize;
        let chosen = links.columns.after(item).nth(random.below(choices.max(1)));
        links.cover_item(item);
        chosen.inspect(|&node| links.select(node, &mut Counter::default()));
        Some(choices)
    };
    of_tree(cost, || Links::new(problem), descend)
}

/// How many models a formula has. Its tree gives each variable in turn a value.
pub fn models(formula: &Formula) -> f64 {
    if formula.literals() + formula.variables() > LARGEST {
        return 0.0;
    }
    let (no_rivals, mut unheard) = (Table::default(), Counter::default());
    let mut solver = Solver::new(formula, &no_rivals, &mut unheard);
    if solver.start(formula).continue_value() != Some(true) || solver.propagate().is_err() {
        return 0.0;
    }
    // A node is so many levels of the solver's trail, and the first variable that may be free.
    let descend = |(level, next): &mut (usize, usize), random: &mut Random| {
        solver.undo_to(*level);
        let is_free = |&it: &usize| solver.trail.value(Literal::new(it, true)) == Value::Free;
        *next = (*next..formula.variables()).find(is_free)?;
        let first = Literal::new(*next, random.chance(50));
        let mut holds = |literal| {
            solver.undo_to(*level);
            solver.choose(literal).is_continue() && solver.propagate().is_ok()
        };
        // The value that is tried last stays.
        let choices = match (holds(!first), holds(first)) {
            (true, false) => usize::from(holds(!first)),
            (other, this) => usize::from(other) + usize::from(this),
        };
        *level += 1;
        Some(choices)
    };
    of_tree(4 * (formula.literals() + formula.variables()), || (0, 0), descend).solutions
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
        assert_eq!(models(&Formula::from_numbers(&[&[1], &[-1, 2], &[-1, -2]])), 0.0);
    }
}
