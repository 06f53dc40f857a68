//! Chapter 6, against the author's examples, a plain enumeration and a replaying checker.

mod grids;
mod levels;
