//! Marking.
//!
//! | question | module |
//! |---|---|
//! | who? | `class` finds each `submission`, by its `platform`, the `roster` or its name, and may have `doubts` |
//! | what did they hand in? | `handed_in` reads it, through any `archive` |
//! | what was set? | `assignment` |
//! | which version counts? | `version`; `project` sets it in our library |
//! | what does it earn? | the `marker` leads a `marking`; `in_rust`, that may need a `mended` build, of `draft`s made of `piece`s |
//!
//! Each student gets a `sheet`, with `remarks`; or is `unmarked`. `marks` turns the sheets into
//! points, with the teacher's say from `adjust`. The teacher reads them in a `summary` and a `page`,
//! and a student in a `report`, which `moodle` and `gradescope` carry back.

pub mod adjust;
pub mod archive;
pub mod assignment;
pub mod class;
pub mod csv;
mod doubts;
mod draft;
pub mod gradescope;
pub mod handed_in;
mod in_rust;
mod likeness;
mod marker;
pub mod marking;
mod marks;
mod mended;
pub mod moodle;
pub mod names;
mod page;
mod piece;
mod platform;
pub mod project;
mod remarks;
pub mod report;
pub mod roster;
pub mod sheet;
pub mod submission;
pub mod summary;
pub mod unmarked;
pub mod version;
pub mod worksheet;

pub use marker::{Builder, Marker};
pub use marks::Marks;
pub use page::page;
pub use piece::STAND_INS;
pub use sheet::Sheet;
