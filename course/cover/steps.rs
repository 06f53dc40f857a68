//! Chapter 4. Each step starts with the smallest inputs, and ends with seeded ones.

mod links;

pub use links::*;

use backtracking::cover::matrix::{self, Rest};
use backtracking::cover::{Item, OptionId, queens, sudoku};
use backtracking::puzzle::{Cell, Placement};

use crate::audit::audit;
use crate::choices::{Case, Search};
use crate::covers::{Cover, HANDOUT, cases};
use crate::runner::{TOO_MANY_CALLS, seeded, shrink, trial};

pub fn is_exact_cover() {
    let check = |cover: &Cover, chosen: &[OptionId]| {
        let times = |item| chosen.iter().filter(|&&k| cover.options[k].contains(&item)).count();
        let flaw = (0..cover.items()).find_map(|item| match (item < cover.primary, times(item)) {
            (true, 0) => Some("a primary item is held by no chosen option"),
            (true, 2..) => Some("a primary item is held more than once"),
            (false, 2..) => {
                Some("a secondary item is held more than once: it must be held at most once")
            }
            _ => None,
        });
        let right = match cover.left_by(chosen)[..] {
            [] => "the chosen options hold each item once",
            _ => "each primary item is held once, and a secondary item may be left out",
        };
        trial(format_args!("is_exact_cover({chosen:?}), with{cover}"), || {
            let came = cover.problem().is_exact_cover(chosen);
            assert_eq!(came, flaw.is_none(), "{}", flaw.unwrap_or(right));
        });
    };
    let small: [(&str, &[OptionId]); 12] = [
        ("a: a", &[0]),
        ("ab: a b ab", &[0, 1]),
        ("ab: a b", &[0]),
        ("ab: a ab", &[0, 1]),
        ("ab: a a", &[0, 1]),
        ("a: a a a", &[0, 1, 2]),
        ("a|x: a ax", &[0]),
        ("a|x: a ax", &[1]),
        ("ab|x: ax bx", &[0, 1]),
        ("abc|x: ax bx cx", &[0, 1, 2]),
        ("|x:", &[]),
        (HANDOUT, &[2, 1]),
    ];
    small.into_iter().for_each(|(spelling, chosen)| check(&Cover::new(spelling), chosen));
    let mut random = seeded(41);
    for _ in 0..100 {
        let cover = Cover::planted(&mut random);
        let mut chosen = random.permutation(3);
        check(&cover, &chosen);
        check(&cover, &chosen[1..]);
        chosen.push(random.below(cover.options.len()));
        check(&cover, &chosen);
    }
}

pub fn sudoku_items() {
    // The item of the cell comes first in `expected`.
    let check = |side: usize, (row, column), digit: u16, groups: &[usize], expected: &[Item]| {
        let placement = Placement { cell: Cell::new(row, column), digit };
        trial(format_args!("sudoku_items({side}, {placement:?}, &{groups:?})"), || {
            let mut came = sudoku::sudoku_items(side, placement, groups);
            came.sort();
            let mistake = if came.len() != expected.len() {
                "there must be one item for the cell itself, and one for each group"
            } else if !came.contains(&expected[0]) {
                "the result lacks the cell's item, which must be its number in reading order, from 0"
            } else {
                "the result lacks a group's item: after the cells, each group must have `side` items, of which the digit 1 is the first"
            };
            assert_eq!(came, expected, "the items are shown sorted: any order will do\n{mistake}");
        });
    };
    check(4, (0, 0), 1, &[], &[0]);
    check(4, (1, 2), 3, &[], &[6]);
    check(4, (0, 0), 1, &[0], &[0, 16]);
    check(4, (0, 0), 3, &[2], &[0, 26]);
    check(9, (4, 7), 5, &[4, 16, 23], &[43, 121, 229, 292]);
    for side in [2, 6, 7 + seeded(42).below(10)] {
        // Each item in turn, as the contract lists them.
        let mut numbers = 0..;
        let cells = (0..side).flat_map(|row| (0..side).map(move |column| (row, column)));
        cells.zip(&mut numbers).for_each(|(cell, number)| check(side, cell, 2, &[], &[number]));
        let pairs = (0..5).flat_map(|group| (1..=side as u16).map(move |digit| (group, digit)));
        for ((group, digit), number) in pairs.zip(numbers) {
            check(side, (0, 1), digit, &[group], &[1, number]);
        }
    }
}

pub fn to_matrix() {
    let mut random = seeded(43);
    let small = ["a: a", "ab: b", "ab: b ab", "a|x: ax", "ab:", HANDOUT].map(Cover::new);
    for cover in small.into_iter().chain((0..30).map(|_| Cover::planted(&mut random))) {
        trial(format_args!("to_matrix(problem), with{cover}"), || {
            let (came, expected) = (matrix::to_matrix(&cover.problem()), cover.matrix());
            let mistake = if came.iter().map(Vec::len).eq(expected.iter().map(Vec::len)) {
                "a row must be true in the columns of its own option's items, and nowhere else"
            } else {
                "there must be a row for each option, and a column for each item, secondary or not"
            };
            assert_eq!(came, expected, "{mistake}");
        });
    }
}

