//! Chapter 3: kings, of which a 2×2 block holds one at most.

use std::process::ExitCode;

use backtracking::chess::{self, Board, Piece, Position};
use backtracking::cli;

fn main() -> ExitCode {
    cli::chess::main(Piece::King, || {
        let groups = chess::blocks(Board::STANDARD);
        let mut position = Position::new(Board::STANDARD, chess::valide_roi);
        let pieces = chess::most(&position, &groups);
        let mut census = chess::Census::default();
        let _ = chess::place_pieces(&mut position, &groups, pieces, &mut census);
        cli::chess::show(Piece::King, &census.first, census.solutions, census.calls)
    })
}
