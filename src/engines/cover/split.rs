//! Cutting the top of the search tree into subproblems.
//!
//! Once an option is chosen, what is left is an exact cover of its own: the items that the option
//! does not hold, and the options that do not meet it. The largest subproblem is cut again and
//! again, until there are enough to keep threads evenly busy.

use std::borrow::Cow;
use std::collections::BTreeMap;

use crate::cover::{Item, Kind, Problem};

/// So many subproblems for each thread are enough. More would only lengthen the cutting, which is
/// not shared.
const ENOUGH: usize = 48;
const MOST: usize = 2048;

/// The budget for cutting: so many passes over the problem, plus so many entries read.
const PASSES: usize = 32;
const EXTRA_ENTRIES: usize = 4_000_000;

/// The greatest [`size`] of all the subproblems together, which bounds their memory.
const ROOM: usize = 12_000_000;

/// Up to here, the figures of all the parts add up within 128 bits.
const MOST_COPIES: u64 = 1 << 62;

/// A subproblem, and how many times the tree has it: copies of an option leave the same one.
pub struct Part<'a> {
    pub problem: Cow<'a, Problem>,
    pub copies: u64,
}

/// The calls of the top of the tree, and the subproblems that hang from it, the largest first.
pub fn split(problem: &Problem, threads: usize) -> (u128, Vec<Part<'_>>) {
    let mut calls = 0;
    let mut parts = vec![Part { problem: Cow::Borrowed(problem), copies: 1 }];
    let mut budget = EXTRA_ENTRIES + PASSES * size(problem);
    let wanted = threads.saturating_mul(ENOUGH).clamp(ENOUGH, MOST);
    while let Some(largest) = parts.first().filter(|_| parts.len() < wanted) {
        let Some(item) = fewest(&largest.problem) else { break };
        let options = distinct_options(&largest.problem, item);
        let cost = (options.len() + 1).saturating_mul(size(&largest.problem));
        // A forced move gives the threads nothing, so only the free reading may go into one.
        let is_forced = options.values().sum::<u64>() == 1;
        let kept = if is_forced { PASSES * size(problem) } else { 0 };
        if cost.saturating_add(kept) > budget
            || cost + parts.iter().map(|part| size(&part.problem)).sum::<usize>() > ROOM
            || options.values().any(|copies| copies.saturating_mul(largest.copies) > MOST_COPIES)
        {
            break;
        }
        budget -= cost;
        let largest = parts.remove(0);
        calls += u128::from(largest.copies);
        for (items, copies) in options {
            let rest = after(&largest.problem, &items);
            let place = parts.partition_point(|other| size(&other.problem) >= size(&rest));
            parts
                .insert(place, Part { problem: Cow::Owned(rest), copies: copies * largest.copies });
        }
    }
    (calls, parts)
}

/// The sets of items that the options of `item` hold, and how many options hold each.
fn distinct_options(problem: &Problem, item: Item) -> BTreeMap<Vec<Item>, u64> {
    let mut copies = BTreeMap::new();
    for items in problem.options().map(|k| problem.items_of(k)).filter(|it| it.contains(&item)) {
        let mut sorted = items.to_vec();
        sorted.sort_unstable();
        *copies.entry(sorted).or_default() += 1;
    }
    copies
}

fn size(problem: &Problem) -> usize {
    problem.items().len() + problem.options().len() + problem.entries()
}

/// The first of the primary items that have the fewest options, if there is one.
pub fn fewest(problem: &Problem) -> Option<Item> {
    let mut sizes = vec![0_u32; problem.items().len()];
    for option in problem.options() {
        problem.items_of(option).iter().for_each(|&item| sizes[item] += 1);
    }
    problem.items().filter(|&item| problem.is_primary(item)).min_by_key(|&item| sizes[item])
}

/// What is left of `problem` once these items are `covered`, in the same order and without names.
fn after(problem: &Problem, covered: &[Item]) -> Problem {
    const FITS: &str = "a part of a problem is within its limits";
    let mut rest = Problem::new();
    let mut renumbered: Vec<Option<Item>> = vec![Some(0); problem.items().len()];
    covered.iter().for_each(|&item| renumbered[item] = None);
    for (item, number) in renumbered.iter_mut().enumerate() {
        let kind = if problem.is_primary(item) { Kind::Primary } else { Kind::Secondary };
        *number = number.map(|_| rest.add_item("", kind).expect(FITS));
    }
    let mut kept = Vec::new();
    for items in problem.options().map(|option| problem.items_of(option)) {
        kept.clear();
        kept.extend(items.iter().map_while(|&item| renumbered[item]));
        if kept.len() == items.len() {
            rest.add_option(&kept).expect(FITS);
        }
    }
    rest
}
