//! `backtracking::sat`, as released.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io::{self, Read, Write};
use std::ops::Not;

use backtracking::input;
use backtracking::puzzle::{Grid, Placement, Puzzle};
use backtracking::sat::sudoku::{Encoding, Presolve, TooLarge};
use backtracking::sat::{self, Assignment, Formula, Literal, Value};
use backtracking::search::Flow;

use super::{Spy, yields, yields_exactly};

#[test]
fn constants() {
    const _: usize = sat::MAX_VARIABLES;
    const _: () = assert!(sat::MAX_VARIABLES >= 10_000_000);
    const _: usize = sat::MAX_LITERALS;
    const _: () = assert!(sat::MAX_LITERALS >= 50_000_000);
}

#[test]
fn functions() {
    let _: fn(Box<dyn Read>) -> Result<Formula, input::Error> = sat::dimacs::read;
    let _: fn(&Formula, Box<dyn Write>) -> io::Result<()> = sat::dimacs::write;
    let _: fn(&Puzzle, Presolve, &mut Spy<Placement, Grid>) -> Result<Flow, TooLarge> =
        sat::sudoku::search;
    let _: fn(&Formula, &mut Spy<Literal, Assignment>) -> Flow = sat::dpll;
    let _: fn(&Formula, &mut Spy<Literal, Assignment>) -> Flow = sat::cdcl;
}

#[test]
fn encoding() {
    let _: fn(&Puzzle, Presolve) -> Result<Encoding, TooLarge> = Encoding::new;
    let _: fn(&Encoding, Literal) -> Option<Placement> = Encoding::placement;
    let _: fn(&Encoding, &Assignment) -> Grid = Encoding::decode;
    let _: fn(&Encoding) -> Result<Formula, TooLarge> = Encoding::to_formula;
    implements!(Encoding: Clone, Debug, Send, Sync);
}

#[test]
fn too_large() {
    implements!(TooLarge: Clone, Debug, PartialEq, Eq, Display, Error, Send, Sync);
}

#[test]
fn presolve() {
    let _: Presolve = Presolve::Yes;
    let _: Presolve = Presolve::No;
    let _ = |it: Presolve| match it {
        Presolve::Yes | Presolve::No => {}
    };
    implements!(Presolve: Clone, Copy, Debug, PartialEq, Eq, Send, Sync);
}

#[test]
fn value() {
    let _: Value = Value::Free;
    let _: Value = Value::True;
    let _: Value = Value::False;
    let _ = |it: Value| match it {
        Value::Free | Value::True | Value::False => {}
    };
    implements!(Value: Clone, Copy, Debug, PartialEq, Eq, Send, Sync);
}

#[test]
fn assignment() {
    let _: fn(usize) -> Assignment = Assignment::new;
    let _: fn(&Assignment) -> usize = Assignment::variables;
    let _: fn(&Assignment, Literal) -> Value = Assignment::value;
    let _: fn(&mut Assignment, Literal) = Assignment::set;
    let _: fn(&mut Assignment, Literal) = Assignment::unset;
    let _ = |it: &Assignment| yields::<Literal>(Assignment::literals(it));
    let _: fn(&Assignment, &Formula) -> bool = Assignment::satisfies;
    implements!(Assignment: Clone, Debug, PartialEq, Eq, Send, Sync);
}

#[test]
fn literal() {
    let _: fn(usize, bool) -> Literal = Literal::new;
    let _: fn(i32) -> Literal = Literal::from_number;
    let _: fn(Literal) -> i32 = Literal::number;
    let _: fn(Literal) -> usize = Literal::variable;
    let _: fn(Literal) -> bool = Literal::is_positive;
    implements!(Literal: Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Not<Output = Literal>);
    implements!(Literal: Display, Debug, Send, Sync);
}

#[test]
fn formula() {
    let _: fn(usize) -> Formula = Formula::new;
    let _: fn(&[&[i32]]) -> Formula = Formula::from_numbers;
    let _: fn(&mut Formula) -> Literal = Formula::fresh;
    let _: fn(&mut Formula, Vec<Literal>) = Formula::add;
    let _: fn(&Formula) -> usize = Formula::variables;
    let _ = |it: &Formula| yields_exactly::<&[Literal]>(Formula::clauses(it));
    let _: fn(&Formula) -> usize = Formula::literals;
    implements!(Formula: Clone, Debug, Default, PartialEq, Eq, Send, Sync);
    let _: fn(&mut Formula, Box<dyn Iterator<Item = Literal>>) = Formula::add;
}
