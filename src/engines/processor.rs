//! Which instructions the tuned code may use, asked of the processor at run time.

/// A set of instructions that this processor is known to have.
///
/// Only the functions below make one, so holding it is the proof that `unsafe` code relies on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Instructions {
    avx2: bool,
    avx512: bool,
}

impl Instructions {
    /// What every processor has.
    pub const PLAIN: Self = Self { avx2: false, avx512: false };

    /// The widest set that this processor has.
    pub fn best() -> Self {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt")
        {
            // The first processors with AVX-512 slow their clock for it. They lack VBMI2.
            let avx512 = cfg!(avx512)
                && is_x86_feature_detected!("avx512bw")
                && is_x86_feature_detected!("avx512vl")
                && is_x86_feature_detected!("avx512vbmi2");
            return Self { avx2: true, avx512 };
        }
        Self::PLAIN
    }

    /// Every set that this processor has, so that tests can try each path.
    pub fn all() -> Vec<Self> {
        let mut sets = vec![Self::PLAIN, Self { avx512: false, ..Self::best() }, Self::best()];
        sets.dedup();
        sets
    }

    /// Does `work`, compiled for AVX2 if this set has it, as far as `work` is inlined.
    #[inline(always)]
    pub fn run<R>(self, work: impl FnOnce() -> R) -> R {
        #[cfg(target_arch = "x86_64")]
        if self.avx2 {
            #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
            unsafe fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
                work()
            }
            // SAFETY: `self` proves that the processor has these instructions.
            return unsafe { with_avx2(work) };
        }
        // A function of its own too, so that `work` may call itself through here.
        #[inline(never)]
        fn plainly<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        plainly(work)
    }

    /// Whether code built for `avx2,bmi1,bmi2,lzcnt,popcnt` may run.
    pub fn has_avx2(self) -> bool {
        self.avx2
    }

    /// Whether code built for those and `avx512bw,avx512vl` may run.
    pub fn has_avx512(self) -> bool {
        self.avx512
    }
}
