//! The memory of a counter that solves each subproblem once: from a few words to a count.
//!
//! Counts are kept in the order in which they came, so that those of one part of the search lie
//! together. A hash table says where each is.

use crate::support::memory::check_room;

/// The most that a memory takes, in bytes.
pub const BYTES: usize = 600 << 20;

/// The table has from two to four slots for each count, and two more while it grows.
const SLOTS_A_COUNT: usize = 6;
const FIRST_SLOTS: usize = 1 << 10;

/// The memory has no room for another count.
pub struct Full;

#[derive(Clone, Copy, Default)]
struct Slot {
    hash: u32,
    /// The number of a count, from 1. An empty slot has 0.
    entry: u32,
}

pub struct Counts {
    key_words: usize,
    /// For each entry, its key, then the low and the high word of its count.
    entries: Vec<u64>,
    length: usize,
    most: usize,
    /// A key is in the first slot, from the one that its hash names, that no other key had taken.
    slots: Vec<Slot>,
}

impl Counts {
    /// An empty memory for keys of so many words, which will take so many `bytes` at most.
    pub fn new(key_words: usize, bytes: usize) -> Self {
        let each = (key_words + 2) * size_of::<u64>() + SLOTS_A_COUNT * size_of::<Slot>();
        let slots = vec![Slot::default(); FIRST_SLOTS];
        Self { key_words, entries: Vec::new(), length: 0, most: bytes / each, slots }
    }

    /// The count that was kept under `key`, if one was.
    #[inline]
    pub fn get(&self, key: &[u64]) -> Option<u128> {
        let (hash, words) = (hash(key), self.key_words + 2);
        let taken = self.places(hash).map(|at| self.slots[at]).take_while(|slot| slot.entry != 0);
        taken.filter(|slot| slot.hash == hash).find_map(|slot| {
            let entry = &self.entries[(slot.entry as usize - 1) * words..][..words];
            let count = u128::from(entry[words - 2]) | u128::from(entry[words - 1]) << u64::BITS;
            key.iter().zip(entry).all(|(word, kept)| word == kept).then_some(count)
        })
    }

    /// Keeps the count of a `key` that has none yet.
    #[inline]
    pub fn keep(&mut self, key: &[u64], count: u128) -> Result<(), Full> {
        if 2 * self.length == self.slots.len() || self.entries.len() == self.entries.capacity() {
            self.grow()?;
        }
        self.entries.extend(key);
        self.entries.extend([count as u64, (count >> u64::BITS) as u64]);
        self.length += 1;
        self.occupy(Slot { hash: hash(key), entry: self.length as u32 });
        Ok(())
    }

    /// Makes room for more counts, if the limit and the system both allow.
    #[cold]
    fn grow(&mut self) -> Result<(), Full> {
        let more = self.length.max(FIRST_SLOTS / 2).min(self.most - self.length);
        let (slots, words) = ((2 * (self.length + more)).next_power_of_two(), self.key_words + 2);
        let bytes = slots * size_of::<Slot>() + more * words * size_of::<u64>();
        if more == 0 || check_room("the table", bytes).is_err() {
            self.most = self.length;
            return Err(Full);
        }
        self.entries.reserve_exact(more * words);
        let old = std::mem::replace(&mut self.slots, vec![Slot::default(); slots]);
        old.into_iter().filter(|slot| slot.entry != 0).for_each(|slot| self.occupy(slot));
        Ok(())
    }

    #[inline]
    fn occupy(&mut self, slot: Slot) {
        let free = self.places(slot.hash).find(|&place| self.slots[place].entry == 0);
        self.slots[free.expect("half of the slots are empty")] = slot;
    }

    /// The slots to try for this hash, in order.
    #[inline]
    fn places(&self, hash: u32) -> impl Iterator<Item = usize> + use<> {
        let mask = self.slots.len() - 1;
        (hash as usize..).map(move |place| place & mask)
    }
}

/// One multiplication a word. The standard library's hash resists attacks, and is much slower.
#[inline]
fn hash(key: &[u64]) -> u32 {
    const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;
    let mix = |hash: u64, word: &u64| {
        let product = u128::from(hash ^ word) * u128::from(GOLDEN_RATIO);
        product as u64 ^ (product >> u64::BITS) as u64
    };
    (key.iter().fold(GOLDEN_RATIO, mix).wrapping_mul(GOLDEN_RATIO) >> u32::BITS) as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_keeps_every_count_until_it_is_full() {
        let mut memory = Counts::new(2, 400_000);
        let count = |n: u64| u128::MAX / u128::from(n + 1);
        let kept = (0..).take_while(|&n| memory.keep(&[n % 7, n / 7], count(n)).is_ok()).count();
        assert_eq!(kept, 400_000 / 80);
        assert!(memory.keep(&[9, 9], 1).is_err());
        for n in 0..2 * kept as u64 {
            assert_eq!(memory.get(&[n % 7, n / 7]), (n < kept as u64).then(|| count(n)));
        }
    }
}
