//! Chapter 1. Each step starts with the smallest inputs, each aimed at one mistake, and ends with
//! many seeded ones.
#![allow(non_snake_case)]

use backtracking::tp;
use backtracking::tp::sonde::Signal;

use crate::grids::{
    At, EMPTY, PROBLEME1, Rows, cells, dead_end, from_line, full, holes_of, puzzle, show,
    some_cells, to_line, without, zone, zones_of,
};
use crate::meter::{Notes, metered};
use crate::random::Random;
use crate::runner::{Budget, printed, seeded, trying};

pub fn suivant() {
    let check = |g: &Rows, (i, j): At, expected: Option<At>| {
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
    check(&from_line(PROBLEME1), (0, 7), Some((1, 0)));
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
    let check = |g: Rows, holes: &[At], mistake: &str| {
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
    let check = |g: &Rows, (i, j): At, twin: Option<At>, expected: bool, mistake: &str| {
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
    check(&from_line(PROBLEME1), (2, 3), None, true, "the givens of PROBLEME1 do not clash");

    let mut random = seeded(3);
    for cell @ (i, j) in cells() {
        // In a full grid, any other digit has one twin in the row, one in the column and one in
        // the box. Emptying all of them but one leaves one clash; emptying all, none.
        let mut g = full(&mut random);
        check(&g, cell, None, true, "this grid is correct");
        g[i][j] = (g[i][j] + random.below(8) as u8) % 9 + 1;
        let twins: Vec<At> =
            cells().filter(|&(x, y)| (x, y) != cell && g[x][y] == g[i][j]).collect();
        let near = |twin: At| zones_of(twin).iter().any(|zone| zones_of(cell).contains(zone));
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

pub fn aux() {
    let run = |g: Rows, (i, j): At, solvable: bool| {
        let call = format!("aux(g, {i}, {j})");
        check_search(&call, g, &[(i, j)], solvable, |g| tp::aux(g, i, j));
    };
    let mut random = seeded(4);
    let solved = full(&mut random);
    run(solved, (0, 0), true);
    run(without(solved, [(8, 8)]), (8, 8), true);
    run(without(solved, [(0, 0)]), (0, 0), true);
    run(without(solved, [(0, 1)]), (0, 0), true);
    for (g, solvable) in searches(&mut random) {
        let first_hole = cells().find(|&(i, j)| g[i][j] == 0);
        run(g, first_hole.filter(|_| random.chance(50)).unwrap_or((0, 0)), solvable);
    }
}

#[allow(clippy::bool_assert_comparison, reason = "a failure shows both sides")]
pub fn resout() {
    let run = |g: Rows, solvable: bool| check_search("resout(g)", g, &[], solvable, tp::resout);
    let mut random = seeded(5);
    let solved = full(&mut random);
    for holes in [&[][..], &[(8, 8)], &[(0, 0)]] {
        run(without(solved, holes.iter().copied()), true);
    }
    for (g, solvable) in searches(&mut random) {
        run(g, solvable);
    }
    let clash = "these two givens clash: `aux` never checks givens, so `resout` must, first";
    let refuses = |mut g: Rows, cell @ (i, j): At, twin: At| {
        g[i][j] = g[twin.0][twin.1];
        trying(format_args!("resout(g), with g =\n{}", show(&g, &[cell, twin])));
        let mut after = g;
        let (came, _): (_, Heard) = metered(Budget::new(1000, clash), || tp::resout(&mut after));
        assert_eq!(came, false, "{clash}");
        let kept = "a grid with no solution must be left as it was";
        assert!(after == g, "it returns false, and leaves g =\n{}{kept}", show(&after, &[]));
    };
    for cell @ (i, j) in cells() {
        // The hole is far from the clash, and can be filled, so `aux` alone would not notice.
        let far = (j % 2 == 0).then_some(((i + 4) % 9, (j + 4) % 9));
        let others = zone(zones_of(cell)[(i + j) % 3]).into_iter().filter(|&other| other != cell);
        let twin = others.collect::<Vec<At>>()[random.below(8)];
        refuses(without(full(&mut random), far), cell, twin);
    }
    for zone in (0..27).map(zone) {
        // With no other given, `aux` would take an age to find that there is no solution.
        let (order, mut g) = (random.permutation(9), EMPTY);
        let (cell, twin) = (zone[order[0]], zone[order[1]]);
        g[twin.0][twin.1] = 1 + random.below(9) as u8;
        refuses(g, cell, twin);
    }
}

/// Grids without clashing givens, the fewest holes first, and whether each has a solution.
fn searches(random: &mut Random) -> Vec<(Rows, bool)> {
    let mut grids = Vec::new();
    for digit in 1..=9 {
        // One hole for each digit, so that a loop which stops at 8 shows at once.
        let g = full(random);
        grids.push((without(g, cells().find(|&(i, j)| g[i][j] == digit)), true));
    }
    for count in (2..=44).step_by(2) {
        grids.push((puzzle(random, count, 1..=20), true));
        grids.push((dead_end(random, count.min(30) - 2), false));
    }
    grids.push((from_line(PROBLEME1), true));
    let long = "530070000600195000098000060800060003400803001700020006060000280000419005000080079";
    grids.push((from_line(long), true));
    grids
}

fn check_search(
    call: &str,
    g: Rows,
    marked: &[At],
    solvable: bool,
    search: impl FnOnce(&mut Rows) -> bool,
) {
    let replay = format!("cargo run --bin sudoku -- {} --html replay.html", to_line(&g));
    trying(format_args!("{call}, with g =\n{}to watch your search: {replay}", show(&g, marked)));
    let mut after = g;
    // Many times the calls that any order of digits needs.
    let advice =
        "does each call move on to a later cell, and only after `valide` accepts the digit?";
    let (came, heard): (_, Heard) = metered(Budget::new(100_000, advice), || search(&mut after));
    let changed: Vec<At> = cells().filter(|&(i, j)| after[i][j] != g[i][j]).collect();
    let fail = |cells: &[At], mistake: &str| -> ! {
        panic!("it returns {came}, and leaves g =\n{}{mistake}", show(&after, cells))
    };
    let explained = |symptom| heard.mistake(&g, came).unwrap_or(symptom);
    let givens: Vec<At> = changed.iter().copied().filter(|&(i, j)| g[i][j] != 0).collect();
    if !givens.is_empty() {
        fail(&givens, "a given has changed: write only in empty cells");
    }
    let holes = holes_of(&after);
    if !came && !changed.is_empty() {
        let undo = "a digit that led nowhere is still there: put 0 back before you return false";
        fail(&changed, explained(undo));
    } else if !came && solvable {
        fail(
            &[],
            explained("this grid has a solution: try each digit from 1 to 9 in each empty cell"),
        );
    } else if came && !holes.is_empty() {
        let unfilled = match holes[..] {
            [hole] if marked == [hole] || hole == (0, 0) => {
                "the first cell is left empty: `suivant` never looks at it"
            }
            _ => "cells are left empty: return true only if the recursive call does",
        };
        fail(&holes, explained(unfilled));
    } else if let Some(zone) = clash(&after).filter(|_| came) {
        let clash =
            "these nine cells are not 1 to 9: go on only from a digit that `valide` accepts";
        fail(&zone, explained(clash));
    }
}

/// The first zone of a full grid that does not hold 1 to 9.
fn clash(g: &Rows) -> Option<[At; 9]> {
    let is_whole =
        |zone: &[At; 9]| (1..=9).all(|digit| zone.iter().any(|&(i, j)| g[i][j] == digit));
    (0..27).map(zone).find(|zone| !is_whole(zone))
}

/// What the probe heard of a search.
#[derive(Default)]
struct Heard {
    /// For each call of `aux` in progress, a bit for each digit that it asked `valide` about.
    calls: Vec<u16>,
    /// The same, for all the calls together.
    digits: u16,
    recursed: bool,
    just_returned: bool,
    /// A call returned as soon as its recursive call did, with digits left to try.
    gave_up: bool,
    /// `valide` was asked about an empty cell, by `aux` or by its caller.
    empty_in_aux: bool,
    empty_in_resout: bool,
    met_a_solution: bool,
}

const ZERO: &str = "`valide` is asked about an empty cell: write a digit from 1 to 9 there first";

impl Notes for Heard {
    fn note(&mut self, signal: Signal<'_>) {
        if let Signal::Aux(g, ..) | Signal::Valide(g, ..) = signal {
            let in_search = !self.calls.is_empty() && !self.met_a_solution;
            self.met_a_solution |=
                in_search && !g.as_flattened().contains(&0) && clash(g).is_none();
        }
        match (&signal, self.calls.last_mut()) {
            (Signal::Aux(..), caller) => {
                self.recursed |= caller.is_some();
                self.calls.push(0);
                let stuck = "`aux` calls itself for ever: write a digit before each call, or go to a later cell";
                assert!(
                    self.calls.len() < 1000,
                    "{}",
                    if self.empty_in_aux { ZERO } else { stuck }
                );
            }
            (&Signal::Valide(g, i @ 0..9, j @ 0..9), Some(asked)) => {
                *asked |= 1 << g[i][j].min(10);
                self.digits |= *asked;
                self.empty_in_aux |= g[i][j] == 0;
            }
            (&Signal::Valide(g, i @ 0..9, j @ 0..9), None) => self.empty_in_resout |= g[i][j] == 0,
            (Signal::Retour, Some(asked)) => {
                self.gave_up |= self.just_returned && (1..9).contains(&asked.count_ones());
                self.calls.pop();
            }
            _ => {}
        }
        self.just_returned = matches!(signal, Signal::Retour);
    }
}

impl Heard {
    /// Why the search of `g` went wrong, if what it did tells.
    fn mistake(&self, g: &Rows, came: bool) -> Option<&'static str> {
        let one_digit_short = !came && !self.recursed && self.digits.count_ones() == 8;
        Some(if holes_of(g).is_empty() {
            "a grid with no empty cell is solved already: return true, and change nothing"
        } else if self.met_a_solution {
            "it reaches the solution, then goes on: when the recursive call returns true, return true at once"
        } else if self.empty_in_resout && !came && self.digits == 0 {
            "`valide` is asked about empty cells, which clash with one another: check only the givens"
        } else if self.empty_in_aux {
            ZERO
        } else if self.digits >> 10 != 0 {
            "it tries a number over 9: the digits are `1..=9`"
        } else if one_digit_short && self.digits >> 9 == 0 {
            "the digit 9 is never tried: `1..9` stops at 8, and `1..=9` goes from 1 to 9"
        } else if one_digit_short {
            "one of the digits is never tried: try each from 1 to 9"
        } else if self.gave_up && !came {
            "it gives up when its first valid digit fails: if the recursive call returns false, try the next digit"
        } else {
            return None;
        })
    }
}

/// Any layout passes: lines without a digit of the grid are borders, and a heading is let by.
pub fn afficheGrille() {
    let mut random = seeded(6);
    let print = |g: &Rows| {
        trying(format_args!("afficheGrille(g), with g =\n{}", show(g, &[])));
        printed(|| tp::afficheGrille(g))
    };
    for round in 0..20 {
        let solved = full(&mut random);
        if solved[0].is_sorted() {
            continue; // A heading that numbers the columns would pass for this row.
        }
        let whole = print(&solved);
        let places = places_of_digits(&solved, &whole);
        let holes = match round {
            0 => holes_of(&from_line(PROBLEME1)),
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
                "that is for the cell ({i}, {j}). It prints:\n{}{rule}",
                visible(&text)
            );
        }
    }
}

/// The line and the column of each digit of a full grid in its printed `text`.
fn places_of_digits(solved: &Rows, text: &str) -> Vec<At> {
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
        assert!(found.is_some(), "row {i} is missing. It prints:\n{}{rule}", visible(text));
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
    if text.is_empty() { "  nothing\n".into() } else { lines.collect() }
}
