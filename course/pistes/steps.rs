//! Chapter 6. Each step starts with the empty board and a few candidates struck out, each board
//! aimed at one mistake, and ends with seeded ones.

mod reasoning;

pub use reasoning::*;

use backtracking::pistes::{self, Deduction};

use crate::grids::from_line;
use crate::marks::{
    BOX, CELL, COLUMN, ENTITIES, Mark, Marks, ROW, candidates, entity_of, marks_of, members,
    narrowed, narrowings, number_of, one, set, thinned,
};
use crate::runner::{seeded, trying};

/// Robert Mauriès's example.
const EXAMPLE: &str =
    ".32....4.9.61...8..8..26...2.....7....37..82.678.....9.6..5......9...578.25.74..1";

pub fn sees() {
    let five = one("5L2C6");
    for (other, expected, mistake) in [
        ("7L2C6", true, "two digits of one cell see each other"),
        ("5L2C1", true, "the same digit in one row is seen"),
        ("5L9C6", true, "the same digit in one column is seen"),
        ("5L3C4", true, "the same digit in one box is seen"),
        ("5L2C6", false, "a candidate does not see itself"),
        ("7L2C1", false, "different digits see each other only within one cell"),
        ("7L3C4", false, "different digits see each other only within one cell"),
        ("5L4C5", false, "these two share no row, column or box"),
    ] {
        trying(format_args!("{five:?}.sees({other})"));
        assert_eq!(five.candidate().sees(one(other).candidate()), expected, "{mistake}");
    }
    let all = candidates(&Vec::from_iter(Mark::all()));
    for mark in Mark::all().skip(seeded(1).below(31)).step_by(31) {
        trying(format_args!("{mark:?}.sees(other), for each of the 729 candidates"));
        let came: Vec<Mark> = Mark::all().filter(|other| all[mark.0].sees(all[other.0])).collect();
        let expected: Vec<Mark> = Mark::all().filter(|&other| mark.sees(other)).collect();
        assert_eq!(came, expected, "it sees 8 candidates in its cell, and 20 in its zones");
    }
}

pub fn place() {
    let check = |before: &Marks, mark: Mark| {
        trying(format_args!("board.place({mark:?}), on {before}"));
        let (mut board, mut expected) = (before.board(), before.clone());
        board.place(mark.candidate());
        expected.place(mark);
        let came = Marks::of(&board);
        assert!(came.is_placed(mark), "it is not written in its cell: call `write`");
        assert!(came.rows == expected.rows, "another cell has changed: write that candidate only");
        let Some(other) = Mark::all().find(|&other| came.has(other) != expected.has(other)) else {
            return;
        };
        let mistake = match (0..4).find(|&place| mark.entities()[place] == other.entities()[place])
        {
            _ if !before.has(other) => "a candidate that was struck out stays so",
            _ if other == mark => {
                "a placed candidate stays possible: do not eliminate it with its rivals"
            }
            None => "it does not see that candidate, which must stay",
            _ if !before.has(mark) => {
                "its rivals go even if it was struck out, which leaves its cell empty"
            }
            Some(CELL) => "the other digits of its cell must go",
            Some(ROW) => "the same digit in the rest of its row must go",
            Some(COLUMN) => "the same digit in the rest of its column must go",
            Some(_) => "the same digit in the rest of its box must go",
        };
        assert_eq!(came.has(other), expected.has(other), "that is board.has({other:?})\n{mistake}");
    };
    let (five, mut struck) = (one("5L2C6"), Marks::EMPTY);
    check(&Marks::EMPTY, five);
    struck.eliminate(five);
    check(&struck, five);
    let mut random = seeded(2);
    for _ in 0..30 {
        let marks = thinned(72, &mut random);
        let open: Vec<Mark> =
            Mark::all().filter(|&mark| marks.has(mark) && !marks.is_placed(mark)).collect();
        check(&marks, open[random.below(open.len())]);
    }
}

