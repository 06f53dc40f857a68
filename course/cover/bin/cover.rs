//! Runs your chapter 4: `cargo run --bin cover -- [QUEENS] [--html OUT]`.

use backtracking::cover::links::{Branching, Links};
use backtracking::cover::{matrix, queens::queens_problem};
use backtracking::replay::student;
use backtracking::search::Counter;

fn main() {
    // 8, unless you give a number. With --html, this makes the replay instead.
    let n = student::queens_to_cover();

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
