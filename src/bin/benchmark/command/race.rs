//! A race's flags, and its table: a row for our program, then one for each peer.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::io::Write;
use std::path::{self, Path};
use std::time::Duration;

use super::options::{milliseconds, read_puzzles, time_limit};
use crate::measure::program::{Cost, Input, Program};
use crate::measure::puzzles;
use crate::measure::race::{Outcome, Task, Work, agree, run_again};
use backtracking::cli::{Args, Error, Exit, Out, Progress, Result, Source, note};
use backtracking::engines::queens::MAX_SIDE;
use backtracking::input::quote;
use backtracking::support::scratch::Scratch;

/// Runs the race on each operand.
pub fn run(args: &Args, task: Task, operands: &[OsString]) -> Result<Exit> {
    let idle: &[&str] = match task {
        Task::Sudoku => &[],
        Task::Sat => &["--shuffle", "--at-least", "--threads"],
        _ => &["--shuffle", "--at-least"],
    };
    if let Some(flag) = idle.iter().find(|flag| args.has(flag)) {
        return Err(Error::new(format_args!("{flag} has no meaning for this kind of work")));
    }
    if operands.is_empty() {
        return Err(Error::new("a file or a number must follow the kind of work; see --help"));
    }
    let (runs, time_limit) =
        (args.number("--runs", 1..=1000)?.unwrap_or(3), time_limit(args, 600)?);
    let mut programs = vec![task.ours(args.number("--threads", 1..=1024)?.unwrap_or(1))?];
    for command in args.values("--peer") {
        programs.push(Program::peer(command)?);
    }

    let folder = Scratch::new()?;
    let progress = Progress::start("rounds");
    let mut exit = Exit::Done;
    for (done, operand) in (0..).zip(operands) {
        let work = work(args, task, operand, &folder)?;
        let mut outcomes = vec![Outcome::NotRun; programs.len()];
        // Taking turns spreads the machine's changes of pace over all the programs.
        for round in 0..runs {
            progress.set(done * runs + round, operands.len() as u64 * runs);
            for (program, outcome) in programs.iter().zip(&mut outcomes) {
                *outcome = run_again(program, outcome, &work, &folder, time_limit)?;
            }
        }
        print(&work, &programs, &outcomes, time_limit)?;
        if !agree(&outcomes) {
            note(format_args!("benchmark: {}: the answers differ", work.title));
            exit = Exit::Unsolved;
        }
    }
    Ok(exit)
}

/// The work that an operand names.
fn work(args: &Args, task: Task, operand: &OsStr, folder: &Scratch) -> Result<Work> {
    let name = operand.to_string_lossy();
    let number = |most: usize| {
        let number = name.parse().ok().filter(|number| (1..=most as u64).contains(number));
        number.map(Input::Number).ok_or_else(|| {
            Error::new(format_args!("N is a whole number from 1 to {most}, not {}", quote(&name)))
        })
    };
    Ok(match task {
        Task::Queens => Work::new(task, format!("{name} queens"), number(MAX_SIDE)?),
        Task::Generate => Work::new(task, format!("{name} new puzzles"), number(puzzles::MOST)?),
        Task::Cover | Task::Sat => Work::new(task, name.to_string(), file(operand)?),
        Task::Sudoku => Work::sudokus(&name, read_puzzles(args, operand)?, folder)?,
    })
}

/// A file that several programs can read in turn.
fn file(operand: &OsStr) -> Result<Input> {
    let source = Source::new(operand);
    if operand == "-" || fs::metadata(operand).is_ok_and(|file| !file.is_file() && !file.is_dir()) {
        return Err(source.error("each program reads the input afresh, so it must be a plain file"));
    }
    source.open()?;
    // A whole path cannot be taken for a flag.
    path::absolute(Path::new(operand)).map(Input::File).map_err(|error| source.error(error))
}

/// Prints a row a program. Ours comes first, and the ratios are to it.
fn print(
    work: &Work,
    programs: &[Program],
    outcomes: &[Outcome],
    time_limit: Duration,
) -> Result<()> {
    let width = programs.iter().map(|program| program.name.chars().count()).max().unwrap_or(0);
    let line = |name: &str, [time, slower, memory, larger]: [&str; 4], answer: &str| {
        writeln!(Out, "  {name:width$} {time:>10} {slower:>9} {memory:>9} {larger:>7}  {answer}")
    };
    let ratio = |its: Option<f64>, ours: Option<f64>| {
        its.zip(ours).map_or("-".into(), |(its, ours)| format!("{:.2}", its / ours))
    };
    let ours = if let Outcome::Best(cost, _) = &outcomes[0] { Some(*cost) } else { None };
    let our_time = ours.map(|cost| cost.time.as_secs_f64());
    let our_memory = ours.and_then(|cost| cost.kilobytes).map(|kilobytes| kilobytes as f64);

    writeln!(Out, "{}", work.title)?;
    line("program", ["ms", "ratio", "peak KB", "ratio"], "answer")?;
    for (Program { name, .. }, outcome) in programs.iter().zip(outcomes) {
        if let Outcome::Best(Cost { time, kilobytes }, answer) = outcome {
            let slower = ratio(Some(time.as_secs_f64()), our_time);
            let memory = kilobytes.map_or("-".into(), |kilobytes| kilobytes.to_string());
            let larger = ratio(kilobytes.map(|kilobytes| kilobytes as f64), our_memory);
            line(name, [&milliseconds(*time), &slower, &memory, &larger], answer)?;
        } else {
            let over = if ours.is_some() { ">" } else { "" };
            let slower = format!("{over}{}", ratio(Some(time_limit.as_secs_f64()), our_time));
            line(name, [&format!(">{}", time_limit.as_millis()), &slower, "-", "-"], "stopped")?;
        }
    }
    Ok(writeln!(Out)?)
}
