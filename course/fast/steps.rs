//! Chapter 7. Each step starts with the smallest inputs, each aimed at one mistake, and ends with
//! many seeded ones.

use std::collections::HashSet;
use std::fmt::Debug;
use std::sync::{Condvar, Mutex};
use std::thread;
use std::time::Duration;

use backtracking::fast::ladder::{self, Attacks, Board, Digits, Opening, ZONES, digits_of};
use backtracking::puzzle::{Cell, Grid, Placement};
use backtracking::search::{Event, Flow, GO_ON, Observer, STOP};

use crate::budget::{Within, within};
use crate::grids::{At, EMPTY, Rows, cells, from_line, full, show, some_cells, without};
use crate::runner::{Chapter, Step, seeded, trying};

#[rustfmt::skip]
pub const CHAPTER: Chapter = Chapter { name: "fast", steps: &[
    Step { id: "7.1", function: "free_digits", points: 3, needs: &[], check: free_digits },
    Step { id: "7.2", function: "fill_in_order", points: 4, needs: &["free_digits"], check: fill_in_order },
    Step { id: "7.3", function: "tightest_cell", points: 3, needs: &["free_digits"], check: tightest_cell },
    Step { id: "7.4", function: "fill_tightest_first", points: 3, needs: &["tightest_cell", "free_digits"], check: fill_tightest_first },
    Step { id: "7.5", function: "lone_digits", points: 3, needs: &[], check: lone_digits },
    Step { id: "7.6", function: "forced_move", points: 5, needs: &["lone_digits", "free_digits"], check: forced_move },
    Step { id: "7.7", function: "fill_with_singles", points: 6, needs: &["forced_move", "tightest_cell", "lone_digits", "free_digits"], check: fill_with_singles },
    Step { id: "7.8", function: "one_row_down", points: 3, needs: &[], check: one_row_down },
    Step { id: "7.9", function: "queens_below", points: 4, needs: &["one_row_down"], check: queens_below },
    Step { id: "7.10", function: "mirror_openings", points: 2, needs: &[], check: mirror_openings },
    Step { id: "7.11", function: "sum_on_threads", points: 4, needs: &[], check: sum_on_threads },
]};

const HANDOUT: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
/// QQWing counts six solutions.
const MANY: &str =
    "53..7....6..195....98......8...6...34..8.3..17...2...6.6....28....419..5....8....";
/// Four holes, where 6 and 7 may be exchanged.
const TWIN: &str =
    "534..8912672195348198342567859..1423426853791713924856961537284287419635345286179";
/// No givens clash, but the 1 of the first row should be a 4.
const NONE: &str =
    "531.7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
/// The TP's search makes 69 million calls here. Singles alone solve it.
const SLOW: &str =
    "..............3.85..1.2.......5.7.....4...1...9.......5......73..2.1........4...9";
/// Singles do not solve this one, by Arto Inkala.
const INKALA: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

fn board(g: &Rows) -> Board {
    Board::new(g).expect("no givens clash")
}

/// Whether the rules let `digit` be written at `(i, j)`.
fn allowed(g: &Rows, (i, j): At, digit: u16) -> bool {
    let sees = |(x, y): At| x == i || y == j || (x / 3, y / 3) == (i / 3, j / 3);
    g[i][j] == 0 && !cells().any(|(x, y)| u16::from(g[x][y]) == digit && sees((x, y)))
}

fn choices(g: &Rows, at: At) -> Vec<u16> {
    (1..=9).filter(|&digit| allowed(g, at, digit)).collect()
}

/// A set as a person reads it, stray bits included.
fn listed(set: Digits) -> Vec<u16> {
    digits_of(set).collect()
}

fn with(givens: &[(usize, usize, u8)]) -> Rows {
    let mut g = EMPTY;
    givens.iter().for_each(|&(i, j, digit)| g[i][j] = digit);
    g
}

/// Grids with one hole, then more and more.
fn thinning(seed: u64, count: usize) -> impl Iterator<Item = Rows> {
    let mut random = seeded(seed);
    (0..count).map(move |k| without(full(&mut random), some_cells(&mut random, 1 + k * 64 / count)))
}

