//! The `pistes` command.

mod account;
mod by_hand;
mod picture;
mod replays;

use std::io::Write;
use std::path::Path;

use super::example::note_unread_input;
use super::sudoku::{Puzzles, puzzles};
use super::{Args, Command, Destination, Error, Exit, Flag, Out, Progress, Result, note};
use crate::engines::pistes::level::count_solutions;
use crate::engines::pistes::resolution::{Style, hint_in, resolve_in};
use crate::parallel;
use crate::pistes::{Board, Candidate, DEFAULT_BUDGET, Ending, NoLevel, Resolution, level};
use crate::puzzle::{Entry, Puzzle};
use crate::support::language::{tr, translated};
use replays::{Page, show_steps};

/// Its flags and its help.
pub const COMMAND: Command = Command {
    name: "pistes",
    about: "Explains a 9x9 Sudoku by Robert Mauries's technique des pistes, so that you can follow\n\
            with a pencil.\n\n\
            5L2C6, or 5r2c6, is the candidate 5 at row 2, column 6. Its piste, P(5L2C6), is what\n\
            would be placed if it were; its antipiste, P'(5L2C6), if it were eliminated. Both start\n\
            from the grid after the basic techniques: singles, alignments and subsets. With no\n\
            puzzle it takes one of the author's; `-` is standard input.\n\n\
            Exit code: 0 if done, 1 if a puzzle has no solution, 2 for bad input.",
    operands: "[FILE | GRID]",
    flags: &[
        Flag("--level", "print the fewest forks that solve it, or proved bounds; a line a puzzle"),
        Flag("--budget N", "follow at most N traces a puzzle (default: 10000000, 10 to 15 s)"),
        Flag("--place C...", "suppose this candidate placed, and follow the trace"),
        Flag("--eliminate C...", "suppose this candidate eliminated, and follow the trace"),
        Flag("--cross C,C", "cross the piste and the antipiste of a candidate or a set"),
        Flag("--crossings", "cross two open pistes wherever that advances, as a player does"),
        Flag("--hint", "explain the next move only"),
        Flag("--limit K", "count at most K solutions (default: 100000)"),
        Flag("--threads T", "with --level: work on T threads (default: all cores)"),
        Flag("--steps", "first print each step of a plain search by pistes"),
        Flag::MAX_STEPS,
        Flag("--html OUT", "write a web page that tells the same, step by step"),
        Flag("--lang L", "explain in this language, en or fr (default: en)"),
        Flag::FORCE,
    ],
    examples: &[
        ("", "the resolution of the author's example"),
        ("--crossings", "the same, with two colours wherever they prove something"),
        ("grid.txt --hint", "one move, and why"),
        ("--place 4L2C5 --place 4L6C4", "where two hypotheses lead, on the example"),
        ("grid.txt --cross 2L7C9,3L8C1", "what a set's piste and antipiste prove together"),
        ("puzzles.txt --level", "how hard each puzzle is"),
    ],
};

type Rows = [[u8; 9]; 9];

const BY_HAND: [&str; 3] = ["--place", "--eliminate", "--cross"];

/// How many solutions are counted, unless `--limit` says otherwise.
const MOST_COUNTED: u64 = 100_000;

/// Does what the command line asks, on `example` if it names no puzzle.
pub fn run(args: &Args, example: Rows) -> Result<Exit> {
    refuse_idle_flags(args)?;
    refuse_stray_candidates(args)?;
    let budget = args.number("--budget", 1..=u64::MAX)?.unwrap_or(DEFAULT_BUDGET);
    let page = Destination::of_page(args)?;
    let mut name = tr!("the example");
    let puzzle = match args.operands(1)? {
        [argument] => {
            let mut puzzles = puzzles(argument)?;
            name = puzzles.name();
            match puzzles.only()? {
                Some(puzzle) => plain(&puzzle).map_err(|why| puzzles.error(why))?,
                None if args.has("--level") => return rate_all(puzzles, budget, args.threads()?),
                None => {
                    return Err(
                        puzzles.error(tr!("several puzzles: only --level takes more than one"))
                    );
                }
            }
        }
        _ => {
            note_unread_input();
            example
        }
    };
    let _progress = Progress::start("puzzles");
    if args.has("--level") {
        let (line, exit) = rate(&puzzle, budget);
        writeln!(Out, "{line}")?;
        return Ok(exit);
    }
    let page = page.map(|destination| Page { destination, name });
    if BY_HAND.iter().any(|flag| args.has(flag)) {
        return by_hand::run(args, &puzzle, page);
    }
    let limit = limit(args)?;
    show_steps(args, Board::new(&puzzle))?;
    let style = if args.has("--crossings") { Style::Crossings } else { Style::Smallest };
    let resolution = if args.has("--hint") { hint_in } else { resolve_in }(style, &puzzle, budget);
    let exit = tell(&resolution, limit, page)?;
    if style == Style::Crossings && !args.has("--hint") {
        writeln!(Out, "crossings: {}", resolution.crossings())?;
    }
    Ok(exit)
}

