//! The generator's puzzles, confirmed by a search that shares no code with it.

use backtracking::generate::{Recipe, puzzle, puzzles};
use backtracking::parallel;
use backtracking::pistes::{self, DEFAULT_BUDGET, Level};
use std::collections::HashSet;

use crate::common::sized;

type Rows = [[u8; 9]; 9];

fn recipe(seed: u64, symmetric: bool, level: Option<u32>) -> Recipe {
    let mut recipe = Recipe::default();
    (recipe.seed, recipe.symmetric, recipe.level) = (seed, symmetric, level);
    recipe
}

fn first(count: u64, recipe: &Recipe) -> Vec<Rows> {
    puzzles(recipe, 0..count).map(Result::unwrap).collect()
}

/// How many solutions a grid has, up to 2. Its givens must not clash.
fn solutions(mut rows: Rows) -> usize {
    let zones = |at: usize| [at / 9, 9 + at % 9, 18 + at / 27 * 3 + at % 9 / 3];
    let mut used = [0u16; 27];
    for (at, &digit) in rows.as_flattened().iter().enumerate().filter(|&(_, &digit)| digit != 0) {
        for zone in zones(at) {
            assert_eq!(used[zone] >> digit & 1, 0, "a clash in {rows:?}");
            used[zone] |= 1 << digit;
        }
    }
    let seen = |at| zones(at).iter().fold(0, |seen, &zone| seen | used[zone]);
    let empty = (0..81).filter(|at| rows[at / 9][at % 9] == 0);
    let Some(at) = empty.max_by_key(|&at| seen(at).count_ones()) else { return 1 };
    let mut found = 0;
    for digit in (1..=9).filter(|digit| seen(at) >> digit & 1 == 0) {
        rows[at / 9][at % 9] = digit;
        found += solutions(rows);
        if found >= 2 {
            return 2;
        }
    }
    found
}

/// Checks that a puzzle has one solution, and several without any one clue or symmetric pair.
fn assert_minimal(rows: Rows, symmetric: bool) {
    assert_eq!(solutions(rows), 1, "{rows:?}");
    for at in (0..81).filter(|at| rows[at / 9][at % 9] != 0) {
        let mut fewer = rows;
        if symmetric {
            assert_ne!(rows[8 - at / 9][8 - at % 9], 0, "{rows:?} is not symmetric");
            fewer[8 - at / 9][8 - at % 9] = 0;
        }
        fewer[at / 9][at % 9] = 0;
        assert_eq!(solutions(fewer), 2, "cell {at} of {rows:?} is spare");
    }
}

#[test]
fn puzzles_have_one_solution_and_nothing_to_spare() {
    for symmetric in [false, true] {
        for rows in first(sized(2, 40), &recipe(1, symmetric, None)) {
            assert_minimal(rows, symmetric);
        }
    }
}

#[test]
#[ignore = "slow unless optimised"]
fn a_puzzle_is_the_same_alone_in_a_range_and_on_any_thread() {
    for symmetric in [false, true] {
        let recipe = recipe(2, symmetric, None);
        let all = first(300, &recipe);
        let indices: Vec<u64> = (0..300).collect();
        assert_eq!(parallel::map(&indices, 3, |&index| puzzle(&recipe, index).unwrap()), all);
        assert!(puzzles(&recipe, 101..290).map(Result::unwrap).eq(all[101..290].iter().copied()));
    }
}

#[test]
#[ignore = "slow unless optimised"]
fn near_seeds_share_no_puzzle() {
    let all = (0..20).flat_map(|seed| first(50, &recipe(seed, false, None)));
    assert_eq!(all.collect::<HashSet<_>>().len(), 1000);
}

#[test]
#[ignore = "slow unless optimised"]
fn ranges_may_be_empty_endless_or_at_the_very_end() {
    let recipe = recipe(u64::MAX, false, None);
    assert_eq!(puzzles(&recipe, 7..7).count(), 0);
    assert_eq!(puzzles(&recipe, 0..u64::MAX).next(), Some(puzzle(&recipe, 0)));
    let last: Vec<_> = puzzles(&recipe, u64::MAX - 1..u64::MAX).collect();
    assert_eq!(last, [puzzle(&recipe, u64::MAX - 1)]);
}

#[test]
#[ignore = "slow unless optimised"]
fn puzzles_have_the_level_asked_for() {
    for (level, symmetric) in (0..=3).flat_map(|level| [(level, false), (level, true)]) {
        let recipe = recipe(3, symmetric, Some(level));
        let made = first(2, &recipe);
        assert_ne!(made[0], made[1]);
        assert_eq!(puzzle(&recipe, 1), Ok(made[1]));
        for rows in made {
            assert_eq!(pistes::level(&rows, DEFAULT_BUDGET), Ok(Level::Exact(level)));
            assert_minimal(rows, symmetric);
        }
    }
}

#[test]
fn a_level_out_of_reach_is_refused_by_name() {
    for level in [6, u32::MAX] {
        let error = puzzles(&recipe(0, false, Some(level)), 0..u64::MAX).next().unwrap();
        let expected = format!("puzzles of level {level} are too rare to make: the highest is 5");
        assert_eq!(error.unwrap_err().to_string(), expected);
    }
}

#[test]
#[ignore = "makes 100,000 drafts"]
fn the_search_for_a_rare_level_gives_up() {
    let error = puzzle(&recipe(0, true, Some(5)), 0).unwrap_err();
    assert_eq!(error.to_string(), "found no puzzle of level 5 within the limit of 100000 tries");
}

/// People keep seeds. If this fails, a change has given them other puzzles.
#[test]
fn a_seed_keeps_its_puzzles() {
    let kept = [
        "003004710600030008080000002000000070020010050000307160002900000010500000005080026",
        "090860000000005400004001032000050070320609054050020000830900500006500000000083020",
        "005000009010040000400086000607200000000700308503001700000005000000600020200000473",
    ];
    let recipes = [Recipe::default(), recipe(0, true, None), recipe(0, false, Some(2))];
    for (recipe, line) in recipes.iter().zip(kept) {
        let digits: Vec<u8> = line.bytes().map(|symbol| symbol - b'0').collect();
        assert_eq!(puzzle(recipe, 0).unwrap().as_flattened(), digits);
    }
}
