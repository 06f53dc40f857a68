//! What release 1.1 added to the library's interface. That of 1.0 is in `tests/released`. A line
//! that no longer builds is a user's program that no longer builds, so never edit one.
#![allow(clippy::type_complexity, reason = "signatures are spelt out in full")]

use backtracking::{first, practice};

const _: fn(usize, &mut Vec<char>, &mut Vec<Vec<char>>) = first::all_words;
const _: fn(&[u32], &mut Vec<u32>, &mut Vec<Vec<u32>>) = first::all_subsets;
const _: fn(usize, &mut Vec<usize>, &mut Vec<Vec<usize>>) = first::all_permutations;
const _: fn(&[usize], usize) -> bool = first::is_safe;
const _: fn(usize, &mut Vec<usize>) -> u64 = first::count_queens;
const _: fn(usize, &mut Vec<usize>) -> bool = first::find_queens;
const _: fn(&[u32], u32, &mut Vec<u32>) -> u32 = first::best_load;

const _: fn(&[Vec<bool>]) -> u64 = practice::count_paths;
const _: fn(&[u64], u64) -> Option<Vec<usize>> = practice::subset_sum;
const _: fn(&[Vec<usize>], usize) -> Option<Vec<usize>> = practice::colour;
const _: fn(usize, usize, (usize, usize)) -> Option<Vec<(usize, usize)>> = practice::knights_tour;
const _: fn(&[Vec<Option<bool>>]) -> Option<Vec<Vec<bool>>> = practice::takuzu;
const _: fn(&[(u64, u64)], u64) -> Vec<usize> = practice::knapsack;
