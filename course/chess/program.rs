//! The programs of chapter 3, and the replay of a student's `place_pieces`.

use given::runner::Referee;

use super::observer::draw;
use super::pencil::Pencil;
use super::session;
use crate::chess::{self, Board, Group, Position, Square};
use crate::replay::boards;
use crate::replay::fields::Fields;
use crate::replay::judges::attacks::{Piece, attack, piece};
use crate::replay::judges::placements::Case;
use crate::replay::recorder::Kind;
use crate::replay::request::{HTML, Request, refuse};
use crate::tp::ValidePiece;

/// The board of the command line, `[N | ROWSxCOLUMNS] [--html OUT]`, or else the usual one.
/// With `--html`, this writes the replay of `place_pieces` for `pieces` and ends the program.
pub fn board(pieces: &'static str, rule: ValidePiece, cut: fn(Board) -> Vec<Group>) -> Board {
    let request = Request::read(&["N | ROWSxCOLUMNS"], &[HTML]);
    let board = request.operand().map_or(Ok(Board::STANDARD), str::parse);
    let board = board.unwrap_or_else(|cause| refuse(cause));
    if let Some(page) = request.page() {
        let scene = || boards::chess(pieces, board.rows(), board.columns()).of_student();
        session::replay(page, scene, || {
            search(piece(pieces), Position::new(board, rule), &cut(board))
        });
    }
    board
}

fn at(square: &Square) -> (usize, usize) {
    (square.column, square.row)
}

/// Whether the rule of this `empty` position is that of `piece`.
fn has_the_rule_of(piece: Piece, empty: &Position) -> bool {
    empty.board().squares().all(|taken| {
        let mut position = empty.clone();
        position.put(taken);
        let agrees =
            |other| position.is_safe(other) == attack(piece, at(&taken), at(&other)).is_none();
        empty.board().squares().all(agrees)
    })
}

/// Asks for one piece a group, then one fewer, as `most` would, which may not be written yet.
fn search(piece: Piece, mut position: Position, groups: &[Group]) {
    let (board, mut pencil) = (position.board(), Pencil::new(position.board().area()));
    let cause = (!has_the_rule_of(piece, &position)).then_some(
        "your rule for this piece is wrong on some squares of this board: mend its step first",
    );
    let squares = groups.iter().map(|group| group.iter().map(at).collect()).collect();
    let size = (board.columns(), board.rows());
    let mut case = Case { piece, size, given: Vec::new(), groups: squares, wanted: 0 };
    for wanted in (1..=groups.len()).rev() {
        case.wanted = wanted;
        let drawn = |group: &Group| {
            Vec::from_iter(case.numbers(group, &[]).into_iter().filter(|&it| it < board.area()))
        };
        let aim = Fields::default()
            .json("goal", wanted)
            .list("groups", &Vec::from_iter(groups.iter().map(drawn)));
        pencil.step(Kind::Remark, None, aim);
        let is_over = draw(&case, &mut pencil, cause, |observer| {
            let _ = chess::place_pieces(&mut position, groups, wanted, observer);
            case.numbers(position.pieces(), &[])
        });
        if is_over {
            break;
        }
    }
    pencil.end("Your search returns.", !position.pieces().is_empty(), true);
}
