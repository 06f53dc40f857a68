//! A race: our program and its peers take turns on the same input, and must give the same answer.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::io::Write;
use std::path::{self, Path};
use std::time::Duration;

use super::program::{Cost, Ended, Input, Program};
use super::{answers, milliseconds, patience, puzzles};
use crate::cli::{Args, Error, Exit, Out, Progress, Result, Source, note};
use crate::engines::queens::MAX_SIDE;
use crate::input::quote;
use crate::puzzle::{Format, Grid};
use crate::support::scratch::Scratch;
use crate::tp::Grille;

/// What the programs are asked to do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Sudoku,
    Queens,
    Cover,
    Sat,
    Generate,
}

impl Kind {
    /// Each, and its name on the command line.
    pub const NAMED: [(&str, Self); 5] = [
        ("sudoku", Self::Sudoku),
        ("queens", Self::Queens),
        ("cover", Self::Cover),
        ("sat", Self::Sat),
        ("generate", Self::Generate),
    ];

    fn ours(self, threads: u64) -> Result<Program> {
        let (binary, arguments) = match self {
            Self::Sudoku => ("sudoku", "{}"),
            Self::Queens => ("queens", "{} --count"),
            Self::Cover => ("cover", "{} --count"),
            Self::Generate => ("sudoku", "--generate {}"),
            Self::Sat => return Program::ours("sat", "{}"),
        };
        Program::ours(binary, &format!("{arguments} --threads {threads}"))
    }
}

/// One input, ready for every program.
struct Work {
    kind: Kind,
    title: String,
    input: Input,
    /// The Sudokus to solve, if that is the work.
    puzzles: Vec<Grille>,
}

impl Work {
    fn new(args: &Args, kind: Kind, operand: &OsStr, folder: &Scratch) -> Result<Self> {
        let name = operand.to_string_lossy();
        let number = |most: u64| {
            name.parse().ok().filter(|number| (1..=most).contains(number)).ok_or_else(|| {
                Error::new(format_args!(
                    "N is a whole number from 1 to {most}, not {}",
                    quote(&name)
                ))
            })
        };
        let mut puzzles = Vec::new();
        let (title, input) = match kind {
            Kind::Queens => (format!("{name} queens"), Input::Number(number(MAX_SIDE as u64)?)),
            Kind::Generate => (format!("{name} new puzzles"), Input::Number(number(1_000_000)?)),
            Kind::Cover | Kind::Sat => (name.to_string(), file(operand)?),
            Kind::Sudoku => {
                puzzles = puzzles::read(args, operand)?;
                // `sudoku` answers a lone puzzle in another form.
                if let [only] = puzzles[..] {
                    puzzles.push(only);
                }
                // Every solver reads this form, whatever the file's own was.
                let lines = puzzles.iter().map(|&rows| Grid::from(rows).written(Format::Line));
                let path = folder.file("puzzles.txt");
                fs::write(&path, lines.collect::<String>())
                    .map_err(|why| Error::in_file(&path, why))?;
                (format!("{name}: {} puzzles", puzzles.len()), Input::File(path))
            }
        };
        Ok(Self { kind, title, input, puzzles })
    }

