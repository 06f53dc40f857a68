//! The graded steps, run on the worked solutions. The build script lists them, from `course/`.

use backtracking::{support::random, workbook::runner};

include!(concat!(env!("OUT_DIR"), "/steps.rs"));

fn main() -> std::process::ExitCode {
    runner::main(CHAPTERS, runner::Setting::Solutions)
}
