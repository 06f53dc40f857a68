//! Chapter 7. Each step starts with the smallest inputs, and ends with many seeded ones. A failure
//! names the rule that the result breaks, whichever input it came on.

mod queens;

pub use queens::*;

use backtracking::fast::ladder::{self, Board, Digits};
use backtracking::puzzle::{Cell, Grid, Placement};

use crate::audit::{Referee, audit};
use crate::grids::{
    At, EMPTY, PROBLEME1, Rows, Used, cells, dead_end, from_line, full, holes_of, puzzle, show,
    solutions, some_cells, without, zone, zones_of,
};
use crate::runner::{TOO_MANY_CALLS, seeded, trial};

/// Four holes, where 6 and 7 may be exchanged.
const TWIN: &str =
    "534..8912672195348198342567859..1423426853791713924856961537284287419635345286179";
/// It has six solutions, and a hidden single where no cell is down to one digit.
const HIDDEN: &str =
    "53..7....6..195....98......8...6...34..8.3..17...2...6.6....28....419..5....8....";
/// Singles do not solve this one, by Arto Inkala.
const INKALA: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

fn board(g: &Rows) -> Board {
    Board::new(g).expect("no givens clash")
}

/// A set as a person reads it, stray bits included.
fn listed(set: Digits) -> Vec<usize> {
    (0..16).filter(|digit| set >> digit & 1 == 1).collect()
}

/// For each cell, the digits that the rules let it take.
struct Choices([[Digits; 9]; 9], Vec<At>);

impl Choices {
    fn of(g: &Rows) -> Self {
        let (used, mut choices) = (Used::by(g), Self([[0; 9]; 9], holes_of(g)));
        choices.1.iter().for_each(|&(i, j)| choices.0[i][j] = used.free((i, j)));
        choices
    }

    fn at(&self, (i, j): At) -> Digits {
        self.0[i][j]
    }

    /// An empty cell with fewer digits than this one.
    fn tighter_than(&self, at: At) -> Option<At> {
        self.1.iter().copied().find(|&other| self.at(other).count_ones() < self.at(at).count_ones())
    }

    /// Why a digit that is free in a cell is forced there, if it is.
    fn forced(&self, at: At, digit: usize) -> Option<&'static str> {
        let has_it = |&other: &At| other != at && self.at(other) >> digit & 1 == 1;
        if self.at(at).count_ones() == 1 {
            return Some("a cell's only free digit is a single");
        }
        let why = [
            "a digit's only place in the row is a single",
            "a digit's only place in the column is a single",
            "a digit's only place in the box is a single",
        ];
        zones_of(at).iter().position(|&number| !zone(number).iter().any(has_it)).map(|k| why[k])
    }

    fn single(&self) -> Option<(At, usize, &'static str)> {
        let mut moves =
            self.1.iter().flat_map(|&at| listed(self.at(at)).into_iter().map(move |d| (at, d)));
        moves.find_map(|(at, digit)| Some((at, digit, self.forced(at, digit)?)))
    }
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
    let check = |g: &Rows, (i, j): At| {
        trial(format_args!("free_digits of ({i}, {j}), on\n{}", show(g, &[(i, j)])), || {
            let came = board(g).free_digits(Cell::new(i, j));
            let expected = if g[i][j] == 0 { Used::by(g).free((i, j)) } else { 0 };
            let Some(&bit) = listed(came ^ expected).first() else { return };
            let holds_it = |number| zone(number).iter().any(|&(x, y)| usize::from(g[x][y]) == bit);
            let rule = match zones_of((i, j)).map(holds_it) {
                _ if g[i][j] != 0 => "this cell is not empty, so the result must be the empty set",
                _ if !(1..=9).contains(&bit) => {
                    "that bit is no digit: the result must have no bit outside ALL_DIGITS"
                }
                [false, false, false] => {
                    "none of the three zones has that digit, so the result must have it"
                }
                [true, false, false] => {
                    "the cell's row has that digit, so the result must not have it"
                }
                [false, true, false] => {
                    "the cell's column has that digit, so the result must not have it"
                }
                [false, false, true] => {
                    "the cell's box has that digit, so the result must not have it"
                }
                _ => "several of the cell's zones have that digit, so the result must not have it",
            };
            assert_eq!(
                listed(came),
                listed(expected),
                "those are the bits that are 1; look at bit {bit}\n{rule}"
            );
        });
    };
    check(&EMPTY, (0, 0));
    for givens in
        [&[(1, 8, 5)][..], &[(8, 3, 5)], &[(2, 4, 5)], &[(1, 8, 5), (8, 3, 5)], &[(1, 3, 5)]]
    {
        check(&with(givens), (1, 3));
    }
    for (g, row) in thinning(1, 27).zip((0..9).cycle()) {
        zone(row).into_iter().for_each(|at| check(&g, at));
    }
}

