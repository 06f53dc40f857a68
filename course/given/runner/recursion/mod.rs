//! Finding the call at fault in a recursive search, by *algorithmic debugging* (Shapiro, 1982).
//!
//! A step describes its function as a [`Recursion`], from which the right result of any call
//! follows. When a call has a `symptom`, the function is run again on each recursive call that it
//! made, and `descent` goes down into the first that is wrong too. The call that is left is wrong
//! although all that it called was right. A few comparisons there, in `compare`, name the mistake.
//!
//! If nothing of the function's calls is heard, the descent follows those that it should make.

mod compare;
mod descent;
mod run;
mod symptom;

use std::rc::Rc;

use super::supervisor::{Ending, conclude};
use super::tools::trial;
pub use descent::{Diagnosis, diagnose};
pub use run::{TooLarge, difference};

/// A move, by a number of the step's own.
pub type Move = usize;

/// The arguments of a call, as numbers.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Call {
    /// The moves made so far.
    pub moves: Vec<Move>,
    /// Its other arguments, such as a size. None if only the moves are in question.
    pub others: Vec<Vec<usize>>,
}

/// What a call gives, for each of the four things that a search may be asked for.
#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    /// Every solution, as its moves.
    All(Vec<Vec<Move>>),
    /// How many there are.
    Count(u64),
    /// Whether there is one. If so, the call leaves it in place.
    One(bool),
    /// The greatest sum of the moves of a solution.
    Best(u64),
}

/// A call's question to the rule: may this move be made?
pub struct Question {
    /// The moves that the rule is shown.
    pub moves: Vec<Move>,
    /// The move in question.
    pub made: Move,
    /// What the rule says, if that is heard.
    pub answer: Option<bool>,
}

/// What a probe hears. The address of the data in use, where it is known, tells a copy from the
/// original. The rest is worked out only if it is wanted.
pub enum Heard<'a> {
    /// A call begins. Its arguments are `None` if the probe does not hear them all.
    Call(Option<usize>, &'a dyn Fn() -> Option<Call>),
    /// The rule is asked.
    Question(Option<usize>, &'a dyn Fn() -> Question),
    /// The latest call returns.
    Return,
}

/// Is told all that the probe hears.
pub type Ear = Rc<dyn Fn(Heard<'_>)>;

/// Something wrong that a search was seen to do.
#[derive(Clone, Debug, Default)]
pub struct Mistake {
    /// What was seen, with its values. It may be empty.
    pub seen: String,
    /// One line, with no value in it: the class's page groups by it.
    pub advice: &'static str,
    /// The moves at fault, which a replay marks.
    pub moves: Vec<Move>,
}

impl Mistake {
    /// One that blames no move in particular.
    pub fn new(seen: impl Into<String>, advice: &'static str) -> Self {
        Self { seen: seen.into(), advice, moves: Vec::new() }
    }

    /// What was seen, then the advice.
    pub fn words(&self) -> String {
        format!("{}\n{}", self.seen.trim_end(), self.advice).trim_start().into()
    }
}

/// The mistakes that a chapter may name in its own terms.
#[derive(Clone, Copy, PartialEq)]
pub enum Fault {
    /// A move of the call is still there when it should be gone.
    NotUndone,
    /// A move that came with the call is gone.
    Lost,
    /// The call is at the goal, and its result does not say so.
    GoalMissed,
    /// It gives as a solution a state that is not complete.
    Incomplete,
    /// None of its recursive calls leads to one of its solutions.
    Missing,
    /// A recursive call found a solution, and it returns false.
    SuccessIgnored,
    /// No recursive call found one, and it returns true.
    FailureIgnored,
}

/// A recursive function, as its step knows it.
pub trait Recursion {
    /// Makes this call of the student's function, and gives its answer and the moves that it
    /// leaves. It may tell `ear` what a probe hears meanwhile.
    fn run(&self, call: &Call, ear: Ear) -> (Answer, Vec<Move>);

    /// Whether no move is left to make.
    fn is_goal(&self, call: &Call) -> bool;

    /// The recursive calls that a right search makes, from a call that is not at the goal.
    fn next(&self, call: &Call) -> Vec<Call>;

    /// What is wrong with going from `caller` to `call`, such as a move that breaks the rule.
    fn objection(&self, caller: &Call, call: &Call) -> Option<Mistake>;

    /// `call` on one line. It may leave out what it shares with `caller`, which is in sight.
    fn show(&self, call: &Call, caller: &Call) -> String;

    /// A state on one line. It may leave out what it shares with `call`.
    fn show_moves(&self, moves: &[Move], _call: &Call) -> String {
        format!("{moves:?}")
    }

    /// One move, in a few characters.
    fn show_move(&self, made: Move) -> String {
        made.to_string()
    }

    /// Whether the same moves in another order are another solution.
    fn is_ordered(&self) -> bool {
        true
    }

    /// Whether this is a call of the search itself, and not of a function that starts it.
    fn is_recursive(&self, _call: &Call) -> bool {
        true
    }

    /// What is wrong with asking the rule this `question` in `call`.
    fn misuse(&self, _call: &Call, _question: &Question) -> Option<Mistake> {
        None
    }

    /// The chapter's own words for a `fault` of `call`.
    fn reword(&self, _fault: Fault, _call: &Call) -> Option<&'static str> {
        None
    }

    /// The calls that one input may take.
    fn budget(&self) -> u64 {
        50_000
    }
}

/// The numbers of what a probe hears, which prints as `text`: `3`, `[1, 3]` or `['a']`. A letter
/// goes by its code.
pub fn numbers(text: &str) -> Option<Vec<Move>> {
    let letter = |word: &str| Some(word.trim_matches('\'').parse::<char>().ok()? as Move);
    let words = text.trim_matches(['[', ']']).split(", ").filter(|word| !word.is_empty());
    words.map(|word| word.parse().ok().or_else(|| letter(word))).collect()
}

/// Tries one `call`. If it is wrong, the step fails on the call at fault, as `describe` shows it.
pub fn check_call(function: &dyn Recursion, call: &Call, describe: impl Fn(&Call) -> String) {
    trial(describe(call), || {
        if let Ok(Some(diagnosis)) = diagnose(function, call, &describe) {
            conclude(diagnosis.ending.unwrap_or_else(|| Ending::Wrong(diagnosis.mistake.words())));
        }
    });
}