pub fn free_digits() {
    let check = |g: &Rows, (i, j): At, mistake: &str| {
        trying(format_args!("free_digits of ({i}, {j}), on\n{}", show(g, &[(i, j)])));
        let came = board(g).free_digits(Cell::new(i, j));
        assert_eq!(listed(came), choices(g, (i, j)), "{mistake}");
    };
    check(&EMPTY, (0, 0), "the set is the bits 1 to 9 that no zone uses: keep within ALL_DIGITS");
    check(&with(&[(1, 8, 5)]), (1, 3), "a digit of the cell's row is not free");
    check(&with(&[(8, 3, 5)]), (1, 3), "a digit of the cell's column is not free");
    check(&with(&[(2, 4, 5)]), (1, 3), "a digit of the cell's box is not free");
    check(
        &with(&[(1, 8, 5), (8, 3, 5)]),
        (1, 3),
        "a digit in two zones is still used: join with |",
    );
    check(&with(&[(1, 3, 5)]), (1, 3), "a cell that is not empty has no free digit");
    for g in thinning(1, 12) {
        cells().for_each(|at| check(&g, at, "a digit is free if none of the three zones has it"));
    }
}

pub fn tightest_cell() {
    let check = |g: &Rows| {
        trying(format_args!("tightest_cell(board), on\n{}", show(g, &[])));
        let came = ladder::tightest_cell(&board(g));
        let mut empty = cells().filter(|&(i, j)| g[i][j] == 0);
        let Some(Cell { row, column }) = came else {
            return assert!(empty.next().is_none(), "it gives None, but the board is not full");
        };
        assert!(g[row][column] == 0, "({row}, {column}) is not empty: look at empty cells only");
        let its = choices(g, (row, column));
        if let Some(at) = empty.find(|&at| choices(g, at).len() < its.len()) {
            let fewer = choices(g, at);
            let advice = match fewer.len() {
                0 => "a cell with no free digit is the tightest of all",
                _ => "compare how many bits are set, with count_ones",
            };
            panic!("({row}, {column}) has the digits {its:?}, but {at:?} has {fewer:?}: {advice}");
        }
    };
    check(&without(full(&mut seeded(3)), [(8, 8)]));
    check(&full(&mut seeded(3)));
    check(&EMPTY);
    thinning(3, 60).for_each(|g| check(&g));
    // One free digit at (0, 0), and none at (8, 8).
    let mut stuck = with(&[(3, 8, 9)]);
    stuck[0] = [0, 2, 3, 4, 5, 6, 7, 9, 1];
    stuck[8] = [1, 3, 2, 5, 4, 7, 6, 8, 0];
    check(&stuck);
}

pub fn lone_digits() {
    let check = |sets: [Digits; 9], lone: Digits, mistake: &str| {
        trying(format_args!("lone_digits of {:?}", sets.map(listed)));
        assert_eq!(listed(ladder::lone_digits(sets)), listed(lone), "{mistake}");
    };
    let five_in = |count: usize| std::array::from_fn(|k| if k < count { 1 << 5 } else { 0 });
    check(five_in(0), 0, "a digit that is in no set is not lone");
    check(five_in(1), 1 << 5, "a digit that is in one set is lone");
    check(five_in(2), 0, "a digit that is in two sets is not lone");
    check(five_in(3), 0, "a digit that is in three sets is not lone: ^ only tells odd from even");
    let mut random = seeded(5);
    for _ in 0..200 {
        let (mut sets, mut lone) = ([0; 9], 0);
        for digit in 1..=9 {
            let count = [0, 1, 1, 2, 3, 9][random.below(6)];
            random.permutation(9)[..count].iter().for_each(|&k| sets[k] |= 1 << digit);
            lone |= Digits::from(count == 1) << digit;
        }
        check(sets, lone, "each of the nine sets counts, and each digit on its own");
    }
}

/// Why a move is forced, if it is.
fn forced(g: &Rows, at: At, digit: u16) -> Option<&'static str> {
    if !allowed(g, at, digit) {
        return None;
    }
    let rival =
        |cell: &Cell| (cell.row, cell.column) != at && allowed(g, (cell.row, cell.column), digit);
    let alone = |zone: &[Cell; 9]| zone.contains(&Cell::new(at.0, at.1)) && !zone.iter().any(rival);
    match ZONES.iter().position(alone) {
        _ if choices(g, at) == [digit] => Some("the cell's only free digit"),
        Some(0..9) => Some("its only place in the row"),
        Some(9..18) => Some("its only place in the column"),
        Some(_) => Some("its only place in the box"),
        None => None,
    }
}

