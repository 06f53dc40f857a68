//! No verdict of chapter 8 is a close call, whatever the seed.
//!
//! A step allows an input 2 s. With its idea, a search must need under a twentieth of that, and
//! without it over a hundred times as much. Both are counted in calls, which no machine changes.

use backtracking::{practice, probe};

use super::inputs::{self, Square};
use super::plain::{self, around, estimate};
use super::{JUMPS, Random, by_value_for_weight};
use crate::common::sized;

/// 200 s, even at 10 ns a call, which no unoptimised search reaches.
const HOPELESS: f64 = 2e10;
/// 0.1 s, at 100 µs for a call that looks over its whole input.
const FEW: u64 = 1000;
/// 0.1 s, at 1 µs for a call that does a sum or two.
const FEW_AND_LIGHT: u64 = 100_000;

fn seeds() -> impl Iterator<Item = Random> {
    (0..sized(2, 40)).map(Random::new)
}

#[track_caller]
fn assert_easy<T>(most: u64, search: impl FnOnce() -> T) {
    let calls = probe::listen(|_, _| {}, search).1;
    assert!((1..=most).contains(&calls), "{calls} calls");
}

#[track_caller]
fn assert_hopeless(calls: f64) {
    assert!(calls > HOPELESS, "only {calls:e} calls");
}

#[test]
fn a_hall_needs_a_look_at_the_goal() {
    for mut random in seeds() {
        let (maze, _) = inputs::maze_with_a_hall(&mut random, 8);
        assert_easy(FEW, || practice::count_paths(&maze));
    }
    // Every such maze holds all the walks of the hall, from one of its two doors.
    let mut hall = vec![[vec![true; 8], vec![false]].concat(); 8];
    hall.push(vec![false; 9]);
    for door in [(0, 0), (0, 1)] {
        assert_hopeless(estimate(&[door], &plain::paths(&hall)));
    }
}

#[test]
fn each_end_of_the_sums_needs_its_own_cut() {
    for mut random in seeds() {
        let (numbers, [a, b], gap) = inputs::sixty_numbers(&mut random);
        let total: u64 = numbers.iter().sum();
        for target in [numbers[a] + numbers[b], gap] {
            assert_easy(FEW_AND_LIGHT, || practice::subset_sum(&numbers, target));
            assert_easy(FEW_AND_LIGHT, || practice::subset_sum(&numbers, total - target));
        }
        let (low, high) = (gap, total - gap);
        assert_hopeless(estimate(&[], &plain::sums(&numbers, |sum, left| sum + left >= low)));
        assert_hopeless(estimate(&[], &plain::sums(&numbers, |sum, _| sum <= high)));
    }
}

#[test]
fn a_wheel_needs_one_new_colour_and_a_braid_the_tightest_vertex() {
    for mut random in seeds() {
        let wheel = inputs::wheel(&mut random, 13).0;
        assert_hopeless(estimate(&[], &plain::colours(&wheel, 15, false)));
        let in_order = plain::calls(&mut vec![], &plain::colours(&wheel, 15, true), &|_| false);
        assert!(in_order.0 <= FEW, "a wheel needs no other idea");
        assert_easy(FEW, || [15, 16].map(|colours| practice::colour(&wheel, colours)));

        let braids = [90, 91].map(|length| inputs::braid(&mut random, length).0);
        assert_hopeless(estimate(&[], &plain::colours(&braids[1], 3, true)));
        assert_easy(FEW, || braids.map(|braid| practice::colour(&braid, 3)));
    }
}

fn orders_of_jumps(count: usize) -> impl Iterator<Item = [(isize, isize); 8]> {
    let mut random = Random::new(0);
    (0..count).map(move |_| {
        let mut jumps = JUMPS;
        random.shuffle(&mut jumps);
        jumps
    })
}

#[test]
fn the_fewest_exits_first_is_quick_however_it_settles_ties() {
    for jumps in orders_of_jumps(sized(1, 200)) {
        for (rows, columns, start, _) in inputs::LARGE_BOARDS {
            let exits = plain::tours((rows, columns), jumps);
            let sorted: plain::Moves<Square> = Box::new(|tour| {
                let mut next = exits(tour);
                next.sort_by_cached_key(|&square| exits(&[tour, &[square]].concat()).len());
                next
            });
            let (calls, found) =
                plain::calls(&mut vec![start], &sorted, &|tour| tour.len() == rows * columns);
            assert!(found && calls < 5000, "{calls} calls with {jumps:?}");
        }
    }
}

