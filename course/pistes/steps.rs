//! Chapter 6. Each step starts with the empty board and a few candidates struck out, and ends with
//! seeded ones. A failure names the rule that the result breaks, whichever board it came on.

mod reasoning;

pub use reasoning::*;

use backtracking::pistes::{self, Deduction};

use crate::grids::from_line;
use crate::marks::{
    BOX, CELL, COLUMN, ENTITIES, Mark, Marks, ROW, entity_of, marks_of, members, narrowings,
    number_of, on_board, on_narrowed, one, set, thinned,
};
use crate::runner::{seeded, trial};

/// Robert Mauriès's example.
const EXAMPLE: &str =
    ".32....4.9.61...8..8..26...2.....7....37..82.678.....9.6..5......9...578.25.74..1";

fn check_sees(mark: Mark, other: Mark) {
    trial(format_args!("{mark:?}.sees({other:?})"), || {
        let rule = match (0..4).find(|&place| mark.entities()[place] == other.entities()[place]) {
            _ if mark == other => "a candidate must not see itself",
            Some(CELL) => "two digits of one cell must see each other",
            Some(ROW) => "two places of a digit in one row must see each other",
            Some(COLUMN) => "two places of a digit in one column must see each other",
            Some(_) => "two places of a digit in one box must see each other",
            None if mark.digit() == other.digit() => "these two share no row, column or box",
            None => "different digits in different cells must not see each other",
        };
        assert_eq!(mark.candidate().sees(other.candidate()), mark.sees(other), "{rule}");
    });
}

pub fn sees() {
    for other in set("7L2C6 5L2C1 5L9C6 5L3C4 5L2C6 7L2C1 7L3C4 5L4C5") {
        check_sees(one("5L2C6"), other);
    }
    let mut random = seeded(1);
    for mark in Mark::all().skip(random.below(31)).step_by(31) {
        // Those that share a cell or a digit with it, and a few of the others.
        let is_akin = |other: &Mark| other.digit() == mark.digit() || other.cell() == mark.cell();
        for other in Mark::all().filter(|other| is_akin(other) || random.chance(5)) {
            check_sees(mark, other);
        }
    }
}

