//! `--html` for the binaries of a student's copy.
//!
//! The student's search may be wrong, endless or fatal. So the binary starts itself again, under
//! the supervisor (`session`), and that second process only sends a `report` of each moment. In the
//! first, the `judge` hears them and writes the page, however the second ends. Where a search does
//! not tell its own moves, the `follower` works them out for the judge.

mod any_board;
mod follower;
mod judge;
mod report;
mod request;
mod session;
mod typed;
mod words;

// For each kind of problem: its rules, and how its search is overheard.
mod options;
mod pieces;
mod place;
mod stack;
mod sudoku;
pub use options::queens_to_cover;
pub use pieces::tp_pieces;
pub use place::board;
pub use stack::{State, replay_calls, returned};
pub use sudoku::grille;
