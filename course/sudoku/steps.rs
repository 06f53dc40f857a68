//! Chapter 1. Each step starts with the smallest inputs, each aimed at one mistake, and ends with
//! many seeded ones.
#![allow(non_snake_case)]

use backtracking::tp::{self, Grille, PROBLEME1};

use crate::grids::{At, EMPTY, cells, from_line, full, show, some_cells, to_line, without};
use crate::meter::metered;
use crate::random::Random;
use crate::runner::{Budget, Chapter, Step, printed, seeded, trying};

#[rustfmt::skip]
pub const CHAPTER: Chapter = Chapter { name: "sudoku", steps: &[
    Step { id: "1.1", function: "suivant", points: 6, needs: &[], check: suivant },
    Step { id: "1.2", function: "estRemplie", points: 4, needs: &["suivant"], check: estRemplie },
    Step { id: "1.3", function: "valide", points: 8, needs: &[], check: valide },
    Step { id: "1.4", function: "aux", points: 12, needs: &["suivant", "valide"], check: aux },
    Step { id: "1.5", function: "resout", points: 6, needs: &["aux", "valide", "suivant", "estRemplie"], check: resout },
    Step { id: "1.6", function: "afficheGrille", points: 4, needs: &[], check: afficheGrille },
]};

pub fn suivant() {
    let check = |g: &Grille, (i, j): At, expected: Option<At>| {
        trying(format_args!("suivant(g, {i}, {j}), with g =\n{}", show(g, &[(i, j)])));
        let came = tp::suivant(g, i, j);
        let mistake = match (came, expected) {
            (Some(cell), _) if cell == (i, j) => {
                "the answer is strictly after (i, j), never (i, j) itself"
            }
            (Some((x, y)), Some(right)) if (y, x) == right => {
                "the answer is (row, column), in that order"
            }
            (Some((x, y)), _) if x > 8 || y > 8 => "rows and columns go from 0 to 8",
            (Some(cell), _) if cell < (i, j) => "that cell comes before (i, j): never go back",
            (Some((x, y)), _) if g[x][y] != 0 => "that cell is not empty",
            (_, Some((x, y))) if x > i && y <= j => {
                "after the end of a row, start the next at column 0"
            }
            _ => "an empty cell was skipped: go left to right, then down, as far as (8, 8)",
        };
        assert_eq!(came, expected, "{mistake}");
    };
    let mut random = seeded(1);
    let solved = full(&mut random);
    check(&without(solved, [(0, 1)]), (0, 0), Some((0, 1)));
    check(&without(solved, [(0, 0), (0, 2)]), (0, 0), Some((0, 2)));
    check(&without(solved, [(1, 0)]), (0, 8), Some((1, 0)));
    check(&without(solved, [(8, 8)]), (0, 0), Some((8, 8)));
    check(&solved, (0, 0), None);
    check(&EMPTY, (8, 8), None);
    check(&PROBLEME1, (0, 7), Some((1, 0)));
    for _ in 0..300 {
        // Everything is full between the start and the answer; elsewhere, anything goes.
        let ends = some_cells(&mut random, 2);
        let (start, expected) = (ends[0], random.chance(85).then_some(ends[1]));
        let outside = |cell: &At| *cell <= start || expected.is_some_and(|answer| *cell > answer);
        let holes = some_cells(&mut random, 30).into_iter().filter(outside).chain(expected);
        check(&without(full(&mut random), holes), start, expected);
    }
}

pub fn estRemplie() {
    let check = |g: Grille, holes: &[At], mistake: &str| {
        let g = without(g, holes.iter().copied());
        trying(format_args!("estRemplie(g), with g =\n{}", show(&g, holes)));
        assert_eq!(tp::estRemplie(&g), holes.is_empty(), "{mistake}");
    };
    let mut random = seeded(2);
    check(full(&mut random), &[], "no cell of this grid is empty");
    check(full(&mut random), &[(4, 5)], "one empty cell is enough");
    check(
        full(&mut random),
        &[(0, 0)],
        "`suivant(g, 0, 0)` never looks at (0, 0): look there yourself",
    );
    check([[7; 9]; 9], &[], "full does not mean correct: ask only whether a cell is empty");
    for hole in cells() {
        check(full(&mut random), &[hole], "you never look at this cell");
    }
    for count in 0..40 {
        check(full(&mut random), &some_cells(&mut random, count % 4), "only 0 is an empty cell");
    }
}

