//! Chapter 5. Literals are written as in DIMACS. Each step starts with the smallest inputs, and
//! ends with seeded ones that are built around their answer. A failure names the rule that the
//! result breaks, whichever input it came on.
//!
//! The steps reason on plain numbers, which become the student's types only for the call.

mod encoding;
mod learning;

pub use encoding::*;
pub use learning::*;

use backtracking::sat::dpll::{self, Status};
use backtracking::sat::{Assignment, Formula, Literal, Value};

use crate::audit::{Referee, audit};
use crate::random::Random;
use crate::runner::{TOO_MANY_CALLS, seeded, shrink, trial};

type Clause = Vec<i32>;

fn literals(numbers: &[i32]) -> Vec<Literal> {
    numbers.iter().copied().map(Literal::from_number).collect()
}

fn numbers(literals: &[Literal]) -> Vec<i32> {
    literals.iter().map(|literal| literal.number()).collect()
}

/// In the order of their variables.
fn sorted(numbers: &[i32]) -> Vec<i32> {
    let mut numbers = numbers.to_vec();
    numbers.sort_by_key(|number| number.abs());
    numbers
}

fn assignment(variables: usize, true_ones: &[i32]) -> Assignment {
    let mut assignment = Assignment::new(variables);
    literals(true_ones).into_iter().for_each(|literal| assignment.set(literal));
    assignment
}

/// The true literals among so many variables, in their order.
fn true_ones(assignment: &Assignment, variables: usize) -> Vec<i32> {
    let true_one = |variable| match assignment.value(Literal::from_number(variable)) {
        Value::True => Some(variable),
        Value::False => Some(-variable),
        Value::Free => None,
    };
    (1..=variables as i32).filter_map(true_one).collect()
}

/// A literal for each of so many variables, in any order and with any sign.
fn any_literals(count: usize, random: &mut Random) -> Vec<i32> {
    let order = random.permutation(count);
    order.into_iter().map(|v| (v as i32 + 1) * if random.chance(50) { 1 } else { -1 }).collect()
}

fn negated(numbers: &[i32]) -> Vec<i32> {
    numbers.iter().map(|number| -number).collect()
}

/// About one in three of `numbers`, negated.
fn some_negated(numbers: &[i32], random: &mut Random) -> Vec<i32> {
    negated(numbers).into_iter().filter(|_| random.chance(30)).collect()
}

fn owned(clauses: &[&[i32]]) -> Vec<Clause> {
    clauses.iter().map(|clause| clause.to_vec()).collect()
}

fn formula_of(variables: usize, clauses: &[Clause]) -> Formula {
    let mut formula = Formula::new(variables);
    clauses.iter().for_each(|clause| formula.add(literals(clause)));
    formula
}

/// Whether every clause has one of these true literals.
fn hold(clauses: &[Clause], set: &[i32]) -> bool {
    clauses.iter().all(|clause| clause.iter().any(|literal| set.contains(literal)))
}

fn shown(clause: &[i32]) -> String {
    format!("({})", clause.iter().map(i32::to_string).collect::<Vec<_>>().join(" or "))
}

fn show(clauses: &[Clause]) -> String {
    let clauses: Vec<String> = clauses.iter().map(|clause| shown(&sorted(clause))).collect();
    if clauses.is_empty() { "no clause".into() } else { clauses.join(" and ") }
}

/// Why `clauses` hold or fail, when the literals of `set` are true.
fn why(clauses: &[Clause], set: &[i32]) -> String {
    let has_a_true_one = |clause: &Clause| clause.iter().any(|literal| set.contains(literal));
    let rule = match clauses.iter().find(|clause| !has_a_true_one(clause)) {
        None if clauses.is_empty() => return "with no clause, there is none that fails".into(),
        None => return "each clause has a true literal, and one true literal is enough".into(),
        Some(clause) if clause.is_empty() => "an empty clause has no true literal",
        Some(clause) if worth(clause, set) != Worth::Conflict => "a free literal is not true",
        Some(_) if clauses.len() > 1 => "if even one clause fails, the answer must be false",
        Some(_) => "a clause whose literals are all false does not hold",
    };
    let failing = Vec::from_iter(clauses.iter().filter(|it| !has_a_true_one(it)).cloned());
    format!("no literal is true in {}\n{rule}", show(&failing))
}

