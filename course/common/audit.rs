//! The check of a search that reports to an observer, for chapters 3 to 7.
//!
//! [`audit`] hands each report to the runner's judge of moves, and fails the step at the first that
//! is wrong. It also tells the search to stop, and checks that it does.

use std::collections::BTreeSet;

use backtracking::search::{Event, Flow, Observer};

pub use crate::runner::Referee;
use crate::runner::supervisor::{Ending as Conclusion, conclude};
use crate::runner::{Budget, Judge, Mistake, solutions_of};

/// What a search returns, and whether its input is as it was.
pub type Ending = (Flow, bool);

/// When the observer says `STOP`.
#[derive(Clone, Copy, PartialEq)]
enum Stop {
    Never,
    AtSolution(usize),
    AtFirstCall,
}

/// The observer that follows a search.
pub struct Audit<'a, R> {
    judge: Judge<'a, R>,
    budget: Budget,
    stop: Stop,
    stopped: bool,
    dead_ends: usize,
}

const HAND_UP: &str = "a STOP from the observer or from a call must be handed up, as `?` does";
const GOES_ON: &str = "the observer has said STOP, and the reports go on";

/// Fails the step on a mistake. One that `is_late` came only once the observer had said `STOP`.
fn fail_on(ruling: Result<(), Mistake>, is_late: bool) {
    let when = if is_late { format!("{GOES_ON}\n") } else { String::new() };
    _ = ruling.map_err(|mistake| conclude(Conclusion::Wrong(when + &mistake.words())));
}

/// Runs `search` to its end, then again with an observer that stops it half way. Each run may
/// make so many `calls`, or gets the `advice`. It returns how many dead ends were reported.
pub fn audit<R: Referee>(
    referee: &R,
    (calls, advice): (u64, &'static str),
    search: impl Fn(&mut Audit<R>) -> Ending,
) -> usize {
    let solutions = solutions_of(referee);
    let new = |stop| Audit::new(Judge::new(referee, &solutions), Budget::new(calls, advice), stop);
    let mut whole = new(Stop::Never);
    let (flow, is_restored) = search(&mut whole);
    assert!(flow.is_continue(), "the observer never said STOP, so the search must return GO_ON");
    fail_on(whole.judge.end(is_restored), false);
    if !solutions.is_empty() {
        let mut half = new(Stop::AtSolution(solutions.len().div_ceil(2)));
        let (flow, _) = search(&mut half);
        assert!(flow.is_break() || half.stopped, "run again, it reports fewer solutions");
        assert!(flow.is_break(), "the observer said STOP, and the search returns GO_ON\n{HAND_UP}");
    }
    whole.dead_ends
}

/// Follows a search that is too large to finish, as far as the first call that it reports.
pub fn audit_first_move<R: Referee>(referee: &R, search: impl Fn(&mut Audit<R>) -> Ending) {
    let none = BTreeSet::new();
    let mut start =
        Audit::new(Judge::new(referee, &none), Budget::new(1, HAND_UP), Stop::AtFirstCall);
    let (flow, _) = search(&mut start);
    assert!(start.stopped, "no call is reported: one must follow each move that is chosen");
    assert!(start.judge.has_moved(), "a call is reported before any move: `choose` must be first");
    assert!(flow.is_break(), "the observer said STOP, and the search returns GO_ON\n{HAND_UP}");
}

impl<'a, R: Referee> Audit<'a, R> {
    fn new(judge: Judge<'a, R>, budget: Budget, stop: Stop) -> Self {
        Self { judge, budget, stop, stopped: false, dead_ends: 0 }
    }

    /// Whether it has told the search to stop.
    #[allow(dead_code, reason = "not every chapter asks")]
    pub fn is_stopped(&self) -> bool {
        self.stopped
    }
}

impl<R: Referee> Observer<R::Move, R::Solution> for Audit<'_, R> {
    fn see(&mut self, event: Event<'_, R::Move, R::Solution>) -> Flow {
        match event {
            Event::Call | Event::Solution(_) if self.stopped => panic!("{GOES_ON}\n{HAND_UP}"),
            Event::Call => {
                fail_on(self.judge.call(), self.stopped);
                self.budget.spend();
                self.stopped = self.stop == Stop::AtFirstCall;
            }
            Event::Choose(made) => fail_on(self.judge.make(made, true), self.stopped),
            Event::Deduce(made) => fail_on(self.judge.make(made, false), self.stopped),
            Event::Undo(undone) => fail_on(self.judge.undo(undone), self.stopped),
            Event::Solution(solution) => {
                fail_on(self.judge.solution(solution), self.stopped);
                self.stopped = self.stop == Stop::AtSolution(self.judge.found());
            }
            Event::DeadEnd(_) => self.dead_ends += 1,
            _ => {}
        }
        if self.stopped { Flow::Break(()) } else { Flow::Continue(()) }
    }
}
