//! Chapter 8. Any right answer passes. A problem's first step has small inputs, which any complete
//! search can do. Each later one has inputs that need one more idea.
#![allow(clippy::bool_assert_comparison, reason = "a failure shows both sides")]

mod inputs;

use backtracking::practice;

use crate::random::Random;
use crate::runner::{seeded, trying};
use inputs::{Bag, Graph, Maze, Square, Takuzu};

/// For the input of a later step, the question that leads to its idea.
type Question = Option<&'static str>;

const LARGE: &str = "This input is too large for a search that lacks the idea of this step.";
const MISSED: &str =
    "there is a solution: after a dead end, does the search undo its move, and try every other?";

/// Says which input comes next.
fn trying_call(call: &str, question: Question) {
    match question {
        Some(question) => trying(format_args!("{call}\n{LARGE}\n{question}")),
        None => trying(call),
    }
}

fn draw<T: Copy>(grid: &[Vec<T>], symbol: fn(T) -> char) -> String {
    let line = |row: &Vec<T>| row.iter().map(|&cell| symbol(cell)).collect::<String>();
    grid.iter().map(|row| format!("  {}", line(row))).collect::<Vec<_>>().join("\n")
}

fn check_paths(open: &Maze, paths: u64, question: Question) {
    let maze = draw(open, |is_open| if is_open { '.' } else { '#' });
    trying_call(&format!("count_paths(open), where # is a wall:\n{maze}"), question);
    let came = practice::count_paths(open);
    let mistake = if came > paths {
        "too many: a path never stands on a wall, not even at its ends, nor twice on a cell"
    } else {
        "too few: a path may go in all four directions, and a cell is free again once the search has left it"
    };
    assert_eq!(came, paths, "{mistake}");
}

