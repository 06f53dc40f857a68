//! Many searches in step, one in each lane.
//!
//! Lanes cannot recurse each at its own pace, so the recursion of [`super::search`] becomes a stack
//! of *forks*. All lanes sweep together for a round. Then the few that need it are served one by
//! one:
//!
//! ```text
//!            round 1    round 2    round 3    round 4
//!   lane 0   sweeping   stalled    dead       full
//!                       CHOOSE     UNDO       a solution; UNDO, but no fork is left: next puzzle
//!   lane 1   stalled    stalled    sweeping   dead
//!            CHOOSE     CHOOSE                UNDO
//! ```
//!
//! To choose is to push the lane's board and place a digit. To undo is to copy the top board back
//! and place its next digit. No lane waits for another, and none can affect another.
//!
//! A puzzle with many solutions would keep one lane busy long after the rest. So it is counted
//! apart, with a subtree in each lane.

use super::answer::{Answer, Rows, Waiting};
use super::board::{self, Cells, Round, Triads};
use super::choice::{self, Failures};
use super::lanes::Lanes;
use crate::engines::bits::ones;
use crate::puzzle::Cell;

/// The most lanes of a vector.
const LANES: usize = 32;

/// A puzzle with this many solutions is started again, with all the lanes to itself.
const MANY: u64 = 64;

/// About a millisecond.
const ROUNDS_BETWEEN_NEWS: u64 = 1024;

/// The answer to each puzzle. The calls of a puzzle that has all the lanes depend on how many those
/// are, so it gets `Sixteen` on every processor.
#[cfg_attr(not(unoptimised), inline(always))]
pub(super) fn solve_each<L: Lanes, Sixteen: Lanes>(
    puzzles: &[Rows],
    limit: u64,
    waiting: Waiting,
) -> Vec<Answer> {
    const { assert!(Sixteen::COUNT == 16) };
    let mut answers = vec![Answer::default(); puzzles.len()];
    if limit > 0 {
        a_puzzle_a_lane::<L>(puzzles, limit.min(MANY), &mut answers);
    }
    for (index, puzzle) in puzzles.iter().enumerate() {
        if limit > MANY && answers[index].solutions == MANY {
            let (done, rest) = answers.split_at_mut(index);
            count_in_all_lanes::<Sixteen>(puzzle, limit, &mut rest[0], &mut |so_far| {
                waiting(done, so_far)
            });
        }
    }
    answers
}

/// Gives each lane a puzzle and a stack, and the next puzzle when it has finished.
#[cfg_attr(not(unoptimised), inline(always))]
fn a_puzzle_a_lane<L: Lanes>(puzzles: &[Rows], limit: u64, answers: &mut [Answer]) {
    let mut team = Team::<L>::new();
    let mut searches = [Search::NEW; LANES];
    let mut indices = [0; LANES];
    let mut waiting = puzzles.iter().enumerate();
    loop {
        for (lane, (index, puzzle)) in each(team.idle()).zip(&mut waiting) {
            indices[lane] = index;
            team.start(lane, puzzle, &mut searches[lane]);
        }
        if team.busy == 0 {
            return;
        }
        let (dead, stalled) = team.round();
        for lane in each(dead) {
            team.fail(lane, &mut searches[lane]);
        }
        for lane in each(stalled) {
            team.choose(lane, &mut searches[lane]);
        }
        for lane in each((dead | stalled) & !team.busy) {
            let search = &mut searches[lane];
            if search.answer.solutions == limit || !team.undo(lane, search) {
                answers[indices[lane]] = search.answer;
            }
        }
    }
}

/// Counts one puzzle's solutions afresh. The lanes share one stack: a free one takes the top fork.
#[cfg_attr(not(unoptimised), inline(always))]
fn count_in_all_lanes<L: Lanes>(
    puzzle: &Rows,
    limit: u64,
    answer: &mut Answer,
    tell: &mut dyn FnMut(u64),
) {
    let mut team = Team::<L>::new();
    let mut search = Search::NEW;
    team.start(0, puzzle, &mut search);
    let mut rounds = 0_u64;
    while team.busy != 0 && search.answer.solutions < limit {
        rounds += 1;
        if rounds % ROUNDS_BETWEEN_NEWS == 0 {
            tell(search.answer.solutions);
        }
        let (dead, stalled) = team.round();
        for lane in each(dead) {
            team.fail(lane, &mut search);
        }
        for lane in each(stalled) {
            team.choose(lane, &mut search);
        }
        for lane in each(team.idle()) {
            team.undo(lane, &mut search);
        }
    }
    answer.solutions = search.answer.solutions.min(limit);
    answer.calls = search.answer.calls;
}

/// A guess that has digits left to try, with the board from before it.
struct Fork {
    board: Triads<u16>,
    cell: Cell,
    untried: u16,
}

