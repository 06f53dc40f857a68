//! Chapter 3: bishops, kings and knights, on any board.

mod placements;

use std::cell::Cell;

use backtracking::chess::{self, Board, Group, Position, Square};
use backtracking::search::Counter;
use backtracking::tp::{Couple, Liste};

use crate::attacks::{self, At, Piece, attack, piece};
use crate::audit::audit;
use crate::boards::{check_rule, show, squares_of};
use crate::random::Random;
use crate::runner::{self, TOO_MANY_CALLS, seeded, shrink, trial};
use placements::Case;

pub fn valide_fou() {
    check_rule("valide_fou", chess::valide_fou, piece("bishops"));
}

pub fn valide_roi() {
    check_rule("valide_roi", chess::valide_roi, piece("kings"));
}

pub fn valide_cavalier() {
    check_rule("valide_cavalier", chess::valide_cavalier, piece("knights"));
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

/// These groups as a student writes them: the row first.
fn turned<'a>(groups: impl IntoIterator<Item = &'a Vec<At>>) -> Vec<Vec<At>> {
    let turn = |group: &Vec<At>| group.iter().map(|&(column, row)| (row, column)).collect();
    groups.into_iter().map(turn).collect()
}

/// Every square is in one of `groups`, and those of a group attack one another.
fn check_partition(size @ (columns, rows): At, piece: Piece, groups: &[Vec<At>]) {
    let fail = |marked: &[At], why: &str| -> ! { panic!("{}{why}", show(size, &[], marked)) };
    let mut taken = vec![vec![false; rows]; columns];
    for group in groups {
        assert!(
            !group.is_empty(),
            "one of the groups is empty: that loosens the bound for nothing"
        );
        for (k, &(x, y)) in group.iter().enumerate() {
            assert!(x < columns && y < rows, "row {y}, column {x}\nthat square is off the board");
            if std::mem::replace(&mut taken[x][y], true) {
                let holders = turned(groups.iter().filter(|group| group.contains(&(x, y))));
                let seen = format!(
                    "the groups that hold the marked square, as (row, column): {holders:?}"
                );
                fail(&[(x, y)], &format!("{seen}\nthis square comes twice: it must come once"));
            }
            if let Some(&other) = group[..k].iter().find(|&&b| attack(piece, (x, y), b).is_none()) {
                fail(&[(x, y), other], "these two are in one group, but do not attack each other");
            }
        }
    }
    let mut left = squares(size);
    left.retain(|&(x, y)| !taken[x][y]);
    if !left.is_empty() {
        fail(&left, "these squares are in no group");
    }
}

/// Tries `cut` on each small board and on a few larger ones. Its groups must also pass `more`.
fn check_groups(name: &str, cut: fn(Board) -> Vec<Group>, pieces: &str, more: fn(At, &[Vec<At>])) {
    let mut random = seeded(34);
    let mut sizes: Vec<At> = squares((9, 9)).into_iter().map(|(x, y)| (x + 1, y + 1)).collect();
    sizes.extend((0..4).map(|_| (10 + random.below(7), 10 + random.below(7))));
    sizes.sort_by_key(|&(columns, rows)| columns * rows);
    for size @ (columns, rows) in sizes {
        trial(format_args!("{name}(board), with rows = {rows}, columns = {columns}"), || {
            let groups: Vec<Vec<At>> =
                cut(board(size)).iter().map(|group| group.iter().map(at).collect()).collect();
            check_partition(size, piece(pieces), &groups);
            more(size, &groups);
        });
    }
}

pub fn diagonals() {
    check_groups("diagonals", chess::diagonals, "bishops", |(columns, rows), groups| {
        let mistake = "that is the number of groups: it must not exceed that of the diagonals in one direction";
        assert_eq!(groups.len(), groups.len().min(rows + columns - 1), "{mistake}");
    });
}

