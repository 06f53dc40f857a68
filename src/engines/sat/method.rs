//! From a method and a formula to a model, or to a count of models.

use std::borrow::Cow;
use std::{panic, thread};

use super::advice::Advice;
use super::count::{self, Over};
use crate::engines::tally::TooMany;
use crate::sat::at_most_one::define_any;
use crate::sat::cdcl::solver::Solver;
use crate::sat::dimacs::Forecast;
use crate::sat::table::Table;
use crate::sat::{Assignment, Formula, Literal, cdcl, dpll};
use crate::search::{Flow, GO_ON, Observer, OnSolution, STOP};
use crate::support::error::{Error, Result};

/// DPLL may recurse once for each variable, and reads the whole formula each time.
const MOST_DPLL_VARIABLES: usize = 50_000;
const DPLL_STACK: usize = 64 << 20;

/// A clause is read from its start whenever a watch moves, so one longer than this is cut up,
const LONG_CLAUSE: usize = 1000;
/// into pieces of this length.
const PIECE: usize = 100;

/// A way to solve a formula.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// Chapter 5's plain backtracking.
    Dpll,
    /// Chapter 5's solver that learns.
    Cdcl,
    /// That solver, advised by a random walk. It counts models without visiting each one.
    Fast,
}

impl Method {
    /// Each, and its name on the command line.
    pub const NAMED: [(&str, Self); 3] =
        [("dpll", Self::Dpll), ("cdcl", Self::Cdcl), ("fast", Self::Fast)];

    /// About how much memory it needs for a formula of this size, beside the formula's own.
    pub fn bytes(self, size: Forecast, counts: bool) -> usize {
        let Forecast { variables, literals, long_clauses, .. } = size;
        // For each variable, each literal, each watch and each list of watches.
        let watches = 2 * long_clauses;
        let solver = 64 * variables + 8 * literals + 24 * watches + 96 * watches.min(2 * variables);
        match self {
            Self::Dpll => 0,
            // The parts of the formula, and the clauses of each variable.
            Self::Fast if counts => solver + 32 * variables + 24 * literals,
            Self::Cdcl | Self::Fast => solver,
        }
    }

    /// Does `work` with the stack that this method needs for `formula`, or refuses.
    pub fn with_stack<T: Send>(
        self,
        formula: &Formula,
        work: impl FnOnce() -> Result<T> + Send,
    ) -> Result<T> {
        if self != Self::Dpll {
            return work();
        }
        if formula.variables() > MOST_DPLL_VARIABLES {
            return Err(Error::new(format_args!(
                "{} variables are over dpll's limit of {MOST_DPLL_VARIABLES}; use --method cdcl",
                formula.variables()
            )));
        }
        thread::scope(|scope| {
            let search = thread::Builder::new().stack_size(DPLL_STACK).spawn_scoped(scope, work);
            let search = search.map_err(|why| Error::new(format_args!("cannot start: {why}")))?;
            search.join().unwrap_or_else(|panic| panic::resume_unwind(panic))
        })
    }

    /// A model of `formula`, if it has one.
    pub fn first_model(
        self,
        formula: &Formula,
        observer: &mut impl Observer<Literal, Assignment>,
    ) -> Option<Assignment> {
        let mut first = None;
        let keep = OnSolution(|found: &Assignment| {
            let model = first.insert(Assignment::new(formula.variables()));
            // The pieces of long clauses have variables of their own, which come last.
            found.literals().take(formula.variables()).for_each(|literal| model.set(literal));
            STOP
        });
        let _ = self.search(formula, &mut (observer, keep));
        first
    }

    /// How many models `formula` has, or the `limit` if it has more.
    pub fn count(
        self,
        formula: &Formula,
        limit: Option<u64>,
        observer: &mut impl Observer<Literal, Assignment>,
    ) -> Result<u128> {
        let limit = limit.map(u128::from);
        if self == Self::Fast {
            let most = limit.map_or(u128::MAX, |limit| limit.saturating_sub(1));
            let counted = count::count(&with_short_clauses(formula), most, observer);
            return counted.or_else(|Over| limit.ok_or_else(|| Error::new(TooMany)));
        }
        let mut count = 0;
        let add = OnSolution(|_: &Assignment| {
            count += 1;
            if Some(count) == limit { STOP } else { GO_ON }
        });
        let _ = self.search(formula, &mut (observer, add));
        Ok(count)
    }

    fn search(self, formula: &Formula, observer: &mut impl Observer<Literal, Assignment>) -> Flow {
        match self {
            Self::Dpll => dpll(formula, observer),
            Self::Cdcl => cdcl(formula, observer),
            Self::Fast => {
                let (formula, no_rivals) = (&*with_short_clauses(formula), &Table::default());
                let mut advice = Advice::new(formula, no_rivals);
                let solver = Solver::new(formula, no_rivals, observer);
                solver.search(formula, |solver| advice.take_turn(solver))
            }
        }
    }
}

/// A formula with the same models and no long clause. A new variable stands for each piece of
/// one: `a or b or c or d` becomes `x or y`, where `x` is `a or b` and `y` is `c or d`.
fn with_short_clauses(formula: &Formula) -> Cow<'_, Formula> {
    if formula.clauses().all(|clause| clause.len() <= LONG_CLAUSE) {
        return Cow::Borrowed(formula);
    }
    let mut short = Formula::new(formula.variables());
    for mut clause in formula.clauses().map(Vec::from) {
        while clause.len() > LONG_CLAUSE {
            clause = clause.chunks(PIECE).map(|piece| define_any(&mut short, piece)).collect();
        }
        short.add(clause);
    }
    Cow::Owned(short)
}
