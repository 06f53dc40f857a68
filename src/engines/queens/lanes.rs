//! The few operations on four words at once that counting needs, with AVX2 and without.

/// The diagonals that some queens attack in the next row.
pub type Shadow = u64;

/// How many words a vector holds.
pub const LANES: usize = 4;

/// How many words a set of tops takes.
pub const WORDS: usize = 2 * LANES;

/// A set of a block's tops. It lies on a single cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Tops(pub [u64; WORDS]);

impl Tops {
    #[inline(always)]
    pub fn and(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

/// Fills a list up to a whole number of vectors. It shares a bit with everything, so no sifting
/// keeps it.
const PADDING: Shadow = !0;

/// Pads the list that ends at `end`, and returns its new end.
#[inline(always)]
pub fn pad(buffer: &mut Vec<Shadow>, end: usize) -> usize {
    if buffer.len() < end + LANES {
        buffer.resize(end + LANES, 0);
    }
    buffer[end..end + LANES].fill(PADDING);
    end.next_multiple_of(LANES)
}

/// A way to work on vectors.
pub trait Lanes: Copy + Sync {
    /// Does `work`, compiled for these instructions as far as it is inlined.
    fn run<R>(self, work: impl FnOnce() -> R) -> R;

    /// Writes to `kept` what `change` makes of each shadow that has no bit of `forbidden`, and
    /// returns how many there are. `shadows` is padded, and `kept` is at least as long.
    fn sift(
        self,
        shadows: &[Shadow],
        forbidden: Shadow,
        kept: &mut [Shadow],
        change: impl Fn(Shadow) -> Shadow,
    ) -> usize;

    /// For each bottom, how many tops are in all of its `SETS` sets, summed over the bottoms.
    fn count_common<'a, const SETS: usize>(
        self,
        bottoms: &[Shadow],
        set: impl Fn(Shadow, usize) -> &'a Tops,
    ) -> u64;
}

/// One word after the other, for any processor.
#[derive(Clone, Copy)]
pub struct Plain;

impl Lanes for Plain {
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn sift(
        self,
        shadows: &[Shadow],
        forbidden: Shadow,
        kept: &mut [Shadow],
        change: impl Fn(Shadow) -> Shadow,
    ) -> usize {
        let mut count = 0;
        for &shadow in shadows {
            // Writing every shadow, to be overwritten if it fails, is cheaper than a branch.
            kept[count] = change(shadow);
            count += usize::from(shadow & forbidden == 0);
        }
        count
    }

    #[inline(always)]
    fn count_common<'a, const SETS: usize>(
        self,
        bottoms: &[Shadow],
        set: impl Fn(Shadow, usize) -> &'a Tops,
    ) -> u64 {
        // A sum for each word, so that the sums stay in vectors. They cannot wrap, and a check
        // that they do not would take them out.
        let mut sums = [0_u64; WORDS];
        for &bottom in bottoms {
            // Hidden from the compiler, lest it put a bottom in each lane and gather their sets.
            let bottom = std::hint::black_box(bottom);
            let common = (1..SETS).fold(*set(bottom, 0), |all, k| all.and(*set(bottom, k)));
            for (sum, word) in sums.iter_mut().zip(common.0) {
                *sum = sum.wrapping_add(word.count_ones().into());
            }
        }
        sums.iter().sum()
    }
}

