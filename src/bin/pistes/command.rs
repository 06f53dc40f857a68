//! The `pistes` command.

use std::io::Write;
use std::path::Path;

use crate::replays::{Page, show_steps};
use crate::{by_hand, terminal};
use backtracking::cli::example::note_unread_input;
use backtracking::cli::{Args, Destination, Error, Exit, Out, Progress, Result, note};
use backtracking::cli::{Puzzles, puzzles};
use backtracking::engines::pistes::resolution::{Style, hint_in, resolve_in};
use backtracking::engines::sudoku::solve_each;
use backtracking::parallel;
use backtracking::pistes::{Board, Candidate, DEFAULT_BUDGET, Ending, NoLevel, Resolution, level};
use backtracking::puzzle::{Entry, Puzzle};
use backtracking::support::language::{tr, translated};
use backtracking::support::memory::Refusing;

#[global_allocator]
static ALLOCATOR: Refusing = Refusing("pistes");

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
    let (name, puzzle) = if let [argument] = args.operands(1)? {
        let mut puzzles = puzzles(argument)?;
        let puzzle = match puzzles.only()? {
            Some(puzzle) => plain(&puzzle),
            None if args.has("--level") => return rate_all(puzzles, budget, args.threads()?),
            None => Err(translated("several puzzles: only --level takes more than one")),
        };
        (puzzles.name(), puzzle.map_err(|why| puzzles.error(why))?)
    } else {
        note_unread_input();
        (tr!("the example"), example)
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
    let limit = args.number("--limit", 1..=u64::MAX)?.unwrap_or(MOST_COUNTED);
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
    let count = |limit| solve_each(&[resolution.start.rows()], limit)[0].solutions;
    let solutions = match resolution.ending {
        Ending::Solved => 1,
        Ending::Several(_) => count(limit.saturating_add(1)),
        _ => 0,
    };
    if let Some(page) = page {
        page.write(&resolution.start, |teller| {
            teller.resolution(resolution, solutions.min(limit))
        })?;
    }
    terminal::resolution(resolution)?;
    if let Ending::Next(candidate) = resolution.ending {
        writeln!(Out, "hint: {candidate}")?;
        if count(2) > 1 {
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
        Err(why) => (format!("no level: {why}"), Exit::Done),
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
