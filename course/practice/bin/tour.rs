//! Runs your `knights_tour`: `cargo run --bin tour -- [SIZE] [--tree] [--html OUT]`.

use backtracking::practice::knights_tour;
use backtracking::replay::calls::{self, Example};

pub const EXAMPLE: Example = Example { name: "tour", our_calls: 36, run };

pub const SIDE: usize = 6;
pub const START: (usize, usize) = (0, 0);

/// Each square shows when the knight gets there.
fn run() -> String {
    let Some(tour) = knights_tour(SIDE, SIDE, START) else { return "no solution".into() };
    let mut board = vec![vec![String::from("  ."); SIDE]; SIDE];
    for (time, &(row, column)) in tour.iter().enumerate() {
        board[row][column] = format!("{:3}", time + 1);
    }
    board.iter().map(|row| row.concat() + "\n").collect()
}

fn main() {
    calls::main(&[EXAMPLE]);
}
