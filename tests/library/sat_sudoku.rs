//! The encodings, held to a plain enumeration that knows nothing but the checker.

use std::collections::BTreeSet;

use backtracking::puzzle::{Cell, Digit, Game, Grid, Placement, Puzzle, Relation, Rule};
use backtracking::sat::sudoku::{Encoding, Presolve, search};
use backtracking::sat::{Assignment, cdcl};
use backtracking::search::{Counter, Event, Flow, GO_ON, Observer, OnSolution, STOP};
use backtracking::support::random::Random;

const BOTH: [Presolve; 2] = [Presolve::Yes, Presolve::No];

fn solutions(puzzle: &Puzzle, presolve: Presolve, limit: usize) -> Vec<Grid> {
    let mut found = Vec::new();
    let mut keep = OnSolution(|grid: &Grid| {
        found.push(grid.clone());
        if found.len() < limit { GO_ON } else { STOP }
    });
    let _ = search(puzzle, presolve, &mut keep).unwrap();
    found.sort();
    found
}

/// Every solution in order, by trying each digit in each cell.
fn enumerate(puzzle: &Puzzle, grid: &mut Grid, found: &mut Vec<Grid>) {
    let Some(cell) = grid.cells().find(|&cell| grid[cell] == 0) else {
        return found.extend(puzzle.check(grid).is_ok().then(|| grid.clone()));
    };
    let (height, width) = puzzle.box_shape().unwrap_or((1, 1));
    let block = |cell: Cell| (cell.row / height, cell.column / width);
    let sees = |other: &Cell| {
        other.row == cell.row || other.column == cell.column || block(*other) == block(cell)
    };
    let taken: Vec<Digit> = grid.cells().filter(sees).map(|other| grid[other]).collect();
    for digit in (1..=grid.side() as Digit).filter(|digit| !taken.contains(digit)) {
        grid[cell] = digit;
        enumerate(puzzle, grid, found);
    }
    grid[cell] = 0;
}

/// A full grid, in which rules that hold can be read.
fn full(side: usize, random: &mut Random) -> Grid {
    let (height, width) = Puzzle::sudoku(Grid::empty(side)).box_shape().unwrap();
    let digits = random.permutation(side);
    let digit =
        |cell: Cell| digits[(cell.row % height * width + cell.row / height + cell.column) % side];
    Grid::from_digits(Grid::empty(side).cells().map(|cell| digit(cell) as Digit + 1).collect())
        .unwrap()
}

fn sum(grid: &Grid, cells: &[Cell]) -> u64 {
    cells.iter().map(|&cell| u64::from(grid[cell])).sum()
}

fn keep_some(mut grid: Grid, percent: usize, random: &mut Random) -> Grid {
    grid.cells().filter(|_| !random.chance(percent)).for_each(|cell| grid[cell] = 0);
    grid
}

/// Any game with any rules, most of which hold in one grid. A rule may name a cell twice.
fn any_puzzle(side: usize, percent: usize, random: &mut Random) -> Puzzle {
    let grid = full(side, random);
    let mut rules = Vec::new();
    for _ in 0..random.below(5) {
        let most = if random.chance(10) { side * side } else { 3 };
        let count = 2 + random.below(most - 1);
        let mut cells: Vec<Cell> = grid.cells().collect();
        random.shuffle(&mut cells);
        cells.truncate(count);
        if random.chance(5) {
            cells[0] = cells[1];
        }
        rules.push(match random.below(4) {
            0 => Rule::Distinct(cells),
            1 => Rule::Order(cells[0], Relation::ALL[random.below(5)], cells[1]),
            _ => Rule::Sum(sum(&grid, &cells) + u64::from(random.chance(20)), cells),
        });
    }
    let game = [Game::Sudoku, Game::Killer, Game::Comparison, Game::Jigsaw][random.below(4)];
    Puzzle::new(game, keep_some(grid, percent, random), rules)
}

