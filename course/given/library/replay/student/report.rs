//! What the process that runs a student's search tells the one that judges it.

use crate::search::{Event, Flow, GO_ON, Observer};
use given::runner::supervisor;

/// A move, by the number that its scene gives it.
pub type Move = usize;

/// What a search's board has gained and lost since it was last seen.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Change {
    pub put: Vec<Move>,
    pub taken: Vec<Move>,
}

impl Change {
    /// From one list of moves to the next: all that follows their common start.
    pub fn between(before: &[Move], after: &[Move]) -> Self {
        let common = before.iter().zip(after).take_while(|(old, new)| old == new).count();
        Self { put: after[common..].into(), taken: before[common..].into() }
    }
}

/// One moment of a search.
#[derive(Clone, Debug, PartialEq)]
pub enum Report {
    // A search that has an observer tells its own moves.
    Call,
    Choose(Move),
    Deduce(Move),
    Refuse(Move),
    Undo,
    Solution(Vec<Move>),
    /// It starts to look for so many pieces, in these groups.
    Aim(usize, Vec<Vec<Move>>),
    /// It has returned, and left these moves on its board.
    Left(Vec<Move>),

    // Of any other, a probe sees the board now and then.
    Enter(Change),
    /// It asks whether this move, which is on the board, is valid.
    Test(Move, Change),
    /// It is told that this move, which is not on the board, is not.
    Forbid(Move, Change),
    Return,
    /// It has returned whether it found a solution.
    Answer(bool, Change),
    /// It has returned so many solutions.
    Count(usize, Change),
    /// A call begins at this depth, with a state that prints so.
    State(usize, String),
    /// It has returned so many solutions, and leaves a state that prints so.
    Result(usize, String),
}

impl Report {
    pub fn send(&self) {
        let with = |number: usize, Change { put, taken }: &Change| {
            [&[number, put.len()], &put[..], &taken[..]].concat()
        };
        let spelt = |number: usize, text: &str| {
            [number].into_iter().chain(text.bytes().map(usize::from)).collect()
        };
        let (word, numbers) = match self {
            Self::Call => ("call", Vec::new()),
            Self::Choose(made) => ("choose", vec![*made]),
            Self::Deduce(made) => ("deduce", vec![*made]),
            Self::Refuse(made) => ("refuse", vec![*made]),
            Self::Undo => ("undo", Vec::new()),
            Self::Solution(moves) => ("solution", moves.clone()),
            Self::Aim(goal, groups) => ("aim", [vec![*goal], groups.join(&Move::MAX)].concat()),
            Self::Left(moves) => ("left", moves.clone()),
            Self::Enter(change) => ("enter", with(0, change)),
            Self::Test(made, change) => ("test", with(*made, change)),
            Self::Forbid(made, change) => ("forbid", with(*made, change)),
            Self::Return => ("return", Vec::new()),
            Self::Answer(found, change) => ("answer", with(usize::from(*found), change)),
            Self::Count(count, change) => ("count", with(*count, change)),
            Self::State(depth, text) => ("state", spelt(*depth, text)),
            Self::Result(count, text) => ("result", spelt(*count, text)),
        };
        supervisor::report(word, numbers);
    }

    /// The report that was sent as this word and these numbers.
    pub fn read(word: &str, numbers: &[usize]) -> Option<Self> {
        let (&first, rest) = numbers.split_first().unwrap_or((&0, &[]));
        let change = || {
            let (&count, moves) = rest.split_first()?;
            let (put, taken) = moves.split_at_checked(count)?;
            Some(Change { put: put.into(), taken: taken.into() })
        };
        let text = || String::from_utf8(rest.iter().map(|&byte| byte as u8).collect()).ok();
        Some(match word {
            "call" => Self::Call,
            "choose" => Self::Choose(first),
            "deduce" => Self::Deduce(first),
            "refuse" => Self::Refuse(first),
            "undo" => Self::Undo,
            "solution" => Self::Solution(numbers.into()),
            "aim" => Self::Aim(first, rest.split(|&n| n == Move::MAX).map(Vec::from).collect()),
            "left" => Self::Left(numbers.into()),
            "enter" => Self::Enter(change()?),
            "test" => Self::Test(first, change()?),
            "forbid" => Self::Forbid(first, change()?),
            "return" => Self::Return,
            "answer" => Self::Answer(first == 1, change()?),
            "count" => Self::Count(first, change()?),
            "state" => Self::State(first, text()?),
            "result" => Self::Result(first, text()?),
            _ => return None,
        })
    }
}

/// Sends what a search tells its observer.
pub struct Reporter<F> {
    /// Gives the number of a move.
    pub number: F,
    /// How many it has sent.
    pub solutions: usize,
}

impl<M: Copy, F: Fn(M) -> Move> Observer<M, [M]> for Reporter<F> {
    fn see(&mut self, event: Event<'_, M, [M]>) -> Flow {
        let Self { number, solutions } = self;
        let report = match event {
            Event::Call => Report::Call,
            Event::Choose(made) => Report::Choose(number(made)),
            Event::Deduce(made) => Report::Deduce(number(made)),
            Event::Refuse(made) => Report::Refuse(number(made)),
            Event::Undo(_) => Report::Undo,
            Event::Solution(moves) => {
                *solutions += 1;
                Report::Solution(moves.iter().map(|&made| number(made)).collect())
            }
            _ => return GO_ON,
        };
        report.send();
        GO_ON
    }
}
