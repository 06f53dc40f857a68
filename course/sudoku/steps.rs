//! Chapter 1. Each step starts with the smallest inputs, and ends with many seeded ones. Advice on
//! what a function never does is given only after more calls have shown it.
#![allow(non_snake_case)]

mod search;

use crate::grids::{
    At, EMPTY, PROBLEME1, Rows, cells, dead_end, from_line, full, holes_of, puzzle, show,
    some_cells, to_line, without, zone, zones_of,
};
use crate::lessons::tp;
use crate::random::Random;
use crate::runner::recursion::{Recursion, check_call};
use crate::runner::supervisor::attempt;
use crate::runner::{self, printed, seeded, shrink, trial, trying};
use search::{Filling, call_on, grid_of, start_of};

const SEVENS: Rows = [[7; 9]; 9];

/// Whether `test` holds, without a panic, for each cell that `is_tried`.
fn always(is_tried: impl Fn(At) -> bool, test: impl Fn(At) -> bool) -> bool {
    attempt(|| cells().filter(|&cell| is_tried(cell)).all(test)) == Ok(true)
}

/// Which empty cells `suivant` skips, given that it skips `hole` when it starts from `start`.
fn why_skipped(start: At, hole: At) -> &'static str {
    let finds = |(i, j): At, hole: At| tp::suivant(&without(SEVENS, [hole]), i, j) == Some(hole);
    let misses_only = |from: At, is_missed: &dyn Fn(At) -> bool| {
        always(|cell| cell > from, |cell| finds(from, cell) != is_missed(cell))
    };
    match hole {
        (x, _) if x > start.0 && misses_only((0, 0), &|(x, _)| x > 0) => {
            "it finds empty cells in the row where it starts, but misses those of the later rows"
        }
        (x, y)
            if x > start.0
                && y <= start.1
                && [3, 4].iter().any(|&last| misses_only((0, 4), &|(x, y)| x > 0 && y <= last)) =>
        {
            "on the later rows it misses the first columns: those rows must be searched from column 0"
        }
        (8, 8) if misses_only((0, 0), &|cell| cell == hole) => {
            "it finds the other empty cells, but misses the last one, (8, 8)"
        }
        (8, _) if misses_only((0, 0), &|(x, _)| x == 8) => {
            "it misses the empty cells of the last row"
        }
        (_, 8) if misses_only((0, 0), &|(_, y)| y == 8) => {
            "it misses the empty cells of the last column"
        }
        (8, _) | (_, 8) if misses_only((0, 0), &|(x, y)| x == 8 || y == 8) => {
            "it misses the empty cells of the last row and of the last column"
        }
        _ => "it misses an empty cell: the answer must be the first, left to right and then down",
    }
}

pub fn check_suivant(g: &Rows, start @ (i, j): At) {
    trial(format_args!("suivant(g, {i}, {j}), with g =\n{}", show(g, &[start])), || {
        let (came, expected) =
            (tp::suivant(g, i, j), holes_of(g).into_iter().find(|&cell| cell > start));
        let mistake = || match (came, expected) {
            (Some(cell), _) if cell == start => {
                "the answer must be strictly after (i, j), never (i, j) itself"
            }
            (Some((x, y)), Some(right)) if (y, x) == right => {
                "those are the right numbers in the other order: the answer must be (row, column)"
            }
            (Some((x, y)), _) if x > 8 || y > 8 => {
                "that cell is off the grid, whose rows and columns go from 0 to 8"
            }
            (Some(cell), _) if cell < start => "that cell comes before (i, j)",
            (Some((x, y)), _) if g[x][y] != 0 => "that cell is not empty",
            _ => why_skipped(start, expected.unwrap_or(start)),
        };
        assert_eq!(came, expected, "{}", mistake());
    });
}

