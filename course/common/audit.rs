//! The check of a search that reports to an observer, for chapters 3 to 7.
//!
//! A chapter describes one input as a [`Referee`], which knows the rules and finds the solutions
//! by its own means. [`audit`] follows the search move by move, and fails the step at the first
//! report that is wrong. So the message names what the search did, and not only its result.

use backtracking::search::{Event, Flow, Observer};

use crate::runner::Budget;

/// One input of a search. A move goes by a number of the referee's own, so that no verdict
/// depends on how the student's types compare.
pub trait Referee {
    type Move;
    type Solution: ?Sized;

    /// Whether the search must report its moves, or only its calls and its solutions.
    const HEARS_MOVES: bool = true;

    fn number(&self, made: Self::Move) -> usize;

    /// For a move that means something else at each depth, its number after so many others.
    fn at_depth(&self, number: usize, _depth: usize) -> usize {
        number
    }

    /// The moves that make `solution`. Those `standing` are the moves reported and not undone.
    fn numbers(&self, solution: &Self::Solution, standing: &[usize]) -> Vec<usize>;

    /// Some moves, for a student to read.
    fn show(&self, moves: &[usize]) -> String;

    /// Every solution, as its moves.
    fn solutions(&self) -> Vec<Vec<usize>>;

    /// The mistake of making this move now, if it is one. Those `tried` were made from the same
    /// position, and undone.
    fn objection(&self, standing: &[usize], tried: &[usize], made: usize) -> Option<&'static str>;

    /// The mistake of reporting these moves, which are no solution.
    fn flaw(&self, moves: &[usize]) -> &'static str;

    /// The mistake of missing this solution, if the search's moves do not tell a better one.
    fn omission(&self, missed: &[usize]) -> &'static str;

    /// The mistake of making every move of a solution, and not reporting it.
    fn unreported(&self) -> &'static str {
        "it reaches that solution and does not report it: call `observer.solution` when no move is left to make"
    }

    /// The mistake of leaving the input changed.
    fn leftover(&self) -> &'static str;
}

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
    referee: &'a R,
    budget: Budget,
    stop: Stop,
    stopped: bool,
    /// The referee's solutions, in order, and the ranks of those reported.
    solutions: &'a [Vec<usize>],
    found: Vec<usize>,
    standing: Vec<usize>,
    /// For each number of moves standing, the moves already tried from there.
    tried: Vec<Vec<usize>>,
    /// Every move made, with how many stood before it.
    history: Vec<(usize, usize)>,
    calls_since_a_move: u64,
    /// Whether a call was made while a move stood.
    recursed: bool,
    /// Whether a move was made on trial, and not forced.
    chose: bool,
    dead_ends: usize,
}

const HAND_UP: &str = "the search goes on after STOP: hand it up with `?`";
const REPORT: &str = "tell the observer of each move, with `choose` or `deduce`";

/// Runs `search` to its end, then again with an observer that stops it half way. Each run may
/// make so many `calls`, or gets the `advice`. It returns how many dead ends were reported.
pub fn audit<R: Referee>(
    referee: &R,
    (calls, advice): (u64, &'static str),
    search: impl Fn(&mut Audit<R>) -> Ending,
) -> usize {
    let mut solutions = referee.solutions();
    solutions.iter_mut().for_each(|moves| moves.sort());
    solutions.sort();
    let mut whole = Audit::new(referee, &solutions, Budget::new(calls, advice), Stop::Never);
    let ending = search(&mut whole);
    whole.check_end(ending);
    if !solutions.is_empty() {
        let stop = Stop::AtSolution(solutions.len().div_ceil(2));
        let (flow, _) =
            search(&mut Audit::new(referee, &solutions, Budget::new(calls, advice), stop));
        assert!(flow.is_break(), "the observer said STOP, and the search returns GO_ON\n{HAND_UP}");
    }
    whole.dead_ends
}

/// Follows a search that is too large to finish, as far as the first call that it reports.
pub fn audit_first_move<R: Referee>(referee: &R, search: impl Fn(&mut Audit<R>) -> Ending) {
    let mut start = Audit::new(referee, &[], Budget::new(1, HAND_UP), Stop::AtFirstCall);
    let (flow, _) = search(&mut start);
    assert!(start.stopped, "it makes no call\n{}", referee.omission(&[]));
    assert!(!start.history.is_empty(), "it makes a call before any move\n{REPORT}");
    assert!(flow.is_break(), "the observer said STOP, and the search returns GO_ON\n{HAND_UP}");
}

impl<R: Referee> Observer<R::Move, R::Solution> for Audit<'_, R> {
    fn see(&mut self, event: Event<'_, R::Move, R::Solution>) -> Flow {
        self.chose |= R::HEARS_MOVES && matches!(event, Event::Choose(_));
        match event {
            Event::Call => self.on_call(),
            Event::Choose(made) | Event::Deduce(made) if R::HEARS_MOVES => {
                self.on_move(self.referee.number(made));
            }
            Event::Undo(undone) if R::HEARS_MOVES => self.on_undo(self.referee.number(undone)),
            Event::Solution(solution) => {
                self.on_solution(self.referee.numbers(solution, &self.standing));
            }
            Event::DeadEnd(_) => self.dead_ends += 1,
            _ => {}
        }
        if self.stopped { Flow::Break(()) } else { Flow::Continue(()) }
    }
}

