//! The vector that the solver is written for: *lanes* of 16 bits, all treated alike.
//!
//! ```text
//!                lane 0     lane 1     lane 2    ...   lane 15
//! a             {1,4,7}     {2,3}       {9}            {5,6}
//! b              {4,5}      {2,3}      {1,8}            {6}
//! a.and(b)        {4}       {2,3}       {}              {6}        one instruction
//! .is_empty()     no         no         yes             no         one more
//! ```
//!
//! No lane can take a branch of its own, so an `if` becomes a *flag*: a lane of ones for yes, of
//! zeros for no, which `and` then uses to keep or to drop a value. As a number, yes is -1.
//!
//! The solver is written once, for any [`Lanes`]: a `u16`, a register, or an array of either.

/// Lanes of 16 bits.
pub(super) trait Lanes: Copy {
    /// How many there are, 32 at most.
    const COUNT: usize;
    /// The same value in every lane.
    fn all(value: u16) -> Self;
    fn lane(&self, lane: usize) -> u16;
    fn lane_mut(&mut self, lane: usize) -> &mut u16;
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
    /// The greater, as signed numbers.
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

/// Writes each operation for one lane, from its formula, and for an array, part by part.
macro_rules! lane_by_lane {
    ($($name:ident: |$a:ident, $b:ident| $formula:expr,)*) => {
        impl Lanes for u16 {
            const COUNT: usize = 1;
            #[inline(always)]
            fn all(value: u16) -> Self { value }
            #[inline(always)]
            fn lane(&self, _: usize) -> u16 { *self }
            #[inline(always)]
            fn lane_mut(&mut self, _: usize) -> &mut u16 { self }
            #[inline(always)]
            fn flagged(self) -> u32 { u32::from(self & 1) }
            $(#[inline(always)]
            fn $name(self, $b: Self) -> Self { let $a = self; $formula })*
        }

        impl<L: Lanes, const N: usize> Lanes for [L; N] {
            const COUNT: usize = N * L::COUNT;
            #[inline(always)]
            fn all(value: u16) -> Self { [L::all(value); N] }
            #[inline(always)]
            fn lane(&self, lane: usize) -> u16 { self[lane / L::COUNT].lane(lane % L::COUNT) }
            #[inline(always)]
            fn lane_mut(&mut self, lane: usize) -> &mut u16 {
                self[lane / L::COUNT].lane_mut(lane % L::COUNT)
            }
            #[inline(always)]
            fn flagged(self) -> u32 {
                (0..N).fold(0, |bits, part| bits | (self[part].flagged() << (part * L::COUNT)))
            }
            $(#[inline(always)]
            fn $name(mut self, other: Self) -> Self {
                for part in 0..N {
                    self[part] = self[part].$name(other[part]);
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
    most: |a, b| (a as i16).max(b as i16) as u16,
    equals: |a, b| if a == b { u16::MAX } else { 0 },
}

/// The array of `$value` with `$index` at 0, 1 and 2.
///
/// Unlike a loop or `array::from_fn`, this is certain to become straight code in its caller, which
/// alone has the right to use wide instructions.
#[rustfmt::skip]
macro_rules! three {
    (|$index:ident| $value:expr) => {
        [{ let $index = 0; $value }, { let $index = 1; $value }, { let $index = 2; $value }]
    };
}
pub(super) use three;

/// The two numbers of `0..3` that are not `index`.
#[inline(always)]
pub(super) fn others(index: usize) -> (usize, usize) {
    (usize::from(index == 0), 2 - usize::from(index == 2))
}
