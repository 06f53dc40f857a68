//! The smallest proof, and how to tell it: the public names of those engines.
//! A student's copy lacks this file, as it lacks the engines.

#[doc(hidden)]
pub use crate::engines::pistes::level::has_level;
pub use crate::engines::pistes::level::{DEFAULT_BUDGET, Level, NoLevel, level};
pub use crate::engines::pistes::resolution::{
    Conclusion, Ending, Resolution, ResolutionTree, Stage, hint, resolve,
};
#[doc(hidden)]
pub use crate::engines::pistes::resolution::{Style, resolve_in};
