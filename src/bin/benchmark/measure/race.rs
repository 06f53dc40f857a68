//! A race: our program and its peers take turns on the same input, and must give the same answer.

use std::fs;
use std::time::Duration;

use super::answers;
use super::program::{Cost, Ended, Input, Program};
use backtracking::puzzle::{Format, Grid};
use backtracking::support::error::{InFile, Result};
use backtracking::support::scratch::Scratch;
use backtracking::tp::Grille;

/// What the programs are asked to do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Task {
    Sudoku,
    Queens,
    Cover,
    Sat,
    Generate,
}

impl Task {
    /// Each, and its name on the command line.
    pub const NAMED: [(&str, Self); 5] = [
        ("sudoku", Self::Sudoku),
        ("queens", Self::Queens),
        ("cover", Self::Cover),
        ("sat", Self::Sat),
        ("generate", Self::Generate),
    ];

    /// Our program for this work.
    pub fn ours(self, threads: u64) -> Result<Program> {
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
pub struct Work {
    task: Task,
    pub title: String,
    input: Input,
    /// The Sudokus to solve, if that is the work.
    puzzles: Vec<Grille>,
}

impl Work {
    /// Any work but solving Sudokus.
    pub fn new(task: Task, title: String, input: Input) -> Self {
        Self { task, title, input, puzzles: Vec::new() }
    }

    /// Solving these puzzles, which come from the file of this `name`.
    pub fn sudokus(name: &str, mut puzzles: Vec<Grille>, folder: &Scratch) -> Result<Self> {
        // `sudoku` answers a lone puzzle in another form.
        if let [only] = puzzles[..] {
            puzzles.push(only);
        }
        // Every solver reads this form, whatever the file's own was.
        let lines = puzzles.iter().map(|&rows| Grid::from(rows).written(Format::Line));
        let path = folder.file("puzzles.txt");
        fs::write(&path, lines.collect::<String>()).in_file(&path)?;
        let title = format!("{name}: {} puzzles", puzzles.len());
        Ok(Self { task: Task::Sudoku, title, input: Input::File(path), puzzles })
    }

    /// The answer of a program that has ended.
    fn answer(&self, program: &Program, Ended { status, text, .. }: &Ended) -> Result<String> {
        let answer = match self.task {
            Task::Sudoku => answers::solutions(text, &self.puzzles),
            Task::Queens | Task::Cover => answers::count(text),
            Task::Sat => answers::verdict(text),
            Task::Generate => answers::puzzles(text),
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

/// How a program has done so far.
#[derive(Clone)]
pub enum Outcome {
    NotRun,
    /// It ran out of time, and is not run again.
    Stopped,
    /// Its lowest cost, and its answer.
    Best(Cost, String),
}

/// A program's outcome after one more run.
pub fn run_again(
    program: &Program,
    outcome: &Outcome,
    work: &Work,
    folder: &Scratch,
    time_limit: Duration,
) -> Result<Outcome> {
    let ended = match outcome {
        Outcome::Stopped => None,
        _ => program.run(&work.input, folder, time_limit)?,
    };
    let Some(ended) = ended else {
        return Ok(if let Outcome::NotRun = outcome { Outcome::Stopped } else { outcome.clone() });
    };
    let (mut cost, answer) = (ended.cost, work.answer(program, &ended)?);
    if let Outcome::Best(best, earlier) = outcome {
        if *earlier != answer {
            return Err(program.error(format_args!("answers \"{earlier}\", then \"{answer}\"")));
        }
        // Memory is sampled, so the highest figure is the truest.
        cost =
            Cost { time: cost.time.min(best.time), kilobytes: cost.kilobytes.max(best.kilobytes) };
    }
    Ok(Outcome::Best(cost, answer))
}

/// Whether all the programs that answered gave the same answer.
pub fn agree(outcomes: &[Outcome]) -> bool {
    let mut answers = outcomes.iter().filter_map(|outcome| match outcome {
        Outcome::Best(_, answer) => Some(answer),
        _ => None,
    });
    answers.next().is_none_or(|first| answers.all(|answer| answer == first))
}
