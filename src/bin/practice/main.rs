//! Chapter 8: each problem on its example, which is that of its binary in a student's copy.
#![allow(dead_code, reason = "each example has a `main`, for the copy")]

#[path = "../../../course/practice/bin/colour.rs"]
mod colour;
#[path = "../../../course/practice/bin/knapsack.rs"]
mod knapsack;
#[path = "../../../course/practice/bin/paths.rs"]
mod paths;
#[path = "../../../course/practice/bin/subset_sum.rs"]
mod subset_sum;
#[path = "../../../course/practice/bin/takuzu.rs"]
mod takuzu;
#[path = "../../../course/practice/bin/tour.rs"]
mod tour;

mod command;

// The examples are a copy's programs, which find `replay::calls` in their library. Here it is ours.
extern crate backtracking as library;
extern crate self as backtracking;
use library::{cli, input, practice, probe};
mod replay {
    pub(crate) use crate::command as calls;
}

use std::process::ExitCode;

fn main() -> ExitCode {
    command::main(&[
        paths::EXAMPLE,
        subset_sum::EXAMPLE,
        colour::EXAMPLE,
        tour::EXAMPLE,
        takuzu::EXAMPLE,
        knapsack::EXAMPLE,
    ])
}
