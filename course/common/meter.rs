//! Listening to the TP's searches, which tell the probe of each call.

use std::cell::RefCell;
use std::ops::ControlFlow;
use std::rc::Rc;

use backtracking::tp::sonde::{self, Auditeur, Signal};

use crate::runner::Budget;

/// Keeps what it needs of a search, to name the mistake if the result is wrong.
pub trait Notes: Default + 'static {
    fn note(&mut self, signal: Signal<'_>);
}

struct Meter<N>(Budget, N);

impl<N: Notes> Auditeur for Meter<N> {
    fn entend(&mut self, signal: Signal<'_>) -> ControlFlow<()> {
        if let Signal::Aux(..) | Signal::ResoutPieces(_) = signal {
            self.0.spend();
        }
        self.1.note(signal);
        ControlFlow::Continue(())
    }
}

/// The result of `search` and the notes on it, unless it overspends: then the step ends as too
/// slow.
pub fn metered<T, N: Notes>(budget: Budget, search: impl FnOnce() -> T) -> (T, N) {
    let meter = Rc::new(RefCell::new(Meter(budget, N::default())));
    let result = sonde::ecoute(meter.clone(), search).expect("a meter never breaks off");
    (result, std::mem::take(&mut meter.borrow_mut().1))
}
