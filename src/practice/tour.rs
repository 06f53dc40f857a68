//! A knight's tour.

use crate::probe;

/// Every (row, column) once, from `start`, by knight's moves. The tour need not close.
/// `start` is on the board.
pub fn knights_tour(
    rows: usize,
    columns: usize,
    start: (usize, usize),
) -> Option<Vec<(usize, usize)>> {
    // Exercise: take the knight to every square, once
    let mut free = vec![vec![true; columns]; rows];
    let mut tour = Vec::new();
    visit(start, &mut free, &mut tour).then_some(tour)
}

// Solution only, from here on.

/// A row and a column.
type Square = (usize, usize);

const JUMPS: [(isize, isize); 8] =
    [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)];

/// Whether `tour` can go on to `square`, and then to all the other `free` squares. If so, it does.
fn visit(square: Square, free: &mut [Vec<bool>], tour: &mut Vec<Square>) -> bool {
    let _call = probe::call(&square);
    free[square.0][square.1] = false;
    tour.push(square);
    if tour.len() == free.len() * free[0].len() {
        return true;
    }
    // Warnsdorff's rule: a square with few exits will soon have none, so go there first.
    let mut choices = exits(square, free);
    choices.sort_by_cached_key(|&next| exits(next, free).len());
    for next in choices {
        if visit(next, free, tour) {
            return true;
        }
    }
    tour.pop();
    free[square.0][square.1] = true;
    false
}

/// The free squares that are one jump away.
fn exits((row, column): Square, free: &[Vec<bool>]) -> Vec<Square> {
    let land = |&(down, right): &(isize, isize)| {
        let (r, c) = (row.checked_add_signed(down)?, column.checked_add_signed(right)?);
        (r < free.len() && c < free[r].len() && free[r][c]).then_some((r, c))
    };
    JUMPS.iter().filter_map(land).collect()
}

// What the idea bought, on the board of `practice tour`: 183,635 calls with the jumps in the order
// of `JUMPS`, and 36 with the fewest exits first.
