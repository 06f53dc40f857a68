//! What the flags ask of each puzzle, and the figures that `--stats` gives back.

use std::time::Instant;

use backtracking::cli::{Args, Error, Result, note};
use backtracking::engines::method::{Method, Solver};
use backtracking::puzzle::Format;
use backtracking::sat::sudoku::Presolve;
use backtracking::search::Counter;

const FORMATS: [(&str, Format); 3] =
    [("plain", Format::Plain), ("line", Format::Line), ("boxed", Format::Boxed)];

/// What is asked of each puzzle.
pub struct Request<'a> {
    pub args: &'a Args,
    pub solver: Solver,
    pub format: Option<Format>,
    pub limit: u64,
    pub count_only: bool,
    pub threads: usize,
}

impl<'a> Request<'a> {
    pub fn of(args: &'a Args) -> Result<Self> {
        Ok(Self {
            args,
            solver: solver(args)?,
            format: args.choice("--format", &FORMATS)?,
            limit: args.limit()?,
            count_only: args.has("--count"),
            threads: args.threads()?,
        })
    }
}

/// Prints the figures of `--stats` that every search has.
pub fn note_figures(counter: Counter, start: Instant) {
    note(format_args!("solutions: {}\ncalls: {}", counter.solutions, counter.calls));
    note_time(start);
}

pub fn note_time(start: Instant) {
    note(format_args!("microseconds: {}", start.elapsed().as_micros()));
}

/// The solver that the flags ask for. Those of the SAT method imply it.
fn solver(args: &Args) -> Result<Solver> {
    let asked = args.choice("--method", &Method::NAMED)?.unwrap_or(Method::Auto);
    let of_sat = ["--solver", "--dimacs", "--no-presolve"].into_iter().find(|f| args.has(f));
    let method = match (asked, of_sat) {
        (_, None) => asked,
        (Method::Auto | Method::Sat, Some(_)) => Method::Sat,
        (_, Some(flag)) => {
            return Err(Error::new(format_args!("{flag} goes with --method sat")));
        }
    };
    Ok(Solver {
        method,
        presolve: if args.has("--no-presolve") { Presolve::No } else { Presolve::Yes },
        outside: args.value("--solver").map(Into::into),
        watched: args.has("--steps") || args.has("--html"),
    })
}
