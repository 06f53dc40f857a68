//! Runs your `subset_sum`: `cargo run --bin subset_sum -- [SIZE] [--tree] [--html OUT]`.

use backtracking::practice::subset_sum;
use backtracking::replay::calls::{self, Example};

pub const EXAMPLE: Example = Example { name: "subset_sum", our_calls: 90, run };

pub const NUMBERS: [u64; 12] = [518, 342, 906, 274, 730, 168, 654, 486, 822, 390, 145, 577];
pub const TARGET: u64 = 4705;

fn run() -> String {
    let Some(indices) = subset_sum(&NUMBERS, TARGET) else { return "no solution".into() };
    let taken: Vec<u64> = indices.iter().map(|&index| NUMBERS[index]).collect();
    let terms: Vec<String> = taken.iter().map(u64::to_string).collect();
    format!("{NUMBERS:?}\n{} = {}", terms.join(" + "), taken.iter().sum::<u64>())
}

fn main() {
    calls::main(&[EXAMPLE]);
}
