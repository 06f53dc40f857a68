//! Marking.
//!
//! `submissions` finds each student's source files, and `project` sets them in the library of the
//! `reference`. The `marker` builds that and runs the steps. For the steps left it tries a
//! `mended` build, whose files are `draft`s made of `piece`s. Each student gets a `sheet`, with
//! `remarks` for the teacher, on the code and on its `origin`.
//!
//! `marks` turns the sheets into points, with the teacher's say from `adjust`. The teacher reads
//! them in a `summary` and a `page`, and a student in a `report`, which `moodle` and `gradescope`
//! carry back.

pub mod adjust;
mod answers;
pub(super) mod archive;
pub mod csv;
mod draft;
pub mod gradescope;
mod likeness;
mod marker;
mod marks;
mod mended;
pub mod moodle;
pub mod names;
pub mod origin;
mod page;
mod piece;
mod project;
mod reference;
mod remarks;
pub mod report;
pub mod sheet;
pub mod submissions;
pub mod summary;
pub mod unmarked;
pub mod worksheet;

pub use marker::Marker;
pub use marks::Marks;
pub use page::page;
pub use sheet::Sheet;
