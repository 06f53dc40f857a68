//! Sets of small numbers, a bit each, in a fixed number of words.
//!
//! Every method of a search is inlined, so that it is compiled with its caller's instructions.

/// A set of numbers under `64 * N`.
#[derive(Clone, Copy)]
pub struct Set<const N: usize>(pub [u64; N]);

impl<const N: usize> Set<N> {
    pub const EMPTY: Self = Self([0; N]);

    pub fn of(numbers: impl Iterator<Item = usize>) -> Self {
        let mut set = Self::EMPTY;
        numbers.for_each(|number| set.insert(number));
        set
    }

    /// The numbers `0..count`.
    #[inline(always)]
    pub fn below(count: usize) -> Self {
        let word = |k: usize| (1_u128 << count.saturating_sub(64 * k).min(64)) - 1;
        Self(std::array::from_fn(|k| word(k) as u64))
    }

    #[inline(always)]
    pub fn insert(&mut self, number: usize) {
        self.0[number / 64] |= 1 << (number % 64);
    }

    #[inline(always)]
    pub fn and(mut self, other: &Self) -> Self {
        for k in 0..N {
            self.0[k] &= other.0[k];
        }
        self
    }

    #[inline(always)]
    pub fn without(mut self, other: &Self) -> Self {
        for k in 0..N {
            self.0[k] &= !other.0[k];
        }
        self
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        let mut count = 0;
        for word in &self.0 {
            count += word.count_ones() as usize;
        }
        count
    }

    /// Visits its numbers, upwards.
    #[inline(always)]
    pub fn each(&self, mut visit: impl FnMut(usize)) {
        for k in 0..N {
            for bit in ones(self.0[k]) {
                visit(64 * k + bit);
            }
        }
    }
}

/// The places of the bits that are set in `word`, upwards.
#[inline(always)]
pub fn ones(word: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut word = word.into();
    std::iter::from_fn(move || {
        let lowest = (word != 0).then_some(word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        lowest
    })
}
