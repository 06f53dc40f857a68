//! A workbook that teaches backtracking.

pub mod cover;
pub mod fast;
pub mod pistes;
pub mod sat;

pub mod generate;
pub mod input;
pub mod puzzle;
pub mod search;

#[doc(hidden)]
pub mod baseline;
#[doc(hidden)]
pub mod parallel;
#[doc(hidden)]
pub mod random;
