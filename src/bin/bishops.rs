//! Chapter 3: bishops, of which a diagonal holds one at most.

use backtracking::chess::{
    Board, Census, Piece, Position, diagonals, most, place_pieces, valide_fou,
};
use backtracking::cli;

fn main() {
    // With a size or a flag, this does the work instead.
    cli::chess::run_if_asked(Piece::Bishop);

    let board = Board::STANDARD;
    let (mut position, groups) = (Position::new(board, valide_fou), diagonals(board));
    let pieces = most(&position, &groups);
    let mut census = Census::default();
    let _ = place_pieces(&mut position, &groups, pieces, &mut census);
    println!("{}", board.draw('B', &census.first));
    println!("pieces: {pieces}");
    println!("solutions: {}", census.solutions);
    println!("calls: {}", census.calls);
}
