//! The classroom: the course, a student's copy of it, and marking.
//!
//! | module | job |
//! |---|---|
//! | `command` | the command line: a function for each command |
//! | `course` | chapters, steps and exercises, read from a folder |
//! | `book` | the course's text as one web page, and as one Markdown file |
//! | `layout` | the files of a copy, made from a course |
//! | `copy` | a copy on disk: checking it at a save, adding a chapter, packing it |
//! | `watch` | the screen of `workbook watch` |
//! | `grade` | finding submissions, marking each, and writing the marks |
//! | `c` | the same for the handouts' own hand-ins, in C |
//! | `proof` | proving a course: blanks fail, solutions pass, wrong answers are caught |
//! | `workshop`, `rustc` | building and running the steps without Cargo |
//! | `confinement` | keeping a student's code away from the teacher's files |
//! | `answers`, `reference` | which function of a student's answers an exercise |
//! | `source` | finding the items in Rust text, even if it does not compile |
//! | `text_files`, `zip`, `html` | reading and writing files |

mod answers;
mod book;
mod c;
mod command;
mod confinement;
mod copy;
mod course;
mod grade;
mod html;
mod layout;
mod proof;
mod reference;
mod rustc;
mod source;
mod text_files;
mod watch;
mod workshop;
mod zip;

#[path = "../../../course/given/runner/mod.rs"]
#[allow(dead_code, unused_imports, reason = "the steps use the rest")]
mod runner;

/// The steps in C, and those of the Rust course that they share.
#[path = "../../../course"]
#[allow(dead_code, unused_imports, reason = "the steps in Rust use the rest")]
mod steps {
    #[path = "common/attacks.rs"]
    pub mod attacks;
    #[path = "common/boards.rs"]
    pub mod boards;
    #[path = "c/steps.rs"]
    pub mod c_steps;
    #[path = "common/grids.rs"]
    pub mod grids;
    #[path = "sudoku/steps.rs"]
    pub mod sudoku;
}
use steps::{attacks, boards, c_steps, c_steps as lessons, grids, sudoku};

#[cfg(test)]
#[path = "../../../tests/workbook/mod.rs"]
mod tests;

use std::process::ExitCode;

use backtracking::cli;
use backtracking::support::{self, random};

fn main() -> ExitCode {
    confinement::trial::run_if_asked();
    c::driver::run_if_asked();
    command::speak_as_the_copy();
    cli::main(&command::COMMAND, command::run)
}
