//! Telling a person who waits what is taking long, and whether it will ever end.

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread;
use std::time::{Duration, Instant};

use super::console::note;
use crate::search::{Event, Flow, GO_ON, Observer};

/// A search that lasts this long has its size estimated. A shorter one pays nothing.
const BEFORE_ESTIMATE: Duration = Duration::from_secs(1);
const BEFORE_REMINDER: Duration = Duration::from_secs(2);

const DAY: f64 = 86_400.0;

/// More calls than one thread makes in a day, at a generous hundred million a second.
pub const CALLS_IN_A_DAY: f64 = DAY * 1e8;

/// A search is taken to find this many times more solutions a second than it has so far, and at
/// least this many.
const BENEFIT_OF_THE_DOUBT: f64 = 10.0;
const SLOWEST_PACE: f64 = 1e5;

/// The clock is read at each of the first so many events, which may be slow, then once in so many.
const EVENTS_BETWEEN_LOOKS: u64 = 64;

/// The warning for a search with so many calls or solutions, which are its `things`.
pub fn hopeless(count: f64, things: &str) -> String {
    let power = count.min(f64::MAX).log10();
    format!(
        "this search has about 10^{power:.0} {things}, and will not end in a day; Ctrl-C stops it"
    )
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
    owes_reminder: bool,
    /// Whether the search goes on after the first solutions, so that `--limit` would help.
    counts: bool,
    events: u64,
    solutions: u64,
}

impl<'a> Patience<'a> {
    /// One that has nothing to say yet.
    pub fn new(subject: &'a (dyn Fn() -> String + Sync)) -> Self {
        let start = Instant::now();
        Self {
            subject,
            start,
            estimate: None,
            owes_reminder: false,
            counts: false,
            events: 0,
            solutions: 0,
        }
    }

    /// It warns of a search that is hopeless by this estimate, unless a `limit` will end it.
    pub fn warning(self, limit: u64, estimate: Estimate<'a>) -> Self {
        Self { estimate: (limit == u64::MAX).then_some(estimate), ..self }
    }

    /// It says how far the search is, if that `counts` solutions without printing them.
    pub fn counting(self, counts: bool) -> Self {
        Self { owes_reminder: self.owes_reminder || counts, counts, ..self }
    }

    /// It says that the search is taking long, even if that wants only one solution.
    pub fn holding_others_back(self) -> Self {
        Self { owes_reminder: true, ..self }
    }

    /// Speaks if it is time to. `solutions` is the count so far, where that is known.
    #[cold]
    pub fn look(&mut self, solutions: Option<u64>) {
        let elapsed = self.start.elapsed();
        if elapsed > BEFORE_REMINDER && std::mem::take(&mut self.owes_reminder) {
            let so_far =
                solutions.map_or(String::new(), |count| format!(", with {count} solutions so far"));
            let advice = if self.counts { "; --limit K stops at K solutions" } else { "" };
            note(format_args!("{}: this is taking long{so_far}{advice}", (self.subject)()));
        }
        let found = solutions.unwrap_or(0) as f64;
        // The first solutions may have come slowly, and the estimate may be too high.
        let pace = (BENEFIT_OF_THE_DOUBT * found / elapsed.as_secs_f64()).max(SLOWEST_PACE);
        let is_due = |it: &mut Estimate| {
            elapsed > BEFORE_ESTIMATE && (found > 0.0 || matches!(it, Estimate::Calls(_)))
        };
        let (size, in_a_day, things) = match self.estimate.take_if(is_due) {
            Some(Estimate::Solutions(guess)) => (guess(), DAY * pace, "solutions"),
            Some(Estimate::Calls(guess)) => (guess(), CALLS_IN_A_DAY, "calls"),
            None => return,
        };
        if size > in_a_day {
            note(format_args!("{}: warning: {}", (self.subject)(), hopeless(size, things)));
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
