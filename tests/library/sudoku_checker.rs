//! `Puzzle::check`, on which every other test of a solver leans: each rule can make it fail.

use backtracking::puzzle::{Cell, Game, Grid, Puzzle, Relation, Rule};

const FULL: &str = "1234341221434321";

fn grid(digits: &str) -> Grid {
    Grid::from_digits(digits.bytes().map(|digit| (digit - b'0').into()).collect()).unwrap()
}

fn verdict(game: Game, rule: Option<Rule>, solution: &str) -> String {
    let puzzle = Puzzle::new(game, grid("1000000000000000"), rule.into_iter().collect());
    puzzle.check(&grid(solution)).map_or_else(|flaw| flaw.to_string(), |()| "right".into())
}

#[test]
fn a_solution_is_full_keeps_the_givens_and_repeats_nothing_in_a_zone() {
    let latin_square = "1234234134124123";
    for (solution, expected) in [
        (FULL, "right"),
        ("1221", "the grid is not 4x4"),
        ("1234341221434320", "r4c4 holds no digit from 1 to 4"),
        ("2134342112434312", "r1c1 holds 2, not its given 1"),
        ("1234341221434322", "r4c3 and r4c4 both hold 2, in one row"),
        ("1234341221434312", "r2c3 and r4c3 both hold 1, in one column"),
        (latin_square, "r1c2 and r2c1 both hold 2, in one box"),
    ] {
        assert_eq!(verdict(Game::Sudoku, None, solution), expected);
    }
    assert_eq!(verdict(Game::Jigsaw, None, latin_square), "right");
}

#[test]
fn a_solution_obeys_the_rules_of_its_variant() {
    // Both hold 1.
    let (a, b) = (Cell::new(0, 0), Cell::new(1, 2));
    for (game, rule, expected) in [
        (Game::Sudoku, Rule::Distinct(vec![a, b]), "r1c1 and r2c3 both hold 1, in one region"),
        (Game::Sudoku, Rule::Sum(2, vec![a, b]), "right"),
        (Game::Sudoku, Rule::Sum(3, vec![a, b]), "the cage at r1c1 adds up to 2, not 3"),
        (Game::Killer, Rule::Sum(2, vec![a, b]), "r1c1 and r2c3 both hold 1, in one cage"),
        (Game::Comparison, Rule::Order(a, Relation::AtMost, b), "right"),
        (
            Game::Comparison,
            Rule::Order(a, Relation::Less, b),
            "r1c1 < r2c3 fails: they hold 1 and 1",
        ),
    ] {
        assert_eq!(verdict(game, Some(rule), FULL), expected);
    }
}
