//! Chapter 4's searches, against published figures and against trying every set of options.

use crate::problems::{every_solution, random_problem};
use backtracking::cover::links::{Branching, Links};
use backtracking::cover::{self, Kind, OptionId, Problem, Refusal, examples, matrix, queens};
use backtracking::puzzle::{Cell, Game, Grid, Placement, Puzzle, Rule};
use backtracking::search::{Counter, Event, Flow, GO_ON, Observer, OnSolution, STOP};
use backtracking::support::random::Random;

/// Keeps a search's solutions, and its events as text.
#[derive(Default)]
struct Record {
    solutions: Vec<Vec<OptionId>>,
    events: Vec<String>,
}

impl Observer<OptionId, [OptionId]> for Record {
    fn see(&mut self, event: Event<'_, OptionId, [OptionId]>) -> Flow {
        self.events.push(format!("{event:?}"));
        if let Event::Solution(options) = event {
            let mut options = options.to_vec();
            options.sort();
            self.solutions.push(options);
        }
        GO_ON
    }
}

fn record(search: impl FnOnce(&mut Record) -> Flow) -> Record {
    let mut record = Record::default();
    assert_eq!(search(&mut record), GO_ON);
    record.solutions.sort();
    record
}

fn solutions(problem: Result<Problem, Refusal>) -> u64 {
    let mut counter = Counter::default();
    let _ = cover::search(&problem.unwrap(), &mut counter);
    counter.solutions
}

#[test]
fn every_search_finds_what_trying_every_set_finds() {
    let mut random = Random::new(1);
    let mut seen = [0; 3];
    for _ in 0..600 {
        let (items, options) = (random.below(8), random.below(12));
        let problem = random_problem(&mut random, items, options, 3);
        let expected = every_solution(&problem);
        seen[expected.len().min(2)] += 1;
        assert_eq!(record(|to| matrix::search(&problem, to)).solutions, expected, "{problem:?}");
        for branching in [Branching::First, Branching::Fewest] {
            let found = record(|to| cover::search_by(&problem, branching, to)).solutions;
            assert_eq!(found, expected, "{problem:?}");
        }
    }
    assert!(seen.iter().all(|&count| count > 50), "none, one and many: {seen:?}");
}

#[test]
fn a_large_problem_gets_the_same_events_as_from_the_recursion() {
    let mut random = Random::new(2);
    for round in 0..30 {
        let mut problem = random_problem(&mut random, 10, 25, 4);
        // A long forced tail, which takes the problem past the size of the recursive search.
        for k in 0..1100 {
            let item = problem.add_item(k, Kind::Primary).unwrap();
            if k % 100 == 99 {
                problem.add_option(&Vec::from_iter(item - 99..=item)).unwrap();
            }
        }
        let branching = [Branching::First, Branching::Fewest][round % 2];
        let recursive = record(|to| Links::new(&problem).dance(branching, to));
        assert_eq!(record(|to| cover::search_by(&problem, branching, to)).events, recursive.events);
    }
}

#[test]
#[ignore = "slow unless optimised"]
fn the_examples_have_their_published_counts() {
    for (n, bell) in [(1, 1), (3, 5), (5, 52), (8, 4140)] {
        assert_eq!(solutions(examples::partitions(n)), bell);
    }
    for (rows, columns, count) in
        [(2, 3, 2), (3, 3, 0), (4, 6, 18), (5, 9, 384), (6, 6, 162), (6, 9, 4312)]
    {
        assert_eq!(solutions(examples::trominoes(rows, columns)), count);
    }
    for (n, count) in [(1, 0), (7, 52), (8, 300), (9, 0)] {
        assert_eq!(solutions(examples::langford(n)), count);
    }
    for (n, count) in [(1, 1), (3, 0), (6, 4), (8, 92)] {
        assert_eq!(solutions(queens::queens_problem(n)), count);
    }
    assert_eq!(solutions(examples::pentominoes(3, 20)), 8);
}

