//! What a copy's programs stand on: their command lines, and the replay of the student's search.
//!
//! In the repository the first group of files is in `src/replay`, where the finished programs use it.
#![allow(dead_code, reason = "a copy may lack the chapter that uses an item")]

mod boards;
mod fields;
mod matrices;
mod page;
mod player;
mod recorder;
mod scene;

pub mod calls;
mod example;
pub mod student;
