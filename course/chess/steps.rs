//! Chapter 3: bishops, kings and knights, on any board.

use backtracking::chess::{self, Board, Group, Position, Square};
use backtracking::tp::ValidePiece;

use crate::audit::{Referee, audit};
use crate::boards::{At, COLUMN, FALLING, Move, RISING, ROW, attack, check_rule, is_safe, show};
use crate::random::Random;
use crate::runner::{seeded, trying};

const BISHOP: &[Move] = &[FALLING, RISING];
const QUEEN: &[Move] = &[ROW, COLUMN, FALLING, RISING];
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

/// The board of so many columns and rows.
fn board((columns, rows): At) -> Board {
    Board::new(rows, columns).expect("the steps' boards are small")
}

fn squares((columns, rows): At) -> Vec<At> {
    (0..rows).flat_map(|y| (0..columns).map(move |x| (x, y))).collect()
}

fn at(square: &Square) -> At {
    (square.column, square.row)
}

fn square((column, row): At) -> Square {
    Square { row, column }
}

/// On each small board and a few larger ones: every square is in one group, and those of a group
/// attack one another.
fn check_groups(
    name: &str,
    cut: fn(Board) -> Vec<Group>,
    moves: &[Move],
    more: fn(At, &[Vec<At>]),
) {
    let mut random = seeded(34);
    let mut sizes: Vec<At> = squares((9, 9)).into_iter().map(|(x, y)| (x + 1, y + 1)).collect();
    sizes.extend((0..4).map(|_| (10 + random.below(7), 10 + random.below(7))));
    sizes.sort_by_key(|&(columns, rows)| columns * rows);
    for size @ (columns, rows) in sizes {
        trying(format_args!("{name}(board), with rows = {rows}, columns = {columns}"));
        let groups: Vec<Vec<At>> =
            cut(board(size)).iter().map(|group| group.iter().map(at).collect()).collect();
        let fail = |marked: &[At], why: &str| -> ! { panic!("{}{why}", show(size, &[], marked)) };
        let mut taken = vec![vec![false; rows]; columns];
        for group in &groups {
            assert!(
                !group.is_empty(),
                "one of the groups is empty: that loosens the bound for nothing"
            );
            for (k, &(x, y)) in group.iter().enumerate() {
                assert!(
                    x < columns && y < rows,
                    "row {y}, column {x}\nthat square is off the board"
                );
                if std::mem::replace(&mut taken[x][y], true) {
                    fail(&[(x, y)], "this square comes twice");
                }
                if let Some(&other) =
                    group[..k].iter().find(|&&b| attack(moves, (x, y), b).is_none())
                {
                    fail(
                        &[(x, y), other],
                        "these two are in one group, but do not attack each other",
                    );
                }
            }
        }
        let mut left = squares(size);
        left.retain(|&(x, y)| !taken[x][y]);
        if !left.is_empty() {
            fail(&left, "these squares are in no group");
        }
        more(size, &groups);
    }
}

pub fn diagonals() {
    check_groups("diagonals", chess::diagonals, BISHOP, |(columns, rows), groups| {
        let mistake = "there are too many groups: whole diagonals are enough";
        assert_eq!(groups.len(), groups.len().min(rows + columns - 1), "{mistake}");
    });
}

pub fn blocks() {
    check_groups("blocks", chess::blocks, KING, |(columns, rows), groups| {
        let mistake = "there are too many groups: 2x2 blocks are enough";
        assert_eq!(groups.len(), columns.div_ceil(2) * rows.div_ceil(2), "{mistake}");
    });
}

pub fn knight_pairs() {
    check_groups("knight_pairs", chess::knight_pairs, KNIGHT, |size, groups| {
        let lone: Vec<At> =
            groups.iter().filter(|group| group.len() == 1).map(|group| group[0]).collect();
        for (k, &a) in lone.iter().enumerate() {
            if let Some(&b) = lone[..k].iter().find(|&&b| attack(KNIGHT, a, b).is_some()) {
                panic!("{}these two are each alone, but could be a pair", show(size, &[], &[a, b]));
            }
        }
    });
}

/// A kind of piece, with a rule of the steps' own.
#[derive(Clone, Copy)]
struct Kind(&'static str, &'static [Move], ValidePiece);

const KINGS: Kind = Kind("kings", KING, |x, y, part| is_safe(KING, (x, y), part));
const BISHOPS: Kind = Kind("bishops", BISHOP, |x, y, part| is_safe(BISHOP, (x, y), part));
const KNIGHTS: Kind = Kind("knights", KNIGHT, |x, y, part| is_safe(KNIGHT, (x, y), part));
const QUEENS: Kind = Kind("queens", QUEEN, |x, y, part| is_safe(QUEEN, (x, y), part));

