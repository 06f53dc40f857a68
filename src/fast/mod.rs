//! Chapter 7: from the TP's search to a record holder.
#![allow(unsafe_code)]

pub mod ladder;

pub mod cover;
#[doc(hidden)]
pub mod processor;
pub mod queens;
pub mod sudoku;
