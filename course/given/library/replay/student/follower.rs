//! Working out the choices and the undos of a search that does not tell them.
//!
//! A probe sees the board when a call begins and when a rule is asked, and hears each return.
//! What a call has added to the board when it recurses is its choice. Whether that is undone
//! shows only at the next sight of the board, so each return waits until then.

use super::judge::{Judge, remove};
use super::report::{Change, Move, Report};
use super::words::{Ending, Mistake};
use crate::replay::recorder::{Bookmark, Kind};

/// A call that has not returned, or whose return waits.
#[derive(Default)]
struct Frame {
    /// How many moves its caller made for it.
    chosen: usize,
    /// What it has put on the board, and is not now recursing on.
    own: Vec<Move>,
    /// The latest move that it tested.
    tested: Option<Move>,
}

/// What a search is to do when it reaches a solution.
pub enum Quest {
    /// Go on to the others.
    All,
    /// Stop. If a solution is known, here it is, so that giving up on it can be caught.
    First(Option<Vec<Move>>),
}

pub struct Follower {
    pub judge: Judge,
    quest: Quest,
    /// The first stands for the code that starts the search.
    frames: Vec<Frame>,
    returns: usize,
    /// A move just tested. It was refused if it goes before a call follows.
    on_trial: Option<Move>,
    /// Where a call first gave up on the known solution: a mistake if no other is found.
    gave_up: Option<Bookmark>,
    /// Whether two moves go in one place, so that one is written over the other.
    same_place: fn(Move, Move) -> bool,
}

impl Follower {
    pub fn new(judge: Judge, quest: Quest) -> Self {
        let (frames, same_place) = (vec![Frame::default()], |_, _| false);
        Self { judge, quest, frames, returns: 0, on_trial: None, gave_up: None, same_place }
    }

    /// The same, on a board whose moves may be written over one another.
    pub fn with_places(self, same_place: fn(Move, Move) -> bool) -> Self {
        Self { same_place, ..self }
    }

    /// How deep the search is, in calls or in moves.
    pub fn depth(&self) -> usize {
        self.open_calls().max(self.judge.standing.len())
    }

    /// How many calls have begun and not returned.
    fn open_calls(&self) -> usize {
        self.frames.len() - 1 - self.returns
    }

    pub fn hear(&mut self, report: Report) {
        match report {
            Report::Enter(change) => self.enter(change),
            Report::Test(made, change) => {
                self.see(change, Some(made));
                self.frame().tested = Some(made);
                self.on_trial = Some(made).filter(|made| self.frame().own.contains(made));
            }
            Report::Forbid(made, change) => {
                self.see(change, None);
                self.judge.refuse(made);
            }
            Report::Return => self.leave(),
            Report::Answer(found, change) => self.conclude(found, change),
            Report::Count(count, change) => {
                self.see(change, None);
                self.judge.end_on_count(count);
            }
            told => self.judge.hear(told),
        }
    }

    fn frame(&mut self) -> &mut Frame {
        self.frames.last_mut().expect("the first frame never returns")
    }

    fn should_have_stopped(&self) -> bool {
        matches!(self.quest, Quest::First(_)) && self.judge.solutions > 0
    }

    fn enter(&mut self, change: Change) {
        self.see(change, None);
        let chosen = self.choose();
        self.judge.replay.count_call();
        self.frames.push(Frame { chosen, ..Frame::default() });
        let is_full = chosen > 0 && self.judge.rules.is_complete(&self.judge.held());
        if is_full && !(self.judge.may_check_on_entry && self.judge.flaw().is_some()) {
            self.judge.answer();
        }
    }

    /// Makes choices of what the current call has put on the board, and says how many.
    fn choose(&mut self) -> usize {
        self.on_trial = None;
        let moves = std::mem::take(&mut self.frame().own);
        for &made in &moves {
            remove(&mut self.judge.extra, made);
            self.judge.make(Kind::Choose, made);
        }
        moves.len()
    }

    fn leave(&mut self) {
        if self.on_trial.is_some() && self.judge.flaw().is_none() {
            // Some styles do not recurse on the last move.
            self.frame().chosen += self.choose();
            self.judge.answer();
        }
        self.close_trial();
        self.returns += usize::from(self.open_calls() > 0);
    }

    fn close_trial(&mut self) {
        if let Some(refused) = self.on_trial.take() {
            let was_extra = remove(&mut self.judge.extra, refused);
            self.judge.refuse(refused);
            self.judge.extra.extend(was_extra.then_some(refused));
        }
    }