pub fn place() {
    let check = |before: &Marks, mark: Mark| {
        trial(format_args!("board.place({mark:?}), on {before}"), || {
            let (mut board, mut expected) = (before.board(), before.clone());
            board.place(mark.candidate());
            expected.place(mark);
            let came = Marks::of(&board);
            assert!(
                came.is_placed(mark),
                "afterwards, the candidate's digit is not written in its cell, and it must be"
            );
            assert!(
                came.rows == expected.rows,
                "the digit written in another cell has changed, and it must not"
            );
            let mut all = [mark].into_iter().chain(Mark::all());
            let Some(other) = all.find(|&other| came.has(other) != expected.has(other)) else {
                return;
            };
            let mistake = match (0..4)
                .find(|&place| mark.entities()[place] == other.entities()[place])
            {
                _ if !before.has(other) => "a candidate that was struck out must stay so",
                _ if other == mark => {
                    "the candidate placed ends up struck out, and must stay possible"
                }
                None => "the candidate placed does not see that one, which must stay",
                _ if !before.has(mark) => {
                    "the candidate placed was struck out before, but all that it sees must still go"
                }
                _ if Mark::all().all(|any| came.has(any) == before.has(any)) => {
                    "the board has lost no candidate: all that the one placed sees must go"
                }
                Some(CELL) => "the other digits of its cell must go",
                Some(ROW) => "the same digit in the rest of its row must go",
                Some(COLUMN) => "the same digit in the rest of its column must go",
                Some(_) => "the same digit in the rest of its box must go",
            };
            assert_eq!(
                came.has(other),
                expected.has(other),
                "that is board.has({other:?})\n{mistake}"
            );
        });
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

fn check_pairs(marks: Marks) {
    let pairs = marks.board().pairs().into_iter();
    let came: Vec<_> =
        pairs.map(|pair| (number_of(pair.entity), marks_of(&pair.candidates))).collect();
    for (entity, two) in &came {
        let left = marks.left(*entity);
        let rule = match left.len() {
            2 => "a pair must hold what is left of its entity, in that order",
            _ => "a pair's entity must have exactly two candidates left",
        };
        let entity = entity_of(*entity);
        assert!(*two == left, "it gives {two:?} for {entity}, which has {left:?} left\n{rule}");
    }
    let came: Vec<usize> = came.into_iter().map(|(entity, _)| entity).collect();
    let expected: Vec<usize> = (0..ENTITIES).filter(|&entity| marks.counts[entity] == 2).collect();
    if let Some(&missed) = expected.iter().find(|entity| !came.contains(entity)) {
        let rule = match missed / 81 {
            CELL => "two digits left in a cell must give a pair",
            _ => "two places left for a digit in a zone must give a pair",
        };
        panic!(
            "it gives no pair for {}, which has {:?} left\n{rule}",
            entity_of(missed),
            marks.left(missed)
        );
    }
    assert!(came.len() == expected.len(), "it gives the pair of one entity twice");
    assert!(came == expected, "it gives the right pairs, but not in the order of `Entity::all`");
}

pub fn pairs() {
    let small =
        [(CELL, "1L4C3 4L4C3"), (ROW, "6L1C7 6L1C9"), (CELL, "1L4C3 4L4C3 9L4C3"), (CELL, "1L4C3")];
    let mut random = seeded(3);
    let small = small.map(|(place, kept)| (place, set(kept)));
    for narrowing in small.into_iter().chain(narrowings(2, 27, &mut random)) {
        on_narrowed("board.pairs()", &[narrowing], check_pairs);
    }
    for holes in 45..55 {
        on_board("board.pairs()", thinned(holes, &mut random), check_pairs);
    }
}

/// Carries out a deduction of the student's, or fails the step.
fn apply(marks: &mut Marks, deduction: &Deduction) {
    marks.apply(deduction).unwrap_or_else(|mistake| panic!("it gives {deduction:?}\n{mistake}"));
}

fn check_single(mut marks: Marks) {
    match (pistes::find_single(&marks.board()), marks.single()) {
        (Some(came @ Deduction::Single(..)), _) => apply(&mut marks, &came),
        (Some(came), _) => panic!("it gives {came:?}\nthat is no single"),
        (None, Some((mark, entity))) => {
            let rule = match entity / 81 {
                CELL => "the last digit of a cell is a naked single",
                _ => "the last place of a digit in a zone is a hidden single",
            };
            panic!("it gives None, but {mark:?} is the last of {}\n{rule}", entity_of(entity))
        }
        (None, None) => {}
    }
}

pub fn find_single() {
    let (call, five, two) = ("find_single(board)", set("5L2C6"), (COLUMN, set("2L8C1")));
    for narrowing in
        [(CELL, five.clone()), (ROW, five.clone()), two.clone(), (CELL, set("5L2C6 7L2C6"))]
    {
        on_narrowed(call, &[narrowing], check_single);
    }
    for others in [vec![], vec![two]] {
        on_narrowed("find_single(board), with 5L2C6 placed", &others, |mut marks| {
            marks.place(five[0]);
            assert!(
                others.is_empty() || pistes::find_single(&marks.board()).is_some(),
                "it gives None, although it finds 2L8C1 when nothing is placed\na single must be found even when another candidate is placed"
            );
            check_single(marks);
        });
    }
    let mut random = seeded(4);
    for narrowing in narrowings(1, 9, &mut random) {
        on_narrowed(call, &[narrowing], check_single);
    }
    for holes in 50..70 {
        on_board(call, thinned(holes, &mut random), check_single);
    }
}

fn check_alignment(mut marks: Marks) {
    match (pistes::find_alignment(&marks.board()), marks.alignment()) {
        (Some(came @ Deduction::Alignment { .. }), _) => apply(&mut marks, &came),
        (Some(came), _) => panic!("it gives {came:?}\nthat is no alignment"),
        (None, Some((base, cover))) => {
            let rule = match cover / 81 {
                _ if marks.counts[base] == 3 => "three places can be aligned, as well as two",
                ROW => "a box's places may lie in one row",
                COLUMN => "a box's places may lie in one column",
                _ => "the places of a row or a column may lie in one box",
            };
            let (base, cover) = (entity_of(base), entity_of(cover));
            panic!("it gives None, but all that is left of {base} lies in {cover}\n{rule}")
        }
        (None, None) => {}
    }
}

pub fn find_alignment() {
    let call = "find_alignment(board)";
    let check = |narrowing: &[(usize, Vec<Mark>)]| on_narrowed(call, narrowing, check_alignment);
    check(&[]);
    let (across, down, three) = ("4L2C1 4L2C3", "4L1C3 4L2C3", "4L2C1 4L2C2 4L2C3");
    for (from, to, places) in [
        (BOX, ROW, across),
        (BOX, COLUMN, down),
        (ROW, BOX, across),
        (COLUMN, BOX, down),
        (BOX, ROW, three),
    ] {
        check(&[(from, set(places))]);
        check(&[(from, set(places)), (to, set(places))]);
    }
    for stray in ["4L1C1 4L1C2 4L3C3", "4L1C1 4L2C2 4L3C1", "4L1C1 4L2C2"] {
        check(&[(BOX, set(stray))]);
    }
    let mut random = seeded(5);
    for digit in 1..=9 {
        let (corner, line) =
            (Mark::new(digit, (digit - 1, random.below(9))), ROW + random.below(2));
        let mut places = members(corner.entities()[line]).to_vec();
        places.retain(|place| place.entities()[BOX] == corner.entities()[BOX]);
        for from in [BOX, line] {
            check(&[(from, places[random.below(2)..].to_vec())]);
        }
    }
    for _ in 0..3 {
        let mut marks = thinned(55, &mut random);
        loop {
            while let Some((single, _)) = marks.single() {
                marks.place(single);
            }
            on_board(call, marks.clone(), check_alignment);
            let Some((base, cover)) = marks.alignment() else { break };
            apply(
                &mut marks,
                &Deduction::Alignment { base: entity_of(base), cover: entity_of(cover) },
            );
        }
    }
}

/// Runs `follow`, and checks that its trace is a true and whole record of the simplest deductions.
fn followed(mut marks: Marks) -> Marks {
    let trace = pistes::follow(marks.board());
    let order = "each deduction must be a single if there is one, else an alignment, else a subset";
    for deduction in &trace.deductions {
        let late = "the trace must end as soon as there is a contradiction";
        assert!(
            !marks.counts.contains(&0),
            "the trace has {deduction:?} when an entity is empty already\n{late}"
        );
        let too_soon = match deduction {
            Deduction::Single(..) => false,
            Deduction::Alignment { .. } => marks.single().is_some(),
            _ => marks.single().is_some() || marks.alignment().is_some(),
        };
        assert!(!too_soon, "the trace has {deduction:?} when a simpler deduction applies\n{order}");
        if let Err(mistake) = marks.apply(deduction) {
            panic!(
                "the trace has {deduction:?}, which is wrong after the deductions listed before it\n{mistake}"
            );
        }
    }
    assert!(
        Marks::of(&trace.board) == marks,
        "the board that it returns is not the one that its deductions lead to"
    );
    if !marks.counts.contains(&0) {
        let made = trace.deductions.len();
        let stop = |left: &str| -> ! {
            panic!(
                "deductions in the trace: {made}\n{left}, and the trace must go on until none applies"
            )
        };
        if let Some((mark, _)) = marks.single() {
            stop(&format!("{mark:?} is the last of an entity\nit leaves a single"));
        } else if let Some((base, cover)) = marks.alignment() {
            let (base, cover) = (entity_of(base), entity_of(cover));
            stop(&format!("all that is left of {base} lies in {cover}\nit leaves an alignment"));
        } else if pistes::find_subset(&trace.board).is_some() {
            stop("it leaves a subset");
        }
    }
    marks
}

pub fn follow() {
    let (call, check) = ("follow(board)", |marks: Marks| _ = followed(marks));
    let cells = |cells: &[&str]| Vec::from_iter(cells.iter().map(|kept| (CELL, set(kept))));
    on_narrowed(call, &[], check);
    on_narrowed(call, &cells(&["1L1C1 2L1C1", "1L1C9"]), check);
    on_narrowed(call, &[(BOX, set("4L2C1 4L2C3"))], check);
    on_narrowed(call, &cells(&["1L1C1 2L1C1", "1L1C9 2L1C9"]), |marks| {
        assert!(!followed(marks).has(one("1L1C5")), "it leaves a subset");
    });
    on_narrowed(call, &cells(&["1L1C1", "1L1C9", "3L9C5"]), check);
    // The contradiction is there from the start, beside a single.
    on_narrowed("follow(board), with 1L1C9 placed", &cells(&["1L1C1", "3L9C5"]), |mut marks| {
        marks.place(one("1L1C9"));
        check(marks);
    });
    // The first two stall, the third is invalid, and the last fills the grid.
    for hypothesis in ["", "4L2C5", "4L3C4", "1L4C3"] {
        let mut marks = Marks::new(&from_line(EXAMPLE));
        set(hypothesis).into_iter().for_each(|mark| marks.place(mark));
        on_board(call, marks, check);
    }
    let mut random = seeded(66);
    for holes in [45, 50, 55] {
        on_board(call, thinned(holes, &mut random), check);
    }
}
