//! The search with a bound.

use super::{Group, Position, Square};
use crate::search::{Flow, GO_ON, Observer, OnSolution, STOP};

/// Reports each way to add `wanted` pieces to `position` on the squares of `groups`.
///
/// Unless the observer stops the search, `position` ends as it began.
pub fn place_pieces(
    position: &mut Position,
    groups: &[Group],
    wanted: usize,
    observer: &mut impl Observer<Square, [Square]>,
) -> Flow {
    observer.call()?;
    // Exercise: put the next piece in each group that leaves enough groups after it
    if wanted == 0 {
        return observer.solution(position.pieces());
    }
    for (skipped, group) in groups.iter().enumerate() {
        if groups.len() - skipped < wanted {
            break; // The bound.
        }
        for &square in group {
            if !position.is_safe(square) {
                observer.refuse(square);
                continue;
            }
            observer.choose(square);
            position.put(square);
            place_pieces(position, &groups[skipped + 1..], wanted - 1, observer)?;
            position.take_back();
            observer.undo(square);
        }
    }
    GO_ON
}

/// The most pieces that can be added to `position` on the squares of `groups`.
pub fn most(position: &Position, groups: &[Group]) -> usize {
    // Exercise: ask place_pieces for one piece a group, then one fewer, until it finds a solution
    let fits = |&wanted: &usize| {
        let mut first_is_enough = OnSolution(|_: &[Square]| STOP);
        place_pieces(&mut position.clone(), groups, wanted, &mut first_is_enough) == STOP
    };
    (1..=groups.len()).rev().find(fits).unwrap_or(0)
}
