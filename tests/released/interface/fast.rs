//! `backtracking::fast`, as released.

use std::fmt::Debug;

use backtracking::cover::Problem;
use backtracking::fast;
use backtracking::fast::queens::Count;
use backtracking::fast::sudoku::Answer;
use backtracking::parallel::Share;
use backtracking::puzzle::{Grid, Placement};
use backtracking::search::{Counter, Flow};

use super::Spy;

#[test]
fn constants() {
    const _: usize = fast::queens::MAX_SIDE;
    const _: () = assert!(fast::queens::MAX_SIDE >= 32);
}

#[test]
fn functions() {
    let _: fn(&Problem, usize) -> Counter = fast::cover::count;
    let _: fn(usize, Share, usize, &(dyn Fn(u64, u64) + Sync)) -> Count = fast::queens::count;
    let _: fn(&[[[u8; 9]; 9]], u64) -> Vec<Answer> = fast::sudoku::solve_each;
    let _: fn(&[[u8; 9]; 9], &mut Spy<Placement, Grid>) -> Flow = fast::sudoku::search;
}

#[test]
fn count() {
    let _: fn(Count) -> u128 = |it| it.solutions;
    let _: fn(Count) -> u64 = |it| it.calls;
    implements!(Count: Clone, Copy, Debug, Default, PartialEq, Eq, Send, Sync);
}

#[test]
fn answer() {
    let _: fn(Answer) -> u64 = |it| it.solutions;
    let _: fn(Answer) -> Option<[[u8; 9]; 9]> = |it| it.first;
    let _: fn(Answer) -> u64 = |it| it.calls;
    implements!(Answer: Clone, Copy, Debug, Default, PartialEq, Eq, Send, Sync);
}
