//! Chapter 8: the numbers of calls that its binaries and comments state are true.
#![allow(dead_code, reason = "the files of the course serve the steps and the copy too")]

#[path = "../../course/practice/bin/colour.rs"]
mod colour;
#[path = "../../course/practice/inputs.rs"]
mod inputs;
#[path = "../../course/practice/bin/knapsack.rs"]
mod knapsack;
#[path = "../../course/practice/bin/paths.rs"]
mod paths;
#[path = "../../course/practice/bin/subset_sum.rs"]
mod subset_sum;
#[path = "../../course/practice/bin/takuzu.rs"]
mod takuzu;
#[path = "../../course/practice/bin/tour.rs"]
mod tour;

#[path = "../../src/bin/practice/command.rs"]
mod command;
#[path = "../common/mod.rs"]
mod common;
mod margins;
mod plain;

// The examples are a copy's programs, which find `replay::calls` in their library. Here it is ours.
extern crate backtracking as library;
extern crate self as backtracking;
use library::{cli, input, practice, probe, support};
mod replay {
    pub(crate) use crate::command as calls;
}

use backtracking::replay::calls::Example;
use backtracking::support::random::Random;

use inputs::JUMPS;
use plain::calls;

fn by_value_for_weight(items: &[(u64, u64)]) -> Vec<(u64, u64)> {
    let mut items = items.to_vec();
    items.sort_by(|a, b| (b.1 * a.0).cmp(&(a.1 * b.0)));
    items
}

/// A worked solution ends with the calls of its example: those `without` its ideas, then its own.
fn assert_bought(example: Example, without: &[u64]) {
    let ours = example.solve(false).1;
    let path = format!("{}/src/practice/{}.rs", env!("CARGO_MANIFEST_DIR"), example.name);
    let source = std::fs::read_to_string(path).unwrap();
    let words = source.split_once("// What the idea").unwrap().1.split_whitespace();
    let stated: Vec<u64> = words.filter_map(|word| word.replace(',', "").parse().ok()).collect();
    assert_eq!(stated, [without, &[ours]].concat(), "{}", example.name);
    assert_eq!(example.our_calls, ours, "{}", example.name);
}

#[test]
fn what_looking_at_the_goal_bought() {
    let maze = paths::MAZE.map(|row| row.chars().map(|cell| cell != '#').collect()).to_vec();
    assert_bought(paths::EXAMPLE, &[calls(&mut vec![(0, 0)], &plain::paths(&maze), &|_| false).0]);
}

#[test]
fn what_cutting_sums_bought() {
    use subset_sum::{NUMBERS, TARGET};
    let without = [u64::MAX, TARGET].map(|most| {
        let moves = plain::sums(&NUMBERS, |sum, _| sum <= most);
        calls(&mut vec![], &moves, &|taken| taken.iter().sum::<u64>() == TARGET).0
    });
    assert_bought(subset_sum::EXAMPLE, &without);
}

#[test]
#[ignore = "the plain search takes seconds unoptimised"]
fn what_choosing_colours_and_vertices_bought() {
    let graph = colour::queen_graph();
    let without = [false, true].map(|one_new| {
        let searches = colour::COLOURS.map(|colours| plain::colours(&graph, colours, one_new));
        searches
            .iter()
            .map(|moves| calls(&mut vec![], moves, &|given| given.len() == graph.len()).0)
            .sum()
    });
    assert_bought(colour::EXAMPLE, &without);
}

#[test]
#[ignore = "the plain search takes seconds unoptimised"]
fn what_counting_exits_bought() {
    let moves = plain::tours((tour::SIDE, tour::SIDE), JUMPS);
    let without = calls(&mut vec![tour::START], &moves, &|tour| tour.len() == tour::SIDE.pow(2));
    assert_bought(tour::EXAMPLE, &[without.0]);
}

#[test]
fn what_checks_and_forced_moves_bought() {
    let grid = inputs::takuzu(&takuzu::GRID.join(" "));
    let givens = grid.concat();
    let solution = backtracking::practice::takuzu(&grid).unwrap().concat();
    let values: Vec<bool> =
        (0..givens.len()).filter(|&k| givens[k].is_none()).map(|k| solution[k]).collect();
    // Unchecked, each `true` comes after the whole tree of the `false` before it.
    let spent = |(after, &value): (usize, &bool)| if value { 2 << after } else { 1 };
    let unchecked = 1 + values.iter().rev().enumerate().map(spent).sum::<u64>();
    let checked = calls(&mut vec![], &plain::cells(&grid), &|found| found.len() == values.len());
    assert_bought(takuzu::EXAMPLE, &[unchecked, checked.0]);
}

#[test]
fn what_the_bound_bought() {
    let items = by_value_for_weight(&knapsack::ITEMS);
    let moves = plain::loads(&items, knapsack::CAPACITY, |_, _, _| true);
    assert_bought(knapsack::EXAMPLE, &[calls(&mut vec![], &moves, &|_| false).0]);
}
