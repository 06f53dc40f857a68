//! Chapter 2: eight rooks, by the TP's own search.

use std::process::ExitCode;

use backtracking::chess::Piece;
use backtracking::cli;
use backtracking::tp::{compte_appels, maximales, resout_pieces, valide_tour, vide};

fn main() -> ExitCode {
    cli::chess::main(Piece::Rook, || {
        let (listes, appels) = compte_appels(|| resout_pieces(valide_tour, &vide()));
        cli::chess::show_lists(Piece::Rook, &maximales(&listes), appels)
    })
}
