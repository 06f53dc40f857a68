//! Chapter 7: from the TP's search to a record holder.
//!
//! `ladder` holds the chapter's exercises, which speed the TP's search up one idea at a time, in
//! safe Rust. The other modules are the top rung, tuned for the processor, and are not in a
//! student's copy. Each takes AVX2 if it finds it at run time, and has a plain path that gives the
//! same answers.
#![allow(unsafe_code)]

#[doc(hidden)]
pub mod ladder;

pub mod cover;
#[doc(hidden)]
pub mod processor;
pub mod queens;
pub mod sudoku;
