//! The `sat` command: DIMACS in, the SAT competition's answer out.

use std::io::Write;
use std::thread;
use std::time::Instant;

use super::example::note_unread_input;
use super::patience::{Estimate, Patience};
use super::{Args, Command, Error, Exit, Flag, Out, Result, Source, Watch, note};
use crate::engines::estimate;
use crate::replay::{self, Manner};
use crate::sat::dimacs::Forecast;
use crate::sat::{Assignment, Formula, Literal, cdcl, dimacs, dpll};
use crate::search::{Event, Flow, GO_ON, Observer, STOP};
use crate::support::memory::check_room;

/// Its flags and its help.
pub const COMMAND: Command = Command {
    name: "sat",
    about: "Says whether a formula in DIMACS has a model, as the SAT competition asks:\n\
            `s SATISFIABLE`, `v` lines and exit 10, or `s UNSATISFIABLE` and exit 20.\n\
            With no file, it works on the chapter's example.",
    operands: "[FILE]",
    flags: &[
        Flag("--method M", "dpll, plain backtracking, or cdcl, which learns (default: cdcl)"),
        Flag("--count", "count the models instead of printing one"),
        Flag("--limit K", "with --count, stop at K models"),
        Flag("--stats", "print the calls, the conflicts and the time"),
        Flag::STEPS,
        Flag::MAX_STEPS,
        Flag::HTML,
        Flag::FORCE,
    ],
    examples: &[
        ("", "the chapter's example"),
        ("--steps", "each step of the search on that example"),
        ("formula.cnf", "solve a file; `-` reads standard input"),
        ("formula.cnf --method dpll --stats", "see what learning saves"),
    ],
};

/// DPLL may recurse once for each variable, and reads the whole formula each time.
const MOST_DPLL_VARIABLES: usize = 50_000;
const DPLL_STACK: usize = 64 << 20;

#[derive(Clone, Copy, PartialEq)]
enum Method {
    Dpll,
    Cdcl,
}

/// Solves the file that `args` names, or else `example`.
pub fn run(args: &Args, example: Formula) -> Result<Exit> {
    let methods = [("dpll", Method::Dpll), ("cdcl", Method::Cdcl)];
    let method = args.choice("--method", &methods)?.unwrap_or(Method::Cdcl);
    args.requires("--limit", "--count")?;
    args.requires("--force", "--html")?;
    let fits = |size: Forecast| {
        let solver = if method == Method::Cdcl { solver_bytes(size) } else { 0 };
        check_room("this formula", size.unread_bytes + solver)
    };
    let formula = match args.operands(1)?.first().map(Source::new) {
        Some(source) => {
            dimacs::read_if(source.open()?, fits).map_err(|error| source.error(error))?
        }
        None => {
            note_unread_input();
            example
        }
    };
    if method == Method::Cdcl {
        return solve(args, &formula, method);
    }
    if formula.variables() > MOST_DPLL_VARIABLES {
        return Err(Error::new(format_args!(
            "{} variables are over dpll's limit of {MOST_DPLL_VARIABLES}; use --method cdcl",
            formula.variables()
        )));
    }
    thread::scope(|scope| {
        let deep = thread::Builder::new().stack_size(DPLL_STACK);
        let search = deep.spawn_scoped(scope, || solve(args, &formula, method));
        let search = search.map_err(|error| Error::new(format_args!("cannot start: {error}")))?;
        search.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

/// The solver's bytes for each variable, each literal, each watch and each list of watches.
fn solver_bytes(Forecast { variables, literals, long_clauses, .. }: Forecast) -> usize {
    let watches = 2 * long_clauses;
    64 * variables + 8 * literals + 24 * watches + 96 * watches.min(2 * variables)
}

fn solve(args: &Args, formula: &Formula, method: Method) -> Result<Exit> {
    let name = |literal: Literal| literal.to_string();
    let file =
        args.operands(1)?.first().map_or("the example".into(), |file| Source::new(file).name());
    let manner = if method == Method::Cdcl { Manner::Learning } else { Manner::Exhaustive };
    let scene = || replay::sat(formula, &file).in_manner(manner);
    let mut watch = Watch::new(args, &name)?.showing(args, scene)?;
    let mut outcome = Outcome { counting: args.has("--count"), model: None, conflicts: 0 };
    let start = Instant::now();
    let (subject, guess) = (|| format!("sat: {file}"), || estimate::models(formula));
    let patience = Patience::new(&subject).warning(args.limit()?, Estimate::Solutions(&guess));
    let mut observer =
        (&mut watch, (&mut outcome, args.has("--count").then(|| patience.counting(true))));
    let _ = match method {
        Method::Dpll => dpll(formula, &mut observer),
        Method::Cdcl => cdcl(formula, &mut observer),
    };
    let counter = watch.finish()?;
    if outcome.counting {
        writeln!(Out, "solutions: {}", counter.solutions)?;
    } else {
        print_answer(formula, outcome.model.as_ref())?;
    }
    if args.has("--stats") || args.has("--html") {
        note(format_args!("calls: {}", counter.calls));
        note(format_args!("conflicts: {}", outcome.conflicts));
        note(format_args!("microseconds: {}", start.elapsed().as_micros()));
    }
    Ok(if counter.solutions > 0 { Exit::Satisfiable } else { Exit::Unsatisfiable })
}

/// Prints the `s` line, and the `v` lines of a model once it is checked.
pub fn print_answer(formula: &Formula, model: Option<&Assignment>) -> Result<()> {
    match model {
        None => writeln!(Out, "s UNSATISFIABLE")?,
        Some(model) if model.satisfies(formula) => {
            writeln!(Out, "s SATISFIABLE")?;
            dimacs::write_model(model, Out)?;
        }
        Some(_) => return Err(Error::new("a bug: the model found leaves a clause false")),
    }
    Ok(())
}

/// Counts conflicts and, unless models are being counted, stops at the first and keeps it.
struct Outcome {
    counting: bool,
    model: Option<Assignment>,
    conflicts: u64,
}

impl Observer<Literal, Assignment> for Outcome {
    #[inline]
    fn see(&mut self, event: Event<'_, Literal, Assignment>) -> Flow {
        match event {
            Event::DeadEnd(_) => self.conflicts += 1,
            Event::Solution(model) if !self.counting => {
                self.model = Some(model.clone());
                return STOP;
            }
            _ => {}
        }
        GO_ON
    }
}