/// Whether `tour` surely cannot be finished. A square that is left with two links must use both,
/// and one with fewer cannot be passed through. The tour's last square excuses one such fault.
fn is_doomed(tour: &[Square], size: Square) -> bool {
    let knight = tour[tour.len() - 1];
    let is_open = |square: &Square| *square == knight || !tour.contains(square);
    let links = |square| Vec::from_iter(around(square, &JUMPS, size).into_iter().filter(is_open));
    let faults = |square: Square| {
        let is_tight = |other: &Square| *other != knight && links(*other).len() <= 2;
        let forced = links(square).into_iter().filter(is_tight).count();
        if square == knight {
            forced.saturating_sub(1)
        } else {
            forced.saturating_sub(2) + 2usize.saturating_sub(links(square).len())
        }
    };
    let squares = (0..size.0 * size.1).map(|k| (k / size.1, k % size.1));
    squares.filter(is_open).map(faults).sum::<usize>() > 1
}

/// The calls that a plain search wastes below the first of its moves that dooms the tour.
fn wasted((rows, columns, start, _): inputs::Board, jumps: [(isize, isize); 8]) -> f64 {
    let (moves, mut tour) = (plain::tours((rows, columns), jumps), vec![start]);
    while let Some(&next) = moves(&tour).first() {
        tour.push(next);
        if is_doomed(&tour, (rows, columns)) {
            return estimate(&tour, &moves);
        }
    }
    0.0
}

#[test]
fn no_fixed_order_of_jumps_does_all_the_large_boards() {
    for jumps in orders_of_jumps(sized(2, 200)) {
        let mut boards = inputs::LARGE_BOARDS.into_iter().rev();
        assert!(boards.any(|board| wasted(board, jumps) > HOPELESS), "{jumps:?}");
    }
}

#[test]
fn many_holes_need_a_check_at_each_cell_and_no_more() {
    for [rows, _] in inputs::MANY_HOLES {
        for which in 0..sized(2, 16) {
            let grid = inputs::image(&inputs::takuzu(rows), which);
            let holes = grid.concat().iter().filter(|cell| cell.is_none()).count();
            let solutions = std::cell::Cell::new(0);
            let note = |values: &[bool]| {
                solutions.set(solutions.get() + usize::from(values.len() == holes));
                false
            };
            assert!(plain::calls(&mut vec![], &plain::cells(&grid), &note).0 <= FEW);
            // With one solution, the first value tried is wrong in this grid or in its opposite.
            // Every filling of the other holes is then tried.
            assert_eq!(solutions.get(), 1);
            assert_hopeless(2f64.powi(holes as i32 - 1));
            assert_easy(FEW, || practice::takuzu(&grid));
        }
    }
}

#[test]
fn a_doomed_corner_needs_forced_moves() {
    for which in 0..sized(1, 16) {
        for grid in [inputs::doomed_corner(12), inputs::takuzu(inputs::ALL_FORCED[0])] {
            assert_easy(FEW / 10, || practice::takuzu(&inputs::image(&grid, which)));
        }
    }
    for which in [0, 1, 8, 9].into_iter().take(sized(1, 4)) {
        let grid = inputs::image(&inputs::doomed_corner(12), which);
        assert_hopeless(estimate(&[], &plain::cells(&grid)));
    }
}

#[test]
fn a_large_bag_needs_the_bound_with_a_fraction() {
    for mut random in seeds() {
        let inputs::Bag { items, capacity, known } = inputs::large_bag(&mut random);
        let best: u64 = known.iter().map(|&index| items[index].1).sum();
        assert_easy(FEW_AND_LIGHT / 10, || practice::knapsack(&items, capacity));
        // Two weaker bounds fail, even if they know the best value from the start.
        let items = by_value_for_weight(&items);
        let all_left = |value, _, left: &[(u64, u64)]| {
            value + left.iter().map(|item| item.1).sum::<u64>() > best
        };
        let best_rate = |value, room, left: &[(u64, u64)]| {
            value as f64 + room as f64 * left[0].1 as f64 / left[0].0 as f64 > best as f64
        };
        assert_hopeless(estimate(&[], &plain::loads(&items, capacity, all_left)));
        assert_hopeless(estimate(&[], &plain::loads(&items, capacity, best_rate)));
    }
}