pub fn tightest_cell() {
    let check = |g: &Rows| {
        trial(format_args!("tightest_cell(board), on\n{}", show(g, &[])), || {
            let came = ladder::tightest_cell(&board(g));
            let choices = Choices::of(g);
            let Some(Cell { row, column }) = came else {
                return assert!(holes_of(g).is_empty(), "it gives None, but the board is not full");
            };
            let at = (row, column);
            assert!(
                holes_of(g).contains(&at),
                "it gives {at:?}\nthat is not one of the empty cells"
            );
            if let Some(other) = choices.tighter_than(at) {
                let (its, fewer) = (listed(choices.at(at)), listed(choices.at(other)));
                let advice = match fewer.len() {
                    0 => {
                        "a cell with no free digit is the tightest of all, so the result must be such a cell"
                    }
                    _ if choices.1.iter().all(|&any| choices.at(at) <= choices.at(any)) => {
                        "that cell's mask is the smallest as a number, but it must have the fewest bits that are 1"
                    }
                    _ => "the result must be a cell with the fewest free digits",
                };
                panic!(
                    "it gives {at:?}, whose free digits are {its:?}, but {other:?} has {fewer:?}\n{advice}"
                );
            }
        });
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
    let check = |sets: [Digits; 9], lone: Digits| {
        trial(format_args!("lone_digits of {:?}", sets.map(listed)), || {
            let came = ladder::lone_digits(sets);
            let Some(&bit) = listed(came ^ lone).first() else { return };
            let rule = match sets.iter().filter(|&set| set >> bit & 1 == 1).count() {
                0 => "that bit is in no set, so the result must not have it",
                1 => "that digit is in exactly one set, so the result must have it",
                2 => "that digit is in two sets, so the result must not have it",
                _ => "that digit is in three sets or more, so the result must not have it",
            };
            assert_eq!(
                listed(came),
                listed(lone),
                "those are the bits that are 1; look at bit {bit}\n{rule}"
            );
        });
    };
    let five_in = |count: usize| std::array::from_fn(|k| if k < count { 1 << 5 } else { 0 });
    check(five_in(0), 0);
    check(five_in(1), 1 << 5);
    check(five_in(2), 0);
    check(five_in(3), 0);
    let mut random = seeded(5);
    for _ in 0..200 {
        let (mut sets, mut lone) = ([0; 9], 0);
        for digit in 1..=9 {
            let count = [0, 1, 1, 2, 3, 9][random.below(6)];
            random.permutation(9)[..count].iter().for_each(|&k| sets[k] |= 1 << digit);
            lone |= Digits::from(count == 1) << digit;
        }
        check(sets, lone);
    }
}

pub fn forced_move() {
    let check = |g: &Rows| {
        trial(format_args!("forced_move(board), on\n{}", show(g, &[])), || {
            let choices = Choices::of(g);
            if let Some(Placement { cell, digit }) = ladder::forced_move(&board(g)) {
                let (at, digit) = ((cell.row, cell.column), usize::from(digit));
                let is_free =
                    cell.row < 9 && cell.column < 9 && listed(choices.at(at)).contains(&digit);
                assert!(is_free, "it gives {digit} at {at:?}\nthat digit is not free there");
                assert!(
                    choices.forced(at, digit).is_some(),
                    "it gives {digit} at {at:?}\nthat move is neither a naked single nor a hidden single"
                );
            } else if let Some((at, digit, why)) = choices.single() {
                panic!("it gives None, but {digit} at {at:?} is forced\n{why}");
            }
        });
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
    let block = [(6, 0, 5), (0, 6, 5), (7, 7, 1), (7, 8, 2), (8, 7, 3)];
    let mut random = seeded(6);
    for shift in 0..9 {
        // Turning the bands, the lines of each and the digits moves the single to every zone.
        let turn = |line: usize, shift: usize| (line / 3 + shift / 3) % 3 * 3 + (line + shift) % 3;
        let (across, digits) = (shift % 3 * 3 + random.below(3), random.permutation(9));
        let moved = |&(i, j, digit): &(usize, usize, u8)| {
            (turn(i, shift), turn(j, across), digits[usize::from(digit) - 1] as u8 + 1)
        };
        let [row, block, naked] =
            [&row[..], &block, &naked].map(|givens| Vec::from_iter(givens.iter().map(moved)));
        let column = row.iter().map(|&(i, j, digit)| (j, i, digit)).collect();
        [row, column, block, naked].iter().for_each(|givens| check(&with(givens)));
    }
    check(&from_line(INKALA));
    thinning(6, 40).for_each(|g| check(&g));
}

/// Which cell a search must fill next.
enum Rung {
    InOrder(Vec<At>),
    Tightest,
    Singles,
}

/// An input of the three searches of a Sudoku. A move goes by its cell's place in reading order,
/// times `DIGITS`, plus its digit.
struct Sudoku(Rows, Rung);

const DIGITS: usize = 1 << 16;

fn placement(number: usize) -> (At, usize) {
    ((number / DIGITS / 9, number / DIGITS % 9), number % DIGITS)
}

impl Sudoku {
    fn moves(&self, grid: &Rows) -> Vec<usize> {
        let changed = cells().filter(|&(i, j)| grid[i][j] != self.0[i][j]);
        changed.map(|(i, j)| (9 * i + j) * DIGITS + usize::from(grid[i][j])).collect()
    }

    /// The smallest grids, then seeded ones with one solution, several or none.
    fn grids(stream: u64) -> Vec<Rows> {
        let mut random = seeded(stream);
        let solved = full(&mut random);
        let small = [&[][..], &[(4, 4)], &[(0, 0), (8, 8)]];
        let mut grids = Vec::from(small.map(|holes| without(solved, holes.iter().copied())));
        grids.push(from_line(TWIN));
        for holes in [20, 30, 40] {
            grids.extend([puzzle(&mut random, holes, 1..=1), dead_end(&mut random, holes - 10)]);
        }
        grids.extend([puzzle(&mut random, 42, 2..=5), from_line(PROBLEME1)]);
        grids
    }

    fn check(&self, calls: u64, advice: &'static str) {
        let Self(g, rung) = self;
        let grid = show(g, &[]);
        let input = match rung {
            Rung::InOrder(order) => format!("fill_in_order, on\n{grid}with the cells {order:?}"),
            Rung::Tightest => format!("fill_tightest_first, on\n{grid}"),
            Rung::Singles => format!("fill_with_singles, on\n{grid}"),
        };
        trial(input, || {
            audit(self, (calls, advice), |observer| {
                let mut after = board(g);
                let flow = match rung {
                    Rung::InOrder(order) => {
                        let cells =
                            Vec::from_iter(order.iter().map(|&(row, column)| Cell { row, column }));
                        ladder::fill_in_order(&mut after, &cells, observer)
                    }
                    Rung::Tightest => ladder::fill_tightest_first(&mut after, observer),
                    Rung::Singles => ladder::fill_with_singles(&mut after, observer),
                };
                // A digit that another was put over is gone from the grid, and not from the masks.
                let free = |board: &Board| {
                    Vec::from_iter(
                        holes_of(g)
                            .into_iter()
                            .map(|(row, column)| board.free_digits(Cell { row, column })),
                    )
                };
                (flow, after.grid().to_rows() == Some(*g) && free(&after) == free(&board(g)))
            });
        });
    }
}

impl Referee for Sudoku {
    type Move = Placement;
    type Solution = Grid;

    fn number(&self, Placement { cell, digit }: Placement) -> usize {
        (9 * cell.row + cell.column) * DIGITS + usize::from(digit)
    }

    fn numbers(&self, grid: &Grid, _: &[usize]) -> Vec<usize> {
        self.moves(&grid.to_rows().unwrap_or(EMPTY))
    }

    fn show(&self, moves: &[usize]) -> String {
        let shown = moves
            .iter()
            .map(|&made| placement(made))
            .map(|(at, digit)| format!("{digit} at {at:?}"));
        format!("[{}]", Vec::from_iter(shown).join(", "))
    }

    fn solutions(&self) -> Vec<Vec<usize>> {
        let all = solutions(&self.0, usize::MAX).unwrap_or_default();
        all.iter().map(|grid| self.moves(grid)).collect()
    }

    fn objection(&self, standing: &[usize], tried: &[usize], made: usize) -> Option<&'static str> {
        let (mut g, (at, digit)) = (self.0, placement(made));
        for &earlier in standing {
            let ((i, j), digit) = placement(earlier);
            g[i][j] = digit as u8;
        }
        let mistake = if standing.contains(&made) {
            "that move is reported again, with no `undo` in between: the next move must be in a cell that is still empty"
        } else if standing.iter().any(|&earlier| placement(earlier).0 == at) {
            "another digit was reported in that cell, with no `undo` of it since"
        } else if at.0 > 8
            || digit > 9
            || g[at.0][at.1] != 0
            || Used::by(&g).free(at) >> digit & 1 == 0
        {
            "that digit is not free in that cell, with the moves that stand"
        } else if tried.iter().any(|&other| placement(other).0 != at) {
            "with the same moves standing, it has tried another cell: the moves tried from one position must all be in one cell"
        } else if let Rung::InOrder(order) = &self.1 {
            let mistake = "after the moves that stand, that cell is not the next of the list: the cells must be filled in the order given";
            return (order[standing.len()] != at).then_some(mistake);
        } else {
            let (choices, plays_singles) = (Choices::of(&g), matches!(self.1, Rung::Singles));
            if plays_singles && choices.forced(at, digit).is_some() {
                return None;
            } else if plays_singles && choices.single().is_some() {
                "with the moves that stand, a single is left, and that move is not one: every single must be reported before a choice"
            } else {
                choices.tighter_than(at)?;
                "another cell has fewer free digits, with the moves that stand"
            }
        };
        Some(mistake)
    }

    fn flaw(&self, _: &[usize]) -> &'static str {
        "the grid reported has an empty cell: a solution must be a full grid"
    }

    fn leftover(&self) -> &'static str {
        "the board does not match the reports: it must be the board given, plus the moves reported and not undone"
    }
}

