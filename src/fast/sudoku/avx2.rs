//! Sixteen lanes in one AVX2 register.
//!
//! ```text
//! bit 255                                   0
//!     | lane 15 | ... |  lane 1  |  lane 0  |
//! ```
//!
//! [`Avx2`] is private to this file, and only [`run`] uses it. So its methods run only on a
//! processor that has AVX2: every `unsafe` call of an intrinsic below rests on that.

use super::lanes::Lanes;
use super::{Answer, Instructions, Rows, team};
use std::arch::x86_64::*;

/// [`team::solve_each`] on sixteen lanes. Panics unless `instructions` has AVX2.
pub(super) fn solve_each(instructions: Instructions, puzzles: &[Rows], limit: u64) -> Vec<Answer> {
    assert!(instructions.has_avx2());
    // SAFETY: `instructions` is the proof that the processor has what `run` is built for.
    unsafe { run(puzzles, limit) }
}

/// The whole search is inlined here, and so is compiled with these instructions.
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
unsafe fn run(puzzles: &[Rows], limit: u64) -> Vec<Answer> {
    team::solve_each::<Avx2>(puzzles, limit)
}

#[derive(Clone, Copy)]
#[repr(transparent)]
struct Avx2(__m256i);

/// Operations that are one instruction each.
macro_rules! instructions {
    ($($name:ident: |$a:ident, $b:ident| $intrinsic:expr,)*) => {$(
        #[inline(always)]
        fn $name(self, Self($b): Self) -> Self {
            let Self($a) = self;
            // SAFETY: the processor has AVX2 (see the top of the file).
            Self(unsafe { $intrinsic })
        }
    )*};
}

impl Lanes for Avx2 {
    #[inline(always)]
    fn all(value: u16) -> Self {
        // SAFETY: the processor has AVX2 (see the top of the file).
        Self(unsafe { _mm256_set1_epi16(value as i16) })
    }

    #[inline(always)]
    fn lanes(&self) -> &[u16] {
        // SAFETY: the array has the vector's size and a weaker alignment; any bits suit both.
        unsafe { &*std::ptr::from_ref(self).cast::<[u16; 16]>() }
    }

    #[inline(always)]
    fn lanes_mut(&mut self) -> &mut [u16] {
        // SAFETY: the array has the vector's size and a weaker alignment; any bits suit both.
        unsafe { &mut *std::ptr::from_mut(self).cast::<[u16; 16]>() }
    }

    #[inline(always)]
    fn flagged(self) -> u16 {
        // SAFETY: the processor has AVX2 (see the top of the file).
        unsafe {
            let high = _mm256_extracti128_si256::<1>(self.0);
            _mm_movemask_epi8(_mm_packs_epi16(_mm256_castsi256_si128(self.0), high)) as u16
        }
    }

    instructions! {
        and: |a, b| _mm256_and_si256(a, b),
        or: |a, b| _mm256_or_si256(a, b),
        without: |a, b| _mm256_andnot_si256(b, a),
        plus: |a, b| _mm256_add_epi16(a, b),
        minus: |a, b| _mm256_sub_epi16(a, b),
        times: |a, b| _mm256_mullo_epi16(a, b),
        most: |a, b| _mm256_max_epi16(a, b),
        equals: |a, b| _mm256_cmpeq_epi16(a, b),
    }
}
