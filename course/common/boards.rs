//! Chess boards and lists for the steps of chapters 2 and 3.

use std::rc::Rc;

use backtracking::tp::{Couple, Liste, Maillon, ValidePiece};

use crate::runner::{seeded, trying};

/// A column and a row.
pub type At = (usize, usize);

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
            text += &if marked.contains(&(x, y)) {
                format!("[{symbol}]")
            } else {
                format!(" {symbol} ")
            };
        }
    }
    text + "\n"
}

/// One way in which a piece moves: a step, how many times it may be repeated, and the mistake
/// of forgetting it. The opposite step goes without saying.
pub struct Move(pub (isize, isize), pub isize, pub &'static str);

pub const ROW: Move = Move((1, 0), 31, "they are in the same row");
pub const COLUMN: Move = Move((0, 1), 31, "they are in the same column");
pub const FALLING: Move = Move((1, 1), 31, "they are on a diagonal that falls to the right");
pub const RISING: Move = Move((1, -1), 31, "they are on a diagonal that rises to the right");

/// Why a piece on `from` attacks `to`, if it does.
pub fn attack(moves: &[Move], from: At, to: At) -> Option<&'static str> {
    let (x, y) = (to.0 as isize - from.0 as isize, to.1 as isize - from.1 as isize);
    if (x, y) == (0, 0) {
        return Some("that square is already taken");
    }
    for &Move((dx, dy), range, why) in moves {
        let times = if dx == 0 { y / dy } else { x / dx };
        if times.abs() <= range && times * dx == x && times * dy == y {
            return Some(why);
        }
    }
    None
}

/// The rule of a piece with these moves, as a `valide_…` of the steps' own.
pub fn is_safe(moves: &[Move], square: At, mut part: &Liste<Couple>) -> bool {
    while let Liste::Cons(link) = part {
        if attack(moves, (link.tete.i, link.tete.j), square).is_some() {
            return false;
        }
        part = &link.queue;
    }
    true
}

/// The step of each `valide_…`: no piece, one piece, then several of which one at most attacks.
pub fn check_rule(name: &str, rule: ValidePiece, moves: &[Move]) {
    let check = |side: usize, at @ (x, y): At, pieces: &[At]| {
        let board = show((side, side), pieces, &[at]);
        trying(format_args!("{name}({x}, {y}, part), with part = {pieces:?}\n{board}"));
        let reason = pieces.iter().find_map(|&piece| attack(moves, piece, at));
        let came = rule(x, y, &couples(pieces));
        let mistake = match reason {
            Some(_) if pieces.len() > 1 => "one attacker is enough, wherever it is in the list",
            _ => reason.unwrap_or("no piece attacks that square"),
        };
        assert_eq!(came, reason.is_none(), "{mistake}");
    };
    let squares = |side: usize| (0..side).flat_map(move |y| (0..side).map(move |x| (x, y)));
    check(8, (0, 0), &[]);
    for at in [(3, 4), (0, 0), (7, 2)] {
        let mut pieces: Vec<At> = squares(8).collect();
        pieces.sort_by_key(|&(x, y)| ((x, y) == at, x.abs_diff(at.0) + y.abs_diff(at.1)));
        pieces.into_iter().for_each(|piece| check(8, at, &[piece]));
    }
    let mut random = seeded(7);
    for round in 0..120 {
        let side = if round < 100 { 8 } else { 12 };
        let at = (random.below(side), random.below(side));
        let (attackers, mut pieces): (Vec<At>, Vec<At>) =
            squares(side).partition(|&piece| attack(moves, piece, at).is_some());
        random.shuffle(&mut pieces);
        pieces.truncate(1 + round / 20);
        check(side, at, &pieces);
        pieces.insert(random.below(pieces.len() + 1), attackers[random.below(attackers.len())]);
        check(side, at, &pieces);
    }
}
