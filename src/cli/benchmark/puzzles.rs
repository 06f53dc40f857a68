//! The Sudokus of a benchmark: read, repeated and shuffled, so that no solver suits one file.

use std::array;
use std::ffi::OsStr;

use crate::cli::{Args, Result, sudoku};
use crate::puzzle::Puzzle;
use crate::support::random::Random;
use crate::tp::Grille;

/// They are all held in memory, and so is what a program prints for them.
const MOST: usize = 1_000_000;

/// The puzzles of a file, as `--at-least` and `--shuffle` ask.
pub fn read(args: &Args, file: &OsStr) -> Result<Vec<Grille>> {
    let mut entries = sudoku::puzzles(file)?;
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
    vary(args, puzzles)
}

/// The same puzzles, as `--at-least` and `--shuffle` ask. Each copy is shuffled in its own way.
pub fn vary(args: &Args, puzzles: Vec<Grille>) -> Result<Vec<Grille>> {
    let at_least = args.number("--at-least", 1..=MOST as u64)?.unwrap_or(1) as usize;
    let mut puzzles = puzzles.repeat(at_least.div_ceil(puzzles.len()));
    if let Some(seed) = args.number("--shuffle", 0..=u64::MAX)? {
        let mut random = Random::new(seed);
        for puzzle in &mut puzzles {
            *puzzle = shuffled(puzzle, &mut random);
        }
    }
    Ok(puzzles)
}

/// A puzzle with as many solutions, and as hard, that looks nothing like it.
fn shuffled(puzzle: &Grille, random: &mut Random) -> Grille {
    // Lines move in threes, and within their three, so that boxes stay boxes.
    let mut lines = || -> Vec<usize> {
        let threes = random.permutation(3).into_iter();
        threes
            .flat_map(|three| random.permutation(3).into_iter().map(move |k| 3 * three + k))
            .collect()
    };
    let (rows, columns) = (lines(), lines());
    let mut digits: [u8; 10] = array::from_fn(|digit| digit as u8);
    random.shuffle(&mut digits[1..]);
    array::from_fn(|i| array::from_fn(|j| digits[usize::from(puzzle[rows[i]][columns[j]])]))
}

/// The grid of a word of 81 digits and dots.
pub fn from_word(word: &str) -> Option<Grille> {
    let cells = word.as_bytes();
    let is_grid = cells.len() == 81 && cells.iter().all(|&c| c == b'.' || c.is_ascii_digit());
    let digit = |cell: u8| cell.saturating_sub(b'0');
    is_grid.then(|| array::from_fn(|i| array::from_fn(|j| digit(cells[9 * i + j]))))
}

/// The index of the first puzzle whose claimed solution the checker refuses.
pub fn first_wrong(puzzles: &[Grille], claims: &[Option<Grille>]) -> Option<usize> {
    puzzles.iter().zip(claims).position(|(&puzzle, claim)| {
        claim.is_some_and(|grid| Puzzle::sudoku(puzzle.into()).check(&grid.into()).is_err())
    })
}
