//! Which instructions the tuned code may use, asked of the processor at run time.

/// A set of instructions that this processor is known to have.
///
/// Only the functions below make one, so holding it is the proof that `unsafe` code relies on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Instructions {
    avx2: bool,
}

impl Instructions {
    /// What every processor has.
    pub const PLAIN: Self = Self { avx2: false };

    /// The widest set that this processor has.
    pub fn best() -> Self {
        #[cfg(target_arch = "x86_64")]
        let avx2 = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        #[cfg(not(target_arch = "x86_64"))]
        let avx2 = false;
        Self { avx2 }
    }

    /// Every set that this processor has, so that tests can try each path.
    pub fn all() -> Vec<Self> {
        let mut sets = vec![Self::PLAIN, Self::best()];
        sets.dedup();
        sets
    }

    /// Whether code built for `avx2,bmi1,bmi2,lzcnt,popcnt` may run.
    pub fn has_avx2(self) -> bool {
        self.avx2
    }
}
