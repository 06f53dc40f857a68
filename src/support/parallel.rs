//! Sharing a list of jobs between threads.

use std::panic::resume_unwind;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

/// How many threads this machine runs at once.
#[doc(hidden)]
pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// The result of `work` on each job, in the jobs' order whatever the number of threads.
///
/// A thread takes the next job when it is free, so jobs of uneven sizes even out.
#[doc(hidden)]
pub fn map<J: Sync, R: Send>(jobs: &[J], threads: usize, work: impl Fn(&J) -> R + Sync) -> Vec<R> {
    let next = AtomicUsize::new(0);
    let worker = || {
        let mut done = Vec::new();
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            match jobs.get(index) {
                Some(job) => done.push((index, work(job))),
                None => return done,
            }
        }
    };
    let mut results = thread::scope(|scope| {
        // If the system refuses a thread, the others do its share.
        let helpers: Vec<_> = (1..threads.min(jobs.len()))
            .map_while(|_| thread::Builder::new().spawn_scoped(scope, worker).ok())
            .collect();
        let mut results = worker();
        for helper in helpers {
            results.extend(helper.join().unwrap_or_else(|panic| resume_unwind(panic)));
        }
        results
    });
    results.sort_unstable_by_key(|&(index, _)| index);
    results.into_iter().map(|(_, result)| result).collect()
}

/// One of several shares of a job, for machines that work apart. Shares never overlap, and
/// together they are the whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Share {
    index: u64,
    parts: u64,
}

impl Share {
    /// The only share of an undivided job.
    pub const WHOLE: Self = Self { index: 0, parts: 1 };

    /// Share number `part`, from 1, of `parts`, if there is one.
    pub fn new(part: u64, parts: u64) -> Option<Self> {
        (1..=parts).contains(&part).then(|| Self { index: part - 1, parts })
    }

    /// Whether the job of this number falls to this share. Jobs are dealt like cards.
    pub fn has(self, job: u64) -> bool {
        job % self.parts == self.index
    }

    /// Its number, from 0.
    pub fn index(self) -> u64 {
        self.index
    }

    /// How many shares there are.
    pub fn parts(self) -> u64 {
        self.parts
    }
}
