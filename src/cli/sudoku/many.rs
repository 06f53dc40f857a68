//! A file of many puzzles: a line each, in order, on all cores.
//!
//! The tuned solver wants many puzzles at a time, so they travel in *batches*. A batch never waits
//! for a slow source, and a puzzle for any other method has one to itself: answers show as they
//! come.

use std::io::Write;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::in_order::in_order;
use super::one::{announce_effort, confirm};
use super::{Puzzles, Request, note_figures};
use crate::cli::{Error, Exit, Out, Progress, Result, note};
use crate::fast::sudoku::solve_each;
use crate::puzzle::{Entry, Format, Grid, Puzzle, push_line};
use crate::search::{Counter, GO_ON, OnSolution, STOP};

/// How many puzzles the batches of all threads hold together. This bounds the memory.
const IN_FLIGHT: usize = 8192;

/// Fewer puzzles than this leave the solver's lanes idle.
const SMALLEST_BATCH: usize = 128;

/// Batches grow while they are quicker than this: longer ones would keep threads waiting at the end.
const BATCH_TIME: Duration = Duration::from_millis(4);

/// Puzzles that follow one another.
#[derive(Default)]
struct Batch {
    /// Those for the tuned solver, and their lines.
    plain: Vec<[[u8; 9]; 9]>,
    lines: Vec<u64>,
    /// Then at most one of another sort, or an error.
    last: Option<Result<Entry>>,
}

/// What there is to tell of a batch.
#[derive(Default)]
struct Report {
    text: Vec<u8>,
    notes: Vec<String>,
    tally: Tally,
    /// Why no later puzzle can be answered.
    failure: Option<Error>,
}

#[derive(Clone, Copy, Default)]
struct Tally {
    puzzles: u64,
    unsolved: u64,
    unreadable: u64,
    counter: Counter,
}

impl Tally {
    fn add(&mut self, more: Self) {
        self.puzzles += more.puzzles;
        self.unsolved += more.unsolved;
        self.unreadable += more.unreadable;
        self.counter.calls += more.counter.calls;
        self.counter.solutions += more.counter.solutions;
    }
}

/// Answers `request` for each puzzle.
pub(super) fn run(mut puzzles: Puzzles, request: &Request) -> Result<Exit> {
    let (start, progress, name) = (Instant::now(), Progress::start("puzzles"), puzzles.name());
    let threads = request.threads;
    let largest = (IN_FLIGHT / threads).clamp(16, 4096);
    let size = AtomicUsize::new(if threads == 1 { largest } else { SMALLEST_BATCH.min(largest) });
    let batches = std::iter::from_fn(|| Batch::take(&mut puzzles, size.load(Relaxed), request));
    let work = |batch: Batch| {
        let (start, count) = (Instant::now(), batch.plain.len());
        let report = batch.answer(&name, request);
        if start.elapsed() < BATCH_TIME {
            size.fetch_max((2 * count).min(largest), Relaxed);
        }
        report
    };
    let mut total = Tally::default();
    in_order(batches, threads, work, |report| {
        // Grids of several lines open with the empty line that parts them from the one before.
        let skipped = usize::from(total.puzzles == 0 && report.text.starts_with(b"\n"));
        Out.write_all(&report.text[skipped..])?;
        report.notes.iter().for_each(|words| note(format_args!("sudoku: {words}")));
        total.add(report.tally);
        progress.set(total.puzzles, 0);
        report.failure.map_or(Ok(()), Err)
    })?;
    if request.args.has("--stats") {
        note(format_args!("puzzles: {}", total.puzzles));
        note_figures(total.counter, start);
    }
    Ok(match total {
        Tally { unreadable: 1.., .. } => Exit::Refused,
        Tally { unsolved: 1.., .. } => Exit::Unsolved,
        _ => Exit::Done,
    })
}

impl Batch {
    /// The next puzzles, at most `size` of them, or `None` at the end.
    fn take(puzzles: &mut Puzzles, size: usize, request: &Request) -> Option<Self> {
        if !request.solver.is_fast() {
            return Some(Self { last: Some(puzzles.next()?), ..Self::default() });
        }
        let mut batch = Self::default();
        while batch.plain.len() < size && batch.last.is_none() {
            let (line, rows) = match puzzles.next_common() {
                Some(found) => found,
                None if !batch.plain.is_empty() && !puzzles.is_ready() => break,
                None => {
                    let Some(item) = puzzles.next() else { break };
                    let plain = |entry: &Entry| Some((entry.line, entry.puzzle.to_rows()?));
                    let Some(found) = item.as_ref().ok().and_then(plain) else {
                        batch.last = Some(item);
                        break;
                    };
                    found
                }
            };
            batch.plain.push(rows);
            batch.lines.push(line);
        }
        (!batch.plain.is_empty() || batch.last.is_some()).then_some(batch)
    }

