//! `--html` for the programs of a student's copy.
//!
//! The student's search may be wrong, endless or fatal. So the program starts itself again, under
//! the supervisor (`session`). That second process runs the search and sends each stroke of a
//! `pencil`; the first writes the page, however the second ends.
//!
//! A search that tells its moves is heard by an `observer`. Of any other, a `follower` works the
//! moves out, or only the `tree` of calls is drawn.

pub(super) mod follower;
mod observer;
mod pencil;
pub(super) mod session;
pub(super) mod tree;

// For each kind of problem: its command line, and the search that is drawn. Each comes with its chapter.
mod any_board;
mod options;
pub(super) mod pieces;
mod place;
mod sudoku;
mod typed;
pub use options::queens_to_cover;
pub use pieces::tp_pieces;
pub use place::board;
pub use sudoku::grille;

mod stored;
pub use stored::{State, returned};
