//! Question 1: a Sudoku is an exact cover.
//!
//! An option puts a digit in a cell. An item asks that a cell be filled, or that a *group* (a row,
//! a column, a box or a rule's cells) have a digit. A group with too few cells for all the digits
//! has secondary items.
//!
//! ```
//! use backtracking::cover;
//! use backtracking::puzzle::{Grid, Puzzle};
//! use backtracking::search::Counter;
//!
//! let mut counter = Counter::default();
//! let _ = cover::sudoku::search(&Puzzle::sudoku(Grid::empty(4)), &mut counter)?;
//! assert_eq!(counter.solutions, 288);
//! # Ok::<(), cover::Refusal>(())
//! ```

use super::{Item, Kind, MAX_ENTRIES, MAX_ITEMS, OptionId, Problem, Refusal};
use crate::puzzle::{Cell, Digit, Grid, Placement, Puzzle, Rule};
use crate::search::{Event, Flow, GO_ON, Observer};

/// Question 1. The items, in any order, of the option that makes `placement` in a grid of this
/// `side`, where `groups` are the numbers of the groups that its cell belongs to.
///
/// The first `side * side` items are the cells, in reading order. Then group 0 has an item for
/// each digit from 1 to `side`, then group 1, and so on.
#[doc(hidden)]
pub fn sudoku_items(side: usize, placement: Placement, groups: &[usize]) -> Vec<Item> {
    // Exercise: return the item of the cell, and for each group the item of this digit
    let Placement { cell, digit } = placement;
    let in_group = |group: &usize| side * side + group * side + usize::from(digit) - 1;
    std::iter::once(cell.row * side + cell.column).chain(groups.iter().map(in_group)).collect()
}

/// Reports every solution of `puzzle`, by dancing links.
///
/// A puzzle with sums or orders, or past a [`Problem`]'s limits, is refused before any event.
pub fn search(
    puzzle: &Puzzle,
    observer: &mut impl Observer<Placement, Grid>,
) -> Result<Flow, Refusal> {
    if !puzzle.rules().iter().all(|rule| matches!(rule, Rule::Distinct(_))) {
        return Err(Refusal::Arithmetic);
    }
    let groups = Groups::of(puzzle)?;
    let mut settled = vec![false; groups.items];
    for given in puzzle.givens().placements() {
        for item in groups.items_of(given) {
            if std::mem::replace(&mut settled[item], true) {
                return Ok(report_clash(given, observer));
            }
        }
    }
    let placements = groups.placements(&settled)?;
    let mut problem = groups.problem(&settled)?;
    for &placement in &placements {
        problem.add_option(&groups.items_of(placement))?;
    }
    let givens = puzzle.givens();
    Ok(super::search(&problem, &mut Translator { givens, placements, observer }))
}

fn report_clash(given: Placement, observer: &mut impl Observer<Placement, Grid>) -> Flow {
    observer.call()?;
    observer.dead_end(format_args!("the given {given} clashes with another"));
    GO_ON
}

/// A puzzle's groups, as its cells see them.
struct Groups<'a> {
    puzzle: &'a Puzzle,
    /// For each cell in reading order, the groups that it belongs to.
    of_cell: Vec<Vec<usize>>,
    /// For each group, how many cells it has.
    sizes: Vec<usize>,
    items: usize,
}

impl<'a> Groups<'a> {
    fn of(puzzle: &'a Puzzle) -> Result<Self, Refusal> {
        let (side, groups) = (puzzle.side(), puzzle.groups());
        let items = side * (side + groups.len());
        if items > MAX_ITEMS {
            return Err(Refusal::TooManyItems);
        }
        let mut of_cell = vec![Vec::new(); side * side];
        for (group, cells) in groups.iter().enumerate() {
            for cell in cells {
                of_cell[cell.row * side + cell.column].push(group);
            }
        }
        Ok(Self { puzzle, of_cell, sizes: groups.iter().map(Vec::len).collect(), items })
    }

    fn around(&self, cell: Cell) -> &[usize] {
        &self.of_cell[cell.row * self.puzzle.side() + cell.column]
    }

    fn items_of(&self, placement: Placement) -> Vec<Item> {
        sudoku_items(self.puzzle.side(), placement, self.around(placement.cell))
    }

    /// The placements that touch nothing which the givens have settled.
    fn placements(&self, settled: &[bool]) -> Result<Vec<Placement>, Refusal> {
        let givens = self.puzzle.givens();
        let (mut placements, mut entries) = (Vec::new(), 0);
        // A cell that stands twice in one group clashes with itself, whatever its digit.
        let fillable = |&cell: &Cell| self.around(cell).windows(2).all(|pair| pair[0] != pair[1]);
        for cell in givens.cells().filter(|&cell| givens[cell] == 0).filter(fillable) {
            for digit in 1..=givens.side() as Digit {
                let items = self.items_of(Placement { cell, digit });
                if items.iter().all(|&item| !settled[item]) {
                    placements.push(Placement { cell, digit });
                    entries += items.len();
                }
            }
            if entries > MAX_ENTRIES {
                return Err(Refusal::TooManyEntries);
            }
        }
        Ok(placements)
    }

    /// The items, and no option yet. One that is settled needs no option, so it is secondary.
    fn problem(&self, settled: &[bool]) -> Result<Problem, Refusal> {
        let side = self.puzzle.side();
        let mut problem = Problem::new();
        let mut add = |name: std::fmt::Arguments<'_>, needed: bool| {
            let open = needed && !settled[problem.items().len()];
            problem.add_item(name, if open { Kind::Primary } else { Kind::Secondary })
        };
        for cell in self.puzzle.givens().cells() {
            add(format_args!("{cell}"), true)?;
        }
        let zones = &["row", "column", "box"][..2 + usize::from(self.puzzle.box_shape().is_some())];
        for (group, &size) in self.sizes.iter().enumerate() {
            let (sort, number) = match zones.get(group / side) {
                Some(&zone) => (zone, group % side + 1),
                None => ("group", group - zones.len() * side + 1),
            };
            for digit in 1..=side {
                add(format_args!("{digit} in {sort} {number}"), size >= side)?;
            }
        }
        Ok(problem)
    }
}

/// Tells a search of options in the words of a Sudoku.
struct Translator<'a, O> {
    givens: &'a Grid,
    placements: Vec<Placement>,
    observer: &'a mut O,
}

impl<O: Observer<Placement, Grid>> Observer<OptionId, [OptionId]> for Translator<'_, O> {
    fn see(&mut self, event: Event<'_, OptionId, [OptionId]>) -> Flow {
        match event {
            Event::Call => self.observer.call(),
            Event::Choose(option) => self.observer.see(Event::Choose(self.placements[option])),
            Event::Deduce(option) => self.observer.see(Event::Deduce(self.placements[option])),
            Event::Undo(option) => self.observer.see(Event::Undo(self.placements[option])),
            Event::DeadEnd(reason) => self.observer.see(Event::DeadEnd(reason)),
            Event::Solution(options) => {
                let mut grid = self.givens.clone();
                for Placement { cell, digit } in options.iter().map(|&k| self.placements[k]) {
                    grid[cell] = digit;
                }
                self.observer.solution(&grid)
            }
            // Dancing links report nothing else.
            _ => GO_ON,
        }
    }
}
