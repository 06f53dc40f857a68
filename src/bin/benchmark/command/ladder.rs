//! The ladder's tables: the calls and the time of every method on the same puzzles.

use std::ffi::OsString;
use std::io::Write;
use std::time::Duration;

use super::options::{milliseconds, read_puzzles, time_limit, vary};
use crate::measure::ladder::{Row, SLOW, WAYS, Way, queens_after, tuned_queens};
use crate::measure::puzzles::from_word;
use crate::measure::race::Task;
use backtracking::cli::console::UNOPTIMISED;
use backtracking::cli::{Args, Error, Exit, Out, Progress, Result, note};
use backtracking::engines::generate::{self, Recipe};
use backtracking::fast::ladder::{Opening, mirror_openings};
use backtracking::tp::Grille;

/// With no file, so many puzzles are generated, and so many queens are counted.
const GENERATED: u64 = 20;
const QUEENS: u32 = if UNOPTIMISED { 10 } else { 14 };
/// An unoptimised build then shows only a sketch, in which each method has so much time.
const SKETCH: Duration = Duration::from_millis(50);

/// How long a method may take on the puzzles of one table.
#[derive(Clone, Copy)]
struct TimeLimits {
    tp: Duration,
    others: Duration,
}

/// Prints the ladder for each file, or for the built-in puzzles if there is none.
pub fn run(args: &Args, files: &[OsString]) -> Result<Exit> {
    if let Some(flag) = ["--peer", "--runs"].into_iter().find(|flag| args.has(flag)) {
        let kinds = Task::NAMED.map(|(name, _)| name).join(", ");
        return Err(Error::new(format_args!("{flag} needs a kind as the first argument: {kinds}")));
    }
    if args.has("--threads") && !files.is_empty() {
        return Err(Error::new("the ladder of a file runs on one thread; leave out --threads"));
    }
    let threads = args.threads()?;
    let _progress = Progress::start("methods");
    // The TP would keep everyone waiting, for the calls that rung 1 shows anyway.
    let mut time_limit = TimeLimits { tp: time_limit(args, 2)?, others: time_limit(args, 20)? };
    let mut exit = Exit::Done;
    for file in files {
        let puzzles = read_puzzles(args, file)?;
        exit = exit.max(sudokus(time_limit, &file.to_string_lossy(), &puzzles)?);
    }
    if !files.is_empty() {
        return Ok(exit);
    }
    if UNOPTIMISED && !args.has("--seconds") {
        note("this build is not optimised, so slow methods are stopped early: add --release");
        time_limit = TimeLimits { tp: SKETCH, others: SKETCH };
    }
    let generated: Vec<_> = generate::puzzles(&Recipe::default(), 0..GENERATED).flatten().collect();
    let generated = vary(args, &generated)?;
    let slow = Vec::from_iter(from_word(SLOW));
    Ok(sudokus(time_limit, "A grid made to be slow", &slow)?
        .max(sudokus(time_limit, "Generated puzzles", &generated)?)
        .max(queens(threads)?))
}

/// Prints rows as they come, and holds them all to one number of solutions.
struct Table {
    solutions: Option<u128>,
    exit: Exit,
}

impl Table {
    fn start(title: &str) -> Result<Self> {
        writeln!(Out, "{title}\n  {:24}{:>12}{:>12}{:>12}", "method", "solutions", "calls", "ms")?;
        Ok(Self { solutions: None, exit: Exit::Done })
    }

    fn add(&mut self, name: &str, Row { calls, time, is_wrong, solutions }: Row) -> Result<()> {
        let found = solutions.map_or("stopped".into(), |solutions| solutions.to_string());
        writeln!(Out, "  {name:24}{found:>12}{calls:>12}{:>12}", milliseconds(time))?;
        if solutions.is_some_and(|solutions| solutions != *self.solutions.get_or_insert(solutions))
        {
            self.fault(name, "disagrees with the methods above");
        }
        if is_wrong {
            self.fault(name, "gives a wrong solution");
        }
        Ok(())
    }

    fn fault(&mut self, name: &str, fault: &str) {
        note(format_args!("benchmark: {name} {fault}"));
        self.exit = Exit::Unsolved;
    }

    fn end(self) -> Result<Exit> {
        writeln!(Out)?;
        Ok(self.exit)
    }
}

/// Prints the table of these puzzles, each searched up to its first solution.
fn sudokus(time_limit: TimeLimits, name: &str, puzzles: &[Grille]) -> Result<Exit> {
    let each = if puzzles.len() > 1 { format!(" of each of {}", puzzles.len()) } else { "".into() };
    let mut table = Table::start(&format!("{name}: the first solution{each}"))?;
    for (name, way) in WAYS {
        let time_limit = if let Way::Tp = way { time_limit.tp } else { time_limit.others };
        table.add(name, way.measure(puzzles, time_limit)?)?;
    }
    table.end()
}

/// Prints the table of the queens.
fn queens(threads: usize) -> Result<Exit> {
    let mut table = Table::start(&format!("{QUEENS} queens"))?;
    let every: Vec<Opening> = (0..QUEENS).map(|column| Opening { column, weight: 1 }).collect();
    let half = mirror_openings(QUEENS);
    table.add("rung 1: bit masks", queens_after(QUEENS, &every, 1))?;
    table.add("rung 4: symmetry", queens_after(QUEENS, &half, 1))?;
    table.add(&format!("rung 5: threads ({threads})"), queens_after(QUEENS, &half, threads))?;
    table.add("top rung: fast", tuned_queens(QUEENS))?;
    table.end()
}
