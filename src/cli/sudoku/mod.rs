//! The `sudoku` command: it finds the puzzles, and hands them to `one` or to `many`.

mod generate;
mod interactive;
mod many;
mod one;
mod puzzles;

use std::time::Instant;

use super::example::note_unread_input;
use super::{Args, Command, Error, Exit, Flag, Result, note};
use crate::puzzle::{Format, Puzzle};
use crate::search::Counter;
use crate::tp::PROBLEME1;

use crate::engines::method::{Method, Solver};
use crate::sat::sudoku::Presolve;
pub use puzzles::{Puzzles, puzzles};

/// Its flags and its help.
pub const COMMAND: Command = Command {
    name: "sudoku",
    about: "Solves Sudokus of any size, and killer, comparison and jigsaw Sudokus.\n\n\
            For one puzzle it prints every solution. For a file of several it prints a line\n\
            each: the solution, then `several` if it has more; `no solution`; or `unreadable`.\n\
            A file is recognised by its content, and `-` is standard input. With no puzzle it\n\
            takes the TP's. For a hint, an explanation or a puzzle's level, see `pistes`.\n\n\
            Exit code: 0 if solved, 1 if a puzzle has no solution, 2 for bad input or a limit.",
    operands: "[FILE | GRID]",
    flags: &[
        Flag("--limit K", "stop at K solutions a puzzle; 1 skips the proof of uniqueness"),
        Flag("--count", "print only the number of solutions, a line a puzzle"),
        Flag("--format F", "plain, line or boxed"),
        Flag("--method M", "auto (default), brute, backtrack (the TP's), dlx, sat, pistes or fast"),
        Flag("--stats", "print the calls and the time, on standard error"),
        Flag::STEPS,
        Flag::MAX_STEPS,
        Flag::HTML,
        Flag::THREADS,
        Flag("--solver NAME|PATH", "solve by SAT with this program: minisat, cadical, picosat..."),
        Flag("--dimacs OUT", "write the SAT formula and stop"),
        Flag("--no-presolve", "solve by SAT, and do not simplify the puzzle first"),
        Flag::FORCE,
        Flag("--generate N", "make N puzzles with one solution and no clue to spare"),
        Flag("--seed S", "with --generate: which puzzles (default: 0)"),
        Flag("--level L", "with --generate: their `pistes --level`, from 0, the easiest, to 5"),
        Flag("--symmetric", "with --generate: clues in opposite pairs"),
        Flag("--interactive", "ask for the grid row by row"),
    ],
    examples: &[
        ("", "the TP: its grid, the solution and the number of calls"),
        ("grid.txt --format boxed", "every solution of a grid"),
        ("puzzles.csv > solutions.txt", "a line a puzzle, on all cores"),
        ("grid.txt --method backtrack --limit 1 --stats", "the TP's search, and what it costs"),
        ("--html replay.html", "the TP's search in a web page"),
        ("killer.txt --solver cadical", "a variant, through an outside SAT solver"),
        ("--generate 10 --seed 7 --symmetric", "ten new puzzles"),
    ],
};

const FORMATS: [(&str, Format); 3] =
    [("plain", Format::Plain), ("line", Format::Line), ("boxed", Format::Boxed)];

/// The flags that follow a single search, and so have no meaning for a file of many.
const FOR_ONE_PUZZLE: [&str; 3] = ["--steps", "--html", "--dimacs"];

/// What is asked of each puzzle.
struct Request<'a> {
    args: &'a Args,
    solver: Solver,
    format: Option<Format>,
    limit: u64,
    count_only: bool,
    threads: usize,
}

/// Does what the command line asks.
pub fn run(args: &Args) -> Result<Exit> {
    refuse_idle_flags(args)?;
    let request = Request {
        args,
        solver: solver(args)?,
        format: args.choice("--format", &FORMATS)?,
        limit: args.limit()?,
        count_only: args.has("--count"),
        threads: args.threads()?,
    };
    let reads = !args.has("--generate") && !args.has("--interactive");
    match args.operands(usize::from(reads))? {
        [argument] => solve(puzzles(argument)?, &request),
        _ if args.has("--generate") => generate::run(&request),
        _ if args.has("--interactive") => one::run(&interactive::ask()?, "the grid", &request),
        _ => {
            note_unread_input();
            // Like the TP, its example stops at the first solution.
            let limit = if args.has("--limit") || request.count_only { request.limit } else { 1 };
            one::run(&Puzzle::sudoku(PROBLEME1.into()), "PROBLEME1", &Request { limit, ..request })
        }
    }
}

fn solve(mut puzzles: Puzzles, request: &Request) -> Result<Exit> {
    if let Some(puzzle) = puzzles.only()? {
        return one::run(&puzzle, &puzzles.name(), request);
    }
    match FOR_ONE_PUZZLE.iter().find(|flag| request.args.has(flag)) {
        Some(flag) => Err(puzzles.error(format_args!("{flag} takes one puzzle, not several"))),
        None => many::run(puzzles, request),
    }
}

/// No flag is ignored in silence.
fn refuse_idle_flags(args: &Args) -> Result<()> {
    for flag in ["--seed", "--level", "--symmetric"] {
        args.requires(flag, "--generate")?;
    }
    if !args.has("--dimacs") {
        args.requires("--force", "--html")?;
    }
    args.excludes("--count", &["--format"])?;
    let searching = ["--limit", "--count", "--steps", "--html", "--solver"];
    args.excludes("--dimacs", &searching)?;
    args.excludes("--dimacs", &["--format", "--stats"])?;
    args.excludes("--generate", &searching)?;
    args.excludes("--generate", &["--method", "--dimacs", "--no-presolve", "--interactive"])
}

/// Prints the figures of `--stats` that every search has.
fn note_figures(counter: Counter, start: Instant) {
    note(format_args!("solutions: {}\ncalls: {}", counter.solutions, counter.calls));
    note_time(start);
}

fn note_time(start: Instant) {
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
