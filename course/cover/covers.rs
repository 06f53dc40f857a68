//! Exact covers as the steps keep them.
//!
//! A problem is spelt `ab|x: ax b`: the primary items, a letter each, then the secondary ones,
//! then the options.

use std::fmt;

use backtracking::cover::matrix::Matrix;
use backtracking::cover::{Item, Kind, OptionId, Problem};

use crate::choices::{Case, Search};
use crate::random::Random;
use crate::runner::seeded;

/// The handout's matrix.
pub const HANDOUT: &str = "abcde: be ade bc ae c";

/// A problem, read off its spelling.
pub struct Cover {
    names: Vec<char>,
    /// The items below this number are primary.
    pub primary: usize,
    pub options: Vec<Vec<Item>>,
}

impl Cover {
    pub fn new(spelling: &str) -> Self {
        let (items, options) = spelling.split_once(':').unwrap();
        let names = items.replace('|', "");
        let option = |word: &str| word.chars().map(|name| names.find(name).unwrap()).collect();
        Self {
            names: names.chars().collect(),
            primary: items.find('|').unwrap_or(items.len()),
            options: options.split_whitespace().map(option).collect(),
        }
    }

    /// A problem of ten items whose first three options are a solution, and whose others each
    /// hold one of its primary items at least.
    pub fn planted(random: &mut Random) -> Self {
        let mut letters: Vec<char> = "abcdefgh".chars().collect();
        random.shuffle(&mut letters);
        letters.insert(1, 'x');
        let mut options: Vec<String> = letters.chunks(3).map(String::from_iter).collect();
        for _ in 0..random.below(20) {
            let mut letters: Vec<char> =
                "abcdefghxy".chars().filter(|_| random.chance(20)).collect();
            random.shuffle(&mut letters);
            options
                .extend(letters.iter().any(|&name| name < 'x').then(|| String::from_iter(letters)));
        }
        Self::new(&format!("abcdefgh|xy: {}", options.join(" ")))
    }

    /// How many items it has.
    pub fn items(&self) -> usize {
        self.names.len()
    }

    /// The same, as the student's code takes it.
    pub fn problem(&self) -> Problem {
        let mut problem = Problem::new();
        for (item, name) in self.names.iter().enumerate() {
            let kind = if item < self.primary { Kind::Primary } else { Kind::Secondary };
            problem.add_item(name, kind).unwrap();
        }
        self.options.iter().for_each(|items| _ = problem.add_option(items).unwrap());
        problem
    }

    pub fn matrix(&self) -> Matrix {
        let row = |items: &Vec<Item>| (0..self.items()).map(|item| items.contains(&item)).collect();
        self.options.iter().map(row).collect()
    }

    /// Whether two options have an item in common.
    pub fn meet(&self, a: OptionId, b: OptionId) -> bool {
        self.options[a].iter().any(|item| self.options[b].contains(item))
    }

    /// The items that none of the `chosen` options holds.
    pub fn left_by(&self, chosen: &[OptionId]) -> Vec<Item> {
        let is_held =
            |item: &Item| chosen.iter().any(|&option| self.options[option].contains(item));
        (0..self.items()).filter(|item| !is_held(item)).collect()
    }
}

/// A problem shows with its numbers in sight.
impl fmt::Display for Cover {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let item = |k: Item| match self.names[k] {
            name if k < self.primary => format!("{k} {name}"),
            name => format!("{k} {name} (secondary)"),
        };
        let option = |(k, items): (OptionId, &Vec<Item>)| {
            format!("{k} {}", String::from_iter(items.iter().map(|&item| self.names[item])))
        };
        let items: Vec<String> = (0..self.items()).map(item).collect();
        let options: Vec<String> = self.options.iter().enumerate().map(option).collect();
        write!(f, "\n  items: {}\n  options: {}", items.join(", "), options.join(", "))
    }
}

/// The inputs of a search: the smallest problems, then seeded ones.
pub fn cases(search: Search) -> Vec<(Cover, Case)> {
    let whole = |cover: Cover| {
        let (options, primary) = (cover.options.clone(), (0..cover.primary).collect());
        let rows = (0..options.len()).collect();
        (cover, Case { search, options, primary, chosen: Vec::new(), rows })
    };
    let small = [
        ":",
        "a:",
        "a: a",
        "a: a a",
        "ab: a b",
        "a|x: a ax",
        "ab|x: ax bx b",
        "abc: a a a b b c",
        HANDOUT,
        "abcd: a b c d ab ac ad bc bd cd abc abd acd bcd abcd",
        "abcdefghij: ab bc cd de fg gh hi ij af bg ch di ej",
    ];
    let (mut cases, mut random) = (Vec::from(small.map(Cover::new).map(whole)), seeded(45));
    for round in 0..40 {
        // A search that only calls another, on the whole problem, fails the second half.
        let first = (round >= 20).then(|| random.below(3));
        let (cover, mut case) = whole(Cover::planted(&mut random));
        first.into_iter().for_each(|row| case = case.after(row));
        if search == Search::AlgorithmX && round >= 30 {
            case.rows.retain(|_| random.chance(85));
        }
        cases.push((cover, case));
    }
    cases
}
