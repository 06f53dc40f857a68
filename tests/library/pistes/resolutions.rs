//! Resolutions and hints, replayed by the checker.

use backtracking::pistes::rules::{Conjugates, cross};
use backtracking::pistes::{
    Conclusion, DEFAULT_BUDGET, Deduction, Ending, Level, Piste, Resolution, Split, Status, Style,
    has_level, hint, level, resolve, resolve_in,
};
use backtracking::support::random::Random;

use super::checker::check;
use super::grids::*;
use crate::common::sized;

fn checked(puzzle: &Rows, budget: u64) -> Resolution {
    let resolution = resolve(puzzle, budget);
    assert_eq!(check(puzzle, &resolution), Ok(()), "{}", line(puzzle));
    resolution
}

#[test]
#[ignore = "slow unless optimised"]
fn a_resolution_is_no_larger_than_the_level() {
    for (puzzle, level) in rated().into_iter().chain([(rows(A), 2), (rows(B), 2)]) {
        let resolution = checked(&puzzle, DEFAULT_BUDGET);
        assert_eq!(resolution.ending, Ending::Solved);
        // One crossing cannot do what one fork does not, so only 3 and more can shrink.
        assert!((level.min(2)..=level).contains(&resolution.size()), "{}", line(&puzzle));
    }
}

#[test]
fn the_authors_grids_are_solved_from_real_pairs() {
    fn on_pairs(piste: &Piste) -> bool {
        let mut extension = piste.extension.iter();
        extension.all(|e| matches!(e.split, Split::Pair(_)) && e.branches.iter().all(on_pairs))
    }
    for stage in [A, B].into_iter().flat_map(|grid| resolve(&rows(grid), DEFAULT_BUDGET).stages) {
        assert!(matches!(stage.tree.split, Split::Pair(_)));
        assert!(stage.tree.conjugates.pistes().iter().all(on_pairs));
    }
}

/// Each puzzle, and its kin with several solutions and with none, gets a true account and hint.
fn true_accounts(puzzles: &[Rows]) {
    let mut random = Random::new(2);
    for grid in puzzles.iter().flat_map(|puzzle| three_kinds(puzzle, &mut random)) {
        let (resolution, solutions) = (checked(&grid, DEFAULT_BUDGET), solutions(&grid));
        match (&resolution.ending, solutions.len()) {
            (Ending::NoSolution, 0) | (Ending::Several(_), 2..) => {}
            (Ending::Solved, 1) => {
                let Ok(Level::Exact(level)) = level(&grid, DEFAULT_BUDGET) else { panic!() };
                assert!(resolution.size() <= level, "{}", line(&grid));
            }
            (ending, count) => panic!("{ending:?} with {count} solutions: {}", line(&grid)),
        }
        let hint = hint(&grid, DEFAULT_BUDGET);
        assert_eq!(check(&grid, &hint), Ok(()), "{}", line(&grid));
        if let Ending::Next(next) = hint.ending {
            let (i, j) = (next.cell().row, next.cell().column);
            assert!(grid[i][j] == 0 && !solutions.is_empty());
            assert!(solutions.iter().all(|solution| solution[i][j] == next.digit()));
        } else {
            assert_eq!(hint, resolution);
            assert_ne!(solutions.len(), 1);
        }
    }
}

#[test]
#[ignore = "slow unless optimised"]
fn any_grid_gets_a_true_account() {
    let hard: Vec<Rows> = rated().into_iter().skip(6).map(|(puzzle, _)| puzzle).collect();
    true_accounts(&hard);
    let clash = format!("11{}", ".".repeat(79));
    for grid in [NORVIG_NONE, &clash] {
        assert_eq!(checked(&rows(grid), DEFAULT_BUDGET).ending, Ending::NoSolution);
    }
    for grid in [rows(NORVIG_SEVERAL), [[0; 9]; 9]] {
        assert!(matches!(checked(&grid, DEFAULT_BUDGET).ending, Ending::Several(_)));
    }
}

