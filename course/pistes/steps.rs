//! Chapter 6. Most boards here are the empty one with a few candidates struck out, so that the
//! answer is known by construction. The rest are Robert Mauriès's example, as he solves it.

use backtracking::pistes::{
    self, Board, Candidate, Deduction, Entity, Extension, Pair, Piste, Split, Status, Trace, Zone,
    rules,
};
use backtracking::puzzle::{Cell, Grid, Placement};
use backtracking::search::{Event, Flow, GO_ON, Observer, STOP};

use crate::budget::within;
use crate::grids::{Rows, cells, from_line, full, to_line};
use crate::random::Random;
use crate::runner::{Chapter, Step, seeded, trying};

#[rustfmt::skip]
pub const CHAPTER: Chapter = Chapter { name: "pistes", steps: &[
    Step { id: "6.1", function: "sees", points: 3, needs: &[], check: sees },
    Step { id: "6.2", function: "place", points: 4, needs: &["sees"], check: place },
    Step { id: "6.3", function: "pairs", points: 3, needs: &[], check: pairs },
    Step { id: "6.4", function: "find_single", points: 3, needs: &[], check: find_single },
    Step { id: "6.5", function: "find_alignment", points: 6, needs: &[], check: find_alignment },
    Step { id: "6.6", function: "follow", points: 5, needs: &["place", "find_single", "find_alignment"], check: follow },
    Step { id: "6.7", function: "validation", points: 2, needs: &[], check: validation },
    Step { id: "6.8", function: "elimination", points: 4, needs: &["sees"], check: elimination },
    Step { id: "6.9", function: "is_refuted", points: 4, needs: &[], check: is_refuted },
    Step { id: "6.10", function: "fork", points: 6, needs: &["follow", "place", "find_single", "find_alignment", "pairs"], check: fork },
]};

const EXAMPLE: &str =
    ".32....4.9.61...8..8..26...2.....7....37..82.678.....9.6..5......9...578.25.74..1";
const ITS_SOLUTION: &str =
    "132598647956147283784326915291685734543719826678432159367851492419263578825974361";

fn set(text: &str) -> Vec<Candidate> {
    text.split_whitespace().map(|word| word.parse().expect("a candidate")).collect()
}

fn one(text: &str) -> Candidate {
    set(text)[0]
}

/// What is to be left of some entities.
type Narrowing<'a> = [(Entity, &'a [Candidate])];

/// The empty board, with only so much left of these entities. It tells the runner of it.
fn narrowed(call: &str, narrowing: &Narrowing) -> Board {
    let (mut board, mut told) =
        (Board::EMPTY, format!("{call}, where every candidate is possible"));
    for &(entity, kept) in narrowing {
        let lost = entity.members().into_iter().filter(|member| !kept.contains(member));
        lost.for_each(|member| board.eliminate(member));
        told += &format!(",\nexcept that {entity} has only {kept:?} left");
    }
    trying(format_args!("{told}"));
    board
}

/// So many members of an entity, in order.
fn some_of(entity: Entity, count: usize, random: &mut Random) -> Vec<Candidate> {
    let mut members = entity.members().to_vec();
    random.shuffle(&mut members);
    members.truncate(count);
    members.sort();
    members
}

fn digits_of(grid: Rows) -> Vec<Candidate> {
    cells().map(|(i, j)| Candidate::new(grid[i][j], Cell::new(i, j))).collect()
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
        trying(format_args!("{five}.sees({other})"));
        assert_eq!(five.sees(one(other)), expected, "{mistake}");
    }
    let all: Vec<Candidate> = Candidate::all().collect();
    for &candidate in all.iter().step_by(23) {
        trying(format_args!("{candidate}.sees(other), for each of the 729 candidates"));
        let seen: Vec<_> = all.iter().filter(|&&other| candidate.sees(other)).collect();
        assert_eq!(seen.len(), 28, "8 in its cell and 20 in its zones, but you see {seen:?}");
    }
    let solution = digits_of(full(&mut seeded(1)));
    for (&a, &b) in solution.iter().zip(solution.iter().cycle().skip(10)) {
        trying(format_args!("{a}.sees({b})"));
        assert!(!a.sees(b), "these two stand together in a correct grid");
    }
}

