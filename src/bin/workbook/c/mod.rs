//! The handouts' own hand-ins, in C. Their chapters, their steps and their driver are in `course/c`.
//!
//! The `compiler` builds a student's files with the driver, as a `program` from which whatever does
//! not compile is left out. Each step then runs in a process of `workbook` itself, and talks to that
//! program through `driver`. `crash` puts a sanitizer's report in one sentence. `marking` leads all
//! this, and `copy` is a student's folder.

mod compiler;
pub mod copy;
mod crash;
pub mod driver;
pub mod marking;
mod program;
mod words;

pub use compiler::Compiler;
