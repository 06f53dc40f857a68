//! The rungs, held to the TP's search. The graded steps check each function on its own.

use backtracking::engines::baseline::backtrack;
use backtracking::fast::ladder::*;
use backtracking::puzzle::{Cell, Grid, Puzzle};
use backtracking::search::{Counter, GO_ON, OnSolution, STOP};
use backtracking::support::random::Random;
use backtracking::tp::{self, Grille, PROBLEME1};

/// The solutions of a search, sorted, and its calls.
macro_rules! all {
    ($search:expr, $($argument:expr),*) => {{
        let (mut grids, mut counter) = (Vec::new(), Counter::default());
        let keep = OnSolution(|grid: &Grid| {
            grids.push(grid.clone());
            GO_ON
        });
        let _ = $search($($argument),*, &mut (&mut counter, keep));
        grids.sort();
        (grids, counter.calls)
    }};
}

/// A solved grid with up to 55 holes, and sometimes a stray digit.
fn draw(random: &mut Random) -> Grille {
    let mut grid = PROBLEME1;
    assert!(tp::resout(&mut grid));
    for &cell in &random.permutation(81)[..35 + random.below(21)] {
        grid[cell / 9][cell % 9] = 0;
    }
    if random.chance(60) {
        grid[random.below(9)][random.below(9)] = 1 + random.below(9) as u8;
    }
    grid
}

#[test]
#[ignore = "slow unless optimised"]
fn every_rung_finds_the_solutions_of_the_tp() {
    let mut random = Random::new(7);
    let mut seen = [0; 3];
    for _ in 0..200 {
        let grid = draw(&mut random);
        let (expected, calls) = all!(backtrack, &Puzzle::sudoku(grid.into()));
        let Some(mut board) = Board::new(&grid) else {
            assert!(expected.is_empty(), "{grid:?}");
            continue;
        };
        seen[expected.len().min(2)] += 1;
        let cells: Vec<Cell> = board.empty_cells().collect();
        assert_eq!(all!(fill_in_order, &mut board, &cells), (expected.clone(), calls));
        assert_eq!(all!(fill_tightest_first, &mut board).0, expected);
        assert_eq!(all!(fill_with_singles, &mut board).0, expected);
    }
    assert!(seen.iter().all(|&grids| grids >= 5), "none, one and many: {seen:?}");
}

#[test]
fn bit_masks_keep_the_calls_of_the_tp() {
    let mut board = Board::new(&PROBLEME1).unwrap();
    let cells: Vec<Cell> = board.empty_cells().collect();
    let mut counter = Counter::default();
    let _ = fill_in_order(&mut board, &cells, &mut (&mut counter, OnSolution(|_: &Grid| STOP)));
    assert_eq!(counter.calls, 118);

    let mut counter = Counter::default();
    let _ = queens_below(Attacks::none(8), &mut counter);
    assert_eq!((counter.solutions, counter.calls), (92, 2057));
}

#[test]
fn givens_that_break_the_rules_make_no_board() {
    for (i, j, digit) in [(0, 8, 1), (8, 0, 1), (2, 2, 1), (4, 4, 10), (4, 4, 255)] {
        let mut grid = [[0; 9]; 9];
        grid[0][0] = 1;
        grid[i][j] = digit;
        assert_eq!(Board::new(&grid), None);
    }
}

#[test]
fn mirrored_openings_on_threads_give_the_published_counts() {
    for (side, published) in (1..).zip([1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680]) {
        for threads in [0, 1, 3] {
            let solutions = sum_on_threads(&mirror_openings(side), threads, |column| {
                let mut counter = Counter::default();
                let _ = queens_below(Attacks::none(side).one_row_down(column), &mut counter);
                counter.solutions
            });
            assert_eq!(solutions, published);
        }
    }
}
