//! Reading puzzles as people write them.
//!
//! There is no parser for each format. A text is cut into lines, or into the lists between its
//! `brackets`. Each loses the `code` around its cells, is cut into a `token` a cell, and is found
//! to be a row, a border or prose (`line`). Rows are `gather`ed in a `block`, which must be a
//! square once its labels are set aside. The `alphabet` then gives the tokens their meaning, and
//! `pair` joins a puzzle to its solution. A `variant` has a format of its own.
//!
//! Whatever looks like cells is used, or is known for what it is, or is named to the user.

mod alphabet;
mod block;
mod brackets;
mod code;
mod gather;
mod line;
mod pair;
mod ruled;
mod token;
mod typed;
mod variant;

use std::io::Read;

use crate::input::{Error, Line, Lines};
use brackets::Splitter;
use gather::Gatherer;
use line::{Content, LONGEST_LINE, Rows};
use variant::Builder;

pub use alphabet::Entry;
pub use typed::read_rows;

/// How the sections that hold no puzzle begin, such as `[State]` in an `.sdk` file.
const ASIDES: [&str; 6] = ["[state]", "[solution]", "[pencil", "[candidates", "[colo", "[notes]"];

/// The puzzles of a text, in order, recognised by content and read as they are asked for.
///
/// A puzzle is a grid on one line or a row a line, from 4×4 up, or a variant described by `g`,
/// `u`, `o` and `s` lines. Titles, comments, borders, ids and solutions beside their puzzles are
/// passed over. A puzzle that cannot be read is an error in its place, and those after it still
/// come. A text with no puzzle gives one error.
///
/// ```
/// use backtracking::puzzle::{Format, read};
///
/// let text = "Two small ones\n\n1.|..\n..|2.\n--+--\n.3|..\n..|.4\n\n1,,,\n,,2,\n,3,,\n,,,5\n";
/// let mut puzzles = read(text.as_bytes());
/// let first = puzzles.next().unwrap()?.puzzle;
/// assert_eq!(first.givens().written(Format::Line), "1.....2..3.....4\n");
/// assert_eq!(puzzles.next().unwrap().unwrap_err().line, Some(12));
/// assert!(puzzles.next().is_none());
/// # Ok::<(), backtracking::input::Error>(())
/// ```
pub fn read<R: Read>(source: R) -> Reader<R> {
    let lines = Lines::new(source, LONGEST_LINE);
    let (splitter, gatherer) = Default::default();
    Reader { lines, splitter, gatherer, sizes: None, is_aside: false, is_in_a_list: false }
}

/// The iterator of [`read`]. Its memory does not grow with the text.
pub struct Reader<R> {
    lines: Lines<R>,
    splitter: Splitter,
    gatherer: Gatherer,
    /// The last line that was not empty, if it was three numbers: a `g` line may come next.
    sizes: Option<variant::Header>,
    /// Whether the lines are those of one of the [`ASIDES`].
    is_aside: bool,
    /// Whether the last puzzle was a line of 81 cells, and nothing waits for the next.
    is_in_a_list: bool,
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Entry, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.gatherer.pairs.ready.is_empty() && !self.gatherer.pairs.has_ended {
            self.read_line(false);
        }
        self.gatherer.pairs.ready.pop_front()
    }
}

impl<R: Read> Reader<R> {
    /// Names the lines that look like cells, are not used, and are in no [`Entry::remark`] so far.
    /// Call it after the last puzzle.
    #[doc(hidden)]
    pub fn passed_over(&mut self) -> Option<String> {
        self.gatherer.pairs.passed_over()
    }

    /// The next puzzle and its line, if it is 81 digits or dots that have already come from the
    /// source. Otherwise `next` has it. This neither waits nor allocates.
    #[inline]
    #[doc(hidden)]
    pub fn next_common(&mut self) -> Option<(u64, Rows)> {
        let is_due = self.is_in_a_list && self.gatherer.pairs.ready.is_empty();
        let found = if is_due && self.lines.has_line() { self.read_line(true) } else { None }?;
        self.gatherer.pairs.count += 1;
        Some(found)
    }

    /// Whether so much has come from the source that `next` will not wait for a 9×9 grid.
    #[doc(hidden)]
    pub fn has_plenty(&self) -> bool {
        self.lines.waiting().len() >= 4096
    }

    /// Sends a line down the pipeline, or gives it back if it is common and that `is_wanted`.
    #[inline]
    fn read_line(&mut self, is_wanted: bool) -> Option<(u64, Rows)> {
        match self.lines.next_line() {
            Ok(Some(Line { number, text, .. })) => {
                if let Some(rows) = line::common(text).filter(|_| is_wanted) {
                    return Some((number, rows));
                }
                let text = text.to_owned();
                self.take_line(number, &text);
            }
            Ok(None) => self.splitter.interrupt(Content::End),
            Err(error) => self.splitter.interrupt(Content::Item(Err(error))),
        }
        self.splitter.contents.drain(..).for_each(|content| self.gatherer.take(content));
        let is_idle = !self.splitter.is_inside() && self.gatherer.release_if_idle();
        let is_plain = !self.is_aside && !self.gatherer.is_labelled;
        self.is_in_a_list = is_idle && is_plain && self.gatherer.list_of == Some(81);
        if self.gatherer.list_of.is_some() {
            // In a list of puzzles, whatever comes next is a bad line, not a binary file.
            self.lines.forgive();
        }
        None
    }

    /// Gives a line to the splitter, unless it opens a variant, which it then reads.
    fn take_line(&mut self, number: u64, text: &str) {
        let bare = code::without_comment(text).trim();
        if let Some(variant) = Builder::open(self.sizes, number, bare) {
            let item = self.variant(variant);
            return self.splitter.interrupt(Content::Item(item));
        }
        if !bare.is_empty() {
            self.sizes = variant::sizes(bare).map(|sizes| (number, sizes));
        }
        if bare.starts_with('[') && bare.bytes().skip(1).take(3).all(|b| b.is_ascii_alphabetic()) {
            self.is_aside = ASIDES.iter().any(|aside| bare.to_lowercase().starts_with(aside));
        }
        if !self.is_aside {
            self.splitter.take_line(number, &code::undressed(text));
        }
    }

    /// Reads up to the next header, even after an error, so that the next puzzle is read too.
    fn variant(&mut self, mut variant: Result<Builder, Error>) -> Result<Entry, Error> {
        while let Some(line) = self.lines.next_line()? {
            let text = code::without_comment(line.text).trim();
            self.sizes = variant::sizes(text).map(|sizes| (line.number, sizes));
            if self.sizes.is_some() {
                break;
            }
            if let (Ok(sound), false) = (&mut variant, text.is_empty()) {
                sound.add(text).unwrap_or_else(|why| variant = Err(Error::at(line.number, why)));
            }
        }
        variant.map(Builder::finish)
    }
}
