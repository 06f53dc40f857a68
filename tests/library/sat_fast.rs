//! The tuned method of `sat`, held to the plain solver and to counts that have a formula.

use backtracking::engines::sat::method::Method;
use backtracking::sat::{Assignment, Formula, Literal};
use backtracking::search::{Counter, Event, Flow, GO_ON, Observer};
use backtracking::support::random::Random;

use crate::common::{feed, run, sized};

/// Clauses of `length` variables.
fn random_clauses(formula: &mut Formula, clauses: usize, length: usize, random: &mut Random) {
    for _ in 0..clauses {
        let variables = random.permutation(formula.variables());
        formula.add(variables[..length].iter().map(|&v| Literal::new(v, random.chance(50))));
    }
}

/// Colours for the vertices of a random graph, so that neighbours differ. With `sign` false, each
/// variable means the opposite.
fn colouring(vertices: usize, colours: usize, sign: bool, random: &mut Random) -> Formula {
    let has = |vertex: usize, colour: usize| Literal::new(vertex * colours + colour, sign);
    let mut formula = Formula::new(vertices * colours);
    for vertex in 0..vertices {
        formula.add((0..colours).map(|colour| has(vertex, colour)));
        for other in (0..vertex).filter(|_| random.chance(50)) {
            (0..colours).for_each(|c| formula.add([!has(vertex, c), !has(other, c)]));
        }
    }
    formula
}

/// Counts conflicts, and those that come after the walk's advice.
#[derive(Default)]
struct Follower {
    conflicts: u64,
    advised_at: Option<u64>,
}

impl Observer<Literal, Assignment> for Follower {
    fn see(&mut self, event: Event<'_, Literal, Assignment>) -> Flow {
        match event {
            Event::DeadEnd(_) => self.conflicts += 1,
            Event::Remark(words) if words.to_string().contains("walk") => {
                self.advised_at = Some(self.conflicts);
            }
            _ => {}
        }
        GO_ON
    }
}

/// Solves `formula`, checks the model, and says whether the walk found it.
fn walks_to_a_model(formula: &Formula) -> Option<bool> {
    let mut follower = Follower::default();
    let model = Method::Fast.first_model(formula, &mut follower);
    assert!(model.as_ref().is_none_or(|model| model.satisfies(formula)));
    // If the walk's values are truly a model, the solver meets no conflict on its way there.
    assert!(follower.advised_at.is_none_or(|then| then == follower.conflicts && model.is_some()));
    model.map(|_| follower.advised_at.is_some())
}

fn count(method: Method, formula: &Formula, limit: Option<u64>) -> u128 {
    method.count(formula, limit, &mut Counter::default()).unwrap()
}

#[test]
fn it_counts_as_many_models_as_dpll_visits() {
    let mut random = Random::new(1);
    for round in 0..sized(400, 30_000) {
        let mut formula = Formula::new(3 + round % sized(8, 12));
        for length in [1, 2, 3] {
            let clauses = random.below(length * length * formula.variables() / 4 + 2);
            random_clauses(&mut formula, clauses >> random.below(3), length, &mut random);
        }
        if random.chance(10) {
            formula.add([Literal::new(1, true), Literal::new(1, false), Literal::new(2, true)]);
        }
        let limit = random.chance(30).then(|| 1 + random.below(40) as u64);
        let expected = count(Method::Dpll, &formula, limit);
        assert_eq!(count(Method::Fast, &formula, limit), expected, "{formula:?}");
    }
}

#[test]
#[ignore = "slow unless optimised"]
fn it_agrees_with_the_plain_solver_through_restarts() {
    let mut random = Random::new(2);
    let mut outcomes = [0; 3];
    for round in 0..90 {
        let mut formula = Formula::new(150);
        match round % 3 {
            0 => random_clauses(&mut formula, 635, 3, &mut random),
            1 => formula = colouring(28, 6, round % 2 == 0, &mut random),
            _ => {
                random_clauses(&mut formula, 590, 3, &mut random);
                random_clauses(&mut formula, 15, 2, &mut random);
                random_clauses(&mut formula, 1, 1, &mut random);
            }
        }
        let (walked, models) =
            (walks_to_a_model(&formula), count(Method::Cdcl, &formula, Some(3000)));
        assert_eq!(walked.is_some(), models > 0);
        assert_eq!(count(Method::Fast, &formula, Some(3000)), models);
        outcomes[walked.map_or(0, |walked| 1 + usize::from(walked))] += 1;
    }
    assert!(outcomes.iter().all(|&count| count >= 3), "none, solver, walk: {outcomes:?}");
}

#[test]
#[ignore = "slow unless optimised"]
fn the_walk_solves_what_the_plain_solver_cannot() {
    let mut random = Random::new(3);
    let mut three = Formula::new(2000);
    random_clauses(&mut three, 8200, 3, &mut random);
    let mut five = Formula::new(300);
    random_clauses(&mut five, 5400, 5, &mut random);
    let graphs = [true, false].map(|sign| colouring(125, 18, sign, &mut random));
    for formula in [three, five].iter().chain(&graphs) {
        assert_eq!(walks_to_a_model(formula), Some(true));
    }
}

#[test]
fn a_long_clause_is_cut_and_keeps_its_models() {
    // All its variables but the last 100 are false, so any of those may be true, but one must.
    let mut formula = Formula::new(sized(5000, 150_000));
    formula.add((0..formula.variables()).map(|variable| Literal::new(variable, true)));
    (100..formula.variables())
        .for_each(|variable| formula.add([Literal::new(variable - 100, false)]));
    let model = Method::Fast.first_model(&formula, &mut Counter::default()).unwrap();
    assert!(model.satisfies(&formula) && model.variables() == formula.variables());
    assert_eq!(count(Method::Fast, &formula, None), (1 << 100) - 1);
}

#[test]
fn the_command_counts_without_visiting_and_refuses_past_128_bits() {
    let count = |text: &str| feed("sat", &["-", "--count"], text);
    assert_eq!(count("p cnf 127 0\n").figure("solutions"), 1 << 127);
    count("p cnf 128 0\n").assert_refused(&["128 bits"]);
    assert_eq!(count("p cnf 500 3\n1 2 0\n3 0\n-3 0\n").out, "solutions: 0\n");
    let pairs: String = (1..=60).map(|k| format!("{} {} 0\n", 2 * k - 1, 2 * k)).collect();
    assert_eq!(count(&format!("p cnf 120 60\n{pairs}")).figure("solutions"), 3_u128.pow(60));
    // Either 1 is true and the other 99 are free, or it is false and they are all true.
    let star: String = (2..=100).map(|k| format!("1 {k} 0\n")).collect();
    assert_eq!(count(&format!("p cnf 100 99\n{star}")).figure("solutions"), (1 << 99) + 1);
    run("sat", &["--method", "fast", "--steps"]).assert_refused(&["--method fast goes without"]);
}
