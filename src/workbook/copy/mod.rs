//! A student's copy on disk.

mod folder;

pub use folder::StudentCopy;
