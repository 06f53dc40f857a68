//! The queens as an exact cover: what secondary items are for.

use super::{Kind, Problem, Refusal};

/// The problem whose solutions place `n` queens, none attacking another, on `n` × `n` squares.
///
/// `n` is at least 1. Option number `n * row + column` puts a queen on that square. The items and
/// their names are free.
pub fn queens_problem(n: usize) -> Result<Problem, Refusal> {
    // Exercise: add an item for each line of attack, then an option for each square
    let mut problem = Problem::new();
    let mut lines = |letter: char, count: usize, kind: Kind| -> Result<Vec<_>, Refusal> {
        (1..=count).map(|k| problem.add_item(format_args!("{letter}{k}"), kind)).collect()
    };
    let rows = lines('r', n, Kind::Primary)?;
    let columns = lines('c', n, Kind::Primary)?;
    // There are more diagonals than queens, so some stay empty.
    let rising = lines('a', 2 * n - 1, Kind::Secondary)?;
    let falling = lines('b', 2 * n - 1, Kind::Secondary)?;
    for i in 0..n {
        for j in 0..n {
            problem.add_option(&[rows[i], columns[j], rising[i + j], falling[n - 1 + j - i]])?;
        }
    }
    Ok(problem)
}
