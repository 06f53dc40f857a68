//! Runs an example of chapter 0 or 8, and shows the calls that the probe hears.

use std::fmt::Debug;
use std::io::{self, Write};
use std::path::PathBuf;
use std::{env, process};

use super::student::{State, replay_calls};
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

/// The `main` of a binary in a student's copy: `[NAME] [--tree] [--html OUT]`. It runs the first
/// example unless another is named.
pub fn main(examples: &[Example]) {
    main_knowing(examples, |_| State::Any);
}

/// [`main`], for searches whose states a replay can judge. `state_of` is given an example's name.
pub fn main_knowing(examples: &[Example], state_of: fn(&str) -> State) {
    let names = examples.iter().map(|example| example.name).collect::<Vec<_>>().join(" | ");
    let usage = format!(
        "In a copy, this program runs your code, and takes only: [{names}] [--tree] [--html OUT]"
    );
    let (mut named, mut tree, mut page) = (None, false, None);
    let mut words = env::args_os().skip(1).peekable();
    while let Some(word) = words.next() {
        match examples.iter().find(|example| word == example.name) {
            Some(example) if named.is_none() => named = Some(example),
            _ if word == "--tree" => tree = true,
            _ if word == "--html" && words.peek().is_some() => {
                page = words.next().map(PathBuf::from)
            }
            _ if word == "--help" || word == "-h" => return say(format_args!("{usage}")),
            _ => {
                eprintln!("{word:?} is not expected. {usage}");
                process::exit(2);
            }
        }
    }
    let example = named.unwrap_or(&examples[0]);
    if let Some(page) = page {
        replay_calls(&page, example.name, state_of(example.name), || _ = (example.run)());
    }
    let (drawing, calls) = example.solve(tree);
    say(format_args!("{}", drawing.trim_end()));
    if calls == 0 {
        say(format_args!(
            "To count your calls, open your recursive function with `let _call = probe::call(&state);`."
        ));
    } else {
        say(format_args!("calls: {calls}"));
    }
    say(format_args!("our calls: {}", example.our_calls));
    if calls > example.our_calls {
        eprintln!(
            "Yours need not match: ours has the ideas of all the steps, in an order of its own."
        );
    }
}

/// Prints a line. A reader that has left, as `head` does, is no error.
fn say(line: std::fmt::Arguments<'_>) {
    let _ = writeln!(io::stdout(), "{line}");
}
