//! What a student is told of their own search. A move comes already named: `5 at r1c2 (g[0][1])`.

use std::fmt::{self, Display};

/// What a page calls the problem.
pub const YOUR_SEARCH: &str = "your search";

/// A broken rule.
pub enum Mistake {
    Clash(String, String),
    NotUndone(String),
    LeftBehind(String),
    GivenChanged(String),
    ChoiceLost(String),
    NotADigit(String),
    OffTheBoard(String),
    NoSuchOption(usize),
    UndoOfNothing,
    SolutionErased,
    SolutionClashes(String, String),
    SolutionIncomplete,
    GivesUpOn(String),
    GivesUp,
    SolutionDenied,
    Miscount {
        reached: usize,
        returned: usize,
    },
    TooDeep(usize),
    /// It did not return, as the supervisor tells.
    Mishap(String),
}

impl Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Self::Clash(first, second) => format!(
                "A clash is accepted: {first} rules out {second}, and the search goes on."
            ),
            Self::NotUndone(made) => format!(
                "One move was not undone: the call that made {made} has returned, and left it there."
            ),
            Self::LeftBehind(made) => format!("One move was not undone: {made} is still there."),
            Self::GivenChanged(made) => format!("Your code changes {made}, but it is a given."),
            Self::ChoiceLost(made) => {
                format!("A choice is lost: {made} is gone, but the call that made it has not returned.")
            }
            Self::NotADigit(made) => format!("Your code writes {made}, but digits go from 1 to 9."),
            Self::OffTheBoard(made) => format!("Your code puts {made}, which is off the board."),
            Self::NoSuchOption(option) => format!("Your code chooses {option}, which is no option."),
            Self::UndoOfNothing => "Your code tells of an undo, but no choice is left to undo.".into(),
            Self::SolutionErased => "A solution was reached, but the search goes on and erases it: \
                                     return as soon as a call succeeds."
                .into(),
            Self::SolutionClashes(first, second) => {
                format!("This is no solution: it breaks the rules, since {first} rules out {second}.")
            }
            Self::SolutionIncomplete => "This is no solution: it is not complete.".into(),
            Self::GivesUpOn(made) => {
                format!("This call returns without going on from {made}, which leads to a solution.")
            }
            Self::GivesUp => "Your search gives up here, but this grid has a solution.".into(),
            Self::SolutionDenied => "Your search reached a solution, but returns false.".into(),
            Self::Miscount { reached, returned } => {
                format!("Your search reached {reached} solutions, but returns {returned}.")
            }
            Self::TooDeep(depth) => {
                format!("The recursion is {depth} calls deep, and never comes back.")
            }
            Self::Mishap(cause) => format!("Your search does not return: {cause}"),
        })
    }
}

/// How a recording ends, if not on a mishap.
pub enum Ending {
    Returns(bool),
    Counts(usize),
    /// Some of its answers break the rules.
    CountsWrongly {
        returned: usize,
        broken: usize,
    },
    Over,
    CutShort(u64),
}

impl Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Self::Returns(true) => "Your search returns true, and leaves this board.".into(),
            Self::Returns(false) => "Your search returns false, and leaves this board.".into(),
            Self::Counts(count) => format!("Your search returns, and its count is {count}."),
            Self::CountsWrongly { returned, broken } => format!(
                "Your search returns, and its count is {returned}. Answers that break the rules: {broken}."
            ),
            Self::Over => "Your search returns.".into(),
            Self::CutShort(calls) => {
                format!("The recording stops after {calls} calls; the search goes on.")
            }
        })
    }
}

/// What the terminal says, once the page is written.
pub fn verdict(page: impl Display, has_mistake: bool, has_moves: bool) -> String {
    match (has_mistake, has_moves) {
        (true, _) => format!("Open {page} in a browser. It marks the first mistake."),
        (_, false) => {
            format!("Open {page} in a browser. It is empty: your search reported no move.")
        }
        _ => format!("Open {page} in a browser. No rule is broken in it."),
    }
}

/// A digit in a cell, by the page's name for the cell and by the code's.
pub fn digit(digit: usize, i: usize, j: usize) -> String {
    let (row, column) = (i + 1, j + 1);
    format!("{digit} at r{row}c{column} (g[{i}][{j}])")
}

/// A piece, by its row and column from 1.
pub fn piece(row: usize, column: usize) -> String {
    format!("the piece on r{row}c{column}")
}

/// An option, by its number from 1.
pub fn option(number: usize) -> String {
    format!("option {number}")
}

/// An element of a vector.
pub fn element(value: &str, index: usize) -> String {
    format!("{value} at index {index}")
}

pub fn still_blank(function: &str) -> String {
    format!("There is nothing to replay yet: `{function}` is still to write.")
}

pub fn undo_not_reported() -> &'static str {
    "There is no replay: your search takes a piece back, and does not call `observer.undo` for it."
}

pub fn is_no_replay(page: impl Display) -> String {
    format!("{page}: this file exists, and is no replay; choose another name")
}

pub fn no_number_of_queens(word: &str, most: usize) -> String {
    format!("{word:?} is not a number of queens from 1 to {most}")
}
