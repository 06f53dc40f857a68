//! From a `FILE | GRID` argument to its puzzles.

use std::collections::VecDeque;
use std::ffi::OsStr;
use std::fmt::Display;
use std::io::{Cursor, ErrorKind, Read};
use std::path::Path;

use crate::cli::{Error, Result, Source, note};
use crate::input::{self, quote};
use crate::puzzle::{Entry, Puzzle, Reader, read};
use crate::support::language::tr;

/// The puzzles of a file, of standard input for `-`, or of the argument itself if it is a grid.
pub fn puzzles(argument: &OsStr) -> Result<Puzzles> {
    // Windows drops the dots that end a name, and so takes an empty grid for the current folder.
    let is_empty_grid =
        argument.len() > 2 && argument.as_encoded_bytes().iter().all(|&b| b == b'.');
    // Any other failure, such as a name too long for a file, leaves room for a grid.
    let is_a_file = match Path::new(argument).try_exists() {
        Ok(exists) => (exists && !is_empty_grid) || argument == "-",
        Err(error) => error.kind() == ErrorKind::PermissionDenied,
    };
    let grid = argument.to_str().filter(|_| !is_a_file).map(as_a_grid).transpose()?;
    let (source, bytes): (_, Box<dyn Read + Send>) = match grid {
        Some(grid) => (None, Box::new(Cursor::new(grid.to_owned()))),
        None => (Some(Source::new(argument)), Source::new(argument).open()?),
    };
    Ok(Puzzles { source, reader: read(bytes), seen: VecDeque::new(), remark: None })
}

/// An argument that names no file, unless it holds no grid either.
fn as_a_grid(text: &str) -> Result<&str> {
    let items: Vec<_> = read(text.as_bytes()).take(2).collect();
    let neither = tr!("no such file, and not a grid");
    match (&items[..], is_a_grid(text)) {
        ([Err(error)], true) => {
            Err(Error::new(format_args!("{}: {neither}: {}", quote(text), error.cause)))
        }
        ([Err(_), ..], false) => Err(Source::new(text).error(neither)),
        _ => Ok(text),
    }
}

/// Whether an argument that names no file was meant as a grid, perhaps a misshapen one.
fn is_a_grid(text: &str) -> bool {
    let length = text.chars().count();
    let wordy = text.chars().filter(|&sign| sign.is_lowercase() && sign != 'x').count();
    let has_extension = text.rsplit_once('.').is_some_and(|(_, extension)| {
        extension.len() >= 2 && extension.bytes().all(|b| b.is_ascii_lowercase() && b != b'x')
    });
    length > 255 || (length >= 9 && 8 * wordy < length && (length > 64 || !has_extension))
}

/// A stream of puzzles. An error names the file and the line, and more puzzles may follow it.
pub struct Puzzles {
    /// `None` for a grid given as the argument.
    source: Option<Source>,
    reader: Reader<Box<dyn Read + Send>>,
    /// What was read to tell one puzzle from several.
    seen: VecDeque<std::result::Result<Entry, input::Error>>,
    /// The last remark printed, which a file of many would repeat.
    remark: Option<String>,
}

impl Puzzles {
    /// The puzzle if it is the only one, or its error. If there are several, none is taken.
    pub fn only(&mut self) -> Result<Option<Puzzle>> {
        self.seen.extend(self.reader.by_ref().take(2));
        if self.seen.len() > 1 {
            return Ok(None);
        }
        let only = self.next().transpose()?;
        self.note_the_rest();
        Ok(only.map(|entry| entry.puzzle))
    }

    /// Names what was passed over after the last puzzle.
    fn note_the_rest(&mut self) {
        if let Some(remark) = self.reader.passed_over() {
            note(self.error(remark));
        }
    }

    /// What messages call the input.
    pub fn name(&self) -> String {
        self.source.as_ref().map_or(tr!("the grid"), Source::name)
    }

    /// An error that names the input.
    pub fn error(&self, cause: impl Display) -> Error {
        Error::new(format_args!("{}: {cause}", self.name()))
    }

    /// The next puzzle and its line, if it is a line of 81 cells that has already come.
    #[inline]
    pub fn next_common(&mut self) -> Option<(u64, [[u8; 9]; 9])> {
        if self.seen.is_empty() { self.reader.next_common() } else { None }
    }

    /// Whether `next` will give a 9×9 grid without waiting for a slow source.
    pub fn is_ready(&self) -> bool {
        !self.seen.is_empty() || self.reader.has_plenty()
    }
}

impl Iterator for Puzzles {
    type Item = Result<Entry>;

    fn next(&mut self) -> Option<Result<Entry>> {
        let item = self.seen.pop_front().or_else(|| self.reader.next());
        if item.is_none() {
            self.note_the_rest();
        }
        Some(match item? {
            Ok(entry) => {
                if let Some(remark) = entry.remark.as_ref().filter(|_| entry.remark != self.remark)
                {
                    note(self.error(input::Error::at(entry.line, remark)));
                    self.remark = Some(remark.clone());
                }
                Ok(entry)
            }
            Err(error) if self.source.is_none() => Err(self.error(error.cause)),
            Err(error) => Err(self.error(error)),
        })
    }
}
