//! A step under a debugger.
//!
//! A debugger does not follow a step into its own process. So the step first runs as usual, which
//! tells the input that fails, and then again in the debugger's process. That second run calls
//! `before_the_failing_input` when it gets there: a debugger stops at it, and only then sets its
//! breakpoint in the student's function.

use std::process::{Command, ExitCode};
use std::{env, fs};

use super::finding::{Finding, RUN_STEP, Verdict};
use super::plan::Step;
use super::sources::sources;
use super::supervisor::{rehearse, transcribe};
use crate::support::process::hand_over;

const AT_THE_FAILING_INPUT: &str =
    r"tbreak given::runner::supervisor::child::before_the_failing_input";
const GDB: &str = "rust-gdb";
const LLDB: &str = "rust-lldb";

/// A step, with what its first run found.
struct FirstRun<'a> {
    step: &'a Step,
    /// Empty if it is passed.
    failing_input: String,
    reason: String,
    prints: Vec<String>,
}

/// The first of `steps` that is written and fails, or else the first.
fn first_run<'a>(steps: &[&'a Step]) -> Option<FirstRun<'a>> {
    let myself = env::current_exe().unwrap_or_default();
    let mut first = None;
    for &step in steps {
        let (outcome, prints) = transcribe(Command::new(&myself).args([RUN_STEP, step.id]));
        let failing_input = outcome.input.clone();
        let finding = Finding::Ran(outcome);
        let reason = finding.reason();
        if !matches!(finding.verdict(), Verdict::Passed | Verdict::ToDo) {
            return Some(FirstRun { step, failing_input, reason, prints });
        }
        first.get_or_insert(FirstRun { step, failing_input: String::new(), reason, prints });
    }
    first
}

/// `--in-process`: runs the step that fails where a debugger can see it.
pub fn run_in_process(steps: &[&Step]) -> ExitCode {
    let Some(FirstRun { step, failing_input, reason, prints }) = first_run(steps) else {
        return ExitCode::SUCCESS;
    };
    if rehearse(step.check, (failing_input, reason), prints) {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    }
}

/// Whether a debugger runs this process. Only Linux tells.
pub fn is_attached() -> bool {
    let tracer = || {
        let status = fs::read_to_string("/proc/self/status").ok()?;
        let number = status.lines().find_map(|line| line.strip_prefix("TracerPid:"))?.trim();
        fs::read_to_string(format!("/proc/{number}/comm")).ok()
    };
    tracer().is_some_and(|name| name.contains("gdb") || name.contains("lldb"))
}

/// `--debug`: opens a debugger, stopped in the student's function on the input that fails.
pub fn open(steps: &[&Step]) -> ExitCode {
    let Some(FirstRun { step, failing_input, .. }) = first_run(steps) else {
        return ExitCode::SUCCESS;
    };
    let Step { id, function, .. } = step;
    let fails = !failing_input.is_empty();
    if !fails {
        eprintln!("Step {id} fails on no input, so the debugger stops at the first.");
    }
    let debugger = if cfg!(target_os = "macos") { LLDB } else { GDB };
    let mut command = Command::new(debugger);
    let (quietly, each_line, then_the_program) =
        if debugger == GDB { ("-q", "-ex", "--args") } else { ("-Q", "-o", "--") };
    for line in script(debugger, function, fails) {
        command.args([each_line, &line]);
    }
    let myself = env::current_exe().unwrap_or_default();
    command.args([quietly, then_the_program]).arg(&myself).args([id, "--in-process"]);
    hand_over(&mut command).unwrap_or_else(|error| {
        let program = myself.display();
        eprintln!(
            "cannot start {debugger}: {error}\n\
             In another debugger, run {program} with the arguments `{id} --in-process`.\n\
             Break at `before_the_failing_input`, and once there, in `{function}`."
        );
        ExitCode::from(2)
    })
}

/// The commands that bring `debugger` into `function`: on the failing input, if it `fails`.
fn script(debugger: &str, function: &str, fails: bool) -> Vec<String> {
    let breakpoints = definitions(function).into_iter().map(|place| format!("b {place}"));
    let mut lines = Vec::new();
    if debugger == GDB {
        lines.extend([
            r"set print thread-events off".into(),
            r"set print inferior-events off".into(),
        ]);
    }
    if fails {
        lines.extend([AT_THE_FAILING_INPUT.into(), "run".into()]);
    }
    lines.extend(breakpoints);
    lines.push(if fails { "continue" } else { "run" }.into());
    lines
}

/// Each `FILE:LINE` at which a function of this name starts. Unlike a name, it suits any debugger,
/// and a generic function too.
fn definitions(function: &str) -> Vec<String> {
    let openings = [format!(r"fn {function}("), format!(r"fn {function}<")];
    let mut places = Vec::new();
    for (path, text) in sources() {
        let opens = |line: &str| openings.iter().any(|opening| line.contains(opening));
        let lines = (1..).zip(text.lines()).filter(|(_, line)| opens(line));
        places.extend(lines.map(|(number, _)| format!("{}:{number}", path.display())));
    }
    places
}
