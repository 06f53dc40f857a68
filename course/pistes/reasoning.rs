//! Steps 6.7 to 6.10: what follows from two pistes, and from extending one.

use backtracking::pistes::{self, Board, Extension, Piste, Split, Trace, rules};
use backtracking::puzzle::{Grid, Placement};

use crate::audit::{Referee, audit, audit_first_move};
use crate::grids::{EASY, Rows, full, puzzle, solutions};
use crate::marks::{
    CELL, Mark, Marks, ROW, candidates, digits_of, entity_of, marks_of, members, narrowings,
    on_board, on_narrowed, set, thinned,
};
use crate::random::Random;
use crate::runner::{TOO_MANY_CALLS, seeded, trial};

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

/// Compares two lists of candidates. `why_not` and `why` explain one that should not be there,
/// and one that should.
fn check_list(
    came: &[Mark],
    expected: &[Mark],
    why_not: impl Fn(Mark) -> String,
    why: impl Fn(Mark) -> String,
) {
    let extra = came.iter().find(|mark| !expected.contains(mark)).map(|&mark| why_not(mark));
    let missed = expected.iter().find(|mark| !came.contains(mark)).map(|&mark| why(mark));
    let otherwise = match came.len() > expected.len() {
        true => "these are the right candidates, but one comes twice",
        false => "these are the right candidates, in another order",
    };
    assert_eq!(came, expected, "{}", extra.or(missed).unwrap_or(otherwise.into()));
}

pub fn validation() {
    let check = |first: &[Mark], second: &[Mark]| {
        trial(format_args!("validation({first:?}, {second:?})"), || {
            let came = rules::validation(&candidates(first), &candidates(second));
            let rank = |piste: &[Mark], mark: Mark| piste.iter().position(|&other| other == mark);
            let both = Vec::from_iter(first.iter().copied().filter(|mark| second.contains(mark)));
            let why_not = |mark| {
                format!(
                    "{mark:?} is not in both pistes\nthe result must hold only what both have: the same digit in the same cell"
                )
            };
            let why = |mark| match rank(first, mark) == rank(second, mark) {
                true => format!("{mark:?} is missing\nboth pistes have it"),
                false => format!("{mark:?} is missing\nboth pistes have it, at different ranks"),
            };
            check_list(&marks_of(&came), &both, why_not, why);
        });
    };
    for (first, second) in [
        ("5L2C6", "5L2C6"),
        ("5L2C6", "3L4C1"),
        ("5L2C6", "7L2C6"),
        ("5L2C6", "5L2C7"),
        ("1L1C1 5L2C6", "5L2C6 9L9C9"),
        ("9L9C9 1L1C1 5L2C6", "5L2C6 2L1C1 9L9C9"),
        ("", "5L2C6"),
        ("5L2C6", ""),
    ] {
        check(&set(first), &set(second));
    }
    let mut random = seeded(67);
    for _ in 0..40 {
        let mut digits = digits_of(&full(&mut random));
        random.shuffle(&mut digits);
        let [first, mut second] = [(); 2]
            .map(|()| Vec::from_iter(digits[..9].iter().copied().filter(|_| random.chance(60))));
        random.shuffle(&mut second);
        check(&first, &second);
    }
}