/// Prints a resolution and its figures.
pub fn print(resolution: &Resolution) -> Result<Exit> {
    tell(resolution, MOST_COUNTED, None)
}

fn tell(resolution: &Resolution, limit: u64, page: Option<Page>) -> Result<Exit> {
    let solutions = match resolution.ending {
        Ending::Solved => 1,
        Ending::NoSolution | Ending::Next(_) => 0,
        Ending::Several(_) => count_solutions(&resolution.start, limit.saturating_add(1)),
    };
    if let Some(page) = page {
        page.write(&resolution.start, |teller| {
            teller.resolution(resolution, solutions.min(limit))
        })?;
    }
    account::resolution(resolution)?;
    if let Ending::Next(candidate) = resolution.ending {
        writeln!(Out, "hint: {candidate}")?;
        if count_solutions(&resolution.start, 2) > 1 {
            note(tr!("this grid has several solutions: check that no given is missing"));
        }
        return Ok(Exit::Done);
    }
    writeln!(Out, "size: {}", resolution.size())?;
    if solutions > limit {
        note(tr!("stopped at --limit: there are more solutions"));
    }
    writeln!(Out, "solutions: {}", solutions.min(limit))?;
    Ok(if solutions == 0 { Exit::Unsolved } else { Exit::Done })
}

/// No flag is ignored in silence.
fn refuse_idle_flags(args: &Args) -> Result<()> {
    args.requires("--threads", "--level")?;
    args.threads()?;
    args.excludes("--level", &["--hint", "--crossings", "--steps", "--limit", "--html"])?;
    args.requires("--force", "--html")?;
    for flag in BY_HAND {
        args.excludes(flag, &["--level", "--hint", "--crossings", "--budget"])?;
        if args.has(flag) {
            args.requires("--limit", "--steps")?;
        }
    }
    Ok(())
}

/// In `--place 4L2C5 4L6C4`, the second candidate would be taken for a file.
fn refuse_stray_candidates(args: &Args) -> Result<()> {
    let is_stray = |word: &&str| {
        word.split(',').all(|part| part.parse::<Candidate>().is_ok()) && !Path::new(word).exists()
    };
    match args.operands(usize::MAX)?.iter().filter_map(|word| word.to_str()).find(is_stray) {
        Some(word) => Err(Error::new(tr!(
            "{word} has no flag of its own: repeat the flag, or join candidates with commas",
            word
        ))),
        None => Ok(()),
    }
}

fn limit(args: &Args) -> Result<u64> {
    Ok(args.number("--limit", 1..=u64::MAX)?.unwrap_or(MOST_COUNTED))
}

fn plain(puzzle: &Puzzle) -> std::result::Result<Rows, &'static str> {
    puzzle
        .to_rows()
        .ok_or(translated("the technique is for plain 9x9 Sudokus; `sudoku` solves the others"))
}

/// A puzzle's line under `--level`.
fn rate(puzzle: &Rows, budget: u64) -> (String, Exit) {
    match level(puzzle, budget) {
        Ok(level) => (format!("level: {level}"), Exit::Done),
        Err(why @ NoLevel::NoSolution) => (format!("no level: {why}"), Exit::Unsolved),
        Err(why @ NoLevel::SeveralSolutions) => (format!("no level: {why}"), Exit::Done),
    }
}

/// A line for each puzzle, in order. They are read a few for each thread at a time.
fn rate_all(mut puzzles: Puzzles, budget: u64, threads: usize) -> Result<Exit> {
    let (progress, name, mut worst) = (Progress::start("puzzles"), puzzles.name(), Exit::Done);
    let to_rows = |Entry { puzzle, line, .. }| {
        plain(&puzzle).map_err(|why| Error::new(format_args!("{name}: line {line}: {why}")))
    };
    let at_once = if threads == 1 { 1 } else { 16 * threads };
    loop {
        let batch: Vec<Result<Rows>> =
            puzzles.by_ref().take(at_once).map(|entry| entry.and_then(to_rows)).collect();
        let lines = parallel::map(&batch, threads, |puzzle| {
            let rated = puzzle.as_ref().map(|puzzle| rate(puzzle, budget));
            progress.add(1);
            rated.unwrap_or(("unreadable".into(), Exit::Refused))
        });
        for ((line, exit), puzzle) in lines.into_iter().zip(&batch) {
            writeln!(Out, "{line}")?;
            worst = worst.max(exit);
            if let Err(error) = puzzle {
                note(format_args!("pistes: {error}"));
            }
        }
        if batch.len() < at_once {
            return Ok(worst);
        }
    }
}
