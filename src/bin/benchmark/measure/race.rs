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
    kind: Kind,
    pub title: String,
    input: Input,
    /// The Sudokus to solve, if that is the work.
    puzzles: Vec<Grille>,
}

impl Work {
    /// Any work but solving Sudokus.
    pub fn new(kind: Kind, title: String, input: Input) -> Self {
        Self { kind, title, input, puzzles: Vec::new() }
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
        Ok(Self { kind: Kind::Sudoku, title, input: Input::File(path), puzzles })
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

/// How a program has done so far.
#[derive(Clone)]
pub enum Standing {
    NotRun,
    /// It ran out of time, and is not run again.
    Stopped,
    /// Its lowest cost, and its answer.
    Best(Cost, String),
}

/// A program's standing after one more run.
pub fn run_again(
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

/// Whether all the programs that answered gave the same answer.
pub fn agree(standings: &[Standing]) -> bool {
    let mut answers = standings.iter().filter_map(|standing| match standing {
        Standing::Best(_, answer) => Some(answer),
        _ => None,
    });
    answers.next().is_none_or(|first| answers.all(|answer| answer == first))
}
