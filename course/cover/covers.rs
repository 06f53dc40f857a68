//! Exact covers whose answers are known, and the check of a search on them.
//!
//! A problem is spelt `ab|x: ax b`: the primary items, a letter each, then the secondary ones,
//! then the options.

use backtracking::cover::links::{Branching, Links};
use backtracking::cover::matrix::Matrix;
use backtracking::cover::{Kind, OptionId, Problem};
use backtracking::search::{Event, Flow, GO_ON, Observer, STOP};

use crate::budget::{Within, within};
use crate::random::Random;
use crate::runner::{seeded, trying};

/// The handout's matrix.
pub const HANDOUT: &str = "abcde: be ade bc ae c";

pub fn problem(spelling: &str) -> Problem {
    let (items, options) = spelling.split_once(':').unwrap();
    let (primary, secondary) = items.split_once('|').unwrap_or((items, ""));
    let mut problem = Problem::new();
    for (names, kind) in [(primary, Kind::Primary), (secondary, Kind::Secondary)] {
        names.chars().for_each(|name| _ = problem.add_item(name, kind).unwrap());
    }
    let number = |name| items.replace('|', "").find(name).unwrap();
    for option in options.split_whitespace() {
        problem.add_option(&option.chars().map(number).collect::<Vec<_>>()).unwrap();
    }
    problem
}

/// A problem with its numbers in sight.
pub fn show(spelling: &str) -> String {
    let problem = problem(spelling);
    let item = |k| {
        let kind = if problem.is_primary(k) { "" } else { " (secondary)" };
        format!("{k} {}{kind}", problem.name(k))
    };
    let options = spelling.split_once(':').unwrap().1.split_whitespace().enumerate();
    let options: Vec<String> = options.map(|(k, items)| format!("{k} {items}")).collect();
    let items: Vec<String> = problem.items().map(item).collect();
    format!("\n  items: {}\n  options: {}", items.join(", "), options.join(", "))
}

/// A problem of ten items whose first three options are a solution, and whose others each hold
/// one of its primary items at least.
pub fn planted(random: &mut Random) -> String {
    let mut letters: Vec<char> = "abcdefgh".chars().collect();
    random.shuffle(&mut letters);
    letters.insert(1, 'x');
    let mut options: Vec<String> = letters.chunks(3).map(String::from_iter).collect();
    for _ in 0..random.below(14) {
        let mut letters: Vec<char> = "abcdefghxy".chars().filter(|_| random.chance(25)).collect();
        random.shuffle(&mut letters);
        options.extend(letters.iter().any(|&name| name < 'x').then(|| String::from_iter(letters)));
    }
    format!("abcdefgh|xy: {}", options.join(" "))
}

/// The matrix of a problem, read off its spelling.
pub fn picture(spelling: &str) -> Matrix {
    let (items, options) = spelling.split_once(':').unwrap();
    let row = |option: &str| items.replace('|', "").chars().map(|c| option.contains(c)).collect();
    options.split_whitespace().map(row).collect()
}

/// Keeps a search's solutions, and checks that the moves which it reports lead to them.
pub struct Witness {
    budget: Within,
    moves: Vec<OptionId>,
    solutions: Vec<Vec<OptionId>>,
    limit: usize,
}

impl Observer<OptionId, [OptionId]> for Witness {
    fn see(&mut self, event: Event<'_, OptionId, [OptionId]>) -> Flow {
        self.budget.see(event)?;
        match event {
            Event::Choose(option) | Event::Deduce(option) => self.moves.push(option),
            Event::Undo(option) => {
                assert_eq!(Some(option), self.moves.pop(), "undo the latest move, and report both");
            }
            Event::Solution(options) => {
                let rule = "a solution is the moves standing: make, report and undo each one";
                assert_eq!(options, self.moves, "{rule}");
                assert!(
                    self.solutions.len() < self.limit,
                    "it goes on after STOP: hand it up with `?`"
                );
                self.solutions.push(options.to_vec());
                return if self.solutions.len() == self.limit { STOP } else { GO_ON };
            }
            _ => {}
        }
        GO_ON
    }
}

pub fn check_search(call: &str, search: impl Fn(&str, &mut Witness) -> Flow) {
    let solve = |spelling: &str, limit: usize| {
        trying(format_args!("{call}, with{}", show(spelling)));
        let budget = within(
            5_000,
            "does each loop move on, and each call branch on one item of what is left?",
        );
        let mut witness = Witness { budget, moves: Vec::new(), solutions: Vec::new(), limit };
        let flow = search(spelling, &mut witness);
        let stopped = witness.solutions.len() == limit;
        assert_eq!(flow, if stopped { STOP } else { GO_ON }, "STOP comes from the observer alone");
        assert!(stopped || witness.moves.is_empty(), "every move must be undone");
        witness.solutions.iter_mut().for_each(|solution| solution.sort());
        witness.solutions.sort();
        witness.solutions
    };
    let check = |spelling: &str, expected: &[&[OptionId]], mistake: &str| {
        assert_eq!(solve(spelling, usize::MAX), expected, "{mistake}");
    };
    check(":", &[&[]], "with no item left to cover, the options chosen are a solution");
    check("a:", &[], "an item with no option is a dead end");
    check("a: a", &[&[0]], "choose the only option, then recurse");
    check("a: a a", &[&[0], &[1]], "try every option of the item, not the first alone");
    check("ab: a b", &[&[0, 1]], "try the options of one item only, or solutions come twice");
    check("a|x: a", &[&[0]], "a secondary item need not be covered");
    check("ab|x: ax bx b", &[&[0, 2]], "a secondary item is held at most once");
    check(HANDOUT, &[&[1, 2]], "this is the handout's matrix");
    let subsets = "abcd: a b c d ab ac ad bc bd cd abc abd acd bcd abcd";
    assert_eq!(solve(subsets, usize::MAX).len(), 15, "four things have 15 partitions");
    assert_eq!(solve(subsets, 4).len(), 4, "the observer stops this search at 4 solutions");
    let dominoes = "abcdefghij: ab bc cd de fg gh hi ij af bg ch di ej";
    assert_eq!(solve(dominoes, usize::MAX).len(), 8, "dominoes tile a 2x5 board in 8 ways");
    let mut random = seeded(45);
    for _ in 0..60 {
        let solutions = solve(&planted(&mut random), usize::MAX);
        assert!(solutions.contains(&vec![0, 1, 2]), "[0, 1, 2] is missing from {solutions:?}");
        assert!(solutions.windows(2).all(|two| two[0] != two[1]), "a repeat in {solutions:?}");
    }
}

/// Checks the order of the options in the solutions, which tells the item that came first.
pub fn check_branching(spelling: &str, branching: Branching, expected: &[OptionId]) {
    trying(format_args!("dance({branching:?}), with{}", show(spelling)));
    let budget = within(100, "does each call branch on one item only?");
    let mut witness = Witness { budget, moves: Vec::new(), solutions: Vec::new(), limit: 9 };
    let _ = Links::new(&problem(spelling)).dance(branching, &mut witness);
    let found = witness.solutions;
    assert!(found.contains(&expected.into()), "no {expected:?} in {found:?}: obey `branching`");
}
