//! The one judge of choose and undo. It writes the replay, and marks the first broken rule.
//!
//! Only rules are judged, never the order: any move may come first. The moves that *stand* are
//! those chosen and not undone. A right search holds just those on its board. Whatever a wrong one
//! holds more or less is noted at each step, so that the page always shows the board as it is.

use super::report::{Move, Report};
use super::words::{Ending, Mistake};
use crate::replay::fields::Fields;
use crate::replay::recorder::{Bookmark, Kind, Replay};

/// What the judge needs to know of a problem.
pub trait Rules {
    /// A move, in a sentence.
    fn name(&self, made: Move) -> String;
    /// Whether no solution has both.
    fn clash(&self, first: Move, second: Move) -> bool;
    /// Whether nothing is missing from these moves, if none of them clash.
    fn is_complete(&self, moves: &[Move]) -> bool;
    /// What is wrong with a number that is no move of this problem.
    fn stray(&self, made: Move) -> Option<Mistake>;

    /// Whether the page can show it.
    fn is_drawn(&self, made: Move) -> bool {
        self.stray(made).is_none()
    }

    /// The moves that are on the board from the start.
    fn givens(&self) -> &[Move] {
        &[]
    }

    /// Hears how many moves a solution is to have, where that changes.
    fn aim_at(&mut self, _goal: usize) {}
}

pub struct Judge {
    pub rules: Box<dyn Rules>,
    pub replay: Replay<Move>,
    pub standing: Vec<Move>,
    /// What the board holds that does not stand, and what stands or is given that it lacks.
    pub extra: Vec<Move>,
    pub lost: Vec<Move>,
    /// The name of the latest call, for a tree of calls.
    pub label: Option<String>,
    /// How many answers it has reached: right ones, and others.
    pub solutions: usize,
    pub broken: usize,
    pub has_moved: bool,
    /// Whether a call may begin on a clash, provided that it goes no further.
    pub may_check_on_entry: bool,
}

/// Takes one `made` out of `moves`, and says whether there was one.
pub fn remove(moves: &mut Vec<Move>, made: Move) -> bool {
    moves.iter().rposition(|&other| other == made).map(|place| moves.remove(place)).is_some()
}

impl Judge {
    pub fn new(rules: Box<dyn Rules>, replay: Replay<Move>) -> Self {
        let (standing, extra, lost) = Default::default();
        let (label, solutions, broken, has_moved, may_check_on_entry) = Default::default();
        Self {
            rules,
            replay,
            standing,
            extra,
            lost,
            label,
            solutions,
            broken,
            has_moved,
            may_check_on_entry,
        }
    }

    /// Hears a search that tells its own moves.
    pub fn hear(&mut self, report: Report) {
        match report {
            Report::Call => self.replay.count_call(),
            Report::Choose(made) => self.make(Kind::Choose, made),
            Report::Deduce(made) => self.make(Kind::Deduce, made),
            Report::Refuse(made) => self.refuse(made),
            Report::Undo if self.standing.is_empty() => self.accuse(Mistake::UndoOfNothing, &[]),
            Report::Undo => self.undo(None),
            Report::Solution(moves) => {
                self.compare(&moves);
                self.answer();
                (self.extra, self.lost) = Default::default();
            }
            Report::Aim(goal, groups) => {
                self.rules.aim_at(goal);
                let note = Fields::default().json("goal", goal).list("groups", &groups);
                self.replay.record(Kind::Remark, None, note);
            }
            Report::Left(moves) => {
                self.compare(&moves);
                if let Some(&made) = moves.first() {
                    self.accuse(Mistake::LeftBehind(self.rules.name(made)), &moves);
                }
                self.end(Ending::Over, !moves.is_empty());
            }
            _ => {}
        }
    }

    /// The board must hold the moves that stand. A search that tells no move at all is let by,
    /// since the steps do not ask for that.
    fn compare(&mut self, held: &[Move]) {
        (self.extra, self.lost) = (held.into(), Vec::new());
        for &made in &self.standing {
            if !remove(&mut self.extra, made) {
                self.lost.push(made);
            }
        }
        match (self.extra.first(), self.lost.first()) {
            _ if !self.has_moved => {}
            (Some(&made), _) => {
                self.accuse(Mistake::LeftBehind(self.rules.name(made)), &self.extra.clone());
            }
            (_, Some(&made)) => self.accuse(Mistake::ChoiceLost(self.rules.name(made)), &[made]),
            _ => {}
        }
    }

    /// The moves on the board, the givens first.
    pub fn held(&self) -> Vec<Move> {
        let mut held = [self.rules.givens(), &self.standing, &self.extra].concat();
        self.lost.iter().for_each(|&made| _ = remove(&mut held, made));
        held
    }

