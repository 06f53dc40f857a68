//! Counting placements without visiting each one.
//!
//! | pieces | method |
//! |---|---|
//! | rooks; bishops on a square board | `staircase`: a recurrence, a line at a time |
//! | N queens on an N×N board | chapter 7's counter |
//! | other queens | `masks`: the plain search on bit masks, on all threads |
//! | all else | `memo`: the search again, remembering what it has counted |
//!
//! Placements up to symmetry are counted by Burnside's lemma: they are as many as the average,
//! over the symmetries, of the placements that a symmetry leaves unchanged.

use super::question::{Listener, Question};
use super::symmetry::Symmetry;
use super::{masks, memo, staircase};
use crate::chess::Piece;
use crate::engines::queens;
use crate::engines::tally::{Tally, TooMany};
use crate::parallel::Share;

/// How a question is counted.
#[derive(Clone, Copy, PartialEq)]
pub enum Counting {
    Staircase,
    Queens,
    Masks,
    Enumeration,
    Memo,
}

impl Counting {
    /// The fastest that can answer. Only a walk through the placements can be cut into shares.
    pub fn best(question: &Question, share: Share) -> Self {
        let (rows, columns) = (question.board().rows(), question.board().columns());
        let whole = share == Share::WHOLE;
        match question.piece {
            Piece::Queen
                if rows == columns && question.pieces == rows && (whole || !question.unique) =>
            {
                Self::Queens
            }
            Piece::Queen if !question.unique => Self::Masks,
            _ if !whole => Self::Enumeration,
            Piece::Queen => Self::Enumeration,
            Piece::Rook => Self::Staircase,
            Piece::Bishop if rows == columns => Self::Staircase,
            _ => Self::Memo,
        }
    }
}

/// Counts the placements of `share`.
pub fn count(
    question: &Question,
    share: Share,
    threads: usize,
    listener: &Listener,
) -> Result<Tally, TooMany> {
    let (method, board) = (Counting::best(question, share), question.board());
    // `memo` has a count for each shape of the line that it is filling, so lines must be short.
    if method == Counting::Memo && board.columns() > board.rows() {
        return count(&question.turned(), share, threads, listener);
    }
    let mut symmetries = Symmetry::all(question.board());
    let identity = symmetries.next().expect("the identity comes first");
    let mut tally = match method {
        Counting::Enumeration => return Ok(question.enumerate(share, threads, listener.progress)),
        Counting::Masks => question
            .add_up(share, threads, listener.progress, |start| masks::count(question, start)),
        Counting::Staircase => staircase::count(question)?,
        Counting::Memo => memo::count(question, identity, listener)?,
        Counting::Queens => {
            let count = queens::count(question.pieces, share, threads, listener.progress);
            Tally { solutions: count.solutions, calls: count.calls }
        }
    };
    if question.unique {
        for symmetry in symmetries {
            let unchanged = memo::count(question, symmetry, listener)?;
            tally.solutions = tally.solutions.checked_add(unchanged.solutions).ok_or(TooMany)?;
            tally.calls += unchanged.calls;
        }
        tally.solutions /= Symmetry::all(question.board()).count() as u128;
    }
    Ok(tally)
}