pub fn valide() {
    let check = |g: &Grille, (i, j): At, twin: Option<At>, expected: bool, mistake: &str| {
        let marked: Vec<At> = twin.into_iter().chain([(i, j)]).collect();
        trying(format_args!("valide(g, {i}, {j}), with g =\n{}", show(g, &marked)));
        assert_eq!(tp::valide(g, i, j), expected, "{mistake}");
    };
    let fives = |cells: &[At]| {
        let mut g = EMPTY;
        cells.iter().for_each(|&(i, j)| g[i][j] = 5);
        g
    };
    let alone = "this 5 is alone: do not compare the cell with itself, nor empty cells together";
    check(&fives(&[(0, 0)]), (0, 0), None, true, alone);
    for (cell, twin, expected, mistake) in [
        ((0, 0), (0, 4), false, "you never look along the row"),
        ((0, 0), (4, 0), false, "you never look down the column"),
        ((0, 0), (1, 1), false, "you never look at the 3x3 box"),
        ((0, 0), (0, 8), false, "you stop before the last column"),
        ((0, 0), (8, 0), false, "you stop before the last row"),
        ((0, 0), (2, 2), false, "you stop before the last cell of the box"),
        ((0, 0), (3, 3), true, "these two share no row, column or box"),
        ((4, 7), (3, 6), false, "the box of (4, 7) starts at row 3 and column 6"),
        ((2, 2), (3, 3), true, "these two are in different boxes: a box starts at a multiple of 3"),
    ] {
        check(&fives(&[cell, twin]), cell, Some(twin), expected, mistake);
    }
    let elsewhere = "only the digit at (i, j) matters, not a clash between other cells";
    check(&fives(&[(0, 0), (4, 4), (4, 8)]), (0, 0), None, true, elsewhere);
    check(&PROBLEME1, (2, 3), None, true, "the givens of PROBLEME1 do not clash");

    let mut random = seeded(3);
    for cell @ (i, j) in cells() {
        // In a full grid, any other digit has one twin in the row, one in the column and one in
        // the box. Emptying all of them but one leaves one clash; emptying all, none.
        let mut g = full(&mut random);
        check(&g, cell, None, true, "this grid is correct");
        g[i][j] = (g[i][j] + random.below(8) as u8) % 9 + 1;
        let twins: Vec<At> =
            cells().filter(|&(x, y)| (x, y) != cell && g[x][y] == g[i][j]).collect();
        let near = |twin: At| zones().any(|zone| zone.contains(&cell) && zone.contains(&twin));
        let (near, far): (Vec<At>, Vec<At>) = twins.iter().partition(|&&twin| near(twin));
        check(
            &without(g, near.clone()),
            cell,
            far.first().copied(),
            true,
            "no twin is in its row, column or box",
        );
        for &kept in &near {
            let others = near.iter().copied().filter(|&twin| twin != kept);
            check(&without(g, others), cell, Some(kept), false, "these two cells clash");
        }
    }
}

/// The rows, the columns and the boxes.
fn zones() -> impl Iterator<Item = [At; 9]> {
    let band = [[0, 1, 2], [3, 4, 5], [6, 7, 8]];
    (0..9).flat_map(move |n| {
        let row = std::array::from_fn(|k| (n, k));
        let block = std::array::from_fn(|k| (band[n / 3][k / 3], band[n % 3][k % 3]));
        [row, row.map(|(i, j)| (j, i)), block]
    })
}

pub fn aux() {
    let run = |g: Grille, (i, j): At, solvable: bool| {
        let call = format!("aux(g, {i}, {j})");
        check_search(&call, g, &[(i, j)], solvable, |g| tp::aux(g, i, j));
    };
    let mut random = seeded(4);
    let solved = full(&mut random);
    run(without(solved, [(8, 8)]), (8, 8), true);
    run(without(solved, [(0, 0)]), (0, 0), true);
    run(without(solved, [(0, 1)]), (0, 0), true);
    run(solved, (0, 0), true);
    for (g, solvable) in searches(&mut random) {
        let first_hole = cells().find(|&(i, j)| g[i][j] == 0);
        run(g, first_hole.filter(|_| random.chance(50)).unwrap_or((0, 0)), solvable);
    }
}

