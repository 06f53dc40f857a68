//! What a copy's programs stand on: their command lines, and the replay of the student's search.
//!
//! The first group of files comes from `src/replay` in the workbook's repository, and the `judges`
//! from its chapters.
#![allow(dead_code, unused_imports, reason = "a copy may lack the chapter that uses an item")]

mod boards;
mod fields;
mod matrices;
mod page;
mod player;
mod recorder;
mod scene;

pub mod calls;
mod example;
mod growth;
mod judges;
mod programs;
mod request;
pub mod student;

pub use given::support::random::Random;
pub use programs::explore;
