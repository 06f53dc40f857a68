//! Runs your chapter 2: `cargo run --bin queens -- [N] [--html OUT]`.

use backtracking::replay::student;
use backtracking::tp::*;

fn main() {
    // With --html, or on another board than 8x8, this does the work instead.
    student::tp_pieces("queens", valide_reine);

    let (listes, appels) = compte_appels(|| resout_pieces(valide_reine, &vide()));
    let solutions = maximales(&listes);
    if let Liste::Cons(premiere) = &solutions {
        print_liste(&premiere.tete);
    }
    println!("pieces: {}", max_longueur(&solutions));
    println!("solutions: {}", longueur(&solutions));
    println!("calls: {appels}");
}