pub fn place() {
    let placed = |mut board: Board, candidate: Candidate, on: &str| {
        trying(format_args!("board.place({candidate}), on {on}"));
        board.place(candidate);
        assert!(board.is_placed(candidate), "it is not written in its cell: call `write`");
        board
    };
    let five = one("5L2C6");
    let board = placed(Board::EMPTY, five, "the empty board");
    for (other, expected, mistake) in [
        ("5L2C6", true, "a placed candidate stays possible: do not eliminate it with its rivals"),
        ("7L2C6", false, "the other digits of its cell must go"),
        ("5L2C1", false, "the other 5s of its row must go"),
        ("5L9C6", false, "the other 5s of its column must go"),
        ("5L3C4", false, "the other 5s of its box must go"),
        ("7L2C1", true, "it does not see that candidate, which must stay"),
    ] {
        assert_eq!(board.has(one(other)), expected, "for board.has({other}): {mistake}");
    }
    let mut struck = Board::EMPTY;
    struck.eliminate(five);
    let struck = placed(struck, five, "a board where it is struck out");
    assert!(!struck.has(five), "a candidate that was struck out stays so");
    assert!(!struck.has(one("7L2C6")), "its rivals go even so, which leaves its cell empty");

    let (solution, mut board) = (digits_of(full(&mut seeded(2))), Board::EMPTY);
    for &candidate in &solution {
        let left = placed(Board::EMPTY, candidate, "the empty board").candidates().count();
        assert_eq!(728 - left, 28, "it eliminates 8 candidates in its cell and 20 in its zones");
        board = placed(board, candidate, "a board with earlier digits of one correct grid");
    }
    let left: Vec<Candidate> = Candidate::all().filter(|&c| board.has(c)).collect();
    assert!(left == solution, "once a correct grid is placed, its 81 digits are all that is left");
}

pub fn pairs() {
    let pair = |entity, two: &[Candidate]| Pair { entity, candidates: [two[0], two[1]] };
    let check = |narrowing: &Narrowing, are_pairs: bool, mistake: &str| {
        let came = narrowed("board.pairs()", narrowing).pairs();
        let expected = narrowing.iter().filter(|_| are_pairs).map(|&(e, two)| pair(e, two));
        assert_eq!(came, expected.collect::<Vec<_>>(), "{mistake}");
    };
    let cell = Entity::Cell(Cell::new(3, 2));
    let [row, block] = [Zone::Row(0), Zone::Box(2)].map(|zone| Entity::Digit(6, zone));
    let (digits, places) = (set("1L4C3 4L4C3"), set("6L1C7 6L1C9"));
    check(&[(cell, &digits)], true, "two digits left in a cell are a pair");
    check(&[(row, &places)], true, "two places left for a digit in a zone are a pair too");
    check(&[(cell, &set("1L4C3 4L4C3 9L4C3"))], false, "a pair has exactly two candidates");
    check(&[(cell, &set("1L4C3"))], false, "a pair has exactly two candidates");
    let every = "give a pair for every such entity, in the order of `Entity::all`";
    check(&[(cell, &digits), (row, &places), (block, &places)], true, every);
    let mut random = seeded(3);
    for entity in Entity::all().step_by(7).chain(Entity::all().last()) {
        check(&[(entity, &some_of(entity, 2, &mut random))], true, every);
    }
}

pub fn find_single() {
    let check = |entity: Entity, last: Candidate, mistake: &str| {
        let came = pistes::find_single(&narrowed("find_single(board)", &[(entity, &[last])]));
        assert_eq!(came, Some(Deduction::Single(last, entity)), "{mistake}");
    };
    let (five, two) = (one("5L2C6"), one("2L8C1"));
    let [cell, row, ..] = five.entities();
    check(cell, five, "the last digit of a cell is a naked single");
    check(row, five, "the last place of a digit in a zone is a hidden single");
    let board = narrowed("find_single(board)", &[(cell, &set("5L2C6 7L2C6"))]);
    assert_eq!(pistes::find_single(&board), None, "a single is the only one left of its entity");

    let (call, column) = ("find_single(board), with 5L2C6 placed", two.entities()[2]);
    let mut board = narrowed(call, &[(cell, &[five])]);
    board.write(five);
    assert_eq!(pistes::find_single(&board), None, "a candidate that is already placed is no news");
    let mut board = narrowed(call, &[(cell, &[five]), (column, &[two])]);
    board.write(five);
    let expected = Some(Deduction::Single(two, column));
    assert_eq!(pistes::find_single(&board), expected, "go on looking past what is already placed");
    let mut random = seeded(4);
    for entity in Entity::all().step_by(5).chain(Entity::all().last()) {
        check(entity, some_of(entity, 1, &mut random)[0], "look at every entity of `Entity::all`");
    }
}

