//! Runs your chapter 3: `cargo run --bin bishops -- [N | ROWSxCOLUMNS] [--html OUT]`.

use backtracking::chess::{Census, Position, diagonals, most, place_pieces, valide_fou};
use backtracking::replay::student;

fn main() {
    // 8x8, unless you give a size. With --html, this makes the replay instead.
    let board = student::board("bishops", valide_fou, diagonals);

    let (mut position, groups) = (Position::new(board, valide_fou), diagonals(board));
    let pieces = most(&position, &groups);
    let mut census = Census::default();
    let _ = place_pieces(&mut position, &groups, pieces, &mut census);
    println!("{}", board.draw('B', &census.first));
    println!("pieces: {pieces}\nsolutions: {}\ncalls: {}", census.solutions, census.calls);
}
