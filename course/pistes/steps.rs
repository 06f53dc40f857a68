//! Chapter 6. Each step starts with the empty board and a few candidates struck out, each board
//! aimed at one mistake, and ends with seeded ones.

use backtracking::pistes::{
    self, Board, Candidate, Deduction, Extension, Piste, Split, Trace, rules,
};
use backtracking::puzzle::{Grid, Placement};

use crate::audit::{Referee, audit, audit_first_move};
use crate::grids::{EASY, Rows, from_line, full, puzzle, solutions, some_cells, without};
use crate::marks::{ENTITIES, Mark, Marks, digits_of, entity_of, members, number_of, set};
use crate::random::Random;
use crate::runner::{seeded, trying};

/// Robert Mauriès's example.
const EXAMPLE: &str =
    ".32....4.9.61...8..8..26...2.....7....37..82.678.....9.6..5......9...578.25.74..1";

// The places in `Mark::entities`.
const CELL: usize = 0;
const ROW: usize = 1;
const COLUMN: usize = 2;
const BOX: usize = 3;

fn one(text: &str) -> Mark {
    set(text)[0]
}

fn candidates(marks: &[Mark]) -> Vec<Candidate> {
    marks.iter().map(|mark| mark.candidate()).collect()
}

fn marks_of(candidates: &[Candidate]) -> Vec<Mark> {
    candidates.iter().copied().map(Mark::of).collect()
}

/// The empty board, where each set is all that is left of one entity: that of its first candidate
/// at this place in `Mark::entities`. It tells the runner of it.
fn narrowed(call: &str, narrowing: &[(usize, Vec<Mark>)]) -> Marks {
    let (mut marks, mut told) =
        (Marks::EMPTY, format!("{call}, where every candidate is possible"));
    for (place, kept) in narrowing {
        let entity = kept[0].entities()[*place];
        let lost = members(entity).into_iter().filter(|member| !kept.contains(member));
        lost.for_each(|member| marks.eliminate(member));
        told += &format!(",\nexcept that {} has only {kept:?} left", entity_of(entity));
    }
    trying(told);
    marks
}

/// So many members of any entity, as `narrowed` takes them: from one entity in every `stride`,
/// and from the last.
fn narrowings(count: usize, stride: usize, random: &mut Random) -> Vec<(usize, Vec<Mark>)> {
    let entities = (random.below(stride)..ENTITIES).step_by(stride).chain([0, ENTITIES - 1]);
    let narrow = |entity: usize| {
        let mut kept = members(entity);
        random.shuffle(&mut kept);
        (entity / 81, kept[..count].to_vec())
    };
    entities.map(narrow).collect()
}

/// A puzzle that has one solution or more.
fn thinned(holes: usize, random: &mut Random) -> Marks {
    Marks::new(&without(full(random), some_cells(random, holes)))
}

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
    small(CELL, "1L4C3 4L4C3", "two digits left in a cell are a pair");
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

/// Two pistes of a few candidates each, all among the first two digits of the top three rows, so
/// that they often meet.
fn two_pistes(random: &mut Random) -> [Vec<Mark>; 2] {
    [(); 2].map(|()| {
        let mut piste: Vec<Mark> = Vec::new();
        for _ in 0..random.below(12) {
            let mark = Mark::new(1 + random.below(2), (random.below(3), random.below(9)));
            if piste.iter().all(|&other| other != mark && !other.sees(mark)) {
                piste.push(mark);
            }
        }
        piste
    })
}

pub fn validation() {
    let check = |first: &[Mark], second: &[Mark], expected: Vec<Mark>, mistake: &str| {
        trying(format_args!("validation({first:?}, {second:?})"));
        let came = rules::validation(&candidates(first), &candidates(second));
        assert_eq!(marks_of(&came), expected, "{mistake}");
    };
    let all = "give all that are in both, in the order of `first`";
    for (first, second, expected, mistake) in [
        ("5L2C6", "5L2C6", "5L2C6", "both pistes place this candidate"),
        ("5L2C6", "3L4C1", "", "only what is in both pistes is certain"),
        ("5L2C6", "7L2C6", "", "the same cell is not enough: the digit must be the same too"),
        ("5L2C6", "5L2C7", "", "the same digit is not enough: the cell must be the same too"),
        ("1L1C1 5L2C6", "5L2C6 9L9C9", "5L2C6", "it may come at different ranks in the two"),
        ("9L9C9 1L1C1 5L2C6", "5L2C6 2L1C1 9L9C9", "9L9C9 5L2C6", all),
        ("", "5L2C6", "", "a piste that places nothing shares nothing"),
        ("5L2C6", "", "", "a piste that places nothing shares nothing"),
    ] {
        check(&set(first), &set(second), set(expected), mistake);
    }
    let mut random = seeded(67);
    for _ in 0..40 {
        let mut digits = digits_of(&full(&mut random));
        random.shuffle(&mut digits);
        let [first, mut second] = [(); 2]
            .map(|()| Vec::from_iter(digits[..9].iter().copied().filter(|_| random.chance(60))));
        random.shuffle(&mut second);
        check(
            &first,
            &second,
            first.iter().copied().filter(|mark| second.contains(mark)).collect(),
            all,
        );
    }
}

