//! The library, called as a program would call it.

#[path = "../common/mod.rs"]
mod common;

mod cover;
mod fast_cover;
mod fast_queens;
mod fast_sudoku;
mod figures;
mod files;
mod ladder;
mod layers;
mod layouts;
mod memo_cover;
mod pistes;
mod problems;
mod reader;
mod reader_described;
mod reader_fuzz;
mod reader_layouts;
mod reader_pasted;
mod sat;
mod sat_fast;
mod sat_sudoku;
mod sudoku_checker;
mod tp;
