//! What the commands add to chapter 5.
//!
//! | file | job |
//! |---|---|
//! | `method` | a model of a formula, or their number, by the method asked for |
//! | `grid` | the solutions of a puzzle |
//! | `sparse` | the first few of a large grid with few givens, with no formula |
//! | `outside` | a puzzle's solutions, through another program |
//! | `tuned` | the chapter's solver, under a tuned schedule |
//! | `walk`, `terrain` | a random walk in search of a model, and the formula as it reads it |
//! | `advice` | that walk, taking turns with a solver |
//! | `count`, `order` | counting models without visiting each one, and which variable to choose for that |

mod advice;
mod count;
pub(crate) mod grid;
pub mod method;
mod order;
pub mod outside;
mod sparse;
mod terrain;
mod tuned;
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