pub fn blocks() {
    check_groups("blocks", chess::blocks, "kings", |(columns, rows), groups| {
        let mistake = "that is the number of groups: it must not exceed that of the 2x2 blocks, cut from a corner";
        assert_eq!(groups.len(), columns.div_ceil(2) * rows.div_ceil(2), "{mistake}");
    });
}

pub fn knight_pairs() {
    check_groups("knight_pairs", chess::knight_pairs, "knights", |size, groups| {
        let lone = groups.iter().filter(|group| group.len() == 1).map(|group| group[0]);
        if let Some(two) = attacks::first_attack(piece("knights"), &Vec::from_iter(lone)) {
            panic!("{}these two are each alone, but could be a pair", show(size, &[], &two));
        }
    });
}

/// An input of the searches, and the name of its pieces.
#[derive(Clone)]
struct Input(&'static str, Case);

impl Input {
    /// These squares of an empty board, each in the first group all of whose squares it attacks.
    fn new(pieces: &'static str, size: At, squares: Vec<At>) -> Self {
        let (piece, mut groups) = (piece(pieces), Vec::<Vec<At>>::new());
        for a in squares {
            let fits = |group: &&mut Vec<At>| group.iter().all(|&b| attack(piece, a, b).is_some());
            match groups.iter_mut().find(fits) {
                Some(group) => group.push(a),
                None => groups.push(vec![a]),
            }
        }
        Self(pieces, Case { piece, size, given: Vec::new(), groups, wanted: 0 })
    }

    fn whole(pieces: &'static str, size: At) -> Self {
        Self::new(pieces, size, squares(size))
    }

    /// In one row, no bishop attacks another, so each square is a group.
    fn row(columns: usize) -> Self {
        Self::whole("bishops", (columns, 1))
    }

    /// Some squares of a small board, in any order. From half way on, a piece is there already.
    fn seeded(random: &mut Random, count: usize) -> impl Iterator<Item = Self> {
        (0..count).map(move |round| {
            let size = (4 + random.below(2), 4);
            let mut some = squares(size);
            random.shuffle(&mut some);
            let given = some.pop().filter(|_| 2 * round >= count).into_iter().collect();
            some.truncate(8 + random.below(7));
            let Self(pieces, case) =
                Self::new(["kings", "knights", "bishops", "queens"][round % 4], size, some);
            Self(pieces, Case { given, ..case })
        })
    }

    fn show(&self, call: &str) -> String {
        let Self(pieces, Case { size, given, groups, .. }) = self;
        let picture = show(*size, given, &groups.concat());
        let shown = turned(groups);
        let mut told = format!(
            "{call}, for {pieces} on\n{picture}with these groups of (row, column): {shown:?}"
        );
        if groups.concat().len() == size.0 * size.1 {
            let command =
                format!("cargo run --bin {pieces} -- {}x{} --html replay.html", size.1, size.0);
            told += &format!("\nto watch your search: {command}");
        }
        told
    }

    /// In the student's types, with a rule of our own.
    fn start(&self) -> (Position, Vec<Group>) {
        // A rule is a plain function, which can capture nothing.
        thread_local!(static PIECE: Cell<Piece> = const { Cell::new(&[]) });
        let rule = |x, y, part: &Liste<Couple>| {
            squares_of(part).into_iter().all(|other| attack(PIECE.get(), other, (x, y)).is_none())
        };
        let Case { piece, size, given, groups, .. } = &self.1;
        PIECE.set(piece);
        let mut position = Position::new(board(*size), rule);
        given.iter().for_each(|&piece| position.put(square(piece)));
        (position, groups.iter().map(|group| group.iter().copied().map(square).collect()).collect())
    }

    /// What is left after each move of the first group, and after none.
    fn next(&self) -> Vec<Self> {
        let Self(pieces, case) = self;
        let Some((first, later)) = case.groups.split_first() else { return Vec::new() };
        let skip = Case { groups: later.into(), ..case.clone() };
        let put = |&square: &At| {
            let (given, wanted) =
                ([&case.given[..], &[square]].concat(), case.wanted.checked_sub(1)?);
            case.is_safe(&case.given, square).then(|| Case { given, wanted, ..skip.clone() })
        };
        first.iter().filter_map(put).chain([skip.clone()]).map(|case| Self(pieces, case)).collect()
    }

    fn most(&self) -> usize {
        let (case, mut most) = (&self.1, 0);
        case.extend(&mut case.given.clone(), &case.groups, 0, &mut |pieces| {
            most = most.max(pieces.len() - case.given.len());
            true
        });
        most
    }
}

/// The advice for a `place_pieces` that is right on small inputs, and makes too many calls.
fn why_slow() -> &'static str {
    let ((mut position, groups), mut counter) = (Input::row(6).start(), Counter::default());
    let _ = chess::place_pieces(&mut position, &groups, 8, &mut counter);
    match counter.calls > 7 {
        true => "it goes on when fewer groups are left than pieces are wanted: turn back there",
        false => TOO_MANY_CALLS,
    }
}

