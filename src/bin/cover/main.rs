//! Chapter 4: exact cover. Run bare, it solves the matrix of the handout.

mod command;
mod drawing;
mod subject;

use std::process::ExitCode;

use crate::command::HANDOUT;
use backtracking::cli::{self, Error, Exit};
use backtracking::cover::{self, OptionId, text};
use backtracking::search::{Counter, GO_ON, OnSolution};

fn main() -> ExitCode {
    cli::main(
        &command::COMMAND,
        |args| {
            if args.is_bare() { worked_example() } else { command::run(args) }
        },
    )
}

fn worked_example() -> cli::Result<Exit> {
    println!("Which rows have exactly one 1 in each column?\n\n{HANDOUT}");
    let problem = text::read(HANDOUT.as_bytes(), None).map_err(Error::new)?.problem;
    let print = OnSolution(|rows: &[OptionId]| {
        for (row, line) in HANDOUT.lines().enumerate().filter(|(row, _)| rows.contains(row)) {
            println!("{line}   row {}", row + 1);
        }
        GO_ON
    });
    let mut counter = Counter::default();
    let _ = cover::search(&problem, &mut (&mut counter, print));
    println!("\nsolutions: {}\ncalls: {}", counter.solutions, counter.calls);
    Ok(Exit::Done)
}