pub fn suivant() {
    let mut random = seeded(1);
    let solved = full(&mut random);
    check_suivant(&without(solved, [(0, 1)]), (0, 0));
    check_suivant(&without(solved, [(0, 0), (0, 2)]), (0, 0));
    check_suivant(&without(solved, [(1, 0)]), (0, 8));
    check_suivant(&without(solved, [(8, 8)]), (0, 0));
    check_suivant(&solved, (0, 0));
    check_suivant(&EMPTY, (8, 8));
    check_suivant(&from_line(PROBLEME1), (0, 7));
    for _ in 0..300 {
        // Everything is full between the start and the answer; elsewhere, anything goes.
        let ends = some_cells(&mut random, 2);
        let (start, expected) = (ends[0], random.chance(85).then_some(ends[1]));
        let outside = |cell: &At| *cell <= start || expected.is_some_and(|answer| *cell > answer);
        let holes = some_cells(&mut random, 30).into_iter().filter(outside).chain(expected);
        check_suivant(&without(full(&mut random), holes), start);
    }
}

pub fn check_estRemplie(g: &Rows) {
    let holes = holes_of(g);
    trial(format_args!("estRemplie(g), with g =\n{}", show(g, &holes)), || {
        let sees = |hole: At| !tp::estRemplie(&without(full(&mut seeded(2)), [hole]));
        let mistake = || match holes[..] {
            [] if *g == SEVENS => {
                "no cell of this grid is empty, so it is full, although its digits clash"
            }
            [] => "no cell of this grid is empty",
            [(0, 0)] if always(|cell| cell != (0, 0), sees) => {
                "it sees an empty cell anywhere but at (0, 0)"
            }
            _ => "a cell is empty, so the grid is not full",
        };
        assert_eq!(tp::estRemplie(g), holes.is_empty(), "{}", mistake());
    });
}

pub fn estRemplie() {
    let mut random = seeded(2);
    for holes in [&[][..], &[(4, 5)], &[(0, 0)]] {
        check_estRemplie(&without(full(&mut random), holes.iter().copied()));
    }
    check_estRemplie(&SEVENS);
    cells().for_each(|hole| check_estRemplie(&without(full(&mut random), [hole])));
    for count in 0..40 {
        check_estRemplie(&without(full(&mut random), some_cells(&mut random, count % 4)));
    }
}

/// `g` with this digit in these cells.
fn holding(digit: u8, cells: &[At], mut g: Rows) -> Rows {
    cells.iter().for_each(|&(i, j)| g[i][j] = digit);
    g
}

/// Whether two cells share a row, a column, and a box.
fn shared(a: At, b: At) -> [bool; 3] {
    [0, 1, 2].map(|kind| a != b && zones_of(a)[kind] == zones_of(b)[kind])
}

/// Why `valide` accepts the digit of `cell`, although `twin` has it too.
fn why_accepted(cell: At, twin: At) -> &'static str {
    let kind = shared(cell, twin).iter().position(|&is_shared| is_shared).unwrap_or(0);
    let misses_all = |kind: usize| {
        let accepts = |(i, j): At| {
            always(
                |other| shared((i, j), other) == [0, 1, 2].map(|zone| zone == kind),
                |other| tp::valide(&holding(5, &[(i, j), other], EMPTY), i, j),
            )
        };
        always(|_| true, accepts)
    };
    let every = [
        "it misses every clash that is only in the row",
        "it misses every clash that is only in the column",
        "it misses every clash that is only in the 3x3 box",
    ];
    let here = [
        "it misses a clash in the row",
        "it misses a clash in the column",
        "it misses a clash in the 3x3 box",
    ];
    match misses_all(kind) {
        true if (0..3).all(misses_all) => {
            "a clash in any one of the row, the column and the box must be enough to refuse a digit"
        }
        true => every[kind],
        false => here[kind],
    }
}

/// Why `valide` refuses the digit of `cell`, in a grid that holds these `others` too.
fn why_refused(g: &Rows, cell @ (i, j): At, others: &[At]) -> &'static str {
    match others {
        [] if always(|_| true, |(i, j)| tp::valide(&full(&mut seeded(3)), i, j)) => {
            "it accepts each digit of a full grid, and refuses one among empty cells: those clash with nothing"
        }
        [] => "this digit is alone in the grid: the only cell that holds it is (i, j) itself",
        &[(x, y)] if g[x][y] == g[i][j] && shared(cell, (x, y)) == [false; 3] => {
            "these two equal digits share no row, column or box, so they do not clash"
        }
        _ => "the digit at (i, j) clashes with no other, and nothing else must count",
    }
}

