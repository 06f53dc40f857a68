//! Chapter 5: does a formula have a model?

mod command;

use std::io::Write;
use std::process::ExitCode;

use backtracking::cli::{self, Exit, Out};
use backtracking::engines::sat::example;
use backtracking::sat::{Assignment, Shown, cdcl};
use backtracking::search::{Counter, OnSolution, STOP};
use backtracking::support::memory::Refusing;

#[global_allocator]
static ALLOCATOR: Refusing = Refusing("sat");

fn worked_example() -> cli::Result<Exit> {
    let formula = example();
    for clause in formula.clauses() {
        writeln!(Out, "c {}", Shown(clause))?;
    }
    let mut first = None;
    let keep = OnSolution(|model: &Assignment| {
        first = Some(model.clone());
        STOP
    });
    let mut counter = Counter::default();
    let _ = cdcl(&formula, &mut (&mut counter, keep));
    command::print_answer(&formula, first.as_ref())?;
    writeln!(Out, "calls: {}", counter.calls)?;
    Ok(Exit::Done)
}

fn main() -> ExitCode {
    cli::main(&command::COMMAND, |args| {
        if args.is_bare() { worked_example() } else { command::run(args, example()) }
    })
}
