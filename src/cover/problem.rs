//! Items, options, and what makes a solution.

use std::fmt::{self, Display, Write};
use std::ops::Range;

/// An item's number, from 0. In the matrix, it is a column.
pub type Item = usize;

/// An option's number, from 0. In the matrix, it is a row.
pub type OptionId = usize;

/// The most items that a problem may have.
pub const MAX_ITEMS: usize = 2_000_000;

/// The most entries that a problem may have. An *entry* is one item of one option.
pub const MAX_ENTRIES: usize = 12_000_000;

/// How often a solution holds an item.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Exactly once.
    Primary,
    /// At most once.
    Secondary,
}

/// An exact cover problem.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Problem {
    kinds: Vec<Kind>,
    /// All the names end to end, and where each ends.
    names: String,
    name_ends: Vec<usize>,
    /// All the options end to end, and where each ends.
    entries: Vec<Item>,
    option_ends: Vec<usize>,
}

impl Problem {
    /// A problem with no item and no option.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds an item, and gives its number. Its name serves only to show it.
    pub fn add_item(&mut self, name: impl Display, kind: Kind) -> Result<Item, Refusal> {
        if self.kinds.len() == MAX_ITEMS {
            return Err(Refusal::TooManyItems);
        }
        let _ = write!(self.names, "{name}");
        self.name_ends.push(self.names.len());
        self.kinds.push(kind);
        Ok(self.kinds.len() - 1)
    }

    /// Adds an option, and gives its number. No search chooses one that has no primary item.
    pub fn add_option(&mut self, items: &[Item]) -> Result<OptionId, Refusal> {
        if self.entries.len() + items.len() > MAX_ENTRIES || self.options().len() == MAX_ENTRIES {
            return Err(Refusal::TooManyEntries);
        }
        let mut sorted = items.to_vec();
        sorted.sort_unstable();
        if let Some(&item) = sorted.last().filter(|&&item| item >= self.kinds.len()) {
            return Err(Refusal::UnknownItem(item));
        }
        if let Some(pair) = sorted.windows(2).find(|pair| pair[0] == pair[1]) {
            return Err(Refusal::RepeatedItem(pair[0]));
        }
        self.entries.extend(items);
        self.option_ends.push(self.entries.len());
        Ok(self.option_ends.len() - 1)
    }

    /// The numbers of its items.
    pub fn items(&self) -> Range<Item> {
        0..self.kinds.len()
    }

    /// The numbers of its options.
    pub fn options(&self) -> Range<OptionId> {
        0..self.option_ends.len()
    }

    /// How many entries it has: the 1s of its matrix.
    pub fn entries(&self) -> usize {
        self.entries.len()
    }

    /// Whether an item is primary. Like the next two, it panics on a number that is not in use.
    pub fn is_primary(&self, item: Item) -> bool {
        self.kinds[item] == Kind::Primary
    }

    /// An item's name.
    pub fn name(&self, item: Item) -> &str {
        &self.names[piece(&self.name_ends, item)]
    }

    /// The items that an option holds.
    pub fn items_of(&self, option: OptionId) -> &[Item] {
        &self.entries[piece(&self.option_ends, option)]
    }

    /// Whether the `chosen` options hold each primary item exactly once, and each secondary item
    /// at most once.
    pub fn is_exact_cover(&self, chosen: &[OptionId]) -> bool {
        // Exercise: count how often the options hold each item, then judge each count
        let mut times = vec![0_usize; self.items().len()];
        for &option in chosen {
            for &item in self.items_of(option) {
                times[item] += 1;
            }
        }
        self.items().all(|item| times[item] == 1 || times[item] == 0 && !self.is_primary(item))
    }
}

/// Where piece number `k` lies, among pieces laid end to end.
fn piece(ends: &[usize], k: usize) -> Range<usize> {
    k.checked_sub(1).map_or(0, |before| ends[before])..ends[k]
}

/// Why something cannot be stated as an exact cover.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Refusal {
    /// It has more than [`MAX_ITEMS`] items.
    TooManyItems,
    /// It has more than [`MAX_ENTRIES`] entries, or options.
    TooManyEntries,
    /// An option holds this item, which was never added.
    UnknownItem(Item),
    /// An option holds this item twice.
    RepeatedItem(Item),
    /// It is a Sudoku with sums or orders.
    Arithmetic,
}

impl Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooManyItems => write!(f, "over the exact cover's limit of {MAX_ITEMS} items"),
            Self::TooManyEntries => {
                write!(f, "over the exact cover's limit of {MAX_ENTRIES} entries")
            }
            Self::UnknownItem(item) => write!(f, "there is no item number {item}"),
            Self::RepeatedItem(item) => write!(f, "an option holds item number {item} twice"),
            Self::Arithmetic => f.write_str("an exact cover cannot state sums or orders"),
        }
    }
}

impl std::error::Error for Refusal {}
