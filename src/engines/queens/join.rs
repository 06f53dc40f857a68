//! Counting the pairs of a top and a bottom that share no diagonal.
//!
//! The tops' shadows are turned on their side, so that each diagonal has a set of tops, a bit for
//! each: those that leave it free. The tops that fit a bottom are in the set of every diagonal
//! that the bottom takes.
//!
//! ```text
//!              diagonals                  tops A B C
//!   top A      1 0 0 1        0 is free in     0 1 1  ┐ the bottom takes 0 and 2:
//!   top B      0 1 0 0        1                1 0 1  │
//!   top C      0 0 1 0        2                1 1 0  ┘ 0 1 1 & 1 1 0 = 0 1 0, so B fits
//!                             3                0 1 1
//! ```
//!
//! A *block* of 512 tops makes sets of two vectors. The intersections are worked out in advance
//! for each *group* of six diagonals, so a bottom meets a whole block in five to eight look-ups.
//!
//! Before that, long lists go through a *sieve*: the tops that take some busy diagonal need only
//! meet the bottoms that leave it free.

use std::array;
use std::hint::black_box;

use super::jobs::MAX_HEIGHT;
use super::lanes::{LANES, Lanes, Shadow, Tops, WORDS, pad};

/// How many tops a bottom meets at once.
const BLOCK: usize = 64 * WORDS;
/// How many diagonals one look-up covers. A block's tables then fit the processor's first cache.
const GROUP: usize = 6;
const MIN_GROUPS: usize = 5;
const MAX_GROUPS: usize = (4 * MAX_HEIGHT - 2).div_ceil(GROUP);

/// Counts pairs, and keeps its memory from one job to the next.
pub struct Joiner {
    /// How many diagonals cross both halves. They are the low bits of a shadow.
    diagonals: usize,
    /// For each group, and each set of its diagonals, the tops that leave those free.
    tables: Box<[[Tops; 1 << GROUP]; MAX_GROUPS]>,
    /// Buffers for sifted bottoms.
    spare: Vec<Vec<Shadow>>,
}

impl Joiner {
    pub fn new(height: usize) -> Self {
        let tables = Box::new([[Tops([0; WORDS]); 1 << GROUP]; MAX_GROUPS]);
        Self { diagonals: (4 * height).saturating_sub(2), tables, spare: Vec::new() }
    }

    /// How many pairs fit. It reorders the tops and pads the bottoms.
    pub fn count(
        &mut self,
        lanes: impl Lanes,
        tops: &mut [Shadow],
        bottoms: &mut Vec<Shadow>,
    ) -> u64 {
        let length = bottoms.len();
        pad(bottoms, length);
        self.sieve(lanes, tops, bottoms, length, 0)
    }

    /// The bit that a diagonal has in one half's shadows, from its bit in the other's. The bottom
    /// was filled upwards, so it numbers them backwards.
    fn facing(&self, diagonal: usize) -> usize {
        self.diagonals - 1 - diagonal
    }

    /// Counts the pairs of `tops` and the first `length` bottoms, after which comes padding. The
    /// callers have sifted by `depth` diagonals.
    fn sieve(
        &mut self,
        lanes: impl Lanes,
        tops: &mut [Shadow],
        bottoms: &[Shadow],
        length: usize,
        depth: usize,
    ) -> u64 {
        if tops.len() < 2 * BLOCK || depth == self.diagonals {
            let blocks = tops.chunks(BLOCK);
            return blocks.map(|block| self.meet(lanes, block, &bottoms[..length])).sum();
        }
        // From the centre outwards, since the longest diagonals are the busiest.
        let middle = self.diagonals / 2;
        let diagonal = if depth % 2 == 0 { middle + depth / 2 } else { middle - 1 - depth / 2 };
        // Takers too few to fill a block stay with the others, who meet every bottom anyway.
        let takers = bring_takers_first(tops, diagonal) / BLOCK * BLOCK;
        let (takers, others) = tops.split_at_mut(takers);
        let mut pairs = self.sieve(lanes, others, bottoms, length, depth + 1);
        if !takers.is_empty() {
            let bottoms = &bottoms[..length.next_multiple_of(LANES)];
            let taken = 1 << self.facing(diagonal);
            let mut kept = self.spare.pop().unwrap_or_default();
            kept.resize(kept.len().max(bottoms.len()), 0);
            let length = lanes.run(
                #[inline(always)]
                || lanes.sift(bottoms, taken, &mut kept, |shadow| shadow),
            );
            pad(&mut kept, length);
            pairs += self.sieve(lanes, takers, &kept, length, depth + 1);
            self.spare.push(kept);
        }
        pairs
    }

