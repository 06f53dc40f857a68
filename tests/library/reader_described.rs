//! `puzzle::read` on puzzles described by `g`, `u`, `o` and `s` lines.

use backtracking::puzzle::{Cell, Game, Grid, Puzzle, Relation, Rule, read};

#[track_caller]
fn assert_fails(text: &str, words: &[&str]) {
    let errors: Vec<String> =
        read(text.as_bytes()).map(|item| item.unwrap_err().to_string()).collect();
    assert!(errors.len() == 1 && words.iter().all(|word| errors[0].contains(word)), "{errors:?}");
}

#[test]
fn a_described_puzzle_has_its_rules_and_is_written_back() {
    let text = "# A title\n4 4 4\ng Killer Sudoku\ns 7 (1,1) ( 1, 2 )*\no (2,1)>=(4,4) *\n\
                s 2 (3,4) *\nu (1,1) (4,4) * # corners\ns 3 (3,4) *\n";
    let at = |row: usize, column: usize| Cell::new(row - 1, column - 1);
    let rules = vec![
        Rule::Sum(7, vec![at(1, 1), at(1, 2)]),
        Rule::Order(at(2, 1), Relation::AtLeast, at(4, 4)),
        Rule::Distinct(vec![at(1, 1), at(4, 4)]),
        Rule::Sum(3, vec![at(3, 4)]),
    ];
    let mut givens = Grid::empty(4);
    givens[at(3, 4)] = 2;
    let expected = Puzzle::new(Game::Killer, givens, rules);
    let twice = format!("{text}{expected}");
    let puzzles: Vec<_> = read(twice.as_bytes()).map(|entry| entry.unwrap().puzzle).collect();
    assert_eq!(puzzles, [expected.clone(), expected]);
}

#[test]
fn a_fault_in_a_described_puzzle_names_its_line() {
    for (line, cause) in [
        ("u (1,1) (5,1) *", "`(5,1)` is no cell from (1,1) to (4,4)"),
        ("u (0,1) *", "`(0,1)` is no cell"),
        ("u (1,1) (1,2)", "`*` is missing"),
        ("u (1,1) (1,1) *", "twice"),
        ("u *", "no rule"),
        ("v (1,1) *", "no rule"),
        ("o (1,1) != (1,2) *", "no rule"),
        ("o (1,1) < (1,2) (1,3) *", "no rule"),
        ("s (1,1) *", "no rule"),
        ("s 5 (1,1) *", "r1c1 is given 5"),
        ("s 3 (1,1) * s 2 (1,2) *", "no rule"),
        ("g sudoku", "no rule"),
    ] {
        assert_fails(&format!("4 4 4\ng sudoku\n{line}\ns 1 (2,2) *\n"), &["line 3", cause]);
    }
    assert_fails("9 9 6\ng sudoku\n", &["line 1", "equal"]);
    assert_fails("1000 1000 1000\ng sudoku\n", &["line 1", "limit of 400"]);
    assert_fails("9 9 9\ng kakuro\n", &["line 2", "`kakuro`"]);
    assert_fails("9 9 9\ns 1 (1,1) *\n", &["line 2", "g sudoku"]);
    assert_fails("g sudoku\ns 1 (1,1) *\n", &["line 1", "three equal numbers"]);
    assert_fails("144 144 100\ng sudoku\n", &["equal"]);
}
