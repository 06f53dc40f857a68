//! Running a search that may be endless, while the probe counts its calls and draws their tree.

use std::fmt::{Debug, Display};
use std::io::{self, Write};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use std::{panic, process, thread};

use crate::probe::{self, Signal};

/// The calls of a tree that leave room on a screen for the answer.
pub const SCREEN: usize = 20;
/// A longer value is cut here.
const MOST_CHARACTERS: usize = 100;
/// A recursion that goes this deep is taken to be endless.
const DEEPEST: usize = 5000;
const STACK: usize = 64 << 20;
/// After so long, the tree is printed as far as it is known.
const SUSPENSE: Duration = Duration::from_secs(5);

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
    /// The drawing and the number of calls. With `tree`, the first calls are printed.
    pub fn solve(&self, tree: bool) -> (String, u64) {
        let lines = if tree { SCREEN } else { 0 };
        watch(&self.run, lines, &|_| {}, Duration::MAX).unwrap_or_default()
    }
}

/// A call of the tree.
#[derive(Clone, Default)]
pub struct Line {
    depth: usize,
    /// Its state and its other arguments, as they print.
    pub state: String,
    pub others: Vec<String>,
    /// How many calls it took, itself included, if it has returned.
    pub calls: Option<u64>,
    pub result: Option<String>,
    pub is_solution: bool,
}

/// Why the probe ends a search.
#[derive(PartialEq)]
enum Stop {
    TooDeep,
    TooLong,
}

/// The start of how `value` prints.
pub fn shown(value: &dyn Debug) -> String {
    format!("{value:?}").chars().take(MOST_CHARACTERS).collect()
}

/// Prints a line. A reader that has left, as `head` does, is no error.
pub fn say(line: impl Display) {
    let _ = writeln!(io::stdout(), "{line}");
}

/// What `run` gives, and its calls; `None` if it takes longer than `patience`. So many `lines` of
/// its tree are printed, each after `complete` has added what it knows. A search that panics or
/// goes too deep ends the program, once its tree has shown how it got there.
pub fn watch(
    run: &(dyn Fn() -> String + Sync),
    lines: usize,
    complete: &dyn Fn(&mut Line),
    patience: Duration,
) -> Option<(String, u64)> {
    let (tree, (running, over)) = (Arc::default(), channel::<()>());
    let hear = listener(Arc::clone(&tree), lines, patience);
    let result = thread::scope(|scope| {
        let search = thread::Builder::new().stack_size(STACK).spawn_scoped(scope, move || {
            let _running = running;
            probe::overhear(hear, run)
        });
        let search = search.unwrap_or_else(|error| {
            eprintln!("The search cannot start: {error}.");
            process::exit(2)
        });
        let is_slow = over.recv_timeout(SUSPENSE) == Err(RecvTimeoutError::Timeout);
        let known = tree.lock().map(|tree| tree.clone()).unwrap_or_default();
        print_tree(known, lines, if is_slow { &|_| {} } else { complete });
        search.join()
    });
    match result.map_err(|cause| cause.downcast::<Stop>().ok()) {
        Ok(answer) => Some(answer),
        Err(Some(stop)) if *stop == Stop::TooLong => None,
        Err(Some(_)) => {
            eprintln!("The calls go {DEEPEST} deep without coming back, so the search is stopped.");
            process::exit(2)
        }
        Err(None) => process::exit(101),
    }
}

/// Keeps in `tree` so many `lines`, and one more if there is one.
fn listener(
    tree: Arc<Mutex<Vec<Line>>>,
    lines: usize,
    patience: Duration,
) -> impl FnMut(Signal<'_>) + Send {
    // For each call in progress, how many began before it: its index in the tree, if it is kept.
    let (start, mut open, mut calls) = (Instant::now(), Vec::new(), 0);
    move |signal| {
        if let Signal::Call(depth, ..) = signal {
            open.push(calls);
            calls += 1;
            if depth == DEEPEST || (calls % 1024 == 0 && start.elapsed() > patience) {
                panic::resume_unwind(Box::new(if depth == DEEPEST {
                    Stop::TooDeep
                } else {
                    Stop::TooLong
                }));
            }
        }
        let index = if let Signal::Return = signal { open.pop() } else { open.last().copied() };
        let Some(index) = index.filter(|&index| lines > 0 && index <= lines) else { return };
        let Ok(mut tree) = tree.lock() else { return };
        match signal {
            Signal::Call(depth, state, others) => {
                let (state, others) =
                    (shown(state), others.iter().map(|other| shown(other)).collect());
                tree.push(Line { depth, state, others, ..Line::default() });
            }
            Signal::Result(result, is_solution) => {
                tree[index].result = Some(shown(result));
                tree[index].is_solution |= is_solution;
            }
            Signal::Return => tree[index].calls = Some((calls - index) as u64),
            Signal::Question(..) => {}
        }
    }
}

fn print_tree(mut tree: Vec<Line>, lines: usize, complete: &dyn Fn(&mut Line)) {
    let is_cut = tree.len() > lines;
    tree.truncate(lines);
    tree.iter_mut().for_each(complete);
    for Line { depth, state, calls, result, is_solution, .. } in tree {
        let is_nothing =
            result.as_ref().is_some_and(|it| ["0", "false", "None", "[]", "()"].contains(&&it[..]));
        let mark = match (is_solution, calls) {
            (true, _) => "  a solution",
            (_, Some(1)) if is_nothing => "  dead end",
            _ => "",
        };
        let result = result.map(|result| format!(" -> {result}")).unwrap_or_default();
        say(format_args!("{}{state}{result}{mark}", "|  ".repeat(depth)));
    }
    if is_cut {
        say(format_args!("The tree is cut here, after {lines} calls; --tree=N shows N."));
    }
}
