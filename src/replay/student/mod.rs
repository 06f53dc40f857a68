//! `--html` for the binaries of a student's copy.
//!
//! The student's search may be wrong, endless or fatal. So the binary starts itself again, and
//! that second process only *reports*, a line at a time, what the probe hears. The first reads the
//! lines and *judges* them, and writes the page however the second ends.

mod pieces;
mod place;
mod sudoku;
pub use pieces::tp_pieces;
pub use place::board;
pub use sudoku::grille;

use std::fmt::Display;
use std::io::Write;
use std::path::PathBuf;
use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};
use std::{env, fs, panic, process, thread};

use super::{Replay, is_page};
use crate::support::process::{Limit, Process};

/// Set in the second process. It also starts each line that this one reports.
const REPORTER: &str = "WORKBOOK_REPORTER";
const SILENCE: Duration = Duration::from_secs(2);
const PATIENCE: Duration = Duration::from_secs(20);
const MOST_CALLS: u64 = 250_000;
/// Deeper than any search on the largest board.
const DEEPEST: usize = 1100;

/// A command line: `[OPERAND] [--html OUT]`.
struct Request {
    operand: Option<String>,
    page: Option<PathBuf>,
}

impl Request {
    /// Reads it, for a binary that calls its operand `name`; `""` if it takes none.
    fn read(name: &str) -> Self {
        let operand = if name.is_empty() { String::new() } else { format!("[{name}] ") };
        let usage = format!(
            "In a copy, this program runs your code, and takes only: {operand}[--html OUT]"
        );
        let mut request = Self { operand: None, page: None };
        let mut words = env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
        while let Some(word) = words.next() {
            match word
                .split_once('=')
                .map_or((&word[..], None), |(flag, value)| (flag, Some(value)))
            {
                ("--html", attached) => {
                    let path = attached
                        .map(String::from)
                        .or_else(|| words.next())
                        .filter(|path| path != "-");
                    request.page =
                        Some(path.unwrap_or_else(|| refuse("--html needs a file's name")).into());
                }
                ("--help" | "-h", _) => conclude(&usage),
                ("--version", _) => {
                    conclude(concat!(env!("CARGO_PKG_NAME"), " ", env!("CARGO_PKG_VERSION")))
                }
                _ if !word.starts_with("--") && !name.is_empty() && request.operand.is_none() => {
                    request.operand = Some(word)
                }
                _ => refuse(format_args!("{word:?} is not expected. {usage}")),
            }
        }
        request
    }

    /// If a page is asked for, writes that of `search` and ends the program.
    fn replay<J: Judge>(&self, judge: impl FnOnce() -> J, search: impl FnOnce() + Send) {
        let Some(path) = &self.page else { return };
        if env::var_os(REPORTER).is_some() {
            run_as_reporter(search);
        }
        if fs::metadata(path).is_ok_and(|found| found.len() > 0) && !is_page(path) {
            refuse(format_args!(
                "{}: this file exists, and is no replay; choose another name",
                path.display()
            ));
        }
        let mut judge = judge();
        if let Some(mishap) = listen(&mut judge) {
            judge.mishap(&mishap);
        }
        let replay = judge.into_replay();
        let verdict = if replay.has_fault() {
            "It marks the first mistake."
        } else if replay.is_empty() {
            "It is empty: your search reported no move."
        } else {
            "No rule is broken in it."
        };
        if let Err(error) = crate::support::files::write(path, replay.into_page()) {
            refuse(format_args!("{}: {error}", path.display()));
        }
        conclude(format_args!("Open {} in a browser. {verdict}", path.display()));
    }
}

fn conclude(words: impl Display) -> ! {
    let _ = writeln!(std::io::stdout(), "{words}");
    process::exit(0)
}

fn refuse(cause: impl Display) -> ! {
    eprintln!("{cause}");
    process::exit(2)
}