pub fn elimination() {
    let check = |marks: &Marks, first: &[Mark], second: &[Mark]| {
        trial(format_args!("elimination(board, {first:?}, {second:?}), on {marks}"), || {
            let came = rules::elimination(&marks.board(), &candidates(first), &candidates(second));
            let seen =
                |mark: Mark, piste: &[Mark]| piste.iter().copied().find(|&other| mark.sees(other));
            let is_open = |mark: Mark| marks.has(mark) && !marks.is_placed(mark);
            let sees_both = |&mark: &Mark| seen(mark, first).and(seen(mark, second)).is_some();
            let expected =
                Vec::from_iter(Mark::all().filter(|&mark| is_open(mark)).filter(sees_both));
            let why_not = |mark| match is_open(mark) {
                true => format!(
                    "{mark:?} sees nothing of one piste\na candidate must not be in the result unless it sees both pistes"
                ),
                false => {
                    format!(
                        "{mark:?} is placed or struck out\nthe result must hold only candidates that are still open on the board"
                    )
                }
            };
            let why = |mark| {
                let [a, b] = [first, second].map(|piste| seen(mark, piste).unwrap());
                format!(
                    "{mark:?} sees {a:?} and {b:?}\nit sees a candidate of each piste, so it must be in the result"
                )
            };
            check_list(&marks_of(&came), &expected, why_not, why);
        });
    };
    for (first, second, struck) in [
        ("5L1C1", "5L9C9", ""),
        ("5L1C1", "7L9C9", ""),
        ("5L1C1", "7L1C9", ""),
        ("5L1C1", "5L9C9", "5L1C9"),
        ("3L5C5 5L1C1", "5L9C9 8L4C2", ""),
        ("5L1C1 6L1C9", "5L9C9", ""),
        ("", "5L9C9", ""),
    ] {
        let mut marks = Marks::EMPTY;
        set(struck).into_iter().for_each(|mark| marks.eliminate(mark));
        check(&marks, &set(first), &set(second));
    }
    let mut random = seeded(68);
    for _ in 0..15 {
        let marks = thinned(70, &mut random);
        let [mut first, mut second] = two_pistes(&mut random);
        for piste in [&mut first, &mut second] {
            piste.retain(|&mark| marks.has(mark) && !marks.is_placed(mark));
        }
        check(&marks, &first, &second);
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
    let check = |text: &str, expected: bool| {
        let key = "x is an invalid trace, o an open one, and brackets hold an extension's branches";
        trial(format_args!("piste.is_refuted(), on {text}\nwhere {key}"), || {
            let rule = match (expected, text.matches('(').count()) {
                _ if text.starts_with('x') => "its own trace is invalid, which is enough",
                (_, 0) => "a trace that stalls, with no extension, proves nothing",
                (false, _) => "one branch stands, and every branch must be refuted",
                (true, 1) => "every branch is invalid, so the piste is refuted",
                (true, _) => "every branch is refuted, one of them by its own extension",
            };
            assert_eq!(drawn(&mut { text }).is_refuted(), expected, "{rule}");
        });
    };
    check("x", true);
    check("o", false);
    check("o(x x)", true);
    check("o(x o)", false);
    check("o(o x)", false);
    check("o(x x o)", false);
    check("x(o o)", true);
    check("o(x o(x x))", true);
    let (mut tree, mut random) = (String::from("x"), seeded(6));
    for _ in 0..12 {
        // Extending a tip into invalid branches keeps the tree refuted. Opening a tip does not.
        let mut with_a_tip = |tree: &str, instead: &str| {
            let tips: Vec<usize> = tree.match_indices('x').map(|(at, _)| at).collect();
            let at = tips[random.below(tips.len())];
            format!("{}{instead}{}", &tree[..at], &tree[at + 1..])
        };
        tree = with_a_tip(&tree, if tree.len() % 3 == 0 { "o(x x x)" } else { "o(x x)" });
        check(&tree, true);
        check(&with_a_tip(&tree, "o"), false);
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
            Some("that candidate is struck out on the board given, so it must not be a move")
        } else if standing.contains(&made) {
            Some(
                "that move is reported again, with no `undo` in between; note that `explore` too reports each candidate that it places",
            )
        } else if standing.iter().any(|&other| mark.sees(Mark(other))) {
            Some("that candidate sees a move that was reported, with no `undo` of it since")
        } else if !standing.is_empty() {
            // What `explore` has eliminated since is not reported.
            None
        } else if entities.peek().is_none() {
            Some(
                "the first moves of the branches must all be in one entity, and with that one they are not",
            )
        } else if !entities.any(|entity| Some(&marks.counts[entity]) == fewest) {
            Some(
                "the first moves of the branches must be in one entity with the fewest candidates but at least two, be it a cell or not",
            )
        } else {
            None
        }
    }

    fn flaw(&self, _: &[usize]) -> &'static str {
        "that grid is no solution of the board"
    }

    fn leftover(&self) -> &'static str {
        "that solution holds a move whose `undo` was reported: it must hold only the moves that stand"
    }
}

pub fn fork() {
    let (three, two) = ((CELL, set("1L1C1 2L1C1 3L1C1")), (ROW, set("6L5C2 6L5C8")));
    let (call, mut random) = ("fork(board, observer)", seeded(610));
    let seeded = narrowings(3, 60, &mut random).into_iter().map(|narrowing| vec![narrowing]);
    for narrowing in [vec![three, two], vec![]].into_iter().chain(seeded) {
        on_narrowed(call, &narrowing, |marks| {
            // A board with an alignment does not stall, so `fork` never gets one.
            if marks.alignment().is_none() {
                let board = marks.board();
                audit_first_move(&Case(marks, Vec::new()), |observer| {
                    (pistes::fork(&board, observer), true)
                });
            }
        });
    }
    for _ in 0..4 {
        let case = Case::seeded(&mut random);
        on_board(call, case.0.clone(), |marks| {
            audit(&case, (1000, TOO_MANY_CALLS), |observer| {
                (pistes::fork(&marks.board(), observer), true)
            });
        });
    }
}
