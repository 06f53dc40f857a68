//! A student's copy on disk.
//!
//! | module | job |
//! |---|---|
//! | `folder` | making one, finding one, and bringing a blank back |
//! | `growth` | adding chapters, with `merge` for the files that are both the student's and ours |
//! | `parcel` | what is handed in |
//! | `snapshot` | its files at one moment, and the student's functions in them |
//! | `checker` | building and running one step, which gives an `account` |
//! | `standing` | the verdicts so far, and the step being worked on |

mod account;
mod checker;
mod folder;
mod growth;
mod habits;
mod merge;
mod parcel;
mod snapshot;
mod standing;

pub use account::{Account, Breakage};
pub use checker::{Checker, Halt, POLL};
pub use folder::{StudentCopy, from_a_later_release};
pub use growth::grow;
pub use parcel::to_hand_in;
pub use snapshot::Snapshot;
pub use standing::{Outlook, Standing};
