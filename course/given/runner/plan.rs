//! The steps that a build holds. The tables of them are written from the chapters' manifests.

/// A chapter's steps, in the order of the course.
pub struct Chapter {
    /// As `--chapters` spells it.
    pub name: &'static str,
    /// Its steps.
    pub steps: &'static [Step],
    /// What its hidden steps are worth. Only marking has them.
    pub hidden_points: u32,
}

/// One check of one function.
pub struct Step {
    /// Its number in the course: `1.1`.
    pub id: &'static str,
    /// The function that the student writes. Several steps may check it.
    pub function: &'static str,
    /// What it is worth.
    pub points: u32,
    /// The other functions that it may call. If it calls one that fails, it is *blocked*.
    pub needs: &'static [&'static str],
    /// Returns if the function is right, and fails an assert if not.
    pub check: fn(),
}

/// Where the steps run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Setting {
    /// In a student's copy.
    Copy {
        /// The chapter to suggest once every step is passed, if any is left.
        next: Option<&'static str>,
    },
    /// Beside the worked solutions, where a filter may be meant for other tests.
    Solutions,
}
