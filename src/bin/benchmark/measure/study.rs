//! The study of limits: the largest Sudoku that each SAT solver completes in time.
//!
//! Each run is a whole `sudoku --limit 1`, so its time takes in reading, encoding and checking.
//! A row stops at its first failure, which is the only run to use up its time.

use std::fs;
use std::path::Path;
use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

use super::program::Program;
use super::puzzles::shuffled_lines;
use backtracking::engines::sat::outside;
use backtracking::puzzle::{Cell, Digit, Format, Grid, Puzzle};
use backtracking::sat::sudoku::Presolve;
use backtracking::search::Counter;
use backtracking::support::error::{InFile, Result};
use backtracking::support::process::Process;
use backtracking::support::random::Random;
use backtracking::support::scratch::Scratch;

/// The sides of the boxes. The larger ones are spaced out, since each costs every solver a run.
const BOXES: [usize; 11] = [3, 4, 5, 6, 7, 8, 10, 12, 14, 16, 20];

/// The name of our own solver, among those of outside programs.
pub const OURS: &str = "ours";

/// Fails, and says why, unless this solver answers a puzzle of one cell.
pub fn try_out(solver: &str) -> Result<()> {
    let (tiny, mut counter) = (Puzzle::sudoku(Grid::empty(1)), Counter::default());
    outside::search(solver.as_ref(), &tiny, Presolve::Yes, &mut counter).map(drop)
}

/// What all the runs have in common.
pub struct Study {
    pub sudoku: Program,
    pub folder: Scratch,
    /// How long a run may take.
    pub time_limit: Duration,
    /// The side of the largest grid to try.
    pub largest: usize,
    pub seed: u64,
}

/// How far a solver got.
#[derive(Default)]
pub struct Reach {
    /// The side of the largest grid that it completed, and how long that took.
    pub best: Option<(usize, Duration)>,
    /// What stopped it at the next size, if there is one.
    pub obstacle: Option<Obstacle>,
}

/// What stops a run.
pub enum Obstacle {
    Time,
    /// The formula would be over the limit of its size.
    Size,
    /// Anything else, with the last line that was printed.
    Failure(String),
}

/// How long a run took, or what stopped it.
type Attempt = std::result::Result<Duration, Obstacle>;

impl Study {
    /// Tries larger and larger grids with this `share` of givens, and calls `advance` after each.
    pub fn climb(
        &self,
        share: usize,
        solver: &str,
        presolve: Presolve,
        advance: impl Fn(),
    ) -> Result<Reach> {
        let (mut reach, file) = (Reach::default(), self.folder.file("puzzle.txt"));
        for size in BOXES.into_iter().take_while(|size| size * size <= self.largest) {
            let text = givens(size, share, &mut Random::new(self.seed)).written(Format::Plain);
            fs::write(&file, text).in_file(&file)?;
            match self.attempt(&file, solver, presolve)? {
                Ok(time) => reach.best = Some((size * size, time)),
                Err(obstacle) => return Ok(Reach { obstacle: Some(obstacle), ..reach }),
            }
            advance();
        }
        Ok(reach)
    }

    fn attempt(&self, file: &Path, solver: &str, presolve: Presolve) -> Result<Attempt> {
        let mut command = std::process::Command::new(&self.sudoku.path);
        command.arg(file).args(["--method", "sat", "--limit", "1"]);
        command.args((presolve == Presolve::No).then_some("--no-presolve"));
        if solver != OURS {
            command.arg(format!("--solver={solver}"));
        }
        let start = Instant::now();
        let mut process =
            Process::start(&mut command, None).map_err(|error| self.sudoku.error(error))?;
        let mut last_line = String::new();
        loop {
            match process.next_line(start + self.time_limit) {
                Ok(line) => last_line = line,
                // Dropping the process ends it, and the outside solver with it.
                Err(RecvTimeoutError::Timeout) => return Ok(Err(Obstacle::Time)),
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        let time = start.elapsed();
        Ok(match process.status() {
            Some(status) if status.success() => Ok(time),
            _ if last_line.contains("over the limit") => Err(Obstacle::Size),
            _ => Err(Obstacle::Failure(last_line.trim_end().into())),
        })
    }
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