/// The search of one puzzle.
struct Search {
    answer: Answer,
    forks: Vec<Fork>,
    failures: Failures,
}

impl Search {
    const NEW: Self = Self {
        answer: Answer { solutions: 0, first: None, calls: 0 },
        forks: Vec::new(),
        failures: Failures::NONE,
    };
}

/// The lanes, and what the last round found in them.
struct Team<L> {
    board: Triads<L>,
    cells: Cells<L>,
    keys: L,
    /// Flags the lanes whose `cells` hold a new puzzle. One pass makes all their boards.
    fresh: L,
    /// The cell of each lane's latest guess.
    guessed: [Cell; LANES],
    /// A bit for each lane that is at work. The others are swept too, and ignored.
    busy: u32,
}

impl<L: Lanes> Team<L> {
    #[cfg_attr(not(unoptimised), inline(always))]
    fn new() -> Self {
        let (board, zero) = (Triads::empty(), L::all(0));
        Self {
            board,
            cells: [[zero; 9]; 9],
            keys: zero,
            fresh: zero,
            guessed: [Cell::new(0, 0); LANES],
            busy: 0,
        }
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn idle(&self) -> u32 {
        !self.busy & u32::MAX >> (LANES - L::COUNT)
    }

    /// Begins a new search in a free lane.
    #[cfg_attr(not(unoptimised), inline(always))]
    fn start(&mut self, lane: usize, puzzle: &Rows, search: &mut Search) {
        search.answer = Answer { calls: 1, ..Answer::default() };
        search.forks.clear();
        search.failures = Failures::NONE;
        board::write_givens(&mut self.cells, lane, puzzle);
        *self.fresh.lane_mut(lane) = u16::MAX;
        self.busy |= 1 << lane;
    }

    /// Sweeps all lanes, and returns the busy ones that are dead, and those that have stalled.
    #[cfg_attr(not(unoptimised), inline(always))]
    fn round(&mut self) -> (u32, u32) {
        if self.fresh.flagged() != 0 {
            self.board.start(std::mem::replace(&mut self.fresh, L::all(0)), &self.cells);
        }
        let Round { dead, stalled } = self.board.round(&mut self.cells);
        if stalled & self.busy != 0 {
            self.keys = choice::best_keys(&self.board, &self.cells);
        }
        (dead & self.busy, stalled & self.busy)
    }

    /// Frees a dead lane.
    #[cfg_attr(not(unoptimised), inline(always))]
    fn fail(&mut self, lane: usize, search: &mut Search) {
        search.failures.add(self.guessed[lane]);
        self.busy &= !(1 << lane);
    }

    /// Makes a guess in a stalled lane. If its grid is full, counts the solution and frees it.
    #[cfg_attr(not(unoptimised), inline(always))]
    fn choose(&mut self, lane: usize, search: &mut Search) {
        let Some(cell) = search.failures.choose(self.keys.lane(lane), &self.cells, lane) else {
            if search.answer.first.is_none() {
                search.answer.first = Some(board::solution(&self.cells, lane));
            }
            search.answer.solutions += 1;
            search.failures = Failures::NONE;
            self.busy &= !(1 << lane);
            return;
        };
        let untried = self.cells[cell.row][cell.column].lane(lane);
        // Filled where it will stay: to fill it first and then move it is slower.
        let top = search.forks.len();
        search.forks.push(Fork { board: Triads::empty(), cell, untried });
        search.forks[top].board.copy(0, &self.board, lane);
        self.try_next(lane, &mut search.forks[top]);
        search.answer.calls += 1;
    }

    /// Takes a free lane back to the latest fork, to try its next digit. False if there is none.
    #[cfg_attr(not(unoptimised), inline(always))]
    fn undo(&mut self, lane: usize, search: &mut Search) -> bool {
        let Some(fork) = search.forks.last_mut() else { return false };
        self.board.copy(lane, &fork.board, 0);
        self.try_next(lane, fork);
        if fork.untried == 0 {
            search.forks.pop();
        }
        search.answer.calls += 1;
        self.busy |= 1 << lane;
        true
    }

    /// Places the lowest digit that a fork has not tried.
    #[cfg_attr(not(unoptimised), inline(always))]
    fn try_next(&mut self, lane: usize, fork: &mut Fork) {
        let rest = fork.untried.but_lowest();
        self.board.place(lane, fork.cell, fork.untried.without(rest));
        self.guessed[lane] = fork.cell;
        fork.untried = rest;
    }
}

/// The lanes whose bits are set, from the lowest.
#[cfg_attr(not(unoptimised), inline(always))]
fn each(lanes: u32) -> impl Iterator<Item = usize> {
    // The remainder changes nothing, but spares the checks of indices.
    ones(lanes).map(|lane| lane % LANES)
}
