//! Chapter 3: bishops, kings and knights, on any board.

use std::collections::BTreeSet;

use backtracking::chess::{self, Board, Group, Position, Square};
use backtracking::search::{Counter, Event, Flow, GO_ON, Observer, STOP};
use backtracking::tp::ValidePiece;

use crate::boards::{At, FALLING, Move, RISING, attack, check_rule, show};
use crate::budget::within;
use crate::runner::{Chapter, Step, trying};

#[rustfmt::skip]
pub const CHAPTER: Chapter = Chapter { name: "chess", steps: &[
    Step { id: "3.1", function: "valide_fou", points: 3, needs: &[], check: valide_fou },
    Step { id: "3.2", function: "valide_roi", points: 3, needs: &[], check: valide_roi },
    Step { id: "3.3", function: "valide_cavalier", points: 3, needs: &[], check: valide_cavalier },
    Step { id: "3.4", function: "diagonals", points: 4, needs: &[], check: diagonals },
    Step { id: "3.5", function: "blocks", points: 4, needs: &[], check: blocks },
    Step { id: "3.6", function: "knight_pairs", points: 5, needs: &[], check: knight_pairs },
    Step { id: "3.7", function: "place_pieces", points: 13, needs: &["valide_roi", "blocks", "valide_fou", "diagonals"], check: place_pieces },
    Step { id: "3.8", function: "most", points: 5, needs: &["place_pieces", "valide_roi", "blocks", "valide_fou", "diagonals"], check: most },
]};

const BISHOP: &[Move] = &[FALLING, RISING];
const KING: &[Move] = &[
    Move((1, 0), 1, "they are side by side"),
    Move((0, 1), 1, "one is just above the other"),
    Move((1, 1), 1, "they touch by a corner"),
    Move((1, -1), 1, "they touch by a corner"),
];
const KNIGHT: &[Move] = &[
    Move((2, 1), 1, "they are two columns and one row apart"),
    Move((2, -1), 1, "they are two columns and one row apart"),
    Move((1, 2), 1, "they are one column and two rows apart"),
    Move((1, -2), 1, "they are one column and two rows apart"),
];

pub fn valide_fou() {
    check_rule("valide_fou", chess::valide_fou, BISHOP);
}

pub fn valide_roi() {
    check_rule("valide_roi", chess::valide_roi, KING);
}

pub fn valide_cavalier() {
    check_rule("valide_cavalier", chess::valide_cavalier, KNIGHT);
}

fn board(rows: usize, columns: usize) -> Board {
    Board::new(rows, columns).expect("the steps' boards are small")
}

fn at(square: &Square) -> At {
    (square.column, square.row)
}

fn picture(board: Board, pieces: &[Square], marked: &[Square]) -> String {
    let all = |squares: &[Square]| squares.iter().map(at).collect::<Vec<At>>();
    show((board.columns(), board.rows()), &all(pieces), &all(marked))
}

/// On each small board: every square is in one group, and those of a group attack one another.
fn check_groups(
    name: &str,
    cut: fn(Board) -> Vec<Group>,
    moves: &[Move],
    more: impl Fn(Board, &[Group]),
) {
    let mut boards: Vec<Board> =
        (1..=9).flat_map(|rows| (1..=9).map(move |columns| board(rows, columns))).collect();
    boards.sort_by_key(|board| board.area());
    for board in boards {
        trying(format_args!(
            "{name}(board), with rows = {}, columns = {}",
            board.rows(),
            board.columns()
        ));
        let groups = cut(board);
        let fault = |marked: &[Square], why: &str| format!("{}{why}", picture(board, &[], marked));
        let mut left: BTreeSet<Square> = board.squares().collect();
        for group in &groups {
            assert!(
                !group.is_empty(),
                "one of the groups is empty: that loosens the bound for nothing"
            );
            for (k, square) in group.iter().enumerate() {
                let on_board = square.row < board.rows() && square.column < board.columns();
                assert!(
                    on_board,
                    "the square {:?}, as (row, column), is off the board",
                    (square.row, square.column)
                );
                assert!(left.remove(square), "{}", fault(&[*square], "this square comes twice"));
                for other in &group[..k] {
                    let why = "these two are in one group, but do not attack each other";
                    assert!(
                        attack(moves, at(square), at(other)).is_some(),
                        "{}",
                        fault(&[*square, *other], why)
                    );
                }
            }
        }
        assert!(
            left.is_empty(),
            "{}",
            fault(&Vec::from_iter(left), "these squares are in no group")
        );
        more(board, &groups);
    }
}

pub fn diagonals() {
    check_groups("diagonals", chess::diagonals, BISHOP, |board, groups| {
        let wanted = board.rows() + board.columns() - 1;
        assert!(
            groups.len() <= wanted,
            "{} groups, where {wanted} whole diagonals are enough",
            groups.len()
        );
    });
}

pub fn blocks() {
    check_groups("blocks", chess::blocks, KING, |board, groups| {
        let wanted =
            board.squares().filter(|square| square.row % 2 + square.column % 2 == 0).count();
        assert!(
            groups.len() <= wanted,
            "{} groups, where {wanted} blocks are enough",
            groups.len()
        );
    });
}

pub fn knight_pairs() {
    check_groups("knight_pairs", chess::knight_pairs, KNIGHT, |board, groups| {
        let lone: Vec<Square> =
            groups.iter().filter(|group| group.len() == 1).map(|group| group[0]).collect();
        for (k, a) in lone.iter().enumerate() {
            for b in &lone[..k] {
                let why = "these two are each alone, but could be a pair";
                assert!(
                    attack(KNIGHT, at(a), at(b)).is_none(),
                    "{}{why}",
                    picture(board, &[], &[*a, *b])
                );
            }
        }
    });
}

