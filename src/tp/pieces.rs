//! Exercise 2, second half: rooks and queens that do not attack one another.
//!
//! A *partial solution*, `part`, is the list of the squares taken so far, the latest first.

use super::liste::*;
use super::sonde;

/// A piece's rule: whether one at column `x` and row `y` is safe from all those of `part`.
pub type ValidePiece = fn(x: usize, y: usize, part: &Liste<Couple>) -> bool;

/// Whether a rook at `(x, y)` shares no column and no row with those of `part`.
pub fn valide_tour(x: usize, y: usize, part: &Liste<Couple>) -> bool {
    // Exercise: say whether no rook of part is in column x or in row y
    match part {
        Liste::Vide => true,
        Liste::Cons(maillon) => {
            let Couple { i, j } = maillon.tete;
            i != x && j != y && valide_tour(x, y, &maillon.queue)
        }
    }
}

/// Whether a queen at `(x, y)` shares no column, row or diagonal with those of `part`.
pub fn valide_reine(x: usize, y: usize, part: &Liste<Couple>) -> bool {
    // Exercise: say whether no queen of part shares a column, row or diagonal with (x, y)
    match part {
        Liste::Vide => true,
        Liste::Cons(maillon) => {
            let Couple { i, j } = maillon.tete;
            let diagonale = i.abs_diff(x) == j.abs_diff(y);
            i != x && j != y && !diagonale && valide_reine(x, y, &maillon.queue)
        }
    }
}

/// Every way to carry `part` on, a piece a row, as far as it can go on an 8×8 board.
///
/// Dead ends are among them: [`maximales`] keeps the true solutions.
pub fn resout_pieces(valide_piece: ValidePiece, part: &Liste<Couple>) -> Liste<Liste<Couple>> {
    let _appel = sonde::resout_pieces(part);
    // Exercise: try each square of the next row, recurse, and gather the results
    let k = longueur(part);
    let mut resultats = vide();
    for x in 0..8 {
        if k < 8 && valide_piece(x, k, part) {
            // There is nothing to undo: `essai` is a new list, and `part` never changed.
            let essai = empiler(part, couple(x, k));
            resultats = concatener(&resout_pieces(valide_piece, &essai), &resultats);
        }
    }
    match resultats {
        Liste::Vide => singleton(part.clone()),
        Liste::Cons(_) => resultats,
    }
}

/// Prints the couples of `liste`, head first.
pub fn print_liste(liste: &Liste<Couple>) {
    // Exercise: print each couple of the list, head first
    for Couple { i, j } in liste.iter() {
        print!("({i}, {j}) :: ");
    }
    println!("[]");
}

/// The length of the longest of `listes`, or 0 if there is none.
pub fn max_longueur(listes: &Liste<Liste<Couple>>) -> usize {
    // Exercise: return the length of the longest list, or 0
    let mut record = 0;
    for liste in listes.iter() {
        record = record.max(longueur(liste));
    }
    record
}

/// The longest of `listes`, in any order: the *solutions maximales*.
pub fn maximales(listes: &Liste<Liste<Couple>>) -> Liste<Liste<Couple>> {
    // Exercise: keep the lists of the greatest length
    let record = max_longueur(listes);
    let mut gardees = vide();
    for liste in listes.iter() {
        if longueur(liste) == record {
            gardees = empiler(&gardees, liste.clone());
        }
    }
    gardees
}