#[allow(clippy::bool_assert_comparison, reason = "a failure shows both sides")]
pub fn resout() {
    let run = |g: Grille, solvable: bool| check_search("resout(g)", g, &[], solvable, tp::resout);
    let mut random = seeded(5);
    let solved = full(&mut random);
    for holes in [&[(8, 8)][..], &[(0, 0)], &[]] {
        run(without(solved, holes.iter().copied()), true);
    }
    for (g, solvable) in searches(&mut random) {
        run(g, solvable);
    }
    for (i, j) in cells() {
        // The hole can be filled, but far from it a given has taken its neighbour's digit.
        let mut g = without(full(&mut random), (j % 2 == 0).then_some(((i + 4) % 9, (j + 4) % 9)));
        g[i][j] = g[i][(j + 1) % 9];
        let marked = [(i, j), (i, (j + 1) % 9)];
        trying(format_args!("resout(g), with g =\n{}", show(&g, &marked)));
        let mut after = g;
        let came = on_budget(|| tp::resout(&mut after));
        assert_eq!(
            came, false,
            "these two givens clash: `aux` never checks givens, so `resout` must"
        );
        assert!(after == g, "it returns false, but leaves g changed:\n{}", show(&after, &[]));
    }
}

/// Grids without clashing givens, the fewest holes first, and whether each has a solution.
fn searches(random: &mut Random) -> Vec<(Grille, bool)> {
    let mut grids = Vec::new();
    for (i, j) in (0..9).map(|k| (k, k)) {
        // One hole for each digit, so that a loop which stops at 8 shows at once.
        let g = full(random);
        let hole = cells().find(|&(x, y)| usize::from(g[x][y]) == i + 1).unwrap_or((i, j));
        grids.push((without(g, [hole]), true));
    }
    for count in (2..=44).step_by(2) {
        let solved = full(random);
        grids.push((without(solved, some_cells(random, count)), true));
        grids.push((dead_end(solved, count.min(30) - 2, random), false));
    }
    grids.push((PROBLEME1, true));
    let long = "530070000600195000098000060800060003400803001700020006060000280000419005000080079";
    grids.push((from_line(long), true));
    grids
}

/// A grid with no clash and no solution. A digit of the last row has moved along it, out of a
/// cell where all eight others are still ruled out by the column.
fn dead_end(solved: Grille, more_holes: usize, random: &mut Random) -> Grille {
    let (from, to) = (6 + random.below(3), random.below(6));
    let digit = solved[8][from];
    let twins = cells().filter(|&(i, j)| solved[i][j] == digit && j != from);
    let more = some_cells(random, more_holes).into_iter().filter(|&(_, j)| j != from);
    let mut g = without(solved, twins.chain(more).chain([(8, from)]));
    g[8][to] = digit;
    g
}

