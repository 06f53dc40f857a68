//! No command waits in silence, aborts for want of memory, or loses its output.
#![cfg(unix)]

use std::io::{BufRead, BufReader, Read};
use std::process::{Command, Stdio};
use std::sync::mpsc::channel;
use std::thread;
use std::time::Duration;

use crate::common::{Ran, Scratch, binary, finish};

const GRID: &str =
    "530070000600195000098000060800060003400803001700020006060000280000419005000080079";

/// Runs a line of `sh`, in which `"$0"` is the binary and `"$1"` the file.
fn in_shell(line: &str, program: &str, file: &str) -> Ran {
    finish(Command::new("sh").args(["-c", line]).arg(binary(program)).arg(file), b"")
}

/// The lines of an endless command on both outputs, until each of `awaited` has been in one.
fn lines_until(program: &str, args: &[&str], awaited: &[&str]) -> Vec<String> {
    let mut command = Command::new(binary(program));
    let mut child =
        command.args(args).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let (sender, heard) = channel();
    let outputs: [Box<dyn Read + Send>; 2] =
        [Box::new(child.stdout.take().unwrap()), Box::new(child.stderr.take().unwrap())];
    for output in outputs {
        let sender = sender.clone();
        thread::spawn(move || {
            BufReader::new(output).lines().try_for_each(|line| sender.send(line))
        });
    }
    let mut lines: Vec<String> = Vec::new();
    let has_all = |lines: &[String]| awaited.iter().all(|words| lines.concat().contains(words));
    while !has_all(&lines) {
        let Ok(line) = heard.recv_timeout(Duration::from_secs(60)) else { break };
        lines.push(line.unwrap());
    }
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(has_all(&lines), "{program} {args:?}: {lines:#?}");
    lines
}

#[test]
#[ignore = "each command runs for two seconds"]
fn answers_come_before_an_endless_count_which_is_named() {
    let folder = Scratch::new();
    let file =
        folder.write("grids.txt", format!("{GRID}\n{GRID}\n{GRID}\n{}\n{GRID}\n", ".".repeat(81)));
    for flags in [["--threads", "1"], ["--threads", "2"], ["--method", "dlx"]] {
        let awaited =
            ["line 4: this is taking long", "solutions so far", "--limit", "not end in a day"];
        let lines = lines_until("sudoku", &[&[&file, "--count"], &flags[..]].concat(), &awaited);
        assert_eq!(lines.iter().filter(|line| *line == "1").count(), 3, "{lines:#?}");
    }
}

#[test]
#[ignore = "each command runs for a second"]
fn a_hopeless_count_is_warned_of() {
    let folder = Scratch::new();
    let large = folder.write("large.txt", "25 25 25\ng sudoku\n");
    let chain: String = (1..=118).map(|k| format!("{k} {} {} 0\n", k + 1, k + 2)).collect();
    let formula = folder.write("chain.cnf", format!("p cnf 120 118\n{chain}"));
    for (program, args) in [
        ("sudoku", &[&*".".repeat(81), "--count"][..]),
        ("sudoku", &[&large, "--count"]),
        ("sat", &[&formula, "--count", "--method", "cdcl"]),
        ("cover", &["--example", "queens", "32", "--count"]),
        ("cover", &["--example", "langford", "25", "--method", "links"]),
    ] {
        lines_until(program, args, &["warning: this search has about 10^", "not end in a day"]);
    }
}

#[test]
#[ignore = "it runs for two seconds"]
fn a_long_enumeration_names_the_quick_way_to_count() {
    lines_until("kings", &["4x32", "--threads", "1"], &["kings: this is taking long", "--count"]);
}

#[test]
fn an_output_that_cannot_be_written_is_an_error() {
    let folder = Scratch::new();
    let file = folder.write("kept.txt", "kept");
    for (program, args) in [("queens", "4"), ("queens", ""), ("sudoku", GRID), ("sat", "")] {
        let ran = in_shell(&format!("\"$0\" {args} 1<\"$1\""), program, &file);
        ran.assert_refused(&["cannot write the output"]);
    }
    let piped = in_shell("\"$0\" 12 --all | head -n 1", "queens", "");
    assert_eq!((piped.code, &*piped.err), (0, ""));
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "its files are large"]
fn what_is_too_large_is_refused_before_memory_runs_out() {
    let folder = Scratch::new();
    let confined = |program, flags: &str, text: &str| {
        let line = format!("ulimit -v 300000; exec \"$0\" \"$1\" {flags}");
        in_shell(&line, program, &folder.write("large", text))
    };
    for flags in ["--limit 1 --no-presolve", "--limit 1 --method dlx", "--dimacs -"] {
        let ran = confined("sudoku", flags, "144 144 144\ng sudoku\n");
        ran.assert_refused(&["over the limit of"]);
    }
    confined("sat", "", "p cnf 10000000 1\n1 2 3 0\n").assert_refused(&["limit of memory"]);
    let names: String = (0..=2_000_000).map(|number| format!("item{number} ")).collect();
    confined("cover", "", &names).assert_refused(&["line 1", "limit of 2000000 items"]);
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "it fills the memory that it is given"]
fn under_any_cap_on_memory_a_cover_is_solved_or_refused() {
    let folder = Scratch::new();
    let file = folder.write("large.dlx", format!("a b c d\n{}", "a b c d\n".repeat(1_000_000)));
    for work in ["--example partitions 20 --limit 1", "\"$1\" --limit 1", "\"$1\" --count"] {
        let codes = [30_000, 60_000, 204_800, 2_000_000].map(|cap| {
            let ran = in_shell(&format!("ulimit -v {cap}; exec \"$0\" {work}"), "cover", &file);
            if ran.code != 0 {
                ran.assert_refused(&["cover: ", "MB more, over the limit of memory"]);
            }
            ran.code
        });
        assert_eq!((codes[0], codes[3]), (2, 0), "{work}");
    }
}
