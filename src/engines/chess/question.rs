//! A whole enumeration: on several threads, in shares, up to symmetry, and how long it would take.

use super::symmetry::is_least_image;
use crate::chess::{Board, Group, Piece, Position, Square, most, place_pieces};
use crate::engines::tally::Tally;
use crate::parallel::{self, Share};
use crate::search::{Counter, Event, Flow, GO_ON, Observer, OnSolution, STOP};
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

/// What a long count tells while it works.
pub struct Listener<'a> {
    /// How much is done, of how much; a total of 0 is an unknown one.
    pub progress: &'a (dyn Fn(u64, u64) + Sync),
    /// `memo` can remember no more, and goes on as a plain search.
    pub table_full: &'a dyn Fn(),
}

impl Question {
    /// All placements of so many `pieces`, or else of the most that fit.
    pub fn new(piece: Piece, board: Board, pieces: Option<usize>) -> Self {
        let (empty, groups) = (Position::new(board, piece.rule()), piece.groups(board));
        let lucky =
            || (piece == Piece::Queen && fills_by_luck(&empty, &groups)).then_some(groups.len());
        let pieces = pieces.or_else(lucky).unwrap_or_else(|| most(&empty, &groups));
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
    pub fn enumerate(
        &self,
        share: Share,
        threads: usize,
        progress: &(dyn Fn(u64, u64) + Sync),
    ) -> Tally {
        let (jobs, calls) = self.jobs(share);
        let done = std::sync::atomic::AtomicU64::new(0);
        let counters = parallel::map(&jobs, threads, |start| {
            let mut counter = Counter::default();
            let _ = self.search_from(start, &mut counter);
            progress(
                done.fetch_add(1, std::sync::atomic::Ordering::Relaxed) + 1,
                jobs.len() as u64,
            );
            counter
        });
        Tally {
            solutions: counters.iter().map(|counter| u128::from(counter.solutions)).sum(),
            calls: calls + counters.iter().map(|counter| counter.calls).sum::<u64>(),
        }
    }

    /// About how many calls the search makes, by Knuth's method: walk down at random, and suppose
    /// that each choice not taken leads to as much as the one taken.
    pub fn estimated_calls(&self) -> f64 {
        const WALKS: u32 = 64;
        let mut random = Random::new(0);
        let mut walk = || {
            let (mut position, mut first_group) = (self.empty.clone(), 0);
            let (mut width, mut calls) = (1.0, 1.0);
            for wanted in (1..=self.pieces).rev() {
                let open = first_group..(self.groups.len() + 1).saturating_sub(wanted);
                let squares =
                    open.flat_map(|index| self.groups[index].iter().map(move |&s| (index, s)));
                let choices: Vec<_> =
                    squares.filter(|&(_, square)| position.is_safe(square)).collect();
                let Some(&(group, square)) = choices.get(random.below(choices.len())) else {
                    break;
                };
                width *= choices.len() as f64;
                calls += width;
                position.put(square);
                first_group = group + 1;
            }
            calls
        };
        (0..WALKS).map(|_| walk()).sum::<f64>() / f64::from(WALKS)
    }
}

/// Whether a few short searches, each in a random order, put a piece in every group. In reading
/// order the first solution of 32 queens takes 87 million calls; in most orders, a few thousand.
fn fills_by_luck(empty: &Position, groups: &[Group]) -> bool {
    struct Impatient(Counter);
    impl Observer<Square, [Square]> for Impatient {
        fn see(&mut self, event: Event<'_, Square, [Square]>) -> Flow {
            self.0.see(event)?;
            if self.0.solutions > 0 || self.0.calls > 5000 { STOP } else { GO_ON }
        }
    }
    let (mut groups, mut random) = (groups.to_vec(), Random::new(0));
    (0..100).any(|_| {
        groups.iter_mut().for_each(|group| random.shuffle(group));
        let mut observer = Impatient(Counter::default());
        let _ = place_pieces(&mut empty.clone(), &groups, groups.len(), &mut observer);
        observer.0.solutions > 0
    })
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
