//! Steps 5.12 to 5.15: from rules to clauses, which are held to their truth tables.

use backtracking::puzzle::{Cell, Digit};
use backtracking::sat::sudoku::{self, Encoding};
use backtracking::sat::{Formula, Literal, at_most_one};

use super::{Clause, any_literals, hold, literals, numbers, show, sorted};
use crate::runner::{seeded, trying};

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

/// `mistakes` are those of allowing too much, and too little.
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
        trying(format_args!("forbid_pairs(formula, {given:?})"));
        let mut formula = Formula::new(count + 1);
        at_most_one::forbid_pairs(&mut formula, &literals(&given));
        assert_eq!(formula.variables(), count + 1, "add no variable");
        let clauses = clauses_of(&formula);
        for line in truth_table(count + 1) {
            let ones = given.iter().filter(|literal| line.contains(literal)).count();
            let mistakes = ["every pair needs its clause", "none true is fine, and so is one"];
            check_line(&clauses, &line, ones <= 1, mistakes);
        }
        assert_eq!(clauses.len(), (count * count - count) / 2, "one clause a pair");
    }
}

pub fn define_any() {
    let mut random = seeded(513);
    for (count, others) in [(1, 0), (2, 0), (0, 0), (2, 2), (3, 1), (4, 2), (6, 0)] {
        let mut given = any_literals(count + others, &mut random);
        given.truncate(count);
        let fresh = count + others + 1;
        trying(format_args!("define_any(formula, {given:?}), where the new variable is {fresh}"));
        let mut formula = Formula::new(count + others);
        let any = at_most_one::define_any(&mut formula, &literals(&given)).number();
        let mistake = "call `formula.fresh()` once, and return its literal";
        assert_eq!((any, formula.variables()), (fresh as i32, fresh), "{mistake}");
        let clauses = clauses_of(&formula);
        for line in truth_table(fresh) {
            let one_is_true = given.iter().any(|literal| line.contains(literal));
            let loose = if one_is_true {
                "the new variable must be true: each literal implies it"
            } else {
                "the new variable must be false: it implies one of them"
            };
            let mistakes = [loose, "the new variable has the right value here"];
            check_line(&clauses, &line, line.contains(&any) == one_is_true, mistakes);
        }
    }
}

pub fn encode_group() {
    let mut random = seeded(514);
    for (side, size) in [(2, 2), (3, 2), (3, 3), (4, 1), (4, 3), (4, 4), (5, 2)] {
        let places = &random.permutation(side * side)[..size];
        let group: Vec<Cell> =
            places.iter().map(|k| Cell { row: k / side, column: k % side }).collect();
        let names: Vec<String> = group.iter().map(Cell::to_string).collect();
        trying(format_args!("encode_group([{}]), on a {side}x{side} grid", names.join(", ")));
        let mut encoding = Encoding::without_rules(side);
        let mut clauses = clauses_of(&encoding.to_formula().unwrap());
        encoding.encode_group(&group);
        // Those that were there before only say that each cell holds one digit.
        clauses = clauses_of(&encoding.to_formula().unwrap())
            .into_iter()
            .filter(|c| !clauses.contains(c))
            .collect();
        assert!(
            clauses.iter().all(|clause| !clause.is_empty()),
            "it asks for at least one of no literal: digits go from 1 to `self.side`"
        );
        // Variable `side * k + d`, from 0, says that cell number `k` holds `d + 1`.
        for code in 0..side.pow(size as u32) {
            let digits: Vec<usize> = (0..size).map(|k| code / side.pow(k as u32) % side).collect();
            let held = |k| places.iter().position(|&place| place == k).map_or(0, |at| digits[at]);
            let came = hold(&clauses, &line(side.pow(3), |v| held(v / side) == v % side));
            let differ = (0..size).all(|k| !digits[..k].contains(&digits[k]));
            let shown: Vec<usize> = digits.iter().map(|digit| digit + 1).collect();
            let mistake = match differ {
                true => "a small group need not hold every digit",
                false => "a digit stands twice",
            };
            assert_eq!(came, differ, "may these cells hold {shown:?}?\n{mistake}");
        }
        for digit in (1..=side).filter(|_| size == side) {
            let wanted: Clause = places.iter().map(|k| (side * k + digit) as i32).collect();
            let mistake = "in a full group, each digit stands at least once";
            assert!(clauses.contains(&sorted(&wanted)), "no clause asks for {digit}\n{mistake}");
        }
    }
}

pub fn require_support() {
    let check = |mine: &[Digit],
                 theirs: &[Digit],
                 relation: &str,
                 agree: &dyn Fn(Digit, Digit) -> bool| {
        let all: Vec<(Digit, Literal)> =
            [mine, theirs].concat().into_iter().zip((1..).map(Literal::from_number)).collect();
        let (this, other) = all.split_at(mine.len());
        trying(format_args!(
            "require_support, for {relation}, with these (digit, literal):\nthis: {this:?}\nother: {other:?}"
        ));
        let mut formula = Formula::new(all.len());
        sudoku::require_support(&mut formula, this, other, agree);
        let clauses = clauses_of(&formula);
        for (a, b) in (0..mine.len()).flat_map(|a| (0..theirs.len()).map(move |b| (a, b))) {
            let line = line(all.len(), |v| v == a || v == mine.len() + b);
            let mistakes = [
                "these digits disagree; `agree` takes this cell's first, and a digit with no support needs its clause too",
                "these digits agree; `agree` takes this cell's first",
            ];
            check_line(&clauses, &line, agree(mine[a], theirs[b]), mistakes);
        }
        assert_eq!(clauses.len(), mine.len(), "one clause for each candidate of `this`");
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
