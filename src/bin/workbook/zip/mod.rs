//! Zip archives, read and written.
//!
//! An archive is its files' data, one after another, then a *directory* that lists them, then an
//! *end record* that says where the directory is. Each file is read on its own, so a damaged one
//! spoils no other. Nothing here creates a file under a name that an archive gives.

mod format;
mod inflate;
mod read;
mod write;

#[cfg(test)]
pub use format::checksum;
pub use read::{Entry, EntryKind, entries};
pub use write::write;
