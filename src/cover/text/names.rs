//! Finding an item by its name.
//!
//! A `HashMap` would own a copy of each name, and with a million items most of the time went into
//! making, moving and freeing those. This table holds numbers, and leaves the names in the problem.

use std::hash::{BuildHasher, RandomState};

use crate::cover::{Item, Problem};

/// An item, with a part of its name's hash.
type Slot = Option<(u32, u32)>;

/// The items of one problem, by name.
#[derive(Default)]
pub(super) struct Names {
    /// An item is in the first slot, from the one that its hash names, that no other had taken.
    /// Half of the slots at least are empty.
    slots: Vec<Slot>,
    hasher: RandomState,
}

impl Names {
    /// The item of `problem` that has this name.
    pub fn get(&self, name: &str, problem: &Problem) -> Option<Item> {
        let hash = self.hasher.hash_one(name) as u32;
        let taken = self.places(hash).map_while(|place| self.slots[place]);
        let alike = taken.filter(|&(_, other)| other == hash);
        alike.map(|(item, _)| item as Item).find(|&item| problem.name(item) == name)
    }

    /// Takes note of the latest item. Items must come in order.
    pub fn add(&mut self, item: Item, name: &str) {
        if 2 * item >= self.slots.len() {
            let larger = vec![None; 2 * self.slots.len().max(1)];
            let old = std::mem::replace(&mut self.slots, larger);
            old.into_iter().flatten().for_each(|(item, hash)| self.occupy(item, hash));
        }
        self.occupy(item as u32, self.hasher.hash_one(name) as u32);
    }

    fn occupy(&mut self, item: u32, hash: u32) {
        let free = self.places(hash).find(|&place| self.slots[place].is_none());
        self.slots[free.expect("half of the slots are empty")] = Some((item, hash));
    }

    /// The slots to try for this hash, in order. Their number is a power of two.
    fn places(&self, hash: u32) -> impl Iterator<Item = usize> + use<> {
        let slots = self.slots.len();
        (0..slots).map(move |step| (hash as usize).wrapping_add(step) & (slots - 1))
    }
}
