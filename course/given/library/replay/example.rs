//! An example of chapter 0 or 8, and the calls that the probe hears of it.

use std::fmt::Debug;
use std::io::{self, Write};

use crate::probe;

/// A longer tree is cut here, and a longer state there.
const MOST_LINES: u64 = 200;
const MOST_CHARACTERS: usize = 100;

/// A search, on an input of its own.
pub struct Example {
    /// As a command line spells it.
    pub name: &'static str,
    /// How many calls the worked solution makes.
    pub our_calls: u64,
    /// Runs the search, and draws its answer.
    pub run: fn() -> String,
}

impl Example {
    /// The drawing and the number of calls. With `tree`, each call is printed as it begins, so
    /// that a search which crashes or never ends has shown how it got there.
    pub fn solve(&self, tree: bool) -> (String, u64) {
        let mut lines = 0;
        let print = move |depth: usize, state: &dyn Debug| {
            lines += 1;
            if tree && lines <= MOST_LINES {
                let state = format!("{state:?}");
                say(format_args!("{}{state:.MOST_CHARACTERS$}", "|  ".repeat(depth)));
            } else if tree && lines == MOST_LINES + 1 {
                say(format_args!("The tree is cut here, after {MOST_LINES} calls."));
            }
        };
        probe::listen(print, self.run)
    }
}

/// Prints a line. A reader that has left, as `head` does, is no error.
pub fn say(line: std::fmt::Arguments<'_>) {
    let _ = writeln!(io::stdout(), "{line}");
}
