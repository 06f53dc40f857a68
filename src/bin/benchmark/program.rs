//! Running a program once, with no shell, and measuring it.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io;
use std::path::PathBuf;
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

use backtracking::input::quote;
use backtracking::support::error::{Error, InFile, Result};
use backtracking::support::process::{Process, cannot_start};
use backtracking::support::scratch::Scratch;

/// What a program may print, in megabytes, on each of its two outputs.
const MOST_OUTPUT: u64 = 200;

/// What a program works on.
pub enum Input {
    File(PathBuf),
    Number(u64),
}

/// A command, in which `{}` stands for the input.
pub struct Program {
    /// What tables and messages call it.
    pub name: String,
    path: PathBuf,
    pub arguments: Vec<String>,
}

/// A run that came to its end.
pub struct Ended {
    pub status: ExitStatus,
    /// Its standard output, then its standard error.
    pub text: String,
    pub cost: Cost,
}

impl Ended {
    /// What a program did that gave no answer, and its last words.
    pub fn failure(&self) -> String {
        let what = if self.status.success() { "gave no answer" } else { "failed" };
        let last = self.text.lines().rev().find(|line| !line.trim().is_empty());
        let last = last.map(|line| line.chars().filter(|c| !c.is_control()).take(300));
        let said = last.map_or(String::new(), |line| format!(": {}", String::from_iter(line)));
        format!("{what} ({}){said}", self.status)
    }
}

#[derive(Clone, Copy)]
pub struct Cost {
    /// By the clock, from its start to its end.
    pub time: Duration,
    /// Its peak of resident memory, where the system tells it.
    pub kilobytes: Option<u64>,
}

impl Program {
    /// One of the workbook's binaries, which lie in the same folder as this one.
    pub fn ours(binary: &str, arguments: &str) -> Result<Self> {
        let this = env::current_exe().map_err(Error::new)?;
        let path = this.with_file_name(binary).with_extension(env::consts::EXE_EXTENSION);
        if !path.is_file() {
            return Err(Error::in_file(&path, "not found; `cargo build --release` builds it"));
        }
        let arguments = arguments.split(' ').map(String::from).collect();
        Ok(Self { name: format!("{binary} (ours)"), path, arguments })
    }

    /// The program of a `--peer`.
    pub fn peer(command: &OsStr) -> Result<Self> {
        let refused =
            |why| Error::new(format_args!("--peer {}: {why}", quote(&command.to_string_lossy())));
        let text = command.to_str().ok_or_else(|| refused("this is not Unicode text"))?;
        let mut words = words(text).ok_or_else(|| refused("a quote is not closed"))?.into_iter();
        let path = PathBuf::from(words.next().ok_or_else(|| refused("the command is empty"))?);
        let name = path.file_name().unwrap_or(command).to_string_lossy().into_owned();
        Ok(Self { name, path, arguments: words.collect() })
    }

    /// Runs it on `input`. `None` if it was stopped for taking longer than `time_limit`.
    pub fn run(
        &self,
        input: &Input,
        folder: &Scratch,
        time_limit: Duration,
    ) -> Result<Option<Ended>> {
        // Files, since a pipe would make the program wait for this one to read.
        let outputs = [folder.file("stdout"), folder.file("stderr")];
        let create = |path| File::create(path).in_file(path);
        let mut command = self.command(input)?;
        command.stdout(create(&outputs[0])?).stderr(create(&outputs[1])?);

        let start = Instant::now();
        let mut process =
            Process::start_unread(&mut command).map_err(|why| self.error(cannot_start(why)))?;
        let watched = watch(&mut process, start, time_limit, &outputs);
        drop(process);
        let Some((status, cost)) = watched.map_err(|error| self.error(error))? else {
            return Ok(None);
        };
        let mut text = String::new();
        for path in &outputs {
            let bytes = fs::read(path).in_file(path)?;
            text.extend([&String::from_utf8_lossy(&bytes), "\n"]);
        }
        Ok(Some(Ended { status, text, cost }))
    }

    /// An error that is a sentence about it.
    pub fn error(&self, does: impl std::fmt::Display) -> Error {
        Error::new(format_args!("`{}` {does}", self.path.display()))
    }

    fn command(&self, input: &Input) -> Result<Command> {
        let word: OsString = match input {
            Input::File(path) => path.into(),
            Input::Number(number) => number.to_string().into(),
        };
        let mut command = Command::new(&self.path);
        for argument in &self.arguments {
            command.arg(argument.split("{}").map(OsStr::new).collect::<Vec<_>>().join(&word));
        }
        command.stdin(Stdio::null());
        if !self.arguments.iter().any(|argument| argument.contains("{}")) {
            match input {
                Input::File(path) => command.stdin(File::open(path).in_file(path)?),
                Input::Number(_) => command.arg(word),
            };
        }
        Ok(command)
    }
}

/// The words of a command, or `None` if a quote is left open. Nothing but quotes is special.
fn words(command: &str) -> Option<Vec<String>> {
    let (mut words, mut word, mut open) = (Vec::new(), None::<String>, None);
    for sign in command.chars() {
        match (sign, open) {
            ('\'' | '"', None) => {
                open = Some(sign);
                word.get_or_insert_default();
            }
            (_, Some(quote)) if sign == quote => open = None,
            (_, None) if sign.is_whitespace() => words.extend(word.take()),
            _ => word.get_or_insert_default().push(sign),
        }
    }
    words.extend(word);
    open.is_none().then_some(words)
}

/// Waits for a program to end, with an eye on its time, its memory and its output.
fn watch(
    process: &mut Process,
    start: Instant,
    time_limit: Duration,
    outputs: &[PathBuf],
) -> io::Result<Option<(ExitStatus, Cost)>> {
    let is_too_long = |path| fs::metadata(path).is_ok_and(|file| file.len() > MOST_OUTPUT << 20);
    let mut kilobytes = None;
    loop {
        let (status, time) = (process.poll()?, start.elapsed());
        if outputs.iter().any(is_too_long) {
            return Err(io::Error::other(format!("prints over the limit of {MOST_OUTPUT} MB")));
        }
        match status {
            Some(status) => return Ok(Some((status, Cost { time, kilobytes }))),
            None if time > time_limit => return Ok(None),
            // The figure goes with the process, so it is read while there is one.
            None => kilobytes = kilobytes.max(peak_kilobytes(process.id())),
        }
        // Naps grow with the run, and add at most half a percent to its time.
        thread::sleep((time / 200).min(Duration::from_millis(20)));
    }
}

/// Linux alone tells it this way.
fn peak_kilobytes(process: u32) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    line.split_whitespace().next()?.parse().ok()
}
