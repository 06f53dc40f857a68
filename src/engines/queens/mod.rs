//! Counting N queens on an N×N board by meeting in the middle.
//!
//! Backtracking fills the bottom of the board again under every way to fill the top. Here each
//! half is filled once, and the halves are paired afterwards.
//!
//! ```text
//!   . . Q . . . .  ┐
//!   Q . . . . . .  │ a top: queens on the columns that the split gives to the top
//!   . . . . . Q .  ┘
//!   . Q . . . . .  - the band: a row if N is odd, and more on boards too large for two halves
//!   . . . . Q . .  ┐
//!   . . . . . . Q  │ a bottom: queens on the other columns
//!   . . . Q . . .  ┘
//! ```
//!
//! A *job* fixes the band's queens and a *split* of the free columns (`jobs.rs`). Its tops and
//! its bottoms are listed (`halves.rs`). They share no row and no column, so a top and a bottom
//! make a solution unless they share a diagonal, which is tested for hundreds of pairs at a time
//! (`join.rs`).
//!
//! ```
//! use backtracking::fast::queens::count;
//! use backtracking::parallel::Share;
//!
//! assert_eq!(count(8, Share::WHOLE, 1, &|_, _| {}).solutions, 92);
//! ```

mod halves;
mod jobs;
mod join;
mod lanes;

use std::sync::atomic::{AtomicU64, Ordering};

use super::processor::Instructions;
use crate::parallel::{self, Share};
use halves::Halves;
use jobs::Jobs;
use join::Joiner;
use lanes::Lanes;

/// The side of the largest board.
pub const MAX_SIDE: usize = 32;

/// The figures of a count. Those of the shares add up to those of the whole.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Count {
    /// Placements of N queens.
    pub solutions: u128,
    /// Half-boards listed. Each stands for the call that would reach it in a recursive search.
    pub calls: u64,
}

impl Count {
    fn plus(self, other: Self) -> Self {
        let calls = self.calls.saturating_add(other.calls);
        Self { solutions: self.solutions + other.solutions, calls }
    }
}

/// Counts one share of the placements of `side` queens on a board of that side.
///
/// After each job, the thread that did it tells `progress` how many of the share's jobs are done,
/// and how many there are. The figures are the same whatever the number of threads.
///
/// # Panics
/// If `side` is 0 or over [`MAX_SIDE`].
pub fn count(
    side: usize,
    share: Share,
    threads: usize,
    progress: &(dyn Fn(u64, u64) + Sync),
) -> Count {
    count_with(Instructions::best(), side, jobs::best_height(side), share, threads, progress)
}

/// [`count`] with these instructions and halves of `height` rows, so that tests can take a small
/// board down every path.
#[doc(hidden)]
pub fn count_with(
    instructions: Instructions,
    side: usize,
    height: usize,
    share: Share,
    threads: usize,
    progress: &(dyn Fn(u64, u64) + Sync),
) -> Count {
    assert!((1..=MAX_SIDE).contains(&side), "a board's side is from 1 to {MAX_SIDE}");
    let jobs = Jobs::new(side, height);
    match instructions {
        #[cfg(target_arch = "x86_64")]
        _ if instructions.has_avx2() => {
            let lanes = lanes::Avx2::new(instructions).expect("the processor has AVX2");
            run(lanes, &jobs, share, threads, progress)
        }
        _ => run(lanes::Plain, &jobs, share, threads, progress),
    }
}

/// Does the share's jobs. Each thread takes the next one when it is free.
fn run(
    lanes: impl Lanes,
    jobs: &Jobs,
    share: Share,
    threads: usize,
    progress: &(dyn Fn(u64, u64) + Sync),
) -> Count {
    // Jobs are too many to ask the share about each: it has every `parts`-th from its index on.
    let total = jobs.len().saturating_sub(share.index()).div_ceil(share.parts());
    let (taken, done) = (AtomicU64::new(0), AtomicU64::new(0));
    let worker = |_: &()| {
        let mut halves = Halves::new(jobs.side(), jobs.height());
        let mut joiner = Joiner::new(jobs.height());
        let (mut tops, mut bottoms) = (Vec::new(), Vec::new());
        let mut count = Count::default();
        loop {
            let turn = taken.fetch_add(1, Ordering::Relaxed);
            if turn >= total {
                return count;
            }
            if let Some(job) = jobs.get(share.index() + turn * share.parts()) {
                halves.list(lanes, &job.top, &mut tops);
                halves.list(lanes, &job.bottom, &mut bottoms);
                let calls = (tops.len() + bottoms.len()) as u64;
                let pairs = joiner.count(lanes, &mut tops, &mut bottoms);
                count = count.plus(Count { solutions: u128::from(job.weight * pairs), calls });
            }
            progress(done.fetch_add(1, Ordering::Relaxed) + 1, total);
        }
    };
    let threads = threads.min(total.try_into().unwrap_or(usize::MAX)).max(1);
    let counts = parallel::map(&vec![(); threads], threads, worker);
    counts.into_iter().fold(Count::default(), Count::plus)
}
