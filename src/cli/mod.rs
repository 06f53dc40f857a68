//! What all the binaries share: arguments, errors, output and progress.

mod args;
pub mod chess;
pub mod console;
pub mod example;
mod files;
mod language;
pub mod patience;
mod puzzles;
mod watch;

use std::io::Write;
use std::process::ExitCode;

pub use crate::support::error::{Error, Result};
pub use crate::support::system::colour;
pub use args::{Args, Command, Flag};
pub use console::{Out, Progress, note};
pub use files::{Destination, Source};
pub use language::Language;
pub use puzzles::{Puzzles, puzzles};
pub use watch::Watch;

/// How a command ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    /// All went well.
    #[default]
    Done = 0,
    /// There is no solution, or steps are not passed.
    Unsolved = 1,
    /// Bad usage, bad input, or a limit.
    Refused = 2,
    /// The SAT competition's yes.
    Satisfiable = 10,
    /// The SAT competition's no.
    Unsatisfiable = 20,
}

/// A binary's `main`: reads the arguments, runs the command, and reports its error if it has one.
pub fn main(command: &Command, run: impl FnOnce(&Args) -> Result<Exit>) -> ExitCode {
    ExitCode::from(execute(command, run) as u8)
}

/// Returns if the command line is bare, so that the caller shows its worked example. Otherwise it
/// runs the command, and ends the program.
pub fn run_if_asked(command: &Command, run: impl FnOnce(&Args) -> Result<Exit>) {
    let mut is_bare = false;
    let exit = execute(command, |args| {
        is_bare = args.is_bare();
        if is_bare { Ok(Exit::Done) } else { run(args) }
    });
    if !is_bare || exit != Exit::Done {
        std::process::exit(exit as i32);
    }
}

fn execute(command: &Command, run: impl FnOnce(&Args) -> Result<Exit>) -> Exit {
    console::open(command.name != "workbook");
    let words: Vec<_> = std::env::args_os().skip(1).collect();
    // Most commands take `--lang` for their replay alone, and have their help in English only.
    let is_for_the_page = command.flags.iter().any(|flag| flag.1 == Flag::LANG.1);
    if !is_for_the_page {
        Language::among(&words).inspect(|language| language.speak());
    }
    let outcome = Args::parse(command, words.into_iter()).and_then(|args| {
        console::check_output()?;
        let language = args.language()?;
        if is_for_the_page && !args.has("--help") {
            args.requires("--lang", "--html")?;
            language.inspect(|language| language.speak());
        }
        if args.has("--help") {
            write!(Out, "{}", command.help())?;
        } else if args.has("--version") {
            writeln!(Out, "{} {}", command.name, env!("CARGO_PKG_VERSION"))?;
        } else {
            args.requires("--max-steps", "--steps")?;
            return run(&args);
        }
        Ok(Exit::Done)
    });
    let flushed = Out.flush().map_err(Error::from);
    outcome.and_then(|exit| flushed.map(|()| exit)).unwrap_or_else(|error| {
        note(format_args!("{}: {error}", command.name));
        Exit::Refused
    })
}
