//! The tuned method of `sat`, held to the plain solver and to counts that have a formula.

use std::collections::HashSet;

use backtracking::engines::sat::method::Method;
use backtracking::sat::{Assignment, Formula, Literal, cdcl};
use backtracking::search::{Counter, Event, Flow, GO_ON, Observer, OnSolution, STOP};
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
    method.count(formula, None, limit, &mut Counter::default()).unwrap()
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
            0 => random_clauses(&mut formula, 625, 3, &mut random),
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
fn a_long_clause_keeps_its_models() {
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

#[test]
fn a_projection_counts_the_distinct_values_that_the_plain_solver_s_models_give_it() {
    let mut random = Random::new(4);
    for round in 0..sized(200, 4000) {
        // The larger ones have conflicts between their models, and the last few have restarts.
        let variables = if round % 2000 >= 1990 { 150 } else { 3 + round % sized(10, 40) };
        let mut formula = Formula::new(variables);
        let least = if variables < 16 { 0 } else { (30 + variables / 12) * variables / 10 };
        random_clauses(&mut formula, least + random.below(variables.min(20)), 3, &mut random);
        random_clauses(&mut formula, random.below(4), 2, &mut random);
        let percent = random.below(130);
        let shown: Vec<bool> = (0..variables).map(|_| random.chance(percent)).collect();
        let mut seen: HashSet<Vec<Literal>> = HashSet::new();
        let mut models = 0;
        let mut keep = OnSolution(|model: &Assignment| {
            seen.insert(model.literals().filter(|it| shown[it.variable()]).collect());
            models += 1;
            if models < 10_000 { GO_ON } else { STOP }
        });
        // If there are too many to visit, there are at least as many as were seen.
        let limit = cdcl(&formula, &mut keep).is_break().then_some(seen.len() as u64);
        let counted = Method::Fast.count(&formula, Some(&shown), limit, &mut Counter::default());
        assert_eq!(counted.unwrap(), seen.len() as u128, "{formula:?} on {shown:?}");
    }
}

#[test]
#[ignore = "slow unless optimised"]
fn what_is_learnt_in_one_component_spoils_no_count_of_another() {
    let (mut random, mut satisfiable) = (Random::new(5), 0);
    for round in 0..300 {
        // Three blocks that share only the first four variables. For each of their values, the plain
        // solver counts each block alone.
        let size = if round % 30 == 0 { 90 } else { 24 };
        let (mut whole, mut products) = (Formula::new(4 + 3 * size), [1; 16]);
        for offset in [0, size, 2 * size] {
            let mut block = Formula::new(4 + size);
            random_clauses(&mut block, (36 + size / 20) * (4 + size) / 10, 3, &mut random);
            let moved = |it: &Literal| match it.variable() {
                0..4 => *it,
                variable => Literal::new(variable + offset, it.is_positive()),
            };
            block.clauses().for_each(|clause| whole.add(clause.iter().map(moved)));
            for (values, product) in products.iter_mut().enumerate() {
                let mut fixed = block.clone();
                (0..4).for_each(|k| fixed.add([Literal::new(k, values >> k & 1 == 1)]));
                *product *= count(Method::Cdcl, &fixed, None);
            }
        }
        assert_eq!(count(Method::Fast, &whole, None), products.iter().sum(), "round {round}");
        satisfiable += usize::from(products != [0; 16]);
    }
    assert!(satisfiable > 100, "{satisfiable}");
}

/// The count of the formula that has the clause `link(k)` for each `k`, and the calls it took.
fn chain(links: std::ops::Range<i32>, link: fn(i32) -> [i32; 2]) -> (u128, u64) {
    let (mut formula, mut work) = (Formula::default(), Counter::default());
    links.for_each(|k| formula.add(link(k).map(Literal::from_number)));
    (Method::Fast.count(&formula, None, None, &mut work).unwrap(), work.calls)
}

#[test]
fn chains_and_trees_are_cut_into_parts() {
    // The words of n bits with no two 0s in a row are Fibonacci's number n + 2.
    let (mut before, mut fibonacci) = (2, 3);
    for variables in 2..180 {
        let (models, calls) = chain(1..variables, |k| [k, k + 1]);
        assert!(models == fibonacci && calls < 100 * variables as u64, "{variables}: {calls}");
        (before, fibonacci) = (fibonacci, before + fibonacci);
    }
    let (models, calls) = chain(1..5000, |k| [-k, k + 1]);
    assert!(models == 5001 && calls < 50_000, "{models} in {calls} calls");
    // In a tree of 127 nodes, a root is true, or else its children are and theirs are free roots.
    let (_, tree) =
        (0..6).fold((1, 2), |(lower, tree): (u128, u128), _| (tree, tree.pow(2) + lower.pow(4)));
    let (models, calls) = chain(2..128, |k| [k / 2, k]);
    assert!(models == tree && calls < 10_000, "{models} in {calls} calls");
}

#[test]
fn the_command_counts_the_projection_that_the_file_asks_for() {
    let sat = |text: String, flags: &[&str]| feed("sat", &[&["-"], flags].concat(), &text);
    let file = |before: &str, after: &str| format!("{before}\np cnf 4 2\n1 2 0\n{after}\n-1 3 0\n");
    for (before, after, expected) in [
        ("", "", 8),
        ("c ind 1 2 0", "", 3),
        ("c ind 1 0", "c  ind\t4 4 0", 4),
        ("c t pmc", "c p show 1 3 0", 3),
        ("c p show 0", "", 1),
        ("c ind is short for independent", "c indices 1 2 0", 8),
    ] {
        assert_eq!(sat(file(before, after), &["--count"]).figure("solutions"), expected);
    }
    assert_eq!(sat(file("c ind 1 2 0", ""), &["--count", "--limit=2"]).figure("solutions"), 2);
    for (comment, method, cause) in [
        ("c ind 1 5 0", "fast", "line 1: in the projection, literal 5 is past"),
        ("c p show 1,2 0", "fast", "line 1: in the projection, `1,2` is not"),
        ("c p weight 1 0.3 0", "fast", "line 1: `c p weight`"),
        ("c ind 1 0", "cdcl", "only --method fast counts the projection"),
    ] {
        sat(file(comment, ""), &["--count", "--method", method]).assert_refused(&[cause]);
        assert_eq!(sat(file(comment, ""), &["--method", method]).code, 10);
    }
}