pub fn find_alignment() {
    let find = |narrowing: &Narrowing| {
        pistes::find_alignment(&narrowed("find_alignment(board)", narrowing))
    };
    let check = |from: Zone, to: Zone, places: &[Candidate], mistake: &str| {
        let [base, cover] = [from, to].map(|zone| Entity::Digit(places[0].digit(), zone));
        let came = find(&[(base, places)]);
        let swapped = came == Some(Deduction::Alignment { base: cover, cover: base });
        let mistake = if swapped { "`cover` is the entity that loses candidates" } else { mistake };
        assert_eq!(came, Some(Deduction::Alignment { base, cover }), "{mistake}");
        let useless = "the other zone has nothing more to lose: an alignment must eliminate";
        assert_eq!(find(&[(base, places), (cover, places)]), None, "{useless}");
    };
    let (block, row, column) = (Zone::Box(0), Zone::Row(1), Zone::Column(2));
    let (across, down) = (set("4L2C1 4L2C3"), set("4L1C3 4L2C3"));
    assert_eq!(find(&[]), None, "a zone is not aligned with itself: an alignment must eliminate");
    check(block, row, &across, "in this box, the 4s lie in one row");
    check(block, column, &down, "in this box, the 4s lie in one column");
    check(row, block, &across, "it goes from a line to a box too: this row's 4s lie in one box");
    check(
        column,
        block,
        &down,
        "it goes from a line to a box too: this column's 4s lie in one box",
    );
    check(block, row, &set("4L2C1 4L2C2 4L2C3"), "three places can be aligned, as well as two");
    for stray in ["4L1C1 4L1C2 4L3C3", "4L1C1 4L2C2 4L3C1", "4L1C1 4L2C2"] {
        let came = find(&[(Entity::Digit(4, block), &set(stray))]);
        assert_eq!(came, None, "all the places must lie in the other zone, not just some");
    }
    let mut random = seeded(5);
    for digit in 1..=9 {
        let corner = Candidate::new(digit, Cell::new(usize::from(digit) - 1, random.below(9)));
        let (line, block) = (corner.zones()[random.below(2)], corner.zones()[2]);
        let mut places = Entity::Digit(digit, line).members().to_vec();
        places.retain(|place| place.zones()[2] == block);
        check(block, line, &places[random.below(2)..], "look at every digit in every zone");
        check(line, block, &places[random.below(2)..], "look at every digit in every zone");
    }
}

/// Runs `follow`, and checks that its trace is a true record of the simplest deductions.
fn followed(start: Board) -> Trace {
    let trace = pistes::follow(start);
    let mut board = start;
    for deduction in &trace.deductions {
        let late = "stop as soon as there is a contradiction";
        assert!(pistes::contradiction(&board).is_none(), "{deduction:?} comes too late: {late}");
        let simpler = match deduction {
            Deduction::Single(..) => None,
            Deduction::Alignment { .. } => pistes::find_single(&board),
            // A subset, the last resort.
            _ => pistes::find_single(&board).or_else(|| pistes::find_alignment(&board)),
        };
        let order = "at each turn, take a single, else an alignment, else a subset";
        assert!(simpler.is_none(), "{deduction:?} comes before {simpler:?}: {order}");
        deduction.apply(&mut board);
    }
    assert!(board == trace.board, "apply every deduction, note each in order, and return the end");
    trace
}

