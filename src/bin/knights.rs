//! Chapter 3: knights, of which a pair of squares a move apart holds one at most.

use backtracking::chess::{
    Board, Census, Piece, Position, knight_pairs, most, place_pieces, valide_cavalier,
};
use backtracking::cli;

fn main() {
    // With a size or a flag, this does the work instead.
    cli::chess::run_if_asked(Piece::Knight);

    let board = Board::STANDARD;
    let (mut position, groups) = (Position::new(board, valide_cavalier), knight_pairs(board));
    let pieces = most(&position, &groups);
    let mut census = Census::default();
    let _ = place_pieces(&mut position, &groups, pieces, &mut census);
    println!("{}", board.draw('N', &census.first));
    println!("pieces: {pieces}");
    println!("solutions: {}", census.solutions);
    println!("calls: {}", census.calls);
}
