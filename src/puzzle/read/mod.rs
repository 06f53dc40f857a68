//! Reading puzzles as people write them.
//!
//! There is no parser for each format. A line is cut into *marks*, one a cell (`mark`), and given
//! a *kind*: a row, a whole grid, a border, prose (`line`). Rows that belong together are a *block*
//! (`gather`), which must be a square once its borders and labels are set aside (`block`, `ruled`).
//! Only then do the marks get their meaning (`alphabet`). Variants have a format of their own
//! (`described`).

mod ahead;
mod alphabet;
mod block;
mod described;
mod gather;
mod line;
mod mark;
mod ruled;
mod typed;

use std::io::Read;

use super::Puzzle;
use crate::input::{Error, quote};
use ahead::Ahead;
use described::Draft;
use gather::{After, Found};
use line::Kind;
use mark::Mark;

pub(crate) use typed::read_rows;

/// A grid as the TP holds it: 0 is an empty cell.
type Rows = [[u8; 9]; 9];

pub(crate) const LONGEST_LINE: usize = 1 << 20;

/// Fewer cells on a line are more likely a number in a title.
const SMALLEST_SIDE: usize = 4;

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
    Reader {
        ahead: Ahead::new(source),
        count: 0,
        after: After::Nothing,
        titles: Vec::new(),
        solution_follows: false,
    }
}

/// A puzzle that has been read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The line where it starts, from 1.
    pub line: u64,
    /// The puzzle.
    pub puzzle: Puzzle,
    /// What a person should be told of how its symbols were read.
    pub remark: Option<String>,
}

/// The iterator of [`read`]. Its memory does not grow with the text.
pub struct Reader<R> {
    ahead: Ahead<R>,
    /// How many puzzles and errors have been given.
    count: u64,
    after: After,
    /// The first lines of prose above the first puzzle, and their numbers.
    titles: Vec<(u64, String)>,
    /// Whether a title has announced the solution of the last puzzle.
    solution_follows: bool,
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Entry, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let item = self.find().or_else(|| (self.count == 0).then(|| Err(self.nothing_found())))?;
        self.count += 1;
        Some(item)
    }
}

impl<R: Read> Reader<R> {
    /// The next puzzle and its line, if it is 81 digits or dots that have already come from the
    /// source. Otherwise `next` has it. This neither waits nor allocates.
    #[inline]
    pub(crate) fn next_common(&mut self) -> Option<(u64, Rows)> {
        if self.solution_follows {
            return None;
        }
        let found = self.ahead.pop_common()?;
        self.count += 1;
        self.after = After::Line { of_nine: true };
        Some(found)
    }

    /// Whether so much has come from the source that `next` will not wait for a 9×9 grid.
    pub(crate) fn has_plenty(&self) -> bool {
        self.ahead.lines.waiting().len() >= 4096
    }

    fn find(&mut self) -> Option<Result<Entry, Error>> {
        loop {
            let item = match self.ahead.peek(0)? {
                Kind::Row(_) => self.rows(),
                _ => match self.ahead.column_of_cells() {
                    Some((line, marks)) => {
                        self.after = After::Grid;
                        Some(entry(&marks, |_| line))
                    }
                    None => self.single_line(),
                },
            };
            let Some(item) = item else { continue };
            let is_full = |entry: &Entry| !entry.puzzle.givens().digits().contains(&0);
            if !(std::mem::take(&mut self.solution_follows) && item.as_ref().is_ok_and(is_full)) {
                return Some(item);
            }
        }
    }

    fn rows(&mut self) -> Option<Result<Entry, Error>> {
        match self.ahead.gather(self.after) {
            Found::Nothing => None,
            Found::Line(row) => Some(self.listed(row.line, Ok(row.marks))),
            Found::Grid(rows) => {
                self.after = After::Grid;
                Some(rows.and_then(|rows| {
                    let marks = rows.iter().flat_map(|row| &row.marks);
                    entry(&marks.copied().collect::<Vec<_>>(), |row| rows[row].line)
                }))
            }
        }
    }

