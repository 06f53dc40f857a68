//! What the commands add to chapter 5: large grids, and other people's solvers.

pub(crate) mod grid;
pub mod outside;
mod walk;

use crate::sat::Formula;

/// The formula on which chapter 5 explains learning.
///
/// Making 1 false leads to a conflict that has nothing to do with 2: `--steps` shows the jump.
pub fn example() -> Formula {
    Formula::from_numbers(&[
        &[1, 3, 4],
        &[-4, 5],
        &[-4, 6],
        &[1, -5, -6],
        &[-3, 5],
        &[-3, 6],
        &[-1, 2],
        &[-2, -3, -4],
    ])
}
