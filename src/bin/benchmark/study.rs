//! The study of limits: the largest Sudoku that each SAT solver completes in time.
//!
//! Each run is a whole `sudoku --limit 1`, so its time takes in reading, encoding and checking.
//! A row stops at its first failure, which is the only run to use up its time.

use std::fs;
use std::io::Write;
use std::time::Duration;

use crate::options::time_limit;
use crate::program::{Input, Program};
use crate::puzzles::shuffled_lines;
use backtracking::cli::{Args, Error, Exit, Out, Progress, Result, note};
use backtracking::engines::sat::outside;
use backtracking::input::quote;
use backtracking::puzzle::{Cell, Digit, Format, Grid, MAX_SIDE, Puzzle};
use backtracking::sat::sudoku::Presolve;
use backtracking::search::Counter;
use backtracking::support::error::InFile;
use backtracking::support::random::Random;
use backtracking::support::scratch::Scratch;

/// The flags that only the study takes.
pub const FLAGS: [&str; 3] = ["--givens", "--solver", "--largest"];

/// The sides of the boxes. The larger ones are spaced out, since each costs every solver a run.
const BOXES: [usize; 11] = [3, 4, 5, 6, 7, 8, 10, 12, 14, 16, 20];

/// The name of our own solver, among those of outside programs.
const OURS: &str = "ours";

/// What all the runs have in common.
struct Study {
    time_limit: Duration,
    /// The side of the largest grid to try.
    largest: usize,
    seed: u64,
    progress: Progress,
}

/// Prints the table, a line as soon as it is known.
pub fn run(args: &Args) -> Result<Exit> {
    args.operands(0)?;
    args.excludes("--study", &["--peer", "--runs", "--threads", "--at-least"])?;
    let study = Study {
        time_limit: time_limit(args, 30)?,
        largest: args.number("--largest", 9..=MAX_SIDE as u64)?.map_or(MAX_SIDE, |n| n as usize),
        seed: args.number("--shuffle", 0..=u64::MAX)?.unwrap_or(1),
        progress: Progress::start("runs"),
    };
    let (shares, solvers) = (shares(args)?, solvers(args)?);
    let width = solvers.iter().map(|name| name.chars().count()).fold("solver".len(), usize::max);
    let seconds = study.time_limit.as_secs();
    writeln!(Out, "The largest N solved in {seconds} s, and what stopped the next size.\n")?;
    writeln!(Out, "givens  {:width$}  {:26}  not presolved", "solver", "presolved")?;
    for share in shares {
        for solver in &solvers {
            let with = study.climb(share, solver, "")?;
            let without = match share {
                // Ours presolves an empty grid in a way of its own.
                0 if solver != OURS => "the same formula".into(),
                _ => study.climb(share, solver, " --no-presolve")?,
            };
            writeln!(Out, "{share:5}%  {solver:width$}  {with:26}  {without}")?;
        }
    }
    Ok(Exit::Done)
}

impl Study {
    /// Tries larger and larger grids with this `share` of givens, and gives a cell of the table:
    /// the largest that was solved, and what stopped the next.
    fn climb(&self, share: usize, solver: &str, flags: &str) -> Result<String> {
        let mut sudoku = Program::ours("sudoku", &format!("{{}} --method sat --limit 1{flags}"))?;
        sudoku.arguments.extend((solver != OURS).then(|| format!("--solver={solver}")));
        let (folder, mut best) = (Scratch::new()?, String::from("none"));
        for size in BOXES.into_iter().take_while(|size| size * size <= self.largest) {
            let text = givens(size, share, &mut Random::new(self.seed)).written(Format::Plain);
            let file = folder.file("puzzle.txt");
            fs::write(&file, text).in_file(&file)?;
            let Some(ended) = sudoku.run(&Input::File(file), &folder, self.time_limit)? else {
                return Ok(best + ", time");
            };
            if ended.text.contains("over the limit") {
                return Ok(best + ", size limit");
            } else if !ended.status.success() {
                note(format_args!("with {solver}: sudoku {}", ended.failure()));
                return Ok(best + ", failure");
            }
            best = format!("{:3} in {:4.1} s", size * size, ended.cost.time.as_secs_f64());
            self.progress.add(1);
        }
        Ok(best)
    }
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

/// Fails, and says why, unless this solver answers a puzzle of one cell.
fn try_out(solver: &str) -> Result<()> {
    let (tiny, mut counter) = (Puzzle::sudoku(Grid::empty(1)), Counter::default());
    outside::search(solver.as_ref(), &tiny, Presolve::Yes, &mut counter).map(drop)
}

/// So many cells in a hundred of a full grid whose boxes have this `size`. The grid is a regular
/// one, with its bands, stacks, rows, columns and digits shuffled.
fn givens(size: usize, share: usize, random: &mut Random) -> Grid {
    let side = size * size;
    let (rows, columns) = (shuffled_lines(size, random), shuffled_lines(size, random));
    let digits = random.permutation(side);
    let mut grid = Grid::empty(side);
    for index in random.permutation(side * side).into_iter().take(side * side * share / 100) {
        let cell = Cell::new(index / side, index % side);
        let (row, column) = (rows[cell.row], columns[cell.column]);
        grid[cell] = digits[(row % size * size + row / size + column) % side] as Digit + 1;
    }
    grid
}
