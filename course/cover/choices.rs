//! An input of a search for an exact cover, and its referee, for the steps and the replay.

use super::runner::Referee;

/// The most positions that the referee looks at. No input of a step comes near it.
const MOST_POSITIONS: usize = 5000;

/// Which search is under trial, and so which item it must branch on.
#[derive(Clone, Copy, PartialEq)]
pub enum Search {
    /// On the matrix, any one item will do.
    AlgorithmX,
    DanceFirst,
    DanceFewest,
}

/// An input, which may start half way down. A move is an option.
#[derive(Clone)]
pub struct Case {
    pub search: Search,
    /// The items of each option.
    pub options: Vec<Vec<usize>>,
    pub primary: Vec<usize>,
    /// The options that are chosen already.
    pub chosen: Vec<usize>,
    /// The options that may still be.
    pub rows: Vec<usize>,
}

impl Case {
    fn meet(&self, a: usize, b: usize) -> bool {
        self.options[a].iter().any(|item| self.options[b].contains(item))
    }

    /// The same, once `row` is chosen.
    pub fn after(&self, row: usize) -> Self {
        let rows = self.rows.iter().copied().filter(|&other| !self.meet(row, other)).collect();
        Self { rows, chosen: [&self.chosen[..], &[row]].concat(), ..self.clone() }
    }

    /// For each primary item that is left after these moves, the options that may cover it.
    fn columns(&self, moves: &[usize]) -> Vec<Vec<usize>> {
        let held: Vec<usize> =
            self.chosen.iter().chain(moves).flat_map(|&k| &self.options[k]).copied().collect();
        let mut rows = self.rows.clone();
        rows.retain(|&row| !self.options[row].iter().any(|item| held.contains(item)));
        let column =
            |item| rows.iter().copied().filter(|&row| self.options[row].contains(item)).collect();
        self.primary.iter().filter(|item| !held.contains(item)).map(column).collect()
    }

    /// Among these `columns`, the one that the search is to branch on.
    fn branch(&self, columns: Vec<Vec<usize>>) -> Option<Vec<usize>> {
        columns
            .into_iter()
            .min_by_key(|rows| if self.search == Search::DanceFewest { rows.len() } else { 0 })
    }

    /// The inputs of the recursive calls that it should make.
    pub fn next(&self) -> Vec<Self> {
        self.branch(self.columns(&[])).into_iter().flatten().map(|row| self.after(row)).collect()
    }

    /// The first words for `algorithm_x`, the second for `dance`.
    fn either(&self, matrix: &'static str, links: &'static str) -> &'static str {
        if self.search == Search::AlgorithmX { matrix } else { links }
    }
}

impl Referee for Case {
    type Move = usize;
    type Solution = [usize];

    fn number(&self, option: usize) -> usize {
        option
    }

    fn numbers(&self, options: &[usize], _: &[usize]) -> Vec<usize> {
        let added = options.strip_prefix(&self.chosen[..]);
        let lost =
            "a solution must begin with what `chosen` held before the call, in the same order";
        added.unwrap_or_else(|| panic!("it reports this solution: {options:?}\n{lost}")).to_vec()
    }

    fn show(&self, options: &[usize]) -> String {
        format!("{options:?}")
    }

    fn solutions(&self) -> Vec<Vec<usize>> {
        let (mut waiting, mut all) = (vec![Vec::new()], Vec::new());
        for _ in 0..MOST_POSITIONS {
            let Some(moves) = waiting.pop() else { break };
            match self.columns(&moves).into_iter().min_by_key(Vec::len) {
                None => all.push(moves),
                Some(rows) => waiting.extend(rows.iter().map(|&row| [&moves[..], &[row]].concat())),
            }
        }
        all
    }

    fn is_solution(&self, options: &[usize]) -> bool {
        let is_apart = |k: usize| options[..k].iter().all(|&other| !self.meet(options[k], other));
        let are_rows = options.iter().all(|option| self.rows.contains(option));
        are_rows && (0..options.len()).all(is_apart) && self.columns(options).is_empty()
    }

    fn objection(&self, standing: &[usize], tried: &[usize], made: usize) -> Option<&'static str> {
        if !self.rows.contains(&made) {
            return Some(self.either(
                "that row is not among those of `rest`",
                "that is none of the options that were left when the search began",
            ));
        } else if standing.last().is_some_and(|&last| last == made) {
            return Some(self.either(
                "the row just chosen is reported again: while it stands, each move must be among what `restrict` leaves",
                "the option just chosen is reported again: while it stands, later moves must avoid all its items, the one branched on too",
            ));
        } else if standing.iter().any(|&other| self.meet(made, other)) {
            return Some(
                "that option shares an item with one that is reported, with no `undo` since",
            );
        }
        let columns = self.columns(standing);
        let holds_all =
            |rows: &Vec<usize>| rows.contains(&made) && tried.iter().all(|row| rows.contains(row));
        if !columns.iter().any(holds_all) {
            return Some(match tried {
                [] => "that option holds no primary item: each move must cover one",
                _ => {
                    "that option and those tried before it have no primary item in common: a call must try the options of one primary item only"
                }
            });
        }
        let obeys = self.search == Search::AlgorithmX
            || self.branch(columns).as_ref().is_some_and(holds_all);
        (!obeys).then_some(
            "that option lacks the item that `branching` asks for, given the moves standing",
        )
    }

    fn flaw(&self, _: &[usize]) -> &'static str {
        "that is no solution: a primary item is in none of its options"
    }

    fn omission(&self, _: &[usize]) -> &'static str {
        "a solution is missing: every solution must be reported, for each option of the item branched on"
    }

    fn unreported(&self) -> &'static str {
        let is_secondary = |item: &usize| !self.primary.contains(item);
        match self.options.iter().flatten().any(is_secondary) {
            true => {
                "the moves reported leave no primary item, and that solution is not reported: it must be, whether secondary items are left or not"
            }
            false => "the moves reported leave no primary item, and that solution is not reported",
        }
    }

    fn leftover(&self) -> &'static str {
        "each solution, and `chosen` at the end, must hold just what `chosen` began with and the moves standing"
    }
}
