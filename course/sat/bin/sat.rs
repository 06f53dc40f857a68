//! Runs your chapter 5: `cargo run --bin sat`. It goes as far as your steps do.

use backtracking::puzzle::{Digit, Grid, Puzzle};
use backtracking::sat::sudoku::{Encoding, Presolve};
use backtracking::sat::{Assignment, Formula, cdcl, dpll};
use backtracking::search::{Counter, GO_ON, OnSolution};

/// Arto Inkala's puzzle, on which the search of chapter 1 makes 49,559 calls.
const PUZZLE: &str =
    "800000000003600000070090200050007000000045700000100030001000068008500010090000400";

fn main() {
    let formula = Formula::from_numbers(&[&[-1, 2, 3], &[1, -2], &[-2, 3], &[2, -3]]);
    let mut print_model = OnSolution(|model: &Assignment| {
        println!("{:?}", model.literals().collect::<Vec<_>>());
        GO_ON
    });
    println!("The models of (-1 or 2 or 3) and (1 or -2) and (-2 or 3) and (2 or -3), by DPLL:");
    let _ = dpll(&formula, &mut print_model);
    println!("By CDCL:");
    let _ = cdcl(&formula, &mut print_model);

    println!("A Sudoku, by your encoding and your CDCL:");
    let digits = PUZZLE.bytes().map(|byte| Digit::from(byte - b'0')).collect();
    let puzzle = Puzzle::sudoku(Grid::from_digits(digits).expect("81 digits"));
    let encoding = Encoding::new(&puzzle, Presolve::Yes).expect("9x9 is within the limits");
    let formula = encoding.to_formula().expect("9x9 is within the limits");
    println!("variables: {}\nclauses: {}", formula.variables(), formula.clauses().len());
    let print_grid = OnSolution(|model: &Assignment| {
        encoding.decode(model).digits().chunks(9).for_each(|row| println!("{row:?}"));
        GO_ON
    });
    let mut counter = Counter::default();
    let _ = cdcl(&formula, &mut (&mut counter, print_grid));
    println!("calls: {}", counter.calls);
}
