//! Working out the choices and the undos of a search that does not tell them.
//!
//! A probe sees the board when a call begins and when a rule is asked, and hears each return.
//! What a call has added to the board when it recurses is its choice. Whether that is undone
//! shows only at the next sight of the board, so each return waits until then.
//!
//! The follower only draws. The mistake that it marks is the one that the steps would name.

use std::cell::RefCell;
use std::rc::Rc;

use given::runner::recursion::{
    Answer, Call, Diagnosis, Heard, Move, Question, Recursion, diagnose, difference,
};
use given::runner::supervisor::{Ending, conclude};

use super::pencil::{Pencil, remove};
use super::session::is_judged;
use crate::replay::fields::Fields;
use crate::replay::recorder::Kind;

/// A recursion that goes deeper is taken to be endless.
const DEEPEST: usize = 2000;
/// What is drawn of a search that takes far too many calls, once its mistake has shown.
const CALLS_AFTER_THE_MISTAKE: u64 = 1000;

/// What the steps say of a search.
#[derive(Default)]
pub struct Verdict {
    is_right: bool,
    /// The mistake and its words, if it is wrong.
    fault: Option<(Diagnosis, String)>,
}

impl Verdict {
    pub fn of(function: &dyn Recursion, call: &Call) -> Self {
        // Twice, or a search that remembers would be right here and wrong when it is drawn.
        let judge = || diagnose(function, call, &|_| String::new());
        let twice = || judge().and_then(|first| first.map_or_else(judge, |found| Ok(Some(found))));
        match is_judged().then(twice) {
            Some(Ok(None)) => Self { is_right: true, fault: None },
            Some(Ok(Some(found))) => {
                Self { is_right: false, fault: found.words().map(|words| (found, words)) }
            }
            _ => Self::default(),
        }
    }

    /// A call begins at this `depth`, after `rank` others.
    pub fn on_entry(&self, rank: u64, depth: usize, pencil: &mut Pencil) {
        if self.fault.as_ref().is_some_and(|(it, _)| it.rank == rank && it.left.is_none()) {
            self.blame(pencil);
        } else if depth > DEEPEST {
            conclude(Ending::StackOverflow);
        }
    }

    /// The moves that the call of this `rank` leaves, if the mistake shows as it returns.
    pub fn left_by(&self, rank: u64) -> Option<Vec<Move>> {
        self.fault.as_ref().filter(|(it, _)| it.rank == rank)?.0.left.clone()
    }

    pub fn blame(&self, pencil: &mut Pencil) {
        let Some((diagnosis, words)) = &self.fault else { return };
        pencil.blame(words, &diagnosis.mistake.moves);
        if let Some(Ending::OverBudget(..)) = diagnosis.ending {
            pencil.most_calls = diagnosis.rank + CALLS_AFTER_THE_MISTAKE;
        }
    }

    pub fn end(&self, words: &str, result: bool, pencil: &mut Pencil) {
        self.blame(pencil);
        pencil.end(words, result, self.is_right);
    }
}

type Numbering = Box<dyn Fn(&[Move]) -> Vec<Move>>;

/// How the moves of a search show on the page.
pub struct Board {
    /// The page can show the moves below this number.
    pub drawn: Move,
    /// Whether the page has the moves of the first call from the start.
    pub has_givens: bool,
    /// Whether two moves go in one place, so that one may be written over the other.
    pub is_same_place: fn(Move, Move) -> bool,
    /// The page's numbers for the moves of a state, if they are not the search's own.
    pub numbers: Option<Numbering>,
}

/// A call that has not returned, or whose return waits.
struct Frame {
    rank: u64,
    /// The address of its board, if that is known.
    address: Option<usize>,
    /// The moves that its caller made for it.
    chosen: Vec<Move>,
}

