//! The programs of chapters 0 and 8, and a student's own: a search on a size, its calls, their tree.

use std::env;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::path::Path;
use std::time::Duration;

use super::example::{Example, Line, SCREEN, say, watch};
use super::growth::{NO_PROBE, grow};
use super::request::{HTML, Request, refuse};
use super::student::tree::replay_calls;

const SIZE: &str = "a size";
const TREE: &str = "--tree[=N]";
const GROWTH: &str = "--growth A..B";
const INPUT: &str = "--input LISTS";

/// An input, as lists of numbers. `--input 4/1,3` is `[[4], [1, 3]]`.
pub(super) type Lists = Vec<Vec<usize>>;
/// Runs a search, and gives its answer in words.
pub(super) type Run<'a> = &'a (dyn Fn() -> String + Sync);

/// A search that takes more inputs than its example.
pub(super) trait Problem: Sync {
    fn sizes(&self) -> RangeInclusive<usize>;

    fn of_size(&self, size: usize) -> Lists;

    fn accepts(&self, input: &Lists) -> bool;

    fn solve(&self, input: &Lists) -> String;

    /// Adds what it can tell to a `line` of the tree of this `input`, or of the example.
    fn complete(&self, _line: &mut Line, _input: Option<&Lists>) {}

    /// Writes the replay of `run`, which solves that input, and ends the program.
    fn replay(&self, page: &Path, name: &str, _input: Option<&Lists>, run: Run) -> ! {
        replay_calls(page, name, None, || _ = run())
    }
}

/// The `main` of a search of your own. `search` is given a size, runs your recursive function on
/// an input of that size, and returns what is to be printed. That function opens with
/// `let call = probe::call(&state);`, and may end with `call.solution(…)` or `call.returns(…)`.
///
/// | after `cargo run --bin NAME --` | does |
/// |---|---|
/// | nothing, or a size | prints the answer for `usual_size` or for that size, and `calls: N` |
/// | `--tree`, `--tree=N` | first prints a screen of calls, or N of them, with their results |
/// | `--html OUT` | writes the calls as a web page, and ends the program |
/// | `--growth A..B` | prints the calls of each size from A to B, and foresees those too long to run |
pub fn explore<T: Display>(usual_size: usize, search: impl Fn(usize) -> T + Sync) {
    struct Own<F>(F);
    impl<T: Display, F: Fn(usize) -> T + Sync> Problem for Own<F> {
        fn sizes(&self) -> RangeInclusive<usize> {
            0..=u32::MAX as usize
        }

        fn of_size(&self, size: usize) -> Lists {
            vec![vec![size]]
        }

        fn accepts(&self, _: &Lists) -> bool {
            false
        }

        fn solve(&self, input: &Lists) -> String {
            self.0(input[0][0]).to_string()
        }
    }
    let (request, own) = (Request::read(&[SIZE], &[TREE, HTML, GROWTH]), Own(search));
    let program = env::current_exe().unwrap_or_default();
    let name = program.file_stem().unwrap_or_default().to_string_lossy();
    perform(&request, &name, &own, &|| own.0(usual_size).to_string());
}

/// The `main` of a chapter's program. It runs the first of `examples`, unless another is named.
pub(super) fn run_example<P: Problem>(examples: &[Example], problem_of: fn(&str) -> P) {
    let names = Vec::from_iter(examples.iter().map(|example| example.name)).join(" | ");
    let mut request = Request::read(&[&names, SIZE], &[TREE, HTML, GROWTH, INPUT]);
    let named = examples.iter().find(|example| Some(example.name) == request.operand());
    match (named, request.operand()) {
        (Some(_), _) => drop(request.operands.remove(0)),
        (None, Some(word))
            if request.operands.len() > 1 || word.starts_with(char::is_alphabetic) =>
        {
            refuse(format_args!("{word:?} is not expected: choose among {names}"))
        }
        _ => {}
    }
    let Example { name, our_calls, run } = named.unwrap_or(&examples[0]);
    if let Some(calls) = perform(&request, name, &problem_of(name), run) {
        say(format_args!("our calls: {our_calls}"));
        if calls > *our_calls {
            eprintln!(
                "Yours need not match: ours has the ideas of all the steps, in an order of its own."
            );
        }
    }
}

/// Does what `request` asks. If that is to run the `example`, it gives its calls.
fn perform(request: &Request, name: &str, problem: &dyn Problem, example: Run) -> Option<u64> {
    let size = |word: &str| {
        let (least, most) = problem.sizes().into_inner();
        let size = word.parse().ok().filter(|size| (least..=most).contains(size));
        size.unwrap_or_else(|| {
            refuse(format_args!("{word:?} is no size: give a number from {least} to {most}"))
        })
    };
    let input = match (request.operand(), request.value(INPUT), request.value(GROWTH)) {
        (None, None, None) => None,
        (Some(word), None, None) => Some(problem.of_size(size(word))),
        (None, Some(text), None) => {
            Some(lists(text).filter(|input| problem.accepts(input)).unwrap_or_else(|| {
                refuse(format_args!(
                    "{text:?} is no input of this program: a failing step shows one"
                ))
            }))
        }
        (None, None, Some(range)) if request.page().is_none() && request.value(TREE).is_none() => {
            let ends = range.split_once("..").and_then(|(first, last)| {
                Some(size(first)..=last.trim_start_matches('=').parse().ok()?)
            });
            let sizes = ends.filter(|sizes| !sizes.is_empty());
            let sizes = sizes.unwrap_or_else(|| {
                refuse(format_args!("{range:?} is no range of sizes, as 4..12 is"))
            });
            grow(sizes, *problem.sizes().end(), &|size| problem.solve(&problem.of_size(size)));
            return None;
        }
        _ => refuse("give a size, --input or --growth, and only one; --growth draws nothing"),
    };
    let run = || input.as_ref().map_or_else(example, |input| problem.solve(input));
    if let Some(page) = request.page() {
        problem.replay(page, name, input.as_ref(), &run);
    }
    let lines = request.value(TREE).map_or(0, |word| match word.parse() {
        Ok(lines) => lines,
        Err(_) if word.is_empty() => SCREEN,
        Err(_) => refuse(format_args!("{word:?} is no number of calls, as in --tree=200")),
    });
    let complete = |line: &mut Line| problem.complete(line, input.as_ref());
    let (answer, calls) = watch(&run, lines, &complete, Duration::MAX)?;
    say(answer.trim_end());
    say(if calls == 0 { NO_PROBE.into() } else { format!("calls: {calls}") });
    input.is_none().then_some(calls)
}

/// The lists that `text` spells. A letter stands for its code.
fn lists(text: &str) -> Option<Lists> {
    let letter = |word: &str| word.parse::<char>().ok().filter(char::is_ascii_lowercase);
    let number = |word: &str| word.parse().ok().or_else(|| Some(letter(word)? as usize));
    text.split('/').map(|list| list.split_terminator(',').map(number).collect()).collect()
}
