//! What goes into the tuned solver, and what comes out.

/// A grid as the TP holds it: 0 is an empty cell.
pub(super) type Rows = [[u8; 9]; 9];

/// What the search of one puzzle found.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// How many solutions it has, or the limit if it has more.
    pub solutions: u64,
    /// The solution that [`search`](super::search) finds first.
    pub first: Option<[[u8; 9]; 9]>,
    /// The nodes of the search tree that were visited, the root included. With many solutions,
    /// this may differ a little from what [`search`](super::search) reports.
    pub calls: u64,
}

/// Hears now and then of a long count: the answers to the puzzles before it, and its solutions so far.
pub type Waiting<'a> = &'a mut dyn FnMut(&[Answer], u64);

impl From<Answer> for crate::search::Counter {
    fn from(answer: Answer) -> Self {
        Self { calls: answer.calls, solutions: answer.solutions }
    }
}
