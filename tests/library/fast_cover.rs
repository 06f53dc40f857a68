//! The tuned counter of covers: on every path, the oracle's solutions and the links' calls.

use crate::problems::{every_solution, random_problem};
use backtracking::cover::{self, Kind, Problem, examples, queens::queens_problem};
use backtracking::search::Counter;
use backtracking::support::random::Random;
use backtracking::{engines::processor::Instructions, fast};

/// The figures of dancing links, once every path has given the same.
fn agreed(problem: &Problem) -> Counter {
    let mut links = Counter::default();
    let _ = cover::search(problem, &mut links);
    for (instructions, threads) in Instructions::all().into_iter().zip([3, 1]) {
        // Cut up, a small problem would never reach the bit sets.
        assert_eq!(fast::cover::count_whole(instructions, problem), links);
        let figures = fast::cover::count_with(instructions, problem, threads, |_| {}, || {});
        assert_eq!(figures, [links.solutions, links.calls].map(u128::from));
    }
    links
}

/// The same problem, with its items and its options in another order.
fn shuffled(problem: &Problem, random: &mut Random) -> Problem {
    let (mut copy, mut numbers) = (Problem::new(), vec![0; problem.items().len()]);
    for item in random.permutation(numbers.len()) {
        let kind = if problem.is_primary(item) { Kind::Primary } else { Kind::Secondary };
        numbers[item] = copy.add_item(problem.name(item), kind).unwrap();
    }
    for option in random.permutation(problem.options().len()) {
        copy.add_option(&Vec::from_iter(problem.items_of(option).iter().map(|&k| numbers[k])))
            .unwrap();
    }
    copy
}

#[test]
fn small_problems_have_the_oracles_count() {
    let mut random = Random::new(1);
    for _ in 0..300 {
        let (items, options) = (random.below(8), random.below(12));
        let problem = random_problem(&mut random, items, options, 3);
        assert_eq!(agreed(&problem).solutions, every_solution(&problem).len() as u64);
    }
}

#[test]
#[ignore = "slow unless optimised"]
fn each_side_of_every_width_agrees_with_the_links() {
    let mut random = Random::new(2);
    let by_options = [64, 128, 256, 512, 1024, 4096, 16384].map(|options| (60, options));
    let by_items = [(64_usize, 300), (128, 300), (512, 300)];
    for (items, options) in by_options.into_iter().chain(by_items) {
        for (items, options) in [(items, options), (items + 1, options + 1)] {
            let mut problem = Problem::new();
            (0..items).for_each(|item| _ = problem.add_item(item, Kind::Primary).unwrap());
            // Eight solutions are planted. No other tile has item 0, so the search stays small.
            let length = items.div_ceil(if options > 1025 { 4 } else { 7 });
            for _ in 0..8 {
                for tile in random.permutation(items).chunks(length) {
                    problem.add_option(tile).unwrap();
                }
            }
            while problem.options().len() < options {
                let tile = random.permutation(items - 1).into_iter().map(|item| item + 1);
                problem.add_option(&Vec::from_iter(tile.take(length))).unwrap();
            }
            assert!(agreed(&shuffled(&problem, &mut random)).solutions >= 8, "{items}, {options}");
        }
    }
}

#[test]
#[ignore = "slow unless optimised"]
fn published_counts_in_any_order_of_items_and_options() {
    let mut random = Random::new(3);
    for (problem, count) in [
        (queens_problem(10), 724),
        (examples::langford(8), 300),
        (examples::trominoes(6, 9), 4312),
        (examples::partitions(9), 21147),
        (examples::pentominoes(3, 20), 8),
    ] {
        assert_eq!(agreed(&shuffled(&problem.unwrap(), &mut random)).solutions, count);
    }
}

#[test]
#[ignore = "takes a few seconds"]
fn the_larger_published_counts() {
    for (problem, count) in [
        (examples::pentominoes(6, 10), 9356),
        (examples::pentominoes(5, 12), 4040),
        (examples::pentominoes(4, 15), 1472),
        (examples::pentominoes(8, 8), 8 * 65),
        (queens_problem(14), 365596),
        (examples::langford(11), 35584),
        (examples::langford(12), 216288),
        (examples::trominoes(9, 9), 1193600),
    ] {
        assert_eq!(fast::cover::count(&problem.unwrap(), 2).solutions, count);
    }
}

/// Made one by one, these calls would never end.
#[test]
fn copies_of_an_option_are_counted_once() {
    let count = |options: &str| {
        let text = format!("a b c\n{}", options.repeat(20_000));
        let problem = backtracking::cover::text::read(text.as_bytes(), None).unwrap().problem;
        let counter = fast::cover::count(&problem, 2);
        (counter.solutions, counter.calls)
    };
    assert_eq!(count("a b\nb c\nc a\n"), (0, 40_001));
    let copies = 20_000_u64;
    assert_eq!(count("a\nb\nc\n"), (copies.pow(3), (0..=3).map(|k| copies.pow(k)).sum()));
}
