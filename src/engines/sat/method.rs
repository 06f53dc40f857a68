//! From a method and a formula to a model, or to a count of models.

use std::{panic, thread};

use super::count::count;
use super::tuned::Tuned;
use crate::engines::tally::TooMany;
use crate::sat::table::Table;
use crate::sat::{Assignment, Formula, Literal, cdcl, dpll};
use crate::search::{Flow, GO_ON, Observer, OnSolution, STOP};
use crate::support::error::{Error, Result};
use crate::support::memory::check_room;

/// DPLL may recurse once for each variable, and reads the whole formula each time.
const MOST_DPLL_VARIABLES: usize = 50_000;
/// The counter may recurse once for each variable too. But each call reads all that is left of the
/// formula, so it would take far too long to go deeper than this.
const DEEPEST_COUNT: usize = 250_000;
const STACK_A_CALL: usize = 1500;

/// A way to solve a formula.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// Chapter 5's plain backtracking.
    Dpll,
    /// Chapter 5's solver that learns.
    Cdcl,
    /// That solver, tuned and advised by a random walk. It counts without visiting each model.
    Fast,
}

impl Method {
    /// Each, and its name on the command line.
    pub const NAMED: [(&str, Self); 3] =
        [("dpll", Self::Dpll), ("cdcl", Self::Cdcl), ("fast", Self::Fast)];

    /// Does `work` with the stack that this method needs for `formula`, or refuses.
    pub fn with_stack<T: Send>(
        self,
        formula: &Formula,
        counts: bool,
        work: impl FnOnce() -> Result<T> + Send,
    ) -> Result<T> {
        let variables = formula.variables();
        if self == Self::Dpll && variables > MOST_DPLL_VARIABLES {
            return Err(Error::new(format_args!(
                "{variables} variables are over dpll's limit of {MOST_DPLL_VARIABLES}; use --method cdcl"
            )));
        }
        if self != Self::Dpll && (self, counts) != (Self::Fast, true) {
            return work();
        }
        let stack = (2 << 20) + STACK_A_CALL * variables.min(DEEPEST_COUNT);
        check_room("the search's stack", stack).map_err(Error::new)?;
        thread::scope(|scope| {
            let search = thread::Builder::new().stack_size(stack).spawn_scoped(scope, work);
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
        if self == Self::Fast {
            let no_rivals = Table::default();
            let solved = Tuned::solved(formula, &no_rivals, observer)?;
            return Some(solved.solver.trail.assignment().clone());
        }
        let mut first = None;
        self.visit(formula, observer, &mut |model| {
            first = Some(model.clone());
            STOP
        });
        first
    }

    /// How many models `formula` has, or the `limit` if it has more. With a `projection`, models
    /// that agree on its variables count as one.
    pub fn count(
        self,
        formula: &Formula,
        projection: Option<&[bool]>,
        limit: Option<u64>,
        observer: &mut impl Observer<Literal, Assignment>,
    ) -> Result<u128> {
        let limit = limit.map(u128::from);
        if self == Self::Fast {
            let most = limit.map_or(u128::MAX, |limit| limit.saturating_sub(1));
            let all = vec![true; formula.variables()];
            let counted = count(formula, projection.unwrap_or(&all), most, observer);
            return counted.or(limit).ok_or_else(|| Error::new(TooMany));
        }
        if projection.is_some_and(|shown| shown.contains(&false)) {
            return Err(Error::new(
                "only --method fast counts the projection that `c ind` or `c p show` asks for",
            ));
        }
        let mut count = 0;
        self.visit(formula, observer, &mut |_| {
            count += 1;
            if Some(count) == limit { STOP } else { GO_ON }
        });
        Ok(count)
    }

    /// Hands each model to `found`, by one of the lesson's two searches.
    fn visit(
        self,
        formula: &Formula,
        observer: &mut impl Observer<Literal, Assignment>,
        found: &mut dyn FnMut(&Assignment) -> Flow,
    ) {
        let observer = &mut (observer, OnSolution(found));
        let _ = if self == Self::Dpll { dpll(formula, observer) } else { cdcl(formula, observer) };
    }
}
