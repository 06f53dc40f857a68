//! The ladder: every method on the same puzzles, in this process, with its calls and its time.

use std::cell::RefCell;
use std::ffi::OsString;
use std::io::Write;
use std::rc::Rc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::race::Kind;
use super::{milliseconds, patience, puzzles};
use crate::cli::{Args, Error, Exit, Out, Progress, Result, note};
use crate::engines::generate::{self, Recipe};
use crate::engines::method::{Method, Solver};
use crate::engines::{self, sudoku::solve_each};
use crate::ladder::{self, Attacks, Board, Opening};
use crate::parallel::Share;
use crate::puzzle::{Cell, Grid, Puzzle};
use crate::search::{Counter, Event, Flow, GO_ON, Observer, STOP};
use crate::tp::sonde::{self, Auditeur, Signal};
use crate::tp::{self, Grille};

/// Built against the TP's search: its first row is empty, and is to be 987654321.
const SLOW: &str =
    "..............3.85..1.2.......5.7.....4...1...9.......5......73..2.1........4...9";
const GENERATED: u64 = 20;
const QUEENS: u32 = 14;

/// A search that reports to a [`Meter`].
type Rung = fn(&mut Board, &mut Meter) -> Flow;

#[derive(Clone, Copy)]
enum Way {
    /// The TP's own code. `--method backtrack` makes the same calls, but has bit masks already.
    Tp,
    Chapter(Method),
    Rung(Rung),
    Tuned,
}

