//! Solving a puzzle through another program: an outside SAT solver.
//!
//! The solver is started with no shell, and is not trusted: its model must satisfy the formula,
//! and the grid must pass the checker. It gives one model a run, so each solution is then
//! forbidden by a clause, and it runs again.

use std::ffi::OsStr;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufWriter, Read, Seek, Write};
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::thread;

use crate::input::{Lines, quote};
use crate::puzzle::{Grid, Placement, Puzzle};
use crate::sat::dimacs::{self, LONGEST_LINE, read_literal};
use crate::sat::sudoku::{Encoding, Presolve};
use crate::sat::{Assignment, Formula, Literal, Value};
use crate::search::{Flow, GO_ON, Observer, STOP};
use crate::support::error::Error;
use crate::support::process::{Process, cannot_start};
use crate::support::scratch::Scratch;

/// The solvers that are tested. Any other that follows the SAT competition's conventions works.
pub const KNOWN: [&str; 4] = ["minisat", "cadical", "picosat", "cryptominisat5"];

/// Reports each solution of `puzzle`, once, as found by `solver`: a program's name or path.
/// A call is a run of that program.
pub fn search(
    solver: &OsStr,
    puzzle: &Puzzle,
    presolve: Presolve,
    observer: &mut impl Observer<Placement, Grid>,
) -> Result<Flow, Error> {
    let (encoding, mut formula) = encode(puzzle, presolve)?;
    let blame = |cause: String| {
        Error::new(format_args!("the solver `{}` {cause}", Path::new(solver).display()))
    };
    while observer.call() == GO_ON {
        let Some(model) = solve(solver, &formula).map_err(blame)? else { return Ok(GO_ON) };
        let grid = encoding.decode(&model);
        puzzle.check(&grid).map_err(|flaw| blame(format!("gave a wrong model: {flaw}")))?;
        if !model.satisfies(&formula) {
            return Err(blame("gave a wrong model: a clause is false".into()));
        }
        if observer.solution(&grid) == STOP {
            break;
        }
        let placed =
            |&literal: &Literal| literal.is_positive() && encoding.placement(literal).is_some();
        formula.add(model.literals().filter(placed).map(|literal| !literal));
    }
    Ok(STOP)
}

/// The formula of `puzzle`, and what its variables mean.
pub fn encode(puzzle: &Puzzle, presolve: Presolve) -> Result<(Encoding, Formula), Error> {
    let encoding = Encoding::new(puzzle, presolve).map_err(Error::new)?;
    let formula = encoding.to_formula().map_err(Error::new)?;
    Ok((encoding, formula))
}

/// What went wrong with a solver, as the end of a sentence about it.
type Fault = String;

/// Runs `solver` once, and gives the model that it claims, if it claims one.
fn solve(solver: &OsStr, formula: &Formula) -> Result<Option<Assignment>, Fault> {
    let no_file = |error: &dyn Display| format!("needs a temporary file: {error}");
    let scratch = Scratch::new().map_err(|error| no_file(&error))?;
    let (question, reply) = (scratch.file("formula.cnf"), scratch.file("answer"));
    let (asked, written) = open(formula, &question, &reply).map_err(|error| no_file(&error))?;
    // On Unix the files lose their names at once, so that not even `kill -9` leaves them behind,
    // and the solver gets them as standard streams.
    let _scratch = cfg!(not(unix)).then_some(scratch);
    let [question, reply] =
        if cfg!(unix) { ["/dev/stdin", "/dev/stderr"].map(Into::into) } else { [question, reply] };
    let mut command = Command::new(solver);
    let name = Path::new(solver).file_name().unwrap_or(solver).to_string_lossy().to_lowercase();
    // Glucose prints its model only when asked.
    command.args(name.contains("glucose").then_some("-model"));
    command.arg(question).stdin(asked).stdout(Stdio::piped()).stderr(Stdio::piped());
    // MiniSat is older than the conventions, and writes its answer to a second file.
    if name.contains("minisat") && !name.contains("cryptominisat") {
        command.arg(reply).stderr(written.try_clone().map_err(|error| no_file(&error))?);
    }

    let mut process = Process::start_unread(&mut command).map_err(cannot_start)?;
    let (stdout, stderr) = process.take_outputs();
    // Read aside, or a solver with much to say there would wait for ever.
    let complaints = thread::Builder::new().spawn(move || stderr.and_then(first_line));
    let model = Assignment::new(formula.variables());
    let mut answer = Answer { satisfiable: None, model, has_model: false, stray: None };
    stdout.map_or(Ok(()), |stdout| answer.read(stdout))?;
    let status = process.wait().map_err(|error| format!("was lost: {error}"))?;
    (&written).rewind().map_err(|error| no_file(&error))?;
    answer.read(&written)?;
    answer.conclude(status, || complaints.ok()?.join().ok()?)
}

