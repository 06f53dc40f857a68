//! The formats, and what the reader of each must do.

use crate::cover::Problem;

/// A way to write a problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Knuth's: a line of items, then a line for each option.
    Dlx,
    /// A row of 0s and 1s for each option, perhaps under a line of names. All items are primary.
    Matrix,
}

/// The reader of one format.
pub(super) trait FormatReader {
    const FORMAT: Format;

    /// Takes a line that is not blank, and adds to `problem` what it says.
    fn take(&mut self, text: &str, problem: &mut Problem) -> Result<(), String>;

    /// What a text that ends here lacks.
    fn lacks(problem: &Problem) -> Option<&'static str>;
}