/// Turns a reporter's lines into a replay, and looks for the first broken rule.
trait Judge {
    type Move: Copy;
    /// Takes in a line: a word, and numbers.
    fn hear(&mut self, word: &str, numbers: &[usize]);
    /// How many calls have begun and not returned.
    fn depth(&self) -> usize;
    /// The board as it now is, for the scene to show, in JSON.
    fn picture(&self) -> String;
    fn replay(&mut self) -> &mut Replay<Self::Move>;
    fn into_replay(self) -> Replay<Self::Move>;

    /// Marks a mistake, unless there was an earlier one.
    fn fault(&mut self, words: &str, picture: &str) {
        if !self.replay().has_fault() {
            let place = self.replay().insist(words, picture);
            self.replay().blame(place);
        }
    }

    /// The search did not return.
    fn mishap(&mut self, words: &str) {
        self.fault(words, &self.picture());
        self.replay().end(words.into());
    }
}

fn report(word: &str, numbers: impl IntoIterator<Item = usize>) {
    let numbers: String = numbers.into_iter().map(|number| format!(" {number}")).collect();
    if std::io::stderr().write_all(format!("{REPORTER}{word}{numbers}\n").as_bytes()).is_err() {
        process::exit(0);
    }
}

fn run_as_reporter(search: impl FnOnce() + Send) -> ! {
    panic::set_hook(Box::new(|panic| {
        report(&format!("panic {}", panic.to_string().replace('\n', " ")), [])
    }));
    // Nobody is left to end an endless loop if the judge is interrupted.
    thread::spawn(|| {
        thread::sleep(PATIENCE + SILENCE);
        process::exit(0)
    });
    thread::scope(|scope| {
        let _ = thread::Builder::new()
            .stack_size(64 << 20)
            .spawn_scoped(scope, search)
            .map(|search| search.join());
    });
    process::exit(0)
}

/// Runs the reporter past `judge`, and says what went wrong if the search does not return.
fn listen(judge: &mut impl Judge) -> Option<String> {
    let started = env::current_exe().and_then(|myself| {
        let mut command = process::Command::new(myself);
        Process::start(
            command.args(env::args_os().skip(1)).env(REPORTER, "1"),
            Some(Limit::Memory(1 << 30)),
        )
    });
    let reporter =
        started.unwrap_or_else(|error| refuse(format_args!("cannot start the search: {error}")));
    let (start, mut last_news) = (Instant::now(), Instant::now());
    let (mut calls, mut death) =
        (0, String::from("Your program ends here, before the search returns."));
    while calls <= MOST_CALLS && start.elapsed() < PATIENCE {
        let line = match reporter.next_line(last_news + SILENCE) {
            Ok(line) => line,
            Err(RecvTimeoutError::Timeout) => {
                return Some("Nothing more happens: a loop never ends.".into());
            }
            Err(RecvTimeoutError::Disconnected) => return Some(death),
        };
        let Some((_, news)) = line.trim_end().split_once(REPORTER) else {
            if line.contains("overflowed its stack") {
                death = "The stack overflows: a recursion never ends.".into();
            }
            continue;
        };
        last_news = Instant::now();
        let (word, rest) = news.split_once(' ').unwrap_or((news, ""));
        if word == "panic" {
            death = format!("Your code {rest}");
            continue;
        }
        judge.hear(
            word,
            &rest.split(' ').filter_map(|number| number.parse().ok()).collect::<Vec<_>>(),
        );
        calls += u64::from(word == "call");
        if word == "end" {
            return None;
        }
        if judge.depth() > DEEPEST {
            return Some(format!("The recursion is {DEEPEST} calls deep, and never comes back."));
        }
    }
    if calls > MOST_CALLS {
        // A long search is not a wrong one.
        judge
            .replay()
            .end(format!("The recording stops after {MOST_CALLS} calls; the search goes on."));
        return None;
    }
    Some(format!(
        "After {} s the search still runs, with few calls: does every loop end?",
        PATIENCE.as_secs()
    ))
}