pub fn count_paths() {
    for (rows, counts) in (1..).zip(inputs::ROOMS) {
        for (columns, paths) in (1..).zip(counts) {
            check_paths(&vec![vec![true; columns]; rows], paths, None);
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
        check_paths(&open.collect(), paths, None);
    }
    let mut random = seeded(801);
    for width in 9..13 {
        let (open, paths) = inputs::two_rooms(&mut random, width);
        check_paths(&open, paths, None);
    }
}

pub fn count_paths_past_a_hall() {
    let question = Some("Can the search tell that the last cell is now out of its reach?");
    let mut random = seeded(802);
    for _ in 0..3 {
        let (open, paths) = inputs::maze_with_a_hall(&mut random);
        check_paths(&open, paths, question);
    }
}

/// Each index must be that of one of `count` things, and come once.
fn check_indices(indices: &[usize], count: usize) {
    for (rank, index) in indices.iter().enumerate() {
        assert!(
            *index < count,
            "it returns {indices:?}\nthe answer is made of indices, from 0, not of the things themselves"
        );
        assert!(
            !indices[..rank].contains(index),
            "it returns {indices:?}\nan index may come only once"
        );
    }
}

fn check_sum(numbers: &[u64], target: u64, solvable: bool, question: Question) {
    trying_call(&format!("subset_sum({numbers:?}, {target})"), question);
    let Some(indices) = practice::subset_sum(numbers, target) else {
        return assert!(!solvable, "it returns None\n{MISSED}");
    };
    check_indices(&indices, numbers.len());
    let sum: u64 = indices.iter().map(|&index| numbers[index]).sum();
    assert_eq!(
        sum, target,
        "it returns {indices:?}\nthese numbers have another sum: is each move that fails undone?"
    );
}

pub fn subset_sum() {
    let small: [(&[u64], u64, bool); 9] = [
        (&[7], 7, true),
        (&[7], 0, true),
        (&[], 0, true),
        (&[], 1, false),
        (&[3], 6, false),
        (&[3, 3], 6, true),
        (&[0, 9, 2], 2, true),
        (&[5, 4, 3], 7, true),
        (&[2, 6, 5, 5, 9], 10, true),
    ];
    for (numbers, target, solvable) in small {
        check_sum(numbers, target, solvable, None);
    }
    let mut random = seeded(803);
    for count in (3..=12).flat_map(|count| [count; 3]) {
        // No sum of multiples of 3 is one more than such a sum.
        let numbers: Vec<u64> = (0..count).map(|_| 3 + 3 * random.below(99) as u64).collect();
        let target = numbers.iter().filter(|_| random.chance(50)).sum();
        check_sum(&numbers, target, true, None);
        check_sum(&numbers, target + 1, false, None);
    }
}

pub fn subset_sum_of_few() {
    let question = Some("When is a sum already too large?");
    let (numbers, targets) = inputs::sixty_numbers(&mut seeded(804));
    for (target, solvable) in targets {
        check_sum(&numbers, target, solvable, question);
    }
}

pub fn subset_sum_of_nearly_all() {
    let question = Some("When can a sum no longer become large enough?");
    let (numbers, targets) = inputs::sixty_numbers(&mut seeded(805));
    for (left_out, solvable) in targets {
        check_sum(&numbers, numbers.iter().sum::<u64>() - left_out, solvable, question);
    }
}

fn check_colours(neighbours: &Graph, colours: usize, solvable: bool, question: Question) {
    trying_call(&format!("colour({neighbours:?}, {colours})"), question);
    let Some(painted) = practice::colour(neighbours, colours) else {
        return assert!(!solvable, "it returns None\n{MISSED}");
    };
    assert!(
        painted.len() == neighbours.len(),
        "it returns {painted:?}\neach vertex needs one colour"
    );
    for (vertex, &own) in painted.iter().enumerate() {
        assert!(
            own < colours,
            "it returns {painted:?}\ncolours start at 0, and stay below `colours`"
        );
        for &other in &neighbours[vertex] {
            assert!(
                painted[other] != own,
                "it returns {painted:?}, where {vertex} and {other} are alike\ntwo neighbours never have the same colour"
            );
        }
    }
}

pub fn colour() {
    let needs = |graph: Graph, colours: usize| {
        check_colours(&graph, colours, true, None);
        check_colours(&graph, colours - 1, false, None);
    };
    needs(inputs::graph(&[0, 1], [(0, 1)]), 2);
    needs(inputs::graph(&[0, 1], []), 1);
    check_colours(&Vec::new(), 0, true, None);
    needs(inputs::graph(&[0, 1, 2, 3], [(1, 2), (2, 3), (3, 1)]), 3);
    needs(inputs::graph(&[0, 2, 3, 1], [(0, 1), (1, 2), (2, 3)]), 2);
    let mut random = seeded(806);
    needs(inputs::wheel(&mut random, 0), 3);
    needs(inputs::wheel(&mut random, 1), 4);
    // Ties depend on how the vertices are numbered, so this comes in many numberings.
    for _ in 0..25 {
        let graph = inputs::graph(&random.permutation(9), inputs::TRAP_FOR_GREED);
        check_colours(&graph, 3, true, None);
    }
    let petersen = (0..5).flat_map(|k| [(k, (k + 1) % 5), (k, k + 5), (k + 5, (k + 2) % 5 + 5)]);
    needs(inputs::graph(&random.permutation(10), petersen), 3);
}

pub fn colour_with_many_colours() {
    let question = Some("Of several colours that no vertex has yet, must you try more than one?");
    let graph = inputs::wheel(&mut seeded(807), 13);
    check_colours(&graph, 16, true, question);
    check_colours(&graph, 15, false, question);
}

pub fn colour_many_vertices() {
    let question = Some("Given the colours placed so far, which vertex should be coloured next?");
    let mut random = seeded(808);
    check_colours(&inputs::braid(&mut random, 90), 3, true, question);
    check_colours(&inputs::braid(&mut random, 91), 3, false, question);
}

fn check_tour((rows, columns, start): (usize, usize, Square), solvable: bool, question: Question) {
    trying_call(&format!("knights_tour({rows}, {columns}, {start:?})"), question);
    let Some(tour) = practice::knights_tour(rows, columns, start) else {
        return assert!(!solvable, "it returns None\n{MISSED}");
    };
    assert!(tour.first() == Some(&start), "it returns {tour:?}\na tour begins with `start`");
    for (time, square) in tour.iter().enumerate() {
        assert!(
            square.0 < rows && square.1 < columns,
            "it returns {tour:?}, with {square:?}\nthat is off the board: a square is (row, column), both from 0"
        );
        assert!(
            !tour[..time].contains(square),
            "it returns {tour:?}, with {square:?} twice\na tour visits each square once"
        );
    }
    for (from, to) in tour.iter().zip(&tour[1..]) {
        assert!(
            from.0.abs_diff(to.0) * from.1.abs_diff(to.1) == 2,
            "it returns {tour:?}, from {from:?} to {to:?}\nthat is no knight's move: is each move that fails undone?"
        );
    }
    assert!(tour.len() == rows * columns, "it returns {tour:?}\na tour visits every square");
}

pub fn knights_tour() {
    check_tour((1, 1, (0, 0)), true, None);
    check_tour((1, 2, (0, 0)), false, None);
    check_tour((3, 3, (0, 0)), false, None);
    // The 16 tours of 3 by 4 start on its short sides.
    for (row, column) in (0..12).map(|square| (square / 4, square % 4)) {
        check_tour((3, 4, (row, column)), column % 3 == 0, None);
        check_tour((4, 3, (column, row)), column % 3 == 0, None);
    }
    check_tour((4, 4, (0, 0)), false, None);
    check_tour((3, 7, (1, 1)), true, None);
    // However it settles its ties, a knight that always takes the fewest exits is stuck here.
    check_tour((3, 8, (0, 3)), true, None);
}

pub fn knights_tour_of_large_boards() {
    let question = Some("Which jump should be tried first?");
    for board in inputs::LARGE_BOARDS {
        check_tour(board, true, question);
    }
}

fn digit(value: bool) -> char {
    if value { '1' } else { '0' }
}

/// The first rule that a full grid breaks.
fn broken_rule(rows: &[Vec<bool>]) -> Option<&'static str> {
    let columns: Vec<Vec<bool>> =
        (0..rows.len()).map(|k| rows.iter().map(|row| row[k]).collect()).collect();
    for lines in [rows, &columns] {
        for (rank, line) in lines.iter().enumerate() {
            if line.windows(3).any(|three| three == [three[0]; 3]) {
                return Some("a row or a column has three alike side by side: givens count too");
            } else if 2 * line.iter().filter(|&&value| value).count() != line.len() {
                return Some(
                    "a row or a column has more of one value than of the other: givens count too",
                );
            } else if lines[..rank].contains(line) {
                return Some("two rows, or two columns, are the same: givens count too");
            }
        }
    }
    None
}

