//! Chapter 8. Any right answer passes. A problem's first step has small inputs, which any complete
//! search can do. Each later one tries those again, then inputs that need one more idea.

mod inputs;
mod judging;
mod problems;

use crate::random::Random;
use crate::runner::seeded;
use inputs::{Bag, Graph, Takuzu};
use judging::check;
use problems::{Colouring, Grid, Paths, Sum, Tour};

pub fn count_paths() {
    for (rows, counts) in (1..).zip(inputs::ROOMS) {
        for (columns, paths) in (1..).zip(counts) {
            check(Paths(vec![vec![true; columns]; rows], paths));
        }
    }
    let walled = [
        ("#", 0),
        ("#. ..", 0),
        (".. .#", 0),
        (".# #.", 0),
        ("... .#. ...", 2),
        ("... ##. ... .## ...", 1),
    ];
    for (rows, paths) in walled {
        let open = rows.split(' ').map(|row| row.chars().map(|cell| cell == '.').collect());
        check(Paths(open.collect(), paths));
    }
    let mut random = seeded(801);
    for width in 9..13 {
        let (open, paths) = inputs::two_rooms(&mut random, width);
        check(Paths(open, paths));
    }
}

pub fn count_paths_past_a_hall() {
    count_paths();
    let mut random = seeded(802);
    for hall in [2, 3, 8, 8, 8] {
        let (open, paths) = inputs::maze_with_a_hall(&mut random, hall);
        check(Paths(open, paths));
    }
}

pub fn subset_sum() {
    check(Sum::of(&[7], &[0]));
    check(Sum::of(&[7], &[]));
    check(Sum::of(&[], &[]));
    check(Sum::without_solution(&[], 1));
    check(Sum::without_solution(&[3], 6));
    check(Sum::of(&[3, 3], &[0, 1]));
    check(Sum::of(&[0, 9, 2], &[2]));
    check(Sum::of(&[5, 4, 3], &[1, 2]));
    check(Sum::of(&[2, 6, 5, 5, 9], &[2, 3]));
    let mut random = seeded(803);
    for count in (3..=12).flat_map(|count| [count; 3]) {
        let numbers: Vec<u64> = (0..count).map(|_| 3 + 3 * random.below(99) as u64).collect();
        let sum = Sum::of(&numbers, &Vec::from_iter((0..count).filter(|_| random.chance(50))));
        // No sum of multiples of 3 is one more than such a sum.
        let one_more = Sum::without_solution(&numbers, sum.target + 1);
        check(sum);
        check(one_more);
    }
}

pub fn subset_sum_of_few() {
    subset_sum();
    let (numbers, pair, gap) = inputs::sixty_numbers(&mut seeded(804));
    check(Sum::of(&numbers, &pair));
    check(Sum::without_solution(&numbers, gap));
}

pub fn subset_sum_of_nearly_all() {
    subset_sum();
    let (numbers, pair, gap) = inputs::sixty_numbers(&mut seeded(805));
    let others = Vec::from_iter((0..numbers.len()).filter(|index| !pair.contains(index)));
    check(Sum::of(&numbers, &others));
    check(Sum::without_solution(&numbers, numbers.iter().sum::<u64>() - gap));
}

/// A graph with just the colours that it needs, and with one less.
fn enough_and_too_few((neighbours, painted): (Graph, Vec<usize>)) -> [Colouring; 2] {
    let colours = painted.iter().max().map_or(0, |last| last + 1);
    let too_few = Colouring { neighbours: neighbours.clone(), colours: colours - 1, known: None };
    [Colouring { neighbours, colours, known: Some(painted) }, too_few]
}

pub fn colour() {
    let needs = |graph| enough_and_too_few(graph).into_iter().for_each(check);
    needs(inputs::graph(&[0, 1], [(0, 1)], |vertex| vertex));
    needs(inputs::graph(&[0, 1], [], |_| 0));
    check(Colouring { neighbours: Vec::new(), colours: 0, known: Some(Vec::new()) });
    needs(inputs::graph(&[0, 1, 2, 3], [(1, 2), (2, 3), (3, 1)], |vertex| vertex % 3));
    needs(inputs::graph(&[0, 2, 3, 1], [(0, 1), (1, 2), (2, 3)], |vertex| vertex % 2));
    let mut random = seeded(806);
    needs(inputs::wheel(&mut random, 0));
    needs(inputs::wheel(&mut random, 1));
    // Ties depend on how the vertices are numbered, so this comes in many numberings.
    for _ in 0..25 {
        needs(inputs::graph(&random.permutation(9), inputs::TRAP_FOR_GREED, |vertex| vertex % 3));
    }
    let petersen = (0..5).flat_map(|k| [(k, (k + 1) % 5), (k, k + 5), (k + 5, (k + 2) % 5 + 5)]);
    let colours = [0, 1, 0, 1, 2, 1, 0, 2, 2, 1];
    needs(inputs::graph(&random.permutation(10), petersen, |vertex| colours[vertex]));
}

pub fn colour_with_many_colours() {
    colour();
    for colouring in enough_and_too_few(inputs::wheel(&mut seeded(807), 13)) {
        check(colouring);
    }
}