pub fn forced_move() {
    let check = |g: &Rows| {
        trying(format_args!("forced_move(board), on\n{}", show(g, &[])));
        if let Some(Placement { cell, digit }) = ladder::forced_move(&board(g)) {
            let at = (cell.row, cell.column);
            assert!(
                allowed(g, at, digit),
                "it gives {digit} at {at:?}, where that digit is not free"
            );
            return assert!(forced(g, at, digit).is_some(), "{digit} at {at:?} is not forced");
        }
        for (at, digit) in cells().flat_map(|at| (1..=9).map(move |digit| (at, digit))) {
            if let Some(why) = forced(g, at, digit) {
                panic!("it gives None, but {digit} at {at:?} is a single: {why}");
            }
        }
    };
    let naked =
        [(4, 0, 1), (4, 1, 2), (4, 7, 3), (0, 4, 4), (1, 4, 5), (7, 4, 6), (3, 3, 7), (5, 5, 8)];
    let in_row = [(1, 0, 5), (2, 3, 5), (0, 6, 1), (0, 7, 2)];
    check(&with(&naked));
    check(&EMPTY);
    check(&full(&mut seeded(6)));
    check(&with(&in_row));
    // These leave one place in a row, a column or a box, and more than one in the two other zones.
    let row = [(1, 0, 5), (4, 3, 5), (7, 4, 5), (0, 5, 1), (0, 6, 2), (0, 7, 3)];
    check(&with(&row));
    check(&with(&row.map(|(i, j, digit)| (j, i, digit))));
    check(&with(&[(6, 0, 5), (0, 6, 5), (7, 7, 1), (7, 8, 2), (8, 7, 3)]));
    check(&from_line(INKALA));
    thinning(6, 40).for_each(|g| check(&g));
}

/// Follows a search, and fails the step at the first report that makes no sense.
struct Audit<M, S> {
    budget: Within,
    standing: Vec<M>,
    /// Each solution, with the moves that stood when it was reported.
    found: Vec<(S, Vec<M>)>,
    limit: usize,
}

impl<M: Copy + PartialEq + Debug, S: Clone> Observer<M, S> for Audit<M, S> {
    fn see(&mut self, event: Event<'_, M, S>) -> Flow {
        if let Event::Call | Event::Solution(_) = event {
            assert!(
                self.found.len() < self.limit,
                "the search goes on after STOP: hand it up with ?"
            );
        }
        match event {
            Event::Choose(made) | Event::Deduce(made) => self.standing.push(made),
            Event::Undo(undone) => {
                assert_eq!(Some(undone), self.standing.pop(), "undo the latest move first");
            }
            Event::Solution(solution) => self.found.push((solution.clone(), self.standing.clone())),
            _ => {}
        }
        self.budget.see(event)?;
        if self.found.len() == self.limit { STOP } else { GO_ON }
    }
}

impl<M, S> Audit<M, S> {
    fn new(budget: Within, limit: usize) -> Self {
        Self { budget, standing: Vec::new(), found: Vec::new(), limit }
    }
}

type Search = fn(&mut Board, &mut Audit<Placement, Grid>) -> Flow;

/// Holds a search to the `solutions` of `g`.
fn check_search(name: &str, search: Search, g: &Rows, solutions: usize, budget: Within) {
    trying(format_args!("{name}, on\n{}", show(g, &[])));
    let (mut after, mut audit) = (board(g), Audit::new(budget, usize::MAX));
    let flow = search(&mut after, &mut audit);
    for (solution, moves) in &audit.found {
        let rows = solution.to_rows().unwrap_or(EMPTY);
        let is_right = Board::new(&rows).is_some_and(|board| board.empty_cells().count() == 0);
        assert!(is_right, "this is reported, and is no solution:\n{}", show(&rows, &[]));
        let mut replayed = Grid::from(*g);
        moves.iter().for_each(|placement| replayed[placement.cell] = placement.digit);
        assert!(replayed == *solution, "tell the observer of each move, with choose or deduce");
    }
    assert!(after == board(g), "the board is not as it was: take back every digit that you put");
    assert!(audit.standing.is_empty(), "tell the observer of each move taken back, with undo");
    let distinct: HashSet<&Grid> = audit.found.iter().map(|(solution, _)| solution).collect();
    assert_eq!(audit.found.len(), distinct.len(), "a solution is reported more than once");
    assert_eq!(distinct.len(), solutions, "report every solution: go on after the first");
    assert_eq!(flow, GO_ON, "a search that has seen everything returns GO_ON");
}

