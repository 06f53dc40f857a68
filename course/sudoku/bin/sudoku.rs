//! Runs your chapter 1: `cargo run --bin sudoku -- [GRID | FILE] [--html OUT]`.

use backtracking::replay::student;
use backtracking::tp::{afficheGrille, compte_appels, resout};

fn main() {
    // `PROBLEME1`, unless you give a grid. With --html, this makes the replay instead.
    let mut grille = student::grille();

    afficheGrille(&grille);
    let (resolue, appels) = compte_appels(|| resout(&mut grille));
    if resolue {
        afficheGrille(&grille);
    } else {
        println!("no solution");
    }
    println!("calls: {appels}");
}