pub fn satisfies() {
    let check = |clauses: &[Clause], set: &[i32]| {
        trial(format_args!("formula: {}\ntrue literals: {set:?}", show(clauses)), || {
            let came = assignment(8, set).satisfies(&formula_of(8, clauses));
            assert_eq!(came, hold(clauses, set), "{}", why(clauses, set));
        });
    };
    let small = |clauses: &[&[i32]], set: &[i32]| check(&owned(clauses), set);
    small(&[&[1]], &[1]);
    small(&[&[1]], &[-1]);
    small(&[&[-1]], &[-1]);
    small(&[&[1, 2]], &[-1, 2]);
    small(&[&[1], &[2]], &[1, -2]);
    small(&[&[1]], &[]);
    small(&[], &[]);
    small(&[&[]], &[1]);
    let mut random = seeded(51);
    for _ in 0..200 {
        let set = any_literals(8, &mut random);
        let mut clauses: Vec<_> = (0..5).map(|_| some_negated(&set[5..], &mut random)).collect();
        let spared = random.below(10);
        (0..5).filter(|&k| k != spared).for_each(|k| clauses[k].push(set[k]));
        check(&clauses, &set);
    }
}

/// The steps' own `Status`.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Worth {
    Satisfied,
    Conflict,
    Unit(i32),
    Open,
}

fn worth(clause: &[i32], set: &[i32]) -> Worth {
    let mut not_false = clause.iter().filter(|&&literal| !set.contains(&-literal));
    match (not_false.next(), not_false.next()) {
        _ if clause.iter().any(|literal| set.contains(literal)) => Worth::Satisfied,
        (None, _) => Worth::Conflict,
        (Some(&only), None) => Worth::Unit(only),
        _ => Worth::Open,
    }
}

pub fn clause_status() {
    let check = |clause: &[i32], set: &[i32], expected: Worth| {
        trial(format_args!("clause: {}\ntrue literals: {set:?}", shown(clause)), || {
            let came = match dpll::clause_status(&literals(clause), &assignment(6, set)) {
                Status::Satisfied => Worth::Satisfied,
                Status::Conflict => Worth::Conflict,
                Status::Unit(literal) => Worth::Unit(literal.number()),
                Status::Open => Worth::Open,
            };
            let mistake = match (came, expected) {
                (_, Worth::Satisfied) => "a literal is true, which settles it wherever it stands",
                (Worth::Unit(_), Worth::Unit(_)) => {
                    "`Unit` must hold the clause's free literal, with its sign"
                }
                (_, Worth::Unit(_)) => "one literal is free and the others are false",
                (_, Worth::Open) => "no literal is true, and two or more are free",
                (_, Worth::Conflict) => "no literal is true, and none is free",
            };
            assert_eq!(came, expected, "{mistake}");
        });
    };
    check(&[-1], &[], Worth::Unit(-1));
    check(&[1], &[1], Worth::Satisfied);
    check(&[1], &[-1], Worth::Conflict);
    check(&[1, 2], &[], Worth::Open);
    check(&[1, 2, 3], &[3], Worth::Satisfied);
    check(&[], &[], Worth::Conflict);
    let mut random = seeded(52);
    for round in 0..300 {
        let mut clause = any_literals(6, &mut random);
        clause.truncate(1 + round / 50);
        let free = random.below(clause.len().min(3) + 1);
        let mut set = negated(&clause[free..]);
        let mut expected = [Worth::Conflict, Worth::Unit(clause[0]), Worth::Open][free.min(2)];
        if !set.is_empty() && random.chance(30) {
            (set[0], expected) = (-set[0], Worth::Satisfied);
        }
        random.shuffle(&mut clause);
        check(&clause, &set, expected);
    }
}

