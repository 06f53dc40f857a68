//! What the chess commands add to chapter 3: threads, symmetry, and counts that visit nothing.

pub(crate) mod count;
mod masks;
mod memo;
pub mod question;
mod staircase;
mod symmetry;