fn check_takuzu(grid: &Takuzu, solvable: bool, question: Question) {
    let givens = draw(grid, |cell| cell.map_or('.', digit));
    trying_call(&format!("takuzu(grid), where 0 is false and 1 is true:\n{givens}"), question);
    let Some(full) = practice::takuzu(grid) else {
        return assert!(!solvable, "it returns None\n{MISSED}");
    };
    let drawing = draw(&full, digit);
    assert!(
        full.len() == grid.len() && full.iter().all(|row| row.len() == grid.len()),
        "it returns\n{drawing}\nthe answer has the size of the grid"
    );
    let mut cells = grid.iter().flatten().zip(full.iter().flatten());
    assert!(
        cells.all(|(&given, &value)| given != Some(!value)),
        "it returns\n{drawing}\na given has changed: write only in empty cells"
    );
    if let Some(rule) = broken_rule(&full) {
        panic!("it returns\n{drawing}\n{rule}");
    }
}

pub fn takuzu() {
    let small = [
        ("0. ..", true),
        (".. ..", true),
        ("01 10", true),
        ("00 ..", false),
        ("0. .1", false),
        // Each of these can be filled if one rule is forgotten: the counts, the twins, the threes.
        ("0010 .... 1001 0110", false),
        ("0101 010. 1010 1.10", false),
        ("000111 011010 101100 110001 001011 11010.", false),
        // With no cell to fill, a search may forget to look at the givens.
        ("11 11", false),
        ("0101 0101 1010 1010", false),
        // In each of these the columns are right, and the rows break one rule. `image` turns them.
        ("0010 0101 1011 1100", false),
        ("000111 001011 110100 010101 101010 111000", false),
        ("001011 001101 110010 010101 101100 110010", false),
        ("001011 001101 110010 010101 101100 11001.", false),
        // These need a guess, and have one solution.
        ("11.. 0.1. ...0 .0..", true),
        ("1... 1.0. ..11 ...1", true),
    ];
    for (rows, solvable) in small {
        for which in [0, 1, 8, 15] {
            check_takuzu(&inputs::image(&inputs::takuzu(rows), which), solvable, None);
        }
    }
    let mut random = seeded(811);
    let full = inputs::takuzu("010011 011001 101100 110010 001101 100110");
    for holes in 1..=8 {
        let mut grid = inputs::image(&full, random.below(16));
        for &cell in &random.permutation(36)[..holes] {
            grid[cell / 6][cell % 6] = None;
        }
        check_takuzu(&grid, true, None);
    }
}

