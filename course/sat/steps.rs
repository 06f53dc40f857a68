//! Chapter 5. Literals are written as in DIMACS. Each step starts with the smallest inputs, each
//! aimed at one mistake, and ends with seeded ones that are built around their answer.

mod encoding;
mod learning;

use backtracking::sat::dpll::{self, Status};
use backtracking::sat::{Assignment, Formula, Literal, Shown, Value};
use backtracking::search::{Event, Flow, GO_ON, Observer, STOP};

use crate::budget::within;
use crate::random::Random;
use crate::runner::{Chapter, Step, seeded, trying};

#[rustfmt::skip]
pub const CHAPTER: Chapter = Chapter { name: "sat", steps: &[
    Step { id: "5.1", function: "satisfies", points: 2, needs: &[], check: satisfies },
    Step { id: "5.2", function: "clause_status", points: 3, needs: &[], check: clause_status },
    Step { id: "5.3", function: "propagate_units", points: 4, needs: &["clause_status"], check: propagate_units },
    Step { id: "5.4", function: "extend_model", points: 6, needs: &["propagate_units", "clause_status"], check: extend_model },
    Step { id: "5.5", function: "backjump", points: 3, needs: &[], check: learning::backjump },
    Step { id: "5.6", function: "rewatch", points: 4, needs: &[], check: learning::rewatch },
    Step { id: "5.7", function: "take_causes", points: 3, needs: &[], check: learning::take_causes },
    Step { id: "5.8", function: "first_uip", points: 5, needs: &["take_causes"], check: learning::first_uip },
    Step { id: "5.9", function: "jump_level", points: 2, needs: &[], check: learning::jump_level },
    Step { id: "5.10", function: "fade", points: 2, needs: &[], check: learning::fade },
    Step { id: "5.11", function: "luby", points: 2, needs: &[], check: learning::luby },
    Step { id: "5.12", function: "forbid_pairs", points: 2, needs: &["satisfies"], check: encoding::forbid_pairs },
    Step { id: "5.13", function: "define_any", points: 2, needs: &["satisfies"], check: encoding::define_any },
    Step { id: "5.14", function: "encode_group", points: 3, needs: &["forbid_pairs", "satisfies"], check: encoding::encode_group },
    Step { id: "5.15", function: "require_support", points: 2, needs: &["satisfies"], check: encoding::require_support },
]};

fn literals(numbers: &[i32]) -> Vec<Literal> {
    numbers.iter().copied().map(Literal::from_number).collect()
}

fn sorted(literals: &[Literal]) -> Vec<Literal> {
    let mut literals = literals.to_vec();
    literals.sort();
    literals
}

fn assignment(variables: usize, true_ones: &[Literal]) -> Assignment {
    let mut assignment = Assignment::new(variables);
    true_ones.iter().for_each(|&literal| assignment.set(literal));
    assignment
}

/// A literal for each of so many variables, in any order and with any sign.
fn any_literals(count: usize, random: &mut Random) -> Vec<Literal> {
    random.permutation(count).into_iter().map(|v| Literal::new(v, random.chance(50))).collect()
}

/// About one in three of `literals`, negated.
fn some_negated(literals: &[Literal], random: &mut Random) -> Vec<Literal> {
    literals.iter().filter(|_| random.chance(30)).map(|&literal| !literal).collect()
}

fn formula_of(variables: usize, clauses: Vec<Vec<Literal>>) -> Formula {
    let mut formula = Formula::new(variables);
    clauses.into_iter().for_each(|clause| formula.add(clause));
    formula
}

fn show(formula: &Formula) -> String {
    let clauses: Vec<String> = formula.clauses().map(|clause| Shown(clause).to_string()).collect();
    if clauses.is_empty() { "no clause".into() } else { clauses.join(" and ") }
}

pub fn satisfies() {
    let check = |formula: &Formula, set: &[Literal], expected: bool, mistake: &str| {
        trying(format_args!("formula: {}\ntrue literals: {set:?}", show(formula)));
        assert_eq!(assignment(8, set).satisfies(formula), expected, "{mistake}");
    };
    let small = |clauses: &[&[i32]], set: &[i32], expected, mistake| {
        check(&Formula::from_numbers(clauses), &literals(set), expected, mistake);
    };
    small(&[&[1]], &[1], true, "the only literal is true");
    small(&[&[1]], &[-1], false, "the only literal is false");
    small(&[&[-1]], &[-1], true, "`value` already takes the literal's sign into account");
    small(&[&[1, 2]], &[-1, 2], true, "one true literal is enough for a clause");
    small(&[&[1], &[2]], &[1, -2], false, "every clause must hold, not just one");
    small(&[&[1]], &[], false, "a free literal is not true");
    small(&[], &[], true, "with no clause, there is none that fails");
    small(&[&[]], &[1], false, "an empty clause has no true literal");
    let mut random = seeded(51);
    for _ in 0..200 {
        let set = any_literals(8, &mut random);
        let mut clauses: Vec<_> = (0..5).map(|_| some_negated(&set[5..], &mut random)).collect();
        let spared = random.below(10);
        (0..5).filter(|&k| k != spared).for_each(|k| clauses[k].push(set[k]));
        check(&formula_of(8, clauses), &set, spared >= 5, "look at every clause and literal");
    }
}

