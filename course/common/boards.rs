//! Chess boards and lists for the steps of chapters 2 and 3.

use std::rc::Rc;

use backtracking::tp::{Couple, Liste, Maillon, ValidePiece};

use crate::attacks::{At, Piece, attack};
use crate::runner::supervisor::attempt;
use crate::runner::{seeded, shrink};

/// A list built without any function that the student writes.
pub fn list<T>(elements: impl IntoIterator<Item = T, IntoIter: DoubleEndedIterator>) -> Liste<T> {
    let link = |queue, tete| Liste::Cons(Rc::new(Maillon { tete, queue }));
    elements.into_iter().rev().fold(Liste::Vide, link)
}

/// The elements of a list, read without the given `iter` and `==`, which a student may edit.
pub fn elements<T>(mut liste: &Liste<T>) -> Vec<&T> {
    let mut elements = Vec::new();
    while let Liste::Cons(link) = liste {
        elements.push(&link.tete);
        liste = &link.queue;
    }
    elements
}

pub fn squares_of(liste: &Liste<Couple>) -> Vec<At> {
    elements(liste).iter().map(|couple| (couple.i, couple.j)).collect()
}

pub fn couples(squares: &[At]) -> Liste<Couple> {
    list(squares.iter().map(|&(i, j)| Couple { i, j }))
}

/// A board with `pieces` as `#`, and the `marked` squares in brackets.
pub fn show((columns, rows): At, pieces: &[At], marked: &[At]) -> String {
    let mut text: String = (0..columns).map(|x| format!("{x:2} ")).collect();
    text.insert_str(0, "y\\x");
    for y in 0..rows {
        text += &format!("\n{y:2} ");
        for x in 0..columns {
            let symbol = if pieces.contains(&(x, y)) { '#' } else { '.' };
            let (open, close) = if marked.contains(&(x, y)) { ('[', ']') } else { (' ', ' ') };
            text.extend([open, symbol, close]);
        }
    }
    text + "\n"
}

/// Each way to leave one of `all` out.
pub fn less_one<T: Clone>(all: &[T]) -> Vec<Vec<T>> {
    (0..all.len()).map(|k| [&all[..k], &all[k + 1..]].concat()).collect()
}

fn squares(side: usize) -> impl Iterator<Item = At> {
    (0..side).flat_map(move |y| (0..side).map(move |x| (x, y)))
}

/// Tries a `valide_…` on one square and these `pieces`, on a board of this `side`.
pub fn check_square(
    name: &str,
    rule: ValidePiece,
    piece: Piece,
    side: usize,
    at: At,
    pieces: &[At],
) {
    let (x, y) = at;
    let describe = |pieces: &Vec<At>| {
        format!(
            "{name}({x}, {y}, part), with part = {pieces:?}\n{}",
            show((side, side), pieces, &[at])
        )
    };
    // Whether it answers for (1, 4) just as it should for (4, 1).
    let is_turned = || {
        let agrees =
            |other| rule(1, 4, &couples(&[other])) == attack(piece, other, (4, 1)).is_none();
        attempt(|| squares(8).all(agrees)) == Ok(true)
    };
    shrink(
        pieces.to_vec(),
        describe,
        |pieces| less_one(pieces),
        |pieces| {
            let reason = pieces.iter().find_map(|&other| attack(piece, other, at));
            let mistake = || match reason {
                _ if is_turned() => {
                    "it answers like a rule that takes columns for rows: `x` and `i` are columns, `y` and `j` are rows"
                }
                Some(_) if pieces.len() > 1 => {
                    "one attacker must be enough to refuse the square, wherever it is in the list"
                }
                None if pieces.is_empty() => "with no piece, every square is safe",
                _ => reason.unwrap_or("no piece attacks that square"),
            };
            assert_eq!(rule(x, y, &couples(pieces)), reason.is_none(), "{}", mistake());
        },
    );
}

/// The step of each `valide_…`: no piece, one piece, then several of which one at most attacks.
pub fn check_rule(name: &str, rule: ValidePiece, piece: Piece) {
    let check = |side, at, pieces: &[At]| check_square(name, rule, piece, side, at, pieces);
    check(8, (0, 0), &[]);
    for at in [(3, 4), (0, 0), (7, 2)] {
        let mut pieces: Vec<At> = squares(8).collect();
        pieces.sort_by_key(|&(x, y)| ((x, y) == at, x.abs_diff(at.0) + y.abs_diff(at.1)));
        pieces.into_iter().for_each(|other| check(8, at, &[other]));
    }
    let mut random = seeded(7);
    for round in 0..120 {
        let side = if round < 100 { 8 } else { 12 };
        let at = (random.below(side), random.below(side));
        let (attackers, mut pieces): (Vec<At>, Vec<At>) =
            squares(side).partition(|&other| attack(piece, other, at).is_some());
        random.shuffle(&mut pieces);
        pieces.truncate(1 + round / 20);
        check(side, at, &pieces);
        pieces.insert(random.below(pieces.len() + 1), attackers[random.below(attackers.len())]);
        check(side, at, &pieces);
    }
}