struct Follower {
    function: Rc<dyn Recursion>,
    first: Call,
    board: Board,
    verdict: Verdict,
    pencil: Pencil,
    frames: Vec<Frame>,
    calls: u64,
    returns: usize,
    /// The board as it was last seen, in the page's numbers.
    held: Vec<Move>,
    /// What the current call has put on it, and is not now recursing on.
    fresh: Vec<Move>,
    /// One of those, which was just tested. It was refused if it goes before a call follows.
    on_trial: Option<Move>,
}

/// Judges this `call` of `function`, then makes it again and draws it.
pub fn follow(function: Rc<dyn Recursion>, call: &Call, board: Board) {
    let mut verdict = Verdict::of(&*function, call);
    verdict
        .fault
        .iter_mut()
        .filter(|_| board.numbers.is_some())
        .for_each(|(it, _)| it.mistake.moves.clear());
    let (pencil, held) =
        (Pencil::new(board.drawn), if board.has_givens { call.moves.clone() } else { Vec::new() });
    let (frames, calls, returns, fresh, on_trial) = Default::default();
    let follower = Follower {
        function: Rc::clone(&function),
        first: call.clone(),
        board,
        verdict,
        pencil,
        frames,
        calls,
        returns,
        held,
        fresh,
        on_trial,
    };
    let follower = Rc::new(RefCell::new(follower));
    let listener = Rc::clone(&follower);
    let (answer, left) =
        function.run(call, Rc::new(move |heard| listener.borrow_mut().hear(heard)));
    follower.borrow_mut().end(&answer, &left);
}

impl Follower {
    fn hear(&mut self, heard: Heard<'_>) {
        match heard {
            Heard::Call(address, call) => self.enter(address, call().unwrap_or_default()),
            Heard::Question(address, question) => match question() {
                Question { moves, made, answer: Some(is_allowed) } if !is_allowed => {
                    self.see(&moves, address, false);
                    self.pencil.step(Kind::Refuse, Some(made), Fields::default());
                }
                Question { moves, made, .. } if address.is_some() => {
                    self.see(&moves, address, false);
                    self.on_trial = Some(made).filter(|made| self.fresh.contains(made));
                }
                _ => {}
            },
            Heard::Return => self.leave(),
        }
    }

    fn enter(&mut self, address: Option<usize>, call: Call) {
        self.see(&call.moves, address, false);
        let (rank, chosen) = (self.calls, self.choose());
        if self.function.is_recursive(&call) {
            self.pencil.call();
        }
        self.verdict.on_entry(rank, self.frames.len(), &mut self.pencil);
        if !chosen.is_empty() {
            self.mark_if_full(&call.moves);
        }
        self.frames.push(Frame { rank, address, chosen });
        self.calls += 1;
    }

    fn leave(&mut self) {
        // Some styles do not recurse on the last move.
        if self.on_trial.is_some()
            && self
                .state(&self.held)
                .is_some_and(|end| self.function.objection(&self.first, &end).is_none())
        {
            self.keep_trial();
            self.mark_if_full(&self.held);
        }
        let Some(index) = self.frames.len().checked_sub(self.returns + 1) else { return };
        if let Some(left) = self.verdict.left_by(self.frames[index].rank) {
            self.see(&left, self.frames[index].address, true);
            self.verdict.blame(&mut self.pencil);
        }
        // The first call has no choice to undo.
        self.returns += usize::from(index > 0);
    }

    /// Draws as choices what the current call has put on the board, and gives them.
    fn choose(&mut self) -> Vec<Move> {
        self.on_trial = None;
        for &made in &self.fresh {
            remove(&mut self.pencil.extra, made);
            self.pencil.step(Kind::Choose, Some(made), Fields::default());
        }
        std::mem::take(&mut self.fresh)
    }

    /// The move on trial stays on the board when its call returns.
    fn keep_trial(&mut self) {
        let kept = self.choose();
        self.frames.last_mut().into_iter().for_each(|frame| frame.chosen.extend(&kept));
    }

    /// These `moves` as a call, if they leave none to make.
    fn state(&self, moves: &[Move]) -> Option<Call> {
        let call = Call { moves: moves.into(), others: self.first.others.clone() };
        self.function.is_goal(&call).then(|| Call { others: Vec::new(), ..call })
    }

