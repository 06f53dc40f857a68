//! Chapter 0. Each search is tried on its smallest inputs first.

mod cost;
mod searches;

pub use cost::*;

use backtracking::{first, probe};

use crate::runner::recursion::{Call, Recursion, check_call};
use crate::runner::{self, seeded, to_draw, trial};
use searches::{Search, attacker};

fn try_call(search: Search, call: &Call) {
    check_call(&search, call, |call| {
        let mut input = search.show(call, call);
        if search.gathers() && !call.others[1].is_empty() {
            input += ", where `found` is not empty";
        }
        format!(
            "{input}\n{}",
            to_draw(&format!(r"first -- {}", search.name()), &search.lists(call))
        )
    });
}

/// Tries `search` on a size or on some items, from the moves of `start`.
fn try_from(search: Search, first: &[usize], start: &[usize]) {
    try_call(search, &Call { moves: start.into(), others: vec![first.into(), vec![]] });
}

/// Tries `search` with a `found` that already holds something.
fn try_after_others(search: Search, first: &[usize]) {
    try_call(search, &Call { moves: vec![], others: vec![first.into(), vec![1]] });
}

pub fn all_words() {
    for (length, start) in [(1, ""), (2, ""), (0, ""), (3, ""), (3, "ba"), (6, "b")] {
        try_from(Search::Words, &[length], &Vec::from_iter(start.bytes().map(usize::from)));
    }
    try_after_others(Search::Words, &[1]);
}

pub fn all_subsets() {
    for items in [&[3][..], &[3, 5], &[], &[3, 5, 6], &[6, 0, 5], &[1, 2, 4, 7, 8, 9]] {
        try_from(Search::Subsets, items, &[]);
    }
    try_from(Search::Subsets, &[5, 6], &[3]);
    try_after_others(Search::Subsets, &[3]);
}

pub fn all_permutations() {
    for (n, start) in [(1, &[][..]), (2, &[]), (0, &[]), (3, &[]), (4, &[2, 0]), (7, &[3])] {
        try_from(Search::Permutations, &[n], start);
    }
    try_after_others(Search::Permutations, &[2]);
}

#[allow(clippy::bool_assert_comparison, reason = "a failure shows both sides")]
pub fn is_safe() {
    let check = |queens: &[usize], column: usize| {
        trial(format_args!("is_safe({queens:?}, {column})"), || {
            let (came, row) = (first::is_safe(queens, column), queens.len());
            let Some(above) = attacker(queens, column) else {
                let safe = "no queen attacks that square";
                return assert_eq!(
                    came, true,
                    "the square is on row {row}, in column {column}\n{safe}"
                );
            };
            let line = match queens[above] {
                other if other < column => "a queen attacks it along a diagonal, from the left",
                other if other > column => "a queen attacks it along a diagonal, from the right",
                _ => "a queen stands in this column",
            };
            assert_eq!(
                came, false,
                "the square is on row {row}, and its attacker on row {above}\n{line}"
            );
        });
    };
    let small: [&[usize]; 7] =
        [&[], &[0], &[2], &[1, 3], &[0, 2], &[5, 2, 0], &[0, 4, 7, 5, 2, 6, 1]];
    for queens in small {
        (0..8).for_each(|column| check(queens, column));
    }
    let (mut random, mut queens) = (seeded(4), Vec::new());
    while queens.len() < 12 {
        (0..40).for_each(|column| check(&queens, column));
        let safe = random.permutation(40).into_iter().find(|&k| attacker(&queens, k).is_none());
        queens.extend(safe);
    }
}

fn try_boards(search: Search) {
    (1..=8).for_each(|n| try_from(search, &[n], &[]));
    for (n, start) in [(4, &[1, 3, 0, 2][..]), (4, &[1]), (4, &[0]), (8, &[0])] {
        try_from(search, &[n], start);
    }
}

pub fn count_queens() {
    try_boards(Search::CountQueens);
}

pub fn find_queens() {
    try_boards(Search::FindQueens);
}

pub fn best_load() {
    let check = |items: &[usize], limit: usize, load: &[usize]| {
        let call = Call { moves: load.into(), others: vec![items.into(), vec![limit]] };
        try_call(Search::BestLoad, &call);
    };
    for items in [&[3][..], &[], &[11], &[10], &[11, 3], &[3, 5, 6], &[6, 5, 5]] {
        check(items, 10, &[]);
    }
    check(&[5, 6], 10, &[3]);
    let mut random = seeded(7);
    for count in 3..=10 {
        // All the weights are even, so an odd limit is missed by 1 at best.
        let items: Vec<usize> = (0..count).map(|_| 2 + 2 * random.below(50)).collect();
        let best: usize = items.iter().filter(|_| random.chance(50)).sum();
        check(&items, best + count % 2, &[]);
    }
}
