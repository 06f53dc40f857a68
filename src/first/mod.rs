//! Chapter 0: first searches. Each leaves its vector of moves as it found it, unless it says not.

use crate::probe;

/// Adds to `found` every word of `length` letters, each `a` or `b`, that starts with `word`.
pub fn all_words(length: usize, word: &mut Vec<char>, found: &mut Vec<Vec<char>>) {
    let _call = probe::call_with(word, &[&length, found]);
    // Exercise: keep the word if it is long enough; else push each letter, recurse, pop
    if word.len() == length {
        found.push(word.clone());
        return;
    }
    for letter in ['a', 'b'] {
        word.push(letter); // Choose,
        all_words(length, word, found); // recurse,
        word.pop(); // undo.
    }
}

/// Adds to `found`, for every subset of `items`, `chosen` followed by that subset.
pub fn all_subsets(items: &[u32], chosen: &mut Vec<u32>, found: &mut Vec<Vec<u32>>) {
    let _call = probe::call_with(chosen, &[&items, found]);
    // Exercise: search once with the first item, and once without it
    if items.is_empty() {
        found.push(chosen.clone());
        return;
    }
    chosen.push(items[0]);
    all_subsets(&items[1..], chosen, found);
    chosen.pop();
    all_subsets(&items[1..], chosen, found);
}

/// Adds to `found` every order of the numbers `0..n` that starts with `order`.
pub fn all_permutations(n: usize, order: &mut Vec<usize>, found: &mut Vec<Vec<usize>>) {
    let _call = probe::call_with(order, &[&n, found]);
    // Exercise: go on with each number that is not used yet
    if order.len() == n {
        found.push(order.clone());
        return;
    }
    for number in 0..n {
        if !order.contains(&number) {
            order.push(number);
            all_permutations(n, order, found);
            order.pop();
        }
    }
}

/// Whether no queen attacks `column` of the next row. Row `r` has a queen in column `queens[r]`.
pub fn is_safe(queens: &[usize], column: usize) -> bool {
    probe::ask(&queens, &column);
    // Exercise: look for a queen in the same column, or on a diagonal
    let row = queens.len();
    for (r, &c) in queens.iter().enumerate() {
        if c == column || c.abs_diff(column) == row - r {
            return false;
        }
    }
    true
}

/// In how many ways `queens` can grow into `n` queens at peace, on a board of side `n`.
pub fn count_queens(n: usize, queens: &mut Vec<usize>) -> u64 {
    let _call = probe::call_with(queens, &[&n]);
    // Exercise: add up the solutions below each safe column
    if queens.len() == n {
        return 1;
    }
    let mut count = 0;
    for column in 0..n {
        if is_safe(queens, column) {
            queens.push(column);
            count += count_queens(n, queens);
            queens.pop();
        }
    }
    count
}

/// Whether `queens` can grow into `n` queens at peace. If so, they stay in `queens`.
pub fn find_queens(n: usize, queens: &mut Vec<usize>) -> bool {
    let _call = probe::call_with(queens, &[&n]);
    // Exercise: stop at the first solution, and leave it in place
    if queens.len() == n {
        return true;
    }
    for column in 0..n {
        if is_safe(queens, column) {
            queens.push(column);
            if find_queens(n, queens) {
                return true; // No `pop`: the solution stays.
            }
            queens.pop();
        }
    }
    false
}

/// The greatest weight up to `limit` that `load`, which is within it, reaches with some of `items`.
pub fn best_load(items: &[u32], limit: u32, load: &mut Vec<u32>) -> u32 {
    let _call = probe::call_with(load, &[&items, &limit]);
    // Exercise: keep the better of two searches: with the first item if it fits, and without
    let weight: u32 = load.iter().sum();
    if items.is_empty() {
        return weight;
    }
    let mut with = 0;
    if items[0] <= limit - weight {
        load.push(items[0]);
        with = best_load(&items[1..], limit, load);
        load.pop();
    }
    let without = best_load(&items[1..], limit, load);
    with.max(without)
}
