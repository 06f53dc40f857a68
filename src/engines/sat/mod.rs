//! What the commands add to chapter 5.
//!
//! | file | job |
//! |---|---|
//! | `method` | a model of a formula, or their number, by the method asked for |
//! | `grid` | the solutions of a puzzle |
//! | `outside` | the same, through another program |
//! | `walk`, `terrain` | a random walk in search of a model, and the formula as it reads it |
//! | `advice` | that walk, taking turns with the chapter's solver |
//! | `count` | counting models without visiting each one |

mod advice;
pub(super) mod count;
pub(crate) mod grid;
pub mod method;
pub mod outside;
mod terrain;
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
