//! The checker. It is slow and plain on purpose, and does not even use [`Puzzle::groups`], on
//! which the solvers stand.

use std::collections::HashMap;
use std::fmt;

use super::{Cell, Game, Grid, Puzzle, Rule};

/// A rule that a grid breaks. It shows as a sentence that names the cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Violation(String);

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Violation {}

impl Puzzle {
    /// Whether `solution` is full, keeps the givens and obeys every rule.
    pub fn check(&self, solution: &Grid) -> Result<(), Violation> {
        let side = self.side();
        if solution.side() != side {
            return Err(Violation(format!("the grid is not {side}x{side}")));
        }
        for cell in solution.cells() {
            let (digit, given) = (solution[cell], self.givens()[cell]);
            if !(1..=side).contains(&digit.into()) {
                return Err(Violation(format!("{cell} holds no digit from 1 to {side}")));
            }
            if given != 0 && digit != given {
                return Err(Violation(format!("{cell} holds {digit}, not its given {given}")));
            }
        }
        self.check_filled_cells(solution)
    }

    /// Whether the givens agree with one another. If they do, there may still be no solution.
    pub fn check_givens(&self) -> Result<(), Violation> {
        self.check_filled_cells(self.givens())
    }

    fn check_filled_cells(&self, grid: &Grid) -> Result<(), Violation> {
        all_differ(grid, grid.cells(), "row", |cell| (cell.row, 0))?;
        all_differ(grid, grid.cells(), "column", |cell| (0, cell.column))?;
        if let Some((height, width)) = self.box_shape() {
            all_differ(grid, grid.cells(), "box", |cell| (cell.row / height, cell.column / width))?;
        }
        self.rules().iter().try_for_each(|rule| self.check_rule(grid, rule))
    }

    fn check_rule(&self, grid: &Grid, rule: &Rule) -> Result<(), Violation> {
        let filled = rule.cells().iter().all(|&cell| grid[cell] != 0);
        match *rule {
            Rule::Distinct(ref cells) => {
                all_differ(grid, cells.iter().copied(), "region", |_| (0, 0))
            }
            Rule::Order(left, relation, right) => {
                let (sign, a, b) = (relation.sign(), grid[left], grid[right]);
                if filled && !relation.holds(a, b) {
                    return Err(Violation(format!(
                        "{left} {sign} {right} fails: they hold {a} and {b}"
                    )));
                }
                Ok(())
            }
            Rule::Sum(total, ref cells) => {
                let sum: u64 = cells.iter().map(|&cell| u64::from(grid[cell])).sum();
                if filled && sum != total {
                    let start = cells.first().map_or("no cell".into(), Cell::to_string);
                    return Err(Violation(format!(
                        "the cage at {start} adds up to {sum}, not {total}"
                    )));
                }
                match self.game() {
                    Game::Killer => all_differ(grid, cells.iter().copied(), "cage", |_| (0, 0)),
                    _ => Ok(()),
                }
            }
        }
    }
}

/// Finds two of `cells` that hold one digit in one zone.
fn all_differ(
    grid: &Grid,
    cells: impl Iterator<Item = Cell>,
    kind: &str,
    zone_of: impl Fn(Cell) -> (usize, usize),
) -> Result<(), Violation> {
    let mut seen = HashMap::new();
    for cell in cells.filter(|&cell| grid[cell] != 0) {
        let digit = grid[cell];
        if let Some(other) = seen.insert((zone_of(cell), digit), cell) {
            return Err(Violation(format!("{other} and {cell} both hold {digit}, in one {kind}")));
        }
    }
    Ok(())
}
