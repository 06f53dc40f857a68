//! A student's `place_pieces`, which tells its own moves.

use super::follower::{Follower, Quest};
use super::pieces::ChessRules;
use super::report::{Report, Reporter};
use super::request::{Request, refuse};
use super::session;
use crate::chess::{self, Board, Group, Position, Square};
use crate::tp::ValidePiece;

/// The board of the command line, `[N | ROWSxCOLUMNS] [--html OUT]`, or else the usual one.
/// With `--html`, this writes the replay of `place_pieces` for `pieces` and ends the program.
pub fn board(pieces: &'static str, rule: ValidePiece, cut: fn(Board) -> Vec<Group>) -> Board {
    let request = Request::read("N | ROWSxCOLUMNS");
    let board = request
        .operand
        .as_deref()
        .map_or(Ok(Board::STANDARD), str::parse)
        .unwrap_or_else(|cause| refuse(cause));
    if let Some(page) = &request.page {
        let rules = ChessRules::new(pieces, board.rows(), board.columns());
        let follower = || Follower::new(rules.by_groups(), Quest::All);
        session::replay(page, follower, || search(rules, Position::new(board, rule), &cut(board)));
    }
    board
}

/// Asks for one piece a group, then one fewer, as `most` would, which may not be written yet.
fn search(rules: ChessRules, mut position: Position, groups: &[Group]) {
    let number = |square: Square| rules.number(square.row, square.column);
    let numbers = |squares: &[Square]| squares.iter().copied().map(number).collect::<Vec<_>>();
    let area = position.board().area();
    let drawn =
        |group: &Group| numbers(group).into_iter().filter(|&square| square < area).collect();
    let mut reporter = Reporter { number, solutions: 0 };
    for wanted in (1..=groups.len()).rev() {
        Report::Aim(wanted, groups.iter().map(drawn).collect()).send();
        let _ = chess::place_pieces(&mut position, groups, wanted, &mut reporter);
        if reporter.solutions > 0 || !position.pieces().is_empty() {
            break;
        }
    }
    Report::Left(numbers(position.pieces())).send();
}
