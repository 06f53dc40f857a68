//! Runs your chapter 3: `cargo run --bin kings -- [N | ROWSxCOLUMNS] [--html OUT]`.

use backtracking::chess::{Census, Position, blocks, most, place_pieces, valide_roi};
use backtracking::replay::student;

fn main() {
    // 8x8, unless you give a size. With --html, this makes the replay instead.
    let board = student::board("kings", valide_roi, blocks);

    let (mut position, groups) = (Position::new(board, valide_roi), blocks(board));
    let pieces = most(&position, &groups);
    let mut census = Census::default();
    let _ = place_pieces(&mut position, &groups, pieces, &mut census);
    println!("{}", board.draw('K', &census.first));
    println!("pieces: {pieces}\nsolutions: {}\ncalls: {}", census.solutions, census.calls);
}
