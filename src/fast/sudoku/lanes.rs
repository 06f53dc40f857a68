//! The vector that the solver is written for: some lanes of 16 bits, all treated alike.

/// Lanes of 16 bits. A *flag* is a lane of all ones for yes, of zeros for no.
pub(super) trait Lanes: Copy {
    /// How many lanes there are.
    const COUNT: usize;
    /// The same value in every lane.
    fn all(value: u16) -> Self;
    fn lanes(&self) -> &[u16];
    fn lanes_mut(&mut self) -> &mut [u16];
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    /// The bits of `self` that `other` lacks.
    fn without(self, other: Self) -> Self;
    /// The sum, wrapping.
    fn plus(self, other: Self) -> Self;
    /// The difference, wrapping.
    fn minus(self, other: Self) -> Self;
    /// The product, wrapping.
    fn times(self, other: Self) -> Self;
    /// The lesser, of values under 2¹⁵.
    fn least(self, other: Self) -> Self;
    /// The greater, of values under 2¹⁵.
    fn most(self, other: Self) -> Self;
    /// Flags the lanes that are equal.
    fn equals(self, other: Self) -> Self;
    /// Gathers flags into a bit for each lane.
    fn flagged(self) -> u32;

    /// Flags the lanes that are 0.
    #[inline(always)]
    fn is_empty(self) -> Self {
        self.equals(Self::all(0))
    }

    /// Clears the lowest bit that is set.
    #[inline(always)]
    fn but_lowest(self) -> Self {
        self.and(self.minus(Self::all(1)))
    }
}

/// Eight lanes in an array, which the compiler turns into the vectors of any processor.
pub(super) type Plain = [u16; 8];

/// Writes each operation twice from one formula: for a single lane, and for an array of them.
macro_rules! lane_by_lane {
    ($($name:ident: |$a:ident, $b:ident| $formula:expr,)*) => {
        impl Lanes for u16 {
            const COUNT: usize = 1;
            #[inline(always)]
            fn all(value: u16) -> Self { value }
            #[inline(always)]
            fn lanes(&self) -> &[u16] { std::slice::from_ref(self) }
            #[inline(always)]
            fn lanes_mut(&mut self) -> &mut [u16] { std::slice::from_mut(self) }
            #[inline(always)]
            fn flagged(self) -> u32 { u32::from(self & 1) }
            $(#[inline(always)]
            fn $name(self, $b: Self) -> Self { let $a = self; $formula })*
        }

        impl<const N: usize> Lanes for [u16; N] {
            const COUNT: usize = N;
            #[inline(always)]
            fn all(value: u16) -> Self { [value; N] }
            #[inline(always)]
            fn lanes(&self) -> &[u16] { self }
            #[inline(always)]
            fn lanes_mut(&mut self) -> &mut [u16] { self }
            #[inline(always)]
            fn flagged(self) -> u32 {
                (0..N).fold(0, |bits, lane| bits | self[lane].flagged() << lane)
            }
            $(#[inline(always)]
            fn $name(mut self, other: Self) -> Self {
                for lane in 0..N {
                    self[lane] = self[lane].$name(other[lane]);
                }
                self
            })*
        }
    };
}

lane_by_lane! {
    and: |a, b| a & b,
    or: |a, b| a | b,
    without: |a, b| a & !b,
    plus: |a, b| a.wrapping_add(b),
    minus: |a, b| a.wrapping_sub(b),
    times: |a, b| a.wrapping_mul(b),
    least: |a, b| (a as i16).min(b as i16) as u16,
    most: |a, b| (a as i16).max(b as i16) as u16,
    equals: |a, b| if a == b { u16::MAX } else { 0 },
}
