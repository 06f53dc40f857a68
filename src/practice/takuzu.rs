//! Takuzu, a puzzle of zeros and ones.

use crate::probe;

/// Fills the cells that are `None`, in a square of even side. No three alike side by side in a row
/// or a column; as many of each value in each; no two rows, nor two columns, the same.
pub fn takuzu(grid: &[Vec<Option<bool>>]) -> Option<Vec<Vec<bool>>> {
    // Exercise: fill the grid by the three rules
    let mut grid = grid.to_vec();
    // The diagonal meets every row and every column, so this checks all the givens.
    let solved = (0..grid.len()).all(|k| obeys_rules(&grid, k, k)) && fill(&mut grid);
    solved.then(|| grid.iter().map(|row| row.iter().flatten().copied().collect()).collect())
}

// Solution only, from here on.

/// A row or a column.
type Line = Vec<Option<bool>>;

/// An empty cell, and the values that break no rule there.
#[derive(Debug)]
struct Choice {
    row: usize,
    column: usize,
    values: Vec<bool>,
}

/// Whether the empty cells can be filled. If so, they are.
fn fill(grid: &mut [Line]) -> bool {
    let choice = next_choice(grid);
    let _call = probe::call(&choice);
    let Some(Choice { row, column, values }) = choice else {
        return true; // No cell is empty.
    };
    for value in values {
        grid[row][column] = Some(value);
        if fill(grid) {
            return true;
        }
        grid[row][column] = None;
    }
    false
}

/// A cell with one value left, or none: it needs no guess. Failing that, the first empty cell.
fn next_choice(grid: &mut [Line]) -> Option<Choice> {
    let mut guess = None;
    for row in 0..grid.len() {
        for column in 0..grid.len() {
            if grid[row][column].is_none() {
                let choice = choice_at(grid, row, column);
                if choice.values.len() < 2 {
                    return Some(choice);
                }
                guess = guess.or(Some(choice));
            }
        }
    }
    guess
}

fn choice_at(grid: &mut [Line], row: usize, column: usize) -> Choice {
    let mut values = vec![false, true];
    values.retain(|&value| {
        grid[row][column] = Some(value);
        obeys_rules(grid, row, column)
    });
    grid[row][column] = None;
    Choice { row, column, values }
}

/// Whether this row and this column break no rule so far.
fn obeys_rules(grid: &[Line], row: usize, column: usize) -> bool {
    line_obeys(grid.len(), row, |r, c| grid[r][c])
        && line_obeys(grid.len(), column, |c, r| grid[r][c])
}

/// `cell(line, k)` is the k-th cell of a line, so that one function serves rows and columns.
fn line_obeys(side: usize, line: usize, cell: impl Fn(usize, usize) -> Option<bool>) -> bool {
    let (mut zeros, mut ones) = (0, 0);
    for k in 0..side {
        let Some(value) = cell(line, k) else { continue };
        if k >= 2 && cell(line, k - 1) == Some(value) && cell(line, k - 2) == Some(value) {
            return false;
        }
        if value { ones += 1 } else { zeros += 1 }
    }
    let is_twin = |other| other != line && (0..side).all(|k| cell(other, k) == cell(line, k));
    let is_full = zeros + ones == side;
    zeros <= side / 2 && ones <= side / 2 && !(is_full && (0..side).any(is_twin))
}

// What the ideas bought, on the grid of `practice takuzu`: 2,046,968,336,457 calls when only full grids
// are checked, 130 with a check at each cell, and 41 with forced moves first.