/// Tries `restrict` on what is left of `cover` once the `earlier` rows are chosen.
fn check_restrict(cover: &Cover, earlier: &[OptionId], row: OptionId) {
    let left_by = |chosen: &[OptionId]| {
        let fits = |&other: &OptionId| chosen.iter().all(|&row| !cover.meet(row, other));
        Rest {
            rows: (0..cover.options.len()).filter(fits).collect(),
            columns: cover.left_by(chosen),
        }
    };
    let (rest, expected) = (left_by(earlier), left_by(&[earlier, &[row]].concat()));
    trial(format_args!("restrict(matrix, {rest:?}, {row}), with{cover}"), || {
        let came = matrix::restrict(&cover.matrix(), &rest, row);
        let exceeds = |some: &[usize], all: &[usize]| some.iter().any(|one| !all.contains(one));
        let mistake = if exceeds(&came.rows, &rest.rows) || exceeds(&came.columns, &rest.columns) {
            "the result holds a row or a column that `rest` lacks: each of its numbers must come from `rest`"
        } else if exceeds(&came.columns, &expected.columns) {
            "the result holds a column in which the chosen row has a 1"
        } else if exceeds(&expected.columns, &came.columns) {
            "the result lacks a column of `rest` in which the chosen row has no 1"
        } else if exceeds(&came.rows, &[&expected.rows[..], &[row]].concat()) {
            "the result holds a row that meets the chosen one: with even one column in common, a row must go"
        } else if came.rows.contains(&row) {
            "the rows of the result hold the number of the chosen row, and must not"
        } else if exceeds(&expected.rows, &came.rows) {
            "the result lacks a row of `rest` that has no column in common with the chosen one"
        } else {
            "both lists must go upwards, and hold each number once"
        };
        let [came, expected] = [came, expected].map(|left| [left.rows, left.columns]);
        assert_eq!(came, expected, "those are the rows, then the columns\n{mistake}");
    });
}

pub fn restrict() {
    for spelling in ["a: a", "ab: a b", "ab: ab b", "ab: a ab"] {
        check_restrict(&Cover::new(spelling), &[], 0);
    }
    for spelling in ["abc: a b c", "abc: a c bc"] {
        check_restrict(&Cover::new(spelling), &[0], 1);
    }
    check_restrict(&Cover::new(HANDOUT), &[], 1);
    let mut random = seeded(44);
    for round in 0..60 {
        // Every other time, one of the first three rows is chosen already.
        let (cover, earlier) = (Cover::planted(&mut random), vec![random.below(3); round % 2]);
        let mut rows: Vec<OptionId> = (0..cover.options.len()).collect();
        rows.retain(|&row| earlier.iter().all(|&other| !cover.meet(row, other)));
        check_restrict(&cover, &earlier, rows[random.below(rows.len())]);
    }
}

/// No search of these problems comes near it.
const BUDGET: (u64, &str) = (1_000_000, TOO_MANY_CALLS);

pub fn algorithm_x() {
    for (cover, case) in cases(Search::AlgorithmX) {
        let rest =
            |case: &Case| Rest { rows: case.rows.clone(), columns: cover.left_by(&case.chosen) };
        let describe = |case: &Case| {
            let (rest, chosen) = (rest(case), &case.chosen);
            format!("algorithm_x, with {rest:?}, chosen = {chosen:?}, and{cover}")
        };
        shrink(case, describe, Case::next, |case| {
            audit(case, BUDGET, |observer| {
                let (problem, mut after) = (cover.problem(), case.chosen.clone());
                let flow = matrix::algorithm_x(
                    &problem,
                    &cover.matrix(),
                    &rest(case),
                    &mut after,
                    observer,
                );
                (flow, after == case.chosen)
            });
        });
    }
}

pub fn queens_problem() {
    for n in (1..=8).chain([9 + seeded(413).below(5)]) {
        trial(format_args!("queens_problem({n})"), || check_queens_problem(n));
    }
}

fn check_queens_problem(n: usize) {
    let problem = queens::queens_problem(n).unwrap_or_else(|refusal| {
        panic!("it returns an error: {refusal}\nit must return a problem for a board of this size")
    });
    assert_eq!(
        problem.options().len(),
        n * n,
        "that is the number of options: there must be one for each square"
    );
    let square = |option: OptionId| (option / n, option % n);
    for (a, b) in problem.options().flat_map(|b| (0..b).map(move |a| (a, b))) {
        let ((i, j), (x, y)) = (square(a), square(b));
        let attack = i == x || j == y || i.abs_diff(x) == j.abs_diff(y);
        let meet = problem.items_of(a).iter().any(|item| problem.items_of(b).contains(item));
        let rule = "two options must share an item exactly when their queens attack each other";
        assert_eq!(
            meet, attack,
            "the options {a} and {b} must be the squares ({i}, {j}) and ({x}, {y}): do they share an item?\n{rule}"
        );
    }
    let squares = |item| {
        problem
            .options()
            .filter(|&k| problem.items_of(k).contains(&item))
            .map(square)
            .collect::<Vec<_>>()
    };
    let primary: Vec<_> = problem.items().filter(|&k| problem.is_primary(k)).map(squares).collect();
    let row = |i| (0..n).map(|j| (i, j)).collect::<Vec<_>>();
    let column = |j| (0..n).map(|i| (i, j)).collect::<Vec<_>>();
    for line in &primary {
        assert!(!line.is_empty(), "a primary item is in no option, so nothing can cover it");
        let needed = (0..n).any(|k| *line == row(k) || *line == column(k));
        assert!(
            needed,
            "a primary item has the squares {line:?}\nthose are not a whole row or column: such an item must be secondary"
        );
    }
    let all =
        (0..n).all(|k| primary.contains(&row(k))) || (0..n).all(|k| primary.contains(&column(k)));
    assert!(all, "a row has no primary item of its own: it must have one, so that it gets a queen");
}