pub fn clause_status() {
    let check = |clause: &[Literal], set: &[Literal], expected: Status| {
        trying(format_args!("clause: {}\ntrue literals: {set:?}", Shown(clause)));
        let came = dpll::clause_status(clause, &assignment(6, set));
        let mistake = match (came, expected) {
            (_, Status::Satisfied) => "a true literal settles it, even after free ones",
            (Status::Unit(_), Status::Unit(_)) => "give the free literal as the clause has it",
            (_, Status::Unit(_)) => "one literal is free and the others are false",
            (_, Status::Open) => "two free literals force nothing",
            (_, Status::Conflict) => "no literal is true, and none is free",
        };
        assert_eq!(came, expected, "{mistake}");
    };
    check(&literals(&[-1]), &[], Status::Unit(Literal::from_number(-1)));
    check(&literals(&[1, 2]), &[], Status::Open);
    check(&literals(&[1, 2, 3]), &literals(&[3]), Status::Satisfied);
    check(&[], &[], Status::Conflict);
    let mut random = seeded(52);
    for round in 0..300 {
        let mut clause = any_literals(6, &mut random);
        clause.truncate(1 + round / 50);
        let free = random.below(clause.len().min(3) + 1);
        let mut set: Vec<Literal> = clause[free..].iter().map(|&literal| !literal).collect();
        let mut expected = [Status::Conflict, Status::Unit(clause[0]), Status::Open][free.min(2)];
        if !set.is_empty() && random.chance(30) {
            (set[0], expected) = (!set[0], Status::Satisfied);
        }
        random.shuffle(&mut clause);
        check(&clause, &set, expected);
    }
}

pub fn propagate_units() {
    // With no list of literals, a conflict is expected: what is forced first is then up to you.
    let check =
        |formula: &Formula, set: &[Literal], expected: Option<&[Literal]>, mistake: &str| {
            trying(format_args!("formula: {}\ntrue literals: {set:?}", show(formula)));
            let (mut values, mut forced) = (assignment(12, set), set.to_vec());
            let conflict = dpll::propagate_units(formula, &mut values, &mut forced);
            assert!(forced.starts_with(set), "push on `forced`: keep what it already holds");
            assert_eq!(conflict.is_some(), expected.is_none(), "is there a conflict? {mistake}");
            let now: Vec<Literal> = values.literals().collect();
            assert_eq!(
                sorted(&forced),
                now,
                "each literal that you set goes on `forced`, and stays set"
            );
            if let Some(expected) = expected {
                assert_eq!(sorted(&forced[set.len()..]), sorted(expected), "{mistake}");
            }
            let all_false =
                conflict.into_iter().flatten().all(|&l| values.value(l) == Value::False);
            assert!(all_false, "return the clause whose literals are all false");
        };
    let small = |clauses: &[&[i32]], expected: Option<&[i32]>, mistake| {
        check(&Formula::from_numbers(clauses), &[], expected.map(literals).as_deref(), mistake);
    };
    let again = "a unit may make an earlier clause a unit: go round until nothing changes";
    small(&[&[1, 2]], Some(&[]), "an open clause forces nothing");
    small(&[&[-1]], Some(&[-1]), "a clause of one free literal is a unit");
    small(&[&[1], &[-1, 2]], Some(&[1, 2]), "one unit may make another");
    small(&[&[-1, 2], &[1]], Some(&[1, 2]), again);
    small(&[&[1], &[-1]], None, "a clause whose literals are all false is one");
    let mut random = seeded(53);
    for round in 0..200 {
        // Each literal of a chain is forced once those before it are true.
        let all = any_literals(12, &mut random);
        let (start, end) = (random.below(2), 2 + round / 25);
        let link =
            |k: usize| all[k.saturating_sub(2)..k].iter().map(|&l| !l).chain([all[k]]).collect();
        let mut clauses: Vec<Vec<Literal>> = (start..end).map(link).collect();
        clauses.push(vec![!all[0], all[10], all[11]]);
        let fails = random.chance(30);
        clauses.extend(fails.then(|| vec![!all[0], !all[end - 1]]));
        random.shuffle(&mut clauses);
        check(&formula_of(12, clauses), &all[..start], (!fails).then(|| &all[start..end]), again);
    }
}

