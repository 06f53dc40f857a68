//! Chapter 2: eight queens, by the TP's own search.

use backtracking::chess::{Board, Piece, Square};
use backtracking::cli;
use backtracking::tp::*;

fn main() {
    // With a size or a flag, this does the work instead.
    cli::chess::run_if_asked(Piece::Queen);

    let (listes, appels) = compte_appels(|| resout_pieces(valide_reine, &vide()));
    let solutions = maximales(&listes);
    if let Some(premiere) = solutions.iter().next() {
        let squares: Vec<_> = premiere.iter().map(|&Couple { i, j }| Square::new(j, i)).collect();
        println!("{}", Board::STANDARD.draw('Q', &squares));
    }
    println!("pieces: {}", max_longueur(&solutions));
    println!("solutions: {}", longueur(&solutions));
    println!("calls: {appels}");
}