#[test]
#[ignore = "it sifts thousands of puzzles for hard ones"]
fn many_grids_get_a_true_account() {
    let mut puzzles = minimal(5, 3000);
    let easy = |p: &Rows| (0..2).any(|level| has_level(p, level, DEFAULT_BUDGET) == Some(true));
    let mut chosen = puzzles.split_off(2985);
    chosen.extend(puzzles.into_iter().filter(|puzzle| !easy(puzzle)).take(30));
    true_accounts(&chosen);
}

#[test]
#[ignore = "slow unless optimised"]
fn a_search_cut_short_still_gives_a_proof() {
    for budget in [1, 100_000] {
        let Ok(Level::Between(_, most)) = level(&rows(INKALA), budget) else { panic!() };
        let resolution = checked(&rows(INKALA), budget);
        assert!(resolution.ending == Ending::Solved && resolution.size() <= most);
    }
}

#[test]
fn the_checker_refuses_a_forged_resolution() {
    let (puzzle, honest) = (rows(B), resolve(&rows(B), DEFAULT_BUDGET));
    let forgeries: [fn(&mut Resolution); 6] = [
        |forged| _ = forged.opening.deductions.remove(0),
        |forged| _ = forged.stages.remove(0),
        |forged| _ = forged.stages.pop(),
        |forged| forged.ending = Ending::NoSolution,
        |forged| {
            let tree = &mut forged.stages[0].tree;
            tree.conjugates = tree.conjugates.clone().swapped();
        },
        |forged| {
            let guess = set("9L8C1")[0];
            forged.opening.deductions.push(Deduction::Single(guess, guess.entities()[0]));
        },
    ];
    assert_eq!(honest.stages[0].conclusion, Conclusion::Duality);
    for (index, forge) in forgeries.into_iter().enumerate() {
        let mut forged = honest.clone();
        forge(&mut forged);
        assert!(check(&puzzle, &forged).is_err(), "forgery {index}");
    }
}

#[test]
#[ignore = "takes seconds unoptimised"]
fn a_resolution_by_crossings_is_true_and_crosses_only_open_pistes() {
    let mut random = Random::new(3);
    let rated = rated().into_iter().filter(|&(_, level)| (1..=3).contains(&level));
    for (puzzle, _) in rated.take(sized(1, 9)) {
        for grid in three_kinds(&puzzle, &mut random) {
            let resolution = resolve_in(Style::Crossings, &grid, DEFAULT_BUDGET);
            assert_eq!(check(&grid, &resolution), Ok(()), "{}", line(&grid));
        }
        let resolution = resolve_in(Style::Crossings, &puzzle, DEFAULT_BUDGET);
        // A piste is refuted only where no pair of open pistes proves anything.
        for stage in
            resolution.stages.iter().filter(|stage| stage.conclusion == Conclusion::Duality)
        {
            for pair in stage.start().pairs() {
                let conjugates = Conjugates::of_pair(stage.start(), pair);
                let are_open = conjugates.pistes().iter().all(|p| p.trace.status() == Status::Open);
                assert!(!are_open || cross(&conjugates).is_empty(), "{}", line(&puzzle));
            }
        }
    }
}

#[test]
#[ignore = "it sifts hundreds of puzzles for those of level 1"]
fn most_puzzles_of_level_1_get_a_crossing() {
    let mut puzzles = minimal(7, 200);
    puzzles.retain(|puzzle| has_level(puzzle, 1, DEFAULT_BUDGET) == Some(true));
    let crosses =
        |puzzle: &&Rows| resolve_in(Style::Crossings, puzzle, DEFAULT_BUDGET).crossings() > 0;
    let crossed = puzzles.iter().filter(crosses).count();
    assert!(puzzles.len() > 30 && 2 * crossed > puzzles.len(), "{crossed} of {}", puzzles.len());
}
