//! A file of many puzzles: a line each, in order, on all cores.
//!
//! The tuned solver wants many puzzles at a time, so they travel in *batches*. A batch never waits
//! for a slow source, and a puzzle for any other method has one to itself: answers show as they
//! come.

use std::io::Write;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::doubts::reasons;
use super::in_order::in_order;
use super::one::{announce_effort, confirm, solve_patiently};
use super::request::{Request, note_figures};
use backtracking::cli::patience::{Estimate, Patience};
use backtracking::cli::{Error, Exit, Out, Progress, Puzzles, Result, note};
use backtracking::engines::estimate;
use backtracking::engines::sudoku::Answer;
use backtracking::engines::tally::Trial;
use backtracking::puzzle::{Entry, Format, Grid, Puzzle, push_line};
use backtracking::search::{Counter, GO_ON, OnSolution};

/// A grid as the TP holds it: 0 is an empty cell.
type Rows = [[u8; 9]; 9];

/// How many puzzles the batches of all threads hold together. This bounds the memory.
const IN_FLIGHT: usize = 8192;

/// Fewer puzzles than this leave the solver's lanes idle.
const SMALLEST_BATCH: usize = 128;

/// More would gain nothing in the lanes, and cost fresh memory.
const LARGEST_BATCH: usize = 1024;

/// Batches grow while they are quicker than this: long ones keep threads waiting at the end.
const BATCH_TIME: Duration = Duration::from_millis(4);

/// Puzzles that follow one another.
struct Batch {
    /// Those for the tuned solver, and their lines.
    plain: Vec<Rows>,
    lines: Vec<u64>,
    /// Then at most one of another sort, or an error.
    last: Option<Result<Entry>>,
}

/// What there is to tell of a batch.
struct Report<'a> {
    /// What messages call the file.
    name: &'a str,
    request: &'a Request<'a>,
    text: Vec<u8>,
    notes: Vec<String>,
    tally: Tally,
    /// Why no later puzzle can be answered.
    failure: Option<Error>,
}

#[derive(Clone, Copy, Default)]
struct Tally {
    puzzles: u64,
    /// The worst of their outcomes.
    exit: Exit,
    counter: Counter,
}

impl Tally {
    fn add(&mut self, more: Self) {
        self.puzzles += more.puzzles;
        self.exit = self.exit.max(more.exit);
        self.counter.calls += more.counter.calls;
        self.counter.solutions += more.counter.solutions;
    }
}

/// Emptied vectors, to be filled again: fresh memory costs more than reading the puzzles does.
#[derive(Default)]
struct Spares<T>(Mutex<Vec<Vec<T>>>);

impl<T> Spares<T> {
    fn take(&self) -> Vec<T> {
        self.0.lock().ok().and_then(|mut spares| spares.pop()).unwrap_or_default()
    }

    fn keep(&self, mut used: Vec<T>) {
        used.clear();
        if let Ok(mut spares) = self.0.lock() {
            spares.push(used);
        }
    }
}

/// Answers `request` for each puzzle.
pub(super) fn run(mut puzzles: Puzzles, request: &Request) -> Result<Exit> {
    let (start, progress, name) = (Instant::now(), Progress::start("puzzles"), puzzles.name());
    let threads = request.threads;
    let largest = (IN_FLIGHT / threads).clamp(16, LARGEST_BATCH);
    let size = AtomicUsize::new(if threads == 1 { largest } else { SMALLEST_BATCH.min(largest) });
    let (grids, texts) = (Spares::default(), Spares::default());
    let next_batch = || Batch::take(&mut puzzles, size.load(Relaxed), grids.take(), request);
    let work = |Batch { plain, lines, last }, hand_on: &mut dyn FnMut(_)| {
        let (start, count) = (Instant::now(), plain.len());
        let mut report = Report::new(&name, request, texts.take());
        report.answer_plain(&plain, &lines, hand_on);
        grids.keep(plain);
        if let Some(item) = last {
            report.hand_on(hand_on);
            report.answer_other(item);
        }
        if start.elapsed() < BATCH_TIME {
            size.fetch_max((2 * count).min(largest), Relaxed);
        }
        report
    };
    let mut total = Tally::default();
    in_order(std::iter::from_fn(next_batch), threads, work, |report| {
        // Grids of several lines open with the empty line that parts them from the one before.
        let skipped = usize::from(total.puzzles == 0 && report.text.starts_with(b"\n"));
        Out.write_all(&report.text[skipped..])?;
        report.notes.iter().for_each(|words| note(format_args!("sudoku: {words}")));
        texts.keep(report.text);
        total.add(report.tally);
        progress.set(total.puzzles, 0);
        report.failure.map_or(Ok(()), Err)
    })?;
    if request.args.has("--stats") {
        note(format_args!("puzzles: {}", total.puzzles));
        note_figures(total.counter, start);
    }
    Ok(total.exit)
}