/// An input of the searches. As a move, a square goes by its place in reading order.
#[derive(Clone)]
struct Case {
    kind: Kind,
    size: At,
    /// The pieces that are on the board from the start.
    given: Vec<At>,
    groups: Vec<Vec<At>>,
    wanted: usize,
}

impl Case {
    /// These squares of an empty board, each in the first group all of whose squares it attacks.
    fn new(kind: Kind, size: At, squares: Vec<At>) -> Self {
        let mut groups: Vec<Vec<At>> = Vec::new();
        for a in squares {
            let fits = |group: &&mut Vec<At>| group.iter().all(|&b| attack(kind.1, a, b).is_some());
            match groups.iter_mut().find(fits) {
                Some(group) => group.push(a),
                None => groups.push(vec![a]),
            }
        }
        Self { kind, size, given: Vec::new(), groups, wanted: 0 }
    }

    fn whole(kind: Kind, size: At) -> Self {
        Self::new(kind, size, squares(size))
    }

    /// Some squares of a small board, in any order. From half way on, a piece is there already.
    fn seeded(random: &mut Random, count: usize) -> impl Iterator<Item = Self> {
        (0..count).map(move |round| {
            let size = (4 + random.below(2), 4);
            let mut some = squares(size);
            random.shuffle(&mut some);
            let given = some.pop().filter(|_| 2 * round >= count).into_iter().collect();
            some.truncate(8 + random.below(7));
            Self { given, ..Self::new([KINGS, KNIGHTS, BISHOPS, QUEENS][round % 4], size, some) }
        })
    }

    /// Tells the runner of this input, and gives it in the student's types.
    fn start(&self, call: std::fmt::Arguments<'_>) -> (Position, Vec<Group>) {
        let Self { kind: Kind(name, _, rule), size, given, groups, .. } = self;
        let picture = show(*size, given, &groups.concat());
        let turned = |group: &Vec<At>| group.iter().map(|&(column, row)| (row, column)).collect();
        let shown: Vec<Vec<At>> = groups.iter().map(turned).collect();
        let mut told = format!(
            "{call}, for {name} on\n{picture}with these groups of (row, column): {shown:?}"
        );
        if groups.concat().len() == size.0 * size.1 {
            let command =
                format!("cargo run --bin {name} -- {}x{} --html replay.html", size.1, size.0);
            told += &format!("\nto watch your search: {command}");
        }
        trying(told);
        let mut position = Position::new(board(*size), *rule);
        given.iter().for_each(|&piece| position.put(square(piece)));
        (position, groups.iter().map(|group| group.iter().copied().map(square).collect()).collect())
    }

    /// Shows `visit` the `pieces`, and if it says so, each way to add more from `groups`. It skips
    /// those that leave no room for `least` more.
    fn extend(
        &self,
        pieces: &mut Vec<At>,
        groups: &[Vec<At>],
        least: usize,
        visit: &mut dyn FnMut(&[At]) -> bool,
    ) {
        if groups.len() < least || !visit(pieces) {
            return;
        }
        for (k, group) in groups.iter().enumerate() {
            for &a in group {
                if pieces.iter().all(|&b| attack(self.kind.1, a, b).is_none()) {
                    pieces.push(a);
                    self.extend(pieces, &groups[k + 1..], least.saturating_sub(1), visit);
                    pieces.pop();
                }
            }
        }
    }

    fn most(&self) -> usize {
        let mut most = 0;
        self.extend(&mut self.given.clone(), &self.groups, 0, &mut |pieces| {
            most = most.max(pieces.len() - self.given.len());
            true
        });
        most
    }

    fn squares(&self, numbers: &[usize]) -> Vec<At> {
        numbers.iter().map(|number| (number % Board::MAX_SIDE, number / Board::MAX_SIDE)).collect()
    }
}

impl Referee for Case {
    type Move = Square;
    type Solution = [Square];

    /// Only the replay needs them.
    const HEARS_MOVES: bool = false;

    fn number(&self, square: Square) -> usize {
        square.row * Board::MAX_SIDE + square.column
    }

    fn numbers(&self, pieces: &[Square], _: &[usize]) -> Vec<usize> {
        pieces.iter().map(|&piece| self.number(piece)).collect()
    }

    fn show(&self, pieces: &[usize]) -> String {
        format!("\n{}", show(self.size, &self.squares(pieces), &[]).trim_end())
    }

