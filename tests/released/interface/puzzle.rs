//! `backtracking::puzzle`, as released.

use std::convert::identity;
use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io::Read;
use std::ops::{Index, IndexMut};

use backtracking::input;
use backtracking::pistes::Candidate;
use backtracking::puzzle::{
    self, Cell, Digit, Entry, Format, Game, Grid, Placement, Puzzle, Reader, Relation, Rule,
    Violation,
};

use super::{yields, yields_owned};

#[test]
fn aliases() {
    let _: fn(Digit) -> u16 = identity;
}

#[test]
fn constants() {
    const _: usize = puzzle::MAX_SIDE;
    const _: () = assert!(puzzle::MAX_SIDE >= 400);
}

#[test]
fn functions() {
    let _: fn(Box<dyn Read>) -> Reader<Box<dyn Read>> = puzzle::read;
}

#[test]
fn violation() {
    implements!(Violation: Clone, Debug, PartialEq, Eq, Display, Error, Send, Sync);
}

#[test]
fn cell() {
    let _ = |row: usize, column: usize| Cell { row, column };
    let _: fn(usize, usize) -> Cell = Cell::new;
    implements!(Cell: Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Display, Send);
    implements!(Cell: Sync);
    const _: Cell = Cell::new(0, 0);
}

#[test]
fn grid() {
    let _: fn(usize) -> Grid = Grid::empty;
    let _: fn(Vec<Digit>) -> Option<Grid> = Grid::from_digits;
    let _: fn(&Grid) -> usize = Grid::side;
    let _: fn(&Grid) -> &[Digit] = Grid::digits;
    let _ = |it: &Grid| yields_owned::<Cell>(Grid::cells(it));
    let _ = |it: &Grid| yields::<Placement>(Grid::placements(it));
    let _: fn(&Grid) -> Option<[[u8; 9]; 9]> = Grid::to_rows;
    let _: fn(&Grid, Format) -> String = Grid::written;
    implements!(Grid: Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, From<[[u8; 9]; 9]>);
    implements!(Grid: Index<Cell, Output = u16>, IndexMut<Cell>, Send, Sync);
}

#[test]
fn placement() {
    let _ = |cell: Cell, digit: Digit| Placement { cell, digit };
    implements!(Placement: From<Candidate>, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord);
    implements!(Placement: Hash, Display, Send, Sync);
}

#[test]
fn entry() {
    let _: fn(Entry) -> u64 = |it| it.line;
    let _: fn(Entry) -> Puzzle = |it| it.puzzle;
    let _: fn(Entry) -> Option<String> = |it| it.remark;
    implements!(Entry: Clone, Debug, PartialEq, Eq, Send, Sync);
}

#[test]
fn reader() {
    implements!(Reader<&[u8]>: Iterator<Item = Result<Entry, input::Error>>, Send, Sync);
}

#[test]
fn game() {
    let _: Game = Game::Sudoku;
    let _: Game = Game::Killer;
    let _: Game = Game::Comparison;
    let _: Game = Game::Jigsaw;
    implements!(Game: Clone, Copy, Debug, PartialEq, Eq, Send, Sync);
}

#[test]
fn puzzle() {
    let _: fn(&Puzzle, &Grid) -> Result<(), Violation> = Puzzle::check;
    let _: fn(&Puzzle) -> Result<(), Violation> = Puzzle::check_givens;
    let _: fn(Grid) -> Puzzle = Puzzle::sudoku;
    let _: fn(Game, Grid, Vec<Rule>) -> Puzzle = Puzzle::new;
    let _: fn(&Puzzle) -> Game = Puzzle::game;
    let _: fn(&Puzzle) -> &Grid = Puzzle::givens;
    let _: fn(&Puzzle) -> &[Rule] = Puzzle::rules;
    let _: fn(&Puzzle) -> usize = Puzzle::side;
    let _: fn(&Puzzle) -> Option<(usize, usize)> = Puzzle::box_shape;
    let _: fn(&Puzzle) -> Option<[[u8; 9]; 9]> = Puzzle::to_rows;
    let _: fn(&Puzzle) -> Vec<Vec<Cell>> = Puzzle::groups;
    let _: fn(&Puzzle, &Grid, Format) -> String = Puzzle::written;
    implements!(Puzzle: Clone, Debug, PartialEq, Eq, Display, Send, Sync);
}

#[test]
fn relation() {
    let _: Relation = Relation::Less;
    let _: Relation = Relation::AtMost;
    let _: Relation = Relation::Equal;
    let _: Relation = Relation::AtLeast;
    let _: Relation = Relation::Greater;
    let _ = |it: Relation| match it {
        Relation::Less
        | Relation::AtMost
        | Relation::Equal
        | Relation::AtLeast
        | Relation::Greater => {}
    };
    const _: [Relation; 5] = Relation::ALL;
    let _: fn(Relation) -> &'static str = Relation::sign;
    let _: fn(Relation, Digit, Digit) -> bool = Relation::holds;
    implements!(Relation: Clone, Copy, Debug, PartialEq, Eq, Send, Sync);
}

#[test]
fn rule() {
    let _: fn(Vec<Cell>) -> Rule = Rule::Distinct;
    let _: fn(Cell, Relation, Cell) -> Rule = Rule::Order;
    let _: fn(u64, Vec<Cell>) -> Rule = Rule::Sum;
    let _: fn(&Rule) -> Vec<Cell> = Rule::cells;
    implements!(Rule: Clone, Debug, PartialEq, Eq, Send, Sync);
}

#[test]
fn format() {
    let _: Format = Format::Plain;
    let _: Format = Format::Line;
    let _: Format = Format::Boxed;
    implements!(Format: Clone, Copy, Debug, PartialEq, Eq, Send, Sync);
}
