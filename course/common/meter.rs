//! A budget of calls for the TP's searches, which tell the probe of each.

use std::cell::RefCell;
use std::ops::ControlFlow;
use std::rc::Rc;

use backtracking::tp::sonde::{self, Auditeur, Signal};

use crate::runner::Budget;

struct Meter(Budget);

impl Auditeur for Meter {
    fn entend(&mut self, signal: Signal<'_>) -> ControlFlow<()> {
        if let Signal::Aux(..) | Signal::ResoutPieces(_) = signal {
            self.0.spend();
        }
        ControlFlow::Continue(())
    }
}

/// The result of `search`, unless it overspends: then the step ends as too slow.
pub fn metered<T>(budget: Budget, search: impl FnOnce() -> T) -> T {
    sonde::ecoute(Rc::new(RefCell::new(Meter(budget))), search).expect("a meter never breaks off")
}
