//! The command line of a copy's binaries.

use std::fmt::Display;
use std::io::Write;
use std::path::PathBuf;
use std::sync::OnceLock;
use std::{env, process};

/// The operand as it was read, if it cannot be read twice.
static SETTLED: OnceLock<String> = OnceLock::new();

/// A command line: `[OPERAND] [--html OUT]`.
pub struct Request {
    pub operand: Option<String>,
    pub page: Option<PathBuf>,
}

impl Request {
    /// Reads it, for a binary that calls its operand `name`; `""` if it takes none.
    pub fn read(name: &str) -> Self {
        let operand = if name.is_empty() { String::new() } else { format!("[{name}] ") };
        let usage = format!(
            "In a copy, this program runs your code, and takes only: {operand}[--html OUT]"
        );
        let mut request = Self { operand: None, page: None };
        // A grid may start with dashes too.
        let is_flag = |word: &str| {
            word.strip_prefix("--").is_some_and(|name| name.starts_with(char::is_alphabetic))
        };
        let mut words = env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
        while let Some(word) = words.next() {
            match word
                .split_once('=')
                .map_or((&word[..], None), |(flag, value)| (flag, Some(value)))
            {
                ("--html", attached) => {
                    let path = attached
                        .map(String::from)
                        .or_else(|| words.next())
                        .filter(|path| path != "-");
                    request.page =
                        Some(path.unwrap_or_else(|| refuse("--html needs a file's name")).into());
                }
                ("--help" | "-h", _) => conclude(&usage),
                ("--version", _) => {
                    conclude(concat!(env!("CARGO_PKG_NAME"), " ", env!("CARGO_PKG_VERSION")))
                }
                _ if !is_flag(&word) && !name.is_empty() && request.operand.is_none() => {
                    request.operand = Some(word)
                }
                _ => refuse(format_args!("{word:?} is not expected. {usage}")),
            }
        }
        request
    }
}

/// Makes `operand` that of the process which runs the search. That one has no standard input.
pub fn settle(operand: String) {
    SETTLED.get_or_init(|| operand);
}

/// The command line of the process which runs the search.
pub fn words_for_the_search() -> Vec<std::ffi::OsString> {
    match SETTLED.get() {
        Some(operand) => vec![operand.into(), "--html=page".into()],
        None => env::args_os().skip(1).collect(),
    }
}

pub fn conclude(words: impl Display) -> ! {
    let _ = writeln!(std::io::stdout(), "{words}");
    process::exit(0)
}

pub fn refuse(cause: impl Display) -> ! {
    eprintln!("{cause}");
    process::exit(2)
}
