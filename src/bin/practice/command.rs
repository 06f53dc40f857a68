//! `practice`: a worked solution of chapter 8, on its example.

use std::io::Write;
use std::process::ExitCode;

use backtracking::cli::{Command, Error, Exit, Flag, Out};
use backtracking::input::quote;

#[path = "../../../course/given/library/replay/example.rs"]
mod example;
pub use example::Example;

const COMMAND: Command = Command {
    name: "practice",
    about: "Solves the example of a problem of chapter 8, and draws the answer.\n\
            NAME is paths (the default), subset_sum, colour, tour, takuzu or knapsack.",
    operands: "[NAME]",
    flags: &[Flag("--tree", "print the first calls of the search, each under its caller")],
    examples: &[("tour", "a knight's tour"), ("takuzu --tree", "a Takuzu, and how it is found")],
};

/// Runs the example that the command line names, or else the first.
pub fn main(examples: &[Example]) -> ExitCode {
    backtracking::cli::main(&COMMAND, |args| {
        let name = args
            .operands(1)?
            .first()
            .map_or(examples[0].name.into(), |name| name.to_string_lossy());
        let example = examples.iter().find(|example| example.name == name).ok_or_else(|| {
            let names: Vec<&str> = examples.iter().map(|example| example.name).collect();
            let (name, names) = (quote(&name), names.join(", "));
            Error::new(format_args!("no problem is named {name}; choose among {names}"))
        })?;
        let (drawing, calls) = example.solve(args.has("--tree"));
        writeln!(Out, "{}\ncalls: {calls}", drawing.trim_end())?;
        Ok(Exit::Done)
    })
}