    fn mark_if_full(&self, moves: &[Move]) {
        match self.state(moves).map(|end| self.function.objection(&self.first, &end)) {
            Some(None) => self.pencil.step(Kind::Solution, None, Fields::default()),
            // A right search may check its last move on entry.
            Some(Some(flaw)) if self.verdict.fault.is_some() => {
                let words = format!("{}\nThis board is full, and breaks the rules", flaw.seen);
                self.pencil.step(Kind::Reject, None, self.pencil.accusation(&words, &flaw.moves));
            }
            _ => {}
        }
    }

    /// Takes in a sight of the board at this `address`. If the calls that have returned
    /// `may_have_succeeded`, those whose moves are all still there stay open.
    fn see(&mut self, moves: &[Move], address: Option<usize>, may_have_succeeded: bool) {
        let held =
            self.board.numbers.as_ref().map_or_else(|| moves.into(), |numbers| numbers(moves));
        let (put, mut taken) = difference(&self.held, &held);
        self.held = held;
        match self.on_trial.take() {
            Some(made) if remove(&mut taken, made) => {
                remove(&mut self.fresh, made);
                remove(&mut self.pencil.extra, made);
                self.pencil.step(Kind::Refuse, Some(made), Fields::default());
            }
            Some(_) if self.returns > 0 => self.keep_trial(),
            _ => {}
        }
        self.fresh.retain(|made| !taken.contains(made));
        taken.retain(|&made| !remove(&mut self.pencil.extra, made));
        let returned = &self.frames[self.frames.len() - self.returns..];
        let stays = |frame: &&Frame| {
            may_have_succeeded && !frame.chosen.iter().any(|made| taken.contains(made))
        };
        for _ in returned.iter().take_while(stays).count()..self.returns {
            self.close_frame(&mut taken, &put, address);
        }
        self.pencil.lost.extend(taken);
        for made in put {
            if !remove(&mut self.pencil.lost, made) {
                self.pencil.extra.push(made);
                self.fresh.push(made);
            }
        }
    }

    /// Ends the latest call, now that it is known what was `taken` and `put` after it, on the board
    /// at this `address`. An undo is drawn only where one was seen.
    fn close_frame(&mut self, taken: &mut Vec<Move>, put: &[Move], address: Option<usize>) {
        let Some(frame) = self.frames.pop() else { return };
        let callers = self.frames.last().and_then(|caller| caller.address);
        let is_in_place = address.is_some() && address == frame.address && address == callers;
        self.returns -= 1;
        self.fresh.clear();
        for made in frame.chosen.into_iter().rev() {
            let is_covered = put.iter().any(|&new| (self.board.is_same_place)(made, new));
            let fate = if remove(taken, made) || remove(&mut self.pencil.lost, made) {
                (!is_in_place || is_covered).then_some("left")
            } else {
                self.pencil.extra.push(made);
                Some("stays")
            };
            let note =
                fate.map_or_else(Fields::default, |fate| Fields::default().text("fate", fate));
            self.pencil.step(Kind::Undo, Some(made), note);
        }
    }

    fn end(&mut self, answer: &Answer, left: &[Move]) {
        let (address, has_found) =
            (self.frames.first().and_then(|it| it.address), *answer == Answer::One(true));
        self.see(left, address, has_found);
        if has_found && !self.choose().is_empty() {
            self.mark_if_full(left);
        }
        let counts = |count| format!("Your search returns, and its count is {count}.");
        let words = match answer {
            Answer::One(found) => format!("Your search returns {found}, and leaves this board."),
            Answer::All(solutions) => counts(solutions.len() as u64),
            Answer::Count(count) | Answer::Best(count) => counts(*count),
        };
        let is_result = matches!(answer, Answer::One(_)) || left != self.first.moves;
        self.verdict.end(&words, is_result, &mut self.pencil);
    }
}
