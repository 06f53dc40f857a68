//! The flags, and the way to show a time, that the benchmark's three tables share.

use std::ffi::OsStr;
use std::time::Duration;

use crate::puzzles::{MOST, varied};
use backtracking::cli::{Args, Result, puzzles};
use backtracking::tp::Grille;

/// What the programs are asked to do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Task {
    Sudoku,
    Queens,
    Cover,
    Sat,
    Generate,
}

impl Task {
    /// Each, and its name on the command line.
    pub const NAMED: [(&str, Self); 5] = [
        ("sudoku", Self::Sudoku),
        ("queens", Self::Queens),
        ("cover", Self::Cover),
        ("sat", Self::Sat),
        ("generate", Self::Generate),
    ];
}

/// The puzzles of a file, as `--at-least` and `--shuffle` ask.
pub fn read_puzzles(args: &Args, file: &OsStr) -> Result<Vec<Grille>> {
    let mut entries = puzzles(file)?;
    let mut puzzles = Vec::new();
    while let Some(entry) = entries.next().transpose()? {
        let Some(rows) = entry.puzzle.to_rows() else {
            let line = entry.line;
            return Err(
                entries.error(format_args!("line {line}: only plain 9x9 Sudokus are timed"))
            );
        };
        if puzzles.len() == MOST {
            return Err(entries.error(format_args!("over the limit of {MOST} puzzles")));
        }
        puzzles.push(rows);
    }
    if puzzles.is_empty() {
        return Err(entries.error("there is no puzzle"));
    }
    vary(args, &puzzles)
}

/// The same puzzles, as `--at-least` and `--shuffle` ask.
pub fn vary(args: &Args, puzzles: &[Grille]) -> Result<Vec<Grille>> {
    let at_least = args.number("--at-least", 1..=MOST as u64)?.unwrap_or(1) as usize;
    Ok(varied(puzzles, at_least, args.number("--shuffle", 0..=u64::MAX)?))
}

/// The value of `--seconds`.
pub fn time_limit(args: &Args, default: u64) -> Result<Duration> {
    Ok(Duration::from_secs(args.number("--seconds", 1..=1_000_000)?.unwrap_or(default)))
}

/// A time as the tables show it: in milliseconds, with at least three figures.
pub fn milliseconds(time: Duration) -> String {
    let milliseconds = time.as_secs_f64() * 1e3;
    let decimals = [100.0, 10.0, 1.0].iter().filter(|&&power| milliseconds < power).count();
    format!("{milliseconds:.decimals$}")
}
