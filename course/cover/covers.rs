//! Exact covers as the steps keep them, and the referee of a search on one.
//!
//! A problem is spelt `ab|x: ax b`: the primary items, a letter each, then the secondary ones,
//! then the options.

use std::fmt;

use backtracking::cover::matrix::Matrix;
use backtracking::cover::{Item, Kind, OptionId, Problem};

use crate::audit::Referee;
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

/// Which search is under trial, and so which item it must branch on.
#[derive(Clone, Copy, PartialEq)]
pub enum Search {
    /// On the matrix, any one item will do.
    AlgorithmX,
    DanceFirst,
    DanceFewest,
}

/// An input of a search, which may start half way down.
pub struct Case {
    pub search: Search,
    pub cover: Cover,
    /// The options that are chosen already.
    pub chosen: Vec<OptionId>,
    /// The options that may still be.
    pub rows: Vec<OptionId>,
}

impl Case {
    /// The smallest problems, each aimed at one mistake, then seeded ones.
    pub fn all(search: Search) -> Vec<Self> {
        let small = [
            ":",
            "a:",
            "a: a",
            "a: a a",
            "ab: a b",
            "a|x: a",
            "ab|x: ax bx b",
            "abc: a a a b b c",
            HANDOUT,
            "abcd: a b c d ab ac ad bc bd cd abc abd acd bcd abcd",
            "abcdefghij: ab bc cd de fg gh hi ij af bg ch di ej",
        ];
        let mut cases =
            Vec::from(small.map(|spelling| Self::new(search, Cover::new(spelling), vec![])));
        let mut random = seeded(45);
        for round in 0..40 {
            // A search that only calls another, on the whole problem, fails the second half.
            let chosen = (round >= 20).then(|| random.below(3)).into_iter().collect();
            let mut case = Self::new(search, Cover::planted(&mut random), chosen);
            if search == Search::AlgorithmX && round >= 30 {
                case.rows.retain(|_| random.chance(85));
            }
            cases.push(case);
        }
        cases
    }

    fn new(search: Search, cover: Cover, chosen: Vec<OptionId>) -> Self {
        let fits = |&row: &OptionId| chosen.iter().all(|&other| !cover.meet(row, other));
        Self { search, rows: (0..cover.options.len()).filter(fits).collect(), cover, chosen }
    }

    /// For each primary item that is left after these moves, the options that may cover it.
    fn columns(&self, moves: &[OptionId]) -> Vec<Vec<OptionId>> {
        let mut rows = self.rows.clone();
        rows.retain(|&row| moves.iter().all(|&other| !self.cover.meet(row, other)));
        let column = |item| {
            rows.iter().copied().filter(|&row| self.cover.options[row].contains(&item)).collect()
        };
        let left = self.cover.left_by(&[&self.chosen, moves].concat());
        left.into_iter().filter(|&item| item < self.cover.primary).map(column).collect()
    }

    fn solutions_after(&self, moves: Vec<OptionId>) -> Vec<Vec<OptionId>> {
        let Some(rows) = self.columns(&moves).into_iter().min_by_key(Vec::len) else {
            return vec![moves];
        };
        rows.iter().flat_map(|&row| self.solutions_after([&moves[..], &[row]].concat())).collect()
    }

    /// The first words for `algorithm_x`, the second for `dance`.
    fn either(&self, matrix: &'static str, links: &'static str) -> &'static str {
        if self.search == Search::AlgorithmX { matrix } else { links }
    }
}

impl Referee for Case {
    type Move = OptionId;
    type Solution = [OptionId];

    fn number(&self, option: OptionId) -> usize {
        option
    }

    fn numbers(&self, options: &[OptionId], _: &[usize]) -> Vec<usize> {
        let added = options.strip_prefix(&self.chosen[..]);
        let lost = "an option that was chosen before the call is lost: go on from `chosen`";
        added.unwrap_or_else(|| panic!("it reports this solution: {options:?}\n{lost}")).to_vec()
    }

    fn show(&self, options: &[usize]) -> String {
        format!("{options:?}")
    }

    fn solutions(&self) -> Vec<Vec<usize>> {
        self.solutions_after(Vec::new())
    }

    fn objection(&self, standing: &[usize], tried: &[usize], made: usize) -> Option<&'static str> {
        if !self.rows.contains(&made) {
            return Some(self.either(
                "that row is not in `rest`: search only what is left, and write that search here",
                "that option is not in the links: search them as they are, and write that search here",
            ));
        }
        if standing.iter().any(|&other| self.cover.meet(made, other)) {
            return Some(self.either(
                "that row meets one that is chosen: give the recursive call what `restrict` leaves, and take rows from `rest`",
                "that option holds an item that is taken: call `cover_item` on the item before the loop on its column",
            ));
        }
        let columns = self.columns(standing);
        let holds_all = |rows: &Vec<OptionId>| {
            rows.contains(&made) && tried.iter().all(|row| rows.contains(row))
        };
        let branch = match self.search {
            _ if !columns.iter().any(holds_all) => {
                return Some("try the options of one primary item only, or solutions come twice");
            }
            Search::AlgorithmX => return None,
            Search::DanceFirst => columns.first(),
            Search::DanceFewest => columns.iter().min_by_key(|rows| rows.len()),
        };
        let obey = "it branches on another item than `next_item` gives: obey `branching`";
        (!branch.is_some_and(holds_all)).then_some(obey)
    }

    fn flaw(&self, _: &[usize]) -> &'static str {
        self.either(
            "a primary item is not covered: the search has a solution only when no primary column is left",
            "a primary item is not covered: `select` a row of each item that you cover, before you recurse",
        )
    }

    fn omission(&self, _: &[usize]) -> &'static str {
        self.either(
            "try every row of `rest` that has a 1 in the column",
            "try every row of the column, from the node after its head, and `deselect` each",
        )
    }

    fn unreported(&self) -> &'static str {
        "report a solution as soon as no primary item is left: a secondary one need not be covered"
    }

    fn leftover(&self) -> &'static str {
        self.either(
            "`chosen` is not as it was: to undo a row, pop it",
            "the links end changed: each cover needs its uncover, at a dead end too",
        )
    }
}