pub fn follow() {
    let cell = |row, column| Entity::Cell(Cell::new(row, column));
    let run = |narrowing: &Narrowing| followed(narrowed("follow(board)", narrowing));
    assert_eq!(run(&[]).deductions, [], "no technique applies to the empty board");
    let chain = run(&[(cell(0, 0), &set("1L1C1 2L1C1")), (cell(0, 8), &set("1L1C9"))]);
    let again = "one deduction brings another: go on until none applies";
    assert_eq!(chain.placed().collect::<Vec<_>>(), set("1L1C9 2L1C1"), "{again}");
    let aligned = run(&[(Entity::Digit(4, Zone::Box(0)), &set("4L2C1 4L2C3"))]);
    assert!(!aligned.board.has(one("4L2C9")), "4L2C9 is still there: use `find_alignment`");
    let subset = run(&[(cell(0, 0), &set("1L1C1 2L1C1")), (cell(0, 8), &set("1L1C9 2L1C9"))]);
    assert!(!subset.board.has(one("1L1C5")), "1L1C5 is still there: use `find_subset`");
    let (left, right, far) = (set("1L1C1"), set("1L1C9"), set("3L9C5"));
    let clash = run(&[(cell(0, 0), &left), (cell(0, 8), &right), (cell(8, 4), &far)]);
    assert!(clash.is_invalid(), "both cells need the 1: this trace ends in a contradiction");
    assert_eq!(run(&[(cell(0, 0), &[]), (cell(8, 4), &far)]).deductions, [], "L1C1 is empty");

    trying(format_args!("follow(board), on {EXAMPLE}"));
    let board = followed(Board::new(&from_line(EXAMPLE))).board;
    assert_eq!(board.rows(), from_line(EXAMPLE), "the basic techniques place nothing here");
    let piste = |hypothesis: &str| {
        trying(format_args!("follow(board), with {hypothesis} placed in {EXAMPLE}"));
        let mut board = board;
        board.place(one(hypothesis));
        followed(board)
    };
    let mut open: Vec<Candidate> = piste("4L2C5").placed().collect();
    open.sort();
    assert_eq!(open, set("5L2C2 5L5C1"), "{again}");
    assert!(piste("4L3C4").is_invalid(), "this piste ends in a contradiction: {again}");
    assert_eq!(piste("1L4C3").status(), Status::Solved, "{again}");
}

pub fn validation() {
    for (first, second, expected, mistake) in [
        ("5L2C6", "5L2C6", "5L2C6", "both pistes place this candidate"),
        ("5L2C6", "3L4C1", "", "only what is in both pistes is certain"),
        ("5L2C6", "7L2C6", "", "the same cell is not enough: the digit must be the same too"),
        ("5L2C6", "5L2C7", "", "the same digit is not enough: the cell must be the same too"),
        ("1L1C1 5L2C6", "5L2C6 9L9C9", "5L2C6", "it may come at different ranks in the two"),
        ("9L9C9 1L1C1 5L2C6", "5L2C6 2L1C1 9L9C9", "9L9C9 5L2C6", "all, in the order of `first`"),
        ("", "5L2C6", "", "a piste that places nothing shares nothing"),
        ("5L2C6", "", "", "a piste that places nothing shares nothing"),
    ] {
        trying(format_args!("validation([{first}], [{second}])"));
        assert_eq!(rules::validation(&set(first), &set(second)), set(expected), "{mistake}");
    }
}

pub fn elimination() {
    let both = "a candidate goes only if it sees both pistes";
    let whole = "it may see any candidate of a piste, not only the first, or two of the same rank";
    for (first, second, struck, expected, mistake) in [
        ("5L1C1", "5L9C9", "", "5L1C9 5L9C1", both),
        ("5L1C1", "7L9C9", "", "", both),
        ("5L1C1", "7L1C9", "", "7L1C1 5L1C9", "it may see one in its cell, and one in a zone"),
        ("5L1C1", "5L9C9", "5L1C9", "5L9C1", "list only what the board still has"),
        ("3L5C5 5L1C1", "5L9C9 8L4C2", "", "5L1C9 5L9C1", whole),
        ("5L1C1 6L1C9", "5L9C9", "", "5L1C9 5L9C1 6L9C9", "list each candidate once, in order"),
        ("", "5L9C9", "", "", both),
    ] {
        let mut board = Board::EMPTY;
        set(struck).into_iter().for_each(|candidate| board.eliminate(candidate));
        let on = format!("every candidate but [{struck}] is possible");
        trying(format_args!("elimination(board, [{first}], [{second}]), where {on}"));
        let came = rules::elimination(&board, &set(first), &set(second));
        assert_eq!(came, set(expected), "{mistake}");
    }
}

