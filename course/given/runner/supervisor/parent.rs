//! Outside the child: starting it, hearing it out, and finding the cause if it dies.

use std::hash::{BuildHasher, RandomState};
use std::ops::ControlFlow;
use std::process::Command;
use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

use super::record::{Ending, Record};
use super::wire;
use crate::support::process::{Limit, Process};

const MEMORY: Limit = Limit::Memory(1 << 30);
const OUTPUT_KEPT: usize = 64 << 10;
/// On the clock. The child's own watchdog acts long before, unless the code mostly sleeps.
const LAST_RESORT: Duration = Duration::from_secs(180);
/// How long a child that has announced its death may stay silent. Wine ends only its thread.
const DYING: Duration = Duration::from_secs(3);

/// What came of a run.
#[derive(Clone, Debug, PartialEq)]
pub struct Outcome {
    /// How it ended.
    pub ending: Ending,
    /// The input under trial at that moment.
    pub input: String,
    /// The start of what the code printed on that input.
    pub output: String,
}

/// Runs `command`, a program that calls [`serve`](super::serve), to its end.
///
/// `hear` is given each event that it reports, and may break it off. `echo` is given its prints.
pub fn supervise(
    command: &mut Command,
    hear: &mut dyn FnMut(&str, &[usize]) -> ControlFlow<()>,
    echo: &mut dyn FnMut(&str),
) -> Outcome {
    converse(command, hear, echo, &mut |_| {})
}

/// Runs `command`, and also gives what each of its calls of [`printed`](super::printed) was told.
/// That is all that [`rehearse`](super::rehearse) needs to run the same code without a parent.
pub fn transcribe(command: &mut Command) -> (Outcome, Vec<String>) {
    let mut prints = Vec::new();
    let mut keep = |text: &str| prints.push(text.into());
    let outcome = converse(command, &mut |_, _| ControlFlow::Continue(()), &mut |_| {}, &mut keep);
    (outcome, prints)
}

fn converse(
    command: &mut Command,
    hear: &mut dyn FnMut(&str, &[usize]) -> ControlFlow<()>,
    echo: &mut dyn FnMut(&str),
    repeated: &mut dyn FnMut(&str),
) -> Outcome {
    let (mut input, mut output) = (String::new(), String::new());
    // With glibc, each thread would otherwise reserve a large part of the memory allowed.
    command.env("MALLOC_ARENA_MAX", "2").env("RUST_BACKTRACE", "0");
    // A sanitizer reserves terabytes of addresses, and keeps to a limit of its own.
    let is_sanitized = command.get_envs().any(|(name, _)| name == "ASAN_OPTIONS");
    let mut child = match Process::start(command, (!is_sanitized).then_some(MEMORY)) {
        Ok(child) => child,
        Err(error) => {
            return Outcome { ending: Ending::NotStarted(error.to_string()), input, output };
        }
    };
    let token = format!("{:016x}", RandomState::new().hash_one("token"));
    child.tell(&token);
    let (deadline, mut fatal) = (Instant::now() + LAST_RESORT, None);
    let ending = loop {
        let limit = if fatal.is_some() { deadline.min(Instant::now() + DYING) } else { deadline };
        let line = match child.next_line(limit) {
            Ok(line) => line,
            Err(RecvTimeoutError::Timeout) => break fatal.unwrap_or(Ending::Waiting),
            Err(RecvTimeoutError::Disconnected) => {
                let code = child.status().and_then(|status| status.code());
                break fatal.unwrap_or(Ending::Exited(code));
            }
        };
        let (text, record) = line.split_once(&token).unwrap_or((&line, ""));
        if !text.is_empty() {
            echo(text);
            fatal = fatal.or_else(|| announced_death(text));
            if fatal.is_none() {
                output.extend(text.chars().take(OUTPUT_KEPT.saturating_sub(output.len())));
            }
        }
        match Some(record).filter(|record| !record.is_empty()).and_then(Record::from_line) {
            Some(Record::Trying(next)) => (input, output, fatal) = (next, String::new(), None),
            Some(Record::Listen) => output.clear(),
            Some(Record::Repeat) => {
                repeated(&output);
                child.tell(&wire::pack(&[&std::mem::take(&mut output)]));
            }
            Some(Record::Event(word, numbers)) if hear(&word, &numbers).is_break() => {
                break Ending::BrokenOff;
            }
            Some(Record::End(ending)) => break ending,
            Some(Record::Event(..)) | None => {}
        }
    };
    Outcome { ending, input, output }
}

/// Rust's runtime prints one of these before it aborts, and lets no code of ours run.
fn announced_death(text: &str) -> Option<Ending> {
    if text.contains(r"has overflowed its stack") {
        Some(Ending::StackOverflow)
    } else {
        text.contains(r"memory allocation of").then_some(Ending::OutOfMemory)
    }
}
