//! Reporting a student's `place_pieces`, which tells its observer what the probe hears in the TP.

use super::pieces::PiecesJudge;
use super::{Request, refuse, report};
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
    request.replay(
        || PiecesJudge::new(pieces, board.rows(), board.columns()),
        || {
            let (mut position, groups) = (Position::new(board, rule), cut(board));
            // As `most` would, which may not be written yet.
            let mut reporter = Reporter { solved: false };
            for wanted in (1..=groups.len()).rev() {
                if !reporter.solved {
                    let _ = chess::place_pieces(&mut position, &groups, wanted, &mut reporter);
                    report("left", position.pieces().iter().flat_map(numbers));
                }
            }
            report("end", []);
        },
    );
    board
}

fn numbers(square: &Square) -> [usize; 2] {
    [square.row, square.column]
}

struct Reporter {
    solved: bool,
}

impl Observer<Square, [Square]> for Reporter {
    fn see(&mut self, event: Event<'_, Square, [Square]>) -> Flow {
        match event {
            Event::Call => report("call", []),
            Event::Choose(square) => report("choose", numbers(&square)),
            Event::Refuse(square) => report("refuse", numbers(&square)),
            Event::Undo(_) => report("undo", []),
            Event::Solution(pieces) => {
                self.solved = true;
                report("solution", pieces.iter().flat_map(numbers));
            }
            _ => {}
        }
        GO_ON
    }
}
