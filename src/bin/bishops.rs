//! Chapter 3: bishops, of which a diagonal holds one at most.

use std::process::ExitCode;

use backtracking::chess::{self, Board, Piece, Position};
use backtracking::cli;

fn main() -> ExitCode {
    cli::chess::main(Piece::Bishop, || {
        let groups = chess::diagonals(Board::STANDARD);
        let mut position = Position::new(Board::STANDARD, chess::valide_fou);
        let pieces = chess::most(&position, &groups);
        let mut census = chess::Census::default();
        let _ = chess::place_pieces(&mut position, &groups, pieces, &mut census);
        cli::chess::show(Piece::Bishop, &census.first, census.solutions, census.calls)
    })
}
