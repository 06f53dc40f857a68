//! The `#[test]` functions that a student writes beside their own.
//!
//! `cargo test NAME` runs the library's tests before the steps. Rust's usual harness would then
//! print `test result: ok. 0 passed` above a step that fails. So a copy's library has no harness,
//! and starts here. The usual harness is built and run only if it has something to run.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::{Command, ExitCode};
use std::{env, fs, io};

use super::sources::sources;
use crate::support::process::hand_over;

/// The flags that only the steps know, and that the usual harness would refuse.
const FOR_THE_STEPS: [&str; 4] = ["--fail-fast", "--records", "--debug", "--in-process"];

/// The `main` of a copy's library, when it is run as a test.
pub fn own_tests() -> ExitCode {
    let is_for_us = |word: &OsString| FOR_THE_STEPS.iter().all(|flag| word != flag);
    let words: Vec<OsString> = env::args_os().skip(1).collect();
    // The steps ask this build which tests there are, so an old one must not stay.
    let _ = fs::remove_file(harness());
    let has_tests = sources().iter().any(|(_, text)| text.contains("#[test]"));
    if !has_tests || !words.iter().all(is_for_us) {
        return ExitCode::SUCCESS;
    }
    build_and_run(&words).unwrap_or_else(|error| {
        eprintln!("cannot run your own tests: {error}");
        ExitCode::from(2)
    })
}

fn build_and_run(words: &[OsString]) -> io::Result<ExitCode> {
    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
    rustc.args(["--test", "--edition=2024", "--crate-name=backtracking", "--cfg=lessons_only"]);
    if !rustc.args(["-g", "-Awarnings", "src/lib.rs", "-o"]).arg(harness()).status()?.success() {
        return Ok(ExitCode::FAILURE);
    }
    if !any_is_chosen_by(words) {
        return Ok(ExitCode::SUCCESS);
    }
    hand_over(Command::new(harness()).args(words))
}

/// Where the build with the usual harness is: above the folders in which Cargo builds its tests.
fn harness() -> PathBuf {
    let myself = env::current_exe().unwrap_or_default();
    myself.with_file_name("../own-tests").with_extension(env::consts::EXE_EXTENSION)
}

/// Whether the harness, given these words, would run a test. If it refuses them, it will say why.
fn any_is_chosen_by(words: &[OsString]) -> bool {
    let words = words.iter().filter(|word| *word != "--list");
    Command::new(harness()).arg("--list").args(words).output().is_ok_and(|listing| {
        let text = String::from_utf8_lossy(&listing.stdout);
        !listing.status.success() || text.contains(r": test") || text.contains(r#""discovered""#)
    })
}

/// Whether `filter` names one of them.
pub fn have(filter: &str, exact: bool) -> bool {
    let words = [filter, "--exact"].map(OsString::from);
    any_is_chosen_by(&words[..1 + usize::from(exact)])
}

/// Whether `filter` names a function of `tests/mine.rs`, which Cargo runs only when it is named.
pub fn mine_has(filter: &str) -> bool {
    let text = fs::read_to_string("tests/mine.rs").unwrap_or_default();
    text.lines().filter_map(|line| line.strip_prefix(r"fn ")).any(|name| name.contains(filter))
}
