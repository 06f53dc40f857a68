//! The `cover` command.

use std::io::Write;

use crate::subject::Subject;
use backtracking::cli::console::suggest_later;
use backtracking::cli::patience::{Estimate, Patience};
use backtracking::cli::{Args, Command, Error, Exit, Flag, Out, Progress, Result, Watch, note};
use backtracking::cover::links::Branching;
use backtracking::cover::{self, OptionId, Problem};
use backtracking::engines::cover::{count_with, memo};
use backtracking::engines::estimate;
use backtracking::engines::processor::Instructions;
use backtracking::search::{Counter, GO_ON, OnSolution, STOP};
use backtracking::support::memory::Refusing;

#[global_allocator]
static ALLOCATOR: Refusing = Refusing("cover");

/// Its flags and its help.
pub const COMMAND: Command = Command {
    name: "cover",
    about: "Solves an exact cover: picks options so that each item is held exactly once.\n\
            FILE is a matrix of 0s and 1s, or Knuth's DLX text: a line of items, with the\n\
            secondary ones (held at most once) after a `|`, then an option a line.",
    operands: "[FILE | --example NAME [SIZE]]",
    flags: &[
        Flag("--example NAME", "partitions, shopping, trominoes, pentominoes, queens or langford"),
        Flag("--format F", "read FILE as dlx or matrix (default: by its content)"),
        Flag("--emit", "print the problem as DLX text, and stop"),
        Flag("--count", "print the figures alone"),
        Flag::LIMIT,
        Flag(
            "--method M",
            "matrix, links-first, links (the default), fast (that of --count) or memo",
        ),
        Flag("--threads T", "count on T threads (default: all cores)"),
        Flag::STEPS,
        Flag::MAX_STEPS,
        Flag::HTML,
        Flag::LANG,
        Flag::FORCE,
    ],
    examples: &[
        ("", "the handout's matrix and its solution"),
        ("problem.dlx --limit 1", "one solution of a file"),
        ("--example shopping --steps", "each step of a small search"),
        ("--example pentominoes 3x20", "eight tilings, drawn"),
        ("--example langford 11 --count --method matrix", "the calls that the plain matrix needs"),
        ("--example trominoes 12x12 --count --method memo", "count each subproblem once"),
        ("--example queens 4 --emit", "a model for a file of your own"),
    ],
};

/// The largest matrix that `--method matrix` builds, in 0s and 1s.
const LARGEST_MATRIX: usize = 4_000_000;

/// The searches, each with one idea more than the one before.
#[derive(Clone, Copy, PartialEq)]
enum Algorithm {
    Matrix,
    Links(Branching),
    Fast,
    Memo,
}

const METHODS: [(&str, Algorithm); 5] = [
    ("matrix", Algorithm::Matrix),
    ("links-first", Algorithm::Links(Branching::First)),
    ("links", Algorithm::Links(Branching::Fewest)),
    ("fast", Algorithm::Fast),
    ("memo", Algorithm::Memo),
];

/// Does what the command line asks.
pub fn run(args: &Args) -> Result<Exit> {
    args.excludes("--emit", &["--count", "--limit", "--method", "--threads", "--steps", "--html"])?;
    args.requires("--force", "--html")?;
    let (method, threads) = (method(args)?, args.threads()?);
    let subject = Subject::of(args)?;
    if args.has("--emit") {
        cover::text::write(&subject.problem, &mut Out)?;
        return Ok(Exit::Done);
    }
    if args.has("--threads") && threads > 1 && method != Algorithm::Fast {
        note("this search runs on one thread: only a plain --count is shared out");
    }
    if method != Algorithm::Memo && only_counts(args) && memo::takes(&subject.problem) {
        suggest_later(
            "cover: if the same subproblems keep coming back, --method memo counts each once",
        );
    }
    let (name, guess) = (|| "cover".to_owned(), || estimate::of_cover(&subject.problem).calls);
    let patience = Patience::new(&name).counting(args.has("--count"));
    let patience = patience.warning(args.limit()?, Estimate::Calls(&guess));
    let [solutions, calls] = match method {
        Algorithm::Fast => patience.beside(|| count_on_threads(&subject.problem, threads)),
        Algorithm::Memo => {
            let progress = Progress::start("calls");
            let counted = memo::count(&subject.problem, &|calls| progress.set(calls, 0));
            counted.map(|it| [it.solutions, it.calls.into()]).map_err(Error::new)?
        }
        Algorithm::Matrix | Algorithm::Links(_) => {
            let counter = watch(args, method, &subject, patience)?;
            [counter.solutions.into(), counter.calls.into()]
        }
    };
    writeln!(Out, "solutions: {solutions}\ncalls: {calls}")?;
    Ok(if solutions == 0 { Exit::Unsolved } else { Exit::Done })
}

/// Whether nobody looks at the search, or stops it.
fn only_counts(args: &Args) -> bool {
    args.has("--count") && !["--limit", "--steps", "--html"].iter().any(|flag| args.has(flag))
}

fn method(args: &Args) -> Result<Algorithm> {
    match args.choice("--method", &METHODS)? {
        Some(Algorithm::Fast | Algorithm::Memo) if !only_counts(args) => {
            Err(Error::new(format_args!(
                "--method {} goes with --count, and without --limit, --steps or --html",
                args.text("--method").unwrap_or_default()
            )))
        }
        Some(method) => Ok(method),
        None if only_counts(args) => Ok(Algorithm::Fast),
        None => Ok(Algorithm::Links(Branching::Fewest)),
    }
}

fn count_on_threads(problem: &Problem, threads: usize) -> [u128; 2] {
    let progress = Progress::start("subproblems");
    let planned = |total: usize| progress.set(0, total as u64);
    count_with(Instructions::best(), problem, threads, planned, || progress.add(1))
}

/// Runs the links or the matrix under a [`Watch`]. Each solution is printed, but for `--count`.
fn watch(args: &Args, method: Algorithm, subject: &Subject, patience: Patience) -> Result<Counter> {
    let name = |option| subject.option_name(option);
    let mut watch = Watch::new(args, &name)?.showing(args, || subject.scene(args))?;
    let mut printed = Ok(());
    let print = (!args.has("--count")).then_some(OnSolution(|options: &[OptionId]| {
        printed = writeln!(Out, "{}", subject.show(options));
        if printed.is_ok() { GO_ON } else { STOP }
    }));
    let (problem, observer) = (&subject.problem, &mut (&mut watch, (patience, print)));
    let (rows, columns) = (problem.options().len(), problem.items().len());
    let _ = if let Algorithm::Links(branching) = method {
        cover::search_by(problem, branching, observer)
    } else if rows.saturating_mul(columns) <= LARGEST_MATRIX {
        cover::matrix::search(problem, observer)
    } else {
        return Err(Error::new(format_args!(
            "{rows} rows of {columns} are over the plain matrix's limit of {LARGEST_MATRIX} \
             cells; --method links keeps only the 1s"
        )));
    };
    printed?;
    watch.finish()
}
