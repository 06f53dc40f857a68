//! Steps 5.12 to 5.15: from rules to clauses, which are held to their truth tables.

use backtracking::puzzle::{Cell, Digit, Relation};
use backtracking::sat::sudoku::{self, Encoding};
use backtracking::sat::{Formula, Literal, at_most_one};

use super::{any_literals, assignment, show, sorted};
use crate::runner::{seeded, trying};

/// Every way to give values to so many variables.
fn truth_table(variables: usize) -> impl Iterator<Item = Vec<Literal>> {
    let line =
        move |bits: u32| (0..variables).map(|v| Literal::new(v, bits >> v & 1 == 1)).collect();
    (0..1 << variables).map(line)
}

/// `mistakes` are those of allowing too much, and too little.
fn check_line(formula: &Formula, line: &[Literal], allowed: bool, mistakes: [&str; 2]) {
    let came = assignment(formula.variables(), line).satisfies(formula);
    let (verb, mistake) = if came { ("allow", mistakes[0]) } else { ("forbid", mistakes[1]) };
    assert!(
        came == allowed,
        "your clauses: {}\nthey {verb} the values {line:?}: {mistake}",
        show(formula)
    );
}

pub fn forbid_pairs() {
    let mut random = seeded(512);
    for count in [2, 3, 1, 0, 4, 6] {
        let mut given = any_literals(count + 1, &mut random);
        given.pop();
        trying(format_args!("forbid_pairs(formula, {given:?})"));
        let mut formula = Formula::new(count + 1);
        at_most_one::forbid_pairs(&mut formula, &given);
        assert_eq!(formula.variables(), count + 1, "add no variable");
        for line in truth_table(count + 1) {
            let ones = given.iter().filter(|literal| line.contains(literal)).count();
            let mistakes = ["every pair needs its clause", "none true is fine, and so is one"];
            check_line(&formula, &line, ones <= 1, mistakes);
        }
        assert_eq!(formula.clauses().len(), (count * count - count) / 2, "one clause a pair");
    }
}

pub fn define_any() {
    let mut random = seeded(513);
    for count in [1, 2, 0, 3, 5] {
        let given = any_literals(count, &mut random);
        trying(format_args!(
            "define_any(formula, {given:?}), where the new variable is {}",
            count + 1
        ));
        let mut formula = Formula::new(count);
        let any = at_most_one::define_any(&mut formula, &given);
        let mistake = "call `formula.fresh()` once, and return its literal";
        assert_eq!((any, formula.variables()), (Literal::new(count, true), count + 1), "{mistake}");
        for line in truth_table(count + 1) {
            let one_is_true = given.iter().any(|literal| line.contains(literal));
            let loose = if one_is_true {
                "the new variable must be true: each literal implies it"
            } else {
                "the new variable must be false: it implies one of them"
            };
            let mistakes = [loose, "the new variable has the right value here"];
            check_line(&formula, &line, line.contains(&any) == one_is_true, mistakes);
        }
    }
}

pub fn encode_group() {
    let mut random = seeded(514);
    for (side, size) in [(2, 2), (3, 2), (3, 3), (4, 3), (4, 4)] {
        let places = &random.permutation(side * side)[..size];
        let group: Vec<Cell> = places.iter().map(|k| Cell::new(k / side, k % side)).collect();
        let names: Vec<String> = group.iter().map(Cell::to_string).collect();
        trying(format_args!("encode_group([{}]), on a {side}x{side} grid", names.join(", ")));
        let mut encoding = Encoding::without_rules(side);
        encoding.encode_group(&group);
        let formula = encoding.to_formula().unwrap();
        assert!(
            formula.clauses().all(|clause| !clause.is_empty()),
            "it asks for at least one of no literal: digits go from 1 to `self.side`"
        );
        // Variable `side * k + d` says that cell number `k` holds `d + 1`.
        for code in 0..side.pow(size as u32) {
            let digits: Vec<usize> = (0..size).map(|k| code / side.pow(k as u32) % side).collect();
            let held = |k| places.iter().position(|&place| place == k).map_or(0, |at| digits[at]);
            let line: Vec<_> =
                (0..side.pow(3)).map(|v| Literal::new(v, held(v / side) == v % side)).collect();
            let differ = (0..size).all(|k| !digits[..k].contains(&digits[k]));
            let shown: Vec<usize> = digits.iter().map(|digit| digit + 1).collect();
            let mistake = if differ {
                "a small group need not hold every digit"
            } else {
                "a digit stands twice"
            };
            let came = assignment(formula.variables(), &line).satisfies(&formula);
            assert_eq!(came, differ, "may these cells hold {shown:?}? {mistake}");
        }
        for digit in (0..side).filter(|_| size == side) {
            let wanted: Vec<_> =
                places.iter().map(|k| Literal::new(side * k + digit, true)).collect();
            let found = formula.clauses().any(|clause| clause == sorted(&wanted));
            assert!(found, "no clause says that {} stands at least once", digit + 1);
        }
    }
}

pub fn require_support() {
    let candidates = |digits: &[Digit], first: usize| -> Vec<(Digit, Literal)> {
        digits.iter().zip(first..).map(|(&digit, v)| (digit, Literal::new(v, true))).collect()
    };
    let cells: [(&[Digit], &[Digit]); 2] = [(&[1, 2], &[1, 2]), (&[2, 5, 9], &[1, 5, 6, 8])];
    for (mine, theirs) in cells {
        for relation in Relation::ALL {
            let (this, other) = (candidates(mine, 0), candidates(theirs, mine.len()));
            trying(format_args!(
                "require_support, for this {} other, with these (digit, literal):\nthis: {this:?}\nother: {other:?}",
                relation.sign()
            ));
            let mut formula = Formula::new(mine.len() + theirs.len());
            sudoku::require_support(&mut formula, &this, &other, |a, b| relation.holds(a, b));
            for (&(a, left), &(b, right)) in
                this.iter().flat_map(|x| other.iter().map(move |y| (x, y)))
            {
                let value =
                    |&(_, l): &(Digit, Literal)| if l == left || l == right { l } else { !l };
                let line: Vec<Literal> = this.iter().chain(&other).map(value).collect();
                let mistakes = [
                    "these digits disagree; `agree` takes this cell's first, and a digit with no support needs its clause too",
                    "these digits agree; `agree` takes this cell's first",
                ];
                check_line(&formula, &line, relation.holds(a, b), mistakes);
            }
            assert_eq!(
                formula.clauses().len(),
                this.len(),
                "one clause for each candidate of `this`"
            );
        }
    }
}
