//! The graded steps, a file a chapter.

#[path = "../../course/chess/steps.rs"]
mod chess;
#[path = "../../course/cover/steps.rs"]
mod cover;
#[path = "../../course/fast/steps.rs"]
mod fast;
#[path = "../../course/pistes/steps.rs"]
mod pistes;
#[path = "../../course/queens/steps.rs"]
mod queens;
#[path = "../../course/sat/steps.rs"]
mod sat;
#[path = "../../course/sudoku/steps.rs"]
mod sudoku;

#[path = "../../course/common/audit.rs"]
mod audit;
#[path = "../../course/common/boards.rs"]
mod boards;
#[path = "../../course/cover/covers.rs"]
mod covers;
#[path = "../../course/common/grids.rs"]
mod grids;
#[path = "../../course/pistes/marks.rs"]
mod marks;
#[path = "../../course/common/meter.rs"]
mod meter;

use backtracking::{support::random, workbook::runner};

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