/// A piece as the steps of the search need it.
struct Kind(&'static str, ValidePiece, fn(Board) -> Vec<Group>, &'static [Move]);

const KINGS: Kind = Kind("kings", chess::valide_roi, chess::blocks, KING);
const BISHOPS: Kind = Kind("bishops", chess::valide_fou, chess::diagonals, BISHOP);

/// Checks each placement as it comes.
struct Referee<'a> {
    board: Board,
    moves: &'a [Move],
    wanted: usize,
    seen: BTreeSet<Vec<Square>>,
}

impl Observer<Square, [Square]> for Referee<'_> {
    fn see(&mut self, event: Event<'_, Square, [Square]>) -> Flow {
        let Event::Solution(pieces) = event else { return GO_ON };
        let fault = |marked: &[Square], why: &str| {
            format!("it reports\n{}{why}", picture(self.board, pieces, marked))
        };
        let count =
            format!("that is {} pieces: is each `put` followed by a `take_back`?", pieces.len());
        assert!(pieces.len() == self.wanted, "{}", fault(&[], &count));
        for (k, a) in pieces.iter().enumerate() {
            for b in &pieces[..k] {
                let why = "these two attack each other: ask `is_safe` first";
                assert!(attack(self.moves, at(a), at(b)).is_none(), "{}", fault(&[*a, *b], why));
            }
        }
        let mut sorted = pieces.to_vec();
        sorted.sort();
        assert!(
            self.seen.insert(sorted),
            "{}",
            fault(&[], "twice: after a group, go on with the later groups only")
        );
        GO_ON
    }
}

/// A board on which no square attacks another, and its squares as groups of one.
fn peaceful(columns: usize) -> (Position, Vec<Group>) {
    let row = board(1, columns);
    (Position::new(row, |_, _, _| true), row.squares().map(|square| vec![square]).collect())
}

pub fn place_pieces() {
    let check =
        |what: String, (empty, groups): (Position, Vec<Group>), moves, wanted, expected, calls| {
            trying(format_args!("place_pieces(position, groups, {wanted}, observer), for {what}"));
            let mut referee =
                Referee { board: empty.board(), moves, wanted, seen: BTreeSet::new() };
            let mut position = empty.clone();
            let budget =
                within(calls, "turn back as soon as fewer groups are left than pieces are wanted");
            let flow =
                chess::place_pieces(&mut position, &groups, wanted, &mut (&mut referee, budget));
            assert_eq!(
                referee.seen.len(),
                expected,
                "that is the number of placements; a group may also stay empty"
            );
            assert!(
                position.pieces().is_empty(),
                "pieces are left on the board: `take_back` after the recursive call"
            );
            assert_eq!(flow, GO_ON, "nobody stopped this search");
        };
    // Choosing k squares of n: the binomial coefficients.
    for (n, k, expected) in
        [(1, 0, 1), (1, 1, 1), (1, 2, 0), (2, 1, 2), (3, 2, 3), (6, 3, 20), (24, 23, 24)]
    {
        check(
            format!("a row of {n} squares, none attacking another, a group each"),
            peaceful(n),
            &[],
            k,
            expected,
            3000,
        );
    }
    // Published counts.
    for (Kind(name, rule, cut, moves), side, wanted, expected) in [
        (KINGS, 2, 1, 4),
        (KINGS, 3, 2, 16),
        (BISHOPS, 3, 3, 26),
        (KINGS, 4, 4, 79),
        (BISHOPS, 5, 8, 32),
        (KINGS, 6, 9, 3600),
    ] {
        let square = board(side, side);
        let what = format!(
            "{name} on {side}x{side}\nto watch your search: cargo run --bin {name} -- {side} --html replay.html"
        );
        check(what, (Position::new(square, rule), cut(square)), moves, wanted, expected, 60_000);
    }
    trying(
        "place_pieces(position, groups, 2, observer), for an observer that stops at the first solution",
    );
    let (mut position, groups) = peaceful(4);
    let mut observers = (Counter::default(), backtracking::search::OnSolution(|_: &[Square]| STOP));
    let flow = chess::place_pieces(&mut position, &groups, 2, &mut observers);
    assert_eq!(
        (flow, observers.0.solutions),
        (STOP, 1),
        "hand the observer's answer up, with `?` or `return`"
    );
}

pub fn most() {
    for columns in [1, 2, 5] {
        trying(format_args!(
            "most(position, groups), for a row of {columns} squares, none attacking another"
        ));
        let (position, groups) = peaceful(columns);
        assert_eq!(chess::most(&position, &groups), columns, "each group may hold a piece");
        trying("most(position, groups), with no group at all");
        assert_eq!(chess::most(&position, &[]), 0);
    }
    let bishops = (2..=6).map(|side| (BISHOPS, side, 2 * side - 2));
    for (Kind(name, rule, cut, _), side, expected) in bishops.chain([(KINGS, 5, 9), (KINGS, 8, 16)])
    {
        trying(format_args!(
            "most(position, groups), for {name} on {side}x{side}\n(one solution is enough: stop `place_pieces` there)"
        ));
        let square = board(side, side);
        let came = chess::most(&Position::new(square, rule), &cut(square));
        assert_eq!(
            came, expected,
            "the number of groups is only a bound: `place_pieces` must confirm it"
        );
    }
    trying("most(position, groups), for kings on 3x3, with a group for each square");
    let lone: Vec<Group> = board(3, 3).squares().map(|square| vec![square]).collect();
    assert_eq!(
        chess::most(&Position::new(board(3, 3), chess::valide_roi), &lone),
        4,
        "go on down until one fits"
    );
}
