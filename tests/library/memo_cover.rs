//! The counter that remembers subproblems, held to dancing links and to published counts.

use backtracking::cover::{self, Kind, Problem};
use backtracking::engines::cover::memo::{self, MOST_ITEMS};
use backtracking::search::Counter;
use backtracking::support::random::Random;

use crate::common::{feed, run, sized};

fn count(problem: &Problem) -> Result<u128, String> {
    memo::count(problem, &|_| {}).map(|tally| tally.solutions).map_err(|error| error.to_string())
}

/// Items of both kinds, and options that each hold a few items that are close. Some options come
/// twice, and some have no primary item.
fn any_problem(items: usize, random: &mut Random) -> Problem {
    let mut problem = Problem::new();
    for _ in 0..items {
        let kind = if random.chance(80) { Kind::Primary } else { Kind::Secondary };
        problem.add_item("", kind).unwrap();
    }
    let order = random.permutation(items);
    // Items go by threes, which are options, so that long problems have solutions too.
    for three in order.chunks(3).filter(|_| items > 20) {
        problem.add_option(three).unwrap();
    }
    for _ in 0..random.below(3 * items.min(14) + 1) {
        let near = order[random.below(items.min(20))..].iter().copied().take(6);
        problem.add_option(&near.filter(|_| random.chance(35)).collect::<Vec<_>>()).unwrap();
    }
    problem
}

/// The tilings of a board by dominoes. `order` gives each cell, in reading order, its item.
fn dominoes(rows: usize, columns: usize, order: &[usize]) -> Problem {
    let mut problem = Problem::new();
    (0..rows * columns).for_each(|cell| _ = problem.add_item(cell, Kind::Primary).unwrap());
    for cell in 0..rows * columns {
        let right = (cell % columns + 1 < columns).then_some(cell + 1);
        let below = (cell / columns + 1 < rows).then_some(cell + columns);
        for other in right.into_iter().chain(below) {
            problem.add_option(&[order[cell], order[other]]).unwrap();
        }
    }
    problem
}

fn in_reading_order(rows: usize, columns: usize) -> Problem {
    dominoes(rows, columns, &Vec::from_iter(0..rows * columns))
}

#[test]
fn it_counts_what_dancing_links_find() {
    let mut random = Random::new(1);
    let mut several = 0;
    let rounds = sized(400, 20_000);
    for round in 0..rounds {
        let items = if round % 4 == 0 { 60 + random.below(80) } else { round % 17 };
        let problem = any_problem(items, &mut random);
        let mut links = Counter::default();
        let _ = cover::search(&problem, &mut links);
        assert_eq!(count(&problem), Ok(links.solutions.into()), "{problem:?}");
        several += usize::from(links.solutions > 3);
    }
    assert!(several > rounds / 10, "{several}");
}

#[test]
fn dominoes_have_their_published_counts() {
    // OEIS A004003.
    let published =
        [2, 36, 6728, 12988816, 258584046368, 53060477521960000, 112202208776036178000000];
    for (half, count_published) in (1..=sized(5, 7)).zip(published) {
        assert_eq!(count(&in_reading_order(2 * half, 2 * half)), Ok(count_published));
    }
}

#[test]
fn the_work_does_not_depend_on_how_the_board_is_turned_or_numbered() {
    let shuffled = dominoes(4, 60, &Random::new(2).permutation(240));
    let [tall, wide, shuffled] = [in_reading_order(60, 4), in_reading_order(4, 60), shuffled]
        .map(|problem| memo::count(&problem, &|_| {}).unwrap());
    assert!(wide.solutions == tall.solutions && shuffled.solutions == tall.solutions);
    assert!(wide.calls.max(shuffled.calls) < 2 * tall.calls, "{tall:?} {wide:?} {shuffled:?}");
}

#[test]
fn a_count_is_exact_or_refused() {
    // A strip of 2 by N has as many tilings as the Fibonacci number of rank N + 1.
    let (mut before, mut tilings, mut length) = (1_u128, 1_u128, 1);
    while let Some(next) = tilings.checked_add(before) {
        (before, tilings, length) = (tilings, next, length + 1);
    }
    assert_eq!(count(&in_reading_order(2, length)), Ok(tilings));
    assert!(count(&in_reading_order(2, length + 1)).unwrap_err().contains("128 bits"));
    assert!(count(&in_reading_order(1, MOST_ITEMS + 2)).unwrap_err().contains("4096 items"));
    let cramped = memo::count_within(10_000, &in_reading_order(10, 10), &|_| {});
    assert!(cramped.unwrap_err().to_string().contains("the subproblems are over the limit"));
}

#[test]
fn the_command_counts_at_any_depth_and_names_its_limits() {
    let memo = ["--count", "--method", "memo"];
    let units = |items: usize| {
        let names: Vec<String> = (0..items).map(|item| format!("i{item}")).collect();
        feed("cover", &[&["-"], &memo[..]].concat(), names.join(" ") + "\n" + &names.join("\n"))
    };
    assert_eq!(units(MOST_ITEMS).figure("solutions"), 1);
    units(MOST_ITEMS + 1).assert_refused(&["limit of 4096 items"]);
    let trominoes = run("cover", &[&["--example", "trominoes", "9x9"], &memo[..]].concat());
    assert_eq!(trominoes.figure("solutions"), 1_193_600);
    run("cover", &["--method", "memo"]).assert_refused(&["--method memo goes with --count"]);
}
