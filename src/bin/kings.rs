//! Chapter 3: kings, of which a 2×2 block holds one at most.

use backtracking::chess::{Board, Census, Piece, Position, blocks, most, place_pieces, valide_roi};
use backtracking::cli;

fn main() {
    // With a size or a flag, this does the work instead.
    cli::chess::run_if_asked(Piece::King);

    let board = Board::STANDARD;
    let (mut position, groups) = (Position::new(board, valide_roi), blocks(board));
    let pieces = most(&position, &groups);
    let mut census = Census::default();
    let _ = place_pieces(&mut position, &groups, pieces, &mut census);
    println!("{}", board.draw('K', &census.first));
    println!("pieces: {pieces}");
    println!("solutions: {}", census.solutions);
    println!("calls: {}", census.calls);
}