/// `chain` is all that units force. With `None` they lead to a conflict, and what is forced before
/// it is up to the student.
fn check_propagation(clauses: &[Clause], set: &[i32], chain: Option<&[i32]>) {
    trial(
        format_args!("formula: {}\ntrue literals, also in `forced`: {set:?}", show(clauses)),
        || {
            let (formula, mut values, mut forced) =
                (formula_of(12, clauses), assignment(12, set), literals(set));
            let conflict = dpll::propagate_units(&formula, &mut values, &mut forced).map(numbers);
            let (forced, now) = (numbers(&forced), true_ones(&values, 12));
            let seen =
                format!("afterwards, `forced` is {forced:?} and the true literals are {now:?}");
            assert!(
                forced.starts_with(set),
                "{seen}\n`forced` must still start with what it held before"
            );
            let rule = if !now.iter().all(|literal| forced.contains(literal)) {
                "a literal is true and is not in `forced`, which must list them all"
            } else if !forced.iter().all(|literal| now.contains(literal)) {
                "a literal of `forced` is not true, and they all must be"
            } else {
                "a literal is in `forced` more than once"
            };
            assert!(sorted(&forced) == now, "{seen}\n{rule}");
            for literal in &forced[set.len()..] {
                let is_forced = chain.is_none_or(|chain| chain.contains(literal));
                assert!(is_forced, "{seen}\nit sets a literal that no unit forces");
            }
            if let Some(came) = conflict {
                let is_false = worth(&came, &now) == Worth::Conflict;
                assert!(
                    is_false && clauses.iter().any(|clause| sorted(clause) == came),
                    "{seen}\nit returns {}\nthe result must be a clause of the formula whose literals are all false after the call",
                    shown(&came)
                );
                return;
            }
            for clause in clauses {
                let rule = match (worth(clause, set), worth(clause, &now)) {
                    (_, Worth::Conflict) => {
                        "all the literals of that clause are false: it is a conflict"
                    }
                    (Worth::Unit(_), Worth::Unit(_)) => {
                        "that clause is a unit, whose literal must be set"
                    }
                    (_, Worth::Unit(_)) => {
                        "that clause became a unit on the way, and the call must leave no unit"
                    }
                    _ => continue,
                };
                panic!("{seen}\nit returns None, and leaves {}\n{rule}", shown(&sorted(clause)));
            }
        },
    );
}

pub fn propagate_units() {
    let small = |clauses: &[&[i32]], chain| check_propagation(&owned(clauses), &[], chain);
    small(&[&[1, 2]], Some(&[]));
    small(&[&[-1]], Some(&[-1]));
    small(&[&[1], &[-1, 2]], Some(&[1, 2]));
    small(&[&[-1, 2], &[1]], Some(&[1, 2]));
    small(&[&[1], &[-1]], None);
    // A conflict with no unit before it.
    check_propagation(&[vec![1]], &[-1], None);
    let mut random = seeded(53);
    for round in 0..200 {
        // Each literal of a chain is forced once those before it are true.
        let all = any_literals(12, &mut random);
        let (start, end) = (random.below(2), 2 + round / 25);
        let link = |k: usize| [negated(&all[k.saturating_sub(2)..k]), vec![all[k]]].concat();
        let mut clauses: Vec<Clause> = (start..end).map(link).collect();
        clauses.push(vec![-all[0], all[10], all[11]]);
        let fails = random.chance(30);
        clauses.extend(fails.then(|| vec![-all[0], -all[end - 1]]));
        random.shuffle(&mut clauses);
        check_propagation(&clauses, &all[..start], (!fails).then(|| &all[start..end]));
    }
}

/// An input of `extend_model`. As a move, a literal goes by its number plus that of the variables.
#[derive(Clone)]
struct Case {
    variables: usize,
    clauses: Vec<Clause>,
    /// The literals that are true from the start.
    given: Vec<i32>,
}

impl Case {
    /// So many pigeons, each in exactly one of so many holes, and no two together.
    fn pigeons(pigeons: i32, holes: i32) -> Self {
        let mut clauses: Vec<Clause> =
            (0..pigeons).map(|p| (p * holes + 1..=(p + 1) * holes).collect()).collect();
        for b in 0..pigeons * holes {
            let clashes = (0..b).filter(|a| a / holes == b / holes || a % holes == b % holes);
            clauses.extend(clashes.map(|a| vec![-a - 1, -b - 1]));
        }
        Self { variables: (pigeons * holes) as usize, clauses, given: Vec::new() }
    }

    fn literal(&self, number: usize) -> i32 {
        number as i32 - self.variables as i32
    }

    fn moves(&self, set: &[i32]) -> Vec<usize> {
        let made = set.iter().filter(|literal| !self.given.contains(literal));
        made.map(|literal| (literal + self.variables as i32) as usize).collect()
    }

    /// The models that extend `set`, which has a literal of each of the first variables.
    fn models_after(&self, set: Vec<i32>) -> Vec<Vec<usize>> {
        let is_false =
            |&literal: &i32| set.get(literal.unsigned_abs() as usize - 1) == Some(&-literal);
        if self.given.iter().any(is_false) || self.clauses.iter().any(|c| c.iter().all(is_false)) {
            return Vec::new();
        } else if set.len() == self.variables {
            return vec![self.moves(&set)];
        }
        let next = set.len() as i32 + 1;
        [next, -next].map(|literal| self.models_after([&set[..], &[literal]].concat())).concat()
    }
}

