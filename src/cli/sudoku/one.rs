//! One puzzle: all its solutions, each checked and printed as it is found.

use std::io::Write;
use std::time::Instant;

use super::request::{Request, note_figures};
use crate::cli::{Destination, Error, Exit, Out, Result, Watch, note};
use crate::engines;
use crate::engines::baseline::Effort;
use crate::engines::method::Method;
use crate::engines::sat::outside::encode;
use crate::puzzle::{Format, Grid, Placement, Puzzle};
use crate::replay::{self, Manner};
use crate::sat::sudoku::Presolve;
use crate::sat::{Literal, dimacs};
use crate::search::{Counter, GO_ON, Observer, OnSolution, STOP};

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
            counted = engines::sudoku::solve_each(&[rows], request.limit).pop();
        }
        (None, _) => search(puzzle, request, &mut watch).map_err(named)?,
    }
    let watched = watch.finish()?;
    let counter = counted
        .map_or(watched, |answer| Counter { calls: answer.calls, solutions: answer.solutions });
    if request.count_only {
        writeln!(Out, "{}", counter.solutions)?;
    }
    match clash {
        Some(clash) => note(format_args!("sudoku: {name}: no solution: {clash}")),
        None if counter.solutions == 0 => note(format_args!("sudoku: {name}: no solution")),
        None => {}
    }
    if request.args.has("--stats") || request.args.has("--html") {
        note(format_args!("method: {}", request.solver.method_for(puzzle).name()));
        note_figures(counter, start);
    }
    Ok(if counter.solutions == 0 { Exit::Unsolved } else { Exit::Done })
}

/// Searches to the end or to the limit, so that a count of 0 is a proof.
fn search(puzzle: &Puzzle, request: &Request, watch: &mut Watch<Placement>) -> Result<()> {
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
    let _ = request.solver.search_as_watched(puzzle, &mut (watch, printer))?;
    failure.map_or(Ok(()), Err)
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
        writeln!(
            out,
            "c A {0}x{0} puzzle. Its models are its solutions, one for one.",
            puzzle.side()
        )?;
        writeln!(out, "c The variables that are not listed here follow from those that are.")?;
        for literal in (0..).map(|variable| Literal::new(variable, true)) {
            let Some(placement) = encoding.placement(literal) else { break };
            writeln!(out, "c {literal} means {placement}")?;
        }
        dimacs::write(&formula, out)
    })
}
