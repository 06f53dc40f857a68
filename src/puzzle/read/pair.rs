//! Joining each puzzle to the grid beside it, if that is its solution or its map of regions.

use std::collections::{BTreeSet, VecDeque};

use super::alphabet::Entry;
use super::line::Context;
use super::token::{self, Token, is_full};
use crate::input::Error;
use crate::puzzle::{Game, Puzzle};
use crate::support::language::tr;

/// A puzzle, a solution or a map of regions, or the error in its place.
#[derive(Default)]
struct Found {
    /// `None` once it is given out.
    item: Option<Result<Entry, Error>>,
    tokens: Vec<Token>,
    context: Context,
}

impl Found {
    fn is_beside(&self, other: &Self) -> bool {
        self.context.record == other.context.record && self.context.record > 0
    }

    /// Only a full grid is a solution: by its label, or beside a puzzle whose givens it keeps.
    fn solves(&self, puzzle: &Self) -> bool {
        let keeps = |(given, digit): (&Token, &Token)| given.seems_blank() || given == digit;
        let completes = (1..self.tokens.len()).contains(&token::filled(&puzzle.tokens))
            && puzzle.tokens.iter().zip(&self.tokens).all(keeps);
        let fits = self.is_beside(puzzle) && (completes || matches!(puzzle.item, Some(Err(_))));
        is_full(&self.tokens) && (fits || self.context.is_labelled) && !puzzle.context.is_labelled
    }
}

/// The puzzles that are ready, and the last one, for which something may yet come.
#[derive(Default)]
pub(super) struct Pairs {
    pub ready: VecDeque<Result<Entry, Error>>,
    last: Found,
    /// How many puzzles and errors have come.
    pub count: u64,
    pub has_ended: bool,
    had_a_jigsaw: bool,
    /// The first lines where something looks like cells and is not used, until they are named.
    unused: BTreeSet<u64>,
}

impl Pairs {
    pub fn push(&mut self, item: Result<Entry, Error>, tokens: Vec<Token>, context: Context) {
        let (last, new) = (&mut self.last, Found { item: Some(item), tokens, context });
        let shares_a_line = new.is_beside(last) && !context.is_code;
        let regions = token::regions(&new.tokens).filter(|_| new.tokens.len() == last.tokens.len());
        self.had_a_jigsaw |= regions.is_some();
        if let (Some(Ok(Entry { puzzle, .. })), Some(regions)) = (&mut last.item, regions) {
            *puzzle = Puzzle::new(Game::Jigsaw, puzzle.givens().clone(), regions);
        } else if last.item.is_some() && last.solves(&new) {
            *last = new;
        } else if self.count > 0 && new.solves(last) {
            // A solution is not a second puzzle.
        } else if shares_a_line && is_full(&new.tokens) && !is_full(&last.tokens) {
            self.pass_over(context.line);
        } else if shares_a_line {
            let cause = tr!("two grids, and neither solves the other; write one puzzle a line");
            last.item = Some(Err(Error::at(context.line, cause)));
        } else {
            self.release();
            (self.last, self.count) = (new, self.count + 1);
        }
    }

    /// Adds what can be nobody's solution: a variant, or the error of a line.
    pub fn push_alone(&mut self, item: Result<Entry, Error>) {
        self.push(item, Vec::new(), Context::default());
    }

    /// Makes the last grid ready, so that a slow source gets its answers as they come. False if it
    /// must wait for its puzzle or its map.
    pub fn offer(&mut self, is_drawn: bool) -> bool {
        let may_have_a_map = is_drawn && (self.count == 1 || self.had_a_jigsaw);
        (!self.last.context.is_labelled && !may_have_a_map).then(|| self.release()).is_some()
    }

    /// Ends the reading, perhaps on an error.
    pub fn end(&mut self, error: Option<Error>) {
        self.release();
        self.ready.extend(error.map(Err));
        self.has_ended = true;
    }

    /// Makes the last puzzle ready.
    fn release(&mut self) {
        let Some(mut item) = self.last.item.take() else { return };
        match &mut item {
            Ok(Entry { remark, .. }) => {
                let remarks = remark.take().into_iter().chain(self.passed_over());
                *remark = remarks.reduce(|first, second| format!("{first}; {second}"));
            }
            Err(error) => self.unused.retain(|&line| Some(line) != error.line),
        }
        self.ready.push_back(item);
    }

    pub fn pass_over(&mut self, line: u64) {
        self.unused.extend((self.unused.len() < 10).then_some(line));
    }

    pub fn passed_over(&mut self) -> Option<String> {
        let unused = std::mem::take(&mut self.unused).into_iter();
        let lines = unused.map(|line| tr!("line {line}", line)).reduce(|a, b| a + ", " + &b)?;
        Some(tr!("something that looks like cells is passed over on {lines}", lines))
    }
}
