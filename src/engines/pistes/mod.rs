//! What the `pistes` command adds to chapter 6: the smallest proof of a grid, and how to tell it.

pub(crate) mod level;
pub(crate) mod resolution;
