//! `workbook watch`, and what Ctrl-C leaves of a run.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::thread;
use std::time::Duration;

use crate::common::{Scratch, binary};
use crate::desk::{Desk, exercise};

const PATIENCE: Duration = Duration::from_secs(120);
const SUDOKU: &str = "src/tp/sudoku.rs";

struct Watcher {
    child: Child,
    lines: Receiver<String>,
}

impl Watcher {
    fn start(command: &mut Command) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (sender, lines) = channel();
        let output = BufReader::new(child.stdout.take().unwrap());
        thread::spawn(move || {
            output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Self { child, lines }
    }

    /// Reads up to a line with each of these `words` in turn, and gives all that was read.
    #[track_caller]
    fn shows(&self, words: &[&str]) -> Vec<String> {
        let mut seen: Vec<String> = Vec::new();
        for words in words {
            loop {
                let Ok(line) = self.lines.recv_timeout(PATIENCE) else {
                    panic!("no `{words}` in {seen:#?}");
                };
                seen.push(line);
                if seen[seen.len() - 1].contains(words) {
                    break;
                }
            }
        }
        seen
    }

    fn press(&mut self, key: &str) -> &Self {
        writeln!(self.child.stdin.as_ref().unwrap(), "{key}").unwrap();
        self
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[test]
#[ignore = "builds a copy"]
fn watch_follows_the_student_and_obeys_its_keys() {
    let scratch = Scratch::new();
    let desk = Desk::new(&scratch, "copy", "sudoku");
    desk.write("suivant", &exercise("suivant").answer.replace("..81", "..80"));
    let mut watcher = Watcher::start(desk.command(binary("workbook")).arg("watch"));
    watcher.shows(&["step 1.1, `suivant`: wrong", "score: 0/40"]);

    // These saves keep the size of the file.
    desk.edit(SUDOKU, |text| text.replace("..80", "..8?"));
    watcher.shows(&["checking", "Step 1.1, `suivant`, does not compile", "keeps a backup", "8?"]);
    desk.edit(SUDOKU, |text| text.replace("..8?", "..81"));
    watcher.shows(&["workbook solution 1.1", "step 1.2, `estRemplie`: to do", "score: 6/40"]);

    watcher.press("h").shows(&["Step 1.2", "Hint 1 of"]);
    watcher.press("n").shows(&["step 1.3, `valide`: to do"]);
    watcher.press("l").shows(&["suivant        passed", "> 1.3"]);

    // It goes where the student writes, then onwards, and leaves the earlier blanks for last.
    desk.write("afficheGrille", "if true {");
    watcher.shows(&["Step 1.6, `afficheGrille`, does not compile"]);
    desk.edit(SUDOKU, |text| text.replace("if true {", &exercise("afficheGrille").answer));
    watcher.shows(&["Step 1.6 is passed", "step 1.2, `estRemplie`: to do"]);
    desk.write("aux", &exercise("aux").answer);
    watcher.shows(&["Step 1.4, `aux`, is blocked", "step 1.3, `valide`: to do"]);
    desk.solve_the_rest();
    watcher.shows(&["workbook pack", "workbook add queens", "score: 40/40"]);
    watcher.press("r").shows(&["Open replay.html"]);

    desk.edit(SUDOKU, |text| text.replace("..81", "..80"));
    watcher.shows(&["checking"]);
    assert!(!watcher.shows(&["`suivant`: wrong"]).concat().contains("Well done"));
    assert_eq!(desk.workbook(&["add", "cover"]).code, 0);
    watcher.shows(&["/80"]);
    watcher.press("q");
    assert_eq!(watcher.child.wait().unwrap().code(), Some(0));
}

#[test]
#[ignore = "builds a copy"]
fn watch_and_hint_read_a_copy_of_format_1() {
    let scratch = Scratch::new();
    let desk = Desk::stored(&scratch, "copy.tar.gz");
    let watcher = Watcher::start(desk.command(binary("workbook")).arg("watch"));
    watcher.shows(&["step 1.3, `valide`: wrong", "expected: false"]);
    assert!(desk.workbook(&["hint"]).out.starts_with("Step 1.3"));
    desk.write("estRemplie", "1");
    watcher.shows(&["Step 1.2, `estRemplie`, does not compile", "mismatched types"]);
    desk.workbook(&["reset", "1.2"]);
    watcher.shows(&["step 1.2, `estRemplie`: to do"]);
    desk.write("estRemplie", &exercise("estRemplie").answer);
    watcher.shows(&["Step 1.2 is passed", "step 1.3, `valide`: wrong"]);
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "builds a copy, and needs `script` for a terminal"]
fn a_failure_fits_a_small_terminal_whose_keys_need_no_enter() {
    let scratch = Scratch::new();
    let desk = Desk::new(&scratch, "copy", "sudoku");
    desk.write("suivant", "for _ in 0..50 { println!(\"{}\", \"-\".repeat(200)); } None");
    let mut script = desk.command("script");
    script.args([
        "-qec",
        "stty rows 24 cols 80; stty -g; \"$WORKBOOK\" watch; stty -g",
        "/dev/null",
    ]);
    script.env("WORKBOOK", binary("workbook")).env("SHELL", "/bin/sh").env("TERM", "xterm");
    let watcher = Watcher::start(script.env_remove("NO_COLOR"));
    let settings = watcher.shows(&[":"]).concat();
    watcher.shows(&["step 1.1"]);
    let page = watcher.shows(&["q quit"]);
    assert!(page.len() <= 22 && page.iter().all(|line| line.len() <= 80), "{page:#?}");
    assert!(
        ["with g =", "got:", "press m"].iter().all(|words| page.concat().contains(words)),
        "{page:#?}"
    );

    // A search says more than fits. Its whole grid and its advice stay.
    let stops_at_8 = exercise("aux").answer.replace("1..=9", "1..9");
    desk.workbook(&["reset", "suivant"]);
    desk.write("aux", &format!("println!(\"a call\");\n{stops_at_8}")).solve_the_rest();
    watcher.shows(&["step 1.4"]);
    let page = watcher.shows(&["with g =", "q quit"]);
    let page = &page[page.iter().rposition(|line| line.contains("with g =")).unwrap()..];
    let rows = page.iter().filter(|line| line.matches('|').count() == 2).count();
    assert!(page.len() <= 22 && rows == 9, "{page:#?}");
    assert!(page.concat().contains("never asks the rule about it"), "{page:#?}");
    write!(watcher.child.stdin.as_ref().unwrap(), "q").unwrap();
    watcher.shows(&[&settings]);
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "builds a copy"]
fn ctrl_c_leaves_no_process_and_no_folder() {
    use std::fs;
    use std::os::unix::process::CommandExt;
    use std::time::Instant;

    let scratch = Scratch::new();
    let desk = Desk::new(&scratch, "copy", "sudoku");
    let (pids, temporary) = (scratch.path("pids"), scratch.0.join("temporary"));
    fs::create_dir(&temporary).unwrap();
    let endless = format!(
        "let _lock = std::io::stdout().lock();
        let child = std::process::Command::new(\"sleep\").arg(\"600\").spawn().unwrap();
        let parent = std::os::unix::process::parent_id();
        std::fs::write({pids:?}, format!(\"{{parent}} {{}} {{}}\\n\", std::process::id(), child.id())).unwrap();
        loop {{}}"
    );
    desk.write("suivant", &endless);
    let soon = |is_so: &dyn Fn() -> bool| {
        let start = Instant::now();
        while !is_so() && start.elapsed() < PATIENCE {
            thread::sleep(Duration::from_millis(10));
        }
        is_so()
    };
    let workbook = binary("workbook");
    for (program, words) in
        [("cargo".into(), "test"), (workbook.clone(), "watch"), (workbook, "grade . --unconfined")]
    {
        // A shell's background jobs ignore Ctrl-C, and so would all that these tests start.
        let mut command = desk.command("env");
        command.arg("--default-signal=INT").arg::<std::path::PathBuf>(program);
        command.args(words.split(' ')).env("TMPDIR", &temporary).stderr(Stdio::null());
        let mut run = Watcher::start(command.process_group(0));
        assert!(soon(&|| fs::read_to_string(&pids).is_ok_and(|text| text.ends_with('\n'))));
        // A terminal sends Ctrl-C to the whole group of the command.
        let interrupt = format!("kill -INT -{}", run.child.id());
        assert!(Command::new("sh").args(["-c", &interrupt]).status().unwrap().success());
        assert!(matches!(run.child.wait().unwrap().code(), None | Some(130)), "{words}");
        for pid in fs::read_to_string(&pids).unwrap().split_whitespace() {
            let state = || fs::read_to_string(format!("/proc/{pid}/stat")).unwrap_or_default();
            assert!(
                soon(&|| state().is_empty() || state().contains(") Z ")),
                "{words}: {}",
                state()
            );
        }
        let folders = [&temporary, &desk.root.join("target/workbook")].map(fs::read_dir);
        let left = folders.into_iter().flatten().flatten().map(|entry| entry.unwrap().file_name());
        assert_eq!(Vec::from_iter(left.filter(|name| name != "incremental")), [""; 0], "{words}");
        fs::remove_file(&pids).unwrap();
    }
}