/// What all three searches must do, on grids with one solution, none and many.
fn check_solutions(name: &str, search: Search) {
    let budget = || within(200_000, "does each call fill a cell before it recurses?");
    let solved = full(&mut seeded(2));
    let small = [&[(4, 4)][..], &[], &[(0, 0), (8, 8)], &[(0, 0), (0, 1), (0, 2)]];
    for holes in small {
        check_search(name, search, &without(solved, holes.iter().copied()), 1, budget());
    }
    for (line, solutions) in [(HANDOUT, 1), (NONE, 0), (MANY, 6)] {
        check_search(name, search, &from_line(line), solutions, budget());
    }
    trying(format_args!("{name}, stopped at the second solution of\n{}", show(&EMPTY, &[])));
    let flow = search(&mut board(&EMPTY), &mut Audit::new(budget(), 2));
    assert_eq!(flow, STOP, "a search that is cut short returns STOP");
}

pub fn fill_in_order() {
    let search: Search = |board, audit| {
        let cells: Vec<Cell> = board.empty_cells().collect();
        ladder::fill_in_order(board, &cells, audit)
    };
    check_solutions("fill_in_order", search);
    trying(format_args!(
        "fill_in_order, to the first solution of\n{}",
        show(&from_line(HANDOUT), &[])
    ));
    let mut cells: Vec<Cell> = board(&from_line(HANDOUT)).empty_cells().collect();
    cells.swap(0, 1);
    let mut audit = Audit::new(within(200_000, "recurse only on the cell's free digits"), 1);
    let _ = ladder::fill_in_order(&mut board(&from_line(HANDOUT)), &cells, &mut audit);
    let order: Vec<Cell> = audit.standing.iter().map(|placement| placement.cell).collect();
    assert!(order == cells, "fill the cells in the order given, which may not be reading order");
}

pub fn fill_tightest_first() {
    let search: Search = |board, audit| ladder::fill_tightest_first(board, audit);
    check_solutions("fill_tightest_first", search);
    // Some cell always has one free digit here, so each of the 51 holes takes one call.
    let budget = within(52, "ask tightest_cell again at each call");
    check_search("fill_tightest_first", search, &from_line(HANDOUT), 1, budget);
}

pub fn fill_with_singles() {
    let search: Search = |board, audit| ladder::fill_with_singles(board, audit);
    check_solutions("fill_with_singles", search);
    for line in [HANDOUT, SLOW] {
        let budget =
            within(1, "singles solve this grid: play them all, in a loop, before you choose");
        check_search("fill_with_singles", search, &from_line(line), 1, budget);
    }
    // A grid of two solutions, a choice apart: the singles that follow it take no call.
    let budget = within(3, "recurse into fill_with_singles, so that singles follow each choice");
    check_search("fill_with_singles", search, &from_line(TWIN), 2, budget);
}

pub fn one_row_down() {
    let check = |side: u32, queens: &[u32]| {
        trying(format_args!(
            "a board of side {side}, with queens on the columns {queens:?} from the top"
        ));
        let attacks = queens.iter().fold(Attacks::none(side), |above, &c| above.one_row_down(c));
        let mut safe = Vec::new();
        let marked: Vec<u32> = (0..side).filter(|c| attacks.safe() >> c & 1 == 0).collect();
        for column in 0..32 {
            let mut above = queens.iter().rev().zip(1..);
            let mistake = match above.find(|&(&c, up)| c == column || c.abs_diff(column) == up) {
                _ if column >= side => Some("is off the board: keep `all` as it is"),
                Some((&c, _)) if c == column => Some("has a queen: add it to `columns`"),
                Some((_, 1)) => {
                    Some("is attacked: add the queen to both diagonals, then shift one each way")
                }
                Some(_) => Some("is attacked: the earlier queens' diagonals slide too"),
                None => None,
            };
            let came = attacks.safe() >> column & 1 == 1;
            let wrongly = "is safe: the queen is `1 << column`; one diagonal shifts each way, and the columns stay";
            assert!(
                came == mistake.is_none(),
                "your masks attack the columns {marked:?} of the next row\ncolumn {column} {}",
                mistake.unwrap_or(wrongly)
            );
            safe.extend(came.then_some(column));
        }
        safe
    };
    check(5, &[2]);
    check(8, &[3, 5]);
    let mut random = seeded(8);
    for side in (1..=32).flat_map(|side| [side; 3]) {
        let (mut queens, mut safe) = (Vec::new(), (0..side).collect::<Vec<u32>>());
        while !safe.is_empty() {
            queens.push(safe[random.below(safe.len())]);
            safe = check(side, &queens);
        }
    }
}

