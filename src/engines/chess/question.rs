//! A whole enumeration: on several threads, in shares, up to symmetry, and how long it would take.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::symmetry::is_least_image;
use crate::chess::{Board, Group, Piece, Position, Square, most, place_pieces};
use crate::engines::estimate;
use crate::engines::tally::Tally;
use crate::parallel::{self, Share};
use crate::search::{Counter, Event, Flow, GO_ON, Observer, OnSolution};
use crate::support::language::{Later, tr};
use crate::support::random::Random;

/// Which placements are asked for.
#[derive(Clone)]
pub struct Question {
    pub piece: Piece,
    pub empty: Position,
    pub groups: Vec<Group>,
    /// How many pieces each has.
    pub pieces: usize,
    /// Whether a placement's rotations and reflections count as one.
    pub unique: bool,
}

/// Is told how much is done, of how much; a total of 0 is an unknown one.
pub type Progress<'a> = &'a (dyn Fn(u64, u64) + Sync);

/// What a long count tells while it works.
pub struct Listener<'a> {
    pub progress: Progress<'a>,
    /// `memo` can remember no more, and goes on as a plain search.
    pub table_full: &'a dyn Fn(),
}

impl Question {
    /// All placements of so many `pieces`, or else of the most that fit.
    pub fn new(piece: Piece, board: Board, pieces: Option<usize>) -> Self {
        let (empty, groups) = (Position::new(board, piece.rule()), piece.groups(board));
        // N queens fit on an N×N board from N = 4 on (Pauls, 1874). A search for them can be long.
        let known = (piece == Piece::Queen && groups.len() >= 4).then_some(groups.len());
        let pieces = pieces.or(known).unwrap_or_else(|| most(&empty, &groups));
        Self { piece, empty, groups, pieces, unique: false }
    }

    pub fn board(&self) -> Board {
        self.empty.board()
    }

    /// The same question on the board turned a quarter, which has as many placements.
    pub fn turned(&self) -> Self {
        let board = Board::new(self.board().columns(), self.board().rows());
        let board = board.expect("both sides are within the limit");
        Self { unique: self.unique, ..Self::new(self.piece, board, Some(self.pieces)) }
    }

    /// The search itself, from the empty board.
    pub fn search(&self, observer: &mut impl Observer<Square, [Square]>) -> Flow {
        self.search_from(&[], observer)
    }

    /// The part of the search below these first pieces.
    pub fn search_from(
        &self,
        start: &[Square],
        observer: &mut impl Observer<Square, [Square]>,
    ) -> Flow {
        let mut position = self.empty.clone();
        start.iter().for_each(|&square| position.put(square));
        let last_used = self
            .groups
            .iter()
            .position(|group| start.last().is_some_and(|last| group.contains(last)));
        let groups = &self.groups[last_used.map_or(0, |index| index + 1)..];
        let mut observer =
            Representatives { unique_on: self.unique.then(|| self.board()), observer };
        place_pieces(&mut position, groups, self.pieces - start.len(), &mut observer)
    }

    /// Cuts the search at the first depth that gives plenty of subtrees. Returns the first pieces
    /// of those in `share`, and the calls above the cut, which the first share owns.
    pub fn jobs(&self, share: Share) -> (Vec<Vec<Square>>, u64) {
        let plenty = share.parts().saturating_mul(64).clamp(512, 20_000) as usize;
        let (mut starts, mut calls_above) = (vec![Vec::new()], 0);
        for depth in 1..=self.pieces {
            if !(1..plenty).contains(&starts.len()) || self.pieces > self.groups.len() {
                break;
            }
            calls_above += starts.len() as u64;
            starts.clear();
            // The pieces below the cut need the last groups.
            let groups = &self.groups[..self.groups.len() - (self.pieces - depth)];
            let mut keep = OnSolution(|start: &[Square]| {
                starts.push(start.to_vec());
                GO_ON
            });
            let _ = place_pieces(&mut self.empty.clone(), groups, depth, &mut keep);
        }
        let mine = (0..).zip(starts).filter(|&(job, _)| share.has(job)).map(|(_, start)| start);
        (mine.collect(), if share.index() == 0 { calls_above } else { 0 })
    }

    /// Visits each placement of `share`. The figures are those of one thread's search.
    pub fn enumerate(&self, share: Share, threads: usize, progress: Progress) -> Tally {
        self.add_up(share, threads, progress, |start| {
            let mut counter = Counter::default();
            let _ = self.search_from(start, &mut counter);
            counter
        })
    }

    /// Adds up the figures `below` the first pieces of each job of `share`.
    pub(super) fn add_up(
        &self,
        share: Share,
        threads: usize,
        progress: Progress,
        below: impl Fn(&[Square]) -> Counter + Sync,
    ) -> Tally {
        let ((jobs, calls), done) = (self.jobs(share), AtomicU64::new(0));
        let counters = parallel::map(&jobs, threads, |start| {
            let counter = below(start);
            progress(done.fetch_add(1, Relaxed) + 1, jobs.len() as u64);
            counter
        });
        Tally {
            solutions: counters.iter().map(|counter| u128::from(counter.solutions)).sum(),
            calls: calls + counters.iter().map(|counter| counter.calls).sum::<u64>(),
        }
    }

    /// About how many calls the search makes.
    pub fn estimated_calls(&self) -> f64 {
        // A node is a position, and the first group that is still open.
        let descend = |(position, first): &mut (Position, usize), random: &mut Random| {
            let later = self.pieces.checked_sub(position.pieces().len() + 1)?;
            let open = *first..self.groups.len().saturating_sub(later);
            let squares = open.flat_map(|k| self.groups[k].iter().map(move |&square| (k, square)));
            let choices = Vec::from_iter(squares.filter(|&(_, square)| position.is_safe(square)));
            if let Some(&(group, square)) = choices.get(random.below(choices.len())) {
                position.put(square);
                *first = group + 1;
            }
            Some(choices.len())
        };
        estimate::of_tree(1, || (self.empty.clone(), 0), descend).calls
    }
}

/// Passes every event on, but a solution that is only another's image becomes a remark.
struct Representatives<O> {
    unique_on: Option<Board>,
    observer: O,
}

impl<O: Observer<Square, [Square]>> Observer<Square, [Square]> for Representatives<O> {
    #[inline]
    fn see(&mut self, event: Event<'_, Square, [Square]>) -> Flow {
        match (event, self.unique_on) {
            (Event::Solution(pieces), Some(board)) if !is_least_image(board, pieces) => {
                self.observer.remark(format_args!(
                    "{}",
                    Later(|| tr!("an image of another solution, not counted"))
                ));
                GO_ON
            }
            _ => self.observer.see(event),
        }
    }
}
