//! Runs your `count_paths`: `cargo run --bin paths -- [SIZE] [--tree] [--html OUT]`.

use backtracking::practice::count_paths;
use backtracking::replay::calls::{self, Example};

pub const EXAMPLE: Example = Example { name: "paths", our_calls: 7855, run };

/// `#` is a wall.
pub const MAZE: [&str; 5] = [".....", ".....", "..#..", ".....", "....."];

fn run() -> String {
    let open = MAZE.map(|row| row.chars().map(|cell| cell != '#').collect());
    format!("{}\npaths: {}", MAZE.join("\n"), count_paths(&open))
}

fn main() {
    calls::main(&[EXAMPLE]);
}
