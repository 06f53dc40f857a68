//! A command that is interrupted, or that fails, loses nothing and leaves nothing.
#![cfg(unix)]

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use crate::common::{Ran, Scratch, binary, files_under, finish};
use crate::desk::Desk;

const FILE: &str = "src/tp/sudoku.rs";

/// Runs `workbook` where no file may grow past 512 bytes, as on a disk that is full.
fn on_a_full_disk(folder: &Path, args: &[&str]) -> Ran {
    let mut shell = Command::new("sh");
    shell.args(["-c", "trap '' XFSZ; ulimit -f 1; exec \"$0\" \"$@\""]).arg(binary("workbook"));
    finish(shell.args(args).current_dir(folder), b"")
}

fn is_a_draft(path: &Path) -> bool {
    path.file_name().unwrap().to_string_lossy().starts_with(".draft")
}

#[test]
fn a_new_that_fails_leaves_no_folder() {
    let scratch = Scratch::new();
    fs::create_dir(scratch.path("empty")).unwrap();
    for name in ["copy", "deep/er/copy", "empty"] {
        on_a_full_disk(&scratch.0, &["new", name]).assert_refused(&[name]);
        assert_eq!(fs::read_dir(&scratch.0).unwrap().count(), 1, "{name}");
        assert_eq!(fs::read_dir(scratch.path("empty")).unwrap().count(), 0, "{name}");
    }
}

#[test]
fn a_reset_that_fails_changes_nothing() {
    let scratch = Scratch::new();
    let desk = Desk::new(&scratch, "copy", "1");
    let work = desk.write("suivant", "None // an evening's work").read(FILE);
    let before = files_under(&desk.root);
    on_a_full_disk(&desk.root, &["reset", "suivant"]).assert_refused(&["suivant"]);
    assert_eq!((desk.read(FILE), files_under(&desk.root)), (work, before));
}

#[test]
#[ignore = "interrupts a command 150 times"]
fn an_interrupted_reset_loses_nothing() {
    const TRIES: u32 = 150;
    let scratch = Scratch::new();
    let desk = Desk::new(&scratch, "copy", "1");
    let blank = desk.read(FILE);
    let work = desk.write("suivant", "None // an evening's work").read(FILE);
    let start = Instant::now();
    assert_eq!(desk.workbook(&["reset", "suivant"]).code, 0);
    let (duration, backups) = (start.elapsed(), desk.root.join(".workbook/backups"));
    for attempt in 0..TRIES {
        desk.edit(FILE, |_| work.clone());
        fs::remove_dir_all(&backups).unwrap();
        fs::create_dir(&backups).unwrap();
        let mut reset = desk.command(binary("workbook"));
        let mut child = reset.args(["reset", "suivant"]).stdout(Stdio::null()).spawn().unwrap();
        std::thread::sleep(duration * attempt / TRIES);
        let signal = ["-INT", "-TERM", "-KILL"][attempt as usize % 3];
        let kill = format!("kill {signal} {}", child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        child.wait().unwrap();

        let drafts: Vec<PathBuf> =
            files_under(&desk.root).into_iter().filter(|path| is_a_draft(path)).collect();
        // No program can tidy up after that last signal.
        assert!(drafts.is_empty() || signal == "-KILL", "{signal} left {drafts:?}");
        drafts.iter().for_each(|draft| fs::remove_file(draft).unwrap());
        let saved: Vec<String> =
            files_under(&backups).iter().map(|path| fs::read_to_string(path).unwrap()).collect();
        assert!(saved.iter().all(|text| *text == work), "{signal} cut the backup short");
        let now = desk.read(FILE);
        assert!(now == work || (now == blank && saved.len() == 1), "{signal} left:\n{now}");
    }
}
