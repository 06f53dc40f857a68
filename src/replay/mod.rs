//! A recorded search as one web page.
//!
//! A `Scene` says what is searched, and gives each move a number. A `Replay` is an observer that
//! keeps as much of the search as a page can hold. The page's own files are in `web`, with a
//! script for each kind of scene. `student` replays a student's own functions.

mod page;
mod recorder;
pub use page::{Scene, is_page};
pub use recorder::Replay;

mod boards;
mod formulas;
mod matrices;
mod resolutions;
pub use boards::{chess, sudoku};
pub use formulas::sat;
pub use matrices::cover;
pub use resolutions::Teller;

pub mod student;
