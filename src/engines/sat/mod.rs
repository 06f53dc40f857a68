//! What the commands add to chapter 5: large grids, and other people's solvers.

pub(crate) mod grid;
pub mod outside;
mod walk;