const WAYS: [(&str, Way); 8] = [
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

/// Prints the ladder for each file, or for the built-in puzzles if there is none.
pub fn run(args: &Args, files: &[OsString]) -> Result<Exit> {
    if let Some(flag) = ["--peer", "--runs"].into_iter().find(|flag| args.has(flag)) {
        let kinds = Kind::NAMED.map(|(name, _)| name).join(", ");
        return Err(Error::new(format_args!("{flag} needs a kind as the first argument: {kinds}")));
    }
    if args.has("--threads") && !files.is_empty() {
        return Err(Error::new("the ladder of a file runs on one thread; leave out --threads"));
    }
    let threads = args.threads()?;
    let _progress = Progress::start("methods");
    let mut exit = Exit::Done;
    for file in files {
        let puzzles = puzzles::read(args, file)?;
        exit = exit.max(sudokus(args, &file.to_string_lossy(), &puzzles)?);
    }
    if !files.is_empty() {
        return Ok(exit);
    }
    let generated = generate::puzzles(&Recipe::default(), 0..GENERATED).flatten().collect();
    let generated = puzzles::vary(args, generated)?;
    let slow = Vec::from_iter(puzzles::from_word(SLOW));
    Ok(sudokus(args, "A grid made to be slow", &slow)?
        .max(sudokus(args, "Generated puzzles", &generated)?)
        .max(queens(threads)?))
}

/// A line of a table.
struct Row {
    calls: u64,
    time: Duration,
    /// `None` if time ran out.
    solutions: Option<u128>,
}

/// Prints rows as they come, and holds them all to one number of solutions.
struct Table {
    solutions: Option<u128>,
    exit: Exit,
}

impl Table {
    fn start(title: &str) -> Result<Self> {
        writeln!(Out, "{title}\n  {:24}{:>12}{:>12}{:>12}", "method", "solutions", "calls", "ms")?;
        Ok(Self { solutions: None, exit: Exit::Done })
    }

    fn add(&mut self, name: &str, Row { calls, time, solutions }: Row) -> Result<()> {
        let found = solutions.map_or("stopped".into(), |solutions| solutions.to_string());
        writeln!(Out, "  {name:24}{found:>12}{calls:>12}{:>12}", milliseconds(time))?;
        if solutions.is_some_and(|solutions| solutions != *self.solutions.get_or_insert(solutions))
        {
            self.fault(name, "disagrees with the methods above");
        }
        Ok(())
    }

    fn fault(&mut self, name: &str, fault: &str) {
        note(format_args!("benchmark: {name} {fault}"));
        self.exit = Exit::Unsolved;
    }

    fn end(self) -> Result<Exit> {
        writeln!(Out)?;
        Ok(self.exit)
    }
}

/// Counts the calls of one method, and stops it at a solution or when its time is up.
#[derive(Clone, Copy)]
struct Meter {
    calls: u64,
    deadline: Instant,
    is_late: bool,
    found: Option<Grille>,
}

impl Meter {
    #[inline]
    fn count_call(&mut self) -> Flow {
        self.calls += 1;
        // Reading the clock costs more than a call.
        self.is_late |= self.calls % 1024 == 0 && Instant::now() > self.deadline;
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

/// Prints the table of these puzzles, each searched up to its first solution.
fn sudokus(args: &Args, name: &str, puzzles: &[Grille]) -> Result<Exit> {
    // The TP would keep everyone waiting, for the calls that rung 1 shows anyway.
    let (short, long) = (patience(args, 2)?, patience(args, 20)?);
    let each = if puzzles.len() > 1 { format!(" of each of {}", puzzles.len()) } else { "".into() };
    let mut table = Table::start(&format!("{name}: the first solution{each}"))?;
    for (name, way) in WAYS {
        let start = Instant::now();
        let deadline = start + if let Way::Tp = way { short } else { long };
        let mut meter = Meter { calls: 0, deadline, is_late: false, found: None };
        let mut found = Vec::new();
        while found.len() < puzzles.len() && !meter.is_late {
            way.solve_some(&puzzles[found.len()..], &mut meter, &mut found)?;
            meter.is_late |= found.len() < puzzles.len() && Instant::now() > deadline;
        }
        let time = start.elapsed();
        let solutions = (!meter.is_late).then(|| found.iter().flatten().count() as u128);
        table.add(name, Row { calls: meter.calls, time, solutions })?;
        if puzzles::first_wrong(puzzles, &found).is_some() {
            table.fault(name, "gives a wrong solution");
        }
    }
    table.end()
}

impl Way {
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
            // It needs many puzzles at once to fill its lanes.
            Self::Tuned => {
                for answer in solve_each(&puzzles[..puzzles.len().min(4096)], 1) {
                    meter.calls += answer.calls;
                    found.push(answer.first);
                }
            }
        }
        Ok(())
    }
}

/// Prints the table of the queens.
fn queens(threads: usize) -> Result<Exit> {
    let mut table = Table::start(&format!("{QUEENS} queens"))?;
    let every: Vec<Opening> = (0..QUEENS).map(|column| Opening { column, weight: 1 }).collect();
    let half = ladder::mirror_openings(QUEENS);
    table.add("rung 1: bit masks", queens_after(&every, 1))?;
    table.add("rung 4: symmetry", queens_after(&half, 1))?;
    table.add(&format!("rung 5: threads ({threads})"), queens_after(&half, threads))?;

    let start = Instant::now();
    let count = engines::queens::count(QUEENS as usize, Share::WHOLE, 1, &|_, _| {});
    let row = Row { calls: count.calls, time: start.elapsed(), solutions: Some(count.solutions) };
    table.add("top rung: fast", row)?;
    table.end()
}

fn queens_after(openings: &[Opening], threads: usize) -> Row {
    let start = Instant::now();
    // The empty board is the first call.
    let calls = AtomicU64::new(1);
    let solutions = ladder::sum_on_threads(openings, threads.min(openings.len()), |column| {
        let mut counter = Counter::default();
        let _ = ladder::queens_below(Attacks::none(QUEENS).one_row_down(column), &mut counter);
        calls.fetch_add(counter.calls, Relaxed);
        counter.solutions
    });
    Row { calls: calls.into_inner(), time: start.elapsed(), solutions: Some(solutions.into()) }
}