pub fn pairs() {
    let check = |marks: Marks, mistake: &str| {
        let shown = |entity: usize, two: Vec<Mark>| format!("{}: {two:?}", entity_of(entity));
        let pairs = marks.board().pairs().into_iter();
        let came: Vec<_> =
            pairs.map(|pair| (number_of(pair.entity), marks_of(&pair.candidates))).collect();
        let pairs = (0..ENTITIES).filter(|&entity| marks.counts[entity] == 2);
        let expected: Vec<_> = pairs.map(|entity| (entity, marks.left(entity))).collect();
        if came != expected {
            let [came, expected] = [came, expected]
                .map(|pairs| Vec::from_iter(pairs.into_iter().map(|(e, two)| shown(e, two))));
            assert_eq!(came, expected, "{mistake}");
        }
    };
    let small =
        |place, kept, mistake| check(narrowed("board.pairs()", &[(place, set(kept))]), mistake);
    small(
        CELL,
        "1L4C3 4L4C3",
        "a cell with exactly two digits left gives a pair, and no other cell does",
    );
    small(ROW, "6L1C7 6L1C9", "two places left for a digit in a zone are a pair too");
    small(CELL, "1L4C3 4L4C3 9L4C3", "a pair has exactly two candidates");
    small(CELL, "1L4C3", "a pair has exactly two candidates");
    let every = "give a pair for every such entity, in the order of `Entity::all`";
    let mut random = seeded(3);
    for narrowing in narrowings(2, 27, &mut random) {
        check(narrowed("board.pairs()", &[narrowing]), every);
    }
    for holes in 45..55 {
        let marks = thinned(holes, &mut random);
        trying(format_args!("board.pairs(), on {marks}"));
        check(marks, every);
    }
}

/// Carries out a deduction of the student's, or fails the step.
fn apply(marks: &mut Marks, deduction: &Deduction) {
    marks.apply(deduction).unwrap_or_else(|mistake| panic!("it gives {deduction:?}\n{mistake}"));
}

pub fn find_single() {
    let check = |mut marks: Marks, mistake: &str| match (
        pistes::find_single(&marks.board()),
        marks.single(),
    ) {
        (Some(came @ Deduction::Single(..)), _) => apply(&mut marks, &came),
        (Some(came), _) => panic!("it gives {came:?}\nthat is no single"),
        (None, Some((mark, entity))) => {
            panic!("it gives None, but {mark:?} is the last of {}\n{mistake}", entity_of(entity))
        }
        (None, None) => {}
    };
    let (call, five) = ("find_single(board)", set("5L2C6"));
    check(narrowed(call, &[(CELL, five.clone())]), "the last digit of a cell is a naked single");
    check(
        narrowed(call, &[(ROW, five.clone())]),
        "the last place of a digit in a zone is a hidden single",
    );
    check(narrowed(call, &[(CELL, set("5L2C6 7L2C6"))]), "");
    for others in [vec![], vec![(COLUMN, set("2L8C1"))]] {
        let mut marks = narrowed("find_single(board), with 5L2C6 placed", &others);
        marks.place(five[0]);
        check(marks, "go on looking past what is already placed");
    }
    let (mut random, every) = (seeded(4), "look at every entity of `Entity::all`");
    for narrowing in narrowings(1, 9, &mut random) {
        check(narrowed(call, &[narrowing]), every);
    }
    for holes in 50..70 {
        let marks = thinned(holes, &mut random);
        trying(format_args!("{call}, on {marks}"));
        check(marks, every);
    }
}

