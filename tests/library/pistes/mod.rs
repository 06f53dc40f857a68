//! Chapter 6, against the author's examples, a plain enumeration and a replaying checker.

#[path = "../common/mod.rs"]
mod common;

mod author;
mod checker;
mod command;
mod grids;
mod levels;
mod resolutions;
mod soundness;
