//! The observer of the worked examples.

use super::Square;
use crate::search::{Event, Flow, GO_ON, Observer};

/// Counts calls and solutions, and keeps the first solution.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Census {
    /// Entries into [`place_pieces`](super::place_pieces).
    pub calls: u64,
    /// Placements found.
    pub solutions: u64,
    /// The first of them.
    pub first: Vec<Square>,
}

impl Observer<Square, [Square]> for Census {
    fn see(&mut self, event: Event<'_, Square, [Square]>) -> Flow {
        match event {
            Event::Call => self.calls += 1,
            Event::Solution(pieces) => {
                if self.solutions == 0 {
                    self.first = pieces.to_vec();
                }
                self.solutions += 1;
            }
            _ => {}
        }
        GO_ON
    }
}
