//! Chapter 7: what each rung of the ladder gains, and how the top one compares with other programs.

mod command;
mod measure;

use std::process::ExitCode;

use backtracking::cli;

fn main() -> ExitCode {
    cli::main(&command::COMMAND, command::run)
}