pub fn elimination() {
    let check = |marks: &Marks, first: &[Mark], second: &[Mark], mistake: &str| {
        trying(format_args!("elimination(board, {first:?}, {second:?}), on {marks}"));
        let came = rules::elimination(&marks.board(), &candidates(first), &candidates(second));
        let sees = |mark: Mark, piste: &[Mark]| piste.iter().any(|&other| mark.sees(other));
        let open = Mark::all().filter(|&mark| marks.has(mark) && !marks.is_placed(mark));
        let expected: Vec<Mark> =
            open.filter(|&mark| sees(mark, first) && sees(mark, second)).collect();
        assert_eq!(marks_of(&came), expected, "{mistake}");
    };
    let both = "a candidate goes only if it sees both pistes";
    let whole = "it may see any candidate of a piste, not only the first, or two of the same rank";
    for (first, second, struck, mistake) in [
        ("5L1C1", "5L9C9", "", both),
        ("5L1C1", "7L9C9", "", both),
        ("5L1C1", "7L1C9", "", "it may see one in its cell, and one in a zone"),
        ("5L1C1", "5L9C9", "5L1C9", "list only what the board still has"),
        ("3L5C5 5L1C1", "5L9C9 8L4C2", "", whole),
        ("5L1C1 6L1C9", "5L9C9", "", "list each candidate once, in order"),
        ("", "5L9C9", "", both),
    ] {
        let mut marks = Marks::EMPTY;
        set(struck).into_iter().for_each(|mark| marks.eliminate(mark));
        check(&marks, &set(first), &set(second), mistake);
    }
    let mut random = seeded(68);
    for _ in 0..15 {
        let marks = thinned(70, &mut random);
        let [mut first, mut second] = two_pistes(&mut random);
        for piste in [&mut first, &mut second] {
            piste.retain(|&mark| marks.has(mark) && !marks.is_placed(mark));
        }
        check(&marks, &first, &second, "list each open candidate that sees both pistes, in order");
    }
}

/// The piste that a text draws: `x` for an invalid trace or `o` for an open one, then its
/// extension's branches in brackets.
fn drawn(text: &mut &str) -> Piste {
    let mut board = Board::EMPTY;
    if text.starts_with('x') {
        members(0).into_iter().for_each(|member| board.eliminate(member.candidate()));
    }
    *text = &text[1..];
    let mut branches = Vec::new();
    while text.starts_with(if branches.is_empty() { '(' } else { ' ' }) {
        *text = &text[1..];
        branches.push(drawn(text));
    }
    let extension = (!branches.is_empty()).then(|| {
        *text = &text[1..];
        Extension { split: Split::Entity(entity_of(0)), branches }
    });
    let trace = Trace { deductions: Vec::new(), board };
    Piste { start: Board::EMPTY, hypotheses: Vec::new(), trace, extension }
}

pub fn is_refuted() {
    let check = |text: &str, expected: bool, mistake: &str| {
        let key = "x is an invalid trace, o an open one, and brackets hold an extension's branches";
        trying(format_args!("piste.is_refuted(), on {text}\nwhere {key}"));
        assert_eq!(drawn(&mut { text }).is_refuted(), expected, "{mistake}");
    };
    let every = "every branch must be refuted: one that stands may hold the solution";
    let deep = "a branch may be refuted by its own extension: recurse";
    check("x", true, "its trace is invalid");
    check("o", false, "a trace that stalls, with no extension, proves nothing");
    check("o(x x)", true, "wherever it holds, one of its branches does, and none can");
    check("o(x o)", false, every);
    check("o(o x)", false, every);
    check("o(x x o)", false, every);
    check("x(o o)", true, "an invalid trace is enough, whatever comes after it");
    check("o(x o(x x))", true, deep);
    let (mut tree, mut random) = (String::from("x"), seeded(6));
    for _ in 0..12 {
        // Extending a tip into invalid branches keeps the tree refuted. Opening a tip does not.
        let mut with_a_tip = |tree: &str, instead: &str| {
            let tips: Vec<usize> = tree.match_indices('x').map(|(at, _)| at).collect();
            let at = tips[random.below(tips.len())];
            format!("{}{instead}{}", &tree[..at], &tree[at + 1..])
        };
        tree = with_a_tip(&tree, if tree.len() % 3 == 0 { "o(x x x)" } else { "o(x x)" });
        check(&tree, true, deep);
        check(&with_a_tip(&tree, "o"), false, every);
    }
}

