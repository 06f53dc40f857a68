//! A student's `place_pieces`, which tells its own moves.

use super::follower::{Follower, Quest};
use super::pieces::ChessRules;
use super::report::{Report, Reporter};
use super::request::{Request, refuse};
use super::{session, words};
use crate::chess::{self, Board, Group, Position, Square};
use crate::search::{Event, Flow, GO_ON, Observer};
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

/// How many moves are reported and not undone. The step lets a search leave out its `undo`s, but
/// a replay without them would accuse it of conflicts that it never had.
struct Standing(usize);

impl Standing {
    fn check(&self, pieces: &[Square]) {
        assert!(self.0 <= pieces.len(), "{}", words::undo_not_reported());
    }
}

impl Observer<Square, [Square]> for Standing {
    fn see(&mut self, event: Event<'_, Square, [Square]>) -> Flow {
        match event {
            Event::Choose(_) => self.0 += 1,
            Event::Undo(_) => self.0 = self.0.saturating_sub(1),
            Event::Solution(pieces) => self.check(pieces),
            _ => {}
        }
        GO_ON
    }
}

/// Asks for one piece a group, then one fewer, as `most` would, which may not be written yet.
fn search(rules: ChessRules, mut position: Position, groups: &[Group]) {
    let number = |square: Square| rules.number(square.row, square.column);
    let numbers = |squares: &[Square]| squares.iter().copied().map(number).collect::<Vec<_>>();
    let area = position.board().area();
    let drawn =
        |group: &Group| numbers(group).into_iter().filter(|&square| square < area).collect();
    let (mut reporter, mut standing) = (Reporter { number, solutions: 0 }, Standing(0));
    for wanted in (1..=groups.len()).rev() {
        Report::Aim(wanted, groups.iter().map(drawn).collect()).send();
        let _ =
            chess::place_pieces(&mut position, groups, wanted, &mut (&mut standing, &mut reporter));
        standing.check(position.pieces());
        if reporter.solutions > 0 || !position.pieces().is_empty() {
            break;
        }
    }
    Report::Left(numbers(position.pieces())).send();
}
