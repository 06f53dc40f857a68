//! Chapter 0. The numbers of solutions are the published ones, and each solution is checked.
#![allow(clippy::bool_assert_comparison, reason = "a failure shows both sides")]

mod cost;

pub use cost::*;

use std::fmt::Debug;

use backtracking::{first, probe};

use crate::runner::{Budget, seeded, trying};

/// How many ways there are to place n queens, from n = 0.
const QUEENS: [u64; 9] = [1, 1, 0, 0, 2, 10, 4, 40, 92];

/// No input here needs a recursion as deep as this.
const DEEPEST: usize = 50;

/// Runs a search, and ends the step if it never comes back or does not prune.
fn watched<T>(search: impl FnOnce() -> T) -> T {
    let advice = "does the search turn back as soon as a move breaks the rule?";
    let mut budget = Budget::new(50_000, advice);
    let hear = move |depth: usize, _: &dyn Debug| {
        assert!(
            depth < DEEPEST,
            "the recursion never ends: return at the goal, and bring each call one move nearer to it"
        );
        budget.spend();
    };
    probe::listen(hear, search).0
}

fn check_undone<T: PartialEq + Debug>(after: &[T], before: &[T]) {
    assert_eq!(
        after, before,
        "the vector of moves must end as it began: each `push` needs one `pop`, after the recursive call"
    );
}

/// `found` must hold `count` different things, and `is_right` must accept each.
fn check_found<T: PartialEq + Debug>(
    found: &[T],
    count: usize,
    is_right: impl Fn(&T) -> bool,
    rule: &str,
) {
    for (index, one) in found.iter().enumerate() {
        assert!(is_right(one), "it finds {one:?}\n{rule}");
        assert!(
            !found[..index].contains(one),
            "it finds {one:?} twice\ntry each move once: each `push` needs one `pop`, before the next move"
        );
    }
    assert_eq!(
        found.len(),
        count,
        "it finds only {found:?}\nkeep a clone at the goal, and elsewhere try every move"
    );
}

pub fn all_words() {
    for (length, start) in [(1, ""), (2, ""), (0, ""), (3, ""), (3, "ba"), (6, "b")] {
        let start: Vec<char> = start.chars().collect();
        trying(format_args!("all_words({length}, word, found), with word = {start:?}"));
        let (mut word, mut found) = (start.clone(), Vec::new());
        watched(|| first::all_words(length, &mut word, &mut found));
        check_undone(&word, &start);
        let is_right = |word: &Vec<char>| {
            word.len() == length
                && word.starts_with(&start)
                && word.iter().all(|&c| "ab".contains(c))
        };
        let rule = "keep a word only when it has `length` letters, each a or b";
        check_found(&found, 1 << (length - start.len()), is_right, rule);
    }
}

pub fn all_subsets() {
    let inputs: [(&[u32], &[u32]); 6] = [
        (&[3], &[]),
        (&[3, 5], &[]),
        (&[], &[]),
        (&[3, 5, 6], &[]),
        (&[5, 6], &[3]),
        (&[1, 2, 4, 7, 8, 9], &[]),
    ];
    for (items, start) in inputs {
        trying(format_args!("all_subsets({items:?}, chosen, found), with chosen = {start:?}"));
        let (mut chosen, mut found) = (start.to_vec(), Vec::new());
        watched(|| first::all_subsets(items, &mut chosen, &mut found));
        check_undone(&chosen, start);
        found.iter_mut().for_each(|subset| subset.sort());
        let is_right = |subset: &Vec<u32>| {
            subset.strip_prefix(start).is_some_and(|added| {
                added.is_sorted_by(|a, b| a < b) && added.iter().all(|item| items.contains(item))
            })
        };
        let rule = "a subset takes each item once at most";
        check_found(&found, 1 << items.len(), is_right, rule);
    }
}

pub fn all_permutations() {
    for (n, start) in [(1, &[][..]), (2, &[]), (0, &[]), (3, &[]), (4, &[2, 0]), (7, &[3])] {
        trying(format_args!("all_permutations({n}, order, found), with order = {start:?}"));
        let (mut order, mut found) = (start.to_vec(), Vec::new());
        watched(|| first::all_permutations(n, &mut order, &mut found));
        check_undone(&order, start);
        let is_right = |order: &Vec<usize>| {
            order.len() == n && order.starts_with(start) && (0..n).all(|k| order.contains(&k))
        };
        let rule = "each number of `0..n` comes once: push only one that is not used yet";
        check_found(&found, (1..=n - start.len()).product(), is_right, rule);
    }
}

