//! What the `benchmark` command measures. Its flags and its tables are in `command`.
//!
//! | module | measures |
//! |---|---|
//! | `ladder` | every method of the course on the same puzzles, in this process |
//! | `race` | one of our programs against its *peers*, other programs that do the same work |
//! | `study` | the largest Sudoku that each SAT solver completes in time |

mod answers;
pub mod ladder;
pub mod program;
pub mod puzzles;
pub mod race;
pub mod study;
