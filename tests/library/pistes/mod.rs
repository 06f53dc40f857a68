//! Chapter 6, against the author's examples, a plain enumeration and a replaying checker.

mod author;
mod checker;
mod grids;
mod levels;
mod resolutions;
mod soundness;
