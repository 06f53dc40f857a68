//! The classroom: running the graded steps, making a student's copy, and marking.

pub mod runner;
