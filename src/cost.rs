//! Chapter 0, second sitting: what a search costs, worked out without running it.
//!
//! Numbers of calls are `f64` here, since they soon outgrow any integer.

use crate::first::is_safe;

/// The calls of a search in which each call at depth `d` makes `moves[d]` calls. The first is at
/// depth 0.
pub fn tree_size(moves: &[usize]) -> f64 {
    // Exercise: add up the calls of each level; a level is the one above times its moves
    let mut level = 1.0;
    let mut calls = 1.0;
    for &count in moves {
        level *= count as f64;
        calls += level;
    }
    calls
}

/// How many columns are safe on each row, along one path down the tree of `n` queens. On row `r`,
/// the queen goes on `safe[dice[r] % safe.len()]`. The walk ends when no column is safe.
pub fn random_walk(n: usize, dice: &[usize]) -> Vec<usize> {
    // Exercise: list the safe columns, note how many, take one by the die; never go back
    let mut queens = Vec::new();
    let mut moves = Vec::new();
    loop {
        let safe: Vec<usize> = (0..n).filter(|&column| is_safe(&queens, column)).collect();
        if safe.is_empty() {
            return moves;
        }
        moves.push(safe.len());
        queens.push(safe[dice[queens.len()] % safe.len()]);
    }
}

/// Knuth's estimate of the calls for `n` queens: the mean size of the trees that the walks suggest.
/// `walks` has the dice of each walk, and is not empty.
pub fn estimate_calls(n: usize, walks: &[Vec<usize>]) -> f64 {
    // Exercise: return the mean of the tree sizes of the walks
    let mut total = 0.0;
    for dice in walks {
        total += tree_size(&random_walk(n, dice));
    }
    total / walks.len() as f64
}

/// How many more sizes a machine that is `speedup` times faster does in the same time, if each
/// size costs `ratio` times the one before. `ratio` is over 1.
pub fn sizes_gained(ratio: f64, speedup: f64) -> u32 {
    // Exercise: count the sizes that you can add before the cost passes the speedup
    let mut sizes = 0;
    let mut cost = ratio;
    while cost <= speedup {
        sizes += 1;
        cost *= ratio;
    }
    sizes
}
