//! Runs your chapter 0: `cargo run --bin first -- [FUNCTION] [SIZE] [--tree] [--html OUT]`.

use backtracking::first::*;
use backtracking::replay::calls::{self, Example};

#[rustfmt::skip]
pub const EXAMPLES: &[Example] = &[
    Example { name: "all_words", our_calls: 15, run: || list(|found| all_words(3, &mut vec![], found)) },
    Example { name: "all_subsets", our_calls: 15, run: || list(|found| all_subsets(&[3, 5, 6], &mut vec![], found)) },
    Example { name: "all_permutations", our_calls: 16, run: || list(|found| all_permutations(3, &mut vec![], found)) },
    Example { name: "count_queens", our_calls: 17, run: || format!("solutions: {}", count_queens(4, &mut vec![])) },
    Example { name: "find_queens", our_calls: 9, run: || list(|queens| _ = find_queens(4, queens)) },
    Example { name: "best_load", our_calls: 13, run: || format!("weight: {}", best_load(&[3, 5, 6], 10, &mut vec![])) },
];

/// What `search` leaves in a vector that starts empty.
fn list<T: std::fmt::Debug>(search: impl FnOnce(&mut Vec<T>)) -> String {
    let mut vector = Vec::new();
    search(&mut vector);
    format!("found: {vector:?}")
}

fn main() {
    // With a size, or with --growth A..B, this makes the inputs itself.
    calls::first(EXAMPLES);
}
