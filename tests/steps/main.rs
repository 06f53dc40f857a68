//! The graded steps, run on the worked solutions. The build script lists them, from `course/`.

#[path = "../../course/given/runner/mod.rs"]
#[allow(dead_code, unused_imports, reason = "a copy and `workbook` use the rest")]
mod runner;

use backtracking as lessons;
use backtracking::support::{self, random};

include!(concat!(env!("OUT_DIR"), "/steps.rs"));

fn main() -> std::process::ExitCode {
    runner::main(CHAPTERS, runner::Setting::Solutions)
}