    /// The answer of a program that has ended.
    fn answer(&self, program: &Program, Ended { status, text, .. }: &Ended) -> Result<String> {
        let answer = match self.kind {
            Kind::Sudoku => answers::solutions(text, &self.puzzles),
            Kind::Queens | Kind::Cover => answers::count(text),
            Kind::Sat => answers::verdict(text),
            Kind::Generate => answers::puzzles(text),
        };
        // Any exit code goes with an answer: SAT solvers give 10 or 20, and dlx1 sets none.
        answer.filter(|_| status.code().is_some()).ok_or_else(|| {
            let what = if status.success() { "gave no answer" } else { "failed" };
            let last = text.lines().rev().find(|line| !line.trim().is_empty());
            let last = last.map(|line| line.chars().filter(|c| !c.is_control()).take(300));
            let said = last.map_or(String::new(), |line| format!(": {}", String::from_iter(line)));
            program.error(format_args!("{what} ({status}){said}"))
        })
    }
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

/// How a program has done so far.
#[derive(Clone)]
enum Standing {
    NotRun,
    /// It ran out of time, and is not run again.
    Stopped,
    Best(Cost, String),
}

/// Runs the race on each operand.
pub fn run(args: &Args, kind: Kind, operands: &[OsString]) -> Result<Exit> {
    let idle: &[&str] = match kind {
        Kind::Sudoku => &[],
        Kind::Sat => &["--shuffle", "--at-least", "--threads"],
        _ => &["--shuffle", "--at-least"],
    };
    if let Some(flag) = idle.iter().find(|flag| args.has(flag)) {
        return Err(Error::new(format_args!("{flag} has no meaning for this kind of work")));
    }
    if operands.is_empty() {
        return Err(Error::new("a file or a number must follow the kind of work; see --help"));
    }
    let (runs, patience) = (args.number("--runs", 1..=1000)?.unwrap_or(3), patience(args, 600)?);
    let mut programs = vec![kind.ours(args.number("--threads", 1..=1024)?.unwrap_or(1))?];
    for command in args.values("--peer") {
        programs.push(Program::peer(command)?);
    }

    let folder = Scratch::new()?;
    let progress = Progress::start("rounds");
    let mut exit = Exit::Done;
    for (done, operand) in (0..).zip(operands) {
        let work = Work::new(args, kind, operand, &folder)?;
        let mut standings = vec![Standing::NotRun; programs.len()];
        // Taking turns spreads the machine's changes of pace over all the programs.
        for round in 0..runs {
            progress.set(done * runs + round, operands.len() as u64 * runs);
            for (program, standing) in programs.iter().zip(&mut standings) {
                *standing = run_again(program, standing, &work, &folder, patience)?;
            }
        }
        print(&work, &programs, &standings, patience)?;
        if !agree(&standings) {
            note(format_args!("benchmark: {}: the answers differ", work.title));
            exit = Exit::Unsolved;
        }
    }
    Ok(exit)
}

/// A program's standing after one more run.
fn run_again(
    program: &Program,
    standing: &Standing,
    work: &Work,
    folder: &Scratch,
    patience: Duration,
) -> Result<Standing> {
    let ended = match standing {
        Standing::Stopped => None,
        _ => program.run(&work.input, folder, patience)?,
    };
    let Some(ended) = ended else {
        return Ok(if let Standing::NotRun = standing {
            Standing::Stopped
        } else {
            standing.clone()
        });
    };
    let (mut cost, answer) = (ended.cost, work.answer(program, &ended)?);
    if let Standing::Best(best, earlier) = standing {
        if *earlier != answer {
            return Err(program.error(format_args!("answers \"{earlier}\", then \"{answer}\"")));
        }
        // Memory is sampled, so the highest figure is the truest.
        cost =
            Cost { time: cost.time.min(best.time), kilobytes: cost.kilobytes.max(best.kilobytes) };
    }
    Ok(Standing::Best(cost, answer))
}

fn agree(standings: &[Standing]) -> bool {
    let mut answers = standings.iter().filter_map(|standing| match standing {
        Standing::Best(_, answer) => Some(answer),
        _ => None,
    });
    answers.next().is_none_or(|first| answers.all(|answer| answer == first))
}

/// Prints a row a program. Ours comes first, and the ratios are to it.
fn print(
    work: &Work,
    programs: &[Program],
    standings: &[Standing],
    patience: Duration,
) -> Result<()> {
    let width = programs.iter().map(|program| program.name.chars().count()).max().unwrap_or(0);
    let line = |name: &str, [time, slower, memory, larger]: [&str; 4], answer: &str| {
        writeln!(Out, "  {name:width$} {time:>10} {slower:>9} {memory:>9} {larger:>7}  {answer}")
    };
    let ratio = |its: Option<f64>, ours: Option<f64>| {
        its.zip(ours).map_or("-".into(), |(its, ours)| format!("{:.2}", its / ours))
    };
    let ours = if let Standing::Best(cost, _) = &standings[0] { Some(*cost) } else { None };
    let our_time = ours.map(|cost| cost.time.as_secs_f64());
    let our_memory = ours.and_then(|cost| cost.kilobytes).map(|kilobytes| kilobytes as f64);

    writeln!(Out, "{}", work.title)?;
    line("program", ["ms", "ratio", "peak KB", "ratio"], "answer")?;
    for (Program { name, .. }, standing) in programs.iter().zip(standings) {
        if let Standing::Best(Cost { time, kilobytes }, answer) = standing {
            let slower = ratio(Some(time.as_secs_f64()), our_time);
            let memory = kilobytes.map_or("-".into(), |kilobytes| kilobytes.to_string());
            let larger = ratio(kilobytes.map(|kilobytes| kilobytes as f64), our_memory);
            line(name, [&milliseconds(*time), &slower, &memory, &larger], answer)?;
        } else {
            let over = if ours.is_some() { ">" } else { "" };
            let slower = format!("{over}{}", ratio(Some(patience.as_secs_f64()), our_time));
            line(name, [&format!(">{}", patience.as_millis()), &slower, "-", "-"], "stopped")?;
        }
    }
    Ok(writeln!(Out)?)
}
