//! Chapter 6: a solver that explains itself.

mod by_hand;
mod command;
mod help;
mod picture;
mod replays;
mod terminal;

use std::process::ExitCode;

use backtracking::cli;
use backtracking::pistes::{DEFAULT_BUDGET, resolve};

/// One of Robert Mauriès's own examples. The basic techniques place nothing in it.
const EXAMPLE: [[u8; 9]; 9] = [
    [0, 3, 2, 0, 0, 0, 0, 4, 0],
    [9, 0, 6, 1, 0, 0, 0, 8, 0],
    [0, 8, 0, 0, 2, 6, 0, 0, 0],
    [2, 0, 0, 0, 0, 0, 7, 0, 0],
    [0, 0, 3, 7, 0, 0, 8, 2, 0],
    [6, 7, 8, 0, 0, 0, 0, 0, 9],
    [0, 6, 0, 0, 5, 0, 0, 0, 0],
    [0, 0, 9, 0, 0, 0, 5, 7, 8],
    [0, 2, 5, 0, 7, 4, 0, 0, 1],
];

fn main() -> ExitCode {
    cli::main(&help::COMMAND, |args| {
        if args.is_bare() {
            command::print(&resolve(&EXAMPLE, DEFAULT_BUDGET))
        } else {
            command::run(args, EXAMPLE)
        }
    })
}
