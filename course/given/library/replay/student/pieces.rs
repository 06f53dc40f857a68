//! The rules of a chess board, and a student's `resout_pieces`, seen through its lists.

use std::cell::RefCell;
use std::ops::ControlFlow;
use std::rc::Rc;
use std::sync::OnceLock;

use super::any_board;
use super::follower::{Follower, Quest};
use super::judge::{Judge, Rules};
use super::report::{Change, Move, Report};
use super::request::Request;
use super::session;
use super::words::{self, Mistake};
use crate::replay::boards;
use crate::tp::sonde::{self, Auditeur, Signal};
use crate::tp::{self, Couple, Liste, ValidePiece};

/// The side of the TP's board.
const SIDE: usize = 8;
/// A square off the board is numbered after the others, as if on a board so wide.
const WIDE: usize = 1000;

/// Reads the command line, `[N] [--html OUT]`, for `pieces` that follow this `rule`. It returns
/// only to let `resout_pieces` run on 8x8. A replay, or another board, ends the program.
pub fn tp_pieces(pieces: &'static str, rule: ValidePiece) {
    let request = Request::read("N");
    let side = request.operand.map_or(SIDE, |word| any_board::side(&word, pieces));
    if side != SIDE {
        any_board::announce(side);
    }
    if let Some(page) = request.page {
        let rules = ChessRules::new(pieces, side, side);
        let follower = || Follower::new(rules.by_rows(), Quest::All);
        session::replay(&page, follower, || search(rules, rule));
    } else if side != SIDE {
        any_board::solve(side, rule, if pieces == "rooks" { 'R' } else { 'Q' });
    }
}

fn search(rules: ChessRules, rule: ValidePiece) {
    // A rule is a plain function, which can capture nothing.
    static SEARCH: OnceLock<(ChessRules, ValidePiece)> = OnceLock::new();
    thread_local!(static SEEN: RefCell<Vec<Move>> = const { RefCell::new(Vec::new()) });
    fn change(part: &Liste<Couple>) -> Change {
        let (rules, _) = SEARCH.get().expect("it is set before the search");
        let mut moves: Vec<Move> =
            part.iter().map(|piece| rules.number(piece.j, piece.i)).collect();
        moves.reverse();
        Change::between(&SEEN.replace(moves.clone()), &moves)
    }
    fn overheard(x: usize, y: usize, part: &Liste<Couple>) -> bool {
        let (rules, rule) = SEARCH.get().expect("it is set before the search");
        let is_safe = rule(x, y, part);
        if !is_safe {
            Report::Forbid(rules.number(y, x), change(part)).send();
        }
        is_safe
    }
    struct Reporter;
    impl Auditeur for Reporter {
        fn entend(&mut self, signal: Signal<'_>) -> ControlFlow<()> {
            match signal {
                Signal::ResoutPieces(part) => Report::Enter(change(part)).send(),
                Signal::Retour => Report::Return.send(),
                _ => {}
            }
            ControlFlow::Continue(())
        }
    }
    SEARCH.get_or_init(|| (rules, rule));
    if rules.rows != SIDE {
        return any_board::explore(rules.rows, overheard, |position| {
            position.map_or(Report::Return, |part| Report::Enter(change(part))).send();
        });
    }
    let search = || tp::resout_pieces(overheard, &Liste::Vide);
    let lists = sonde::ecoute(Rc::new(RefCell::new(Reporter)), search).unwrap_or(Liste::Vide);
    let full = lists.iter().filter(|list| list.iter().count() == rules.goal);
    Report::Count(full.count(), change(&Liste::Vide)).send();
}

/// A move is a square, in reading order.
#[derive(Clone, Copy)]
pub struct ChessRules {
    pieces: &'static str,
    rows: usize,
    columns: usize,
    goal: usize,
}

impl ChessRules {
    /// The goal is one piece a row, until the search says otherwise.
    pub fn new(pieces: &'static str, rows: usize, columns: usize) -> Self {
        Self { pieces, rows, columns, goal: rows }
    }

    /// The judge of a search that tells its goal and its groups.
    pub fn by_groups(self) -> Judge {
        session::judge(self, boards::chess(self.pieces, self.rows, self.columns).of_student())
    }

    /// The judge of a search that puts a piece on each row.
    pub fn by_rows(self) -> Judge {
        let mut scene = boards::chess(self.pieces, self.rows, self.columns).of_student();
        scene.setting = scene.setting.json("goal", self.goal).json("byRows", true);
        session::judge(self, scene)
    }

    pub fn number(&self, row: usize, column: usize) -> Move {
        if row < self.rows && column < self.columns {
            return row * self.columns + column;
        }
        self.rows * self.columns + WIDE * row.min(WIDE - 1) + column.min(WIDE - 1)
    }

    /// The row and the column of a number.
    fn place(&self, made: Move) -> (usize, usize) {
        match made.checked_sub(self.rows * self.columns) {
            None => (made / self.columns, made % self.columns),
            Some(beyond) => (beyond / WIDE, beyond % WIDE),
        }
    }
}

impl Rules for ChessRules {
    fn name(&self, made: Move) -> String {
        let (row, column) = self.place(made);
        words::piece(row + 1, column + 1)
    }

    fn clash(&self, first: Move, second: Move) -> bool {
        let (from, to) = (self.place(first), self.place(second));
        let (rows, columns) = (to.0 as isize - from.0 as isize, to.1 as isize - from.1 as isize);
        boards::moves(self.pieces).iter().any(|&[down, across, range]| {
            let times = if down == 0 { columns / across } else { rows / down };
            (times * down, times * across) == (rows, columns) && times.abs() <= range
        })
    }

    fn is_complete(&self, moves: &[Move]) -> bool {
        moves.len() == self.goal
    }

    fn stray(&self, made: Move) -> Option<Mistake> {
        (made >= self.rows * self.columns).then(|| Mistake::OffTheBoard(self.name(made)))
    }

    fn aim_at(&mut self, goal: usize) {
        self.goal = goal;
    }
}
