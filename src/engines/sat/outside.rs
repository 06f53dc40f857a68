//! Solving a puzzle through another program: an outside SAT solver.
//!
//! The solver is started with no shell, and is not trusted: its model must satisfy the formula,
//! and the grid must pass the checker. It gives one model a run, so each solution is then
//! forbidden by a clause, and it runs again.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::SystemTime;
use std::{env, process, thread};

use crate::input::{Lines, quote};
use crate::puzzle::{Grid, Placement, Puzzle};
use crate::sat::dimacs::{self, LONGEST_LINE, read_literal};
use crate::sat::sudoku::{Encoding, Presolve};
use crate::sat::{Assignment, Formula, Literal, Value};
use crate::search::{Flow, GO_ON, Observer, STOP};
use crate::support::error::{Error, Result};
use crate::support::process::{Process, cannot_start};

/// The solvers that are tested. Any other that follows the SAT competition's conventions works.
pub const KNOWN: [&str; 4] = ["minisat", "cadical", "picosat", "cryptominisat5"];

/// Reports each solution of `puzzle`, once, as found by `solver`: a program's name or path.
/// A call is a run of that program.
pub fn search(
    solver: &OsStr,
    puzzle: &Puzzle,
    presolve: Presolve,
    observer: &mut impl Observer<Placement, Grid>,
) -> Result<Flow> {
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
pub fn encode(puzzle: &Puzzle, presolve: Presolve) -> Result<(Encoding, Formula)> {
    let encoding = Encoding::new(puzzle, presolve).map_err(Error::new)?;
    let formula = encoding.to_formula().map_err(Error::new)?;
    Ok((encoding, formula))
}

/// What went wrong with a solver, as the end of a sentence about it.
type Fault = String;

/// Runs `solver` once, and gives the model that it claims, if it claims one.
fn solve(solver: &OsStr, formula: &Formula) -> std::result::Result<Option<Assignment>, Fault> {
    let no_file = |error: io::Error| {
        format!("needs a temporary file in {}: {error}", env::temp_dir().display())
    };
    let mut question = Temporary::new().map_err(no_file)?;
    let mut command = Command::new(solver);
    let name = Path::new(solver).file_name().unwrap_or(solver).to_string_lossy().to_lowercase();
    // Glucose prints its model only when asked.
    command.args(name.contains("glucose").then_some("-model"));
    command.arg(question.name_as("/dev/stdin")).stdout(Stdio::piped()).stderr(Stdio::piped());
    command.stdin(question.fill(formula).map_err(no_file)?);

    // MiniSat is older than the conventions, and writes its answer to a second file.
    let is_minisat = name.contains("minisat") && !name.contains("cryptominisat");
    let answer_file = is_minisat.then(Temporary::new).transpose().map_err(no_file)?;
    if let Some(answer) = &answer_file {
        command
            .arg(answer.name_as("/dev/stderr"))
            .stderr(answer.file.try_clone().map_err(no_file)?);
    }

    let mut process = Process::start_unread(&mut command).map_err(cannot_start)?;
    let (stdout, stderr) = process.take_outputs();
    // Read aside, or a solver with much to say there would wait for ever.
    let complaints = thread::Builder::new().spawn(move || stderr.and_then(first_line));
    let mut answer = Answer::new(formula.variables());
    stdout.map_or(Ok(()), |stdout| answer.read(stdout))?;
    let status = process.wait().map_err(|error| format!("was lost: {error}"))?;
    if let Some(mut written) = answer_file {
        written.file.rewind().map_err(no_file)?;
        answer.read(&written.file)?;
    }
    answer.conclude(status, || complaints.ok()?.join().ok()?)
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

    fn new(variables: usize) -> Self {
        Self { satisfiable: None, model: Assignment::new(variables), has_model: false, stray: None }
    }

    fn read(&mut self, source: impl Read) -> std::result::Result<(), Fault> {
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

    fn read_values(&mut self, values: &str) -> std::result::Result<(), Fault> {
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
    ) -> std::result::Result<Option<Assignment>, Fault> {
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

/// A file that does not outlive the command. On Unix it loses its name at once, so that not even
/// Ctrl-C leaves it behind, and the solver gets it as one of its standard streams.
struct Temporary {
    file: File,
    path: Option<PathBuf>,
}

impl Temporary {
    fn new() -> io::Result<Self> {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
        let name = format!("sudoku-{}-{now}-{}.cnf", process::id(), COUNT.fetch_add(1, Relaxed));
        let path = env::temp_dir().join(name);
        let file = File::create_new(&path)?;
        let nameless = cfg!(unix) && fs::remove_file(&path).is_ok();
        Ok(Self { file, path: (!nameless).then_some(path) })
    }

    /// What a solver calls it, when it is the solver's standard `stream`.
    fn name_as(&self, stream: &str) -> OsString {
        self.path.clone().map_or(stream.into(), PathBuf::into_os_string)
    }

    /// Writes `formula`, and gives a handle that reads it from its start.
    fn fill(&mut self, formula: &Formula) -> io::Result<File> {
        let mut out = BufWriter::new(&self.file);
        dimacs::write(formula, &mut out)?;
        out.flush()?;
        out.rewind()?;
        self.file.try_clone()
    }
}

impl Drop for Temporary {
    fn drop(&mut self) {
        if let Some(path) = &self.path {
            let _ = fs::remove_file(path);
        }
    }
}
