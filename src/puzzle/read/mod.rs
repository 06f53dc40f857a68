//! Reading puzzles as people write them.
//!
//! There is no parser for each format. A line is parted from the code around it (`piece`), cut into
//! *marks*, one a cell (`mark`), and given a *kind*: a row, a whole grid, a border, prose (`line`).
//! Rows that belong together are a *block* (`gather`), which must be a square once its borders and
//! labels are set aside (`block`, `ruled`). Only then do the marks get their meaning (`alphabet`).
//! Variants have a format of their own (`described`).
//!
//! One rule holds throughout. Whatever looks like cells is used, or is known for what it is (a
//! label, a border, a comment, a solution), or is named in an error or a remark.

mod ahead;
mod alphabet;
mod block;
mod described;
mod gather;
mod line;
mod mark;
mod piece;
mod ruled;
mod typed;

use std::io::Read;

use crate::input::{Error, Lines, quote};
use crate::puzzle::{Game, Puzzle};
use ahead::{Ahead, Queue};
use alphabet::decode;
use described::Draft;
use gather::After;
use line::{Kind, Row, Rows};
use mark::Mark;

#[doc(hidden)]
pub use ahead::LONGEST_LINE;
pub use alphabet::Entry;
#[doc(hidden)]
pub use typed::read_rows;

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
    Reader { ahead: Ahead { lines, queue: Queue::default() }, past: Past::default() }
}

/// The iterator of [`read`]. Its memory does not grow with the text.
pub struct Reader<R> {
    ahead: Ahead<R>,
    past: Past,
}

/// What the text so far tells of the lines to come.
#[derive(Default)]
struct Past {
    /// How many puzzles and errors have been given.
    count: u64,
    after: After,
    /// Whether the last puzzle was a line of 81 cells, or had a map of regions.
    of_nine: bool,
    jigsaw: bool,
    /// The first lines of prose above the first puzzle, and their numbers.
    titles: Vec<(u64, String)>,
    /// Whether a label has announced a solution.
    solution_follows: bool,
    /// The first labelled solution. It is the puzzle if nothing else comes.
    solution: Option<Item>,
}

type Item = Result<Entry, Error>;

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Entry, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let is_first = self.past.count == 0;
        let mut item = self.find().or_else(|| is_first.then(|| self.nothing_found()))?;
        self.past.count += 1;
        match &mut item {
            Ok(Entry { remark, .. }) => {
                let remarks = remark.take().into_iter().chain(self.passed_over());
                *remark = remarks.reduce(|first, second| format!("{first}; {second}"));
            }
            Err(error) => self.ahead.queue.unused.retain(|&line| Some(line) != error.line),
        }
        Some(item)
    }
}

impl<R: Read> Reader<R> {
    /// Names the lines that look like cells, are not used, and are in no [`Entry::remark`] so far.
    /// Call it after the last puzzle.
    #[doc(hidden)]
    pub fn passed_over(&mut self) -> Option<String> {
        let lines = self.ahead.queue.unused.drain(..).map(|line| format!("line {line}"));
        let lines = lines.reduce(|first, second| format!("{first}, {second}"))?;
        Some(format!("something that looks like cells is passed over on {lines}"))
    }

    /// The next puzzle and its line, if it is 81 digits or dots that have already come from the
    /// source. Otherwise `next` has it. This neither waits nor allocates.
    #[inline]
    pub(crate) fn next_common(&mut self) -> Option<(u64, Rows)> {
        let past = &mut self.past;
        let found = if past.solution_follows { None } else { self.ahead.pop_common() }?;
        (past.count, past.after, past.of_nine) = (past.count + 1, After::Line, true);
        Some(found)
    }

    /// Whether so much has come from the source that `next` will not wait for a 9×9 grid.
    pub(crate) fn has_plenty(&self) -> bool {
        self.ahead.lines.waiting().len() >= 4096
    }

    fn find(&mut self) -> Option<Item> {
        loop {
            let item = match self.ahead.peek(0)? {
                Kind::Row(_) => self.ahead.gather(self.past.after).map(|rows| self.drawn(rows)),
                _ => self.single_line(),
            };
            let Some(item) = item else { continue };
            let is_full = item.as_ref().is_ok_and(|it| !it.puzzle.givens().digits().contains(&0));
            if !(std::mem::take(&mut self.past.solution_follows) && is_full) {
                return Some(item);
            }
            self.past.solution.get_or_insert(item);
        }
    }

