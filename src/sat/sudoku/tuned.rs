//! Solving a grid through its formula: the public name of that engine.
//! A student's copy lacks this file, as it lacks the engines.

pub(crate) use super::sums::{Cages, Legend, Meaning};
pub use crate::engines::sat::grid::search;
