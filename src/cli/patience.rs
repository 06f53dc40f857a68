//! Telling a person who waits what is taking long, and whether it will ever end.

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread;
use std::time::{Duration, Instant};

use super::console::note;
use crate::search::{Event, Flow, GO_ON, Observer};

/// A search that lasts this long has its size estimated. A shorter one pays nothing.
const BEFORE_ESTIMATE: Duration = Duration::from_secs(1);
const BEFORE_REMINDER: Duration = Duration::from_millis(1500);

/// A generous pace for one thread, in calls a second.
const CALLS_A_SECOND: f64 = 1e8;

/// The clock is read at each of the first so many events, which may be slow, then once in so many.
const EVENTS_BETWEEN_LOOKS: u64 = 64;

/// Warns if a search of so many `calls` will not end in a day, though `speed_up` times as fast as
/// one thread.
pub fn warn_if_endless(subject: &str, calls: f64, speed_up: f64) {
    warn(subject, calls, "calls", CALLS_A_SECOND * speed_up);
}

fn warn(subject: &str, count: f64, things: &str, a_second: f64) {
    if count / a_second > 86_400.0 {
        let size = format!("about 10^{:.0} {things}", count.min(f64::MAX).log10());
        let end = "will not end in a day; Ctrl-C stops it";
        note(format_args!("{subject}: warning: this search has {size}, and {end}"));
    }
}

/// How to guess the size of a search.
pub enum Estimate<'a> {
    /// Its solutions, once it has found one.
    Solutions(&'a (dyn Fn() -> f64 + Sync)),
    /// Its calls.
    Calls(&'a (dyn Fn() -> f64 + Sync)),
}

/// An observer that speaks, on standard error, only if its search lasts.
pub struct Patience<'a> {
    /// How its lines open, such as `sudoku: grids.txt: line 4`.
    subject: &'a (dyn Fn() -> String + Sync),
    start: Instant,
    estimate: Option<Estimate<'a>>,
    /// What to add to "this is taking long", if that is still to be said.
    advice: Option<&'a str>,
    events: u64,
    solutions: u64,
}

impl<'a> Patience<'a> {
    /// One that has nothing to say yet.
    pub fn new(subject: &'a (dyn Fn() -> String + Sync)) -> Self {
        let start = Instant::now();
        Self { subject, start, estimate: None, advice: None, events: 0, solutions: 0 }
    }

    /// It warns of a search that is hopeless by this estimate, unless a `limit` will end it.
    pub fn warning(self, limit: u64, estimate: Estimate<'a>) -> Self {
        Self { estimate: (limit == u64::MAX).then_some(estimate), ..self }
    }

    /// It says that the search is taking long, with this `advice` if there is any.
    pub fn advising(self, advice: &'a str) -> Self {
        Self { advice: Some(advice), ..self }
    }

    /// It says how far the search is, if that `counts` solutions without printing them.
    pub fn counting(self, counts: bool) -> Self {
        if counts { self.advising("--limit K stops at K solutions") } else { self }
    }

    /// Speaks if it is time to. `solutions` is the count so far, where that is known.
    #[cold]
    pub fn look(&mut self, solutions: Option<u64>) {
        let elapsed = self.start.elapsed();
        if let Some(advice) = self.advice.take_if(|_| elapsed > BEFORE_REMINDER) {
            let so_far = solutions.map_or("".into(), |n| format!(", with {n} solutions so far"));
            let line = format!("{}: this is taking long{so_far}; {advice}", (self.subject)());
            note(line.trim_end_matches("; "));
        }
        let found = solutions.unwrap_or(0) as f64;
        // Generous, since the first solutions may have come slowly.
        let pace = (10.0 * found / elapsed.as_secs_f64()).max(1e5);
        let is_due = |it: &mut Estimate| {
            elapsed > BEFORE_ESTIMATE && (found > 0.0 || matches!(it, Estimate::Calls(_)))
        };
        match self.estimate.take_if(is_due) {
            Some(Estimate::Solutions(guess)) => warn(&(self.subject)(), guess(), "solutions", pace),
            Some(Estimate::Calls(guess)) => warn_if_endless(&(self.subject)(), guess(), 1.0),
            None => {}
        }
    }

    /// Does `work`, which tells no observer, and keeps an eye on the clock from another thread.
    pub fn beside<T>(mut self, work: impl FnOnce() -> T) -> T {
        let (working, wait) = channel::<()>();
        let watch = move || {
            while wait.recv_timeout(BEFORE_ESTIMATE / 4) == Err(RecvTimeoutError::Timeout) {
                self.look(None);
            }
        };
        thread::scope(|scope| {
            // Without the thread, the work is merely silent.
            let _ = thread::Builder::new().spawn_scoped(scope, watch);
            let _working = working;
            work()
        })
    }
}

impl<M, S: ?Sized> Observer<M, S> for Patience<'_> {
    #[inline]
    fn see(&mut self, event: Event<'_, M, S>) -> Flow {
        match event {
            Event::Call => {}
            Event::Solution(_) => self.solutions += 1,
            _ => return GO_ON,
        }
        self.events += 1;
        if self.events < EVENTS_BETWEEN_LOOKS || self.events % EVENTS_BETWEEN_LOOKS == 0 {
            self.look(Some(self.solutions));
        }
        GO_ON
    }
}
