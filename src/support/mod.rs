//! What any program needs, and that has nothing to do with backtracking.

pub(crate) mod error;
pub mod files;
pub(crate) mod html;
pub(crate) mod in_order;
pub mod input;
pub(crate) mod json;
pub mod parallel;
pub(crate) mod process;
pub mod random;
pub(crate) mod scratch;
pub(crate) mod spelling;
pub mod zip;
