//! Outside a step's process: starting it, hearing it out, and judging it if it never answers.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

use super::{Outcome, STAND_INS, Step, Verdict, child, wire};
use crate::support::process::Process;

const MEMORY: &str = "-v 1000000";
const OUTPUT_KEPT: usize = 64 << 10;
/// The child gives up by itself well before, unless its watchdog is stuck too.
const LAST_RESORT: Duration = Duration::from_secs(15);

/// Runs one step. In marking, the worked solutions stand in for the functions in `stand_ins`.
pub fn run(step: &Step, stand_ins: &[&str], echo: bool) -> Outcome {
    let started = std::env::current_exe().and_then(|myself| {
        let mut command = Process::limited(myself, MEMORY);
        command.args([child::RUN, step.id]).env(STAND_INS, stand_ins.join(" "));
        // With glibc, each thread would otherwise reserve a large part of the memory allowed.
        Process::start(command.env("MALLOC_ARENA_MAX", "2").env("RUST_BACKTRACE", "0"))
    });
    match started {
        Ok(process) => hear_out(process, echo),
        Err(error) => Outcome::new(Verdict::Crashed, format!("the step could not start: {error}")),
    }
}

fn hear_out(mut process: Process, echo: bool) -> Outcome {
    let token = format!("{:016x}", RandomState::new().hash_one("token"));
    process.tell(&token);
    let deadline = Instant::now() + LAST_RESORT;
    let (mut input, mut output, mut last_words) =
        (String::new(), String::new(), [String::new(), String::new()]);
    let (verdict, reason) = loop {
        let line = match process.next_line(deadline) {
            Ok(line) => line,
            Err(RecvTimeoutError::Timeout) => break (Verdict::TooSlow, "it never answers".into()),
            Err(_) => break (Verdict::Crashed, cause_of_death(&mut process, &last_words.concat())),
        };
        let (text, message) = line.split_once(&token).unwrap_or((&line, ""));
        if echo {
            let _ = io::stdout().write_all(text.as_bytes());
        }
        output.extend(text.chars().take(OUTPUT_KEPT.saturating_sub(output.len())));
        if message.is_empty() {
            last_words.swap(0, 1);
            last_words[1] = line;
            continue;
        }
        match &wire::unpack(message).iter().map(String::as_str).collect::<Vec<_>>()[..] {
            ["trying", next] => (input, output) = (next.to_string(), String::new()),
            ["listen"] => output.clear(),
            ["repeat"] => process.tell(&wire::pack(&[&std::mem::take(&mut output)])),
            ["verdict", word, reason] => {
                break (Verdict::from_word(word).unwrap_or(Verdict::Crashed), reason.to_string());
            }
            _ => {}
        }
    };
    Outcome { verdict, reason, input, output }
}

fn cause_of_death(process: &mut Process, last_words: &str) -> String {
    if last_words.contains("stack overflow") || last_words.contains("overflowed its stack") {
        return "stack overflow: does each recursive call come closer to a case that stops?".into();
    }
    if last_words.contains("memory allocation of") {
        return "out of memory: does something grow for ever?".into();
    }
    match process.status().and_then(|status| status.code()) {
        Some(code) => format!("it ended the process, with code {code}, instead of returning"),
        None => "the process died before the step was over".into(),
    }
}
