//! The one error of the binaries and their tools: a line for a person to read.

use std::fmt::{self, Display};
use std::io;
use std::path::Path;

/// What stops a command, with exit code 2.
#[derive(Debug)]
pub struct Error(String);

/// What a command's functions return.
pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    /// An error in these words.
    pub fn new(cause: impl Display) -> Self {
        Self(cause.to_string())
    }

    /// An error in this file.
    pub fn in_file(path: &Path, cause: impl Display) -> Self {
        Self(format!("{}: {cause}", path.display()))
    }
}

/// Names the file in the error of an operation on it.
pub trait InFile<T> {
    /// The same result, with `path` in its error.
    fn in_file(self, path: &Path) -> Result<T>;
}

impl<T> InFile<T> for io::Result<T> {
    fn in_file(self, path: &Path) -> Result<T> {
        self.map_err(|error| Error::in_file(path, error))
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// For `?` on writes to standard output. A file's error must name it: see [`InFile`].
impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self(format!("cannot write the output: {error}"))
    }
}