    /// The puzzle of one line. Among lines of 81 cells, one of 64 is cut short, not an 8×8 grid.
    fn listed(&mut self, line: u64, marks: Result<Vec<Mark>, String>) -> Result<Entry, Error> {
        let of_nine = self.after == After::Line { of_nine: true };
        self.after = After::Line { of_nine };
        let marks = marks.map_err(|cause| Error::at(line, cause))?;
        let count = marks.len();
        if of_nine && count < 81 && !mark::make_a_small_puzzle(&marks) {
            return Err(Error::at(line, format!("{count} cells, where the lines before have 81")));
        }
        let entry = entry(&marks, |_| line)?;
        self.after = After::Line { of_nine: count == 81 };
        // This is a list of puzzles, so whatever comes next is a bad line, not a binary file.
        self.ahead.lines.forgive();
        Ok(entry)
    }

    fn single_line(&mut self) -> Option<Result<Entry, Error>> {
        let (line, kind) = self.ahead.pop()?;
        match kind {
            // In a list, short lines are rather puzzles cut short.
            Kind::Whole(Ok(start)) if self.count == 0 => {
                Some(match self.ahead.unwrap_grid(&start) {
                    Some(marks) => {
                        let remark = Some("this line and the rest are read as one grid".into());
                        self.listed(line, Ok(marks)).map(|entry| Entry { remark, ..entry })
                    }
                    None => self.listed(line, Ok(start)),
                })
            }
            Kind::Whole(marks) => Some(self.listed(line, marks)),
            Kind::Prose(text) => self.prose(line, text).map(Err),
            Kind::Header(sizes, next_line, text) => {
                let draft = Draft::new(sizes).map_err(|cause| Error::at(line, cause));
                Some(self.described(line, draft.and_then(|draft| draft.with(next_line, &text))))
            }
            Kind::Fatal(error) => Some(Err(error)),
            _ => None,
        }
    }

    /// Passes over a title. In a list of a puzzle a line, prose is rather a puzzle gone wrong.
    fn prose(&mut self, line: u64, text: String) -> Option<Error> {
        let wording = |text: &str| text.replace(|sign: char| !sign.is_alphabetic(), "");
        if self.count == 0 {
            if self.titles.len() < 16 {
                self.titles.push((line, text));
            }
            return None;
        }
        if wording(&text).eq_ignore_ascii_case("solution") {
            self.solution_follows = true;
            return None;
        }
        if self.after == After::Grid
            || self.titles.iter().any(|(_, title)| wording(title) == wording(&text))
        {
            return None;
        }
        let is_text = |kind: &Kind| matches!(kind, Kind::Prose(_) | Kind::Gap);
        let next = (0..32).find(|&distance| !self.ahead.peek(distance).is_some_and(is_text));
        let harmless = match self.ahead.peek(next.unwrap_or(32)) {
            None => self.count == 1,
            Some(Kind::Row(row)) => !mark::fill_a_grid(&row.marks) && row.is_solid(),
            Some(kind) => matches!(kind, Kind::Section(_) | Kind::Header(..)),
        };
        (!harmless).then(|| Error::at(line, line::no_puzzle(&text)))
    }

    /// Reads up to the next header, even after an error, so that the next puzzle is read too.
    fn described(&mut self, start: u64, mut draft: Result<Draft, Error>) -> Result<Entry, Error> {
        self.after = After::Grid;
        while let Some(line) = self.ahead.lines.next_line()? {
            let text = line::without_comment(line.text).trim();
            if described::sizes(text).is_some() {
                self.ahead.queue.take_in(line);
                break;
            }
            if !text.is_empty() {
                draft = draft.and_then(|draft| draft.with(line.number, text));
            }
        }
        let puzzle = draft?.finish().map_err(|cause| Error::at(start, cause))?;
        Ok(Entry { line: start, puzzle, remark: None })
    }

    fn nothing_found(&self) -> Error {
        match self.titles.first() {
            None => Error::whole("no puzzle: it is empty, or holds only comments and borders"),
            Some((line, text)) => {
                let text = quote(text);
                let cause =
                    format!("no puzzle: expected 9 rows of 9 cells or 81 cells, not {text}");
                Error::at(*line, cause)
            }
        }
    }
}

/// The plain Sudoku that these marks spell. `line_of` gives the line of each of its rows.
fn entry(marks: &[Mark], line_of: impl Fn(usize) -> u64) -> Result<Entry, Error> {
    let (grid, remark) =
        alphabet::decode(marks).map_err(|fault| Error::at(line_of(fault.row), fault.cause))?;
    Ok(Entry { line: line_of(0), puzzle: Puzzle::sudoku(grid), remark })
}