    /// Takes in a sight of the board, at which the move `tested`, if any, is under test.
    pub fn see(&mut self, Change { put, mut taken }: Change, tested: Option<Move>) {
        if self.should_have_stopped() {
            if put.is_empty() && taken.is_empty() {
                return;
            }
            self.judge.accuse(Mistake::SolutionErased, &taken);
        }
        if self.on_trial.is_some_and(|made| taken.contains(&made)) {
            self.close_trial();
        }
        taken.retain(|&made| !self.take_extra(made));
        while self.returns > 0 {
            self.close_frame(&mut taken, &put, tested);
        }
        self.judge.lost.extend(&taken);
        for made in put {
            if !remove(&mut self.judge.lost, made) {
                self.judge.extra.push(made);
                self.frame().own.push(made);
            }
        }
        if let Some(&made) = self.judge.lost.first() {
            let is_given = self.judge.rules.givens().contains(&made);
            let mistake = if is_given { Mistake::GivenChanged } else { Mistake::ChoiceLost };
            self.judge.accuse(mistake(self.judge.rules.name(made)), &[made]);
        }
    }

    /// Takes a move off the board if it does not stand, and says whether so.
    fn take_extra(&mut self, made: Move) -> bool {
        self.frames.iter_mut().rev().any(|frame| remove(&mut frame.own, made));
        remove(&mut self.judge.extra, made)
    }

    /// Ends the latest call, now that it is known what was `taken` and `put` after it.
    fn close_frame(&mut self, taken: &mut Vec<Move>, put: &[Move], tested: Option<Move>) {
        self.returns -= 1;
        let frame = self.frames.pop().expect("each return has its call");
        // A move that is tested again has been written again.
        let (again, left): (Vec<Move>, Vec<Move>) =
            frame.own.iter().partition(|&&made| Some(made) == tested);
        self.frame().own.extend(again);
        if let Some(&made) = left.first() {
            self.judge.accuse(Mistake::NotUndone(self.judge.rules.name(made)), &left);
        }
        self.suspect_giving_up(frame.tested);
        for _ in 0..frame.chosen {
            let Some(&made) = self.judge.standing.last() else { return };
            if remove(taken, made) || remove(&mut self.judge.lost, made) {
                // A right search may write over a move too, but then there is no telling.
                let is_untidy = !self.judge.extra.is_empty();
                let is_replaced = put.iter().any(|&new| (self.same_place)(made, new));
                self.judge.undo((is_untidy && is_replaced).then_some("replaced"));
            } else {
                self.judge.extra.push(made);
                self.frame().own.push(made);
                self.judge.undo(Some("stays"));
            }
        }
    }

    fn suspect_giving_up(&mut self, tested: Option<Move>) {
        let (Quest::First(Some(solution)), None) = (&self.quest, &self.gave_up) else { return };
        let standing = &self.judge.standing;
        if standing.iter().all(|made| solution.contains(made)) {
            let is_missed = |right: &&Move| {
                !standing.contains(right) && tested.is_some_and(|t| (self.same_place)(t, **right))
            };
            let missed = solution.iter().find(is_missed).copied();
            let name = missed.map(|made| self.judge.rules.name(made));
            let mistake = name.map_or(Mistake::GivesUp, Mistake::GivesUpOn);
            self.gave_up = Some(self.judge.suspect(&mistake, missed.as_slice()));
        }
    }

    /// The search has returned whether it `found` a solution.
    fn conclude(&mut self, found: bool, change: Change) {
        if found {
            // The calls on the way to its answer have succeeded, and undo nothing.
            let mut kept = self.judge.standing.len();
            let is_taken = |made: &Move| change.taken.contains(made);
            let first_taken = self.judge.standing.iter().position(is_taken).unwrap_or(kept);
            let mut failed = 0;
            for frame in self.frames.iter().rev().take(self.returns) {
                failed += usize::from(kept > first_taken);
                kept -= frame.chosen;
            }
            self.returns = failed;
        } else if self.judge.solutions > 0 && change.taken.is_empty() {
            self.judge.accuse(Mistake::SolutionDenied, &[]);
            self.returns = 0;
        }
        let is_unchanged = change == Change::default();
        self.see(change, None);
        if let (true, Some((mistake, culprits))) = (found, self.judge.flaw()) {
            self.judge.accuse(mistake, &culprits);
        } else if found && (self.judge.solutions == 0 || !is_unchanged) {
            self.choose();
            self.judge.answer();
        } else if !found {
            if let Some(&made) = self.judge.extra.first() {
                let left = self.judge.extra.clone();
                self.judge.accuse(Mistake::LeftBehind(self.judge.rules.name(made)), &left);
            }
            self.suspect_giving_up(None);
            self.gave_up.take().into_iter().for_each(|moment| self.judge.replay.blame(moment));
        }
        self.judge.end(Ending::Returns(found), true);
    }
}