/// The columns of the next row, as a drawing: `x` is attacked, and a dot is safe.
const NEXT_ROWS: [(&[usize], &str); 7] = [
    (&[], "...."),
    (&[0], "xx.."),
    (&[2], ".xxx."),
    (&[1, 3], ".xxxx."),
    (&[0, 2], "xxxx.."),
    (&[5, 2, 0], "xxx.xx.."),
    (&[0, 4, 7, 5, 2, 6, 1], "xxx.xxxx"),
];

pub fn is_safe() {
    for (queens, next_row) in NEXT_ROWS {
        for (column, mark) in next_row.chars().enumerate() {
            trying(format_args!("is_safe({queens:?}, {column})"));
            let row = queens.len();
            let mistake = if mark == '.' {
                format!(
                    "no queen attacks row {row}, column {column}: the new row is `queens.len()`"
                )
            } else if queens.contains(&column) {
                "a queen stands in this column".into()
            } else {
                format!(
                    "a queen attacks row {row}, column {column} along a diagonal: look on both sides, at every queen"
                )
            };
            assert_eq!(first::is_safe(queens, column), mark == '.', "{mistake}");
        }
    }
}

/// A side, the first queens, and how many solutions start with them.
fn boards() -> impl Iterator<Item = (usize, &'static [usize], u64)> {
    let begun: [(usize, &[usize], u64); 3] = [(4, &[1], 1), (4, &[0], 0), (8, &[0], 4)];
    (1..QUEENS.len()).map(|n| (n, &[][..], QUEENS[n])).chain(begun)
}

pub fn count_queens() {
    for (n, start, solutions) in boards() {
        trying(format_args!("count_queens({n}, queens), with queens = {start:?}"));
        let mut queens = start.to_vec();
        let came = watched(|| first::count_queens(n, &mut queens));
        check_undone(&queens, start);
        let mistake = if came > solutions {
            "too many: go on only from a safe column, and count only a board of n queens"
        } else {
            "too few: a full board counts for 1, and any other for the sum of all its recursive calls"
        };
        assert_eq!(came, solutions, "{mistake}");
    }
}

pub fn find_queens() {
    for (n, start, solutions) in boards() {
        trying(format_args!("find_queens({n}, queens), with queens = {start:?}"));
        let mut queens = start.to_vec();
        let came = watched(|| first::find_queens(n, &mut queens));
        if !came {
            assert_eq!(
                came,
                solutions > 0,
                "when a recursive call says true, say true at once; when it says false, try the next column"
            );
            check_undone(&queens, start);
            continue;
        }
        assert!(
            queens.len() == n && queens.starts_with(start),
            "it returns true, and leaves queens = {queens:?}\nsay true only if the recursive call does, and then do not `pop`"
        );
        let at_peace =
            |a: usize| (0..a).all(|b| ![0, a - b].contains(&queens[a].abs_diff(queens[b])));
        assert!(
            (0..n).all(|row| queens[row] < n && at_peace(row)),
            "it returns true, and leaves queens = {queens:?}\neach queen needs a safe column, below n"
        );
    }
}

pub fn best_load() {
    let check = |items: &[u32], limit: u32, start: &[u32], best: u32| {
        trying(format_args!("best_load({items:?}, {limit}, load), with load = {start:?}"));
        let mut load = start.to_vec();
        let came = watched(|| first::best_load(items, limit, &mut load));
        check_undone(&load, start);
        let mistake = if came > best {
            "no load within the limit weighs that much: take an item only if it fits"
        } else {
            "a heavier load fits, perhaps exactly: search both with and without each item, and keep the better"
        };
        assert_eq!(came, best, "{mistake}");
    };
    check(&[3], 10, &[], 3);
    check(&[], 10, &[], 0);
    check(&[11], 10, &[], 0);
    check(&[3, 5, 6], 10, &[], 9);
    check(&[5, 6], 10, &[3], 9);
    check(&[6, 5, 5], 10, &[], 10);
    let mut random = seeded(7);
    for count in 3..=10 {
        // All the weights are even, so an odd limit is missed by 1 at best.
        let items: Vec<u32> = (0..count).map(|_| 2 + 2 * random.below(50) as u32).collect();
        let best = items.iter().filter(|_| random.chance(50)).sum();
        check(&items, best + count % 2, &[], best);
    }
}
