//! `Lanes` in the vector registers of each kind of processor. All the `unsafe` is here.
//!
//! ```text
//!   AVX-512     | 31 30 29 28 27 26  ...  7  6  5  4  3  2  1  0 |   one register of 512 bits
//!   AVX2        | 15 14 13 12 11 10  9  8  7  6  5  4  3  2  1  0 |   one register of 256 bits
//!   SSE2, NEON  | 15 14 13 12 11 10  9  8 | 7  6  5  4  3  2  1  0 |  two of 128
//!   others        sixteen `u16`
//! ```
//!
//! [`Plain`] is what the processor is sure to have. The others are asked for at run time. Arrays
//! alone would do for all of them, but the compiler does not find the vectors in so long a
//! computation, and the solver is then five times slower.

/// Makes `$name` the `Lanes` of a register, from the instructions for each operation.
///
/// Each use must say why the processor has those instructions wherever `$name` is used.
#[allow(unused_macros, reason = "some processors have none of the registers below")]
macro_rules! register {
    ($visibility:vis $name:ident($register:ty): $count:literal lanes,
     flagged: |$flags:ident| $gather:expr,
     $($operation:ident: |$a:ident, $b:ident| $instruction:expr,)*) => {
        #[derive(Clone, Copy)]
        #[repr(transparent)]
        $visibility struct $name($register);

        impl crate::engines::sudoku::lanes::Lanes for $name {
            const COUNT: usize = $count;

            #[inline(always)]
            fn all(value: u16) -> Self {
                // SAFETY: any bits make a valid register, and `transmute` checks the size.
                unsafe { std::mem::transmute::<[u16; $count], Self>([value; $count]) }
            }

            #[inline(always)]
            fn lane(&self, lane: usize) -> u16 {
                // SAFETY: the array has the same size, a weaker alignment, and any bits suit it.
                let lanes = unsafe { &*std::ptr::from_ref(self).cast::<[u16; $count]>() };
                lanes[lane]
            }

            #[inline(always)]
            fn lane_mut(&mut self, lane: usize) -> &mut u16 {
                // SAFETY: the array has the same size, a weaker alignment, and any bits suit both.
                let lanes = unsafe { &mut *std::ptr::from_mut(self).cast::<[u16; $count]>() };
                &mut lanes[lane]
            }

            #[inline(always)]
            fn flagged(self) -> u32 {
                let Self($flags) = self;
                // SAFETY: the processor has the instructions, as the use of this macro explains.
                let bits = unsafe { $gather };
                bits as u32
            }

            $(#[inline(always)]
            fn $operation(self, Self($b): Self) -> Self {
                let Self($a) = self;
                // SAFETY: the processor has the instruction, as the use of this macro explains.
                Self(unsafe { $instruction })
            })*
        }
    };
}

pub(super) use plain::Plain;

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod plain {
    use std::arch::x86_64::*;

    pub type Plain = [Sse2; 2];

    // This module is only built for processors that have SSE2.
    register! {
        pub Sse2(__m128i): 8 lanes,
        flagged: |a| _mm_movemask_epi8(_mm_packs_epi16(a, _mm_setzero_si128())),
        and: |a, b| _mm_and_si128(a, b),
        or: |a, b| _mm_or_si128(a, b),
        without: |a, b| _mm_andnot_si128(b, a),
        plus: |a, b| _mm_add_epi16(a, b),
        minus: |a, b| _mm_sub_epi16(a, b),
        times: |a, b| _mm_mullo_epi16(a, b),
        most: |a, b| _mm_max_epi16(a, b),
        equals: |a, b| _mm_cmpeq_epi16(a, b),
    }
}

#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
mod plain {
    use std::arch::aarch64::*;

    pub type Plain = [Neon; 2];

    // This module is only built for processors that have NEON. The load reads its eight numbers.
    register! {
        pub Neon(int16x8_t): 8 lanes,
        flagged: |a| vaddvq_s16(vandq_s16(a, vld1q_s16([1, 2, 4, 8, 16, 32, 64, 128].as_ptr()))),
        and: |a, b| vandq_s16(a, b),
        or: |a, b| vorrq_s16(a, b),
        without: |a, b| vbicq_s16(a, b),
        plus: |a, b| vaddq_s16(a, b),
        minus: |a, b| vsubq_s16(a, b),
        times: |a, b| vmulq_s16(a, b),
        most: |a, b| vmaxq_s16(a, b),
        equals: |a, b| vreinterpretq_s16_u16(vceqq_s16(a, b)),
    }
}

#[cfg(not(any(
    all(target_arch = "x86_64", target_feature = "sse2"),
    all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"),
)))]
mod plain {
    pub type Plain = [u16; 16];
}

#[cfg(target_arch = "x86_64")]
#[allow(clippy::incompatible_msrv, reason = "`cfg(avx512)` is set only for a Rust that has it")]
pub(super) mod wide {
    use crate::engines::processor::Instructions;
    use crate::engines::sudoku::answer::{Answer, Rows, Waiting};
    use crate::engines::sudoku::team;
    use std::arch::x86_64::*;

    /// [`team::solve_each`] with the widest vectors of `proof`. Panics unless it has AVX2.
    pub fn solve_each(
        proof: Instructions,
        puzzles: &[Rows],
        limit: u64,
        waiting: Waiting,
    ) -> Vec<Answer> {
        #[cfg(avx512)]
        if proof.has_avx512() {
            // SAFETY: `proof` shows that the processor has all that this is built for.
            return unsafe { with_avx512(puzzles, limit, waiting) };
        }
        assert!(proof.has_avx2());
        // SAFETY: as above.
        unsafe { with_avx2(puzzles, limit, waiting) }
    }

    /// The whole search is inlined here, and so is compiled with these instructions. A build that
    /// is not optimised gains nothing by that and takes longer, so it leaves the functions apart.
    #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
    unsafe fn with_avx2(puzzles: &[Rows], limit: u64, waiting: Waiting) -> Vec<Answer> {
        team::solve_each::<Avx2, Avx2>(puzzles, limit, waiting)
    }

    #[cfg(avx512)]
    #[target_feature(enable = "avx512bw,avx512vl,avx2,bmi1,bmi2,lzcnt,popcnt")]
    unsafe fn with_avx512(puzzles: &[Rows], limit: u64, waiting: Waiting) -> Vec<Answer> {
        team::solve_each::<Avx512, Avx2>(puzzles, limit, waiting)
    }

    // The type is private and only `with_avx512` uses it, so the processor has AVX-512.
    #[cfg(avx512)]
    register! {
        Avx512(__m512i): 32 lanes,
        flagged: |a| _mm512_movepi16_mask(a),
        and: |a, b| _mm512_and_si512(a, b),
        or: |a, b| _mm512_or_si512(a, b),
        without: |a, b| _mm512_andnot_si512(b, a),
        plus: |a, b| _mm512_add_epi16(a, b),
        minus: |a, b| _mm512_sub_epi16(a, b),
        times: |a, b| _mm512_mullo_epi16(a, b),
        most: |a, b| _mm512_max_epi16(a, b),
        equals: |a, b| _mm512_movm_epi16(_mm512_cmpeq_epi16_mask(a, b)),
    }

    // The type is private and only the two functions above use it, so the processor has AVX2.
    register! {
        Avx2(__m256i): 16 lanes,
        flagged: |a| {
            let (low, high) = (_mm256_castsi256_si128(a), _mm256_extracti128_si256::<1>(a));
            _mm_movemask_epi8(_mm_packs_epi16(low, high))
        },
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
