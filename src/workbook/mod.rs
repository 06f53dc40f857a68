//! The classroom: running the graded steps, making a student's copy, and marking.
//!
//! | module | job |
//! |---|---|
//! | `runner` | what `cargo test` runs, here and in a copy |
//! | `contents` | the files that a copy is made of, embedded in the binary |
//! | `course` | the chapters, steps and hints, read from `exercises.md` |
//! | `source`, `exercise` | finding the functions in Rust text, and blanking them |
//! | `copy` | a student's copy: making it, testing it, resetting a step |
//! | `grade` | finding submissions, building each into a clean skeleton, and writing the marks |

pub mod contents;
pub(crate) mod copy;
pub mod course;
pub mod exercise;
pub(crate) mod grade;
pub mod runner;
mod source;

use std::fs;
use std::path::Path;

use crate::input::Lines;
use crate::support::error::{Error, InFile, Result};
use crate::support::files;

/// No answer to the workbook comes near this.
const LARGEST_SOURCE: usize = 1 << 20;
const SOURCE_TOO_LARGE: &str = "over the limit of 1 MB for a source file";

fn read_source(path: &Path) -> Result<String> {
    source_text(fs::File::open(path).in_file(path)?).map_err(|error| Error::in_file(path, error))
}

/// A student's file, with plain line endings, whatever saved it.
fn source_text(file: impl std::io::Read) -> Result<String> {
    let (mut lines, mut text) = (Lines::new(file, LARGEST_SOURCE), String::new());
    while let Some(line) = lines.next_line().map_err(Error::new)? {
        text.extend([line.text, "\n"]);
        if text.len() > LARGEST_SOURCE {
            return Err(Error::new(SOURCE_TOO_LARGE));
        }
    }
    Ok(text)
}

/// Writes a file, all or nothing, and the folders that lead to it.
fn write_file(path: &Path, text: &str) -> Result<()> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder).in_file(folder)?;
    files::write(path, text).in_file(path)
}
