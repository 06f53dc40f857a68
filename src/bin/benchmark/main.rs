//! Chapter 7: what each rung of the ladder gains, and how the top one compares with other programs.

use std::process::ExitCode;

use backtracking::cli::{self, benchmark};

fn main() -> ExitCode {
    cli::main(&benchmark::COMMAND, benchmark::run)
}