pub fn queens_below() {
    let budget =
        |calls| within(calls, "try each safe cell once: clear its bit before the next turn");
    for (side, solutions) in (1..).zip([1, 0, 0, 2, 10, 4, 40, 92, 352]) {
        trying(format_args!("queens_below(Attacks::none({side}))"));
        let mut audit = Audit::new(budget(if side < 9 { 2057 } else { 8394 }), usize::MAX);
        let flow = ladder::queens_below(Attacks::none(side), &mut audit);
        assert_eq!(
            audit.found.len(),
            solutions,
            "a solution is a full board, not a dead end: try every safe cell, on any size of board"
        );
        let distinct: HashSet<&Vec<u32>> = audit.found.iter().map(|((), moves)| moves).collect();
        let is_whole =
            |moves: &&Vec<u32>| moves.len() == side as usize && moves.iter().all(|&c| c < side);
        let told = distinct.len() == solutions
            && distinct.iter().all(is_whole)
            && audit.standing.is_empty();
        assert!(told, "tell the observer of each queen's column, with choose and then undo");
        assert_eq!(flow, GO_ON, "a search that has seen everything returns GO_ON");
    }
    trying("queens_below(Attacks::none(8)), stopped at the second solution");
    let flow = ladder::queens_below(Attacks::none(8), &mut Audit::new(budget(2057), 2));
    assert_eq!(flow, STOP, "a search that is cut short returns STOP");
}

pub fn mirror_openings() {
    for side in [2, 4, 3, 1].into_iter().chain(5..=32) {
        trying(format_args!("mirror_openings({side})"));
        let came = ladder::mirror_openings(side);
        assert!(came.iter().all(|opening| opening.column < side), "{came:?} goes off the board");
        for (column, image) in (0..side).map(|column| (column, side - 1 - column)) {
            let pair = came.iter().filter(|opening| [column, image].contains(&opening.column));
            let weights: Vec<u64> = pair.map(|opening| opening.weight).collect();
            if column == image {
                assert_eq!(weights, [1], "as weights of the middle column, which is its own image");
            } else {
                assert_eq!(weights, [2], "as weights of {column} and {image}: one stands for both");
            }
        }
    }
}

pub fn sum_on_threads() {
    let openings = |count: u32| -> Vec<Opening> {
        (0..count)
            .map(|k| Opening { column: count - 1 - k, weight: 1 + u64::from(k % 2) })
            .collect()
    };
    // Each column has a decimal place of its own, so the sum's digits are the weights.
    for (count, sum) in [(1, 1), (0, 0), (2, 12), (7, 1212121)] {
        for threads in [1, 2, 3, 8] {
            let openings = openings(count);
            trying(format_args!("{threads} threads, count(column) = 10^column, and {openings:?}"));
            let came = ladder::sum_on_threads(&openings, threads, |column| 10_u64.pow(column));
            assert_eq!(came, sum, "count each opening once, and multiply by its weight");
        }
    }
    trying("2 threads and 6 openings, the first of which lasts until the others are done");
    let (counted, changed) = (Mutex::new(Vec::new()), Condvar::new());
    let mut done_meanwhile = Mutex::new(0);
    ladder::sum_on_threads(&openings(6), 2, |column| {
        let mut counted = counted.lock().unwrap();
        if column == 5 {
            let patience = Duration::from_millis(1500);
            counted = changed.wait_timeout_while(counted, patience, |all| all.len() < 5).unwrap().0;
            *done_meanwhile.lock().unwrap() = counted.len();
        }
        counted.push(thread::current().id());
        changed.notify_all();
        0
    });
    let others = *done_meanwhile.get_mut().unwrap();
    assert!(
        others > 0,
        "nothing runs meanwhile: start every thread before you wait for any, and hold no lock during `count`"
    );
    assert!(others == 5, "openings wait behind the slow one: let a free thread take the next");
    let threads: HashSet<_> = counted.into_inner().unwrap().into_iter().collect();
    assert_eq!(threads.len(), 2, "as the number of threads that count");
}
