//! All the methods find the same solutions, and `backtrack` is the TP's search call for call.

use backtracking::engines::method::{Method, Solver};
use backtracking::puzzle::{Cell, Digit, Game, Grid, Puzzle, Relation, Rule};
use backtracking::search::{Counter, GO_ON, OnSolution, STOP};
use backtracking::support::random::Random;
use backtracking::tp;

const FULL: &str =
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179";

/// Every solution in order, each confirmed by the checker, unless the method refuses the puzzle.
fn solutions(method: Method, puzzle: &Puzzle) -> Option<Vec<Grid>> {
    let mut found = Vec::new();
    let mut keeper = OnSolution(|solution: &Grid| {
        assert_eq!(puzzle.check(solution), Ok(()), "{method:?} on\n{puzzle}");
        found.push(solution.clone());
        GO_ON
    });
    assert_eq!(Solver::from(method).search(puzzle, &mut keeper).ok()?, GO_ON);
    found.sort();
    Some(found)
}

/// A full grid with its digits renamed and `blanks` cells emptied. One time in three, an empty cell
/// then gets a digit at random, which may clash or only lead nowhere.
fn random_grid(full: &str, blanks: usize, random: &mut Random) -> Grid {
    let side = full.len().isqrt();
    let names = random.permutation(side);
    let mut digits: Vec<Digit> =
        full.bytes().map(|digit| names[usize::from(digit - b'1')] as Digit + 1).collect();
    let places = random.permutation(digits.len());
    places[..blanks].iter().for_each(|&place| digits[place] = 0);
    if random.chance(33) {
        digits[places[0]] = 1 + random.below(side) as Digit;
    }
    Grid::from_digits(digits).unwrap()
}

/// Holds `methods` to one another, and demands puzzles with no solution, one, and many.
fn assert_agree(methods: &[Method], puzzles: impl Iterator<Item = Puzzle>) {
    let mut met = [0; 3];
    for puzzle in puzzles {
        let expected = solutions(methods[0], &puzzle).unwrap();
        assert!(expected.windows(2).all(|pair| pair[0] != pair[1]), "one twice in\n{puzzle}");
        met[expected.len().min(2)] += 1;
        for &method in &methods[1..] {
            assert_eq!(solutions(method, &puzzle).unwrap(), expected, "{method:?} on\n{puzzle}");
        }
    }
    assert!(met.iter().all(|&count| count >= 3), "none, one, many: {met:?}");
}

#[test]
#[ignore = "slow unless optimised"]
fn all_methods_agree_on_plain_grids() {
    use Method::*;
    let mut random = Random::new(1);
    let grids = (0..120).map(|case| Puzzle::sudoku(random_grid(FULL, 25 + case / 4, &mut random)));
    assert_agree(&[Backtrack, Auto, Dlx, Sat, Pistes, Fast], grids);
}

#[test]
#[ignore = "slow unless optimised"]
fn brute_force_agrees_where_it_can_end() {
    let mut random = Random::new(2);
    let grids = (0..100).map(|case| random_grid("1234341221434321", 6 + case % 4, &mut random));
    assert_agree(
        &[Method::Brute, Method::Backtrack, Method::Dlx, Method::Sat],
        grids.map(Puzzle::sudoku),
    );
}

#[test]
#[ignore = "slow unless optimised"]
fn the_methods_that_take_variants_agree_on_them() {
    let mut random = Random::new(3);
    let puzzles = (0..400).map(|case| {
        let mut cells = |count: usize| -> Vec<Cell> {
            random.permutation(16)[..count].iter().map(|at| Cell::new(at / 4, at % 4)).collect()
        };
        let (cage, pair, region) = (cells(3), cells(2), cells(2 + case % 2));
        let rules = [
            Rule::Sum(6 + random.below(4) as u64, cage),
            Rule::Order(pair[0], Relation::ALL[random.below(5)], pair[1]),
            Rule::Distinct(region),
        ];
        let rules = rules.into_iter().filter(|_| random.chance(40)).collect();
        let game = [Game::Sudoku, Game::Killer, Game::Comparison, Game::Jigsaw][case % 4];
        Puzzle::new(game, random_grid("1234341221434321", 7, &mut random), rules)
    });
    assert_agree(&[Method::Brute, Method::Backtrack, Method::Sat, Method::Auto], puzzles);
}

#[test]
fn an_empty_small_grid_has_its_288_solutions() {
    for method in [Method::Auto, Method::Backtrack, Method::Dlx, Method::Sat] {
        assert_eq!(solutions(method, &Puzzle::sudoku(Grid::empty(4))).unwrap().len(), 288);
    }
}

#[test]
fn backtrack_makes_the_calls_of_the_tp_and_finds_its_solution_first() {
    let mut random = Random::new(4);
    for case in 0..100 {
        let grid = random_grid(FULL, 1 + case / 2, &mut random);
        let mut rows = grid.to_rows().unwrap();
        let (solved, calls) = tp::compte_appels(|| tp::resout(&mut rows));
        let (mut counter, mut first) = (Counter::default(), None);
        let keeper = OnSolution(|solution: &Grid| {
            first = solution.to_rows();
            STOP
        });
        let solver = Solver::from(Method::Backtrack);
        let _ = solver.search(&Puzzle::sudoku(grid), &mut (&mut counter, keeper)).unwrap();
        assert_eq!((counter.calls, first), (calls, solved.then_some(rows)), "case {case}");
    }
}
