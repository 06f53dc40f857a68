//! Chapter 1: the TP's Sudoku. With arguments, a solver for any grid and any variant.

mod command;
mod doubts;
mod generate;
mod in_order;
mod interactive;
mod many;
mod one;
mod request;

use backtracking::cli;
use backtracking::tp::{PROBLEME1, afficheGrille, compte_appels, resout};

fn main() {
    // With a grid or a flag, this does the work instead.
    cli::run_if_asked(&command::COMMAND, command::run);

    let mut grille = PROBLEME1;
    println!("PROBLEME1");
    afficheGrille(&grille);

    let (resolue, appels) = compte_appels(|| resout(&mut grille));
    if resolue {
        println!("\nIts solution");
        afficheGrille(&grille);
    } else {
        println!("\nIt has no solution");
    }
    println!("\ncalls: {appels}");
}
