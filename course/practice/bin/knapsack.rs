//! Runs your `knapsack`: `cargo run --bin knapsack -- [SIZE] [--tree] [--html OUT]`.

use backtracking::practice::knapsack;
use backtracking::replay::calls::{self, Example};

pub const EXAMPLE: Example = Example { name: "knapsack", our_calls: 33, run };

/// Each is (weight, value).
#[rustfmt::skip]
pub const ITEMS: [(u64, u64); 12] = [
    (23, 61), (31, 57), (29, 49), (44, 68), (53, 60), (38, 43),
    (63, 67), (85, 84), (12, 35), (17, 20), (41, 90), (26, 55),
];
pub const CAPACITY: u64 = 200;

fn run() -> String {
    let (mut drawing, mut weight, mut value) = (String::new(), 0, 0);
    for index in knapsack(&ITEMS, CAPACITY) {
        let item = ITEMS[index];
        drawing += &format!("{index:2} {:30} {item:?}\n", "#".repeat(item.0 as usize / 3));
        (weight, value) = (weight + item.0, value + item.1);
    }
    format!("{drawing}capacity: {CAPACITY}\nweight: {weight}\nvalue: {value}")
}

fn main() {
    calls::main(&[EXAMPLE]);
}
