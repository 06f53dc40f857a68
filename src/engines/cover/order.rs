//! An order of the items that keeps neighbours close. Two items are *neighbours* if an option
//! holds both.
//!
//! A search that covers items in order leaves a ragged edge behind it, and has a subproblem for
//! each shape of that edge. A board of 4 rows and 60 columns has few shapes if it is filled column
//! by column, and billions if row by row.

use crate::cover::{Item, OptionId, Problem};

/// Each item's place in the better of two orders: the problem's own, and that of a wave which
/// spreads from one end of it.
pub fn places(problem: &Problem) -> Vec<usize> {
    let mut options_of = vec![Vec::new(); problem.items().len()];
    for option in problem.options() {
        problem.items_of(option).iter().for_each(|&item| options_of[item].push(option));
    }
    let own: Vec<Item> = problem.items().collect();
    // A wave from anywhere ends far from there, which is a good place to start the next.
    let mut order = wave(problem, &options_of, &own);
    order.reverse();
    let mut places = own.clone();
    for (place, item) in wave(problem, &options_of, &order).into_iter().enumerate() {
        places[item] = place;
    }
    std::cmp::min_by_key(own, places, |places| edge(problem, places))
}

/// The items, breadth first. Whenever the wave dies out, it starts again at the first of `starts`
/// that it has not reached.
fn wave(problem: &Problem, options_of: &[Vec<OptionId>], starts: &[Item]) -> Vec<Item> {
    let (mut order, mut is_reached) = (Vec::new(), vec![false; starts.len()]);
    let mut is_crossed = vec![false; problem.options().len()];
    let mut starts = starts.iter();
    for turn in 0..is_reached.len() {
        if turn == order.len() {
            let &start = starts.find(|&&item| !is_reached[item]).expect("an item is left");
            is_reached[start] = true;
            order.push(start);
        }
        for &option in &options_of[order[turn]] {
            if !std::mem::replace(&mut is_crossed[option], true) {
                let items = problem.items_of(option).iter();
                order
                    .extend(items.filter(|&&item| !std::mem::replace(&mut is_reached[item], true)));
            }
        }
    }
    order
}

/// The length of the edge, summed over the whole search. An item is on the edge from the turn of
/// its first neighbour to its own.
fn edge(problem: &Problem, places: &[usize]) -> usize {
    let mut waits = vec![0; places.len()];
    for items in problem.options().map(|option| problem.items_of(option)) {
        let first = items.iter().map(|&item| places[item]).min().unwrap_or(0);
        items.iter().for_each(|&item| waits[item] = waits[item].max(places[item] - first));
    }
    waits.iter().sum()
}
