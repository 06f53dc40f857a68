//! The Sudokus of a benchmark: repeated and shuffled, so that no solver suits one file.

use std::array;

use backtracking::puzzle::Puzzle;
use backtracking::support::random::Random;
use backtracking::tp::Grille;

/// They are all held in memory, and so is what a program prints for them.
pub const MOST: usize = 1_000_000;

/// The puzzles, repeated until there are `at_least` so many. With a seed, each is then shuffled
/// in its own way.
pub fn varied(puzzles: &[Grille], at_least: usize, seed: Option<u64>) -> Vec<Grille> {
    let mut puzzles = puzzles.repeat(at_least.div_ceil(puzzles.len()));
    if let Some(mut random) = seed.map(Random::new) {
        for puzzle in &mut puzzles {
            *puzzle = shuffled(puzzle, &mut random);
        }
    }
    puzzles
}

/// A puzzle with as many solutions, and as hard, that looks nothing like it.
fn shuffled(puzzle: &Grille, random: &mut Random) -> Grille {
    let (rows, columns) = (shuffled_lines(3, random), shuffled_lines(3, random));
    let mut digits: [u8; 10] = array::from_fn(|digit| digit as u8);
    random.shuffle(&mut digits[1..]);
    array::from_fn(|i| array::from_fn(|j| digits[usize::from(puzzle[rows[i]][columns[j]])]))
}

/// A new order for the rows, or the columns, of a grid whose boxes have this `size`. They move by
/// whole bands, and within their band, so that boxes stay boxes.
pub fn shuffled_lines(size: usize, random: &mut Random) -> Vec<usize> {
    let bands = random.permutation(size).into_iter();
    bands
        .flat_map(|band| random.permutation(size).into_iter().map(move |k| size * band + k))
        .collect()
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
