//! Chapter 5: does a formula have a model?

use std::io::Write;
use std::process::ExitCode;

use backtracking::cli::{self, Exit, Out};
use backtracking::sat::{Assignment, Formula, Shown, cdcl};
use backtracking::search::{Counter, OnSolution, STOP};

/// Making 1 false leads to a conflict that has nothing to do with 2: `--steps` shows the jump.
fn example() -> Formula {
    Formula::from_numbers(&[
        &[1, 3, 4],
        &[-4, 5],
        &[-4, 6],
        &[1, -5, -6],
        &[-3, 5],
        &[-3, 6],
        &[-1, 2],
        &[-2, -3, -4],
    ])
}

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
    cli::sat::print_answer(&formula, first.as_ref())?;
    writeln!(Out, "calls: {}", counter.calls)?;
    Ok(Exit::Done)
}

fn main() -> ExitCode {
    cli::main(&cli::sat::COMMAND, |args| {
        if args.is_bare() { worked_example() } else { cli::sat::run(args, example()) }
    })
}
