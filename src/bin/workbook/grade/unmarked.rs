//! Why a row has no marks.

use std::io;

use backtracking::support::error::Error;

/// Only a submission that is at fault scores 0. The others have no score at all.
#[derive(Clone, Debug, PartialEq)]
pub enum Unmarked {
    /// It is damaged, or holds none of the workbook's functions.
    Theirs(String),
    /// The machine or the marking failed: a full disk, a tool that is missing.
    Ours(String),
    /// Two answers are possible, and only the teacher knows which holds. The text says what to do.
    Held(String),
    /// The student is on the roster, and handed nothing in.
    Absent,
}

impl Unmarked {
    /// The reason, in words.
    pub fn reason(&self) -> &str {
        match self {
            Self::Theirs(reason) | Self::Ours(reason) | Self::Held(reason) => reason,
            Self::Absent => backtracking::support::language::translated("nothing was handed in"),
        }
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
