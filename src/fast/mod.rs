//! Chapter 7: the TP's search, made faster one idea at a time.

pub mod ladder;

mod tuned;
pub use tuned::*;
