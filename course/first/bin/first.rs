//! Runs your chapter 0: `cargo run --bin first -- [FUNCTION] [--tree] [--html OUT]`.

use backtracking::first::*;
use backtracking::replay::calls::{self, Example};
use backtracking::replay::student::{State, returned};

const SIDE: usize = 4;

#[rustfmt::skip]
pub const EXAMPLES: &[Example] = &[
    Example { name: "all_words", our_calls: 15, run: || list(|found| all_words(3, &mut vec![], found)) },
    Example { name: "all_subsets", our_calls: 15, run: || list(|found| all_subsets(&[3, 5, 6], &mut vec![], found)) },
    Example { name: "all_permutations", our_calls: 16, run: || list(|found| all_permutations(3, &mut vec![], found)) },
    Example { name: "count_queens", our_calls: 17, run: all_queens },
    Example { name: "find_queens", our_calls: 9, run: || list(|queens| returned(find_queens(SIDE, queens).into(), queens)) },
    Example { name: "best_load", our_calls: 13, run: || format!("weight: {}", best_load(&[3, 5, 6], 10, &mut vec![])) },
];

/// What `search` leaves in a vector that starts empty.
fn list<T: std::fmt::Debug>(search: impl FnOnce(&mut Vec<T>)) -> String {
    let mut vector = Vec::new();
    search(&mut vector);
    format!("found: {vector:?}")
}

fn all_queens() -> String {
    let mut queens = Vec::new();
    let count = count_queens(SIDE, &mut queens);
    returned(count, &queens); // For the replay.
    format!("solutions: {count}")
}

fn main() {
    calls::main_knowing(EXAMPLES, |name| match name {
        "count_queens" => State::AllQueens(SIDE),
        "find_queens" => State::FirstQueens(SIDE),
        _ => State::Moves,
    });
}
