//! The graded steps, a file a chapter.

mod chess;
mod cover;
mod fast;
mod pistes;
mod queens;
mod sat;
mod sudoku;

mod boards;
mod budget;
mod covers;
mod grids;
mod meter;

use backtracking::{random, workbook::runner};

fn main() -> std::process::ExitCode {
    let chapters = [
        sudoku::CHAPTER,
        queens::CHAPTER,
        chess::CHAPTER,
        cover::CHAPTER,
        sat::CHAPTER,
        pistes::CHAPTER,
        fast::CHAPTER,
    ];
    runner::main(&chapters, runner::Setting::Solutions)
}
