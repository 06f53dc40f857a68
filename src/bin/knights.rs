//! Chapter 3: knights, of which a pair of squares a move apart holds one at most.

use std::process::ExitCode;

use backtracking::chess::{self, Board, Piece, Position};
use backtracking::cli;

fn main() -> ExitCode {
    cli::chess::main(Piece::Knight, || {
        let groups = chess::knight_pairs(Board::STANDARD);
        let mut position = Position::new(Board::STANDARD, chess::valide_cavalier);
        let pieces = chess::most(&position, &groups);
        let mut census = chess::Census::default();
        let _ = chess::place_pieces(&mut position, &groups, pieces, &mut census);
        cli::chess::show(Piece::Knight, &census.first, census.solutions, census.calls)
    })
}
