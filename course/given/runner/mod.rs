//! What `cargo test` runs: each graded step in a process of its own, then the score.
//!
//! A *step* checks one function with plain asserts. It may use what `tools` offers; `recursion` to
//! find the call at fault in a search; and `judge` to follow one that tells its moves.
//!
//! `plan` lists the steps, `session` runs those that the `options` choose, each under the
//! `supervisor`, and a `finding` is what came of one. `report` prints them, or `events` does for an
//! editor. A student may also run their `own_tests`, and a step under a `debugger`. Their
//! `sources` are read through a `mask`.

mod debugger;
mod events;
mod finding;
mod judge;
pub mod mask;
mod options;
mod own_tests;
mod plan;
pub mod recursion;
mod report;
mod session;
mod sources;
pub mod supervisor;
mod tools;

pub use finding::{Finding, Verdict, run_step};
pub use judge::{Judge, Referee, solutions_of};
pub use own_tests::own_tests;
pub use plan::{Chapter, Setting, Step};
pub use recursion::Mistake;
pub use report::{RECORD, current, what_comes_next};
pub use session::{main, serve_step};
pub use supervisor::trying;
pub use tools::{Budget, SEED, TOO_MANY_CALLS, calls, printed, seeded, shrink, to_draw, trial};
