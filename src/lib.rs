//! A workbook that teaches backtracking.

pub mod chess;
pub mod cover;
pub mod fast;
pub mod pistes;
pub mod sat;
pub mod tp;

pub mod generate;
pub mod input;
pub mod parallel;
pub mod puzzle;
pub mod search;

#[doc(hidden)]
pub mod baseline;
mod error;
mod json;
mod process;
#[doc(hidden)]
pub mod random;
mod scratch;
#[doc(hidden)]
pub mod spelling;

#[doc(hidden)]
pub mod cli;
#[doc(hidden)]
pub mod replay;
#[doc(hidden)]
pub mod workbook;
