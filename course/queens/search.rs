//! `resout_pieces`, as the steps and the replay know it. A move is a square, in reading order.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::rc::Rc;

use super::attacks::{At, Piece, attack, first_attack, number, numbered};
use super::runner::recursion::{
    Answer, Call, Ear, Fault, Heard, Mistake, Move, Question, Recursion,
};
use super::tp::sonde::{self, Auditeur, Signal};
use super::tp::{self, Couple, Liste, Maillon, ValidePiece};

/// The search of a piece for each row.
#[derive(Clone, Copy)]
pub struct Rows {
    pub side: usize,
    pub piece: Piece,
    /// If there are labels, a piece may stand only where its column and its row have the same.
    pub labels: Option<[usize; 8]>,
    /// The rule that the search is given, if it is the student's and not ours.
    pub rule: Option<ValidePiece>,
    pub search: fn(ValidePiece, &Liste<Couple>) -> Liste<Liste<Couple>>,
    pub budget: u64,
}

thread_local! {
    /// The run in progress. A rule is a plain function, which can capture nothing.
    static RUN: RefCell<Option<(Rows, Ear)>> = const { RefCell::new(None) };
}

/// The elements of a list, read without the given `iter`, which a student may edit.
fn elements<T>(mut liste: &Liste<T>) -> impl Iterator<Item = &T> {
    std::iter::from_fn(move || {
        let Liste::Cons(link) = liste else { return None };
        liste = &link.queue;
        Some(&link.tete)
    })
}

impl Rows {
    /// The student's search, on 8x8 and with our rule.
    pub fn of(piece: Piece) -> Self {
        Self { side: 8, piece, labels: None, rule: None, search: tp::resout_pieces, budget: 50_000 }
    }

    /// The call whose `part` has these squares, the oldest first.
    pub fn call_on(&self, squares: &[At]) -> Call {
        Call { moves: squares.iter().map(|&at| self.number(at)).collect(), others: vec![vec![]] }
    }

    pub fn number(&self, at: At) -> Move {
        number((self.side, self.side), at)
    }

    pub fn squares(&self, moves: &[Move]) -> Vec<At> {
        moves.iter().map(|&made| numbered((self.side, self.side), made)).collect()
    }

    pub fn moves_of(&self, part: &Liste<Couple>) -> Vec<Move> {
        let mut moves = Vec::from_iter(elements(part).map(|it| self.number((it.i, it.j))));
        moves.reverse();
        moves
    }

    pub fn is_open(&self, (x, y): At) -> bool {
        self.labels.is_none_or(|labels| labels.get(x) == labels.get(y))
    }

    /// Our rule.
    pub fn allows(&self, at: At, mut others: impl Iterator<Item = At>) -> bool {
        self.is_open(at) && others.all(|other| attack(self.piece, other, at).is_none())
    }

    /// Whether nothing can go on the next row; or on the next column, for a search that goes by those.
    fn is_dead_end(&self, taken: &[At]) -> bool {
        let (next, is_refused) = (taken.len(), |at| !self.allows(at, taken.iter().copied()));
        (0..self.side).all(|x| is_refused((x, next)))
            || (0..self.side).all(|y| is_refused((next, y)))
    }
}

/// The rule of the run in progress, which also tells its ear.
fn overheard(x: usize, y: usize, part: &Liste<Couple>) -> bool {
    let (rows, ear) = RUN.with_borrow(Clone::clone).expect("it is set before the search");
    let ours = || rows.allows((x, y), elements(part).map(|other| (other.i, other.j)));
    let is_safe = rows.rule.map_or_else(ours, |rule| rule(x, y, part));
    let (made, answer) = (rows.number((x, y)), Some(is_safe));
    ear(Heard::Question(None, &|| Question { moves: rows.moves_of(part), made, answer }));
    is_safe
}

struct Listener(Rows, Ear);

impl Auditeur for Listener {
    fn entend(&mut self, signal: Signal<'_>) -> ControlFlow<()> {
        let Self(rows, ear) = self;
        match signal {
            Signal::ResoutPieces(part) => ear(Heard::Call(None, &|| {
                Some(Call { moves: rows.moves_of(part), others: vec![vec![]] })
            })),
            Signal::Retour => ear(Heard::Return),
            _ => {}
        }
        ControlFlow::Continue(())
    }
}

