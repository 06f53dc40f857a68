//! The study of limits: the largest Sudoku that each SAT solver completes in time.
//!
//! Each run is a whole `sudoku --limit 1`, so its time takes in reading, encoding and checking.
//! A row stops at its first failure, which is the only run to use up its time.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

use super::patience;
use super::program::Program;
use crate::cli::{Args, Error, Exit, Out, Progress, Result, note};
use crate::engines::sat::outside;
use crate::input::quote;
use crate::puzzle::{Cell, Digit, Format, Grid, MAX_SIDE, Puzzle};
use crate::sat::sudoku::Presolve;
use crate::search::Counter;
use crate::support::error::InFile;
use crate::support::process::Process;
use crate::support::random::Random;
use crate::support::scratch::Scratch;

/// The flags that only the study takes.
pub const FLAGS: [&str; 3] = ["--givens", "--solver", "--largest"];

/// The sides of the boxes. The larger ones are spaced out, since each costs every solver a run.
const BOXES: [usize; 11] = [3, 4, 5, 6, 7, 8, 10, 12, 14, 16, 20];
const OURS: &str = "ours";

/// Prints the table, a line as soon as it is known.
pub fn run(args: &Args) -> Result<Exit> {
    args.operands(0)?;
    args.excludes("--study", &["--peer", "--runs", "--threads", "--at-least"])?;
    let study = Study {
        sudoku: Program::ours("sudoku", "")?,
        folder: Scratch::new()?,
        patience: patience(args, 30)?,
        largest: args.number("--largest", 9..=MAX_SIDE as u64)?.map_or(MAX_SIDE, |n| n as usize),
        seed: args.number("--shuffle", 0..=u64::MAX)?.unwrap_or(1),
        progress: Progress::start("runs"),
    };
    let (shares, solvers) = (shares(args)?, solvers(args)?);
    let width = solvers.iter().map(|name| name.chars().count()).fold("solver".len(), usize::max);
    let seconds = study.patience.as_secs();
    writeln!(Out, "The largest N solved in {seconds} s, and what stopped the next size.\n")?;
    writeln!(Out, "givens  {:width$}  {:26}  not presolved", "solver", "presolved")?;
    for share in shares {
        for solver in &solvers {
            let with = study.climb(share, solver, Presolve::Yes)?;
            let without = match share {
                0 => "the same formula".into(),
                _ => study.climb(share, solver, Presolve::No)?,
            };
            writeln!(Out, "{share:5}%  {solver:width$}  {with:26}  {without}")?;
        }
    }
    Ok(Exit::Done)
}

/// The percentages of `--givens`.
fn shares(args: &Args) -> Result<Vec<usize>> {
    let read = |word: &str| {
        let share = word.trim().trim_end_matches('%').parse().ok().filter(|&share| share <= 100);
        let wanted = "--givens takes percentages, such as 0,45,80";
        share.ok_or_else(|| Error::new(format_args!("{wanted}, not {}", quote(word))))
    };
    args.text("--givens").as_deref().unwrap_or("0,45,80").split(',').map(read).collect()
}

/// Those of `--solver`, which must all work; or else ours, and the known ones that do.
fn solvers(args: &Args) -> Result<Vec<String>> {
    let try_out = |name: &str| {
        let (tiny, mut counter) = (Puzzle::sudoku(Grid::empty(1)), Counter::default());
        outside::search(name.as_ref(), &tiny, Presolve::Yes, &mut counter).map(drop)
    };
    let mut names: Vec<String> =
        args.values("--solver").map(|name| name.to_string_lossy().into_owned()).collect();
    names.iter().filter(|name| *name != OURS).try_for_each(|name| try_out(name))?;
    if names.is_empty() {
        names.push(OURS.into());
        for name in outside::KNOWN {
            match try_out(name) {
                Ok(()) => names.push(name.into()),
                Err(error) => note(format_args!("left out: {error}")),
            }
        }
    }
    Ok(names)
}

struct Study {
    sudoku: Program,
    folder: Scratch,
    patience: Duration,
    largest: usize,
    seed: u64,
    progress: Progress,
}

/// How long a run took, or in a word what stopped it.
type Attempt = std::result::Result<Duration, &'static str>;

impl Study {
    /// Tries larger and larger grids, and gives a cell of the table.
    fn climb(&self, share: usize, solver: &str, presolve: Presolve) -> Result<String> {
        let mut best = "none".to_string();
        let file = self.folder.file("puzzle.txt");
        for size in BOXES.into_iter().take_while(|size| size * size <= self.largest) {
            let text = givens(size, share, &mut Random::new(self.seed)).written(Format::Plain);
            fs::write(&file, text).in_file(&file)?;
            match self.attempt(&file, solver, presolve)? {
                Ok(time) => best = format!("{:3} in {:4.1} s", size * size, time.as_secs_f64()),
                Err(obstacle) => return Ok(format!("{best}, {obstacle}")),
            }
            self.progress.add(1);
        }
        Ok(best)
    }

    fn attempt(&self, file: &Path, solver: &str, presolve: Presolve) -> Result<Attempt> {
        // Should this program be killed, the system ends the run in its place.
        let backstop = format!("-t {}", self.patience.as_secs() + 5);
        let mut command = Process::limited(&self.sudoku.path, &backstop);
        command.arg(file).args(["--method", "sat", "--limit", "1"]);
        command.args((presolve == Presolve::No).then_some("--no-presolve"));
        if solver != OURS {
            command.arg(format!("--solver={solver}"));
        }
        let start = Instant::now();
        let mut process = Process::start(&mut command).map_err(|error| self.sudoku.error(error))?;
        let mut last_line = String::new();
        loop {
            match process.next_line(start + self.patience) {
                Ok(line) => last_line = line,
                // Dropping the process ends it, and the outside solver with it.
                Err(RecvTimeoutError::Timeout) => return Ok(Err("time")),
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        let time = start.elapsed();
        Ok(match process.status() {
            Some(status) if status.success() => Ok(time),
            _ if last_line.contains("over the limit") => Err("size limit"),
            _ => {
                note(format_args!("with {solver}: {}", last_line.trim_end()));
                Err("failure")
            }
        })
    }
}

/// So many cells in a hundred of a full grid whose boxes have this `size`. The grid is a regular
/// one, with its bands, stacks, rows, columns and digits shuffled.
fn givens(size: usize, share: usize, random: &mut Random) -> Grid {
    let side = size * size;
    let mut lines = || -> Vec<usize> {
        let bands = random.permutation(size).into_iter();
        bands
            .flat_map(|band| random.permutation(size).into_iter().map(move |k| size * band + k))
            .collect()
    };
    let (rows, columns, digits) = (lines(), lines(), random.permutation(side));
    let mut grid = Grid::empty(side);
    for index in random.permutation(side * side).into_iter().take(side * side * share / 100) {
        let cell = Cell::new(index / side, index % side);
        let (row, column) = (rows[cell.row], columns[cell.column]);
        grid[cell] = digits[(row % size * size + row / size + column) % side] as Digit + 1;
    }
    grid
}