fn check_search(
    call: &str,
    g: Grille,
    marked: &[At],
    solvable: bool,
    search: impl FnOnce(&mut Grille) -> bool,
) {
    let replay = format!("cargo run --bin sudoku -- {} --html replay.html", to_line(&g));
    trying(format_args!("{call}, with g =\n{}to watch your search: {replay}", show(&g, marked)));
    let mut after = g;
    let came = on_budget(|| search(&mut after));
    let changed: Vec<At> = cells().filter(|&(i, j)| after[i][j] != g[i][j]).collect();
    let holes: Vec<At> = cells().filter(|&(i, j)| after[i][j] == 0).collect();
    let left = |cells: &[At], mistake: &str| {
        format!("it returns {came}, and leaves g =\n{}{mistake}", show(&after, cells))
    };
    let givens: Vec<At> = changed.iter().copied().filter(|&(i, j)| g[i][j] != 0).collect();
    assert!(
        givens.is_empty(),
        "{}",
        left(&givens, "a given has changed: write only in empty cells")
    );
    if !came {
        let undo = "a digit that led nowhere is still there: put 0 back before you return false";
        assert!(changed.is_empty(), "{}", left(&changed, undo));
        let missed =
            "is each digit from 1 to 9 tried, a success handed up, and a full grid a success?";
        assert_eq!(came, solvable, "this grid has a solution: {missed}");
        return;
    }
    let unfilled = match holes[..] {
        [hole] if marked == [hole] || hole == (0, 0) => {
            "the first cell is left empty: `suivant` never looks at it"
        }
        _ if changed.is_empty() => {
            "nothing is filled: once a call succeeds, return at once, without undoing"
        }
        _ => "cells are left empty: return true only if the recursive call does",
    };
    assert!(holes.is_empty(), "{}", left(&holes, unfilled));
    for zone in zones() {
        let mut digits = zone.map(|(i, j)| after[i][j]);
        digits.sort();
        let clash =
            "these nine cells are not 1 to 9: go on only from a digit that `valide` accepts";
        assert!(digits == [1, 2, 3, 4, 5, 6, 7, 8, 9], "{}", left(&zone, clash));
    }
}

/// Runs a search with several times the calls that any order of digits needs.
fn on_budget(search: impl FnOnce() -> bool) -> bool {
    let advice =
        "does each call move on to a later cell, and only after `valide` accepts the digit?";
    metered(Budget::new(100_000, advice), search)
}

/// Any layout passes: lines without a digit of the grid are borders, and a heading is let by.
pub fn afficheGrille() {
    let mut random = seeded(6);
    let print = |g: &Grille| {
        trying(format_args!("afficheGrille(g), with g =\n{}", show(g, &[])));
        printed(|| tp::afficheGrille(g))
    };
    for round in 0..20 {
        let solved = full(&mut random);
        let whole = print(&solved);
        let places = places_of_digits(&solved, &whole);
        let holes = match round {
            0 => cells().filter(|&(i, j)| PROBLEME1[i][j] == 0).collect(),
            _ => some_cells(&mut random, 4 * round),
        };
        // With holes, each digit stands where it stood in the full grid, and a space where none is.
        let g = without(solved, holes);
        let text = print(&g);
        let lines: Vec<Vec<char>> = text.lines().map(|line| line.chars().collect()).collect();
        for ((i, j), (line, column)) in cells().zip(places) {
            let came = lines.get(line).and_then(|line| line.get(column)).copied().unwrap_or(' ');
            let expected = if g[i][j] == 0 { ' ' } else { char::from(b'0' + g[i][j]) };
            let rule = "an empty cell is a space, as wide as a digit";
            assert_eq!(
                came,
                expected,
                "for the cell ({i}, {j}): {rule}. It prints:\n{}",
                visible(&text)
            );
        }
    }
}

/// The line and the column of each digit of a full grid in its printed `text`.
fn places_of_digits(solved: &Grille, text: &str) -> Vec<At> {
    let mut lines = text.lines().enumerate();
    let mut places = Vec::new();
    for (i, row) in solved.iter().enumerate() {
        let wanted = row.map(|digit| char::from(b'0' + digit));
        let found = lines.find_map(|(number, line)| {
            let digits: Vec<(usize, char)> =
                line.chars().enumerate().filter(|(_, c)| c.is_ascii_digit()).collect();
            let run = digits.windows(9).find(|run| run.iter().map(|&(_, c)| c).eq(wanted))?;
            Some(run.iter().map(|&(column, _)| (number, column)).collect::<Vec<At>>())
        });
        let rule = "each row has a line of its own, with its nine digits in order";
        assert!(found.is_some(), "row {i} is missing: {rule}. It prints:\n{}", visible(text));
        places.extend(found.unwrap_or_default());
    }
    places
}

/// Printed text with its spaces and line ends in sight.
fn visible(text: &str) -> String {
    let lines = text
        .lines()
        .take(25)
        .map(|line| format!("  {:?}\n", line.chars().take(100).collect::<String>()));
    if text.is_empty() { "  nothing".into() } else { lines.collect() }
}
