//! Counting with a bit for each option.
//!
//! A column is a set of options, and so are the options still *live*. Choosing one is a few ANDs,
//! a column's size is a count of bits, and there is nothing to undo: the caller keeps its own set.
//!
//! ```text
//!   options    0 1 2 3 4 5 6 7
//!   column a   1 0 0 1 0 0 1 0      option 3 holds a and c
//!   column c   0 1 0 1 0 0 0 0
//!   live       1 1 1 1 0 1 1 1
//!   next live  0 0 1 0 0 1 0 1      live, less both columns
//! ```
//!
//! Nearly all calls are deep in the tree, where few options live. So once they fit in half as
//! many words, they are numbered afresh on a narrower *submatrix*, and the subtree works on that.

use super::Instructions;
use crate::cover::{Item, Problem};
use crate::engines::bits::Set;
use crate::search::Counter;

/// The widest submatrix, in words of 64 options.
const WIDEST: usize = 256;

/// The most items on a submatrix, secondary ones included.
const MOST_ITEMS: usize = 4096;

/// The figures of `problem`, unless it is too large for bit sets to pay.
pub fn count(instructions: Instructions, problem: &Problem) -> Option<Counter> {
    let primary = problem.items().filter(|&item| problem.is_primary(item)).count();
    let words = problem.options().len().div_ceil(64);
    // A call reads every word of every open column, where links touch only what changes.
    match (primary, words) {
        _ if problem.items().len() > MOST_ITEMS => None,
        (..=64, ..=WIDEST) => Some(Search::<1>::run(instructions, problem)),
        (..=128, ..=WIDEST) => Some(Search::<2>::run(instructions, problem)),
        (..=512, ..=16) => Some(Search::<8>::run(instructions, problem)),
        _ => None,
    }
}

/// An option. Items are numbered afresh, the primary ones first and under `64 * P`.
struct Row<const P: usize> {
    items: Vec<u16>,
    primary: Set<P>,
}

/// At most `64 * W` options, and for each item those among them that hold it.
struct Submatrix<'a, const P: usize, const W: usize> {
    rows: &'a [&'a Row<P>],
    columns: Vec<Set<W>>,
}

/// Where a search stands, but for its live options.
#[derive(Clone, Copy)]
struct Fork<const P: usize> {
    /// The primary items still to cover.
    open: Set<P>,
    /// The one to branch on.
    item: Item,
}

struct Search<const P: usize> {
    instructions: Instructions,
    items: usize,
    counter: Counter,
}

impl<const P: usize> Search<P> {
    fn run(instructions: Instructions, problem: &Problem) -> Counter {
        let Some(first) = super::split::fewest(problem) else {
            return Counter { calls: 1, solutions: 1 };
        };
        let (primary, secondary): (Vec<Item>, Vec<Item>) =
            problem.items().partition(|&item| problem.is_primary(item));
        let mut numbers = vec![0; problem.items().len()];
        (0..).zip(primary.iter().chain(&secondary)).for_each(|(k, &item)| numbers[item] = k);
        let row = |items: &[Item]| {
            let primary = items.iter().filter(|&&item| problem.is_primary(item));
            let primary = Set::of(primary.map(|&item| numbers[item].into()));
            Row { items: items.iter().map(|&item| numbers[item]).collect(), primary }
        };
        let rows: Vec<Row<P>> = problem.options().map(|k| row(problem.items_of(k))).collect();
        let counter = Counter { calls: 1, solutions: 0 };
        let mut search = Self { instructions, items: numbers.len(), counter };
        let fork = Fork { open: Set::below(primary.len()), item: numbers[first].into() };
        search.on_rows(&Vec::from_iter(&rows), fork);
        search.counter
    }

    /// Branches on the narrowest submatrix that holds `rows`, which are all live.
    #[inline(never)]
    fn on_rows(&mut self, rows: &[&Row<P>], fork: Fork<P>) {
        match rows.len().div_ceil(64) {
            ..=1 => self.on_submatrix::<1>(rows, fork),
            2 => self.on_submatrix::<2>(rows, fork),
            3..=4 => self.on_submatrix::<4>(rows, fork),
            5..=8 => self.on_submatrix::<8>(rows, fork),
            9..=16 => self.on_submatrix::<16>(rows, fork),
            17..=64 => self.on_submatrix::<64>(rows, fork),
            _ => self.on_submatrix::<WIDEST>(rows, fork),
        }
    }

    #[inline(never)]
    fn on_submatrix<const W: usize>(&mut self, rows: &[&Row<P>], fork: Fork<P>) {
        let mut columns = vec![Set::<W>::EMPTY; self.items];
        for (option, row) in rows.iter().enumerate() {
            row.items.iter().for_each(|&item| columns[usize::from(item)].insert(option));
        }
        self.recurse(&Submatrix { rows, columns }, &Set::below(rows.len()), fork);
    }

    /// [`branch`](Self::branch), as built for this processor.
    #[inline(always)]
    fn recurse<const W: usize>(
        &mut self,
        submatrix: &Submatrix<P, W>,
        live: &Set<W>,
        fork: Fork<P>,
    ) {
        self.instructions.run(
            #[inline(always)]
            move || self.branch(submatrix, live, fork),
        );
    }

    /// Counts the subtree of each live option of the fork's item. A leaf is counted on the spot.
    #[inline(always)]
    fn branch<const W: usize>(
        &mut self,
        submatrix: &Submatrix<P, W>,
        live: &Set<W>,
        fork: Fork<P>,
    ) {
        live.and(&submatrix.columns[fork.item]).each(
            #[inline(always)]
            |option| {
                self.counter.calls += 1;
                // Choose, in copies: there will be nothing to undo.
                let row = submatrix.rows[option];
                let (open, mut live) = (fork.open.without(&row.primary), *live);
                for &item in &row.items {
                    live = live.without(&submatrix.columns[usize::from(item)]);
                }
                match submatrix.fewest(&open, &live) {
                    None => self.counter.solutions += 1,
                    Some((0, _)) => {}
                    // A new submatrix pays only if the search forks on it.
                    Some((2.., item)) if W > 1 && live.len() <= 64 * narrower(W) => {
                        let mut rows = Vec::with_capacity(live.len());
                        live.each(|option| rows.push(submatrix.rows[option]));
                        self.on_rows(&rows, Fork { open, item });
                    }
                    Some((_, item)) => self.recurse(submatrix, &live, Fork { open, item }),
                }
            },
        );
    }
}

impl<const P: usize, const W: usize> Submatrix<'_, P, W> {
    /// The fewest live options that an open item has, and the first item with so few.
    #[inline(always)]
    fn fewest(&self, open: &Set<P>, live: &Set<W>) -> Option<(usize, Item)> {
        // Size and item in one number: the least is found without a jump to mispredict.
        let mut least = usize::MAX;
        open.each(
            #[inline(always)]
            |item| least = least.min(live.and(&self.columns[item]).len() * MOST_ITEMS + item),
        );
        (least != usize::MAX).then_some((least / MOST_ITEMS, least % MOST_ITEMS))
    }
}

/// The next width down. The wide submatrices see few calls, so fewer widths of them are built.
const fn narrower(words: usize) -> usize {
    if words > 16 { words / 4 } else { words / 2 }
}
