//! The course as data. Ours and a teacher's are read by the same code; ours is merely embedded.
//!
//! A course is a `folder` with a `course.txt`, which holds its `settings`, and a folder for each
//! `chapter`. A chapter's `manifest` lists its steps and its files. Each `exercise` is marked by a
//! comment in the file of its worked solution, and has its hints in the chapter's `text`.
//! A teacher's chapter goes through some `checks` as it is read. Our own chapters can be had in
//! another `language`.

mod chapter;
mod checks;
mod code;
mod exercise;
mod folder;
pub mod language;
pub mod manifest;
pub mod settings;
pub mod text;
mod whole;

pub use backtracking::cli::Language;
pub use chapter::{Chapter, File, HIDDEN, MANIFEST};
pub use code::Code;
pub use exercise::{Exercise, MARKER, split_off_helpers};
pub use folder::Folder;
pub use manifest::Step;
pub use settings::{SETTINGS, language_set_in};
pub use whole::Course;