impl Referee for Case {
    type Move = Literal;
    type Solution = Assignment;

    fn number(&self, literal: Literal) -> usize {
        (literal.number() + self.variables as i32) as usize
    }

    fn numbers(&self, model: &Assignment, _: &[usize]) -> Vec<usize> {
        self.moves(&true_ones(model, self.variables))
    }

    fn show(&self, moves: &[usize]) -> String {
        format!("{:?}", moves.iter().map(|&made| self.literal(made)).collect::<Vec<_>>())
    }

    fn solutions(&self) -> Vec<Vec<usize>> {
        self.models_after(Vec::new())
    }

    fn objection(&self, standing: &[usize], _: &[usize], made: usize) -> Option<&'static str> {
        let (mut set, made) = (self.given.clone(), self.literal(made));
        set.extend(standing.iter().map(|&earlier| self.literal(earlier)));
        let worths = self.clauses.iter().map(|clause| worth(clause, &set));
        let urgent: Vec<Worth> =
            worths.filter(|w| matches!(w, Worth::Conflict | Worth::Unit(_))).collect();
        if self.given.iter().any(|given| given.abs() == made.abs()) {
            Some(
                "that variable had a value before the search began, so it must not be reported as a move",
            )
        } else if set.contains(&made) {
            Some("that literal stands already, and is reported again")
        } else if set.contains(&-made) {
            Some("that literal's negation was reported, with no `undo` of it since")
        } else if urgent.is_empty() || urgent.contains(&Worth::Unit(made)) {
            None
        } else if urgent.contains(&Worth::Conflict) {
            Some(
                "with the moves that stand, a clause is false, and that literal is not forced: a choice must not follow a conflict",
            )
        } else {
            Some(
                "with the moves that stand, a unit is waiting, and that is not its literal: the next move reported must be a unit's literal",
            )
        }
    }

    fn flaw(&self, moves: &[usize]) -> &'static str {
        if self.given.len() + moves.len() < self.variables {
            "that is no model: a variable is still free"
        } else {
            "that is no model: a clause is false"
        }
    }

    fn leftover(&self) -> &'static str {
        "the assignment does not match the reports: it must be the one given, plus the literals reported and not undone"
    }
}

impl Case {
    fn text(&self) -> String {
        let Self { variables, clauses, given } = self;
        format!("formula: {}\nvariables: {variables}\ntrue literals: {given:?}", show(clauses))
    }

    /// The same case, with a clause less. With many variables, that could leave too many models.
    fn smaller(&self) -> Vec<Self> {
        let mut all = vec![self.clone(); self.clauses.len()];
        all.iter_mut().enumerate().for_each(|(rank, case)| _ = case.clauses.remove(rank));
        all.retain(|case| case.variables <= 7);
        all
    }

    fn check(&self) {
        let Self { variables, clauses, given } = self;
        let formula = formula_of(*variables, clauses);
        let dead_ends = audit(self, (10_000, TOO_MANY_CALLS), |observer| {
            let mut values = assignment(*variables, given);
            let flow = dpll::extend_model(&formula, &mut values, observer);
            (flow, true_ones(&values, *variables) == sorted(given))
        });
        assert!(
            dead_ends > 0 || !self.solutions().is_empty(),
            "it reports no conflict: with no model, the search must reach `report_conflict` at least once"
        );
    }
}

pub fn extend_model() {
    let check = |case: Case| shrink(case, Case::text, Case::smaller, Case::check);
    let small: [(usize, &[&[i32]]); 8] = [
        (0, &[]),
        (1, &[&[1]]),
        (1, &[&[1], &[-1]]),
        (1, &[]),
        (2, &[&[1, 2]]),
        (3, &[&[1], &[2, 3]]),
        (3, &[&[1, 2], &[1, -2], &[-1, 3], &[-1, -3]]),
        (3, &[&[-1, 2, 3], &[1, -2], &[-2, 3], &[2]]),
    ];
    for (variables, clauses) in small {
        check(Case { variables, clauses: owned(clauses), given: Vec::new() });
    }
    check(Case::pigeons(3, 3));
    check(Case::pigeons(4, 3));
    let mut random = seeded(54);
    for round in 0..40 {
        // A search that only calls another, on the whole formula, fails once a literal is given.
        let mut some = |count| any_literals(7, &mut random)[..count].to_vec();
        let clauses = (0..10 + round % 10).map(|k| some(2 + usize::from(k > 3))).collect();
        check(Case { variables: 7, clauses, given: some(round / 14) });
    }
}
