//! Runs an example of chapter 0 or 8, and shows the calls that the probe hears.

use std::path::PathBuf;
use std::{env, process};

pub use super::example::Example;
use super::example::say;
use super::student::{State, replay_calls};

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
