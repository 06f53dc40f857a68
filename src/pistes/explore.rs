//! The technique as a backtracking search: follow the trace, and fork where it stalls.

use super::board::Board;
use super::candidate::{Candidate, Entity};
use super::trace::{Status, follow};
use crate::puzzle::{Grid, Placement};
use crate::search::{Flow, GO_ON, Observer};

/// Reports every solution of a 9×9 puzzle, where 0 is an empty cell.
pub fn search(puzzle: &[[u8; 9]; 9], observer: &mut impl Observer<Placement, Grid>) -> Flow {
    explore(Board::new(puzzle), observer)
}

/// Reports every solution of any board: it follows the trace, and calls [`fork`] if that stalls.
pub fn explore(board: Board, observer: &mut impl Observer<Placement, Grid>) -> Flow {
    observer.call()?;
    let trace = follow(board);
    let forced: Vec<Placement> = trace.placed().map(Placement::from).collect();
    forced.iter().for_each(|&placement| observer.deduce(placement));
    match trace.status() {
        Status::Open => fork(&trace.board, observer)?,
        Status::Solved => observer.solution(&trace.board.rows().into())?,
        Status::Invalid(why) => observer.dead_end(format_args!("{why}")),
    }
    forced.iter().rev().for_each(|&placement| observer.undo(placement));
    GO_ON
}

/// Reports every solution of a board on which the basic techniques stall, once each.
///
/// It takes an entity with the fewest candidates, but at least two, and explores the piste of
/// each, between a `choose` and an `undo`. It hands up the observer's `STOP` at once.
pub fn fork(board: &Board, observer: &mut impl Observer<Placement, Grid>) -> Flow {
    // Exercise: explore the piste of each candidate of a smallest open entity
    let open = Entity::all().map(|entity| board.left(entity)).filter(|left| left.len() > 1);
    let smallest: Vec<Candidate> = open.min_by_key(Vec::len).unwrap_or_default();
    for candidate in smallest {
        observer.choose(candidate.into()); // Choose,
        let mut piste = *board;
        piste.place(candidate); // try on a copy,
        explore(piste, observer)?; // recurse,
        observer.undo(candidate.into()); // and undo, by dropping the copy.
    }
    GO_ON
}
