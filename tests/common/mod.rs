//! Running the binaries as their users do.
#![allow(dead_code, reason = "each test file uses its own part of this")]

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{fs, thread};

/// What a finished program left.
#[derive(Debug)]
pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Ran {
    /// The number on the line `name: 123`, on either output.
    #[track_caller]
    pub fn figure(&self, name: &str) -> u128 {
        let mut lines = self.out.lines().chain(self.err.lines());
        let figure =
            lines.find_map(|line| line.strip_prefix(name)?.strip_prefix(": ")?.parse().ok());
        figure.unwrap_or_else(|| panic!("no figure `{name}` in {self:#?}"))
    }

    /// Asserts exit code 2 and an error that holds each of `words`.
    #[track_caller]
    pub fn assert_refused(&self, words: &[&str]) {
        assert_eq!(self.code, 2, "{self:#?}");
        for word in words {
            assert!(self.err.contains(word), "no `{word}` in {self:#?}");
        }
    }
}

/// The path of one of the crate's binaries.
pub fn binary(name: &str) -> PathBuf {
    let tests = std::env::current_exe().unwrap();
    let folder = tests.parent().and_then(Path::parent).unwrap();
    folder.join(name).with_extension(std::env::consts::EXE_EXTENSION)
}

/// Runs one of the crate's binaries.
pub fn run(name: &str, args: &[&str]) -> Ran {
    feed(name, args, "")
}

/// Runs one of the crate's binaries on this standard input.
pub fn feed(name: &str, args: &[&str], input: impl AsRef<[u8]>) -> Ran {
    finish(Command::new(binary(name)).args(args), input.as_ref())
}

/// Runs any command to its end.
pub fn finish(command: &mut Command, input: &[u8]) -> Ran {
    let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = piped.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = thread::scope(|scope| {
        // A program that refuses its input need not read it all.
        scope.spawn(move || stdin.write_all(input).ok());
        child.wait_with_output().unwrap()
    });
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    Ran {
        code: output.status.code().unwrap_or(-1),
        out: text(&output.stdout),
        err: text(&output.stderr).replace(ADVICE, ""),
    }
}

/// What an unoptimised binary says during long work. Whether it comes depends on the machine's
/// load, so [`finish`] leaves it out.
pub const ADVICE: &str =
    "this build is not optimised: for long work, add --release to `cargo run`\n";

/// The size of a test: a `sample` under plain `cargo test`, and the `whole` in an optimised build,
/// such as that of `.ci/run`.
pub fn sized<T>(sample: T, whole: T) -> T {
    if cfg!(unoptimised) { sample } else { whole }
}

/// The path of a sample under `tests/data`.
pub fn data(name: &str) -> String {
    format!("{}/tests/data/{name}", env!("CARGO_MANIFEST_DIR"))
}

/// A new folder, removed when dropped. Its name has a space and an accent, as users' have.
pub struct Scratch(pub PathBuf);

impl Scratch {
    pub fn new() -> Self {
        static COUNT: AtomicUsize = AtomicUsize::new(0);
        let name =
            format!("essai é {}-{}", std::process::id(), COUNT.fetch_add(1, Ordering::Relaxed));
        let folder = std::env::temp_dir().join(name);
        fs::create_dir_all(&folder).unwrap();
        Self(folder)
    }

    /// The path of `name` in it.
    pub fn path(&self, name: &str) -> String {
        self.0.join(name).to_str().unwrap().into()
    }

    /// Writes a file in it, and gives its path.
    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> String {
        let path = self.path(name);
        fs::create_dir_all(Path::new(&path).parent().unwrap()).unwrap();
        fs::write(&path, content).unwrap();
        path
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}

/// Every file in a folder and below, in order.
pub fn files_under(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<PathBuf> =
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
        .into_iter()
        .flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] })
        .collect()
}

/// A command of a `console` block in the docs, and the output shown under it.
pub struct Transcript {
    pub command: String,
    shown: Vec<String>,
}

/// Those of a Markdown page.
pub fn transcripts(page: &str) -> Vec<Transcript> {
    let mut found: Vec<Transcript> = Vec::new();
    for block in page.split("```console").skip(1) {
        for line in block.lines().skip(1).take_while(|line| !line.starts_with("```")) {
            match line.strip_prefix("$ ") {
                Some(command) => {
                    found.push(Transcript { command: command.into(), shown: Vec::new() })
                }
                None => found.last_mut().unwrap().shown.push(line.into()),
            }
        }
    }
    found
}

impl Transcript {
    /// A line `...` stands for any lines.
    #[track_caller]
    pub fn assert_matches(&self, output: &str) {
        fn fits(shown: &[String], lines: &[&str]) -> bool {
            match shown.split_first() {
                None => lines.is_empty(),
                Some((gap, rest)) if gap == "..." => {
                    (0..=lines.len()).any(|skipped| fits(rest, &lines[skipped..]))
                }
                Some((line, rest)) => {
                    lines.first().is_some_and(|first| first.trim_end() == line)
                        && fits(rest, &lines[1..])
                }
            }
        }
        assert!(
            fits(&self.shown, &output.lines().collect::<Vec<_>>()),
            "$ {}\n{output}",
            self.command
        );
    }
}
