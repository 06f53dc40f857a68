//! A puzzle described by its rules, in the format of the SAT project's handout.
//!
//! ```text
//! 9 9 9                 symbols, rows, columns
//! g killer sudoku       the game
//! u (1,1) (2,2) *       these cells all differ
//! o (2,1) > (4,5) *     these two are in this order
//! s 12 (1,1) (1,2) *    these add up to 12; with one cell, a given
//! ```

use std::collections::HashSet;

use super::alphabet::Entry;
use crate::input::{Error, quote};
use crate::puzzle::{Cell, Digit, Game, Grid, MAX_SIDE, Puzzle, Relation, Rule};
use crate::support::language::tr;

/// How many cells the rules of one puzzle may name in all.
const MOST_MENTIONS: usize = 2_000_000;

/// The line that opens the format, and its three numbers.
pub(super) type Header = (u64, [u64; 3]);

/// The three numbers that open the format, if the line is just that.
pub(super) fn sizes(text: &str) -> Option<[u64; 3]> {
    let words = <[&str; 3]>::try_from(Vec::from_iter(text.split_whitespace().take(4))).ok()?;
    let numbers = words.iter().all(|word| word.bytes().all(|byte| byte.is_ascii_digit()));
    numbers.then(|| words.map(|word| word.parse().unwrap_or(u64::MAX)))
}

/// A puzzle of which some lines are read.
pub(super) struct Builder {
    line: u64,
    game: Game,
    givens: Grid,
    rules: Vec<Rule>,
    mentions: usize,
}

impl Builder {
    /// The puzzle that this line opens, if it is of this format. `sizes` are those just above it.
    pub fn open(sizes: Option<Header>, line: u64, text: &str) -> Option<Result<Self, Error>> {
        let (letter, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        let letter = ["g", "u", "o", "s"].into_iter().find(|it| it.eq_ignore_ascii_case(letter))?;
        let is_sure = game(rest).is_ok() || (rest.contains('(') && rest.ends_with('*'));
        let form = tr!("a variant opens with three equal numbers, as in `9 9 9`, then `g sudoku`");
        Some(match sizes {
            None if !is_sure => return None,
            Some((start, [a, b, c])) if a != b || b != c => Err(Error::at(start, form)),
            Some((start, [side, ..])) if !(1..=MAX_SIDE as u64).contains(&side) => {
                Err(Error::at(start, tr!("a side is from 1 to the limit of {n}", n = MAX_SIDE)))
            }
            Some((start, [side, ..])) if letter == "g" => {
                let givens = Grid::empty(side as usize);
                let new = |game| Self { line: start, game, givens, rules: Vec::new(), mentions: 0 };
                game(rest).map(new).map_err(|cause| Error::at(line, cause))
            }
            _ => Err(Error::at(line, form)),
        })
    }

    /// Adds a line, which is not empty.
    pub fn add(&mut self, text: &str) -> Result<(), String> {
        let rule = self.rule(text)?;
        if let Rule::Sum(total, cells) = &rule {
            match cells[..] {
                [cell] if !(1..=self.givens.side() as u64).contains(total) => {
                    return Err(tr!("{cell} is given {total}, which is no digit", cell, total));
                }
                // A second, different given stays a rule, which no grid obeys.
                [cell] if [0, *total as Digit].contains(&self.givens[cell]) => {
                    self.givens[cell] = *total as Digit;
                    return Ok(());
                }
                _ => {}
            }
        }
        self.mentions += rule.cells().len();
        if self.mentions > MOST_MENTIONS {
            return Err(tr!("the rules name over the limit of {most} cells", most = MOST_MENTIONS));
        }
        self.rules.push(rule);
        Ok(())
    }

    pub fn finish(self) -> Entry {
        let puzzle = Puzzle::new(self.game, self.givens, self.rules);
        Entry { line: self.line, puzzle, remark: None }
    }

    /// Every rule is a letter and cells, with a sum or a sign among them, then `*`.
    fn rule(&self, text: &str) -> Result<Rule, String> {
        let mut parts = text.trim_end_matches('*').split('(');
        let mut rest = parts.next().unwrap_or("").to_lowercase();
        let (mut cells, mut seen) = (Vec::new(), HashSet::new());
        for part in parts {
            let (inside, after) = part.split_once(')').unwrap_or((part, "("));
            let cell = self.cell(inside)?;
            if !seen.insert(cell) && !rest.starts_with('o') {
                return Err(tr!("{cell} is named twice", cell));
            }
            cells.push(cell);
            rest.extend([" ", after]);
        }
        let (letter, rest) = rest.split_at_checked(1).unwrap_or_default();
        let sign = rest.trim().replace('≤', "<=").replace('≥', ">=").replace("==", "=");
        let relation = Relation::ALL.into_iter().find(|relation| relation.sign() == sign);
        let forms = "`u (1,1) (1,2) *`, `o (1,1) < (1,2) *`, `s 3 (1,1) (1,2) *`";
        match (letter, &cells[..], sign.parse(), relation) {
            ("u" | "o" | "s", ..) if !text.ends_with('*') => Err(tr!("the closing `*` is missing")),
            ("u", [_, ..], ..) if sign.is_empty() => Ok(Rule::Distinct(cells)),
            ("s", [_, ..], Ok(total), _) => Ok(Rule::Sum(total, cells)),
            ("o", &[left, right], _, Some(relation)) => Ok(Rule::Order(left, relation, right)),
            _ => Err(tr!("{text} is no rule such as {forms}", text = quote(text), forms)),
        }
    }

    fn cell(&self, text: &str) -> Result<Cell, String> {
        let side = self.givens.side();
        let index = |n: &str| n.trim().parse::<usize>().ok()?.checked_sub(1).filter(|&k| k < side);
        let cell = text.split_once(',').and_then(|(row, column)| index(row).zip(index(column)));
        let text = || quote(&format!("({text})"));
        let wrong = || tr!("{text} is no cell from (1,1) to ({side},{side})", text = text(), side);
        cell.map(|(row, column)| Cell::new(row, column)).ok_or_else(wrong)
    }
}

fn game(text: &str) -> Result<Game, String> {
    let words = text.split([' ', '\t', '\u{a0}', '-', '_', '*']).filter(|word| !word.is_empty());
    let name = words.collect::<Vec<_>>().join(" ").to_lowercase();
    let is_named = |game: &Game| [&name, &format!("{name} sudoku")].contains(&&game.name().into());
    let games = Game::ALL.map(Game::name).join(", ");
    let unknown = || tr!("unknown game {name}; the games are {games}", name = quote(&name), games);
    Game::ALL.into_iter().find(is_named).ok_or_else(unknown)
}