impl<'a, R: Referee> Audit<'a, R> {
    fn new(referee: &'a R, solutions: &'a [Vec<usize>], budget: Budget, stop: Stop) -> Self {
        Self {
            referee,
            budget,
            stop,
            stopped: false,
            solutions,
            found: Vec::new(),
            standing: Vec::new(),
            tried: vec![Vec::new()],
            history: Vec::new(),
            calls_since_a_move: 0,
            recursed: false,
            chose: false,
            dead_ends: 0,
        }
    }

    fn on_call(&mut self) {
        assert!(!self.stopped, "{HAND_UP}");
        self.calls_since_a_move += 1;
        self.recursed |= !self.standing.is_empty();
        let idle =
            "it calls itself again and again, and reports no move: make one before each call";
        assert!(!R::HEARS_MOVES || self.calls_since_a_move < 100, "{idle}");
        self.budget.spend();
        self.stopped = self.stop == Stop::AtFirstCall;
    }

    fn on_move(&mut self, number: usize) {
        let made = self.referee.at_depth(number, self.standing.len());
        let tried = &mut self.tried[self.standing.len()];
        let again = "it tries the same move twice from one position: does the loop move on?";
        let repeated = tried.contains(&made).then_some(again);
        if let Some(mistake) = repeated.or(self.referee.objection(&self.standing, tried, made)) {
            let (standing, made) = (self.referee.show(&self.standing), self.referee.show(&[made]));
            panic!("the moves standing: {standing}\nthe next move: {made}\n{mistake}");
        }
        tried.push(made);
        self.tried.push(Vec::new());
        self.history.push((self.standing.len(), made));
        self.standing.push(made);
        self.calls_since_a_move = 0;
    }

    fn on_undo(&mut self, number: usize) {
        let undone = self.referee.at_depth(number, self.standing.len().saturating_sub(1));
        if self.standing.last() != Some(&undone) {
            let mistake = match self.standing.contains(&undone) {
                true => "undo every move, the latest first",
                false => "that move is not reported with `deduce` or `choose`, or is undone twice",
            };
            let [standing, undone] = [&self.standing[..], &[undone]].map(|m| self.referee.show(m));
            panic!("the moves standing: {standing}\nit undoes: {undone}\n{mistake}");
        }
        self.standing.pop();
        self.tried.pop();
    }

    fn on_solution(&mut self, mut moves: Vec<usize>) {
        assert!(!self.stopped, "{HAND_UP}");
        moves.sort();
        let fail = |mistake: &str| -> ! {
            panic!("it reports this solution: {}\n{mistake}", self.referee.show(&moves))
        };
        let mut standing = self.standing.clone();
        standing.sort();
        if R::HEARS_MOVES && moves != standing {
            let was_made = |stray| self.history.iter().any(|(_, made)| made == stray);
            fail(match moves.iter().find(|made| !standing.contains(made)) {
                Some(stray) if !was_made(stray) => REPORT,
                None if moves.len() < standing.len() => {
                    "a move that it reported is not in the solution: make each move that you report"
                }
                _ => self.referee.leftover(),
            });
        }
        let Ok(rank) = self.solutions.binary_search(&moves) else {
            fail(self.referee.flaw(&moves))
        };
        if self.found.contains(&rank) {
            fail("it comes twice: no two branches of a call may lead to the same solution");
        }
        self.found.push(rank);
        self.stopped = self.stop == Stop::AtSolution(self.found.len());
    }

    fn check_end(&self, (flow, restored): Ending) {
        assert!(
            flow.is_continue(),
            "it returns STOP unasked: a search that saw everything returns GO_ON"
        );
        let mistake = match restored {
            true => "tell the observer of each move taken back, with `undo`",
            false => "it returns without undoing: take back each move, after a solution too",
        };
        let standing = &self.standing;
        assert!(
            standing.is_empty(),
            "the moves standing: {}\n{mistake}",
            self.referee.show(standing)
        );
        assert!(restored, "{}", self.referee.leftover());
        let (found, all) = (self.found.len(), self.solutions.len());
        if let Some(rank) = (0..all).find(|rank| !self.found.contains(rank)) {
            let missed = &self.solutions[rank];
            let (shown, mistake) = (self.referee.show(missed), self.why_missed(missed));
            panic!(
                "it reports {found} of the {all} solutions, and not this one: {shown}\n{mistake}"
            );
        }
    }

    fn why_missed(&self, missed: &[usize]) -> &'static str {
        // How many moves of the missed solution stood, with no other, after each move.
        let (mut on_the_way, mut nearest) = (0, 0);
        for &(before, made) in &self.history {
            if before <= on_the_way {
                on_the_way = before + usize::from(missed.contains(&made));
                nearest = nearest.max(on_the_way);
            }
        }
        let only_descends = self.history.iter().enumerate().all(|(k, &(before, _))| k == before);
        if !self.recursed && self.chose {
            "it makes a move, and no call follows: recurse after each move that you choose"
        } else if nearest == missed.len() {
            self.referee.unreported()
        } else if only_descends && self.history.len() > nearest {
            "no call tries a second move: undo the first and go on, to find every solution"
        } else {
            self.referee.omission(missed)
        }
    }
}