impl Recursion for Rows {
    /// Dead ends may be among the results or not, so each that breaks no rule is left out, once.
    fn run(&self, call: &Call, ear: Ear) -> (Answer, Vec<Move>) {
        RUN.set(Some((*self, ear.clone())));
        let link = |queue, (i, j)| Liste::Cons(Rc::new(Maillon { tete: Couple { i, j }, queue }));
        let part = self.squares(&call.moves).into_iter().fold(Liste::Vide, link);
        let listener = Rc::new(RefCell::new(Listener(*self, ear)));
        let lists = sonde::ecoute(listener, || (self.search)(overheard, &part));
        let mut dead_ends = BTreeSet::new();
        let is_kept = |moves: &Vec<Move>| {
            let alone = || Call { moves: moves.clone(), others: Vec::new() };
            moves.len() >= self.side
                || self.objection(call, &alone()).is_some()
                || !self.is_dead_end(&self.squares(moves))
                || !dead_ends.insert(moves.clone())
        };
        let results = lists.iter().flat_map(elements).map(|list| self.moves_of(list));
        (Answer::All(results.filter(is_kept).collect()), call.moves.clone())
    }

    fn is_goal(&self, call: &Call) -> bool {
        call.moves.len() == self.side
    }

    fn next(&self, call: &Call) -> Vec<Call> {
        let taken = self.squares(&call.moves);
        let row = (0..self.side).map(|x| (x, taken.len()));
        let safe = row.filter(|&at| self.allows(at, taken.iter().copied()));
        safe.map(|at| self.call_on(&[&taken[..], &[at]].concat())).collect()
    }

    fn objection(&self, caller: &Call, call: &Call) -> Option<Mistake> {
        let squares = self.squares(&call.moves);
        let one =
            |is_bad: &dyn Fn(At) -> bool| Some(vec![*squares.iter().find(|&&at| is_bad(at))?]);
        let shares_a_row = |(x, y): At| squares.iter().any(|other| other.0 != x && other.1 == y);
        let is_astray =
            |at: At| !call.others.is_empty() && (at.1 >= squares.len() || shares_a_row(at));
        let lost = self.squares(&caller.moves).into_iter().find(|kept| !squares.contains(kept));
        let faults = [
            (lost.map(|at| vec![at]), LOST),
            (
                one(&|(x, y)| x.max(y) >= self.side),
                "a piece is off the board, whose columns and rows count from 0",
            ),
            (
                one(&is_astray),
                "the new piece is not on the next row, so its `j` is not `longueur(part)`",
            ),
            (
                first_attack(self.piece, &squares).map(Vec::from),
                "two of the pieces attack each other",
            ),
            (
                one(&|at| !self.is_open(at)),
                "a piece stands on a square that `valide_piece`, the rule that it is given, refuses",
            ),
        ];
        let (culprits, advice) = faults.into_iter().find_map(|(at, advice)| Some((at?, advice)))?;
        let moves = culprits.iter().map(|&at| self.number(at)).collect();
        Some(Mistake { seen: format!("At fault there: {culprits:?}."), advice, moves })
    }

    fn show(&self, call: &Call, caller: &Call) -> String {
        match call.moves.split_last() {
            _ if call == caller => r"resout_pieces(rule, part)".into(),
            Some((&new, rest)) if rest == caller.moves => {
                format!(r"resout_pieces(rule, {} :: part)", self.show_move(new))
            }
            _ => format!(r"resout_pieces(rule, {})", self.show_moves(&call.moves, caller)),
        }
    }

    fn show_moves(&self, moves: &[Move], _: &Call) -> String {
        format!("{:?}", Vec::from_iter(self.squares(moves).into_iter().rev()))
    }

    fn show_move(&self, made: Move) -> String {
        format!("{:?}", self.squares(&[made])[0])
    }

    fn is_ordered(&self) -> bool {
        false
    }

    fn misuse(&self, call: &Call, Question { moves, made, answer }: &Question) -> Option<Mistake> {
        let advice = match self.squares(&[*made])[0] {
            at if *answer != Some(self.allows(at, self.squares(moves).into_iter())) => {
                "your rule for this piece gives a wrong answer: mend its step first"
            }
            _ if *moves != call.moves => {
                "the rule is asked about another list than the `part` that this call received"
            }
            (_, y) if y != moves.len() => {
                "the rule is asked about a square that is not on the next row, which is `longueur(part)`"
            }
            _ => return None,
        };
        let (square, list) = (self.show_move(*made), self.show_moves(moves, call));
        Some(Mistake::new(format!("It asks the rule about {square} and {list}."), advice))
    }

    fn reword(&self, fault: Fault, _: &Call) -> Option<&'static str> {
        match fault {
            Fault::Lost => Some(LOST),
            Fault::NotUndone => Some(
                "each recursive call must get `part` and one new piece, not the pieces tried before",
            ),
            Fault::Incomplete => Some(
                "`part` must be a result only if no piece can be added to it, and then only once",
            ),
            Fault::GoalMissed => Some(
                "when nothing can be added, the result must be the list that holds just `part`",
            ),
            _ => None,
        }
    }

    fn budget(&self) -> u64 {
        self.budget
    }
}

const LOST: &str = "a piece of `part` is lost";
