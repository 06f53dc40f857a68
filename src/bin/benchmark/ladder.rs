//! The ladder's tables: the calls and the time of every method on the same puzzles.

use std::ffi::OsString;
use std::io::Write;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use crate::options::{Task, milliseconds, read_puzzles, time_limit, vary};
use crate::puzzles::{first_wrong, from_word};
use crate::ways::{WAYS, Way};
use backtracking::cli::console::UNOPTIMISED;
use backtracking::cli::{Args, Error, Exit, Out, Progress, Result, note};
use backtracking::engines::generate::{self, Recipe};
use backtracking::engines::queens;
use backtracking::fast::ladder::{Attacks, Opening, mirror_openings, queens_below, sum_on_threads};
use backtracking::search::Counter;
use backtracking::support::parallel::Share;
use backtracking::tp::Grille;

/// Built against the TP's search: its first row is empty, and is to be 987654321.
const SLOW: &str =
    "..............3.85..1.2.......5.7.....4...1...9.......5......73..2.1........4...9";

/// With no file, so many puzzles are generated, and so many queens are counted.
const GENERATED: u64 = 20;
const QUEENS: u32 = if UNOPTIMISED { 10 } else { 14 };
/// An unoptimised build then shows only a sketch, in which each method has so much time.
const SKETCH: Duration = Duration::from_millis(50);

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
    let mut time_limit = [time_limit(args, 2)?, time_limit(args, 20)?];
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
        time_limit = [SKETCH; 2];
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

    /// Adds the row of a method that began at `start`. It has no `count` if time ran out.
    fn add(&mut self, name: &str, start: Instant, calls: u64, count: Option<u128>) -> Result<()> {
        let found = count.map_or("stopped".into(), |count| count.to_string());
        writeln!(Out, "  {name:24}{found:>12}{calls:>12}{:>12}", milliseconds(start.elapsed()))?;
        if count.is_some_and(|count| count != *self.solutions.get_or_insert(count)) {
            self.fault(name, "disagrees with the methods above");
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

/// Prints the table of these puzzles' first solutions. The TP has a time limit of its own.
fn sudokus([tp, others]: [Duration; 2], name: &str, puzzles: &[Grille]) -> Result<Exit> {
    let each = if puzzles.len() > 1 { format!(" of each of {}", puzzles.len()) } else { "".into() };
    let mut table = Table::start(&format!("{name}: the first solution{each}"))?;
    for (name, way) in WAYS {
        let (start, time_limit) = (Instant::now(), if let Way::Tp = way { tp } else { others });
        let (calls, found) = way.solve(puzzles, start + time_limit)?;
        let solved = found.as_ref().map(|found| found.iter().flatten().count() as u128);
        table.add(name, start, calls, solved)?;
        if found.is_some_and(|found| first_wrong(puzzles, &found).is_some()) {
            table.fault(name, "gives a wrong solution");
        }
    }
    table.end()
}

/// Prints the table of the queens.
fn queens(threads: usize) -> Result<Exit> {
    let mut table = Table::start(&format!("{QUEENS} queens"))?;
    let every: Vec<Opening> = (0..QUEENS).map(|column| Opening { column, weight: 1 }).collect();
    let half = mirror_openings(QUEENS);
    for (name, openings, threads) in [
        ("rung 1: bit masks", &every, 1),
        ("rung 4: symmetry", &half, 1),
        (&format!("rung 5: threads ({threads})"), &half, threads.min(half.len())),
    ] {
        // The empty board is the first call.
        let (start, calls) = (Instant::now(), AtomicU64::new(1));
        let solutions = sum_on_threads(openings, threads, |column| {
            let mut counter = Counter::default();
            let _ = queens_below(Attacks::none(QUEENS).one_row_down(column), &mut counter);
            calls.fetch_add(counter.calls, Relaxed);
            counter.solutions
        });
        table.add(name, start, calls.into_inner(), Some(solutions.into()))?;
    }
    let start = Instant::now();
    let count = queens::count(QUEENS as usize, Share::WHOLE, 1, &|_, _| {});
    table.add("top rung: fast", start, count.calls, Some(count.solutions))?;
    table.end()
}
