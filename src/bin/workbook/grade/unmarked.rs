//! Why a submission has no marks, and whose fault that is.

use std::io;

use backtracking::support::error::Error;

/// Only a submission that is at fault scores 0. After a fault of ours it has no score at all.
#[derive(Clone, Debug)]
pub enum Unmarked {
    /// It is damaged, over a limit, or holds none of the workbook's functions.
    Theirs(String),
    /// The machine or the marking failed: a full disk, a tool that is missing.
    Ours(String),
}

impl Unmarked {
    /// The reason, in words.
    pub fn reason(&self) -> &str {
        let (Self::Theirs(reason) | Self::Ours(reason)) = self;
        reason
    }
}

/// An error is ours unless it is known to be the student's.
impl From<Error> for Unmarked {
    fn from(error: Error) -> Self {
        Self::Ours(error.to_string())
    }
}

/// The system's errors are ours. The others tell of data that is damaged.
impl From<io::Error> for Unmarked {
    fn from(error: io::Error) -> Self {
        let blame = if error.raw_os_error().is_some() { Self::Ours } else { Self::Theirs };
        blame(error.to_string())
    }
}
