//! Runs your chapter 4: `cargo run --bin cover`, or `cargo run --bin cover -- 10` for ten queens.

use backtracking::cover::links::{Branching, Links};
use backtracking::cover::{matrix, queens::queens_problem};
use backtracking::search::Counter;

fn main() {
    let size = std::env::args().nth(1).map_or(Some(8), |word| word.parse().ok());
    let Some(n @ 1..=16) = size else {
        eprintln!("cover: give a number of queens from 1 to 16");
        std::process::exit(2);
    };
    let problem = queens_problem(n).expect("so few queens are within the limits");
    let report = |method: &str, counter: Counter| {
        println!("{n} queens {method}\nsolutions: {}\ncalls: {}", counter.solutions, counter.calls);
    };

    let mut counter = Counter::default();
    let _ = matrix::search(&problem, &mut counter);
    report("on the plain matrix", counter);

    let mut counter = Counter::default();
    let _ = Links::new(&problem).dance(Branching::Fewest, &mut counter);
    report("by dancing links, the item with the fewest options first", counter);
}
