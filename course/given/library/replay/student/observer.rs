//! Drawing a search that tells its own moves, while the steps' judge hears them too.

use given::runner::recursion::{Move, difference};
use given::runner::supervisor::{Ending, conclude};
use given::runner::{Judge, Mistake, Referee, solutions_of};

use super::pencil::Pencil;
use crate::replay::fields::Fields;
use crate::replay::recorder::Kind;
use crate::search::{Event, Flow, GO_ON, Observer};

/// The observer of one run.
pub struct Drawer<'a, R> {
    referee: &'a R,
    judge: Judge<'a, R>,
    pencil: &'a mut Pencil,
    /// Words that are known to be truer than the judge's.
    cause: Option<&'a str>,
    standing: Vec<Move>,
    answers: usize,
}

/// Draws `search`, which gives the moves that it leaves, and says whether it reported an answer or
/// left any. A mistake is put down to the `cause`, if one is known.
pub fn draw<R: Referee>(
    referee: &R,
    pencil: &mut Pencil,
    cause: Option<&str>,
    search: impl FnOnce(&mut Drawer<R>) -> Vec<Move>,
) -> bool {
    let solutions = solutions_of(referee);
    let judge = Judge::new(referee, &solutions);
    let mut drawer = Drawer { referee, judge, pencil, cause, standing: Vec::new(), answers: 0 };
    let left = search(&mut drawer);
    drawer.compare(&left, |judge| judge.end(left.is_empty()));
    drawer.answers > 0 || !left.is_empty()
}

impl<R: Referee> Drawer<'_, R> {
    /// Asks the judge, until there is a first mistake. The page has its own names for the moves,
    /// so it gets the advice alone, and marks them.
    fn ask(&mut self, hear: impl FnOnce(&mut Judge<R>) -> Result<(), Mistake>) {
        if let Some(Err(mistake)) = (!self.pencil.has_blamed).then(|| hear(&mut self.judge)) {
            self.pencil.blame(self.cause.unwrap_or(mistake.advice), &mistake.moves);
        }
    }

    /// Notes how the moves that the search says it `held` differ from those that stand.
    fn compare(&mut self, held: &[Move], hear: impl FnOnce(&mut Judge<R>) -> Result<(), Mistake>) {
        (self.pencil.extra, self.pencil.lost) = difference(&self.standing, held);
        self.ask(hear);
        // A step lets `place_pieces` leave out its undos, but the page would then be false.
        if !self.pencil.has_blamed && self.standing.len() > held.len() {
            let words = "There is no replay: your search takes a piece back, and does not call `observer.undo` for it.";
            conclude(Ending::Wrong(words.into()));
        }
    }

    fn make(&mut self, kind: Kind, made: R::Move)
    where
        R::Move: Copy,
    {
        self.standing.push(self.referee.number(made));
        self.pencil.step(kind, self.standing.last().copied(), Fields::default());
        self.ask(|judge| judge.make(made, kind == Kind::Choose));
    }
}

impl<R: Referee<Move: Copy>> Observer<R::Move, R::Solution> for Drawer<'_, R> {
    fn see(&mut self, event: Event<'_, R::Move, R::Solution>) -> Flow {
        match event {
            Event::Call => {
                self.pencil.call();
                self.ask(|judge| judge.call());
            }
            Event::Choose(made) => self.make(Kind::Choose, made),
            Event::Deduce(made) => self.make(Kind::Deduce, made),
            Event::Refuse(made) => {
                self.pencil.step(Kind::Refuse, Some(self.referee.number(made)), Fields::default())
            }
            Event::Undo(undone) => {
                self.ask(|judge| judge.undo(undone));
                if let Some(made) = self.standing.pop() {
                    self.pencil.step(Kind::Undo, Some(made), Fields::default());
                }
            }
            Event::Solution(solution) => {
                let moves = self.referee.numbers(solution, &self.standing);
                self.compare(&moves, |judge| judge.solution(solution));
                self.answers += 1;
                match self.referee.is_solution(&moves) {
                    true => self.pencil.step(Kind::Solution, None, Fields::default()),
                    false => {
                        self.pencil.step(Kind::Reject, None, Fields::words("This is no solution."))
                    }
                }
                (self.pencil.extra, self.pencil.lost) = Default::default();
            }
            _ => {}
        }
        GO_ON
    }
}
