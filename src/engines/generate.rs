//! Making 9×9 puzzles that have one solution and no clue to spare.
//!
//! A *draft* is a full grid drawn at random, whose clues are then rubbed out in a random order. A
//! clue is put back if the grid has a second solution without it. One round is enough: a clue that
//! is needed among many is still needed among fewer. To get a level, drafts are made until
//! one has it.
//!
//! A [`Recipe`] stands for an endless list of puzzles, and any of them can be made without the
//! others, so threads can share out the indices. The solver is only ever asked whether a grid has
//! one solution: tuning it cannot change the puzzles of a seed.
//!
//! ```
//! use backtracking::fast::sudoku::solve_each;
//! use backtracking::generate::{Recipe, puzzle, puzzles};
//!
//! let mut recipe = Recipe::default();
//! recipe.seed = 2026;
//! let five = puzzles(&recipe, 0..5).collect::<Result<Vec<_>, _>>()?;
//! assert!(solve_each(&five, 2).iter().all(|answer| answer.solutions == 1));
//! assert_eq!(puzzle(&recipe, 3)?, five[3]);
//! # Ok::<(), backtracking::generate::LevelNotReached>(())
//! ```

use crate::engines::sudoku::solve_each;
use crate::pistes::{DEFAULT_BUDGET, has_level};
use crate::support::random::Random;
use std::fmt;
use std::ops::Range;

/// A grid as the TP holds it: 0 is an empty cell.
type Rows = [[u8; 9]; 9];

/// How many drafts are made together, to keep the solver's lanes full.
const BATCH: usize = 128;

/// The most drafts tried for one puzzle of a given level.
const MOST_DRAFTS: usize = 100_000;

/// The highest level that is looked for. Each is some ten times rarer than the one before.
#[doc(hidden)]
pub const HIGHEST_LEVEL: u32 = 5;

/// Which puzzles to make. Start from `Recipe::default()` and set the fields.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Recipe {
    /// The same seed gives the same puzzles, on any machine.
    pub seed: u64,
    /// Whether a half turn maps the clues' places onto themselves. Then no *pair* is spare.
    pub symmetric: bool,
    /// The level that each puzzle must have, as [`level`](crate::pistes::level) computes it.
    ///
    /// Levels 0 to 3 take a fraction of a second. Levels 4 and 5 are rare, and the search for one
    /// may give up. Higher ones are refused at once.
    pub level: Option<u32>,
}

impl Recipe {
    /// How many puzzles to make together. One of a given level takes enough drafts by itself.
    #[doc(hidden)]
    pub fn batch(&self) -> usize {
        if self.level.is_some() { 1 } else { BATCH }
    }
}

/// No puzzle of the level asked for was found within the work allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LevelNotReached {
    /// The level asked for.
    pub level: u32,
}

impl fmt::Display for LevelNotReached {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let level = self.level;
        if level > HIGHEST_LEVEL {
            write!(
                f,
                "puzzles of level {level} are too rare to make: the highest is {HIGHEST_LEVEL}"
            )
        } else {
            write!(f, "found no puzzle of level {level} within the limit of {MOST_DRAFTS} tries")
        }
    }
}

impl std::error::Error for LevelNotReached {}

/// The recipe's puzzle at this index. Only a recipe with a level can fail.
pub fn puzzle(recipe: &Recipe, index: u64) -> Result<[[u8; 9]; 9], LevelNotReached> {
    let seed = seed_at(recipe, index);
    match recipe.level {
        None => Ok(drafts(&[seed], recipe.symmetric)[0]),
        Some(level) => of_level(level, seed, recipe.symmetric).ok_or(LevelNotReached { level }),
    }
}