impl Batch {
    /// The next puzzles, at most `size` of them, or `None` at the end. `plain` is empty.
    fn take(
        puzzles: &mut Puzzles,
        size: usize,
        plain: Vec<Rows>,
        request: &Request,
    ) -> Option<Self> {
        let mut batch = Self { plain, lines: Vec::new(), last: None };
        if !request.solver.is_fast() {
            return Some(Self { last: Some(puzzles.next()?), ..batch });
        }
        batch.plain.reserve(size);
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
}

/// How many solutions to look for: a second one is all that `several` needs.
fn limit(request: &Request) -> u64 {
    if request.count_only { request.limit } else { request.limit.min(2) }
}

/// The figures of one puzzle's search, and its first solution.
fn search(
    puzzle: &Puzzle,
    request: &Request,
    subject: &(dyn Fn() -> String + Sync),
) -> Result<(Counter, Option<Grid>)> {
    let (mut trial, mut first) = (Trial::new(u64::MAX, limit(request)), None);
    if puzzle.check_givens().is_ok() {
        announce_effort(puzzle, request);
        let keeper = OnSolution(|solution: &Grid| {
            first.get_or_insert_with(|| solution.clone());
            GO_ON
        });
        let guess = || estimate::solutions(puzzle);
        let patience = Patience::new(subject).advising("").counting(request.count_only);
        let patience = patience.warning(limit(request), Estimate::Solutions(&guess));
        let _ = request.solver.search_as_watched(puzzle, &mut (&mut trial, (patience, keeper)))?;
    }
    first.iter().try_for_each(|solution| confirm(puzzle, solution))?;
    Ok((trial.counter, first))
}

impl<'a> Report<'a> {
    /// A report that is written in `text`, which is empty.
    fn new(name: &'a str, request: &'a Request, text: Vec<u8>) -> Self {
        Self { name, request, text, notes: Vec::new(), tally: Tally::default(), failure: None }
    }

    /// Gives away what there is to tell so far, so that it need not wait for the next puzzle.
    fn hand_on(&mut self, to: &mut dyn FnMut(Self)) {
        if self.tally.puzzles > 0 {
            to(std::mem::replace(self, Self::new(self.name, self.request, Vec::new())));
        }
    }

    /// Answers these puzzles together, by the tuned solver.
    fn answer_plain(&mut self, puzzles: &[Rows], lines: &[u64], hand_on: &mut dyn FnMut(Self)) {
        if puzzles.is_empty() {
            return;
        }
        let (name, limit, mut told) = (self.name, limit(self.request), 0);
        let subject = |index: usize| format!("sudoku: {name}: line {}", lines[index]);
        let answers = solve_patiently(puzzles, limit, &subject, &mut |done| {
            self.tell_plain(&puzzles[told..], &lines[told..], &done[told..]);
            self.hand_on(hand_on);
            told = done.len();
        });
        self.tell_plain(&puzzles[told..], &lines[told..], &answers[told..]);
    }

    fn tell_plain(&mut self, puzzles: &[Rows], lines: &[u64], answers: &[Answer]) {
        let Request { count_only, format, .. } = *self.request;
        let one_line = !count_only && format.is_none_or(|format| format == Format::Line);
        self.text.reserve(82 * answers.len());
        for ((rows, &line), answer) in puzzles.iter().zip(lines).zip(answers) {
            let counter = Counter::from(*answer);
            match &answer.first {
                // The commonest answers by far, written without allocating.
                Some(solution) if one_line => {
                    push_line(solution, &mut self.text);
                    if answer.solutions > 1 {
                        self.text.extend_from_slice(b" several");
                    }
                    self.end_answer(counter);
                }
                Some(_) if count_only => {
                    let _ = write!(self.text, "{}", answer.solutions);
                    self.end_answer(counter);
                }
                first => {
                    self.tell(&Puzzle::sudoku((*rows).into()), line, counter, first.map(Grid::from))
                }
            }
        }
    }

    /// Answers one puzzle by a search of its own, or tells that it is unreadable.
    fn answer_other(&mut self, item: Result<Entry>) {
        match item {
            Ok(Entry { puzzle, line, .. }) => {
                let place = format!("{}: line {line}", self.name);
                match search(&puzzle, self.request, &|| format!("sudoku: {place}")) {
                    Ok((counter, first)) => self.tell(&puzzle, line, counter, first),
                    Err(why) => self.failure = Some(Error::new(format_args!("{place}: {why}"))),
                }
            }
            Err(error) => {
                self.tally.exit = Exit::Refused;
                self.notes.push(error.to_string());
                self.push("unreadable", Counter::default());
            }
        }
    }

    /// Tells what the search of the puzzle at this line found.
    fn tell(&mut self, puzzle: &Puzzle, line: u64, counter: Counter, first: Option<Grid>) {
        if counter.solutions == 0 {
            self.tally.exit = self.tally.exit.max(Exit::Unsolved);
            let reasons = reasons(puzzle).join("; ");
            if !reasons.is_empty() {
                self.notes.push(format!("{}: line {line}: no solution: {reasons}", self.name));
            }
        }
        let format = self.request.format.unwrap_or(Format::Line);
        let answer = match first {
            _ if self.request.count_only => counter.solutions.to_string(),
            None => "no solution".into(),
            Some(solution) => {
                let several = if format == Format::Line { " several" } else { "\nseveral" };
                let mark = if counter.solutions > 1 { several } else { "" };
                format!("{}{mark}", puzzle.written(&solution, format).trim_end())
            }
        };
        self.push(&answer, counter);
    }

    fn push(&mut self, answer: &str, counter: Counter) {
        if self.request.format.is_some_and(|format| format != Format::Line) {
            self.text.push(b'\n');
        }
        self.text.extend_from_slice(answer.as_bytes());
        self.end_answer(counter);
    }

    fn end_answer(&mut self, counter: Counter) {
        self.text.push(b'\n');
        self.tally.add(Tally { puzzles: 1, counter, ..Tally::default() });
    }
}
