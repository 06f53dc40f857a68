//! A budget of calls as an observer, for the searches of chapters 3 to 7.

use backtracking::search::{Event, Flow, GO_ON, Observer};

use crate::runner::Budget;

/// Ends the step as too slow once the search has made more calls than it is allowed.
pub struct Within(Budget);

/// At most so many calls; the `advice` says what usually makes a search overspend.
pub fn within(calls: u64, advice: &'static str) -> Within {
    Within(Budget::new(calls, advice))
}

impl<M, S: ?Sized> Observer<M, S> for Within {
    fn see(&mut self, event: Event<'_, M, S>) -> Flow {
        if let Event::Call = event {
            self.0.spend();
        }
        GO_ON
    }
}