pub fn check_valide(g: &Rows, cell @ (i, j): At) {
    let others =
        |g: &Rows| Vec::from_iter(cells().filter(|&(x, y)| g[x][y] != 0 && (x, y) != cell));
    let twin =
        |g: &Rows| cells().find(|&(x, y)| g[x][y] == g[i][j] && shared(cell, (x, y)) != [false; 3]);
    let describe = |g: &Rows| {
        let marked = Vec::from_iter(twin(g).into_iter().chain([cell]));
        format!("valide(g, {i}, {j}), with g =\n{}", show(g, &marked))
    };
    let smaller = |g: &Rows| others(g).into_iter().map(|other| without(*g, [other])).collect();
    shrink(*g, describe, smaller, |g| {
        let mistake = || {
            twin(g)
                .map_or_else(|| why_refused(g, cell, &others(g)), |twin| why_accepted(cell, twin))
        };
        assert_eq!(tp::valide(g, i, j), twin(g).is_none(), "{}", mistake());
    });
}

pub fn valide() {
    check_valide(&holding(5, &[(0, 0)], EMPTY), (0, 0));
    let from_the_corner = [(0, 4), (4, 0), (1, 1), (0, 8), (8, 0), (2, 2), (3, 3)];
    let pairs = from_the_corner.map(|other| [(0, 0), other]);
    for pair in pairs.into_iter().chain([[(4, 7), (3, 6)], [(2, 2), (3, 3)]]) {
        check_valide(&holding(5, &pair, EMPTY), pair[0]);
    }
    // Two other cells clash: far away, and then in the row, the column and the box.
    for pair in [[(4, 4), (4, 8)], [(0, 4), (0, 8)], [(4, 0), (8, 0)], [(1, 2), (2, 1)]] {
        check_valide(&holding(5, &[(0, 0)], holding(7, &pair, EMPTY)), (0, 0));
    }
    check_valide(&holding(5, &[(0, 0), (4, 4), (4, 8)], EMPTY), (0, 0));
    check_valide(&from_line(PROBLEME1), (2, 3));

    let mut random = seeded(3);
    for cell @ (i, j) in cells() {
        // In a full grid, any other digit has one twin in the row, one in the column and one in
        // the box. Emptying all of them but one leaves one clash; emptying all, none.
        let mut g = full(&mut random);
        check_valide(&g, cell);
        g[i][j] = (g[i][j] + random.below(8) as u8) % 9 + 1;
        let is_twin = |&(x, y): &At| g[x][y] == g[i][j] && shared(cell, (x, y)) != [false; 3];
        let twins: Vec<At> = cells().filter(is_twin).collect();
        check_valide(&without(g, twins.clone()), cell);
        for &kept in &twins {
            check_valide(&without(g, twins.iter().copied().filter(|&twin| twin != kept)), cell);
        }
    }
}

/// Tries `aux` from this `start`, or without one `resout`.
fn check_search(search: &Filling, g: &Rows, start: Option<At>) {
    check_call(search, &call_on(g, start), |call| {
        let (name, g) = (search.show(call, call), grid_of(&call.moves));
        let replay = format!("cargo run --bin sudoku -- {} --html replay.html", to_line(&g));
        let clashing = grid_of(&search.objection(call, call).unwrap_or_default().moves);
        let marked =
            Vec::from_iter(cells().filter(|&(i, j)| clashing[i][j] != 0).chain(start_of(call)));
        let is_outside = start_of(call).is_some_and(|(i, j)| i > 8 || j > 8);
        let note = if is_outside {
            "Your own code makes this call, which starts off the grid.\n"
        } else {
            ""
        };
        format!("{name}, with g =\n{}{note}to watch your search: {replay}", show(&g, &marked))
    });
}

