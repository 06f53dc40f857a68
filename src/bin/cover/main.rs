//! Chapter 4: exact cover. Run bare, it solves the matrix of the handout.

mod command;
mod drawing;
mod subject;

use backtracking::cli;
use backtracking::cover::{self, OptionId, text};
use backtracking::search::{Counter, GO_ON, OnSolution};
use subject::HANDOUT;

fn main() {
    // With a file or a flag, this does the work instead.
    cli::run_if_asked(&command::COMMAND, command::run);

    println!("Which rows have exactly one 1 in each column?\n\n{HANDOUT}");
    let problem = text::read(HANDOUT.as_bytes(), None).expect("it is a matrix").problem;
    let print = OnSolution(|rows: &[OptionId]| {
        for (row, line) in HANDOUT.lines().enumerate().filter(|(row, _)| rows.contains(row)) {
            println!("{line}   row {}", row + 1);
        }
        GO_ON
    });
    let mut counter = Counter::default();
    let _ = cover::search(&problem, &mut (&mut counter, print));
    println!("\nsolutions: {}\ncalls: {}", counter.solutions, counter.calls);
}
