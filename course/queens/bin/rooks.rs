//! Runs your chapter 2: `cargo run --bin rooks -- [--html OUT]`.

use backtracking::replay::student;
use backtracking::tp::*;

fn main() {
    // With --html, this makes the replay instead.
    student::tp_pieces("rooks", valide_tour);

    let (listes, appels) = compte_appels(|| resout_pieces(valide_tour, &vide()));
    let solutions = maximales(&listes);
    if let Liste::Cons(premiere) = &solutions {
        print_liste(&premiere.tete);
    }
    println!("pieces: {}", max_longueur(&solutions));
    println!("solutions: {}", longueur(&solutions));
    println!("calls: {appels}");
}
