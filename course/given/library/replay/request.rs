//! The command line of a copy's programs.

use std::fmt::Display;
use std::io::Write;
use std::path::Path;
use std::sync::OnceLock;
use std::{env, process};

use crate::support::spelling::nearest;

/// A flag, as the help shows it. One with a space in it needs a value.
pub const HTML: &str = "--html OUT";

/// The operand as it was read, if it cannot be read twice.
static SETTLED: OnceLock<String> = OnceLock::new();

/// A command line.
pub struct Request {
    pub operands: Vec<String>,
    /// Each flag, as the help shows it, with its value.
    flags: Vec<(&'static str, String)>,
}

fn name_of(flag: &str) -> &str {
    flag.split([' ', '[']).next().unwrap_or(flag)
}

impl Request {
    /// Reads it, for a program that takes these `operands` and `flags`, all of them optional.
    pub fn read(operands: &[&str], flags: &[&'static str]) -> Self {
        let all =
            Vec::from_iter(operands.iter().chain(flags).map(|one| format!("[{one}]"))).join(" ");
        let usage = format!("In a copy, this program runs your code, and takes only: {all}");
        let mut request = Self { operands: Vec::new(), flags: Vec::new() };
        let mut words = env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
        while let Some(word) = words.next() {
            let (name, attached) =
                word.split_once('=').map_or((&word[..], None), |(name, value)| (name, Some(value)));
            // A grid may start with dashes too.
            let is_flag =
                name.strip_prefix("--").is_some_and(|it| it.starts_with(char::is_alphabetic));
            match (name, flags.iter().find(|flag| name_of(flag) == name)) {
                (_, Some(flag)) if flag.contains(' ') => {
                    let value = attached.map(String::from).or_else(|| words.next());
                    let value = value.filter(|value| !value.is_empty() && !value.starts_with('-'));
                    request.flags.push((
                        flag,
                        value.unwrap_or_else(|| {
                            refuse(format_args!("{name} needs a value: {flag}"))
                        }),
                    ));
                }
                (_, Some(flag)) => request.flags.push((flag, attached.unwrap_or("").into())),
                ("--help" | "-h", _) => conclude(&usage),
                ("--version", _) => {
                    conclude(concat!(env!("CARGO_PKG_NAME"), " ", env!("CARGO_PKG_VERSION")))
                }
                _ if !is_flag && request.operands.len() < operands.len() => {
                    request.operands.push(word)
                }
                _ => {
                    match nearest(name, flags.iter().map(|flag| name_of(flag))).filter(|_| is_flag)
                    {
                        Some(near) => {
                            refuse(format_args!("{word:?} is not expected; did you mean {near}?"))
                        }
                        None => refuse(format_args!("{word:?} is not expected. {usage}")),
                    }
                }
            }
        }
        request
    }

    /// The first operand.
    pub fn operand(&self) -> Option<&str> {
        self.operands.first().map(String::as_str)
    }

    /// The value of `flag`, if it is there.
    pub fn value(&self, flag: &str) -> Option<&str> {
        self.flags.iter().rfind(|(known, _)| *known == flag).map(|(_, value)| &value[..])
    }

    /// Where the replay goes, if one is asked for.
    pub fn page(&self) -> Option<&Path> {
        self.value(HTML).map(Path::new)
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