#[cfg(target_arch = "x86_64")]
pub use avx2::Avx2;

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;
    use std::mem::transmute;

    use super::{LANES, Lanes, Shadow, Tops};
    use crate::engines::processor::Instructions;

    /// A vector in memory. A debug build transmutes it for free, and checks each `loadu` slowly.
    type Words = [Shadow; LANES];

    /// The proof that the processor has AVX2.
    #[derive(Clone, Copy)]
    pub struct Avx2(Instructions);

    impl Avx2 {
        pub fn new(instructions: Instructions) -> Option<Self> {
            instructions.has_avx2().then_some(Self(instructions))
        }
    }

    /// For each set of lanes, the order of half-words that brings those lanes to the front.
    static PACK: [[u32; 2 * LANES]; 1 << LANES] = {
        let mut orders = [[0; 2 * LANES]; 1 << LANES];
        let mut set = 0;
        while set < orders.len() {
            let (mut rest, mut place) = (set, 0);
            while rest != 0 {
                orders[set][place] = 2 * rest.trailing_zeros();
                orders[set][place + 1] = 2 * rest.trailing_zeros() + 1;
                (rest, place) = (rest & (rest - 1), place + 2);
            }
            set += 1;
        }
        orders
    };

    impl Lanes for Avx2 {
        fn run<R>(self, work: impl FnOnce() -> R) -> R {
            self.0.run(work)
        }

        #[inline(always)]
        fn sift(
            self,
            shadows: &[Shadow],
            forbidden: Shadow,
            kept: &mut [Shadow],
            change: impl Fn(Shadow) -> Shadow,
        ) -> usize {
            assert!(kept.len() >= shadows.len());
            let mut count = 0;
            for four in shadows.chunks_exact(LANES) {
                let four: Words = [four[0], four[1], four[2], four[3]];
                let changed = [change(four[0]), change(four[1]), change(four[2]), change(four[3])];
                // SAFETY: `self` proves that the processor has AVX2. Any 32 bytes are a vector, and
                // any vector is four words. `count` is at most the number of shadows before `four`,
                // so the store ends within the length of `shadows`, which `kept` has too.
                unsafe {
                    let four = transmute::<Words, __m256i>(four);
                    let clashes = _mm256_and_si256(four, _mm256_set1_epi64x(forbidden as i64));
                    let passes = _mm256_cmpeq_epi64(clashes, _mm256_setzero_si256());
                    let set = _mm256_movemask_pd(_mm256_castsi256_pd(passes)) as usize;
                    let order = transmute::<[u32; 2 * LANES], __m256i>(PACK[set]);
                    let changed = transmute::<Words, __m256i>(changed);
                    let packed = _mm256_permutevar8x32_epi32(changed, order);
                    *kept.as_mut_ptr().add(count).cast() = transmute::<__m256i, Words>(packed);
                    count += set.count_ones() as usize;
                }
            }
            count
        }

        // Left to itself, the compiler may put a bottom in each lane and gather their sets word by
        // word, which is eight times slower on some processors.
        #[inline(always)]
        fn count_common<'a, const SETS: usize>(
            self,
            bottoms: &[Shadow],
            set: impl Fn(Shadow, usize) -> &'a Tops,
        ) -> u64 {
            // SAFETY: `self` proves that the processor has AVX2. Any 64 bytes are two vectors, and
            // any vector is four words.
            unsafe {
                let mut sums = _mm256_setzero_si256();
                for &bottom in bottoms {
                    let [mut low, mut high] = transmute::<Tops, [__m256i; 2]>(*set(bottom, 0));
                    for k in 1..SETS {
                        let other = transmute::<Tops, [__m256i; 2]>(*set(bottom, k));
                        low = _mm256_and_si256(low, other[0]);
                        high = _mm256_and_si256(high, other[1]);
                    }
                    let bytes = _mm256_add_epi8(self.ones_by_byte(low), self.ones_by_byte(high));
                    sums = _mm256_add_epi64(sums, _mm256_sad_epu8(bytes, _mm256_setzero_si256()));
                }
                transmute::<__m256i, Words>(sums).iter().sum()
            }
        }
    }

    impl Avx2 {
        /// How many bits are set in each byte. Each half of a byte is looked up in a table.
        #[inline(always)]
        fn ones_by_byte(self, bytes: __m256i) -> __m256i {
            const ONES: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];
            // SAFETY: `self` proves that the processor has AVX2, and any 32 bytes are a vector.
            unsafe {
                let (table, half) =
                    (transmute::<[[u8; 16]; 2], __m256i>([ONES; 2]), _mm256_set1_epi8(0xF));
                let low = _mm256_and_si256(bytes, half);
                let high = _mm256_and_si256(_mm256_srli_epi16::<4>(bytes), half);
                _mm256_add_epi8(_mm256_shuffle_epi8(table, low), _mm256_shuffle_epi8(table, high))
            }
        }
    }
}
