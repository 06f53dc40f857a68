//! The process of a step in C. It is `workbook` itself, under the supervisor, and starts the
//! student's program, confined.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::mpsc::RecvTimeoutError;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};
use std::{env, fs};

use backtracking::support::process::{Limit, POLL, Process};

use crate::confinement::{Confinement, Rights, Role};
use crate::grade::STAND_INS;
use crate::runner::supervisor::{Ending, conclude, sign_of_life};
use crate::runner::{self, TOO_MANY_CALLS};

/// The variables that name the student's program, and say that it is not to be confined.
pub const PROGRAM: &str = "WORKBOOK_C_PROGRAM";
pub const UNCONFINED: &str = "WORKBOOK_C_UNCONFINED";
/// The sanitizers' options. The steps look for leaks themselves, and `crash` finds the lines.
pub const SANITIZERS: [(&str, &str); 2] = [
    ("ASAN_OPTIONS", "detect_leaks=0:symbolize=0:hard_rss_limit_mb=1024:handle_abort=1"),
    ("UBSAN_OPTIONS", "symbolize=0:print_summary=1:report_error_type=1"),
];
/// The first line of a sanitizer's report holds one of these. The rule is 65 signs long.
const REPORT_STARTS: [&str; 3] = [
    "Sanitizer",
    ": runtime error: ",
    "=================================================================\n",
];
/// What starts a line of the driver's, as `course/c/driver.c` has it.
pub const RECORD: char = '\u{1}';
/// The processor time for one request, or one run, as there.
pub const SECONDS: u64 = 2;
/// On the clock. Only a program that sleeps comes near it.
const PATIENCE: Duration = Duration::from_secs(40);
const OUTPUT_KEPT: usize = 1 << 16;

static DRIVER: Mutex<Option<Process>> = Mutex::new(None);

/// If this process is that of a step in C, runs the step and ends.
pub fn run_if_asked() {
    if env::var_os(PROGRAM).is_some() {
        runner::serve_step(crate::c_steps::check_of);
    }
}

fn command() -> Command {
    let program = PathBuf::from(env::var_os(PROGRAM).unwrap_or_default());
    let confinement = match env::var_os(UNCONFINED) {
        Some(_) => Confinement::Off,
        None => Confinement::On { toolchain: Vec::new() },
    };
    let home = env::current_dir().unwrap_or_default();
    confinement
        .command(&program, &Rights { role: Role::Program, home: &home, read: &[], write: &[] })
}

fn started(process: std::io::Result<Process>) -> Process {
    process.unwrap_or_else(|why| conclude(Ending::NotStarted(why.to_string())))
}

/// Its next line; `None` once it has ended.
fn next_line(process: &Process, deadline: Instant) -> Option<String> {
    loop {
        sign_of_life();
        match process.next_line(Instant::now() + POLL) {
            Err(RecvTimeoutError::Timeout) if Instant::now() > deadline => {
                conclude(Ending::Waiting)
            }
            Err(RecvTimeoutError::Timeout) => {}
            line => return line.ok(),
        }
    }
}

/// A step tries no smaller input after this: each could take as long.
fn too_slow() -> ! {
    conclude(Ending::OverBudget(0, TOO_MANY_CALLS.into()))
}

/// Makes the next request the first of a new process.
pub fn restart() {
    DRIVER.lock().unwrap_or_else(PoisonError::into_inner).take();
}

/// Has the driver call `function`, which takes this `kind` of input, and gives its rows of numbers.
/// What the function prints, this process prints.
pub fn ask(kind: &str, function: &str, numbers: impl IntoIterator<Item = usize>) -> Vec<Vec<i64>> {
    let running = DRIVER.lock().unwrap_or_else(PoisonError::into_inner).take();
    let mut driver = running.unwrap_or_else(|| {
        let stand_ins = (STAND_INS, env::var_os(STAND_INS).unwrap_or_default());
        started(Process::start(command().envs(SANITIZERS).envs([stand_ins]), None))
    });
    let numbers = String::from_iter(numbers.into_iter().map(|number| format!(" {number}")));
    driver.tell(&format!("{kind} {function}{numbers}"));
    let (deadline, mut rows) = (Instant::now() + PATIENCE, Vec::new());
    let (mut printed, mut report) = (String::new(), String::new());
    while let Some(line) = next_line(&driver, deadline) {
        let (text, record) = line.split_once(RECORD).unwrap_or((&line, ""));
        if !report.is_empty() || REPORT_STARTS.iter().any(|start| text.contains(start)) {
            report += text;
        } else if printed.len() < OUTPUT_KEPT {
            printed += text;
        }
        match record.split_whitespace().collect::<Vec<_>>()[..] {
            [] => {}
            ["row", ref numbers @ ..] => {
                rows.push(numbers.iter().flat_map(|it| it.parse()).collect())
            }
            ["done"] => {
                print!("{printed}");
                *DRIVER.lock().unwrap_or_else(PoisonError::into_inner) = Some(driver);
                return rows;
            }
            ["slow"] => too_slow(),
            _ => report = format!("{RECORD}{record}"),
        }
    }
    print!("{printed}");
    match report.is_empty() {
        true => conclude(Ending::Exited(driver.status().and_then(|status| status.code()))),
        // The parent puts the report into words.
        false => conclude(Ending::Crashed(report)),
    }
}

/// What the project's program prints, when it is run on a file of this `text`.
pub fn run_on(text: &str) -> String {
    let file = Path::new("grid.txt");
    fs::write(file, text).unwrap_or_else(|why| conclude(Ending::NotStarted(why.to_string())));
    let mut command = command();
    command.arg(file).stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut program =
        started(Process::start_redirected(&mut command, Some(Limit::Seconds(SECONDS))));
    let (deadline, mut printed) = (Instant::now() + PATIENCE, String::new());
    while let Some(line) = next_line(&program, deadline) {
        printed.extend((printed.len() < OUTPUT_KEPT).then_some(line));
    }
    // At its limit the system kills it, with the signal that no program can catch.
    match program.status().map(|status| (status.code(), status.to_string())) {
        Some((Some(_), _)) => printed,
        Some((None, status)) if status.contains("SIGKILL") => too_slow(),
        _ => conclude(Ending::Exited(None)),
    }
}
