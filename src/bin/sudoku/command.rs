//! The `sudoku` command: it finds the puzzles, and hands them to `one` or to `many`.

use backtracking::cli::example::note_unread_input;
use backtracking::cli::{Args, Command, Exit, Flag, Puzzles, Result, puzzles};
use backtracking::puzzle::Puzzle;
use backtracking::support::memory::Refusing;
use backtracking::tp::PROBLEME1;

use crate::request::Request;
use crate::{generate, interactive, many, one};

#[global_allocator]
static ALLOCATOR: Refusing = Refusing("sudoku");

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
        Flag::LANG,
        Flag::THREADS,
        Flag("--solver NAME|PATH", "solve by SAT with this program: minisat, cadical, picosat..."),
        Flag("--dimacs OUT", "write the SAT formula and stop"),
        Flag("--no-presolve", "solve by SAT, and do not simplify the puzzle first"),
        Flag::FORCE,
        Flag("--generate N", "make N puzzles with one solution and no clue to spare"),
        Flag("--seed S", "with --generate: which puzzles (default: 0)"),
        Flag("--level L", "with --generate: their `pistes --level`, from 0, the easiest, to 5"),
        Flag(
            "--symmetric",
            "with --generate: clues in opposite pairs; one clue may be spare, but no pair",
        ),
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

/// The flags that follow a single search, and so have no meaning for a file of many.
const FOR_ONE_PUZZLE: [&str; 3] = ["--steps", "--html", "--dimacs"];

/// Does what the command line asks.
pub fn run(args: &Args) -> Result<Exit> {
    refuse_idle_flags(args)?;
    let request = Request::of(args)?;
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
