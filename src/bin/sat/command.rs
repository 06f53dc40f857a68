//! The `sat` command: DIMACS in, the SAT competition's answer out.

use std::io::Write;
use std::time::Instant;

use backtracking::cli::example::note_unread_input;
use backtracking::cli::patience::{Estimate, Patience};
use backtracking::cli::{Args, Command, Error, Exit, Flag, Out, Result, Source, Watch, note};
use backtracking::engines::estimate;
use backtracking::engines::sat::method::Method;
use backtracking::replay::{self, Manner};
use backtracking::sat::{Assignment, Formula, Literal, dimacs};
use backtracking::search::{Event, Flow, GO_ON, Observer};
use backtracking::support::language::tr;

/// Its flags and its help.
pub const COMMAND: Command = Command {
    name: "sat",
    about: "Says whether a formula in DIMACS has a model, as the SAT competition asks:\n\
            `s SATISFIABLE`, `v` lines and exit 10, or `s UNSATISFIABLE` and exit 20.\n\
            With no file, it works on the chapter's example.",
    operands: "[FILE]",
    flags: &[
        Flag("--method M", "dpll; cdcl, which learns; or fast (the default, but with --steps)"),
        Flag("--count", "count the models, on the variables of `c ind` or `c p show` if any"),
        Flag("--limit K", "with --count, stop at K models"),
        Flag("--stats", "print the calls, the conflicts and the time"),
        Flag::STEPS,
        Flag::MAX_STEPS,
        Flag::HTML,
        Flag::LANG,
        Flag::FORCE,
    ],
    examples: &[
        ("", "the chapter's example"),
        ("--steps", "each step of the search on that example"),
        ("formula.cnf", "solve a file; `-` reads standard input"),
        ("formula.cnf --method dpll --stats", "see what learning saves"),
        ("formula.cnf --method cdcl --stats", "see what the tuning of `fast` saves"),
    ],
};

/// Solves the file that `args` names, or else `example`.
pub fn run(args: &Args, mut example: Formula) -> Result<Exit> {
    let method = method(args)?;
    args.requires("--limit", "--count")?;
    args.requires("--force", "--html")?;
    let counts = args.has("--count");
    let (formula, projection) = match args.operands(1)?.first().map(Source::new) {
        Some(source) => {
            let read = dimacs::read_with_directives(source.open()?);
            let (formula, directives) = read.map_err(|error| source.error(error))?;
            let projection = counts.then(|| directives.projection(formula.variables()));
            (formula, projection.unwrap_or(Ok(None)).map_err(|error| source.error(error))?)
        }
        None => {
            note_unread_input();
            if method == Method::Dpll && args.has("--html") {
                // This clause removes no model, but draws DPLL into a dead end that it would miss.
                example.add([Literal::new(0, false), Literal::new(1, true), Literal::new(2, true)]);
            }
            (example, None)
        }
    };
    method.with_stack(&formula, counts, || solve(args, &formula, projection.as_deref(), method))
}

/// The method of `--method`. Someone who follows the steps gets the lesson's own.
fn method(args: &Args) -> Result<Method> {
    let watched = args.has("--steps") || args.has("--html");
    match args.choice("--method", &Method::NAMED)? {
        Some(Method::Fast) if watched => {
            Err(Error::new("--method fast goes without --steps or --html"))
        }
        Some(method) => Ok(method),
        None => Ok(if watched { Method::Cdcl } else { Method::Fast }),
    }
}

fn solve(
    args: &Args,
    formula: &Formula,
    projection: Option<&[bool]>,
    method: Method,
) -> Result<Exit> {
    let name = |literal: Literal| literal.to_string();
    let file =
        args.operands(1)?.first().map_or(tr!("the example"), |file| Source::new(file).name());
    let manner = if method == Method::Dpll { Manner::Exhaustive } else { Manner::Learning };
    let scene = || replay::sat(formula, &file).in_manner(manner);
    let mut watch = Watch::new(args, &name)?.up_to(u64::MAX).showing(args, scene)?;
    let (start, mut conflicts) = (Instant::now(), Conflicts(0));
    let observer = &mut (&mut watch, &mut conflicts);
    let (mut count, mut model) = (None, None);
    if args.has("--count") {
        let (subject, guess) = (|| format!("sat: {file}"), || estimate::models(formula));
        let patience = Patience::new(&subject).counting(true);
        let limit = args.number("--limit", 1..=u64::MAX)?;
        count = Some(if method == Method::Fast {
            // The number of models says nothing of how long it takes.
            patience.beside(|| method.count(formula, projection, limit, observer))?
        } else {
            let patience = patience.warning(args.limit()?, Estimate::Solutions(&guess));
            method.count(formula, projection, limit, &mut (observer, patience))?
        });
    } else {
        model = method.first_model(formula, observer);
    }
    let counter = watch.finish()?;
    match count {
        Some(count) => writeln!(Out, "solutions: {count}")?,
        None => print_answer(formula, model.as_ref())?,
    }
    if args.has("--stats") || args.has("--html") {
        note(format_args!("calls: {}", counter.calls));
        note(format_args!("conflicts: {}", conflicts.0));
        note(format_args!("microseconds: {}", start.elapsed().as_micros()));
    }
    Ok(if model.is_some() || count > Some(0) { Exit::Satisfiable } else { Exit::Unsatisfiable })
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

/// Counts the dead ends of a search.
struct Conflicts(u64);

impl Observer<Literal, Assignment> for Conflicts {
    #[inline]
    fn see(&mut self, event: Event<'_, Literal, Assignment>) -> Flow {
        self.0 += u64::from(matches!(event, Event::DeadEnd(_)));
        GO_ON
    }
}
