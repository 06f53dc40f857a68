//! What the steps know of each search. These are the very files that they use, so that a replay
//! and its step agree.

use given::runner;

use crate::*;

pub mod attacks;
pub mod choices;
pub mod grid;
pub mod placements;
pub mod rows;
pub mod searches;
