//! A student's `valide_reine` or `valide_tour` on a board that is not the TP's.
//!
//! Their `resout_pieces` knows only 8x8, so the search is ours. It must give no step away, and so
//! it is unlike theirs: it turns like an odometer, with no recursion, and gathers no lists.

use super::request::{conclude, refuse};
use crate::tp::{Couple, Liste, Maillon, ValidePiece};

/// A right rule needs fewer on the largest boards: 9,864,101 for 10 rooks.
const MOST_CALLS: u64 = 10_000_000;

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

/// Tries `rule` on a board of this `side`, a piece a row. `moved` is told of each position that
/// is reached, and of `None` when one is left.
pub fn explore(side: usize, rule: ValidePiece, mut moved: impl FnMut(Option<&Liste<Couple>>)) {
    // For each row so far: the pieces above it, and the columns that it has left.
    let mut wheels = vec![(Liste::Vide, 0..side)];
    moved(Some(&Liste::Vide));
    while let Some(j) = wheels.len().checked_sub(1) {
        let (above, columns) = &mut wheels[j];
        match columns.find(|&i| j < side && rule(i, j, above)) {
            Some(i) => {
                let queue = above.clone();
                wheels
                    .push((Liste::Cons(Maillon { queue, tete: Couple { i, j } }.into()), 0..side));
                moved(wheels.last().map(|(position, _)| position));
            }
            None => {
                wheels.pop();
                moved(None);
            }
        }
    }
}

/// Prints the first solution and the figures, and ends the program.
pub fn solve(side: usize, rule: ValidePiece, letter: char) -> ! {
    let (mut calls, mut solutions, mut first) = (0, 0_u64, String::new());
    explore(side, rule, |position| {
        let Some(position) = position else { return };
        calls += 1;
        if calls > MOST_CALLS {
            refuse(format_args!(
                "more than {MOST_CALLS} calls: your rule accepts too many squares"
            ));
        }
        if position.iter().next().is_some_and(|last| last.j + 1 == side) {
            solutions += 1;
            for piece in position.iter().filter(|_| solutions == 1) {
                let (left, right) = (". ".repeat(piece.i), " .".repeat(side - 1 - piece.i));
                first.insert_str(0, &format!("{left}{letter}{right}\n"));
            }
        }
    });
    if solutions == 0 {
        first = "no solution\n".into();
    }
    conclude(format_args!("{first}pieces: {side}\nsolutions: {solutions}\ncalls: {calls}"))
}