#[test]
#[ignore = "slow unless optimised"]
fn any_small_puzzle_has_the_solutions_of_a_plain_enumeration() {
    let mut random = Random::new(1);
    let mut counts = BTreeSet::new();
    for (side, percent, rounds) in [(4, 0, 30), (4, 20, 300), (6, 38, 120)] {
        for _ in 0..rounds {
            let puzzle = any_puzzle(side, percent, &mut random);
            let mut expected = Vec::new();
            enumerate(&puzzle, &mut puzzle.givens().clone(), &mut expected);
            counts.insert(expected.len());
            for presolve in BOTH {
                assert_eq!(solutions(&puzzle, presolve, usize::MAX), expected, "{puzzle:?}");
                // The clauses alone, as they go to a file, have one model a solution too.
                let encoding = Encoding::new(&puzzle, presolve).unwrap();
                let mut decoded = Vec::new();
                let mut keep = OnSolution(|model: &Assignment| {
                    decoded.push(encoding.decode(model));
                    GO_ON
                });
                let _ = cdcl(&encoding.to_formula().unwrap(), &mut keep);
                decoded.sort();
                assert_eq!(decoded, expected, "{puzzle:?}");
            }
        }
    }
    assert!(counts.contains(&0) && counts.contains(&1) && counts.len() > 20, "{counts:?}");
}

#[test]
#[ignore = "slow unless optimised"]
fn the_smallest_empty_grids_have_their_published_counts() {
    // Sides 2 and 3 have boxes that are rows, so theirs are Latin squares.
    for (game, side, count) in [
        (Game::Sudoku, 1, 1),
        (Game::Sudoku, 2, 2),
        (Game::Sudoku, 3, 12),
        (Game::Sudoku, 4, 288),
        (Game::Jigsaw, 4, 576),
        (Game::Jigsaw, 5, 161_280),
    ] {
        let mut counter = Counter::default();
        let puzzle = Puzzle::new(game, Grid::empty(side), Vec::new());
        assert_eq!(search(&puzzle, Presolve::Yes, &mut counter), Ok(GO_ON));
        assert_eq!(counter.solutions, count);
    }
}

#[test]
fn a_cage_may_cover_the_whole_grid() {
    let cells: Vec<Cell> = Grid::empty(9).cells().collect();
    for (game, cage, total, solvable) in [
        (Game::Sudoku, &cells[..], 405, true),
        (Game::Sudoku, &cells[..], 404, false),
        (Game::Sudoku, &cells[..], u64::MAX, false),
        (Game::Sudoku, &cells[1..], 400, true),
        (Game::Sudoku, &cells[1..], 395, false),
        (Game::Killer, &cells[..10], 50, false),
        (Game::Killer, &cells[..8], 35, false),
    ] {
        let puzzle = Puzzle::new(game, Grid::empty(9), vec![Rule::Sum(total, cage.to_vec())]);
        for presolve in BOTH {
            let found = solutions(&puzzle, presolve, 1);
            assert_eq!(found.len(), usize::from(solvable), "{} cells, {total}", cage.len());
            assert!(found.iter().all(|grid| puzzle.check(grid).is_ok()));
        }
    }
}

#[test]
#[ignore = "slow unless optimised"]
fn a_sum_too_large_for_running_totals_is_still_exact() {
    // Without presolving, a cage of 150 cells has millions of steps, and goes through adders.
    let mut random = Random::new(2);
    let grid = full(16, &mut random);
    let cage: Vec<Cell> = grid.cells().filter(|_| random.chance(60)).collect();
    let givens = keep_some(grid.clone(), 55, &mut random);
    let all = solutions(&Puzzle::sudoku(givens.clone()), Presolve::Yes, usize::MAX);
    assert!(all.iter().any(|other| sum(other, &cage) != sum(&grid, &cage)));
    for total in sum(&grid, &cage) - 2..=sum(&grid, &cage) + 2 {
        let puzzle =
            Puzzle::new(Game::Sudoku, givens.clone(), vec![Rule::Sum(total, cage.clone())]);
        let expected: Vec<Grid> = all.iter().filter(|g| sum(g, &cage) == total).cloned().collect();
        assert_eq!(solutions(&puzzle, Presolve::No, usize::MAX), expected);
    }
}

#[test]
#[ignore = "slow unless optimised"]
fn a_formula_past_a_limit_is_refused_by_name() {
    for presolve in BOTH {
        let refusal = Encoding::new(&Puzzle::sudoku(Grid::empty(225)), presolve).unwrap_err();
        assert!(refusal.to_string().contains("limit of 3200000 variables"), "{refusal}");
    }
}

/// Plays the moves on a grid, which must then be each solution as it is announced.
struct Follower {
    grid: Grid,
    standing: Vec<Placement>,
}

