//! The tuned counter of exact covers: the tree of dancing links, walked with bit sets.
//!
//! The top of the tree is cut into subproblems, which threads share. One with few items is counted
//! with a bit for each option, and any other by dancing links. All branch on the same item, so the
//! figures are those of [`cover::search`], on any processor and any number of threads.
//!
//! ```
//! use backtracking::{cover::text, fast};
//!
//! let problem = text::read("a b c\na\nb\nc\na b\nb c\n".as_bytes(), None)?.problem;
//! assert_eq!(fast::cover::count(&problem, 2).solutions, 3);
//! # Ok::<(), backtracking::input::Error>(())
//! ```

mod bits;
#[doc(hidden)]
pub mod memo;
mod order;
mod split;

use super::processor::Instructions;
use crate::cover::{self, Problem};
use crate::parallel;
use crate::search::Counter;

/// Counts the solutions of `problem`, and the calls of its search, on up to `threads` threads.
/// A figure of over 64 bits, which takes many copies of the same options, is `u64::MAX`.
pub fn count(problem: &Problem, threads: usize) -> Counter {
    let figures = count_with(Instructions::best(), problem, threads, |_| {}, || {});
    let [solutions, calls] = figures.map(|figure| figure.try_into().unwrap_or(u64::MAX));
    Counter { solutions, calls }
}

/// The solutions and the calls, with these instructions. It tells `planned` how many subproblems
/// there are, and then `finished` of the end of each.
#[doc(hidden)]
pub fn count_with(
    instructions: Instructions,
    problem: &Problem,
    threads: usize,
    planned: impl FnOnce(usize),
    finished: impl Fn() + Sync,
) -> [u128; 2] {
    let (calls, parts) = split::split(problem, threads);
    planned(parts.len());
    let figures = parallel::map(&parts, threads, |part| {
        let Counter { solutions, calls } = count_whole(instructions, &part.problem);
        finished();
        [solutions, calls].map(|figure| u128::from(figure) * u128::from(part.copies))
    });
    figures.into_iter().fold([0, calls], |sum, more| [sum[0] + more[0], sum[1] + more[1]])
}

/// The figures of one problem, which is not cut up.
#[doc(hidden)]
pub fn count_whole(instructions: Instructions, problem: &Problem) -> Counter {
    bits::count(instructions, problem).unwrap_or_else(|| {
        let mut counter = Counter::default();
        let _ = cover::search(problem, &mut counter);
        counter
    })
}
