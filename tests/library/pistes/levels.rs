//! The level, and the search for all solutions.

use std::collections::HashMap;

use backtracking::pistes::{
    Board, DEFAULT_BUDGET, Level, NoLevel, Status, follow, has_level, level, search,
};
use backtracking::puzzle::Grid;
use backtracking::search::{GO_ON, OnSolution, STOP};
use backtracking::support::random::Random;

use super::grids::*;

#[test]
fn the_published_levels_come_out() {
    for (puzzle, expected) in rated().into_iter().chain([(rows(A), 2), (rows(B), 2)]) {
        assert_eq!(level(&puzzle, DEFAULT_BUDGET), Ok(Level::Exact(expected)));
        for asked in 0..5 {
            assert_eq!(has_level(&puzzle, asked, DEFAULT_BUDGET), Some(asked == expected));
        }
    }
}

#[test]
fn a_grid_without_exactly_one_solution_has_no_level() {
    let clash = format!("11{}", ".".repeat(79));
    for (grid, why) in [
        (rows(NORVIG_NONE), NoLevel::NoSolution),
        (rows(&clash), NoLevel::NoSolution),
        ([[10; 9]; 9], NoLevel::NoSolution),
        (rows(NORVIG_SEVERAL), NoLevel::SeveralSolutions),
        (rows(B_215), NoLevel::SeveralSolutions),
        ([[0; 9]; 9], NoLevel::SeveralSolutions),
    ] {
        assert_eq!(level(&grid, DEFAULT_BUDGET), Err(why));
        assert_eq!(has_level(&grid, 0, DEFAULT_BUDGET), Some(false));
    }
}

#[test]
#[ignore = "slow unless optimised"]
fn bounds_hold_the_level_whatever_the_budget() {
    for (puzzle, expected) in rated() {
        for budget in [0, 1, 10, 100, 1000, 3000] {
            match level(&puzzle, budget).unwrap() {
                Level::Exact(found) => assert_eq!(found, expected),
                Level::Between(least, most) => {
                    assert!(least < most && (least..=most).contains(&expected))
                }
            }
            assert_ne!(has_level(&puzzle, expected, budget), Some(false));
        }
    }
    assert!(matches!(level(&rows(INKALA), 10_000), Ok(Level::Between(2.., _))));
    assert_eq!(has_level(&rows(INKALA), 9, 10_000), None);
}

/// The definition, word for word, on the plain board: no pruning, and no bits.
fn closes(board: Board, forks: u32, seen: &mut HashMap<Board, Option<Board>>) -> bool {
    let stalled = *seen.entry(board).or_insert_with(|| {
        let trace = follow(board);
        (trace.status() == Status::Open).then_some(trace.board)
    });
    let Some(board) = stalled else { return true };
    (0..forks).any(|share| {
        board.candidates().any(|candidate| {
            let (mut piste, mut antipiste) = (board, board);
            piste.place(candidate);
            antipiste.eliminate(candidate);
            let mut sides = [(piste, share), (antipiste, forks - 1 - share)];
            sides.sort_by_key(|&(_, forks)| forks);
            sides.into_iter().all(|(side, forks)| closes(side, forks, seen))
        })
    })
}

/// Checks up to `each` puzzles of each level below `levels`.
fn agrees_with_the_definition(seed: u64, drafts: u64, levels: u32, each: usize) {
    let drafts = minimal(seed, drafts);
    for found in 0..levels {
        let rated = drafts.iter().filter(|p| has_level(p, found, DEFAULT_BUDGET) == Some(true));
        let rated: Vec<_> = rated.take(each).collect();
        assert!(!rated.is_empty(), "no draft has level {found}");
        for puzzle in rated {
            let seen = &mut HashMap::new();
            // Trees of three forks take too long here. The checker replays some instead.
            let least = (0..3).find(|&forks| closes(Board::new(puzzle), forks, seen));
            assert_eq!(least.unwrap_or(3), found, "{}", line(puzzle));
        }
    }
}

#[test]
#[ignore = "slow unless optimised"]
fn levels_agree_with_the_definition() {
    agrees_with_the_definition(1, 100, 3, 3);
}

#[test]
#[ignore = "the definition takes seconds at level 3"]
fn more_levels_agree_with_the_definition() {
    agrees_with_the_definition(2, 400, 3, 8);
    agrees_with_the_definition(3, 3000, 4, 1);
}

/// Beyond the definition's reach. A disguise changes the order of the search, and so what it prunes.
#[test]
#[ignore = "each level takes about a second"]
fn a_hard_puzzle_keeps_its_level_in_disguise() {
    let (puzzle, mut random) = (rows(INKALA), Random::new(7));
    let expected = level(&puzzle, DEFAULT_BUDGET);
    assert!(matches!(expected, Ok(Level::Exact(4..))));
    for _ in 0..2 {
        let digits = random.permutation(9);
        let renamed =
            |digit: u8| digit.checked_sub(1).map_or(0, |d| digits[usize::from(d)] as u8 + 1);
        let turned = std::array::from_fn(|i| std::array::from_fn(|j| renamed(puzzle[8 - j][i])));
        assert_eq!(level(&turned, DEFAULT_BUDGET), expected);
    }
}

#[test]
#[ignore = "slow unless optimised"]
fn the_search_finds_each_solution_once() {
    let mut random = Random::new(1);
    let grids = minimal(4, 12).into_iter().flat_map(|puzzle| three_kinds(&puzzle, &mut random));
    for grid in grids.chain([rows(B_215)]) {
        let mut found = Vec::new();
        let mut keep = OnSolution(|solution: &Grid| {
            found.extend(solution.to_rows());
            GO_ON
        });
        assert_eq!(search(&grid, &mut keep), GO_ON);
        found.sort();
        assert_eq!(found, solutions(&grid), "{}", line(&grid));
    }
    for (grid, flow) in [(rows(NORVIG_NONE), GO_ON), (rows(NORVIG_SEVERAL), STOP)] {
        assert_eq!(search(&grid, &mut OnSolution(|_: &Grid| STOP)), flow);
    }
}
