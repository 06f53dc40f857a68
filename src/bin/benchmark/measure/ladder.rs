//! The ladder: every method on the same puzzles, in this process, with its calls and its time.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::puzzles::first_wrong;
use backtracking::engines::method::{Method, Solver};
use backtracking::engines::{queens, sudoku::solve_each};
use backtracking::fast::ladder::{self, Attacks, Board, Opening};
use backtracking::puzzle::{Cell, Grid, Puzzle};
use backtracking::search::{Counter, Event, Flow, GO_ON, Observer, STOP};
use backtracking::support::error::Result;
use backtracking::support::parallel::Share;
use backtracking::tp::sonde::{self, Auditeur, Signal};
use backtracking::tp::{self, Grille};

/// Built against the TP's search: its first row is empty, and is to be 987654321.
pub const SLOW: &str =
    "..............3.85..1.2.......5.7.....4...1...9.......5......73..2.1........4...9";

/// The tuned solver needs many puzzles at once to fill its lanes.
const BATCH: usize = 4096;
/// Reading the clock costs more than a call, so it is read once in so many.
const CALLS_A_READING: u64 = 1024;

/// A search that reports to a [`Meter`].
type Rung = fn(&mut Board, &mut Meter) -> Flow;

/// A way to solve a 9×9 Sudoku.
#[derive(Clone, Copy)]
pub enum Way {
    /// The TP's own code. `--method backtrack` makes the same calls, but has bit masks already.
    Tp,
    Chapter(Method),
    Rung(Rung),
    Tuned,
}

/// Each way, and what the table calls it.
pub const WAYS: [(&str, Way); 8] = [
    ("chapter 1: backtrack", Way::Tp),
    ("chapter 4: dlx", Way::Chapter(Method::Dlx)),
    ("chapter 5: sat", Way::Chapter(Method::Sat)),
    ("chapter 6: pistes", Way::Chapter(Method::Pistes)),
    ("rung 1: bit masks", Way::Rung(in_reading_order)),
    ("rung 2: tightest cell", Way::Rung(ladder::fill_tightest_first)),
    ("rung 3: singles", Way::Rung(ladder::fill_with_singles)),
    ("top rung: fast", Way::Tuned),
];

fn in_reading_order(board: &mut Board, meter: &mut Meter) -> Flow {
    let cells: Vec<Cell> = board.empty_cells().collect();
    ladder::fill_in_order(board, &cells, meter)
}

/// What one method did.
pub struct Row {
    pub calls: u64,
    pub time: Duration,
    /// Whether the checker refuses one of its solutions.
    pub is_wrong: bool,
    /// `None` if time ran out.
    pub solutions: Option<u128>,
}

/// Counts the calls of one method, and stops it at a solution or when its time is up.
#[derive(Clone, Copy)]
pub struct Meter {
    calls: u64,
    deadline: Instant,
    is_late: bool,
    found: Option<Grille>,
}

impl Meter {
    #[inline]
    fn count_call(&mut self) -> Flow {
        self.calls += 1;
        self.is_late |= self.calls % CALLS_A_READING == 0 && Instant::now() > self.deadline;
        if self.is_late { STOP } else { GO_ON }
    }
}

impl<M> Observer<M, Grid> for Meter {
    #[inline]
    fn see(&mut self, event: Event<'_, M, Grid>) -> Flow {
        match event {
            Event::Call => self.count_call(),
            Event::Solution(grid) => {
                self.found = grid.to_rows();
                STOP
            }
            _ => GO_ON,
        }
    }
}

impl Auditeur for Meter {
    fn entend(&mut self, signal: Signal<'_>) -> Flow {
        if let Signal::Aux(..) = signal { self.count_call() } else { GO_ON }
    }
}

impl Way {
    /// Searches each puzzle up to its first solution, for as long as `time_limit` allows in all.
    pub fn measure(self, puzzles: &[Grille], time_limit: Duration) -> Result<Row> {
        let start = Instant::now();
        let deadline = start + time_limit;
        let mut meter = Meter { calls: 0, deadline, is_late: false, found: None };
        let mut found = Vec::new();
        while found.len() < puzzles.len() && !meter.is_late {
            self.solve_some(&puzzles[found.len()..], &mut meter, &mut found)?;
            meter.is_late |= found.len() < puzzles.len() && Instant::now() > deadline;
        }
        Ok(Row {
            calls: meter.calls,
            time: start.elapsed(),
            is_wrong: first_wrong(puzzles, &found).is_some(),
            solutions: (!meter.is_late).then(|| found.iter().flatten().count() as u128),
        })
    }

    /// Adds to `found` the outcome of the first puzzle, or of the first few.
    fn solve_some(
        self,
        puzzles: &[Grille],
        meter: &mut Meter,
        found: &mut Vec<Option<Grille>>,
    ) -> Result<()> {
        let mut grid = puzzles[0];
        match self {
            Self::Tp => {
                let listener = Rc::new(RefCell::new(*meter));
                let is_solved = sonde::ecoute(listener.clone(), || tp::resout(&mut grid));
                *meter = *listener.borrow();
                found.push((is_solved == Some(true)).then_some(grid));
            }
            Self::Chapter(method) => {
                let _ = Solver::from(method).search(&Puzzle::sudoku(grid.into()), meter)?;
                found.push(meter.found.take());
            }
            Self::Rung(search) => {
                let _ = Board::new(&grid).map(|mut board| search(&mut board, meter));
                found.push(meter.found.take());
            }
            Self::Tuned => {
                for answer in solve_each(&puzzles[..puzzles.len().min(BATCH)], 1) {
                    meter.calls += answer.calls;
                    found.push(answer.first);
                }
            }
        }
        Ok(())
    }
}

/// Counts the solutions of so many queens with the tuned counter.
pub fn tuned_queens(side: u32) -> Row {
    let start = Instant::now();
    let count = queens::count(side as usize, Share::WHOLE, 1, &|_, _| {});
    Row {
        calls: count.calls,
        time: start.elapsed(),
        is_wrong: false,
        solutions: Some(count.solutions),
    }
}

/// Counts the solutions of so many queens with the ladder's search, below these first queens.
pub fn queens_after(side: u32, openings: &[Opening], threads: usize) -> Row {
    let start = Instant::now();
    // The empty board is the first call.
    let calls = AtomicU64::new(1);
    let solutions = ladder::sum_on_threads(openings, threads.min(openings.len()), |column| {
        let mut counter = Counter::default();
        let _ = ladder::queens_below(Attacks::none(side).one_row_down(column), &mut counter);
        calls.fetch_add(counter.calls, Relaxed);
        counter.solutions
    });
    Row {
        calls: calls.into_inner(),
        time: start.elapsed(),
        is_wrong: false,
        solutions: Some(solutions.into()),
    }
}