pub fn find_alignment() {
    // It says whether there was one, and carries that out.
    let check = |marks: &mut Marks, mistake: &str| {
        let came = pistes::find_alignment(&marks.board());
        match (&came, marks.alignment()) {
            (Some(came @ Deduction::Alignment { .. }), _) => apply(marks, came),
            (Some(came), _) => panic!("it gives {came:?}\nthat is no alignment"),
            (None, Some((base, cover))) => {
                let (base, cover) = (entity_of(base), entity_of(cover));
                panic!("it gives None, but all that is left of {base} lies in {cover}\n{mistake}")
            }
            (None, None) => {}
        }
        came.is_some()
    };
    let call = "find_alignment(board)";
    let aligned = |from: usize, to: usize, places: &[Mark], mistake: &str| {
        check(&mut narrowed(call, &[(from, places.to_vec())]), mistake);
        check(&mut narrowed(call, &[(from, places.to_vec()), (to, places.to_vec())]), mistake);
    };
    let (across, down) = (set("4L2C1 4L2C3"), set("4L1C3 4L2C3"));
    let back = "it goes from a line to a box too";
    check(&mut narrowed(call, &[]), "");
    aligned(BOX, ROW, &across, "a box's places may lie in one row");
    aligned(BOX, COLUMN, &down, "a box's places may lie in one column");
    aligned(ROW, BOX, &across, back);
    aligned(COLUMN, BOX, &down, back);
    aligned(BOX, ROW, &set("4L2C1 4L2C2 4L2C3"), "three places can be aligned, as well as two");
    for stray in ["4L1C1 4L1C2 4L3C3", "4L1C1 4L2C2 4L3C1", "4L1C1 4L2C2"] {
        check(&mut narrowed(call, &[(BOX, set(stray))]), "");
    }
    let (mut random, every) = (seeded(5), "look at every digit in every zone");
    for digit in 1..=9 {
        let (corner, line) =
            (Mark::new(digit, (digit - 1, random.below(9))), ROW + random.below(2));
        let mut places = members(corner.entities()[line]).to_vec();
        places.retain(|place| place.entities()[BOX] == corner.entities()[BOX]);
        for from in [BOX, line] {
            check(&mut narrowed(call, &[(from, places[random.below(2)..].to_vec())]), every);
        }
    }
    for _ in 0..3 {
        let (mut marks, mut found) = (thinned(55, &mut random), true);
        while found {
            while let Some((single, _)) = marks.single() {
                marks.place(single);
            }
            trying(format_args!("{call}, on {marks}"));
            found = check(&mut marks, every);
        }
    }
}

/// Runs `follow`, and checks that its trace is a true and whole record of the simplest deductions.
fn followed(mut marks: Marks) -> Marks {
    let trace = pistes::follow(marks.board());
    let order = "at each turn, take a single, else an alignment, else a subset";
    for deduction in &trace.deductions {
        let late = "stop as soon as there is a contradiction";
        assert!(!marks.counts.contains(&0), "{deduction:?} comes too late\n{late}");
        let too_soon = match deduction {
            Deduction::Single(..) => false,
            Deduction::Alignment { .. } => marks.single().is_some(),
            _ => marks.single().is_some() || marks.alignment().is_some(),
        };
        assert!(!too_soon, "{deduction:?} comes before a simpler one\n{order}");
        apply(&mut marks, deduction);
    }
    assert!(
        Marks::of(&trace.board) == marks,
        "apply every deduction, note each in order, and return the end"
    );
    if !marks.counts.contains(&0) {
        let again = "one deduction brings another: go on until none applies";
        assert!(marks.single().is_none(), "it leaves a single\n{again}");
        assert!(
            marks.alignment().is_none(),
            "it leaves an alignment: use `find_alignment`, at every turn"
        );
        let subset = pistes::find_subset(&trace.board);
        assert!(subset.is_none(), "it leaves a subset: use `find_subset`, at every turn");
    }
    marks
}

pub fn follow() {
    let run = |cells: &[&str]| {
        followed(narrowed(
            "follow(board)",
            &Vec::from_iter(cells.iter().map(|kept| (CELL, set(kept)))),
        ))
    };
    run(&[]);
    run(&["1L1C1 2L1C1", "1L1C9"]);
    followed(narrowed("follow(board)", &[(BOX, set("4L2C1 4L2C3"))]));
    let subset = run(&["1L1C1 2L1C1", "1L1C9 2L1C9"]);
    assert!(!subset.has(one("1L1C5")), "it leaves a subset: use `find_subset`, at every turn");
    run(&["1L1C1", "1L1C9", "3L9C5"]);

    let piste = |mut marks: Marks, hypothesis: Option<Mark>| {
        hypothesis.into_iter().for_each(|mark| marks.place(mark));
        trying(format_args!("follow(board), on {marks}"));
        followed(marks)
    };
    let example = piste(Marks::new(&from_line(EXAMPLE)), None);
    // One stalls, one is invalid, and one fills the grid.
    set("4L2C5 4L3C4 1L4C3").into_iter().for_each(|mark| _ = piste(example.clone(), Some(mark)));
    let mut random = seeded(66);
    for holes in [45, 50, 55] {
        piste(thinned(holes, &mut random), None);
    }
}
