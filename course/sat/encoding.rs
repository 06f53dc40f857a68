//! Steps 5.12 to 5.15: from rules to clauses, which are held to their truth tables.

use backtracking::puzzle::{Cell, Digit, Grid, Puzzle};
use backtracking::sat::sudoku::{self, Encoding, Presolve};
use backtracking::sat::{Formula, Literal, at_most_one};

use super::{Clause, any_literals, hold, literals, numbers, show, shown, sorted};
use crate::runner::{calls, seeded, trial};

fn clauses_of(formula: &Formula) -> Vec<Clause> {
    formula.clauses().map(numbers).collect()
}

/// The values of so many variables, of which those that `is_true` accepts are true.
fn line(variables: usize, is_true: impl Fn(usize) -> bool) -> Vec<i32> {
    (0..variables).map(|v| (v as i32 + 1) * if is_true(v) { 1 } else { -1 }).collect()
}

/// Every way to give values to so many variables.
fn truth_table(variables: usize) -> impl Iterator<Item = Vec<i32>> {
    (0..1_u32 << variables).map(move |bits| line(variables, |v| bits >> v & 1 == 1))
}

/// `loose` and `tight` say why the values of `line` must be forbidden, or allowed.
fn check_line(clauses: &[Clause], line: &[i32], allowed: bool, [loose, tight]: [&str; 2]) {
    match (hold(clauses, line), allowed) {
        (true, false) => {
            panic!("your clauses: {}\nthey allow the values {line:?}\n{loose}", show(clauses))
        }
        (false, true) => {
            panic!("your clauses: {}\nthey forbid the values {line:?}\n{tight}", show(clauses))
        }
        _ => {}
    }
}

pub fn forbid_pairs() {
    let mut random = seeded(512);
    for count in [2, 3, 1, 0, 4, 5, 6, 7] {
        let mut given = any_literals(count + 1, &mut random);
        given.pop();
        trial(format_args!("forbid_pairs(formula, {given:?})"), || {
            let mut formula = Formula::new(count + 1);
            at_most_one::forbid_pairs(&mut formula, &literals(&given));
            assert_eq!(
                formula.variables(),
                count + 1,
                "that is the number of variables afterwards, which must not change"
            );
            let clauses = clauses_of(&formula);
            for line in truth_table(count + 1) {
                let ones = given.iter().filter(|literal| line.contains(literal)).count();
                let mistakes = [
                    "two of the literals are true there, which must be forbidden",
                    "at most one of the literals is true there, which must be allowed",
                ];
                check_line(&clauses, &line, ones <= 1, mistakes);
            }
            assert_eq!(
                clauses.len(),
                (count * count - count) / 2,
                "that is the number of clauses: there must be exactly one for each pair"
            );
        });
    }
}

pub fn define_any() {
    let mut random = seeded(513);
    for (count, others) in [(1, 0), (2, 0), (0, 0), (2, 2), (3, 1), (4, 2), (6, 0)] {
        let mut given = any_literals(count + others, &mut random);
        given.truncate(count);
        let fresh = count + others + 1;
        trial(
            format_args!("define_any(formula, {given:?}), where the new variable is {fresh}"),
            || {
                let mut formula = Formula::new(count + others);
                let any = at_most_one::define_any(&mut formula, &literals(&given)).number();
                assert_eq!(
                    formula.variables(),
                    fresh,
                    "that is the number of variables afterwards, which must go up by exactly one"
                );
                assert_eq!(
                    any, fresh as i32,
                    "it must return the positive literal of the new variable"
                );
                let clauses = clauses_of(&formula);
                for line in truth_table(fresh) {
                    let one_is_true = given.iter().any(|literal| line.contains(literal));
                    let loose = if one_is_true {
                        "one of the literals is true there, so the new variable must be true"
                    } else {
                        "none of the literals is true there, so the new variable must be false"
                    };
                    let mistakes = [
                        loose,
                        "the new variable has the right value there, so these values must be allowed",
                    ];
                    check_line(&clauses, &line, line.contains(&any) == one_is_true, mistakes);
                }
            },
        );
    }
}

/// For each cell of `group`, its digits and their variables. The variables go through the cells in
/// reading order, and through the `digits` of each.
fn variables_of(
    group: &[Cell],
    side: usize,
    digits: &dyn Fn(Cell) -> Vec<usize>,
) -> Vec<Vec<(usize, i32)>> {
    let of_cell = |&cell: &Cell| {
        let earlier = (0..side * cell.row + cell.column).map(|k| Cell::new(k / side, k % side));
        let first = 1 + earlier.map(|other| digits(other).len()).sum::<usize>();
        digits(cell).into_iter().zip(first as i32..).collect()
    };
    group.iter().map(of_cell).collect()
}

