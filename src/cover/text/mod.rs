//! Problems as text: Knuth's DLX format, or a matrix of 0s and 1s.
//!
//! In DLX text, the first line names the primary items, then `|` and the secondary ones. Each
//! later line is an option. A line that starts with `|` is a comment.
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

use std::io::Read;

use super::Problem;
use crate::input::{Error, Line, Lines};

pub(crate) use dlx::write;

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
    let wanted = |own| format.is_none_or(|format| format == own);
    let mut dlx = Attempt::new(dlx::Reader::default(), wanted(Format::Dlx));
    let mut matrix = Attempt::new(matrix::Reader::default(), wanted(Format::Matrix));
    let mut lines = Lines::new(source, LONGEST_LINE);
    while dlx.error.is_none() || matrix.error.is_none() {
        let Some(line) = lines.next_line()? else { break };
        if !line.text.trim_start().starts_with('|') && !line.text.trim().is_empty() {
            dlx.take(line);
            matrix.take(line);
        }
    }
    let is_a_matrix =
        format.map_or_else(|| seems_a_matrix(&dlx, &matrix), |is| is == Format::Matrix);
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

/// Of a text that neither reader takes, whether its author had a matrix in mind.
fn seems_a_matrix(dlx: &Attempt<dlx::Reader>, matrix: &Attempt<matrix::Reader>) -> bool {
    let line = |error: &Option<Error>| error.as_ref().and_then(|error| error.line);
    let is_a_table = dlx.problem.items().take(2).any(|k| dlx.problem.name(k).contains([',', ';']));
    is_a_table && dlx.problem.options().is_empty()
        || matrix.reader.has_met_a_row() && line(&matrix.error) >= line(&dlx.error)
}

/// The reader of one format.
trait Reader {
    const FORMAT: Format;

    /// Takes a line that is not blank, and adds to `problem` what it says.
    fn take(&mut self, text: &str, problem: &mut Problem) -> Result<(), String>;

    /// What a text that ends here lacks.
    fn lacks(problem: &Problem) -> Option<&'static str>;
}

/// A text so far, as one reader understands it.
struct Attempt<R> {
    reader: R,
    problem: Problem,
    error: Option<Error>,
    /// The line of the first option with no primary item, and how many there are.
    idle: Option<(u64, usize)>,
}

impl<R: Reader> Attempt<R> {
    fn new(reader: R, wanted: bool) -> Self {
        let error = (!wanted).then(|| Error::whole("not in the format that was asked for"));
        Self { reader, problem: Problem::new(), error, idle: None }
    }

    fn take(&mut self, line: Line<'_>) {
        if self.error.is_some() {
            return;
        }
        let problem = &mut self.problem;
        let before = problem.options().end;
        if let Err(cause) = self.reader.take(line.text, problem) {
            self.error = Some(Error::at(line.number, cause));
        }
        for option in before..problem.options().end {
            if !problem.items_of(option).iter().any(|&item| problem.is_primary(item)) {
                self.idle.get_or_insert((line.number, 0)).1 += 1;
            }
        }
    }

    fn finish(self) -> Result<Reading, Error> {
        if let Some(error) = self.error.or_else(|| R::lacks(&self.problem).map(Error::whole)) {
            return Err(error);
        }
        let warning = self.idle.map(|(line, count)| {
            let more = if count > 1 { format!(", like {} more", count - 1) } else { String::new() };
            format!("line {line}: this option has no primary item and is dropped{more}")
        });
        Ok(Reading { problem: self.problem, format: R::FORMAT, warnings: Vec::from_iter(warning) })
    }
}
