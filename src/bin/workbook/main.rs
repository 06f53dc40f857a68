//! The classroom: a student's copy, hints, and marking.

use std::process::ExitCode;

use backtracking::cli;

fn main() -> ExitCode {
    cli::workbook::speak_as_the_copy();
    cli::main(&cli::workbook::COMMAND, cli::workbook::run)
}