/// Writes `formula` in one file and makes another for the reply, and opens both for reading.
fn open(formula: &Formula, question: &Path, reply: &Path) -> io::Result<(File, File)> {
    let mut out = BufWriter::new(File::create_new(question)?);
    dimacs::write(formula, &mut out)?;
    out.flush()?;
    Ok((File::open(question)?, File::create_new(reply)?))
}

/// The first line of a stream, which is read to its end.
fn first_line(mut stream: impl Read) -> Option<String> {
    let mut start = Vec::new();
    let _ = stream.by_ref().take(1000).read_to_end(&mut start);
    let _ = io::copy(&mut stream, &mut io::sink());
    String::from_utf8_lossy(&start).lines().find(|line| !line.trim().is_empty()).map(String::from)
}

/// What a solver has said so far.
struct Answer {
    satisfiable: Option<bool>,
    model: Assignment,
    has_model: bool,
    /// The last line that was not understood.
    stray: Option<String>,
}

impl Answer {
    const MOST_LINES: u64 = 10_000_000;

    fn read(&mut self, source: impl Read) -> Result<(), Fault> {
        let mut lines = Lines::new(source, LONGEST_LINE);
        let mut after_minisat_yes = false;
        while let Some(line) =
            lines.next_line().map_err(|error| format!("is unreadable: {error}"))?
        {
            if line.number > Self::MOST_LINES {
                return Err(format!("wrote over the limit of {} lines", Self::MOST_LINES));
            }
            let text = line.text.trim();
            match (text, text.split_once(char::is_whitespace)) {
                ("s SATISFIABLE" | "SAT", _) => self.satisfiable = Some(true),
                ("s UNSATISFIABLE" | "UNSAT", _) => self.satisfiable = Some(false),
                (_, Some(("v", values))) => self.read_values(values)?,
                (values, _) if after_minisat_yes => self.read_values(values)?,
                ("" | "c" | "v", _) | (_, Some(("c", _))) => {}
                _ => self.stray = Some(quote(text)),
            }
            after_minisat_yes = text == "SAT";
        }
        Ok(())
    }

    fn read_values(&mut self, values: &str) -> Result<(), Fault> {
        self.has_model = true;
        for word in values.split_whitespace() {
            let literal = read_literal(word, self.model.variables());
            match literal.map_err(|cause| format!("gave a wrong model: {cause}"))? {
                Some(literal) if self.model.value(literal) == Value::False => {
                    return Err(format!("gave a wrong model: both {literal} and {}", !literal));
                }
                Some(literal) => self.model.set(literal),
                None => {}
            }
        }
        Ok(())
    }

    /// The model, if the solver has ended as its words said it would.
    fn conclude(
        mut self,
        status: ExitStatus,
        complaint: impl FnOnce() -> Option<String>,
    ) -> Result<Option<Assignment>, Fault> {
        match (self.satisfiable, status.code()) {
            (Some(false), Some(0 | 20)) => Ok(None),
            (Some(true), Some(0 | 10)) if self.has_model => {
                // Some solvers list only the true variables, or stop at the last one in a clause.
                for literal in (0..self.model.variables()).map(|v| Literal::new(v, false)) {
                    if self.model.value(literal) == Value::Free {
                        self.model.set(literal);
                    }
                }
                Ok(Some(self.model))
            }
            (Some(true), Some(0 | 10)) => Err("said that there is a model, and gave none".into()),
            (_, code) => {
                let what = if matches!(code, Some(0 | 10 | 20)) {
                    "gave no clear answer"
                } else {
                    "failed"
                };
                let said = complaint().map(|line| quote(&line)).or(self.stray);
                let said = said.map_or(String::new(), |said| format!(", and said {said}"));
                Err(format!("{what} ({status}){said}"))
            }
        }
    }
}
