//! Proving a course, as `workbook check` does for a teacher's and CI for ours.
//!
//! `wording` holds a chapter's text to its steps. `trials` builds and runs them: each blank must
//! fail, each solution pass, and each `attempt` of `wrong.txt` and `right.txt` get its verdict.
//! `shown` lists what students get already written.

mod attempt;
mod shown;
mod trials;
mod wording;

pub use shown::{functions_shown, lines_shown};
pub use trials::try_steps;
pub use wording::compare_text;
