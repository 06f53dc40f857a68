//! The ways to solve a 9×9 Sudoku that the ladder compares.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Instant;

use backtracking::engines::method::{Method, Solver};
use backtracking::engines::sudoku::solve_each;
use backtracking::fast::ladder::{self, Board};
use backtracking::puzzle::{Cell, Grid, Puzzle};
use backtracking::search::{Event, Flow, GO_ON, Observer, STOP};
use backtracking::support::error::Result;
use backtracking::tp::sonde::{self, Auditeur, Signal};
use backtracking::tp::{self, Grille};

/// The tuned solver needs many puzzles at once to fill its lanes.
const BATCH: usize = 4096;
/// Reading the clock costs more than a call, so it is read once in so many.
const CALLS_A_READING: u64 = 1024;

/// A search that reports to a [`Meter`].
type Rung = fn(&mut Board, &mut Meter) -> Flow;

type Found = Vec<Option<Grille>>;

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
    /// Searches each puzzle up to its first solution, until the `deadline`. It gives the calls, and
    /// what each search found, unless time ran out.
    pub fn solve(self, puzzles: &[Grille], deadline: Instant) -> Result<(u64, Option<Found>)> {
        let mut meter = Meter { calls: 0, deadline, is_late: false, found: None };
        let mut found = Vec::new();
        while found.len() < puzzles.len() && !meter.is_late {
            self.solve_some(&puzzles[found.len()..], &mut meter, &mut found)?;
            meter.is_late |= found.len() < puzzles.len() && Instant::now() > deadline;
        }
        Ok((meter.calls, (!meter.is_late).then_some(found)))
    }

    /// Adds to `found` the outcome of the first puzzle, or of the first few.
    fn solve_some(self, puzzles: &[Grille], meter: &mut Meter, found: &mut Found) -> Result<()> {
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
