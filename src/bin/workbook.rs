//! The classroom: a student's copy, hints, and marking.

use std::process::ExitCode;

use backtracking::cli;

fn main() -> ExitCode {
    cli::main(&cli::workbook::COMMAND, cli::workbook::run)
}
