//! A stream of jobs, shared between threads and delivered in order, in bounded memory.
//!
//! Every thread runs the same loop: take a job, do it, deliver what is due. No thread only reads
//! or only writes, so two threads keep two cores busy.

use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;

use backtracking::support::error::{Error, Result};

/// How many results a thread may be ahead of a slow job.
const LEAD: usize = 3;

/// Results that wait for their turn.
struct ReorderBuffer<R, D> {
    /// By job and part, with whether each is its job's last.
    waiting: BTreeMap<(u64, usize), (R, bool)>,
    due: u64,
    deliver: D,
    failure: Option<Error>,
}

/// Does `work` on each job, and hands the results to `deliver` in the jobs' order, each as soon as
/// those before it are done. An error of `deliver` ends it all.
/// Before a long wait, `work` may hand on the first parts of its result, by its second argument.
pub fn in_order<J, R: Send>(
    jobs: impl Iterator<Item = J> + Send,
    threads: usize,
    work: impl Fn(J, &mut dyn FnMut(R)) -> R + Sync,
    deliver: impl FnMut(R) -> Result<()> + Send,
) -> Result<()> {
    let jobs = Mutex::new((0..).zip(jobs.fuse()));
    let buffer =
        Mutex::new(ReorderBuffer { waiting: BTreeMap::new(), due: 0, deliver, failure: None });
    let room = Condvar::new();
    let worker = || {
        let _guard = EndOnPanic;
        loop {
            let Some((turn, job)) = lock(&jobs).next() else { return };
            let mut parts = 0;
            let result = work(job, &mut |part| {
                let mut buffer = lock(&buffer);
                buffer.waiting.insert((turn, parts), (part, false));
                buffer.deliver_what_is_due();
                parts += 1;
            });
            let mut buffer = lock(&buffer);
            buffer.waiting.insert((turn, parts), (result, true));
            buffer.deliver_what_is_due();
            room.notify_all();
            let buffer = room.wait_while(buffer, |buffer| buffer.is_crowded(threads));
            if buffer.unwrap_or_else(PoisonError::into_inner).failure.is_some() {
                return;
            }
        }
    };
    thread::scope(|scope| {
        // If the system refuses a thread, the others do its share.
        let _ = (1..threads)
            .try_for_each(|_| thread::Builder::new().spawn_scoped(scope, worker).map(drop));
        worker();
    });
    lock(&buffer).failure.take().map_or(Ok(()), Err)
}

impl<R, D: FnMut(R) -> Result<()>> ReorderBuffer<R, D> {
    fn deliver_what_is_due(&mut self) {
        while self.failure.is_none() {
            let due = self.waiting.first_entry().filter(|first| first.key().0 == self.due);
            let Some((result, is_last)) = due.map(|first| first.remove()) else { return };
            self.failure = (self.deliver)(result).err();
            self.due += u64::from(is_last);
        }
    }

    fn is_crowded(&self, threads: usize) -> bool {
        self.failure.is_none() && self.waiting.len() >= LEAD * threads
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Ends the program if its thread panics, since the others would wait for its result for ever.
struct EndOnPanic;

impl Drop for EndOnPanic {
    fn drop(&mut self) {
        if thread::panicking() {
            std::process::exit(101);
        }
    }
}
