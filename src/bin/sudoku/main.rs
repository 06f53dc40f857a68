//! Chapter 1: the TP's Sudoku. With arguments, a solver for any grid and any variant.

use std::process::ExitCode;

use backtracking::cli::{self, Exit, sudoku};
use backtracking::tp::{PROBLEME1, afficheGrille, compte_appels, resout};

fn main() -> ExitCode {
    cli::main(&sudoku::COMMAND, |args| if args.is_bare() { Ok(tp()) } else { sudoku::run(args) })
}

/// Exercise 1, from end to end.
fn tp() -> Exit {
    let mut grille = PROBLEME1;
    println!("PROBLEME1");
    afficheGrille(&grille);

    let (solved, calls) = compte_appels(|| resout(&mut grille));
    if solved {
        println!("\nIts solution");
        afficheGrille(&grille);
    } else {
        println!("\nIt has no solution");
    }
    println!("\ncalls: {calls}");
    if solved { Exit::Done } else { Exit::Unsolved }
}
