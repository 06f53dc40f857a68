//! Cutting the top of the search tree into subproblems.
//!
//! Once an option is chosen, what is left is an exact cover of its own: the items that the option
//! does not hold, and the options that do not meet it. The largest subproblem is cut again and
//! again, until there are enough to keep threads evenly busy.

use std::borrow::Cow;

use crate::cover::{Item, Kind, OptionId, Problem};
use crate::search::Counter;

/// So many subproblems for each thread are enough. More would only lengthen the cutting, which is
/// not shared.
const ENOUGH: usize = 48;
const MOST: usize = 2048;

/// Cutting may read the problem this many times, and some hundredths of a second's worth more.
const READINGS: usize = 32;
const FREE_READING: usize = 4_000_000;

/// The greatest [`size`] of all the subproblems together, which bounds their memory.
const ROOM: usize = 12_000_000;

/// The figures of the top of the tree, and the subproblems that hang from it, the largest first.
pub fn split(problem: &Problem, threads: usize) -> (Counter, Vec<Cow<'_, Problem>>) {
    let mut top = Counter::default();
    let mut parts = vec![Cow::Borrowed(problem)];
    let mut budget = FREE_READING + READINGS * size(problem);
    let wanted = threads.saturating_mul(ENOUGH).clamp(ENOUGH, MOST);
    while let Some(largest) = parts.first().filter(|_| parts.len() < wanted) {
        let Some(item) = fewest(largest) else { break };
        let options: Vec<OptionId> =
            largest.options().filter(|&option| largest.items_of(option).contains(&item)).collect();
        let cost = (options.len() + 1).saturating_mul(size(largest));
        // A forced move gives the threads nothing, so only the free reading may go into one.
        let kept = if options.len() == 1 { READINGS * size(problem) } else { 0 };
        if cost.saturating_add(kept) > budget
            || cost + parts.iter().map(|part| size(part)).sum::<usize>() > ROOM
        {
            break;
        }
        budget -= cost;
        top.calls += 1;
        let largest = parts.remove(0);
        for part in options.iter().map(|&option| after(&largest, option)) {
            let place = parts.partition_point(|other| size(other) >= size(&part));
            parts.insert(place, Cow::Owned(part));
        }
    }
    (top, parts)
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

/// What is left of `problem` once `chosen` is, in the same order and without names.
fn after(problem: &Problem, chosen: OptionId) -> Problem {
    const FITS: &str = "a part of a problem is within its limits";
    let mut rest = Problem::new();
    let mut renumbered: Vec<Option<Item>> = vec![Some(0); problem.items().len()];
    problem.items_of(chosen).iter().for_each(|&item| renumbered[item] = None);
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
