//! The flags and the table of the study of limits.

use std::io::Write;

use super::options::time_limit;
use crate::measure::program::Program;
use crate::measure::study::{OURS, Obstacle, Reach, Study, try_out};
use backtracking::cli::{Args, Error, Exit, Out, Progress, Result, note};
use backtracking::engines::sat::outside;
use backtracking::input::quote;
use backtracking::puzzle::MAX_SIDE;
use backtracking::sat::sudoku::Presolve;
use backtracking::support::scratch::Scratch;

/// The flags that only the study takes.
pub const FLAGS: [&str; 3] = ["--givens", "--solver", "--largest"];

/// Prints the table, a line as soon as it is known.
pub fn run(args: &Args) -> Result<Exit> {
    args.operands(0)?;
    args.excludes("--study", &["--peer", "--runs", "--threads", "--at-least"])?;
    let study = Study {
        sudoku: Program::ours("sudoku", "")?,
        folder: Scratch::new()?,
        time_limit: time_limit(args, 30)?,
        largest: args.number("--largest", 9..=MAX_SIDE as u64)?.map_or(MAX_SIDE, |n| n as usize),
        seed: args.number("--shuffle", 0..=u64::MAX)?.unwrap_or(1),
    };
    let progress = Progress::start("runs");
    let (shares, solvers) = (shares(args)?, solvers(args)?);
    let width = solvers.iter().map(|name| name.chars().count()).fold("solver".len(), usize::max);
    let seconds = study.time_limit.as_secs();
    writeln!(Out, "The largest N solved in {seconds} s, and what stopped the next size.\n")?;
    writeln!(Out, "givens  {:width$}  {:26}  not presolved", "solver", "presolved")?;
    for share in shares {
        for solver in &solvers {
            let climb = |presolve| {
                let reach = study.climb(share, solver, presolve, || progress.add(1));
                reach.map(|reach| cell(reach, solver))
            };
            let with = climb(Presolve::Yes)?;
            let without = match share {
                0 => "the same formula".into(),
                _ => climb(Presolve::No)?,
            };
            writeln!(Out, "{share:5}%  {solver:width$}  {with:26}  {without}")?;
        }
    }
    Ok(Exit::Done)
}

/// A cell of the table. A failure is explained on standard error.
fn cell(Reach { best, obstacle }: Reach, solver: &str) -> String {
    let best = best
        .map_or("none".into(), |(side, time)| format!("{side:3} in {:4.1} s", time.as_secs_f64()));
    match obstacle {
        None => best,
        Some(Obstacle::Time) => format!("{best}, time"),
        Some(Obstacle::Size) => format!("{best}, size limit"),
        Some(Obstacle::Failure(words)) => {
            note(format_args!("with {solver}: {words}"));
            format!("{best}, failure")
        }
    }
}

/// The percentages of `--givens`.
fn shares(args: &Args) -> Result<Vec<usize>> {
    let read = |word: &str| {
        let share = word.trim().trim_end_matches('%').parse().ok().filter(|&share| share <= 100);
        let wanted = "--givens takes percentages, such as 0,45,80";
        share.ok_or_else(|| Error::new(format_args!("{wanted}, not {}", quote(word))))
    };
    args.text("--givens").as_deref().unwrap_or("0,45,80").split(',').map(read).collect()
}

/// Those of `--solver`, which must all work; or else ours, and the known ones that do.
fn solvers(args: &Args) -> Result<Vec<String>> {
    let mut names: Vec<String> =
        args.values("--solver").map(|name| name.to_string_lossy().into_owned()).collect();
    names.iter().filter(|name| *name != OURS).try_for_each(|name| try_out(name))?;
    if names.is_empty() {
        names.push(OURS.into());
        for name in outside::KNOWN {
            match try_out(name) {
                Ok(()) => names.push(name.into()),
                Err(error) => note(format_args!("left out: {error}")),
            }
        }
    }
    Ok(names)
}