pub fn aux() {
    let check = |g: Rows, start: At| check_search(&Filling::USUAL, &g, Some(start));
    let mut random = seeded(4);
    let solved = full(&mut random);
    check(solved, (0, 0));
    check(without(solved, [(8, 8)]), (8, 8));
    check(without(solved, [(0, 0)]), (0, 0));
    check(without(solved, [(0, 1)]), (0, 0));
    check(without(solved, [(5, 2)]), (4, 7));
    for g in searches(&mut random) {
        let first_hole = holes_of(&g).first().copied();
        check(g, first_hole.filter(|_| random.chance(50)).unwrap_or((0, 0)));
    }
}

/// Tries `resout` on a grid in which no givens clash.
pub fn check_resout(g: &Rows) {
    check_search(&Filling::USUAL, g, None);
}

pub fn resout() {
    let mut random = seeded(5);
    let solved = full(&mut random);
    for holes in [&[][..], &[(8, 8)], &[(0, 0)]] {
        check_resout(&without(solved, holes.iter().copied()));
    }
    searches(&mut random).iter().for_each(check_resout);
    let refuses = |mut g: Rows, (i, j): At, twin: At| {
        g[i][j] = g[twin.0][twin.1];
        check_search(&Filling(1000), &g, None);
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

/// Grids without clashing givens, the fewest holes first. Some have no solution, and some several.
pub fn searches(random: &mut Random) -> Vec<Rows> {
    let mut grids = Vec::new();
    for digit in 1..=9 {
        // One hole for each digit, so that a loop which stops at 8 shows at once.
        let g = full(random);
        grids.push(without(g, cells().find(|&(i, j)| g[i][j] == digit)));
    }
    for count in (2..=44).step_by(2) {
        grids.extend([puzzle(random, count, 1..=20), dead_end(random, count.min(30) - 2)]);
    }
    let long = "530070000600195000098000060800060003400803001700020006060000280000419005000080079";
    grids.extend([PROBLEME1, long].map(from_line));
    grids
}

/// Any layout passes: lines without a digit of the grid are borders, and a heading is let by.
pub fn afficheGrille() {
    let mut random = seeded(6);
    for round in 0..20 {
        let solved = full(&mut random);
        // A heading that numbers the columns would pass for a first row that is in order.
        if !solved[0].is_sorted() {
            let usual = holes_of(&from_line(PROBLEME1));
            let holes = if round == 0 { usual } else { some_cells(&mut random, 4 * round) };
            check_afficheGrille(&solved, &holes);
        }
    }
}

/// With `holes`, each digit stands where it stood in the `solved` grid, and a space where none is.
pub fn check_afficheGrille(solved: &Rows, holes: &[At]) {
    let describe = |g: &Rows| format!("afficheGrille(g), with g =\n{}", show(g, &[]));
    trial(describe(solved), || {
        let whole = printed(|| tp::afficheGrille(solved));
        let places = places_of_digits(solved, &whole);
        let g = without(*solved, holes.iter().copied());
        trying(describe(&g));
        let text = printed(|| tp::afficheGrille(&g));
        let lines: Vec<Vec<char>> = text.lines().map(|line| line.chars().collect()).collect();
        for ((i, j), (line, column)) in cells().zip(places) {
            let came = lines.get(line).and_then(|line| line.get(column)).copied().unwrap_or(' ');
            let expected = if g[i][j] == 0 { ' ' } else { char::from(b'0' + g[i][j]) };
            let width = |text: &str| text.lines().nth(line).map(|line| line.chars().count());
            let rule = if g[i][j] == 0 && !whole.contains(came) {
                "an empty cell must be a space"
            } else if g[i].contains(&0) && width(&text) != width(&whole) {
                "an empty cell must take as much room as a full one, so that the others keep their place"
            } else {
                "each cell must keep the place that it has in a full grid, with a space there if it is empty"
            };
            assert!(
                came == expected,
                "where a full grid has its cell ({i}, {j}), there should be {expected:?}. It prints:\n{}{rule}",
                visible(&text),
            );
        }
    });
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
        let rule = "each row must have a line of its own, from the top down, with its nine digits in order";
        assert!(
            found.is_some(),
            "row {i} is not printed as it should be. It prints:\n{}{rule}",
            visible(text)
        );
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