#[test]
fn a_refused_option_leaves_the_problem_as_it_was() {
    let mut problem = Problem::new();
    let item = problem.add_item("a", Kind::Primary).unwrap();
    let before = problem.clone();
    assert_eq!(problem.add_option(&[item, 7]), Err(Refusal::UnknownItem(7)));
    assert_eq!(problem.add_option(&[item, item]), Err(Refusal::RepeatedItem(item)));
    assert_eq!(problem, before);
}

/// How many solutions a Sudoku has, up to `limit`, each confirmed by the checker.
fn sudoku_solutions(puzzle: &Puzzle, limit: usize) -> usize {
    let mut grids = std::collections::HashSet::new();
    let mut keep = OnSolution(|grid: &Grid| {
        assert_eq!(puzzle.check(grid), Ok(()));
        assert!(grids.insert(grid.clone()));
        if grids.len() == limit { STOP } else { GO_ON }
    });
    let _ = cover::sudoku::search(puzzle, &mut keep).unwrap();
    grids.len()
}

fn grid(line: &str, cells: usize) -> Grid {
    let digits = line.chars().map(|symbol| symbol.to_digit(10).unwrap_or(0) as u16);
    Grid::from_digits(digits.chain(std::iter::repeat(0)).take(cells).collect()).unwrap()
}

#[test]
fn sudokus_of_any_size_and_any_groups() {
    let handout =
        "530070000600195000098000060800060003400803001700020006060000280000419005000080079";
    let full = "1234341221434321";
    for (givens, count) in [(grid(handout, 81), 1), (grid("11", 81), 0), (grid(full, 16), 1)] {
        assert_eq!(sudoku_solutions(&Puzzle::sudoku(givens), 9), count);
    }
    for side in [6, 16, 25] {
        assert_eq!(sudoku_solutions(&Puzzle::sudoku(Grid::empty(side)), 2), 2);
    }
    let count = |game, groups: &[&[(usize, usize)]]| {
        let rule =
            |cells: &&[_]| Rule::Distinct(cells.iter().map(|&(i, j)| Cell::new(i, j)).collect());
        sudoku_solutions(&Puzzle::new(game, Grid::empty(4), groups.iter().map(rule).collect()), 999)
    };
    // Latin squares of order 4, and those with both diagonals.
    assert_eq!(count(Game::Jigsaw, &[]), 576);
    let diagonals: [&[_]; 2] =
        [&[(0, 0), (1, 1), (2, 2), (3, 3)], &[(0, 3), (1, 2), (2, 1), (3, 0)]];
    assert_eq!(count(Game::Jigsaw, &diagonals), 48);
    // By symmetry, the digit of r1c1 stands in row 2 as often in each of three columns.
    assert_eq!(count(Game::Jigsaw, &[&[(0, 0), (1, 1)]]), 576 * 2 / 3);
    assert_eq!(count(Game::Sudoku, &[&[(0, 0), (0, 1), (0, 2), (0, 3), (3, 3)]]), 0);
    assert_eq!(count(Game::Sudoku, &[&[(0, 0), (0, 0)]]), 0);
}

#[test]
#[ignore = "slow unless optimised"]
fn a_sudoku_that_is_no_cover_is_refused_before_any_event() {
    struct Silence;
    impl Observer<Placement, Grid> for Silence {
        fn see(&mut self, event: Event<'_, Placement, Grid>) -> Flow {
            panic!("{event:?}")
        }
    }
    let killer =
        Puzzle::new(Game::Killer, Grid::empty(4), vec![Rule::Sum(1, vec![Cell::new(0, 0)])]);
    assert_eq!(cover::sudoku::search(&killer, &mut Silence), Err(Refusal::Arithmetic));
    let huge = Puzzle::sudoku(Grid::empty(400));
    assert_eq!(cover::sudoku::search(&huge, &mut Silence), Err(Refusal::TooManyEntries));
}
