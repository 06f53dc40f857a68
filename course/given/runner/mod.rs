//! What `cargo test` runs: each graded step in a process of its own, then the score.
//!
//! A *step* checks one function with plain asserts. It may use what `tools` offers. `plan` lists
//! the steps, `session` runs those that the `options` choose, a `finding` is what came of one, and
//! `report` prints them. A student may also run their `own_tests`, and a step under a `debugger`.

mod debugger;
mod finding;
mod options;
mod own_tests;
mod plan;
mod report;
mod session;
mod sources;
pub mod supervisor;
mod tools;

pub use finding::{Finding, Verdict, run_step};
pub use own_tests::own_tests;
pub use plan::{Chapter, Setting, Step};
pub use report::{RECORD, current, what_comes_next};
pub use session::main;
pub use tools::{Budget, SEED, printed, seeded};

pub use supervisor::trying;
