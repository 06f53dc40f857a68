//! The programs of chapter 2, and the replay of a student's `resout_pieces`.

use std::rc::Rc;
use std::sync::OnceLock;

use given::runner::recursion::Move;

use super::any_board;
use super::follower::{Board, follow};
use super::pencil::MOST_CALLS;
use super::session;
use crate::replay::boards;
use crate::replay::judges::attacks::piece;
use crate::replay::judges::rows::Rows;
use crate::replay::request::{HTML, Request};
use crate::replay::scene::Scene;
use crate::tp::{Couple, Liste, Maillon, ValidePiece};

/// The side of the TP's board.
const SIDE: usize = 8;
/// That of the command line, if it is another.
static OTHER_SIDE: OnceLock<usize> = OnceLock::new();

/// Reads the command line, `[N] [--html OUT]`, for `pieces` that follow this `rule`. It returns
/// only to let `resout_pieces` run on 8x8. A replay, or another board, ends the program.
pub fn tp_pieces(pieces: &'static str, rule: ValidePiece) {
    let request = Request::read(&["N"], &[HTML]);
    let side = request.operand().map_or(SIDE, |word| any_board::side(word, pieces));
    let mut rows = Rows { side, rule: Some(rule), budget: MOST_CALLS, ..Rows::of(piece(pieces)) };
    if side != SIDE {
        any_board::announce(*OTHER_SIDE.get_or_init(|| side));
        rows.search = given_search;
    }
    if let Some(page) = request.page() {
        let search = || follow(Rc::new(rows), &rows.call_on(&[]), board(side));
        session::replay(page, || scene(pieces, side), search);
    } else if side != SIDE {
        any_board::solve(side, rule, if pieces == "rooks" { 'R' } else { 'Q' });
    }
}

/// The scene of a search that puts one of these `pieces` on each row.
pub fn scene(pieces: &str, side: usize) -> Scene<Move> {
    let mut scene = boards::chess(pieces, side, side).of_student();
    scene.setting = scene.setting.json("goal", side).json("byRows", true);
    scene
}

/// How the squares of that scene are drawn.
pub fn board(side: usize) -> Board {
    Board { drawn: side * side, has_givens: false, is_same_place: |_, _| false, numbers: None }
}

/// What stands for `resout_pieces` on another board.
fn given_search(rule: ValidePiece, part: &Liste<Couple>) -> Liste<Liste<Couple>> {
    let mut full = Liste::Vide;
    any_board::explore(OTHER_SIDE.get().copied().unwrap_or(SIDE), rule, part, |position| {
        let (tete, queue) = (position.clone(), full.clone());
        full = Liste::Cons(Rc::new(Maillon { tete, queue }));
    });
    full
}