    /// The puzzle of several lines: a jigsaw, if a map of regions comes under it.
    fn drawn(&mut self, rows: Result<Vec<Row>, Error>) -> Item {
        (self.past.after, self.past.of_nine) = (After::Grid, false);
        let rows = rows?;
        let entry = decode(&block::marks_of(&rows), |row| rows[row].line)?;
        // Looking past an empty line would hold back the answers to a slow source.
        let reach = if self.past.count == 0 || self.past.jigsaw { 3 } else { 0 };
        let regions = self.ahead.map_of_regions(rows.len(), reach);
        self.past.jigsaw = regions.is_some();
        let jigsaw = |rules| Puzzle::new(Game::Jigsaw, entry.puzzle.givens().clone(), rules);
        Ok(Entry { puzzle: regions.map(jigsaw).unwrap_or(entry.puzzle), ..entry })
    }

    /// The puzzle of one line. Among lines of 81 cells, one of 64 is cut short, not an 8×8 grid.
    fn listed(&mut self, line: u64, marks: Result<Vec<Mark>, String>) -> Item {
        self.past.after = After::Line;
        let marks = marks.map_err(|cause| Error::at(line, cause))?;
        let count = marks.len();
        if self.past.of_nine && count < 81 && !mark::make_a_small_puzzle(&marks) {
            return Err(Error::at(line, format!("{count} cells, where the lines before have 81")));
        }
        if self.past.count == 0 && alphabet::place_candidates(&marks) {
            self.ahead.queue.ended = true;
            return Err(Error::at(line, alphabet::PENCIL_MARKS));
        }
        let entry = decode(&marks, |_| line)?;
        self.past.of_nine = count == 81;
        // This is a list of puzzles, so whatever comes next is a bad line, not a binary file.
        self.ahead.lines.forgive();
        Ok(entry)
    }

    fn single_line(&mut self) -> Option<Item> {
        if let Some((line, marks)) = self.ahead.column_of_cells() {
            self.past.after = After::Grid;
            return Some(decode(&marks, |_| line));
        }
        let wrapped = self.past.count == 0 && self.ahead.join_wrapped();
        let remark = wrapped.then(|| "this line and the rest are read as one grid".into());
        let with_remark = |entry: Entry| Entry { remark: remark.or(entry.remark), ..entry };
        let (line, kind) = self.ahead.queue.kinds.pop_front()?;
        match kind {
            Kind::Whole(marks) => Some(self.listed(line, marks).map(with_remark)),
            Kind::Prose(text) => self.prose(line, text).map(Err),
            Kind::Described(draft) => Some(self.described(line, draft)),
            Kind::Fatal(error) => Some(Err(error)),
            _ => None,
        }
    }

    /// Passes over a title. In a list of a puzzle a line, prose is rather a puzzle gone wrong.
    fn prose(&mut self, line: u64, text: String) -> Option<Error> {
        let past = &mut self.past;
        let wording = |text: &str| text.replace(|sign: char| !sign.is_alphabetic(), "");
        // Above the first puzzle, a bare `solution` is rather the title of a list.
        let is_bare = past.count > 0 && wording(&text).eq_ignore_ascii_case("solution");
        let is_a_label = is_bare || text.contains(['=', '{', '[', '<']) || text.contains("\":");
        past.solution_follows |= is_a_label && piece::names_a_solution(&text);
        if past.count == 0 {
            past.titles.extend((past.titles.len() < 16).then_some((line, text)));
            return None;
        }
        let repeats_a_title = past.titles.iter().any(|(_, title)| wording(title) == wording(&text));
        if is_a_label || repeats_a_title || past.after == After::Grid {
            return None;
        }
        let next = self.ahead.past_text(32);
        let harmless = match self.ahead.peek(next) {
            None => past.count == 1,
            Some(Kind::Row(row)) => !mark::fill_a_grid(&row.marks) && row.is_solid(),
            Some(kind) => matches!(kind, Kind::Described(_)),
        };
        let advice = "is not a puzzle; if it is a comment, start it with #";
        (!harmless).then(|| Error::at(line, format!("{} {advice}", quote(&text))))
    }

    /// Reads up to the next header, even after an error, so that the next puzzle is read too.
    fn described(&mut self, start: u64, mut draft: Result<Draft, Error>) -> Item {
        (self.past.after, self.past.of_nine) = (After::Grid, false);
        while let Some(line) = self.ahead.lines.next_line()? {
            let text = piece::without_comment(line.text).trim();
            if described::sizes(text).is_some() {
                self.ahead.queue.take_in(line);
                break;
            }
            if let (Ok(sound), false) = (&mut draft, text.is_empty()) {
                sound.add(text).unwrap_or_else(|cause| draft = Err(Error::at(line.number, cause)));
            }
        }
        Ok(Entry { line: start, puzzle: draft?.finish(), remark: None })
    }

    fn nothing_found(&mut self) -> Item {
        let expected = "no puzzle: expected 9 rows of 9 cells or 81 cells";
        self.past.solution.take().unwrap_or(Err(match self.past.titles.first() {
            None => Error::whole("no puzzle: it is empty, or holds only comments and borders"),
            Some((line, text)) => Error::at(*line, format!("{expected}, not {}", quote(text))),
        }))
    }
}
