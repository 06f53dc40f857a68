//! A search of chapter 0 or 8, seen through the state that each call shows to the probe.
//!
//! In chapter 0 that state is a vector, such as `[1, 3]`, whose elements are the moves. In chapter
//! 8 it is anything that the student likes, so only the calls are drawn, and nothing is judged.

use std::cell::RefCell;
use std::fmt::Debug;
use std::path::Path;
use std::rc::Rc;

use super::follower::{Follower, Quest};
use super::judge::{Judge, Rules};
use super::pieces::ChessRules;
use super::report::{Change, Move, Report};
use super::session::{self, Listener};
use super::words::{self, Ending, Mistake};
use crate::probe;
use crate::replay::fields::Fields;
use crate::replay::scene::{Manner, Scene};

/// A longer state is cut here.
const MOST_CHARACTERS: usize = 100;
/// In a tree of calls, a call is a move, numbered by its depth. Elements are numbered from here.
const FIRST_ELEMENT: Move = 1 << 20;

/// What the state of a search is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    /// Anything.
    Any,
    /// A vector of moves. A call has that of its caller, with one more move at most.
    Moves,
    /// The columns of the queens on a board of this side, in a search that counts its solutions,
    AllQueens(usize),
    /// and in one that stops at the first.
    FirstQueens(usize),
}

/// Writes the replay of `search`, which is called `name`, and ends the program.
pub fn replay_calls(page: &Path, name: &str, state: State, search: impl FnOnce() + Send) -> ! {
    let hear = |depth: usize, state: &dyn Debug| Report::State(depth, printed(state)).send();
    session::replay(page, || Stack::new(name, state), || _ = probe::listen(hear, search))
}

/// Tells the replay, if one is being made, what a search for queens returns and leaves.
pub fn returned(solutions: u64, queens: &[usize]) {
    Report::Result(solutions as usize, printed(&queens)).send();
}

fn printed(state: &dyn Debug) -> String {
    format!("{state:?}").chars().take(MOST_CHARACTERS).collect()
}

/// Each element met so far, with its index. The judge's rules share it, for their names.
type Elements = Rc<RefCell<Vec<(usize, String)>>>;

struct Stack {
    follower: Follower,
    state: State,
    elements: Elements,
    /// The moves of the latest state.
    held: Vec<Move>,
    /// How many moves each call that has not returned began with.
    lengths: Vec<usize>,
    has_result: bool,
}

impl Stack {
    fn new(name: &str, state: State) -> Self {
        let elements = Elements::default();
        let mut judge = match queens(state) {
            Some(rules) => rules.by_rows(),
            None => {
                let scene = Scene::new("calls", name, Fields::default(), |made| made as i64);
                session::judge(CallRules(elements.clone()), scene.in_manner(Manner::Calls))
            }
        };
        judge.may_check_on_entry = true;
        let stops = matches!(state, State::FirstQueens(_));
        let follower = Follower::new(judge, if stops { Quest::First(None) } else { Quest::All });
        Self { follower, state, elements, held: Vec::new(), lengths: Vec::new(), has_result: false }
    }

    /// The moves of a state that prints so.
    fn moves(&self, text: &str) -> Vec<Move> {
        let texts = text.trim_matches(['[', ']']).split(", ").filter(|text| !text.is_empty());
        let number = |(index, text): (usize, &str)| match queens(self.state) {
            Some(rules) => rules.number(index, text.parse().unwrap_or(usize::MAX)),
            None => {
                let (mut known, element) = (self.elements.borrow_mut(), (index, text.into()));
                let place = known.iter().position(|other| *other == element).unwrap_or_else(|| {
                    known.push(element);
                    known.len() - 1
                });
                FIRST_ELEMENT + place
            }
        };
        texts.enumerate().filter(|_| self.state != State::Any).map(number).collect()
    }

    /// Returns from each call as far as `depth`, and says how the board differs if it is `moves`.
    fn unwind(&mut self, depth: usize, moves: Vec<Move>) -> Change {
        let mut change = Change::between(&self.held, &moves);
        self.held = moves;
        while self.lengths.len() > depth {
            self.lengths.pop();
            self.follower.hear(Report::Return);
            change.taken.extend(queens(self.state).is_none().then_some(self.lengths.len()));
        }
        change
    }

    fn enter(&mut self, depth: usize, text: String) {
        let mut change = self.unwind(depth, self.moves(&text));
        if queens(self.state).is_none() {
            change.put.push(depth);
            self.follower.judge.label = Some(text);
        }
        // What follows its caller's own moves must have been pushed for this call.
        let next = self.lengths.last().and_then(|&own| self.held.get(own));
        let stale = next.copied().filter(|made| !change.put.contains(made));
        self.follower.hear(Report::Enter(change));
        if let Some(stale) = stale {
            let judge = &mut self.follower.judge;
            judge.accuse(Mistake::LeftBehind(judge.rules.name(stale)), &[stale]);
        }
        self.lengths.push(self.held.len());
    }
}

fn queens(state: State) -> Option<ChessRules> {
    match state {
        State::AllQueens(side) | State::FirstQueens(side) => {
            Some(ChessRules::new("queens", side, side))
        }
        State::Any | State::Moves => None,
    }
}

impl Listener for Stack {
    fn hear(&mut self, report: Report) {
        match report {
            Report::State(depth, text) => self.enter(depth, text),
            Report::Result(solutions, text) => {
                let change = self.unwind(0, self.moves(&text));
                self.has_result = true;
                self.follower.hear(match self.state {
                    State::FirstQueens(_) => Report::Answer(solutions > 0, change),
                    _ => Report::Count(solutions, change),
                });
            }
            _ => {}
        }
    }

    fn follower(&mut self) -> &mut Follower {
        &mut self.follower
    }

    fn into_judge(mut self, has_returned: bool) -> Judge {
        if has_returned && !self.has_result {
            let change = self.unwind(0, Vec::new());
            self.follower.see(change, None);
            self.follower.judge.end(Ending::Over, true);
        }
        self.follower.judge
    }
}

/// Only the calls are drawn. The elements have no rule, but must be undone.
struct CallRules(Elements);

impl Rules for CallRules {
    fn name(&self, made: Move) -> String {
        let elements = self.0.borrow();
        let element = made.checked_sub(FIRST_ELEMENT).and_then(|place| elements.get(place));
        element.map(|(index, text)| words::element(text, *index)).unwrap_or_default()
    }

    fn clash(&self, _: Move, _: Move) -> bool {
        false
    }

    fn is_complete(&self, _: &[Move]) -> bool {
        false
    }

    fn stray(&self, _: Move) -> Option<Mistake> {
        None
    }

    fn is_drawn(&self, made: Move) -> bool {
        made < FIRST_ELEMENT
    }
}
