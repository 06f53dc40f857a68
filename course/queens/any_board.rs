//! A student's `valide_reine` or `valide_tour` on a board that is not the TP's.
//!
//! Their `resout_pieces` knows only 8x8, so the search is ours. It must give no step away, and so
//! it is unlike theirs: it turns like an odometer, with no recursion, and gathers no lists.

use crate::replay::request::{conclude, refuse};
use crate::tp::{Couple, Liste, Maillon, ValidePiece, sonde};

/// A right rule has fewer on the largest boards: 3,628,800 for 10 rooks.
const MOST_SOLUTIONS: u64 = 4_000_000;

/// The side that `word` gives for these `pieces`, or else the end of the program.
pub fn side(word: &str, pieces: &str) -> usize {
    let most = if pieces == "rooks" { 10 } else { 13 };
    let side = word.parse().ok().filter(|side| (1..=most).contains(side));
    side.unwrap_or_else(|| {
        refuse(format_args!("{word:?} is no side of a board: give a number from 1 to {most}"))
    })
}

/// Says whose search this is.
pub fn announce(side: usize) {
    eprintln!(
        "Your `resout_pieces` is for 8x8, so on {side}x{side} a given search tries your rule."
    );
}

/// Tries `rule` on a board of this `side`, a piece a row from `part` on, and shows `full` each
/// position that has them all. The probe hears of each position as of a call.
pub fn explore(
    side: usize,
    rule: ValidePiece,
    part: &Liste<Couple>,
    mut full: impl FnMut(&Liste<Couple>),
) {
    let mut wheel = |position: Liste<Couple>| {
        let (call, j) = (sonde::resout_pieces(&position), position.iter().count());
        if j == side {
            full(&position);
        }
        (position, j, 0..if j < side { side } else { 0 }, call)
    };
    // For each row so far: the pieces above it, its number, and the columns that it has left.
    let mut wheels = vec![wheel(part.clone())];
    while let Some((above, j, columns, _)) = wheels.last_mut() {
        match columns.find(|&i| rule(i, *j, above)) {
            Some(i) => {
                let link = Maillon { queue: above.clone(), tete: Couple { i, j: *j } };
                wheels.push(wheel(Liste::Cons(link.into())));
            }
            None => drop(wheels.pop()),
        }
    }
}

/// Prints the first solution and the figures, and ends the program.
pub fn solve(side: usize, rule: ValidePiece, letter: char) -> ! {
    let (mut solutions, mut first) = (0_u64, String::new());
    let count = |position: &Liste<Couple>| {
        solutions += 1;
        if solutions > MOST_SOLUTIONS {
            refuse(format_args!(
                "more than {MOST_SOLUTIONS} solutions: your rule accepts too many squares"
            ));
        }
        for piece in position.iter().take(if solutions == 1 { side } else { 0 }) {
            let (left, right) = (". ".repeat(piece.i), " .".repeat(side - 1 - piece.i));
            first.insert_str(0, &format!("{left}{letter}{right}\n"));
        }
    };
    let ((), calls) = sonde::compte_appels(|| explore(side, rule, &Liste::Vide, count));
    if solutions == 0 {
        first = "no solution\n".into();
    }
    conclude(format_args!("{first}pieces: {side}\nsolutions: {solutions}\ncalls: {calls}"))
}
