//! Problems as text: Knuth's DLX format, or a matrix of 0s and 1s.
//!
//! In DLX text, the first line names the primary items, then `|` and the secondary ones. Each
//! later line is an option. A line that starts with `|` or `//` is a comment.
//!
//! ```
//! use backtracking::cover::text::{self, Format};
//!
//! let dlx = text::read("a b | x\na x\nb x\nb\n".as_bytes(), None)?;
//! assert_eq!((dlx.format, dlx.problem.options().len()), (Format::Dlx, 3));
//!
//! let matrix = text::read("1 0 1\n0 1 0\n".as_bytes(), None)?;
//! assert_eq!((matrix.format, matrix.problem.items_of(0)), (Format::Matrix, &[0, 2][..]));
//! # Ok::<(), backtracking::input::Error>(())
//! ```

mod dlx;
mod matrix;

use std::borrow::Cow;
use std::io::Read;

use super::Problem;
use crate::input::{Error, Lines, quote};

#[doc(hidden)]
pub use dlx::write;

/// Room for the names of the most items that a problem may have.
const LONGEST_LINE: usize = 32 << 20;

/// A way to write a problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Knuth's: a line of items, then a line for each option.
    Dlx,
    /// A row of 0s and 1s for each option, perhaps under a line of names. All items are primary.
    Matrix,
}

/// What a text turned out to hold.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reading {
    /// The problem, with its items and options in the text's order.
    pub problem: Problem,
    /// How it was written.
    pub format: Format,
    /// What its author may not have meant.
    pub warnings: Vec<String>,
}

/// Reads a problem in this format, or with `None` in the format that its content shows.
pub fn read(source: impl Read, format: Option<Format>) -> Result<Reading, Error> {
    // Both readers follow the text, each until its first error: seldom past the second line.
    let [mut dlx, mut matrix] = [Format::Dlx, Format::Matrix].map(|it| Attempt::new(it, format));
    let (mut options, mut rows) = (dlx::Reader::default(), matrix::Reader::default());
    let mut lines = Lines::new(source, LONGEST_LINE);
    while dlx.error.is_none() || matrix.error.is_none() {
        let Some(line) = lines.next_line()? else { break };
        let text =
            if line.is_latin1 { with_bytes_spelt(line.text).into() } else { Cow::from(line.text) };
        let start = text.trim_start();
        if !(start.is_empty()
            || start.starts_with('|')
            || start.starts_with("// ")
            || start == "//")
        {
            dlx.take(line.number, |problem| options.take(&text, problem));
            matrix.take(line.number, |problem| rows.take(&text, problem));
        }
    }
    // Almost any single line is a line of items, so that reading needs an option to bear it out.
    if dlx.problem.options().is_empty() && rows.has_met_a_row {
        return matrix.finish();
    }
    let is_a_matrix = format.map_or_else(
        || seems_a_matrix(&dlx, &matrix, rows.has_met_a_row),
        |is| is == Format::Matrix,
    );
    match (dlx.finish(), matrix.finish()) {
        (Ok(reading), Err(_)) | (Err(_), Ok(reading)) => Ok(reading),
        (Ok(_), Ok(mut reading)) => {
            let doubt = "read as a 0/1 matrix, though it could be DLX text; --format says which";
            reading.warnings.push(doubt.into());
            Ok(reading)
        }
        (Err(dlx), Err(matrix)) => Err(if is_a_matrix { matrix } else { dlx }),
    }
}

/// Knuth's programs make names of any bytes, some of which Latin-1 has for spaces and control
/// characters. This writes those as `\xA0`.
fn with_bytes_spelt(text: &str) -> String {
    let spell = |sign: char| match sign {
        '\u{7f}'..='\u{a0}' => format!("\\x{:02X}", sign as u32),
        _ => sign.into(),
    };
    text.chars().map(spell).collect()
}

/// Why a problem can have no solution, if that is more likely a slip than what its author meant.
fn doubt(problem: &Problem) -> Option<String> {
    if problem.options().is_empty() {
        let first = quote(problem.name(0));
        return Some(format!(
            "there is no option at all: the only line, from {first} on, is read as the items"
        ));
    }
    let mut is_held = vec![false; problem.items().len()];
    problem
        .options()
        .flat_map(|option| problem.items_of(option))
        .for_each(|&item| is_held[item] = true);
    let item = problem.items().find(|&item| problem.is_primary(item) && !is_held[item])?;
    Some(format!("no option holds the item {}, so there is no solution", quote(problem.name(item))))
}

/// Of a text that neither reader takes, whether its author had a matrix in mind.
fn seems_a_matrix(dlx: &Attempt, matrix: &Attempt, has_a_row: bool) -> bool {
    let line = |error: &Option<Error>| error.as_ref().and_then(|error| error.line);
    let is_a_table = dlx.problem.items().take(2).any(|k| dlx.problem.name(k).contains([',', ';']));
    is_a_table && dlx.problem.options().is_empty()
        || has_a_row && line(&matrix.error) >= line(&dlx.error)
}

/// A text so far, as one reader understands it.
struct Attempt {
    format: Format,
    problem: Problem,
    error: Option<Error>,
    /// The line of the first option with no primary item, and how many there are.
    idle: Option<(u64, usize)>,
}

impl Attempt {
    fn new(format: Format, wanted: Option<Format>) -> Self {
        let other = wanted.filter(|&wanted| wanted != format);
        let error = other.map(|_| Error::whole("not in the format that was asked for"));
        Self { format, problem: Problem::new(), error, idle: None }
    }

    fn take(&mut self, line: u64, read: impl FnOnce(&mut Problem) -> Result<(), String>) {
        if self.error.is_some() {
            return;
        }
        let problem = &mut self.problem;
        let before = problem.options().end;
        if let Err(cause) = read(problem) {
            self.error = Some(Error::at(line, cause));
        }
        for option in before..problem.options().end {
            if !problem.items_of(option).iter().any(|&item| problem.is_primary(item)) {
                self.idle.get_or_insert((line, 0)).1 += 1;
            }
        }
    }

    fn finish(self) -> Result<Reading, Error> {
        let lack = match self.format {
            Format::Dlx if self.problem.items().is_empty() => {
                Some("no problem here: expected a line of items, or a matrix of 0s and 1s")
            }
            Format::Matrix if self.problem.options().is_empty() => Some("no row of 0s and 1s here"),
            _ => None,
        };
        if let Some(error) = self.error.or(lack.map(Error::whole)) {
            return Err(error);
        }
        let warning = self.idle.map(|(line, count)| {
            let more = if count > 1 { format!(", like {} more", count - 1) } else { String::new() };
            format!("line {line}: this option has no primary item and is dropped{more}")
        });
        let warnings = warning.into_iter().chain(doubt(&self.problem)).collect();
        Ok(Reading { problem: self.problem, format: self.format, warnings })
    }
}
