//! A student's copy on disk.
//!
//! | module | job |
//! |---|---|
//! | `folder` | finding one, and bringing a blank back |
//! | `growth` | adding chapters, with `merge` for the files that are both the student's and ours |
//! | `format` | bringing a copy of an earlier release up to date |
//! | `backup` | keeping each file that those two change |
//! | `parcel` | what is handed in |
//! | `snapshot` | its files at one moment, and the student's functions in them |
//! | `checker` | building and running one step |
//! | `habits` | what to say of a line that is written as in C, OCaml or Python |
//! | `standing` | the verdicts so far, and the step being worked on |

mod backup;
mod checker;
mod folder;
pub mod format;
mod growth;
mod habits;
mod merge;
mod parcel;
mod snapshot;
mod standing;

pub use checker::Checker;
pub use folder::StudentCopy;
pub use parcel::{parcel, to_hand_in};
pub use standing::{Outlook, Row, Standing};
