//! A race: our program and its peers take turns on the same input, and must give the same answer.

use std::ffi::{OsStr, OsString};
use std::io::Write;
use std::time::Duration;
use std::{fs, path};

use crate::options::{Task, milliseconds, read_puzzles, time_limit};
use crate::program::{Cost, Input, Program};
use crate::{answers, puzzles};
use backtracking::cli::{Args, Error, Exit, Out, Progress, Result, Source, note};
use backtracking::engines::queens::MAX_SIDE;
use backtracking::input::quote;
use backtracking::puzzle::{Format, Grid};
use backtracking::support::error::InFile;
use backtracking::support::scratch::Scratch;

/// One input, ready for every program.
struct Work {
    title: String,
    input: Input,
    answer_in: AnswerReader,
}

type AnswerReader = Box<dyn Fn(&str) -> Option<String>>;

/// A program's lowest cost and its answer, unless it has never ended in time.
type Best = Option<(Cost, String)>;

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
    let threads = args.number("--threads", 1..=1024)?.unwrap_or(1);
    let mut programs = vec![match task {
        Task::Sudoku => Program::ours("sudoku", &format!("{{}} --threads {threads}")),
        Task::Queens => {
            Program::ours("queens", &format!("{{}} --pieces {{}} --count --threads {threads}"))
        }
        Task::Cover => Program::ours("cover", &format!("{{}} --count --threads {threads}")),
        Task::Generate => Program::ours("sudoku", &format!("--generate {{}} --threads {threads}")),
        Task::Sat => Program::ours("sat", "{}"),
    }?];
    for command in args.values("--peer") {
        programs.push(Program::peer(command)?);
    }

    let (folder, progress, mut exit) = (Scratch::new()?, Progress::start("rounds"), Exit::Done);
    for (done, operand) in (0..).zip(operands) {
        let work = Work::new(args, task, operand, &folder)?;
        let mut bests: Vec<Best> = vec![None; programs.len()];
        // Taking turns spreads the machine's changes of pace over all the programs.
        for round in 0..runs {
            progress.set(done * runs + round, operands.len() as u64 * runs);
            for (program, best) in programs.iter().zip(&mut bests) {
                // One that ran out of time at first is not run again.
                if round == 0 || best.is_some() {
                    work.run(program, best, &folder, time_limit)?;
                }
            }
        }
        print(&work.title, &programs, &bests, time_limit)?;
        let mut answers = bests.iter().flatten().map(|(_, answer)| answer);
        if answers.next().is_some_and(|first| answers.any(|other| other != first)) {
            note(format_args!("benchmark: {}: the answers differ", work.title));
            exit = Exit::Unsolved;
        }
    }
    Ok(exit)
}

impl Work {
    fn new(args: &Args, task: Task, operand: &OsStr, folder: &Scratch) -> Result<Self> {
        let name = operand.to_string_lossy();
        let number = |most: usize| {
            let number = name.parse().ok().filter(|number| (1..=most as u64).contains(number));
            number.map(Input::Number).ok_or_else(|| {
                Error::new(format_args!(
                    "N is a whole number from 1 to {most}, not {}",
                    quote(&name)
                ))
            })
        };
        let (title, input, answer_in): (_, _, AnswerReader) = match task {
            Task::Queens => (format!("{name} queens"), number(MAX_SIDE)?, Box::new(answers::count)),
            Task::Generate => {
                (format!("{name} new puzzles"), number(puzzles::MOST)?, Box::new(answers::puzzles))
            }
            Task::Cover => (name.to_string(), file(operand)?, Box::new(answers::count)),
            Task::Sat => (name.to_string(), file(operand)?, Box::new(answers::verdict)),
            Task::Sudoku => {
                let mut puzzles = read_puzzles(args, operand)?;
                // `sudoku` answers a lone puzzle in another form.
                puzzles.resize(puzzles.len().max(2), puzzles[0]);
                // Every solver reads this form, whatever the file's own was.
                let lines = puzzles.iter().map(|&rows| Grid::from(rows).written(Format::Line));
                let path = folder.file("puzzles.txt");
                fs::write(&path, lines.collect::<String>()).in_file(&path)?;
                let title = format!("{name}: {} puzzles", puzzles.len());
                (title, Input::File(path), Box::new(move |text| answers::solutions(text, &puzzles)))
            }
        };
        Ok(Self { title, input, answer_in })
    }

    /// Gives `program` one more run.
    fn run(&self, program: &Program, best: &mut Best, at: &Scratch, limit: Duration) -> Result<()> {
        let Some(ended) = program.run(&self.input, at, limit)? else { return Ok(()) };
        // Any exit code goes with an answer: SAT solvers give 10 or 20, and dlx1 sets none.
        let answer = (self.answer_in)(&ended.text).filter(|_| ended.status.code().is_some());
        let answer = answer.ok_or_else(|| program.error(ended.failure()))?;
        let (cost, earlier) = best.get_or_insert((ended.cost, answer.clone()));
        if *earlier != answer {
            return Err(program.error(format_args!("answers \"{earlier}\", then \"{answer}\"")));
        }
        cost.time = cost.time.min(ended.cost.time);
        // Memory is sampled, so the highest figure is the truest.
        cost.kilobytes = cost.kilobytes.max(ended.cost.kilobytes);
        Ok(())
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
    path::absolute(operand).map(Input::File).map_err(|error| source.error(error))
}

/// Prints a row a program. Ours comes first, and the ratios are to it.
fn print(title: &str, programs: &[Program], bests: &[Best], time_limit: Duration) -> Result<()> {
    let width = programs.iter().map(|program| program.name.chars().count()).max().unwrap_or(0);
    let line = |name: &str, [time, slower, memory, larger]: [&str; 4], answer: &str| {
        writeln!(Out, "  {name:width$} {time:>10} {slower:>9} {memory:>9} {larger:>7}  {answer}")
    };
    let ratio = |its: Option<f64>, ours: Option<f64>| {
        its.zip(ours).map_or("-".into(), |(its, ours)| format!("{:.2}", its / ours))
    };
    let ours = bests[0].as_ref().map(|(cost, _)| cost);
    let our_time = ours.map(|cost| cost.time.as_secs_f64());
    let our_memory = ours.and_then(|cost| cost.kilobytes).map(|kilobytes| kilobytes as f64);

    writeln!(Out, "{title}")?;
    line("program", ["ms", "ratio", "peak KB", "ratio"], "answer")?;
    for (Program { name, .. }, best) in programs.iter().zip(bests) {
        if let Some((Cost { time, kilobytes }, answer)) = best {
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
