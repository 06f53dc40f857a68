//! Runs your `takuzu`: `cargo run --bin takuzu -- [SIZE] [--tree] [--html OUT]`.

use backtracking::practice::takuzu;
use backtracking::replay::calls::{self, Example};

pub const EXAMPLE: Example = Example { name: "takuzu", our_calls: 41, run };

/// `0` is `false`, `1` is `true`, and a dot is an empty cell.
pub const GRID: [&str; 8] = [
    "1.00.0..", "..00....", ".....11.", ".0...011", ".1..1...", "....1.11", ".1.1.1.1", ".01..1..",
];

fn run() -> String {
    let read = |cell: char| (cell != '.').then_some(cell == '1');
    let grid = GRID.map(|row| row.chars().map(read).collect());
    let Some(solution) = takuzu(&grid) else { return "no solution".into() };
    let mut drawing = String::new();
    for (given, row) in GRID.iter().zip(solution) {
        let digits: String = row.iter().map(|&value| if value { '1' } else { '0' }).collect();
        drawing += &format!("{given}   {digits}\n");
    }
    drawing
}

fn main() {
    calls::main(&[EXAMPLE]);
}
