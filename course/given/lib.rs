//! What runs the steps. You need not read it, and marking uses its own.

pub mod runner;
pub mod support;