/// An input of `fork`: a board on which the basic techniques stall, and its solutions.
struct Case(Marks, Vec<Rows>);

impl Case {
    /// A board that has only the candidates of some solutions of a puzzle. No sound technique can
    /// eliminate one of those, so it stalls.
    fn seeded(random: &mut Random) -> Self {
        let mut all = solutions(&puzzle(random, 46, 3..=6), EASY).expect("it is easy");
        random.shuffle(&mut all);
        // One is left out, which a search that reads only the placed digits may find.
        let kept: Vec<Vec<Mark>> = all[1..].iter().map(digits_of).collect();
        let mut marks = Marks::EMPTY;
        for mark in Mark::all() {
            match kept.iter().filter(|digits| digits[mark.0 / 9] == mark).count() {
                0 => marks.eliminate(mark),
                count if count == kept.len() => marks.write(mark),
                _ => {}
            }
        }
        all.retain(|grid| digits_of(grid).iter().all(|&mark| marks.has(mark)));
        Self(marks, all)
    }

    fn moves(&self, grid: &Rows) -> Vec<usize> {
        digits_of(grid)
            .into_iter()
            .filter(|&mark| !self.0.is_placed(mark))
            .map(|mark| mark.0)
            .collect()
    }
}

impl Referee for Case {
    type Move = Placement;
    type Solution = Grid;

    fn number(&self, Placement { cell, digit }: Placement) -> usize {
        Mark::new(digit.into(), (cell.row, cell.column)).0
    }

    fn numbers(&self, grid: &Grid, _: &[usize]) -> Vec<usize> {
        grid.to_rows().map_or(Vec::new(), |rows| self.moves(&rows))
    }

    fn show(&self, moves: &[usize]) -> String {
        format!("{:?}", Vec::from_iter(moves.iter().copied().map(Mark)))
    }

    fn solutions(&self) -> Vec<Vec<usize>> {
        self.1.iter().map(|grid| self.moves(grid)).collect()
    }

    fn objection(&self, standing: &[usize], tried: &[usize], made: usize) -> Option<&'static str> {
        let (Self(marks, _), mark) = (self, Mark(made));
        let fewest = marks.counts.iter().filter(|&&count| count > 1).min();
        let holds_all =
            |&entity: &usize| tried.iter().all(|&other| Mark(other).entities().contains(&entity));
        let mut entities = mark.entities().into_iter().filter(holds_all).peekable();
        if !marks.has(mark) {
            Some(
                "that candidate is struck out: try only what is left on the board, and write that search here",
            )
        } else if standing.contains(&made) {
            Some(
                "that move is made again: place the candidate on a copy of the board, and explore that copy",
            )
        } else if standing.iter().any(|&other| mark.sees(Mark(other))) {
            Some("it sees a move that still stands: each `choose` needs its `undo`")
        } else if !standing.is_empty() {
            // What `explore` has eliminated since is not reported.
            None
        } else if entities.peek().is_none() {
            Some("try the candidates of one entity only, or solutions come twice")
        } else if !entities.any(|entity| Some(&marks.counts[entity]) == fewest) {
            Some(
                "fork on an entity with the fewest candidates but at least two, be it a cell or not",
            )
        } else {
            None
        }
    }

    fn flaw(&self, _: &[usize]) -> &'static str {
        "that grid is no solution of the board: leave it to `explore` to report one"
    }

    fn omission(&self, _: &[usize]) -> &'static str {
        "explore every candidate of one open entity, each on a fresh copy of the board"
    }

    fn leftover(&self) -> &'static str {
        "a candidate of an earlier branch is still placed: explore each on a fresh copy of the board"
    }
}

pub fn fork() {
    let (three, two) = ((CELL, set("1L1C1 2L1C1 3L1C1")), (ROW, set("6L5C2 6L5C8")));
    let mut random = seeded(610);
    let seeded = narrowings(3, 60, &mut random).into_iter().map(|narrowing| vec![narrowing]);
    for narrowing in [vec![three, two], vec![]].into_iter().chain(seeded) {
        let marks = narrowed("fork(board, observer)", &narrowing);
        if marks.alignment().is_some() {
            continue; // That board does not stall.
        }
        let board = marks.board();
        audit_first_move(&Case(marks, Vec::new()), |observer| {
            (pistes::fork(&board, observer), true)
        });
    }
    for _ in 0..4 {
        let case = Case::seeded(&mut random);
        trying(format_args!("fork(board, observer), on {}", case.0));
        let budget =
            (1000, "place the candidate before `explore`, and skip entities with one candidate");
        audit(&case, budget, |observer| (pistes::fork(&case.0.board(), observer), true));
    }
}
