//! What the `pistes` command adds to chapter 6: the smallest proof of a grid, and how to tell it.

pub mod level;
pub mod reasons;
pub mod resolution;
