//! Paths through a maze.

use crate::probe;

/// The ways from the top left cell to the bottom right, through open cells, by their sides, none
/// twice. `open[row][column]` is false for a wall. The maze is a rectangle of at least one cell.
pub fn count_paths(open: &[Vec<bool>]) -> u64 {
    // Exercise: count the paths across the maze
    let goal = (open.len() - 1, open[0].len() - 1);
    if open[0][0] { paths_from((0, 0), goal, &mut open.to_vec()) } else { 0 }
}

// Solution only, from here on.

/// A row and a column.
type Cell = (usize, usize);

/// The paths from `cell` to `goal`. A cell is `free` if it is open, and not yet on the path.
fn paths_from(cell: Cell, goal: Cell, free: &mut [Vec<bool>]) -> u64 {
    let _call = probe::call(&cell);
    if cell == goal {
        return 1;
    }
    if !can_reach(cell, goal, free) {
        return 0;
    }
    let mut paths = 0;
    free[cell.0][cell.1] = false;
    for next in free_neighbours(cell, free) {
        paths += paths_from(next, goal, free);
    }
    free[cell.0][cell.1] = true;
    paths
}

/// Whether water poured on `start` would get to `goal`. Nothing is undone, so this is quick.
fn can_reach(start: Cell, goal: Cell, free: &[Vec<bool>]) -> bool {
    let mut dry = free.to_vec();
    let mut waiting = vec![start];
    while let Some(cell) = waiting.pop() {
        if cell == goal {
            return true;
        }
        for (row, column) in free_neighbours(cell, &dry) {
            dry[row][column] = false;
            waiting.push((row, column));
        }
    }
    false
}

fn free_neighbours((row, column): Cell, free: &[Vec<bool>]) -> Vec<Cell> {
    let mut cells = vec![(row + 1, column), (row, column + 1)];
    if row > 0 {
        cells.push((row - 1, column));
    }
    if column > 0 {
        cells.push((row, column - 1));
    }
    cells.retain(|&(r, c)| r < free.len() && c < free[r].len() && free[r][c]);
    cells
}

// What the idea bought, on the maze of `practice paths`: 19,545 calls without `can_reach`,
// and 7,855 with it.
