//! Chapter 2: eight queens, by the TP's own search.

use std::process::ExitCode;

use backtracking::chess::Piece;
use backtracking::cli;
use backtracking::tp::{compte_appels, maximales, resout_pieces, valide_reine, vide};

fn main() -> ExitCode {
    cli::chess::main(Piece::Queen, || {
        let (listes, appels) = compte_appels(|| resout_pieces(valide_reine, &vide()));
        cli::chess::show_lists(Piece::Queen, &maximales(&listes), appels)
    })
}
