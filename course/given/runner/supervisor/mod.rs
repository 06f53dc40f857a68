//! Running a student's code, which may be endless or fatal, and learning how it ended.
//!
//! The code runs in a process of its own, the *child*, so that an endless loop, a stack overflow
//! or a call to `exit` harms nothing else. The *parent* starts it with [`supervise`]; the child
//! calls [`serve`], and sends the parent [`Record`]s. The graded steps, marking and a student's
//! replay all work this way.

mod child;
mod parent;
mod record;
mod watchdog;
pub mod wire;

pub use child::{attempt, conclude, printed, rehearse, report, serve, sign_of_life, trying};
pub use parent::{Outcome, supervise, transcribe};
pub use record::{Ending, Place, Record};
