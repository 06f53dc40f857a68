//! Questions 4 and 5: dancing links, the search of question 3 in place and on the 1s alone.
//!
//! Each item is a node, the *head* of its column, and each 1 of the matrix is a node too. With
//! the items `a b c` and the options `a b`, `b c` and `c`:
//!
//! ```text
//!   root       a       b       c
//!    3  <--->  0 <---> 1 <---> 2      `open`: the primary items still to cover
//!              |       |       |
//!              3 ..... 4       |      `columns`: a ring for each item, through its head
//!                      5 ..... 6
//!                              7      a row's nodes have numbers that follow one another
//! ```
//!
//! Rows never change, so they need no links. To *cover* an item is to take it out of `open`, and
//! its rows out of every other column. The nodes remember where they were, so undoing is as cheap.

use super::rings::{Node, Rings};
use super::{Item, OptionId, Problem};
use crate::search::{Flow, GO_ON, Observer};

/// Which item a search tries to cover next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Branching {
    /// The first that is open, as on the plain matrix.
    First,
    /// The first of those with the fewest options.
    Fewest,
}

/// What never changes about a node: its column, its row, and where that row's nodes are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Place {
    item: u32,
    option: u32,
    row_end: u32,
    row_length: u32,
}

/// A problem in the course of a search.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Links<'a> {
    problem: &'a Problem,
    places: Vec<Place>,
    /// The primary items still to cover, in one ring with the [`root`](Self::root). A secondary
    /// item is alone in its ring: it is never branched on, and is covered like any other.
    pub open: Rings,
    /// For each item, a ring of its head, which has the item's number, and its rows' nodes.
    pub columns: Rings,
    /// For each item, how many rows its column has.
    pub sizes: Vec<u32>,
    /// The options selected so far.
    pub chosen: Vec<OptionId>,
}

impl<'a> Links<'a> {
    /// Question 4. The links of `problem`, with nothing covered.
    pub fn new(problem: &'a Problem) -> Self {
        let heads = problem.items().len();
        let mut open = Rings::new(heads + 1);
        for item in problem.items().filter(|&item| problem.is_primary(item)) {
            open.link_last(heads, item);
        }
        let mut columns = Rings::new(heads + problem.entries());
        let mut sizes = vec![0; heads];
        let mut places = Vec::with_capacity(heads + problem.entries());
        places.resize(heads, Place::default());
        for option in problem.options() {
            let row_length = problem.items_of(option).len() as u32;
            let row_end = places.len() as u32 + row_length;
            for &item in problem.items_of(option) {
                columns.link_last(item, places.len());
                sizes[item] += 1;
                places.push(Place {
                    item: item as u32,
                    option: option as u32,
                    row_end,
                    row_length,
                });
            }
        }
        Self { problem, places, open, columns, sizes, chosen: Vec::new() }
    }

    /// The node of `open` that is no item: the way into the ring.
    #[inline]
    pub fn root(&self) -> Node {
        self.sizes.len()
    }

    /// The item in whose column a node stands.
    #[inline]
    pub fn item_of(&self, node: Node) -> Item {
        self.places[node].item as Item
    }

    /// The other nodes of a node's row, going right and round. It borrows nothing, so the links
    /// may change while it runs.
    #[inline]
    pub fn others(&self, node: Node) -> impl DoubleEndedIterator<Item = Node> + use<> {
        let Place { row_end, row_length, .. } = self.places[node];
        let (end, length) = (row_end as Node, row_length as usize);
        (node + 1..node + length).map(move |other| if other < end { other } else { other - length })
    }

    /// Question 5. Takes `item` out of `open`, and each row of its column out of the *other*
    /// columns, whose `sizes` go down. Its own column stays whole.
    #[inline]
    pub fn cover_item(&mut self, item: Item) {
        // Exercise: unlink the item from `open`, then the other nodes of each of its rows
        self.open.unlink(item);
        let mut node = self.columns.next(item);
        while node != item {
            for other in self.others(node) {
                let column = self.item_of(other);
                self.columns.unlink(other);
                self.sizes[column] -= 1;
            }
            node = self.columns.next(node);
        }
    }

    /// Question 5. Undoes `cover_item(item)`, which is the latest cover still standing.
    #[inline]
    pub fn uncover_item(&mut self, item: Item) {
        // Exercise: relink all that cover_item unlinked, the last first
        let mut node = self.columns.previous(item);
        while node != item {
            for other in self.others(node) {
                let column = self.item_of(other);
                self.columns.relink(other);
                self.sizes[column] += 1;
            }
            node = self.columns.previous(node);
        }
        self.open.relink(item);
    }

    /// The open item with the fewest options, the first if several tie; `None` if none is open.
    #[inline]
    pub fn fewest_options(&self) -> Option<Item> {
        // Exercise: go round `open`, and return the first item of the least size
        let (mut best, mut least) = (None, u32::MAX);
        for item in self.open.after(self.root()) {
            if self.sizes[item] < least {
                (best, least) = (Some(item), self.sizes[item]);
                if least == 0 {
                    break; // Nothing beats a dead end.
                }
            }
        }
        best
    }

    /// The item to cover next, unless all are covered. It reports one with no option left.
    #[inline]
    pub fn next_item(
        &self,
        branching: Branching,
        observer: &mut impl Observer<OptionId, [OptionId]>,
    ) -> Option<Item> {
        let item = match branching {
            Branching::First => self.open.after(self.root()).next(),
            Branching::Fewest => self.fewest_options(),
        };
        item.inspect(|&item| self.report_if_empty(item, observer))
    }

    #[inline]
    pub(super) fn report_if_empty(
        &self,
        item: Item,
        observer: &mut impl Observer<OptionId, [OptionId]>,
    ) {
        if self.sizes[item] == 0 {
            observer.dead_end(format_args!("no option is left for {}", self.problem.name(item)));
        }
    }

    /// Chooses the option of `node`, whose own item is covered already: covers its other items,
    /// adds it to `chosen`, and reports the move.
    #[inline]
    pub fn select(&mut self, node: Node, observer: &mut impl Observer<OptionId, [OptionId]>) {
        let option = self.places[node].option as OptionId;
        match self.sizes[self.item_of(node)] {
            1 => observer.deduce(option),
            _ => observer.choose(option),
        }
        self.chosen.push(option);
        for other in self.others(node) {
            self.cover_item(self.item_of(other));
        }
    }

    /// Undoes `select(node)`, the last cover first.
    #[inline]
    pub fn deselect(&mut self, node: Node, observer: &mut impl Observer<OptionId, [OptionId]>) {
        for other in self.others(node).rev() {
            self.uncover_item(self.item_of(other));
        }
        self.chosen.pop();
        observer.undo(self.places[node].option as OptionId);
    }

    /// Question 5. Reports each solution that adds options to those already `chosen`, branching on
    /// `next_item`. Unless the observer stops it, the links end as they began.
    pub fn dance(
        &mut self,
        branching: Branching,
        observer: &mut impl Observer<OptionId, [OptionId]>,
    ) -> Flow {
        observer.call()?;
        // Exercise: cover the next item; select each of its rows, recurse, deselect; uncover
        let Some(item) = self.next_item(branching, observer) else {
            return observer.solution(&self.chosen);
        };
        self.cover_item(item);
        let mut node = self.columns.next(item);
        while node != item {
            self.select(node, observer); // Choose,
            self.dance(branching, observer)?; // recurse,
            self.deselect(node, observer); // undo.
            node = self.columns.next(node);
        }
        self.uncover_item(item);
        GO_ON
    }
}
