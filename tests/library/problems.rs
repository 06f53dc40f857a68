//! Seeded exact cover problems, and an oracle that knows no algorithm.

use backtracking::cover::{Kind, OptionId, Problem};
use backtracking::support::random::Random;

/// One item in five is secondary. An option has up to `longest` items, and may have none.
pub fn random_problem(
    random: &mut Random,
    items: usize,
    options: usize,
    longest: usize,
) -> Problem {
    let mut problem = Problem::new();
    for item in 0..items {
        let kind = if random.chance(20) { Kind::Secondary } else { Kind::Primary };
        problem.add_item(item, kind).unwrap();
    }
    for _ in 0..options {
        let length = random.below(longest + 1).min(items);
        problem.add_option(&random.permutation(items)[..length]).unwrap();
    }
    problem
}

/// The solutions in order, by trying every set of the options that have a primary item.
pub fn every_solution(problem: &Problem) -> Vec<Vec<OptionId>> {
    let useful =
        |&option: &OptionId| problem.items_of(option).iter().any(|&k| problem.is_primary(k));
    let options: Vec<OptionId> = problem.options().filter(useful).collect();
    let members =
        |set: u32| (0..options.len()).filter(|k| set >> k & 1 == 1).map(|k| options[k]).collect();
    let mut solutions: Vec<Vec<OptionId>> = (0..1 << options.len()).map(members).collect();
    solutions.retain(|chosen| problem.is_exact_cover(chosen));
    solutions.sort();
    solutions
}
