//! One puzzle: all its solutions, each checked and printed as it is found.

use std::io::Write;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

use super::doubts::reasons;
use super::request::{Request, note_figures};
use backtracking::cli::patience::{Estimate, Patience};
use backtracking::cli::{Destination, Error, Exit, Out, Result, Watch, note};
use backtracking::engines::baseline::Effort;
use backtracking::engines::estimate;
use backtracking::engines::method::Method;
use backtracking::engines::processor::Instructions;
use backtracking::engines::sat::outside::encode;
use backtracking::engines::sudoku::{Answer, solve_each_telling};
use backtracking::puzzle::{Format, Grid, Placement, Puzzle};
use backtracking::replay::{self, Manner};
use backtracking::sat::sudoku::Presolve;
use backtracking::sat::{Literal, dimacs};
use backtracking::search::{GO_ON, Observer, OnSolution, STOP};

/// Answers `request` for a puzzle that messages call `name`.
pub(super) fn run(puzzle: &Puzzle, name: &str, request: &Request) -> Result<Exit> {
    let named = |error| Error::new(format_args!("{name}: {error}"));
    if let Some(destination) = Destination::of(request.args, "--dimacs")? {
        write_dimacs(puzzle, request.solver.presolve, destination)?;
        return Ok(Exit::Done);
    }
    let clash = puzzle.check_givens().err();
    let start = Instant::now();
    let scene = || match request.solver.method_for(puzzle) {
        Method::Sat => replay::sudoku(puzzle, name).in_manner(Manner::Translated),
        _ => replay::sudoku(puzzle, name),
    };
    let mut watch = Watch::new(request.args, &|placement: Placement| placement.to_string())?
        .up_to(request.limit)
        .showing(request.args, scene)?;
    let mut counted = None;
    match (&clash, puzzle.to_rows()) {
        (Some(clash), _) => Observer::<_, Grid>::dead_end(&mut watch, format_args!("{clash}")),
        // Counting in all the lanes is many times faster than streaming the solutions from one.
        (None, Some(rows)) if request.count_only && request.solver.counts_in_lanes() => {
            let subject = |_| format!("sudoku: {name}");
            counted = solve_patiently(&[rows], request.limit, &subject, &mut |_| {}).pop();
        }
        (None, _) => search(puzzle, name, request, &mut watch).map_err(named)?,
    }
    let watched = watch.finish()?;
    let counter = counted.map_or(watched, |answer| answer.into());
    if request.count_only {
        writeln!(Out, "{}", counter.solutions)?;
    }
    if counter.solutions == 0 {
        let reasons = reasons(puzzle).join("; ");
        let colon = if reasons.is_empty() { "" } else { ": " };
        note(format_args!("sudoku: {name}: no solution{colon}{reasons}"));
    }
    if request.args.has("--stats") || request.args.has("--html") {
        note(format_args!("method: {}", request.solver.method_for(puzzle).name()));
        note_figures(counter, start);
    }
    Ok(if counter.solutions == 0 { Exit::Unsolved } else { Exit::Done })
}

/// Searches to the end or to the limit, so that a count of 0 is a proof.
fn search(
    puzzle: &Puzzle,
    name: &str,
    request: &Request,
    watch: &mut Watch<Placement>,
) -> Result<()> {
    announce_effort(puzzle, request);
    let format = request.format.unwrap_or(Format::Plain);
    let (mut printed, mut failure) = (false, None);
    let mut print = |solution: &Grid| -> Result<()> {
        confirm(puzzle, solution)?;
        let gap = if printed && format != Format::Line { "\n" } else { "" };
        printed = true;
        Ok(write!(Out, "{gap}{}", puzzle.written(solution, format))?)
    };
    let printer = (!request.count_only).then_some(OnSolution(|solution: &Grid| {
        failure = print(solution).err();
        if failure.is_some() { STOP } else { GO_ON }
    }));
    let (subject, guess) = (|| format!("sudoku: {name}"), || estimate::solutions(puzzle));
    let patience = Patience::new(&subject).counting(request.count_only);
    let patience = patience.warning(request.limit, Estimate::Solutions(&guess));
    let _ = request.solver.search_as_watched(puzzle, &mut (watch, (patience, printer)))?;
    failure.map_or(Ok(()), Err)
}

/// The tuned solver's answers. While a puzzle takes long, `ready` is given the answers before it,
/// and standard error speaks of it as the `subject` of its index.
pub(super) fn solve_patiently(
    puzzles: &[[[u8; 9]; 9]],
    limit: u64,
    subject: &(dyn Fn(usize) -> String + Sync),
    ready: &mut dyn FnMut(&[Answer]),
) -> Vec<Answer> {
    let slow = AtomicUsize::new(usize::MAX);
    let subject = || subject(slow.load(Relaxed));
    let guess = || estimate::solutions(&Puzzle::sudoku(puzzles[slow.load(Relaxed)].into()));
    let fresh =
        || Patience::new(&subject).counting(true).warning(limit, Estimate::Solutions(&guess));
    let mut patience = fresh();
    solve_each_telling(Instructions::best(), puzzles, limit, &mut |done, solutions| {
        if slow.swap(done.len(), Relaxed) != done.len() {
            ready(done);
            patience = fresh();
        }
        patience.look(Some(solutions));
    })
}

/// Says how long brute force will take, if one has to wait for it.
pub(super) fn announce_effort(puzzle: &Puzzle, request: &Request) {
    if request.solver.method_for(puzzle) == Method::Brute && Effort::of(puzzle).is_long() {
        note(format_args!("sudoku: {}", Effort::of(puzzle)));
    }
}

/// Has the checker confirm a solution before anyone sees it.
pub(super) fn confirm(puzzle: &Puzzle, solution: &Grid) -> Result<()> {
    let blame = |flaw| Error::new(format_args!("the solver is at fault: in its answer, {flaw}"));
    puzzle.check(solution).map_err(blame)
}

/// Writes the formula of `puzzle`, with comments that say what its variables mean.
fn write_dimacs(puzzle: &Puzzle, presolve: Presolve, destination: Destination) -> Result<()> {
    let (encoding, formula) = encode(puzzle, presolve)?;
    destination.write(|out| {
        let side = puzzle.side();
        writeln!(out, "c A {side}x{side} puzzle. Its models are its solutions, one for one.")?;
        writeln!(out, "c The variables that are not listed here follow from those that are.")?;
        for literal in (0..).map(|variable| Literal::new(variable, true)) {
            let Some(placement) = encoding.placement(literal) else { break };
            writeln!(out, "c {literal} means {placement}")?;
        }
        dimacs::write(&formula, out)
    })
}
