//! `backtracking::cover`, as released.

use std::convert::identity;
use std::error::Error;
use std::fmt::{Debug, Display};
use std::io::Read;
use std::ops::Range;

use backtracking::cover::text::{Format, Reading};
use backtracking::cover::{self, Item, Kind, OptionId, Problem, Refusal};
use backtracking::input;
use backtracking::puzzle::{Grid, Placement, Puzzle};
use backtracking::search::Flow;

use super::Spy;

#[test]
fn aliases() {
    let _: fn(Item) -> usize = identity;
    let _: fn(OptionId) -> usize = identity;
}

#[test]
fn constants() {
    const _: usize = cover::MAX_ITEMS;
    const _: () = assert!(cover::MAX_ITEMS >= 2_000_000);
    const _: usize = cover::MAX_ENTRIES;
    const _: () = assert!(cover::MAX_ENTRIES >= 12_000_000);
}

#[test]
fn functions() {
    let _: fn(&Puzzle, &mut Spy<Placement, Grid>) -> Result<Flow, Refusal> = cover::sudoku::search;
    let _: fn(Box<dyn Read>, Option<Format>) -> Result<Reading, input::Error> = cover::text::read;
    let _: fn(&Problem, &mut Spy<OptionId, [OptionId]>) -> Flow = cover::search;
}

#[test]
fn format() {
    let _: Format = Format::Dlx;
    let _: Format = Format::Matrix;
    implements!(Format: Clone, Copy, Debug, PartialEq, Eq, Send, Sync);
}

#[test]
fn reading() {
    let _: fn(Reading) -> Problem = |it| it.problem;
    let _: fn(Reading) -> Format = |it| it.format;
    let _: fn(Reading) -> Vec<String> = |it| it.warnings;
    implements!(Reading: Clone, Debug, Send, Sync);
}

#[test]
fn kind() {
    let _: Kind = Kind::Primary;
    let _: Kind = Kind::Secondary;
    let _ = |it: Kind| match it {
        Kind::Primary | Kind::Secondary => {}
    };
    implements!(Kind: Clone, Copy, Debug, PartialEq, Eq, Send, Sync);
}

#[test]
fn problem() {
    let _: fn() -> Problem = Problem::new;
    let _: fn(&mut Problem, Box<dyn Display>, Kind) -> Result<Item, Refusal> = Problem::add_item;
    let _: fn(&mut Problem, &[Item]) -> Result<OptionId, Refusal> = Problem::add_option;
    let _: fn(&Problem) -> Range<Item> = Problem::items;
    let _: fn(&Problem) -> Range<OptionId> = Problem::options;
    let _: fn(&Problem) -> usize = Problem::entries;
    let _: fn(&Problem, Item) -> bool = Problem::is_primary;
    let _: fn(&Problem, Item) -> &str = Problem::name;
    let _: fn(&Problem, OptionId) -> &[Item] = Problem::items_of;
    let _: fn(&Problem, &[OptionId]) -> bool = Problem::is_exact_cover;
    implements!(Problem: Clone, Debug, Default, PartialEq, Eq, Send, Sync);
}

#[test]
fn refusal() {
    let _: Refusal = Refusal::TooManyItems;
    let _: Refusal = Refusal::TooManyEntries;
    let _: fn(Item) -> Refusal = Refusal::UnknownItem;
    let _: fn(Item) -> Refusal = Refusal::RepeatedItem;
    let _: Refusal = Refusal::Arithmetic;
    implements!(Refusal: Clone, Copy, Debug, PartialEq, Eq, Display, Error, Send, Sync);
}