/// Follows a search by its reports, and keeps its models.
struct Follower {
    standing: Vec<Literal>,
    models: Vec<Vec<Literal>>,
    dead_ends: usize,
    limit: usize,
}

impl Observer<Literal, Assignment> for Follower {
    fn see(&mut self, event: Event<'_, Literal, Assignment>) -> Flow {
        match event {
            Event::Choose(literal) | Event::Deduce(literal) => self.standing.push(literal),
            Event::Undo(literal) => {
                assert!(
                    self.standing.contains(&literal),
                    "{literal:?} is undone, but was not reported with `deduce` or `choose`, or is undone twice"
                );
                assert_eq!(Some(literal), self.standing.pop(), "undo the latest literal first");
            }
            Event::DeadEnd(_) => self.dead_ends += 1,
            Event::Solution(model) => {
                assert!(
                    self.models.len() < self.limit,
                    "the observer said STOP: hand it up with `?`"
                );
                let model_size = model.literals().count();
                assert_eq!(model_size, model.variables(), "a model leaves no variable free");
                self.models.push(model.literals().collect());
                return if self.models.len() < self.limit { GO_ON } else { STOP };
            }
            _ => {}
        }
        GO_ON
    }
}

/// So many pigeons, each in exactly one of so many holes, and no two together.
fn pigeons(pigeons: usize, holes: usize) -> Formula {
    let mut formula = Formula::new(pigeons * holes);
    let sits = |variable| Literal::new(variable, true);
    (0..pigeons).for_each(|p| formula.add((p * holes..(p + 1) * holes).map(sits)));
    for b in 0..pigeons * holes {
        let clashes = (0..b).filter(|a| a / holes == b / holes || a % holes == b % holes);
        clashes.for_each(|a| formula.add([!sits(a), !sits(b)]));
    }
    formula
}

pub fn extend_model() {
    let run = |formula: &Formula, name: &str, limit: usize, calls: u64| {
        trying(format_args!("formula: {name}\nvariables: {}, all free", formula.variables()));
        let mut values = Assignment::new(formula.variables());
        let mut follower = Follower { standing: vec![], models: vec![], dead_ends: 0, limit };
        let budget = within(calls, "propagate the units first, and stop at a conflict");
        let flow = dpll::extend_model(formula, &mut values, &mut (budget, &mut follower));
        (flow, values, follower)
    };
    let check = |formula: &Formula, name: &str, count: usize, calls: u64| {
        let (flow, values, mut follower) = run(formula, name, usize::MAX, calls);
        let left: Vec<Literal> = values.literals().collect();
        assert!(
            left.is_empty(),
            "it leaves {left:?} true: unset each literal that you set, the forced ones too, even after a model"
        );
        assert_eq!(follower.models.len(), count, "how many models? Try a literal and its negation");
        follower.models.sort();
        follower.models.dedup();
        assert_eq!(follower.models.len(), count, "how many different models?");
        assert_eq!(follower.standing, [], "report each literal that you unset, with `undo`");
        assert!(count > 0 || follower.dead_ends > 0, "report a conflict with `report_conflict`");
        assert_eq!(flow, GO_ON, "a search that saw everything returns GO_ON");
    };
    let small: [(&[&[i32]], usize); 6] = [
        (&[], 1),
        (&[&[1]], 1),
        (&[&[1], &[-1]], 0),
        (&[&[1, 2]], 3),
        (&[&[1, 2], &[1, -2], &[-1, 3], &[-1, -3]], 0),
        (&[&[-1, 2, 3], &[1, -2], &[-2, 3], &[2]], 1),
    ];
    for (clauses, count) in small {
        let formula = Formula::from_numbers(clauses);
        check(&formula, &show(&formula), count, 50);
    }
    check(&Formula::new(3), "no clause", 8, 50);
    let (flow, _, follower) =
        run(&Formula::from_numbers(&[&[1], &[2, 3]]), "(1) and (2 or 3)", 1, 50);
    assert_eq!(flow, STOP, "the observer said STOP: hand it up with `?`");
    assert_eq!(sorted(&follower.standing), follower.models[0], "report with `deduce` and `choose`");
    for (birds, holes, count, calls) in [(3, 3, 6, 40), (3, 5, 60, 400), (5, 4, 0, 200)] {
        check(&pigeons(birds, holes), &format!("{birds} pigeons in {holes} holes"), count, calls);
    }
}