    /// Chooses or deduces a move.
    pub fn make(&mut self, kind: Kind, made: Move) {
        if self.may_check_on_entry {
            self.check_latest();
        }
        self.standing.push(made);
        self.has_moved = true;
        let note =
            self.label.iter().fold(Fields::default(), |note, label| note.text("label", label));
        self.step(kind, made, note);
        if let Some(mistake) = self.rules.stray(made) {
            self.accuse(mistake, &[made]);
        } else if !self.may_check_on_entry {
            self.check_latest();
        }
    }

    /// The latest move must clash with nothing else on the board.
    fn check_latest(&mut self) {
        let Some(&made) = self.standing.last().filter(|_| !self.replay.has_fault()) else { return };
        let mut others = self.held();
        remove(&mut others, made);
        if let Some(&rival) = others.iter().find(|&&other| self.rules.clash(other, made)) {
            let mistake = Mistake::Clash(self.rules.name(rival), self.rules.name(made));
            self.accuse(mistake, &[rival, made]);
        }
    }

    pub fn refuse(&mut self, made: Move) {
        self.step(Kind::Refuse, made, Fields::default());
    }

    /// Gives up the latest move. A `fate` says that it was not simply taken off the board.
    pub fn undo(&mut self, fate: Option<&str>) {
        let note = fate.map_or_else(Fields::default, |fate| Fields::default().text("fate", fate));
        if let Some(made) = self.standing.pop() {
            self.step(Kind::Undo, made, note);
        }
    }

    /// Why the board is no solution, and the moves to blame, unless it is one.
    pub fn flaw(&self) -> Option<(Mistake, Vec<Move>)> {
        let held = self.held();
        for (place, &made) in held.iter().enumerate() {
            if let Some(mistake) = self.rules.stray(made) {
                return Some((mistake, vec![made]));
            }
            if let Some(&rival) = held[..place].iter().find(|&&other| self.rules.clash(other, made))
            {
                let names = Mistake::SolutionClashes(self.rules.name(rival), self.rules.name(made));
                return Some((names, vec![rival, made]));
            }
        }
        (!self.rules.is_complete(&held)).then(|| (Mistake::SolutionIncomplete, Vec::new()))
    }

    /// The search takes its board for a solution.
    pub fn answer(&mut self) {
        let Some((mistake, culprits)) = self.flaw() else {
            self.solutions += 1;
            return self.replay.record(Kind::Solution, None, self.with_board(Fields::default()));
        };
        self.broken += 1;
        self.replay.record(Kind::Reject, None, self.accusation(&mistake, &culprits));
        self.accuse(mistake, &culprits);
    }

    /// Marks a mistake here, unless there was an earlier one.
    pub fn accuse(&mut self, mistake: Mistake, culprits: &[Move]) {
        if !self.replay.has_fault() {
            let moment = self.suspect(&mistake, culprits);
            self.replay.blame(moment);
        }
    }

    /// Notes what may turn out to be a mistake. The page shows nothing of it until it is blamed.
    pub fn suspect(&mut self, mistake: &Mistake, culprits: &[Move]) -> Bookmark {
        self.replay.bookmark(self.accusation(mistake, culprits))
    }

    /// Ends on the board as it is, if that is the `result`, or else on the solutions found.
    pub fn end(&mut self, words: impl std::fmt::Display, result: bool) {
        self.replay.end(self.with_board(Fields::words(words)).json("result", result));
    }

    /// Ends a search that does not return.
    pub fn end_on(&mut self, mishap: Mistake) {
        self.end(&mishap, true);
        self.accuse(mishap, &[]);
    }

    /// Ends a search that has returned so many solutions.
    pub fn end_on_count(&mut self, returned: usize) {
        let (reached, broken) = (self.solutions + self.broken, self.broken);
        if returned != reached {
            self.accuse(Mistake::Miscount { reached, returned }, &[]);
        }
        let ending = match broken {
            0 => Ending::Counts(returned),
            _ => Ending::CountsWrongly { returned, broken },
        };
        self.end(ending, !self.held().is_empty());
    }

    fn accusation(&self, mistake: &Mistake, culprits: &[Move]) -> Fields {
        self.with_board(self.with_moves(Fields::words(mistake), "culprits", culprits))
    }

    fn step(&mut self, kind: Kind, made: Move, note: Fields) {
        if self.rules.is_drawn(made) {
            self.replay.record(kind, Some(made), self.with_board(note));
        }
    }

    fn with_board(&self, note: Fields) -> Fields {
        self.with_moves(self.with_moves(note, "extra", &self.extra), "lost", &self.lost)
    }

    fn with_moves(&self, note: Fields, name: &str, moves: &[Move]) -> Fields {
        let drawn: Vec<&Move> = moves.iter().filter(|&&made| self.rules.is_drawn(made)).collect();
        if drawn.is_empty() { note } else { note.list(name, &drawn) }
    }
}