/// Adds `group` to `encoding`, and tries the new clauses on every way to fill its `cells`.
fn check_group(mut encoding: Encoding, side: usize, group: &[Cell], cells: &[Vec<(usize, i32)>]) {
    calls("forbid_pairs"); // Through `to_formula`.
    let before = clauses_of(&encoding.to_formula().unwrap());
    encoding.encode_group(group);
    let mut clauses = clauses_of(&encoding.to_formula().unwrap());
    clauses.retain(|clause| !before.contains(clause));
    assert!(
        clauses.iter().all(|clause| !clause.is_empty()),
        "it adds an empty clause, which nothing satisfies\neach digit from 1 to `self.side` has a place in this group, so no clause should be empty"
    );
    let asking_for = |digit: usize| {
        let places = cells.iter().flatten().filter(|place| place.0 == digit);
        sorted(&Vec::from_iter(places.map(|place| place.1)))
    };
    let mut fillings = vec![Vec::new()];
    for choices in cells {
        let longer = |filling: &Vec<_>| {
            Vec::from_iter(choices.iter().map(|&it| [&filling[..], &[it]].concat()))
        };
        fillings = fillings.iter().flat_map(longer).collect();
    }
    for filling in fillings {
        let (digits, chosen): (Vec<usize>, Vec<i32>) = filling.into_iter().unzip();
        let is_true = |literal: &i32| chosen.contains(&literal.abs()) == (*literal > 0);
        let broken = clauses.iter().find(|clause| !clause.iter().any(is_true));
        let differ = (0..digits.len()).all(|k| !digits[..k].contains(&digits[k]));
        let rule = match broken {
            None => "a digit stands twice there, which must be forbidden",
            Some(clause) if group.len() < side && (1..=side).any(|d| *clause == asking_for(d)) => {
                "a clause asks for a digit that is not there, but a small group need not hold every digit"
            }
            Some(_) => "no digit stands twice there, so it must be allowed",
        };
        assert_eq!(
            broken.is_none(),
            differ,
            "do your clauses let these cells hold {digits:?}?\n{rule}"
        );
    }
    for digit in (1..=side).filter(|_| group.len() == side) {
        let wanted = asking_for(digit);
        let rule =
            "in a full group, each digit must have a clause that says that it stands at least once";
        assert!(
            clauses.contains(&wanted),
            "the places of the digit {digit} make the clause {}, which is missing\n{rule}",
            shown(&wanted)
        );
    }
}

pub fn encode_group() {
    let mut random = seeded(514);
    for (side, size) in [(2, 2), (3, 2), (3, 3), (4, 1), (4, 3), (4, 4), (5, 2)] {
        let places = &random.permutation(side * side)[..size];
        let group: Vec<Cell> = places.iter().map(|k| Cell::new(k / side, k % side)).collect();
        let names: Vec<String> = group.iter().map(Cell::to_string).collect();
        trial(
            format_args!("encode_group([{}]), on a {side}x{side} grid", names.join(", ")),
            || {
                let cells = variables_of(&group, side, &|_| (1..=side).collect());
                check_group(Encoding::without_rules(side), side, &group, &cells);
            },
        );
    }
    trial(
        "encode_group([r1c3, r3c2]), on a 4x4 Sudoku with a 1 in r1c1, so r1c3 has only 2, 3 and 4",
        || {
            let givens = Grid::from_digits([vec![1], vec![0; 15]].concat()).unwrap();
            let encoding = Encoding::new(&Puzzle::sudoku(givens), Presolve::Yes).unwrap();
            let digits = |cell: Cell| match (cell.row, cell.column) {
                (0, 0) => vec![1],
                (0, _) | (_, 0) | (1, 1) => vec![2, 3, 4],
                _ => vec![1, 2, 3, 4],
            };
            let group = [Cell::new(0, 2), Cell::new(2, 1)];
            check_group(encoding, 4, &group, &variables_of(&group, 4, &digits));
        },
    );
}

pub fn require_support() {
    let check = |mine: &[Digit],
                 theirs: &[Digit],
                 relation: &str,
                 agree: &dyn Fn(Digit, Digit) -> bool| {
        let all: Vec<(Digit, Literal)> =
            [mine, theirs].concat().into_iter().zip((1..).map(Literal::from_number)).collect();
        let (this, other) = all.split_at(mine.len());
        trial(
            format_args!(
                "require_support, for {relation}, with these (digit, literal):\nthis: {this:?}\nother: {other:?}"
            ),
            || {
                let mut formula = Formula::new(all.len());
                sudoku::require_support(&mut formula, this, other, agree);
                let clauses = clauses_of(&formula);
                let pairs = || (0..mine.len()).flat_map(|a| (0..theirs.len()).map(move |b| (a, b)));
                let values =
                    |a: usize, b: usize| line(all.len(), |v| v == a || v == mine.len() + b);
                let is_swapped = pairs()
                    .all(|(a, b)| hold(&clauses, &values(a, b)) == agree(theirs[b], mine[a]));
                for (a, b) in pairs() {
                    let is_supported = theirs.iter().any(|&digit| agree(mine[a], digit));

                    let rules = if is_swapped && !clauses.is_empty() {
                        ["they allow the pairs where `agree(other's digit, this digit)`, and must allow those where `agree(this digit, other's digit)`";
                            2]
                    } else if !is_supported {
                        ["the digit of `this` that is true there agrees with no digit of `other`, so it must be forbidden";
                            2]
                    } else {
                        [
                            "the two digits that are true there disagree",
                            "the two digits that are true there agree",
                        ]
                    };
                    check_line(&clauses, &values(a, b), agree(mine[a], theirs[b]), rules);
                }
                assert_eq!(
                    clauses.len(),
                    mine.len(),
                    "that is the number of clauses: there must be exactly one for each digit of `this`"
                );
            },
        );
    };
    let mut random = seeded(515);
    check(&[1, 2], &[1, 2], "this < other", &|a, b| a < b);
    for _ in 0..12 {
        let mut digits = || (1..=9).filter(|_| random.chance(50)).collect::<Vec<Digit>>();
        let (mine, theirs) = (digits(), digits());
        check(&mine, &theirs, "this < other", &|a, b| a < b);
        check(&mine, &theirs, "this >= other", &|a, b| a >= b);
        check(&mine, &theirs, "digits that differ by 1", &|a, b| a.abs_diff(b) == 1);
    }
}
