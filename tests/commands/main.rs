//! The binaries, run as their users run them.

#[path = "../common/mod.rs"]
mod common;
#[path = "../library/pistes/grids.rs"]
#[allow(dead_code, reason = "the library's tests use the rest")]
mod grids;

mod benchmark;
mod book;
mod chess;
mod cover;
mod docs;
mod generate;
mod inputs;
mod install;
mod limits;
mod pistes;
mod sat_outside;
mod sudoku;
mod sudoku_many;
mod sudoku_methods;
