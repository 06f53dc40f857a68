//! Grids to test on, and their solutions by a plain enumeration.

use backtracking::generate::{Recipe, puzzles};
use backtracking::pistes::Candidate;
use backtracking::support::random::Random;

pub type Rows = [[u8; 9]; 9];

/// Mauriès's two examples.
pub const A: &str =
    ".32....4.9.61...8..8..26...2.....7....37..82.678.....9.6..5......9...578.25.74..1";
pub const B: &str =
    "1.......8.4..8312.83.1..........57.15..3..2.6...6..4534.....61..587.........2.8..";
/// Grid B without its 3 at L5C4, which has 215 solutions.
pub const B_215: &str =
    "1.......8.4..8312.83.1..........57.15.....2.6...6..4534.....61..587.........2.8..";
pub const INKALA: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
pub const NORVIG_NONE: &str =
    ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........";
pub const NORVIG_SEVERAL: &str =
    ".....6....59.....82....8....45........3........6..3.54...325..6..................";

pub fn rows(line: &str) -> Rows {
    let digit = |k: usize| char::from(line.as_bytes()[k]).to_digit(10).unwrap_or(0) as u8;
    std::array::from_fn(|i| std::array::from_fn(|j| digit(9 * i + j)))
}

pub fn line(rows: &Rows) -> String {
    rows.as_flattened().iter().map(u8::to_string).collect()
}

/// The puzzles of `levels.txt`, whose levels come from an independent program.
pub fn rated() -> Vec<(Rows, u32)> {
    let lines = include_str!("../../data/levels.txt").lines();
    lines.map(|line| (rows(line), line[82..].parse().unwrap())).collect()
}

/// Puzzles with one solution and no clue to spare.
pub fn minimal(seed: u64, count: u64) -> Vec<Rows> {
    let mut recipe = Recipe::default();
    recipe.seed = seed;
    puzzles(&recipe, 0..count).map(Result::unwrap).collect()
}

/// The digits that no other cell of its row, column or box holds.
fn free(grid: &Rows, (i, j): (usize, usize)) -> impl Iterator<Item = u8> + use<> {
    let near = |k: usize| [grid[i][k], grid[k][j], grid[i / 3 * 3 + k / 3][j / 3 * 3 + k % 3]];
    let taken = (0..9).flat_map(near).fold(0, |taken, digit| taken | (1 << digit));
    (1..=9).filter(move |digit| taken & (1 << digit) == 0)
}

/// Every solution of a grid whose givens do not clash, in order.
pub fn solutions(grid: &Rows) -> Vec<Rows> {
    let holes = (0..81).map(|k| (k / 9, k % 9)).filter(|&(i, j)| grid[i][j] == 0);
    let Some((i, j)) = holes.min_by_key(|&hole| free(grid, hole).count()) else {
        return vec![*grid];
    };
    let mut found = Vec::new();
    for digit in free(grid, (i, j)) {
        let mut next = *grid;
        next[i][j] = digit;
        found.extend(solutions(&next));
    }
    found.sort();
    found
}

/// From a minimal puzzle: itself, one with several solutions, and one with none but no clash.
pub fn three_kinds(puzzle: &Rows, random: &mut Random) -> [Rows; 3] {
    let solution = solutions(puzzle)[0];
    let cells: Vec<_> = random.permutation(81).into_iter().map(|k| (k / 9, k % 9)).collect();
    let (mut several, mut none) = (*puzzle, *puzzle);
    let &(i, j) = cells.iter().find(|&&(i, j)| puzzle[i][j] != 0).unwrap();
    several[i][j] = 0;
    let wrong = |&(i, j): &(usize, usize)| {
        let digit = free(puzzle, (i, j)).find(|&digit| digit != solution[i][j])?;
        (puzzle[i][j] == 0).then_some((i, j, digit))
    };
    let (i, j, digit) = cells.iter().find_map(wrong).unwrap();
    none[i][j] = digit;
    [*puzzle, several, none]
}

/// The candidates of a text such as `4L2C5 5L2C2`.
pub fn set(text: &str) -> Vec<Candidate> {
    text.split_whitespace().map(|word| word.parse().unwrap()).collect()
}
