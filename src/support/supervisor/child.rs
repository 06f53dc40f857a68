//! Inside a step's process: what a step's body may call, and how its verdict gets out.
//!
//! Messages to the parent share standard output with the student's prints. Each starts with a
//! token that came by standard input before any of the student's code ran, so no print and no
//! early exit passes for a verdict.

use std::fmt::Display;
use std::io::{self, Write};
use std::panic::{self, PanicHookInfo};
use std::process::{self, ExitCode};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use super::{Step, Verdict, wire};
use crate::support::random::Random;

/// The first argument of a step's process. The second is the step's id.
pub const RUN: &str = "--run-step";

/// The same everywhere, and enough for a recursion down the rooks' 40320 lists.
const STACK: usize = 64 << 20;

/// Time is counted in naps of a watchdog, which stretch when the machine is busy.
const NAP: Duration = Duration::from_millis(50);
const NAPS_WITHOUT_PROGRESS: u32 = 40;
const NAPS_IN_ALL: u32 = 200;

static TOKEN: OnceLock<String> = OnceLock::new();
/// Goes up with each new input and each call counted: a sign of life.
static PULSE: AtomicU64 = AtomicU64::new(0);

/// Says which input comes next. Any failure, even a crash or an endless loop, will show it.
///
/// Try small inputs first, so that the one shown is the smallest.
pub fn trying(input: impl Display) {
    PULSE.fetch_add(1, Relaxed);
    send(&["trying", &input.to_string()]);
}

/// Random inputs for a step: the same at each run, unless `WORKBOOK_SEED` asks for others.
/// Each step passes a `stream` of its own, so that no two try the same inputs.
pub fn seeded(stream: u64) -> Random {
    let seed = std::env::var("WORKBOOK_SEED").ok().and_then(|seed| seed.parse().ok());
    Random::new(stream ^ seed.map_or(0, |seed| Random::new(seed).bits()))
}

/// What `print` prints.
pub fn printed(print: impl FnOnce()) -> String {
    send(&["listen"]);
    print();
    send(&["repeat"]);
    receive()
}

/// The calls that a search may still make. Past them the step ends as too slow, on any machine.
pub struct Budget {
    allowed: u64,
    spent: u64,
    advice: &'static str,
}

impl Budget {
    /// So many calls; the `advice` says what usually makes a search overspend.
    pub fn new(calls: u64, advice: &'static str) -> Self {
        Self { allowed: calls, spent: 0, advice }
    }

    /// Counts a call.
    pub fn spend(&mut self) {
        PULSE.fetch_add(1, Relaxed);
        self.spent += 1;
        if self.spent > self.allowed {
            conclude(
                Verdict::TooSlow,
                &format!("more than {} calls: {}", self.allowed, self.advice),
            );
        }
    }
}

pub fn run(steps: &[&Step], ids: &[String]) -> ExitCode {
    let Some(step) = steps.iter().find(|step| ids.iter().any(|id| id == step.id)) else {
        return ExitCode::from(2);
    };
    TOKEN.get_or_init(receive);
    panic::set_hook(Box::new(judge_panic));
    let check = step.check;
    let started = thread::Builder::new().stack_size(STACK).spawn(move || {
        check();
        conclude(Verdict::Passed, "")
    });
    if let Err(error) = started {
        conclude(Verdict::Crashed, &format!("the step could not start: {error}"));
    }
    keep_watch()
}

fn keep_watch() -> ! {
    let (mut last_pulse, mut still) = (0, 0);
    for _ in 0..NAPS_IN_ALL {
        thread::sleep(NAP);
        let pulse = PULSE.load(Relaxed);
        still = if pulse == last_pulse { still + 1 } else { 0 };
        last_pulse = pulse;
        if still == NAPS_WITHOUT_PROGRESS {
            let seconds = (NAP * still).as_secs();
            conclude(
                Verdict::TooSlow,
                &format!("no answer after {seconds} s: does every loop end?"),
            );
        }
    }
    conclude(
        Verdict::TooSlow,
        &format!(
            "still running after {} s; if it prints a lot, try without",
            (NAP * NAPS_IN_ALL).as_secs()
        ),
    )
}

/// A failed assert of the step is a wrong answer. Any other panic is the student's.
fn judge_panic(panic: &PanicHookInfo<'_>) {
    let payload = panic.payload();
    let owned = payload.downcast_ref::<String>().map(String::as_str);
    let message = owned.or(payload.downcast_ref::<&str>().copied()).unwrap_or("a panic");
    let (file, line) = panic.location().map_or(("", 0), |place| (place.file(), place.line()));
    let file = file.replace('\\', "/");
    if let Some(task) = message.strip_prefix("not yet implemented") {
        conclude(Verdict::ToDo, &format!("{}\n{file}:{line}", task.trim_start_matches(": ")));
    } else if file.starts_with("tests/steps/") || file.contains("/tests/steps/") {
        conclude(Verdict::Wrong, &in_plain_words(message));
    }
    conclude(Verdict::Crashed, &format!("{message}\n{file}:{line}"));
}

/// Rewords the message of `assert_eq!(came, expected)`.
fn in_plain_words(message: &str) -> String {
    let reworded = message.strip_prefix("assertion `left == right` failed").and_then(|rest| {
        let (advice, sides) = rest.split_once("\n  left: ")?;
        let (came, expected) = sides.split_once("\n right: ")?;
        Some(format!("expected: {expected}\ngot:      {came}\n{}", advice.trim_start_matches(": ")))
    });
    reworded.as_deref().unwrap_or(message).trim_end().into()
}

fn conclude(verdict: Verdict, reason: &str) -> ! {
    send(&["verdict", verdict.word(), reason]);
    process::exit(0)
}

fn send(fields: &[&str]) {
    let token = TOKEN.get().map_or("", String::as_str);
    let mut stdout = io::stdout().lock();
    let line = format!("{token}{}\n", wire::pack(fields));
    if stdout.write_all(line.as_bytes()).and_then(|()| stdout.flush()).is_err() {
        // The parent is gone.
        process::exit(2);
    }
}

fn receive() -> String {
    let mut line = String::new();
    let _ = io::stdin().read_line(&mut line);
    wire::unpack(&line).swap_remove(0)
}