/// The same as [`puzzle`] at each index, made as they are asked for.
///
/// Without a level it is several times quicker, given a hundred indices or more.
pub fn puzzles(
    recipe: &Recipe,
    indices: Range<u64>,
) -> impl Iterator<Item = Result<[[u8; 9]; 9], LevelNotReached>> + use<> {
    let recipe = *recipe;
    let together = recipe.batch();
    indices.clone().step_by(together).flat_map(move |start| {
        if recipe.level.is_some() {
            return vec![puzzle(&recipe, start)];
        }
        let batch = (start..indices.end).take(together);
        let seeds: Vec<u64> = batch.map(|index| seed_at(&recipe, index)).collect();
        drafts(&seeds, recipe.symmetric).into_iter().map(Ok).collect()
    })
}

/// The seed of one index. It is mixed twice, so that near seeds do not give shifted lists.
fn seed_at(recipe: &Recipe, index: u64) -> u64 {
    Random::new(Random::new(recipe.seed).bits() ^ index).bits()
}

/// The first draft of a seed's sequence that has this level, if it comes soon enough.
fn of_level(level: u32, seed: u64, symmetric: bool) -> Option<Rows> {
    let mut random = Random::new(seed);
    let mut tried = 0;
    while level <= HIGHEST_LEVEL && tried < MOST_DRAFTS {
        // Batches start small, since a low level is found within a few drafts.
        let batch = tried.clamp(4, BATCH).min(MOST_DRAFTS - tried);
        let seeds: Vec<u64> = (0..batch).map(|_| random.bits()).collect();
        for draft in drafts(&seeds, symmetric) {
            // An undecided draft ends the search: to skip it would tie the seed to the budget.
            if has_level(&draft, level, DEFAULT_BUDGET)? {
                return Some(draft);
            }
        }
        tried += batch;
    }
    None
}

/// The draft of each seed. They advance in step, so that the solver gets many grids at a time.
fn drafts(seeds: &[u64], symmetric: bool) -> Vec<Rows> {
    // With symmetry, each of the first 41 cells stands for itself and for its opposite.
    let places = if symmetric { 41 } else { 81 };
    let start = |&seed: &u64| {
        let mut random = Random::new(seed);
        (full_grid(&mut random), random.permutation(places))
    };
    let (mut grids, orders): (Vec<Rows>, Vec<Vec<usize>>) = seeds.iter().map(start).unzip();
    for turn in 0..places {
        let mut trials = grids.clone();
        for (trial, order) in trials.iter_mut().zip(&orders) {
            trial.as_flattened_mut()[order[turn]] = 0;
            if symmetric {
                trial.as_flattened_mut()[80 - order[turn]] = 0;
            }
        }
        for ((grid, trial), answer) in grids.iter_mut().zip(&trials).zip(solve_each(&trials, 2)) {
            if answer.solutions == 1 {
                *grid = *trial;
            }
        }
    }
    grids
}

/// A full grid. Any may come out, though not all with quite the same chance.
fn full_grid(random: &mut Random) -> Rows {
    let mut rows = [[0; 9]; 9];
    let filled = fill(&mut rows, 0, &mut [0; 27], random);
    assert!(filled, "the empty grid has solutions");
    rows
}

/// The TP's search from the cell `at` on, with the digits in a random order.
///
/// `used` has a bit for each digit of each row, then of each column, then of each box.
fn fill(rows: &mut Rows, at: usize, used: &mut [u16; 27], random: &mut Random) -> bool {
    if at == 81 {
        return true;
    }
    let (row, column) = (at / 9, at % 9);
    let zones = [row, 9 + column, 18 + row / 3 * 3 + column / 3];
    let mut untried = zones.iter().fold(0b11_1111_1110, |free, &zone| free & !used[zone]);
    while untried != 0 {
        let skipped = random.below(u16::count_ones(untried) as usize);
        let digit = (0..skipped).fold(untried, |rest, _| rest & (rest - 1)).trailing_zeros();
        untried ^= 1 << digit;
        rows[row][column] = digit as u8;
        zones.iter().for_each(|&zone| used[zone] ^= 1 << digit);
        if fill(rows, at + 1, used, random) {
            return true;
        }
        zones.iter().for_each(|&zone| used[zone] ^= 1 << digit);
    }
    false
}
