//! Marking.
//!
//! `submissions` finds each student's source files, and `project` sets them in the library of the
//! `reference`. The `marker` builds that and runs the steps. For the steps left it tries a
//! `mended` build, whose files are `draft`s made of `piece`s. Each student gets a `sheet`, with
//! `remarks` for the teacher. `outputs` and `moodle` write the sheets.
#![allow(missing_docs, reason = "public for the tests alone")]

mod answers;
mod archive;
pub mod csv;
mod draft;
pub mod gradescope;
mod marker;
mod mended;
pub mod moodle;
pub mod names;
pub mod outputs;
mod piece;
mod project;
mod reference;
mod remarks;
mod sheet;
pub mod submissions;
pub mod unmarked;
pub mod worksheet;

pub use marker::Marker;
pub use sheet::{Mark, Sheet};
