//! The checker. It is plain on purpose, and does not even use [`Puzzle::groups`], on which the
//! solvers stand.

use std::fmt;

use super::{Cell, Game, Grid, Puzzle, Rule};
use crate::support::language::tr;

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
        let side = grid.side();
        if let Some(cell) = grid.cells().find(|&cell| usize::from(grid[cell]) > side) {
            return Err(Violation(format!("{cell} holds no digit from 1 to {side}")));
        }
        for row in 0..side {
            all_differ(grid, (0..side).map(|column| Cell::new(row, column)), || tr!("in one row"))?;
        }
        for column in 0..side {
            all_differ(grid, (0..side).map(|row| Cell::new(row, column)), || tr!("in one column"))?;
        }
        if let Some((height, width)) = self.box_shape() {
            for top in (0..side).step_by(height) {
                for left in (0..side).step_by(width) {
                    let row = |row| (left..left + width).map(move |column| Cell::new(row, column));
                    all_differ(grid, (top..top + height).flat_map(row), || tr!("in one box"))?;
                }
            }
        }
        self.rules().iter().try_for_each(|rule| self.check_rule(grid, rule))
    }

    fn check_rule(&self, grid: &Grid, rule: &Rule) -> Result<(), Violation> {
        let filled = rule.cells().iter().all(|&cell| grid[cell] != 0);
        match *rule {
            Rule::Distinct(ref cells) => {
                all_differ(grid, cells.iter().copied(), || tr!("in one region"))
            }
            Rule::Order(left, relation, right) => {
                let (sign, a, b) = (relation.sign(), grid[left], grid[right]);
                if filled && !relation.holds(a, b) {
                    let rule = format!("{} {sign} {}", name(left), name(right));
                    return Err(Violation(tr!("{rule} fails: they hold {a} and {b}", rule, a, b)));
                }
                Ok(())
            }
            Rule::Sum(total, ref cells) => {
                let sum: u64 = cells.iter().map(|&cell| u64::from(grid[cell])).sum();
                if filled && sum != total {
                    let at = cells.first().map_or("-".into(), |&cell| name(cell));
                    let why = tr!("the cage at {at} adds up to {sum}, not {total}", at, sum, total);
                    return Err(Violation(why));
                }
                match self.game() {
                    Game::Killer => all_differ(grid, cells.iter().copied(), || tr!("in one cage")),
                    _ => Ok(()),
                }
            }
        }
    }
}

/// A cell as the language of the messages names it.
pub(super) fn name(Cell { row, column }: Cell) -> String {
    tr!("r{row}c{column}", row = row + 1, column = column + 1)
}

/// Finds two of `cells` that hold one digit.
fn all_differ(
    grid: &Grid,
    cells: impl Iterator<Item = Cell>,
    zone: fn() -> String,
) -> Result<(), Violation> {
    let mut holder_of = vec![None; grid.side() + 1];
    for cell in cells.filter(|&cell| grid[cell] != 0) {
        let digit = grid[cell];
        if let Some(other) = holder_of[usize::from(digit)].replace(cell) {
            let (a, b, zone) = (name(other), name(cell), zone());
            return Err(Violation(tr!("{a} and {b} both hold {digit}, {zone}", a, b, digit, zone)));
        }
    }
    Ok(())
}