pub fn place_pieces() {
    let describe = |input: &Input| {
        input.show(&format!(r"place_pieces(position, groups, {}, observer)", input.1.wanted))
    };
    let check = |mut input: Input, wanted: usize, advice: fn() -> &'static str| {
        input.1.wanted = wanted;
        shrink(input, describe, Input::next, |input @ Input(_, case)| {
            let (start, groups) = input.start();
            audit(case, (100_000, advice()), |observer| {
                let mut position = start.clone();
                let flow = chess::place_pieces(&mut position, &groups, case.wanted, observer);
                (flow, position.pieces().iter().map(at).eq(case.given.iter().copied()))
            });
        });
    };
    let usual = || TOO_MANY_CALLS;
    (0..3).for_each(|wanted| check(Input::row(1), wanted, usual));
    check(Input::whole("kings", (2, 1)), 1, usual);
    for (columns, wanted) in [(2, 1), (3, 2), (6, 3), (6, 8)] {
        check(Input::row(columns), wanted, usual);
    }
    check(Input::row(24), 23, why_slow);
    for (pieces, side, wanted) in
        [("kings", 3, 2), ("bishops", 3, 3), ("kings", 4, 4), ("bishops", 5, 8)]
    {
        check(Input::whole(pieces, (side, side)), wanted, usual);
    }
    for (round, input) in Input::seeded(&mut seeded(37), 24).enumerate() {
        let wanted = (input.most() + 1).saturating_sub(round % 3);
        check(input, wanted, usual);
    }
}

pub fn most() {
    let check = |input: Input| {
        trial(input.show(r"most(position, groups)"), || {
            let ((position, groups), given) = (input.start(), input.1.given.len());
            let (came, expected) = (chess::most(&position, &groups), input.most());
            let mistake = if given > 0 && came == expected + given {
                "so many cannot be added: the answer must be how many can be added, not how many the board then holds"
            } else if came > expected && came == groups.len() {
                "the answer equals the number of groups, which is only a bound: so many do not fit"
            } else if came > expected {
                "so many pieces do not fit"
            } else if expected == groups.len() {
                "more pieces fit: here each group may hold a piece"
            } else {
                "more pieces fit"
            };
            assert_eq!(came, expected, "{mistake}");
        });
    };
    [1, 2, 5].into_iter().for_each(|columns| check(Input::row(columns)));
    check(Input::new("kings", (1, 1), Vec::new()));
    // A king on the first square of the first group leaves no room for a second.
    check(Input::new("kings", (3, 1), vec![(1, 0), (0, 0), (2, 0)]));
    (2..=4).for_each(|side| check(Input::whole("bishops", (side, side))));
    let (mut lone, mut begun) =
        (Input::whole("kings", (3, 3)), Input::new("kings", (2, 1), vec![(1, 0)]));
    lone.1.groups = squares((3, 3)).into_iter().map(|square| vec![square]).collect();
    begun.1.given = vec![(0, 0)];
    [lone, begun].into_iter().chain(Input::seeded(&mut seeded(38), 60)).for_each(check);
}
