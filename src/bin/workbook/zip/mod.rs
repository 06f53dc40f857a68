//! Zip archives, read and written.
//!
//! An archive is its files' data, one after another, then a *directory* that lists them, then an
//! *end record* that says where the directory is. Each file is read on its own, so a damaged one
//! spoils no other. Nothing here creates a file under a name that an archive gives.
//!
//! ```
//! use backtracking::support::zip;
//!
//! let mut archive = std::io::Cursor::new(Vec::new());
//! zip::write([("tp/élève.rs", "fn main() {}")], &mut archive)?;
//!
//! let (entries, mut text) = (zip::entries(&mut archive)?, Vec::new());
//! entries[0].extract(&mut archive, &mut text)?;
//! assert_eq!((&entries[0].name[..], &text[..]), ("tp/élève.rs", &b"fn main() {}"[..]));
//! # Ok::<(), std::io::Error>(())
//! ```

mod format;
mod inflate;
mod read;
mod write;

#[cfg(test)]
pub use format::checksum;
pub use read::{Entry, Kind, entries};
pub use write::write;