pub fn takuzu_with_many_holes() {
    let question = Some("How early can a broken rule be seen?");
    let mut random = seeded(812);
    for rows in inputs::MANY_HOLES {
        // With 0 and 1 exchanged too, so that the first value tried cannot always be the right one.
        let grid = inputs::image(&inputs::takuzu(rows), random.below(16));
        check_takuzu(&grid, true, question);
        check_takuzu(&inputs::image(&grid, 1), true, question);
    }
}

pub fn takuzu_of_large_grids() {
    let question = Some("Which cells have only one value left?");
    let mut random = seeded(813);
    // In two opposite corners, so that no order of the cells comes to it early.
    let doomed = inputs::image(&inputs::doomed_corner(12), random.below(2) + 8 * random.below(2));
    check_takuzu(&doomed, false, question);
    check_takuzu(&inputs::image(&doomed, 6), false, question);
    check_takuzu(
        &inputs::image(&inputs::takuzu(inputs::ALL_FORCED), random.below(16)),
        true,
        question,
    );
}

fn check_load(Bag { items, capacity, best }: Bag, question: Question) {
    trying_call(&format!("knapsack({items:?}, {capacity})"), question);
    let load = practice::knapsack(&items, capacity);
    check_indices(&load, items.len());
    let weight: u64 = load.iter().map(|&index| items[index].0).sum();
    assert!(
        weight <= capacity,
        "it returns {load:?}, which weighs {weight}\nthat is more than the capacity"
    );
    let value: u64 = load.iter().map(|&index| items[index].1).sum();
    assert_eq!(
        value, best,
        "it returns {load:?}\nanother load is worth more: give up a branch only if nothing in it can beat your best, and beware of a division that rounds down"
    );
}

pub fn knapsack() {
    let check = |items: &[(u64, u64)], capacity, best| {
        check_load(Bag { items: items.to_vec(), capacity, best }, None);
    };
    check(&[(4, 9)], 4, 9);
    check(&[(4, 9)], 3, 0);
    check(&[], 5, 0);
    check(&[(2, 3)], 10, 3);
    check(&[(1, 2), (10, 10)], 10, 10);
    check(&[(6, 9), (5, 6), (5, 6)], 10, 12);
    check(&[(3, 1), (7, 20), (4, 2)], 9, 20);
    // A bound is wrong if these are sorted by a quotient that is rounded.
    for (weight, value) in [(2, 2), (2, 6), (1_000_000, 3_000_000)] {
        let mut items = [(weight, value), (weight, value), (weight, value + 1)];
        for _ in 0..items.len() {
            check(&items, weight, value + 1);
            items.rotate_left(1);
        }
    }
    let mut random = seeded(814);
    for count in (2..=8).flat_map(|count| [count; 3]) {
        check_load(inputs::bag(&mut random, 20, [2, count, 2]), None);
    }
}

pub fn knapsack_of_many_items() {
    let question = Some("At best, what could this branch be worth if items could be cut?");
    let mut random = seeded(815);
    for _ in 0..2 {
        check_load(inputs::large_bag(&mut random), question);
    }
}
