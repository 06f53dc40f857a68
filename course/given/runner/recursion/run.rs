//! One run of the student's function, and what it should have found.

use std::cell::RefCell;
use std::rc::Rc;

use super::super::supervisor::{Ending, attempt, conclude, sign_of_life};
use super::super::tools::TOO_MANY_CALLS;
use super::{Answer, Call, Heard, Move, Question, Recursion};

/// A recursion that goes this deep is taken to be endless.
pub const DEEPEST: usize = 1000;
/// The most calls and questions that are kept of a run.
pub const MOST_KEPT: usize = 2000;
/// The most calls that are spent on finding the right result.
const MOST_OWN_CALLS: u32 = 300_000;

/// A call that was heard.
pub struct Entry {
    pub call: Option<Call>,
    pub address: Option<usize>,
    /// 0 for the first call.
    pub depth: usize,
    /// How many calls began before it.
    pub rank: u64,
    /// How many calls it took, itself included, if it returned.
    pub calls: Option<u64>,
}

/// What was heard of a run.
#[derive(Default)]
pub struct Trace {
    pub calls: u64,
    pub entries: Vec<Entry>,
    /// Those of the first call itself.
    pub questions: Vec<Question>,
    /// For each call in progress, its index in `entries` if it is kept.
    open: Vec<Option<usize>>,
}

impl Trace {
    fn hear(&mut self, heard: Heard<'_>, levels: usize, budget: u64) {
        let (depth, rank) = (self.open.len(), self.calls);
        match heard {
            Heard::Call(..) if depth == DEEPEST => conclude(Ending::StackOverflow),
            Heard::Call(..) if rank == budget => {
                conclude(Ending::OverBudget(budget, TOO_MANY_CALLS.into()))
            }
            Heard::Call(address, call) => {
                sign_of_life();
                self.calls += 1;
                let is_kept = depth < levels && self.entries.len() < MOST_KEPT;
                self.open.push(is_kept.then_some(self.entries.len()));
                if is_kept {
                    self.entries.push(Entry { call: call(), address, depth, rank, calls: None });
                }
            }
            Heard::Question(_, question) => {
                if depth == 1 && levels > 0 && self.questions.len() < MOST_KEPT {
                    self.questions.push(question());
                }
            }
            Heard::Return => {
                if let Some(index) = self.open.pop().flatten() {
                    self.entries[index].calls = Some(rank - self.entries[index].rank);
                }
            }
        }
    }

    /// Whether it holds one first call, and every argument of each call that is kept.
    pub fn is_whole(&self) -> bool {
        let firsts = self.entries.iter().filter(|entry| entry.depth == 0);
        firsts.count() == 1 && self.entries.iter().all(|entry| entry.call.is_some())
    }
}

/// What came of a call.
pub struct Run {
    /// Its answer and the moves that it left; or how it ended, if it did not return.
    pub result: Result<(Answer, Vec<Move>), Ending>,
    pub trace: Trace,
}

impl Run {
    /// Makes `call`, and keeps so many `levels` of its tree of calls.
    pub fn of(function: &dyn Recursion, call: &Call, levels: usize, budget: u64) -> Self {
        let trace = Rc::new(RefCell::new(Trace::default()));
        let listener = Rc::clone(&trace);
        let ear = move |heard: Heard<'_>| listener.borrow_mut().hear(heard, levels, budget);
        let mut result = attempt(|| function.run(call, Rc::new(ear)));
        if let Ok((Answer::All(solutions), _)) = &mut result {
            sort(function, solutions);
        }
        Self { result, trace: trace.take() }
    }

    /// Whether it returned, and found nothing.
    pub fn is_empty(&self) -> bool {
        self.result.as_ref().is_ok_and(|(answer, _)| match answer {
            Answer::All(solutions) => solutions.is_empty(),
            Answer::Count(number) | Answer::Best(number) => *number == 0,
            Answer::One(found) => !found,
        })
    }
}

fn sort(function: &dyn Recursion, solutions: &mut [Vec<Move>]) {
    if !function.is_ordered() {
        solutions.iter_mut().for_each(|moves| moves.sort());
    }
    solutions.sort();
}

/// The right result takes too long to find, so a call cannot be judged.
pub struct TooLarge;

/// The solutions below `call`, in order: all that an `answer` of this sort depends on.
pub fn solutions(
    function: &dyn Recursion,
    call: &Call,
    answer: &Answer,
) -> Result<Vec<Vec<Move>>, TooLarge> {
    let is_legal = function.objection(call, call).is_none();
    let (mut waiting, mut found) = (Vec::from_iter(is_legal.then(|| call.clone())), Vec::new());
    for _ in 0..MOST_OWN_CALLS {
        sign_of_life();
        let is_enough = matches!(answer, Answer::One(_)) && !found.is_empty();
        match waiting.pop().filter(|_| !is_enough) {
            Some(call) if function.is_goal(&call) => found.push(call.moves),
            Some(call) => waiting.extend(function.next(&call).into_iter().rev()),
            None => {
                sort(function, &mut found);
                return Ok(found);
            }
        }
    }
    Err(TooLarge)
}

/// The moves that `after` has and `before` lacks, and those that it has lost.
pub fn difference(before: &[Move], after: &[Move]) -> (Vec<Move>, Vec<Move>) {
    // Two states of a search differ little, so the common ends go first.
    let start = before.iter().zip(after).take_while(|(old, new)| old == new).count();
    let (mut lost, mut gained) = (before[start..].to_vec(), after[start..].to_vec());
    while !lost.is_empty() && lost.last() == gained.last() {
        lost.pop();
        gained.pop();
    }
    gained.retain(|new| lost.iter().position(|old| old == new).map(|at| lost.remove(at)).is_none());
    (gained, lost)
}
