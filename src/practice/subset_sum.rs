//! Numbers that add up to a target.

use crate::probe;

/// The indices of some numbers that add up to `target`, each index at most once, in any order.
/// The sum of all the numbers fits a `u64`.
pub fn subset_sum(numbers: &[u64], target: u64) -> Option<Vec<usize>> {
    // Exercise: find numbers that add up to the target
    let mut taken = Vec::new();
    add_up(numbers, 0, target, numbers.iter().sum(), &mut taken).then_some(taken)
}

// Solution only, from here on.

/// Whether some of the numbers from index `next` on add up to `missing`. If so, their indices are
/// added to `taken`.
fn add_up(
    numbers: &[u64],
    next: usize,
    missing: u64,
    left: u64, // The sum of `numbers[next..]`.
    taken: &mut Vec<usize>,
) -> bool {
    let _call = probe::call(taken);
    if missing == 0 {
        return true;
    }
    // Even all that is left is too little. This is also what stops the search after the last number.
    if left < missing {
        return false;
    }
    let number = numbers[next];
    // A sum above the target never comes down again.
    if number <= missing {
        taken.push(next);
        if add_up(numbers, next + 1, missing - number, left - number, taken) {
            return true;
        }
        taken.pop();
    }
    add_up(numbers, next + 1, missing, left - number, taken)
}

// What the ideas bought, on the numbers of `practice subset_sum`: 267 calls with neither,
// 206 when the search stops above the target, and 90 when it also looks at what is left.
