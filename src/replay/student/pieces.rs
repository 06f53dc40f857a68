//! Judging a student's `resout_pieces`, or `place_pieces`, from the pieces that each call is given.

use std::cell::RefCell;
use std::ops::ControlFlow;
use std::rc::Rc;
use std::sync::OnceLock;

use super::{Judge, Request, refuse, report};
use crate::puzzle::Cell;
use crate::replay::{self, Replay, boards};
use crate::search::{Event, Observer};
use crate::tp::sonde::{self, Auditeur, Signal};
use crate::tp::{self, Couple, Liste, ValidePiece};

/// Reads the command line, `[--html OUT]`. With `--html`, this writes the replay of
/// `resout_pieces` for `pieces`, which follow this `rule`, and ends the program.
pub fn tp_pieces(pieces: &'static str, rule: ValidePiece) {
    Request::read("").replay(|| PiecesJudge::new(pieces, 8, 8), || search(rule));
}

fn search(rule: ValidePiece) {
    static RULE: OnceLock<ValidePiece> = OnceLock::new();
    fn overheard(x: usize, y: usize, part: &Liste<Couple>) -> bool {
        let safe = RULE.get().is_some_and(|rule| rule(x, y, part));
        if !safe {
            report("refuse", [y, x]);
        }
        safe
    }
    /// For each call that has not returned, whether it came with a new piece.
    struct Reporter(Vec<bool>);
    impl Auditeur for Reporter {
        fn entend(&mut self, signal: Signal<'_>) -> ControlFlow<()> {
            match signal {
                Signal::ResoutPieces(part) => {
                    let mut squares: Vec<[usize; 2]> =
                        part.iter().map(|square| [square.j, square.i]).collect();
                    let newest = squares.first().copied().filter(|_| !self.0.is_empty());
                    self.0.push(newest.is_some());
                    newest.into_iter().for_each(|square| report("choose", square));
                    squares.reverse();
                    report("call", []);
                    report(if squares.len() == 8 { "solution" } else { "holds" }, squares.concat());
                }
                Signal::Retour if self.0.pop() == Some(true) => report("undo", []),
                _ => {}
            }
            ControlFlow::Continue(())
        }
    }
    RULE.get_or_init(|| rule);
    let results = sonde::ecoute(Rc::new(RefCell::new(Reporter(Vec::new()))), || {
        tp::resout_pieces(overheard, &Liste::Vide)
    });
    report(
        "end",
        results.map(|lists| lists.iter().filter(|list| list.iter().count() == 8).count()),
    );
}

pub(super) struct PiecesJudge {
    replay: Replay<Cell>,
    moves: &'static [[isize; 3]],
    size: Cell,
    /// The pieces chosen and not undone; `None` for one that is off the board.
    standing: Vec<Option<Cell>>,
    solutions: usize,
}

impl PiecesJudge {
    pub fn new(pieces: &str, rows: usize, columns: usize) -> Self {
        Self {
            replay: Replay::new(replay::chess(pieces, rows, columns))
                .unwrap_or_else(|cause| refuse(cause)),
            moves: boards::moves(pieces),
            size: Cell::new(rows, columns),
            standing: Vec::new(),
            solutions: 0,
        }
    }

    fn tell(&mut self, event: Event<'_, Cell, ()>) {
        let _ = self.replay.see(event);
    }

    fn on_board(&self, row: usize, column: usize) -> Option<Cell> {
        (row < self.size.row && column < self.size.column).then_some(Cell::new(row, column))
    }

    fn accuse(&mut self, words: &str, squares: &[Cell]) {
        let cells: Vec<usize> =
            squares.iter().map(|square| square.row * self.size.column + square.column).collect();
        self.fault(words, &format!("{{\"cells\":{cells:?}}}"));
    }

    /// Whether a walk from `from` lands on `to`.
    fn reaches(&self, from: Cell, to: Cell) -> bool {
        self.moves.iter().any(|&[down, across, range]| {
            let after = |times| {
                Cell::new(
                    from.row.wrapping_add_signed(times * down),
                    from.column.wrapping_add_signed(times * across),
                )
            };
            (-range..=range).any(|times| after(times) == to)
        })
    }

    fn choose(&mut self, row: usize, column: usize) {
        let square = self.on_board(row, column);
        let attacker = self
            .standing
            .iter()
            .flatten()
            .copied()
            .find(|&piece| square.is_some_and(|square| self.reaches(piece, square)));
        self.standing.push(square);
        let Some(square) = square else {
            return self.accuse(
                &format!("A piece is put off the board, at column {column} and row {row}."),
                &[],
            );
        };
        self.tell(Event::Choose(square));
        if let Some(piece) = attacker {
            self.accuse(
                &format!("A clash is accepted: {piece} attacks {square}, and the search goes on."),
                &[piece, square],
            );
        }
    }

    /// The pieces that the student's code has must be those that it chose. A search that tells
    /// no choice at all is let by: the steps do not ask for that.
    fn compare(&mut self, numbers: &[usize]) {
        let held: Vec<Option<Cell>> =
            numbers.chunks_exact(2).map(|square| self.on_board(square[0], square[1])).collect();
        if held != self.standing && !self.standing.is_empty() {
            let differing = |a: &[Option<Cell>], b: &[Option<Cell>]| -> Vec<Cell> {
                a.iter().filter(|piece| !b.contains(piece)).flatten().copied().collect()
            };
            let (extra, lost) =
                (differing(&held, &self.standing), differing(&self.standing, &held));
            match (extra.first(), lost.first()) {
                (Some(piece), _) => self.accuse(
                    &format!("The piece on {piece} was not undone: it is still there."),
                    &extra,
                ),
                (_, Some(piece)) => self.accuse(
                    &format!("The piece on {piece} is lost: the call does not get it."),
                    &lost,
                ),
                _ => self.accuse("This call gets a piece twice, or no new piece.", &[]),
            }
        }
    }
}

impl Judge for PiecesJudge {
    type Move = Cell;

    fn hear(&mut self, word: &str, numbers: &[usize]) {
        match (word, numbers) {
            ("call", _) => self.tell(Event::Call),
            ("choose", &[row, column]) => self.choose(row, column),
            ("refuse", &[row, column]) => self
                .on_board(row, column)
                .into_iter()
                .for_each(|square| self.tell(Event::Refuse(square))),
            ("undo", _) => self
                .standing
                .pop()
                .flatten()
                .into_iter()
                .for_each(|square| self.tell(Event::Undo(square))),
            ("holds", _) => self.compare(numbers),
            ("left", &[row, column, ..]) => {
                let piece = Cell::new(row, column);
                self.accuse(
                    &format!("The piece on {piece} was not undone: `take_back` is missing."),
                    &[piece],
                );
            }
            ("solution", _) => {
                self.compare(numbers);
                self.solutions += 1;
                self.tell(Event::Solution(&()));
            }
            ("end", &[returned]) if returned < self.solutions => {
                self.accuse(
                    &format!(
                        "The search reached {} solutions, but returns {returned} of them.",
                        self.solutions
                    ),
                    &[],
                );
            }
            _ => {}
        }
    }

    fn depth(&self) -> usize {
        self.standing.len()
    }

    fn picture(&self) -> String {
        "{}".into()
    }

    fn replay(&mut self) -> &mut Replay<Cell> {
        &mut self.replay
    }

    fn into_replay(self) -> Replay<Cell> {
        self.replay
    }
}
