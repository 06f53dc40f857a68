//! Runs your chapter 3: `cargo run --bin knights -- [N | ROWSxCOLUMNS] [--html OUT]`.

use backtracking::chess::{Census, Position, knight_pairs, most, place_pieces, valide_cavalier};
use backtracking::replay::student;

fn main() {
    // 8x8, unless you give a size. With --html, this makes the replay instead.
    let board = student::board("knights", valide_cavalier, knight_pairs);

    let (mut position, groups) = (Position::new(board, valide_cavalier), knight_pairs(board));
    let pieces = most(&position, &groups);
    let mut census = Census::default();
    let _ = place_pieces(&mut position, &groups, pieces, &mut census);
    println!("{}", board.draw('N', &census.first));
    println!("pieces: {pieces}\nsolutions: {}\ncalls: {}", census.solutions, census.calls);
}