    fn solutions(&self) -> Vec<Vec<usize>> {
        let mut all = Vec::new();
        self.extend(&mut self.given.clone(), &self.groups, self.wanted, &mut |pieces| {
            let done = pieces.len() == self.given.len() + self.wanted;
            all.extend(done.then(|| pieces.iter().map(|&a| self.number(square(a))).collect()));
            !done
        });
        all
    }

    fn objection(&self, _: &[usize], _: &[usize], _: usize) -> Option<&'static str> {
        None
    }

    fn flaw(&self, pieces: &[usize]) -> &'static str {
        let (pieces, wanted) = (self.squares(pieces), self.given.len() + self.wanted);
        let attacked =
            |k: usize| pieces[..k].iter().any(|&b| attack(self.kind.1, pieces[k], b).is_some());
        if pieces.len() > wanted {
            "it has too many pieces: follow each `put` with a `take_back`, and ask the recursive call for one fewer"
        } else if pieces.len() < wanted {
            "it has too few pieces: `put` each one, until `wanted` more are on the board"
        } else if (0..pieces.len()).any(attacked) {
            "two pieces attack each other: ask `is_safe` first"
        } else {
            "a piece is on a square of no group: try only the squares of `groups`"
        }
    }

    fn omission(&self, missed: &[usize]) -> &'static str {
        let missed = self.squares(missed);
        let is_used = |group: &Vec<At>| group.iter().any(|square| missed.contains(square));
        if !self.groups.iter().take(self.wanted).all(is_used) {
            "that solution skips a group: a group may also stay empty"
        } else if self.groups.iter().all(|group| group.len() == 1) {
            "it turns back too soon: as many groups as pieces wanted are enough"
        } else {
            "try every safe square of a group: go on after the recursive call, unless it says STOP"
        }
    }

    fn leftover(&self) -> &'static str {
        "the position is not as it was: `take_back` once after each recursive call"
    }
}

pub fn place_pieces() {
    let check = |case: Case, wanted: usize| {
        let case = Case { wanted, ..case };
        let (start, groups) =
            case.start(format_args!("place_pieces(position, groups, {wanted}, observer)"));
        let budget = (100_000, "turn back as soon as fewer groups are left than pieces are wanted");
        audit(&case, budget, |observer| {
            let mut position = start.clone();
            let flow = chess::place_pieces(&mut position, &groups, wanted, observer);
            (flow, position.pieces().iter().map(at).eq(case.given.iter().copied()))
        });
    };
    // In one row, no bishop attacks another, so each square is a group.
    let row = |columns| Case::whole(BISHOPS, (columns, 1));
    (0..3).for_each(|wanted| check(row(1), wanted));
    check(Case::whole(KINGS, (2, 1)), 1);
    for (columns, wanted) in [(2, 1), (3, 2), (6, 3), (24, 23)] {
        check(row(columns), wanted);
    }
    for (kind, side, wanted) in [(KINGS, 3, 2), (BISHOPS, 3, 3), (KINGS, 4, 4), (BISHOPS, 5, 8)] {
        check(Case::whole(kind, (side, side)), wanted);
    }
    for (round, case) in Case::seeded(&mut seeded(37), 24).enumerate() {
        let wanted = (case.most() + 1).saturating_sub(round % 3);
        check(case, wanted);
    }
}

pub fn most() {
    let check = |case: Case| {
        let (position, groups) = case.start(format_args!("most(position, groups)"));
        let (came, expected) = (chess::most(&position, &groups), case.most());
        let mistake = if !case.given.is_empty() && came == expected + case.given.len() {
            "count only the pieces that can be added, and start from `position`"
        } else if came > expected {
            "the number of groups is only a bound: `place_pieces` must confirm it"
        } else if expected == groups.len() && groups.iter().all(|group| group.len() == 1) {
            "each group may hold a piece"
        } else {
            "more pieces fit: the first safe square may be a bad one, so let `place_pieces` search, from a fresh copy of `position`"
        };
        assert_eq!(came, expected, "{mistake}");
    };
    [1, 2, 5].into_iter().for_each(|columns| check(Case::whole(BISHOPS, (columns, 1))));
    check(Case::new(KINGS, (1, 1), Vec::new()));
    // A king on the first square of the first group leaves no room for a second.
    check(Case::new(KINGS, (3, 1), vec![(1, 0), (0, 0), (2, 0)]));
    (2..=4).for_each(|side| check(Case::whole(BISHOPS, (side, side))));
    let lone = squares((3, 3)).into_iter().map(|square| vec![square]).collect();
    check(Case { groups: lone, ..Case::whole(KINGS, (3, 3)) });
    check(Case { given: vec![(0, 0)], ..Case::new(KINGS, (2, 1), vec![(1, 0)]) });
    Case::seeded(&mut seeded(38), 60).for_each(check);
}
