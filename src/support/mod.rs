//! What any program needs, and that has nothing to do with backtracking.

pub mod cleanup;
pub mod error;
pub mod files;
pub mod input;
pub mod json;
pub mod language;
pub mod memory;
pub mod parallel;
pub mod process;
pub mod random;
pub mod scratch;
pub mod spelling;
pub mod system;