    /// Counts the pairs of one block and the bottoms.
    fn meet(&mut self, lanes: impl Lanes, block: &[Shadow], bottoms: &[Shadow]) -> u64 {
        let groups = self.diagonals.div_ceil(GROUP).max(MIN_GROUPS);
        lanes.run(
            #[inline(always)]
            || {
                self.tabulate(block, groups);
                // With a constant number of groups, the compiler unrolls the look-ups.
                match groups {
                    MIN_GROUPS => self.look_up::<MIN_GROUPS>(lanes, bottoms),
                    6 => self.look_up::<6>(lanes, bottoms),
                    7 => self.look_up::<7>(lanes, bottoms),
                    _ => self.look_up::<MAX_GROUPS>(lanes, bottoms),
                }
            },
        )
    }

    /// Fills the tables for a block.
    #[inline(always)]
    fn tabulate(&mut self, block: &[Shadow], groups: usize) {
        let mut free = [[0; WORDS]; 64];
        for (free, top) in free.as_flattened_mut().iter_mut().zip(block) {
            *free = !top;
        }
        transpose(&mut free);
        for table in &mut self.tables[..groups] {
            // No shadow has the last bit, so this is every top, even in a block that is not full.
            table[0] = Tops(free[63]);
        }
        for diagonal in 0..self.diagonals {
            let free = Tops(free[self.facing(diagonal)]);
            let (without, with) =
                self.tables[diagonal / GROUP].split_at_mut(1 << (diagonal % GROUP));
            for (with, without) in with.iter_mut().zip(without) {
                *with = without.and(free);
            }
        }
    }

    /// Counts the pairs of the tabulated block and the bottoms.
    #[inline(always)]
    fn look_up<const GROUPS: usize>(&self, lanes: impl Lanes, bottoms: &[Shadow]) -> u64 {
        lanes.count_common::<GROUPS>(
            bottoms,
            #[inline(always)]
            |bottom, group| {
                &self.tables[group][(bottom >> (group * GROUP)) as usize % (1 << GROUP)]
            },
        )
    }
}

/// Moves to the front the shadows that take `diagonal`, and returns how many they are.
fn bring_takers_first(shadows: &mut [Shadow], diagonal: usize) -> usize {
    let mut takers = 0;
    for place in 0..shadows.len() {
        let takes = shadows[place] >> diagonal & 1;
        shadows.swap(place, takers);
        takers += takes as usize;
    }
    takers
}

/// Transposes, side by side, squares of 64 bits by 64: bit `j` of `rows[i][word]` becomes bit `i`
/// of `rows[j][word]`. Two opposite quarters are exchanged, then the same within each quarter.
#[inline(always)]
fn transpose(rows: &mut [[u64; WORDS]; 64]) {
    let mut low = u64::MAX;
    for size in [32, 16, 8, 4, 2, 1] {
        low ^= low << size;
        for square in rows.chunks_exact_mut(2 * size) {
            let (upper, lower) = square.split_at_mut(size);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                // Hidden from the compiler, lest it put a row in each lane and gather their words.
                let (upper, lower) = (black_box(upper), black_box(lower));
                let differ: [u64; WORDS] = array::from_fn(|w| (upper[w] >> size ^ lower[w]) & low);
                *upper = array::from_fn(|w| upper[w] ^ differ[w] << size);
                *lower = array::from_fn(|w| lower[w] ^ differ[w]);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::lanes::Plain;
    use super::*;
    use crate::support::random::Random;

    /// No board with halves of over nine rows can be counted in a test, so the join is tried alone.
    #[test]
    fn pairs_are_counted_as_one_by_one_at_every_height() {
        let mut random = Random::new(1);
        for height in 1..=MAX_HEIGHT {
            let diagonals = 4 * height - 2;
            let mut draw = |count| -> Vec<Shadow> {
                (0..count).map(|_| (random.bits() & random.bits()) >> (64 - diagonals)).collect()
            };
            let (mut tops, mut bottoms) = (draw(9 * BLOCK + height), draw(200 + height));
            let fitting = |bottom: &Shadow| {
                let facing = bottom.reverse_bits() >> (64 - diagonals);
                tops.iter().filter(|&top| top & facing == 0).count() as u64
            };
            let expected: u64 = bottoms.iter().map(fitting).sum();
            assert!(expected > 0);
            assert_eq!(Joiner::new(height).count(Plain, &mut tops, &mut bottoms), expected);
        }
    }
}