pub fn colour_many_vertices() {
    colour();
    let mut random = seeded(808);
    for length in [90, 91] {
        let (neighbours, painted) = inputs::braid(&mut random, length);
        let known = (length % 3 == 0).then_some(painted);
        check(Colouring { neighbours, colours: 3, known });
    }
}

pub fn knights_tour() {
    let none = |size, start| Tour { size, start, known: None };
    check(Tour::of((1, 1, (0, 0), "")));
    check(none((1, 2), (0, 0)));
    check(none((3, 3), (0, 0)));
    for start in (0..3).flat_map(|row| [(row, 1), (row, 2)]) {
        check(none((3, 4), start));
        check(none((3, 4), start).turned());
    }
    for board in inputs::SMALL_BOARDS {
        check(Tour::of(board));
        check(Tour::of(board).turned());
    }
    check(none((4, 4), (0, 0)));
}

pub fn knights_tour_of_large_boards() {
    knights_tour();
    for board in inputs::LARGE_BOARDS {
        check(Tour::of(board));
    }
}

/// The image number `which` of a puzzle, and of its solution if it has one.
fn grid(givens: &Takuzu, solution: Option<&str>, which: usize) -> Grid {
    let values = |row: Vec<Option<bool>>| row.into_iter().flatten().collect();
    let image =
        |rows| inputs::image(&inputs::takuzu(rows), which).into_iter().map(values).collect();
    Grid { givens: inputs::image(givens, which), known: solution.map(image) }
}

pub fn takuzu() {
    let small = [
        ("0. ..", Some("01 10")),
        (".. ..", Some("01 10")),
        ("01 10", Some("01 10")),
        ("00 ..", None),
        ("0. .1", None),
        // Each of these can be filled if one rule is forgotten: the counts, the twins, the threes.
        ("0010 .... 1001 0110", None),
        ("0101 010. 1010 1.10", None),
        ("000111 011010 101100 110001 001011 11010.", None),
        // With no cell to fill, a search may forget to look at the givens.
        ("11 11", None),
        ("0101 0101 1010 1010", None),
        // In each of these the columns are right, and the rows break one rule. `image` turns them.
        ("0010 0101 1011 1100", None),
        ("000111 001011 110100 010101 101010 111000", None),
        ("001011 001101 110010 010101 101100 110010", None),
        ("001011 001101 110010 010101 101100 11001.", None),
        // These need a guess, and have one solution.
        ("11.. 0.1. ...0 .0..", Some("1100 0011 0110 1001")),
        ("1... 1.0. ..11 ...1", Some("1010 1100 0011 0101")),
    ];
    for (rows, solution) in small {
        for which in [0, 1, 8, 15] {
            check(grid(&inputs::takuzu(rows), solution, which));
        }
    }
    let (mut random, full) = (seeded(811), "010011 011001 101100 110010 001101 100110");
    for holes in 1..=8 {
        let mut puzzle = grid(&inputs::takuzu(full), Some(full), random.below(16));
        for &cell in &random.permutation(36)[..holes] {
            puzzle.givens[cell / 6][cell % 6] = None;
        }
        check(puzzle);
    }
}

pub fn takuzu_with_many_holes() {
    takuzu();
    let mut random = seeded(812);
    for [rows, solution] in inputs::MANY_HOLES {
        // With 0 and 1 exchanged too, so that the first value tried cannot always be the right one.
        let which = random.below(16);
        for which in [which, which ^ 1] {
            check(grid(&inputs::takuzu(rows), Some(solution), which));
        }
    }
}

pub fn takuzu_of_large_grids() {
    takuzu();
    let mut random = seeded(813);
    // In two opposite corners, so that no order of the cells comes to it early.
    let which = random.below(2) + 8 * random.below(2);
    for which in [which, which + 6] {
        check(grid(&inputs::doomed_corner(12), None, which));
    }
    let [rows, solution] = inputs::ALL_FORCED;
    check(grid(&inputs::takuzu(rows), Some(solution), random.below(16)));
}

pub fn knapsack() {
    let small = |items: &[(u64, u64)], capacity, best: &[usize]| {
        check(Bag { items: items.to_vec(), capacity, known: best.to_vec() });
    };
    small(&[(4, 9)], 4, &[0]);
    small(&[(4, 9)], 3, &[]);
    small(&[(4, 9)], 0, &[]);
    small(&[], 5, &[]);
    small(&[(2, 3)], 10, &[0]);
    small(&[(1, 2), (10, 10)], 10, &[1]);
    small(&[(6, 9), (5, 6), (5, 6)], 10, &[1, 2]);
    small(&[(3, 1), (7, 20), (4, 2)], 9, &[1]);
    // A bound is wrong if these are sorted by a quotient that is rounded.
    for (weight, value) in [(2, 2), (2, 6), (1_000_000, 3_000_000)] {
        for best in [2, 1, 0] {
            let mut items = [(weight, value); 3];
            items[best].1 += 1;
            small(&items, weight, &[best]);
        }
    }
    let mut random = seeded(814);
    for count in (2..=8).flat_map(|count| [count; 3]) {
        check(inputs::bag(&mut random, 20, [2, count, 2]));
    }
}

pub fn knapsack_of_many_items() {
    knapsack();
    let mut random = seeded(815);
    for _ in 0..2 {
        check(inputs::large_bag(&mut random));
    }
}