/// Each move is checked, so no search comes near this.
const CALLS: u64 = 1_000_000;

pub fn fill_in_order() {
    let mut random = seeded(72);
    for g in Sudoku::grids(2) {
        let mut order = holes_of(&g);
        Sudoku(g, Rung::InOrder(order.clone())).check(CALLS, TOO_MANY_CALLS);
        if order.len() <= 20 {
            random.shuffle(&mut order);
            Sudoku(g, Rung::InOrder(order)).check(CALLS, TOO_MANY_CALLS);
        }
    }
}

pub fn fill_tightest_first() {
    for g in Sudoku::grids(4).into_iter().chain([from_line(HIDDEN)]) {
        Sudoku(g, Rung::Tightest).check(CALLS, TOO_MANY_CALLS);
    }
}

pub fn fill_with_singles() {
    // Singles take no call: one for a grid that they solve, and one more for each digit chosen.
    let two_holes = without(full(&mut seeded(77)), [(0, 0), (8, 8)]);
    Sudoku(two_holes, Rung::Singles).check(
        1,
        "singles solve this grid, so it must report one call only, which must play them all",
    );
    Sudoku(from_line(TWIN), Rung::Singles)
        .check(3, "this grid needs one choice, of two digits, and singles do the rest: it must report three calls at most");
    for g in Sudoku::grids(7).into_iter().chain([from_line(HIDDEN)]) {
        Sudoku(g, Rung::Singles).check(CALLS, TOO_MANY_CALLS);
    }
}
