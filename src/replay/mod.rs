//! A recorded search as one web page.
//!
//! A `Scene` says what is searched, and gives each move a number. A `Replay` is an observer that
//! keeps as much of the search as a page can hold. The page's own files are in `web`: a script for
//! each kind of scene, and all the words in `words.js`.

mod fields;
mod page;
mod player;
mod recorder;
mod scene;
pub use page::{is_page, page, recording_of};
pub use player::player;
pub use recorder::Replay;
pub use scene::{Manner, Scene};

mod boards;
mod formulas;
mod matrices;
mod resolutions;
pub use boards::{chess, sudoku};
pub use formulas::sat;
pub use matrices::cover;
pub use resolutions::Teller;