    fn answer(self, name: &str, request: &Request) -> Report {
        let mut report = Report::default();
        report.text.reserve(82 * self.plain.len());
        let answers = solve_each(&self.plain, limit(request));
        let common = !request.count_only && request.format.is_none_or(|f| f == Format::Line);
        for ((&line, rows), answer) in self.lines.iter().zip(&self.plain).zip(&answers) {
            report.tally.counter.calls += answer.calls;
            match &answer.first {
                // The commonest answer by far, written without allocating.
                Some(solution) if common && answer.solutions == 1 => {
                    push_line(solution, &mut report.text);
                    report.text.push(b'\n');
                    report.tally.puzzles += 1;
                    report.tally.counter.solutions += 1;
                }
                first => {
                    let (puzzle, first) = (Puzzle::sudoku((*rows).into()), first.map(Grid::from));
                    report.tell(&puzzle, (name, line), answer.solutions, first, request);
                }
            }
        }
        match self.last {
            None => {}
            Some(Err(error)) => report.unreadable(&error, request),
            Some(Ok(Entry { puzzle, line, .. })) => match search(&puzzle, request) {
                Ok((counter, first)) => {
                    report.tally.counter.calls += counter.calls;
                    report.tell(&puzzle, (name, line), counter.solutions, first, request);
                }
                Err(why) => {
                    report.failure = Some(Error::new(format_args!("{name}: line {line}: {why}")));
                }
            },
        }
        report
    }
}

/// How many solutions to look for: a second one is all that `several` needs.
fn limit(request: &Request) -> u64 {
    if request.count_only { request.limit } else { request.limit.min(2) }
}

/// The figures of one puzzle's search, and its first solution.
fn search(puzzle: &Puzzle, request: &Request) -> Result<(Counter, Option<Grid>)> {
    let (mut counter, mut first, mut wanted) = (Counter::default(), None, limit(request));
    if puzzle.check_givens().is_ok() {
        announce_effort(puzzle, request);
        let keeper = OnSolution(|solution: &Grid| {
            first.get_or_insert_with(|| solution.clone());
            wanted -= 1;
            if wanted == 0 { STOP } else { GO_ON }
        });
        let _ = request.solver.search_as_watched(puzzle, &mut (&mut counter, keeper))?;
    }
    first.iter().try_for_each(|solution| confirm(puzzle, solution))?;
    Ok((counter, first))
}

impl Report {
    /// Tells of a puzzle, found in this file and at this line, that has so many `solutions`.
    fn tell(
        &mut self,
        puzzle: &Puzzle,
        (name, line): (&str, u64),
        solutions: u64,
        first: Option<Grid>,
        request: &Request,
    ) {
        self.tally.counter.solutions += solutions;
        if solutions == 0 {
            self.tally.unsolved += 1;
            if let Err(clash) = puzzle.check_givens() {
                self.notes.push(format!("{name}: line {line}: no solution: {clash}"));
            }
        }
        let format = request.format.unwrap_or(Format::Line);
        let answer = match first {
            _ if request.count_only => solutions.to_string(),
            None => "no solution".into(),
            Some(solution) => {
                let several = if format == Format::Line { " several" } else { "\nseveral" };
                let mark = if solutions > 1 { several } else { "" };
                format!("{}{mark}", puzzle.written(&solution, format).trim_end())
            }
        };
        self.push(&answer, request);
    }

    fn unreadable(&mut self, error: &Error, request: &Request) {
        self.tally.unreadable += 1;
        self.notes.push(error.to_string());
        self.push("unreadable", request);
    }

    fn push(&mut self, answer: &str, request: &Request) {
        if request.format.is_some_and(|format| format != Format::Line) {
            self.text.push(b'\n');
        }
        self.text.extend_from_slice(answer.as_bytes());
        self.text.push(b'\n');
        self.tally.puzzles += 1;
    }
}