/// The piste that a text draws: `x` for an invalid trace or `o` for an open one, then its
/// extension's branches in brackets.
fn drawn(text: &mut &str) -> Piste {
    let (mut board, cell) = (Board::EMPTY, Entity::Cell(Cell::new(0, 0)));
    if text.starts_with('x') {
        cell.members().into_iter().for_each(|member| board.eliminate(member));
    }
    *text = &text[1..];
    let mut branches = Vec::new();
    while text.starts_with(if branches.is_empty() { '(' } else { ' ' }) {
        *text = &text[1..];
        branches.push(drawn(text));
    }
    let extension = (!branches.is_empty()).then(|| {
        *text = &text[1..];
        Extension { split: Split::Entity(cell), branches }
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

/// Keeps what a search reports, and stops it at a call or at a solution if asked.
#[derive(Default)]
struct Record {
    stop_at_call: bool,
    stop_at_solution: bool,
    stopped: bool,
    standing: Vec<Placement>,
    /// The choices made while no move stood.
    first_choices: Vec<Placement>,
    solutions: Vec<String>,
}

impl Observer<Placement, Grid> for Record {
    fn see(&mut self, event: Event<'_, Placement, Grid>) -> Flow {
        match event {
            Event::Call => {
                assert!(!self.stopped, "it goes on after STOP: put `?` after `explore(...)`");
                assert!(!self.standing.is_empty(), "call `observer.choose` before `explore`");
                self.stopped = self.stop_at_call;
            }
            Event::Choose(chosen) => {
                self.first_choices.extend(self.standing.is_empty().then_some(chosen));
                self.standing.push(chosen);
            }
            Event::Deduce(forced) => self.standing.push(forced),
            Event::Undo(undone) => {
                assert_eq!(Some(undone), self.standing.pop(), "each `choose` needs its `undo`");
            }
            Event::Solution(grid) => {
                self.solutions.extend(grid.to_rows().as_ref().map(to_line));
                self.stopped = self.stop_at_solution;
            }
            _ => {}
        }
        if self.stopped { STOP } else { GO_ON }
    }
}

fn forked(board: &Board, mut record: Record) -> Record {
    let advice = "place the candidate before `explore`, and skip entities with one candidate";
    let flow = pistes::fork(board, &mut (&mut record, within(60, advice)));
    assert_eq!(flow == STOP, record.stopped, "hand up STOP with `?`, and otherwise return GO_ON");
    assert!(record.stopped || record.standing.is_empty(), "each `choose` needs its `undo`");
    record.solutions.sort();
    record
}

pub fn fork() {
    let first_choice = |narrowing: &Narrowing| {
        let board = narrowed("fork(board, observer)", narrowing);
        forked(&board, Record { stop_at_call: true, ..Record::default() }).first_choices.pop()
    };
    let (cell, row) = (Entity::Cell(Cell::new(0, 0)), Entity::Digit(6, Zone::Row(4)));
    let (three, two) = (set("1L1C1 2L1C1 3L1C1"), set("6L5C2 6L5C8"));
    let chosen = first_choice(&[(cell, &three), (row, &two)]);
    let smallest = "fork on an entity with the fewest candidates, be it a cell or not";
    assert!(two.iter().any(|&c| chosen == Some(c.into())), "it chooses {chosen:?}: {smallest}");
    assert!(first_choice(&[]).is_some(), "there may be no pair: {smallest}");

    // In the example's solution, the two digits of these four cells could change places.
    let (solved, swapped) = (from_line(ITS_SOLUTION), set("6L1C3 2L1C7 2L2C3 6L2C7"));
    let (mut board, mut other) = (Board::EMPTY, solved);
    swapped.iter().for_each(|c| other[c.cell().row][c.cell().column] = c.digit());
    let kept = [digits_of(solved), digits_of(other)];
    let lost = Candidate::all().filter(|c| !kept.iter().any(|grid| grid.contains(c)));
    lost.for_each(|c| board.eliminate(c));
    kept[0].iter().filter(|c| kept[1].contains(c)).for_each(|&c| board.write(c));
    trying(format_args!("fork(board, observer), on {}", to_line(&board.rows())));
    let mut expected = [to_line(&solved), to_line(&other)];
    expected.sort();
    let each = "explore every candidate of one open entity, each on a fresh copy of the board";
    assert_eq!(forked(&board, Record::default()).solutions, expected, "{each}");
    let first = forked(&board, Record { stop_at_solution: true, ..Record::default() });
    assert_eq!(first.solutions.len(), 1, "the observer stopped the search at the first solution");

    trying(format_args!("fork(board, observer), on {EXAMPLE} with 4L2C5 placed"));
    let mut board = Board::new(&from_line(EXAMPLE));
    board.place(one("4L2C5"));
    let record = forked(&pistes::follow(board).board, Record::default());
    assert_eq!(record.solutions, [ITS_SOLUTION], "{each}");
}
