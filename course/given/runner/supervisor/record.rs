//! What a child tells its parent.

use std::fmt::{self, Display};

use super::wire::{borrowed, pack, unpack};
use crate::support::language::tr;

/// One message of a child.
#[derive(Clone, Debug, PartialEq)]
pub enum Record {
    /// This input comes next.
    Trying(String),
    /// Forget what was printed so far.
    Listen,
    /// Send back what was printed since [`Listen`](Self::Listen).
    Repeat,
    /// Something that a search did, such as `choose` with a row and a column.
    Event(String, Vec<usize>),
    /// The last record.
    End(Ending),
}

/// How the code ended.
#[derive(Clone, Debug, PartialEq)]
pub enum Ending {
    /// It returned.
    Returned,
    /// It panicked with this message: a failed assert, a `todo!`, an index out of bounds…
    Panicked(String, Place),
    /// Code in C crashed. The text gives the line, then the cause.
    Crashed(String),
    /// The step found it wrong. The last line of the text names the mistake.
    Wrong(String),
    /// A search made more than this many calls. The text says what is known of the cause.
    OverBudget(u64, String),
    /// It computed for this many seconds, with no new input and no new call.
    Looping(u64),
    /// It computed for this many seconds in all.
    TooLong(u64),
    /// It neither computes nor ends: it waits for input, for a lock, or for a thread.
    Waiting,
    /// A recursion went too deep.
    StackOverflow,
    /// It asked for more memory than it may have.
    OutOfMemory,
    /// It ended the process, with this code; `None` if a signal did.
    Exited(Option<i32>),
    /// The parent had heard enough.
    BrokenOff,
    /// The system would not start it, for this reason. That is not the student's fault.
    NotStarted(String),
}

/// A line of a source file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Place {
    /// With `/` between folders, on any system.
    pub file: String,
    /// From 1.
    pub line: usize,
}

impl Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}

impl Record {
    pub(super) fn to_line(&self) -> String {
        match self {
            Self::Trying(input) => pack(&["trying", input]),
            Self::Listen => pack(&["listen"]),
            Self::Repeat => pack(&["repeat"]),
            Self::Event(word, numbers) => {
                let numbers: Vec<String> = numbers.iter().map(usize::to_string).collect();
                pack(&["event", word, &numbers.join(" ")])
            }
            Self::End(ending) => pack(&["end", &ending.to_line()]),
        }
    }

    pub(super) fn from_line(line: &str) -> Option<Self> {
        Some(match borrowed(&unpack(line))[..] {
            ["trying", input] => Self::Trying(input.into()),
            ["listen"] => Self::Listen,
            ["repeat"] => Self::Repeat,
            ["event", word, numbers] => {
                let numbers = numbers.split_whitespace().map(|number| number.parse().ok());
                Self::Event(word.into(), numbers.collect::<Option<_>>()?)
            }
            ["end", ending] => Self::End(Ending::from_line(ending)?),
            _ => return None,
        })
    }
}

/// What a panic means, for a beginner, in words that hold none of its values.
fn meaning_of_panic(message: &str) -> String {
    let has = |words: &str| message.contains(words);
    if has(r"attempt to subtract with overflow") {
        tr!("a subtraction went below 0, which an unsigned number such as a `usize` cannot do")
    } else if has(r"with overflow") {
        tr!("a number grew too large for its type")
    } else if has(r"index out of bounds") || has(r"out of range for slice") {
        tr!("an index is too large: there are elements only at the indices below the length")
    } else if has(r"`Option::unwrap()` on a `None` value") {
        tr!("`unwrap` met a `None`: that case must be handled, or must not arise")
    } else {
        tr!("the code panicked at that line")
    }
}

impl Ending {
    /// The message of the `todo!` that the code ran into, if it did. Ours start with a function's name.
    pub fn blank(&self) -> Option<&str> {
        let Self::Panicked(message, _) = self else { return None };
        Some(message.strip_prefix(r"not yet implemented")?.trim_start_matches(": "))
    }

    /// As a line that [`from_line`](Self::from_line) reads.
    pub fn to_line(&self) -> String {
        match self {
            Self::Returned => pack(&["returned"]),
            Self::Panicked(message, Place { file, line }) => {
                pack(&["panicked", message, file, &line.to_string()])
            }
            Self::Crashed(words) => pack(&["crashed", words]),
            Self::Wrong(words) => pack(&["wrong", words]),
            Self::OverBudget(calls, advice) => pack(&["budget", &calls.to_string(), advice]),
            Self::Looping(seconds) => pack(&["looping", &seconds.to_string()]),
            Self::TooLong(seconds) => pack(&["long", &seconds.to_string()]),
            Self::Waiting => pack(&["waiting"]),
            Self::StackOverflow => pack(&["stack"]),
            Self::OutOfMemory => pack(&["memory"]),
            Self::Exited(Some(code)) => pack(&["exited", &code.to_string()]),
            Self::Exited(None) => pack(&["exited"]),
            Self::BrokenOff => pack(&["broken"]),
            Self::NotStarted(cause) => pack(&["unstarted", cause]),
        }
    }

    /// The ending that `line` tells, if it tells one.
    pub fn from_line(line: &str) -> Option<Self> {
        Some(match borrowed(&unpack(line))[..] {
            ["returned"] => Self::Returned,
            ["panicked", message, file, line] => Self::Panicked(
                message.into(),
                Place { file: file.into(), line: line.parse().ok()? },
            ),
            ["crashed", words] => Self::Crashed(words.into()),
            ["wrong", words] => Self::Wrong(words.into()),
            ["budget", calls, advice] => Self::OverBudget(calls.parse().ok()?, advice.into()),
            ["looping", seconds] => Self::Looping(seconds.parse().ok()?),
            ["long", seconds] => Self::TooLong(seconds.parse().ok()?),
            ["waiting"] => Self::Waiting,
            ["stack"] => Self::StackOverflow,
            ["memory"] => Self::OutOfMemory,
            ["exited", code] => Self::Exited(code.parse().ok()),
            ["exited"] => Self::Exited(None),
            ["broken"] => Self::BrokenOff,
            ["unstarted", cause] => Self::NotStarted(cause.into()),
            _ => return None,
        })
    }

    /// What happened, in words for the student. The last line holds no value of the run.
    pub fn words(&self) -> String {
        match self {
            Self::Returned | Self::BrokenOff => String::new(),
            Self::Panicked(message, place) => {
                format!("{place}: {message}\n{}", meaning_of_panic(message))
            }
            Self::Crashed(words) | Self::Wrong(words) => words.clone(),
            Self::OverBudget(1, advice) => tr!("more than one call\n{advice}", advice),
            Self::OverBudget(calls, advice) => {
                tr!("more than {calls} calls\n{advice}", calls, advice)
            }
            Self::Looping(seconds) => tr!(
                "no answer after {seconds} s of computing\nit is in a loop that never ends, or far too slow for this input",
                seconds
            ),
            Self::TooLong(seconds) => tr!("still running after {seconds} s in all", seconds),
            Self::Waiting => tr!("it waits for ever: it neither computes nor returns"),
            Self::StackOverflow => {
                tr!("stack overflow: too many calls have begun and not returned")
            }
            Self::OutOfMemory => tr!("out of memory: it asks for more than a step may have"),
            Self::Exited(Some(code)) => {
                tr!("exit code: {code}\nit ended the process instead of returning", code)
            }
            Self::Exited(None) => tr!("the process died before the function returned"),
            Self::NotStarted(cause) => tr!("the system could not start it: {cause}", cause),
        }
    }
}
