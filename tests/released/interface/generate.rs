//! `backtracking::generate`, as released.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::ops::Range;

use backtracking::generate::{self, LevelNotReached, Recipe};

use super::yields_owned;

#[test]
fn functions() {
    let _: fn(&Recipe, u64) -> Result<[[u8; 9]; 9], LevelNotReached> = generate::puzzle;
    let _ = |recipe: &Recipe, indices: Range<u64>| {
        yields_owned::<Result<[[u8; 9]; 9], LevelNotReached>>(generate::puzzles(recipe, indices))
    };
}

#[test]
fn recipe() {
    let _: fn(Recipe) -> u64 = |it| it.seed;
    let _: fn(Recipe) -> bool = |it| it.symmetric;
    let _: fn(Recipe) -> Option<u32> = |it| it.level;
    implements!(Recipe: Clone, Copy, Debug, Default, PartialEq, Eq, Send, Sync);
}

#[test]
fn level_not_reached() {
    let _: fn(LevelNotReached) -> u32 = |it| it.level;
    implements!(LevelNotReached: Clone, Copy, Debug, PartialEq, Eq, Display, Error, Send, Sync);
}