impl Observer<Placement, Grid> for Follower {
    fn see(&mut self, event: Event<'_, Placement, Grid>) -> Flow {
        match event {
            Event::Choose(placement) | Event::Deduce(placement) => {
                self.grid[placement.cell] = placement.digit;
                self.standing.push(placement);
            }
            Event::Undo(placement) => {
                assert_eq!(self.standing.pop(), Some(placement));
                self.grid[placement.cell] = 0;
            }
            Event::Solution(solution) => assert_eq!(*solution, self.grid),
            _ => {}
        }
        GO_ON
    }
}

#[test]
fn the_moves_reported_build_each_solution() {
    let mut random = Random::new(3);
    for presolve in BOTH.repeat(20) {
        let puzzle = any_puzzle(6, 30, &mut random);
        let mut follower = Follower { grid: puzzle.givens().clone(), standing: Vec::new() };
        assert_eq!(search(&puzzle, presolve, &mut follower), Ok(GO_ON));
        assert_eq!(follower.standing, []);
    }
}

/// Notes whether the random walk had a part in a search.
struct Walked(bool);

impl Observer<Placement, Grid> for Walked {
    fn see(&mut self, event: Event<'_, Placement, Grid>) -> Flow {
        self.0 |=
            matches!(event, Event::Remark(words) if words.to_string().starts_with("a random walk"));
        GO_ON
    }
}

#[test]
#[ignore = "slow unless optimised"]
fn the_walk_leads_to_a_solution_and_the_solver_on_to_others() {
    let mut random = Random::new(4);
    let grid = full(36, &mut random);
    // Two cells that differ, in no common zone, make a group that is not full.
    let pair = Rule::Distinct(vec![Cell::new(0, 0), Cell::new(7, 7)]);
    let puzzle = Puzzle::new(Game::Sudoku, keep_some(grid, 40, &mut random), vec![pair]);
    for presolve in BOTH {
        let (mut found, mut walked) = (BTreeSet::new(), Walked(false));
        let keep = OnSolution(|grid: &Grid| {
            assert!(puzzle.check(grid).is_ok() && found.insert(grid.clone()));
            if found.len() < 3 { GO_ON } else { STOP }
        });
        assert_eq!(search(&puzzle, presolve, &mut (&mut walked, keep)), Ok(STOP));
        assert!(walked.0);
    }
}

#[test]
#[ignore = "takes several seconds"]
fn large_grids_are_solved() {
    let mut random = Random::new(5);
    for (side, percent) in [(25, 45), (36, 45), (49, 45), (49, 0), (64, 0), (81, 0), (144, 80)] {
        let puzzle = Puzzle::sudoku(keep_some(full(side, &mut random), percent, &mut random));
        assert_eq!(puzzle.check(&solutions(&puzzle, Presolve::Yes, 1)[0]), Ok(()));
    }
}

#[test]
#[ignore = "slow unless optimised"]
fn a_sparse_grid_gets_its_first_solutions_with_no_formula_and_none_twice() {
    let mut random = Random::new(6);
    let first = |puzzle: &Puzzle, limit: usize| {
        let (mut found, mut counter) = (BTreeSet::new(), Counter::default());
        let keep = OnSolution(|grid: &Grid| {
            assert!(puzzle.check(grid).is_ok() && found.insert(grid.clone()));
            if found.len() < limit { GO_ON } else { STOP }
        });
        let _ = search(puzzle, Presolve::Yes, &mut (&mut counter, keep)).unwrap();
        (counter.solutions, counter.calls)
    };
    // A side of 37 has no boxes, and one of 40 has oblong ones. No formula could hold the last.
    for (side, percent) in [(37, 20), (40, 15), (64, 25), (144, 0), (144, 20), (225, 5)] {
        let givens = keep_some(full(side, &mut random), percent, &mut random);
        for game in [Game::Sudoku, Game::Jigsaw] {
            assert_eq!(first(&Puzzle::new(game, givens.clone(), Vec::new()), 2), (2, 2), "{side}");
        }
    }
    assert_eq!(first(&Puzzle::sudoku(Grid::empty(36)), 40).0, 40);
    // No digit is left for the first cell, though no two givens clash.
    let mut givens = Grid::empty(36);
    (1..36).for_each(|column| givens[Cell::new(0, column)] = column as Digit);
    givens[Cell::new(20, 0)] = 36;
    assert_eq!(first(&Puzzle::sudoku(givens), 1).0, 0);
}
