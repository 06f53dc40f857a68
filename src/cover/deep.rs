//! Dancing links on a problem of any size.
//!
//! [`Links::dance`] recurses once for each option of a solution, and looks at every open item at
//! each call. With 200,000 items, that overflows the stack and takes quadratic time. So a large
//! problem gets the same search, event for event, with its stack in a vector and its items in a
//! *tournament*: a binary tree where each node holds the better of its two children.

use super::links::{Branching, Links};
use super::rings::Node;
use super::{Item, OptionId, Problem};
use crate::search::{Flow, GO_ON, Observer};

/// Up to here, recursion is shallow and looking at every item is cheap.
const FEW_ITEMS: usize = 1024;

/// Reports every solution of `problem`, by dancing links.
///
/// A move is an option's number, and a solution lists its options in the order of their choice.
/// The search branches on the first of the primary items that have the fewest options left.
pub fn search(problem: &Problem, observer: &mut impl Observer<OptionId, [OptionId]>) -> Flow {
    search_by(problem, Branching::Fewest, observer)
}

/// [`search`], with either way to branch.
#[doc(hidden)]
pub fn search_by(
    problem: &Problem,
    branching: Branching,
    observer: &mut impl Observer<OptionId, [OptionId]>,
) -> Flow {
    let mut links = Links::new(problem);
    if problem.items().filter(|&item| problem.is_primary(item)).count() <= FEW_ITEMS {
        links.dance(branching, observer)
    } else {
        Tournament::new(links, branching).search(observer)
    }
}

/// Links, and the open item that is best to branch on.
struct Tournament<'a> {
    links: Links<'a>,
    branching: Branching,
    /// Ranks, the least the best. Place `k` has the children `2k` and `2k + 1`; the second half
    /// is the items'.
    tree: Vec<u64>,
}

/// The rank of an item that is covered or secondary.
const OUT: u64 = u64::MAX;

impl<'a> Tournament<'a> {
    fn new(links: Links<'a>, branching: Branching) -> Self {
        let items = links.sizes.len();
        let mut tournament = Self { links, branching, tree: vec![OUT; 2 * items] };
        (0..items).for_each(|item| tournament.rank(item));
        tournament
    }

    fn search(&mut self, observer: &mut impl Observer<OptionId, [OptionId]>) -> Flow {
        // The selected rows: what the recursive calls would each remember.
        let mut path: Vec<Node> = Vec::new();
        loop {
            observer.call()?;
            let mut next = match self.winner() {
                Some(item) => {
                    self.links.report_if_empty(item, observer);
                    self.links.cover_item(item);
                    self.rank_around(item);
                    self.row_after(item, item)
                }
                None => {
                    observer.solution(&self.links.chosen)?;
                    None
                }
            };
            let node = loop {
                if let Some(node) = next {
                    break node;
                }
                let Some(last) = path.pop() else { return GO_ON };
                self.links.deselect(last, observer); // Undo, until a row is left to try.
                self.rank_row(last);
                next = self.row_after(self.links.item_of(last), last);
            };
            self.links.select(node, observer); // Choose, and go round where `dance` recurses.
            self.rank_row(node);
            path.push(node);
        }
    }

    /// The row after `node` in the column of `item`. After the last one, the item is uncovered.
    fn row_after(&mut self, item: Item, node: Node) -> Option<Node> {
        let next = self.links.columns.next(node);
        if next == item {
            self.links.uncover_item(item);
            self.rank_around(item);
        }
        (next != item).then_some(next)
    }

    fn winner(&self) -> Option<Item> {
        (self.tree[1] != OUT).then_some(self.tree[1] as u32 as Item)
    }

    /// Ranks again all that selecting or deselecting this row has changed.
    fn rank_row(&mut self, node: Node) {
        for other in self.links.others(node) {
            self.rank_around(self.links.item_of(other));
        }
    }

    /// Ranks again all that covering or uncovering this item has changed.
    fn rank_around(&mut self, item: Item) {
        self.rank(item);
        let mut node = self.links.columns.next(item);
        while node != item {
            for other in self.links.others(node) {
                self.rank(self.links.item_of(other));
            }
            node = self.links.columns.next(node);
        }
    }

    /// Plays an item's matches again, as far up as their winner changes.
    fn rank(&mut self, item: Item) {
        let before = self.links.open.previous(item);
        let is_open = before != item && self.links.open.next(before) == item;
        let mut rank = match self.branching {
            _ if !is_open => OUT,
            Branching::First => item as u64,
            Branching::Fewest => u64::from(self.links.sizes[item]) << 32 | item as u64,
        };
        let mut place = self.tree.len() / 2 + item;
        while place > 0 && self.tree[place] != rank {
            self.tree[place] = rank;
            rank = rank.min(self.tree[place ^ 1]);
            place /= 2;
        }
    }
}
