//! The classroom: the course, a student's copy of it, and marking.
//!
//! | module | job |
//! |---|---|
//! | `course` | chapters, steps and exercises, read from a folder |
//! | `book` | the course's text as one web page, and as one Markdown file |
//! | `layout` | the files of a copy, made from a course |
//! | `copy` | a copy on disk: making it, checking it at a save, adding a chapter, packing it |
//! | `runner` | what `cargo test` runs, here and in a copy |
//! | `workshop` | building and running the steps without Cargo |
//! | `rustc` | the compiler, as marking and `watch` call it |
//! | `grade` | finding submissions, marking each, and writing the marks |
//! | `proof` | proving a course: blanks fail, solutions pass, wrong answers are caught |
//! | `source` | finding the items in Rust text, even if it does not compile |
//! | `text_files` | reading a user's source files, and writing ours |

pub mod book;
pub(crate) mod copy;
pub mod course;
pub mod grade;
pub mod layout;
pub mod proof;
pub mod runner;
mod rustc;
pub mod source;
pub mod text_files;
pub mod workshop;
