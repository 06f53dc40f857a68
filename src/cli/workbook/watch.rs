//! `workbook watch`: the current step and the progress, at each save.

use std::io::Write;
use std::sync::mpsc::RecvTimeoutError;
use std::thread;
use std::time::{Duration, Instant};

use crate::cli::{self, Args, Error, Exit, Out, Result};
use crate::support::process::Process;
use crate::workbook::copy::StudentCopy;

/// The files are read again this often. Asking the system to tell of saves misses some.
const POLL: Duration = Duration::from_millis(100);
const BAR: usize = 30;
const ERROR_LINES: usize = 40;

/// What a `cargo test` printed.
#[derive(Default)]
pub struct Run(String);

impl Run {
    /// The explanation of the first step that is not passed.
    fn next(&self) -> Option<&str> {
        let from = &self.0[self.0.find("Next: step ")?..];
        Some(from.rsplit_once("\nscore: ")?.0)
    }

    pub fn next_step(&self) -> Option<&str> {
        Some(self.next()?.strip_prefix("Next: step ")?.split_once(',')?.0)
    }

    /// The points earned and available; `None` if the copy does not compile.
    pub fn score(&self) -> Option<(usize, usize)> {
        let (earned, available) =
            self.0.lines().rev().find_map(|line| line.strip_prefix("score: ")?.split_once('/'))?;
        Some((earned.parse().ok()?, available.parse().ok()?))
    }
}

/// Runs the copy's steps; `None` if the run went `stale` before its end.
pub fn run_steps(
    copy: &StudentCopy,
    arguments: &[&str],
    stale: impl Fn() -> bool,
) -> Result<Option<Run>> {
    let process = Process::start(&mut copy.test(arguments), None)
        .map_err(|error| Error::new(format_args!("cannot run cargo: {error}")))?;
    let mut output = String::new();
    loop {
        match process.next_line(Instant::now() + POLL) {
            Ok(line) => output += &line,
            Err(RecvTimeoutError::Timeout) if stale() => return Ok(None),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return Ok(Some(Run(output))),
        }
    }
}

pub fn watch(args: &Args) -> Result<Exit> {
    args.operands(1)?;
    let copy = StudentCopy::here()?;
    let mut screen = Screen::default();
    writeln!(Out, "Building your copy...")?;
    loop {
        let saved = copy.snapshot();
        let stale = || copy.snapshot() != saved;
        screen.shown.clear();
        // The step being worked on first: its verdict need not wait for all the others.
        if let Some(id) = screen.current.clone() {
            let Some(run) = run_steps(&copy, &[&id], stale)? else { continue };
            match run.score() {
                Some(_) if run.next().is_none() => {
                    screen.show(&format!("Step {id} is passed. Checking the others...\n"))?
                }
                _ => screen.show_run(&run)?,
            }
        }
        let Some(run) = run_steps(&copy, &[], stale)? else { continue };
        if run.score().is_some() {
            (screen.score, screen.current) = (run.score(), run.next_step().map(String::from));
        }
        screen.show_run(&run)?;
        while !stale() {
            thread::sleep(POLL);
        }
    }
}

#[derive(Default)]
struct Screen {
    score: Option<(usize, usize)>,
    current: Option<String>,
    shown: String,
}

impl Screen {
    fn show_run(&mut self, run: &Run) -> Result<()> {
        match (run.next(), run.score()) {
            (Some(next), _) => self.show(next),
            (None, Some(_)) => self.show("Every step is passed. Well done!\n"),
            (None, None) => {
                let errors: Vec<&str> = run.0.lines().take(ERROR_LINES).collect();
                self.show(&format!("Your code does not compile yet:\n\n{}\n", errors.join("\n")))
            }
        }
    }

    fn show(&mut self, news: &str) -> Result<()> {
        let progress = self.score.map_or(String::new(), |(earned, available)| {
            let bar = "#".repeat(BAR * earned / available.max(1));
            // Again, since a long explanation pushes its heading off a small screen.
            let step = self.current.as_ref().map_or(String::new(), |id| format!(", at step {id}"));
            format!("[{bar:.<BAR$}] score: {earned}/{available}{step}\n")
        });
        let page = format!(
            "{news}\n{progress}Save a file to check again. Ctrl-C ends; `workbook hint` helps.\n"
        );
        if page != self.shown {
            let clear = if cli::colour() {
                "\x1b[2J\x1b[H"
            } else {
                "\n----------------------------------------\n"
            };
            write!(Out, "{clear}{page}")?;
            Out.flush()?;
            self.shown = page;
        }
        Ok(())
    }
}
