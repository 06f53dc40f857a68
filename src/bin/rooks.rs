//! Chapter 2: eight rooks, by the TP's own search.

use backtracking::chess::{Board, Piece, Square};
use backtracking::cli;
use backtracking::tp::*;

fn main() {
    // With a size or a flag, this does the work instead.
    cli::chess::run_if_asked(Piece::Rook);

    let (listes, appels) = compte_appels(|| resout_pieces(valide_tour, &vide()));
    let solutions = maximales(&listes);
    if let Some(premiere) = solutions.iter().next() {
        let squares: Vec<_> = premiere.iter().map(|&Couple { i, j }| Square::new(j, i)).collect();
        println!("{}", Board::STANDARD.draw('R', &squares));
    }
    println!("pieces: {}", max_longueur(&solutions));
    println!("solutions: {}", longueur(&solutions));
    println!("calls: {appels}");
}
