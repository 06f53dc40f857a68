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

use crate::input::{Error, quote};
use crate::puzzle::{Cell, Digit, Game, Grid, MAX_SIDE, Puzzle, Relation, Rule};

/// How many cells the rules of one puzzle may name in all.
const MOST_MENTIONS: usize = 2_000_000;

/// The three numbers that open the format, if the line is just that. So is the row `530 170 200`:
/// only the next line tells them apart.
pub(super) fn sizes(text: &str) -> Option<[u64; 3]> {
    let mut words = text.split_whitespace();
    let mut number = || {
        let word = words.next().filter(|word| word.bytes().all(|byte| byte.is_ascii_digit()))?;
        Some(word.parse().unwrap_or(u64::MAX))
    };
    let numbers = [number()?, number()?, number()?];
    words.next().is_none().then_some(numbers)
}

/// Whether a line opens as those of the format do.
pub(super) fn may_follow_sizes(text: &str) -> bool {
    let letter = text.split_whitespace().next().unwrap_or("");
    ["g", "u", "o", "s"].iter().any(|known| letter.eq_ignore_ascii_case(known))
}

/// The error of a line that can only be of this format, and has no header above it.
pub(super) fn orphan(line: u64, text: &str) -> Option<Error> {
    let belongs = match text.split_once(char::is_whitespace)? {
        ("g", rest) => game(rest).is_ok(),
        ("u" | "o" | "s", rest) => rest.contains('(') && rest.ends_with('*'),
        _ => false,
    };
    let cause = "a puzzle with such lines opens with three equal numbers, then its game: \
                 `9 9 9`, then `g sudoku`";
    belongs.then(|| Error::at(line, cause))
}

/// A puzzle of which some lines are read.
pub(super) struct Draft {
    game: Option<Game>,
    givens: Grid,
    rules: Vec<Rule>,
    mentions: usize,
}

impl Draft {
    pub fn new([symbols, rows, columns]: [u64; 3]) -> Result<Self, String> {
        if symbols != rows || rows != columns {
            return Err(format!(
                "{symbols} symbols, {rows} rows and {columns} columns: the three must be equal"
            ));
        }
        if !(1..=MAX_SIDE as u64).contains(&symbols) {
            return Err(format!("a grid has from 1 symbol to the limit of {MAX_SIDE}"));
        }
        let givens = Grid::empty(symbols as usize);
        Ok(Self { game: None, givens, rules: Vec::new(), mentions: 0 })
    }

    /// The draft with one more line, which is not empty.
    pub fn with(mut self, line: u64, text: &str) -> Result<Self, Error> {
        self.add(text).map_err(|cause| Error::at(line, cause))?;
        Ok(self)
    }

    fn add(&mut self, text: &str) -> Result<(), String> {
        let (letter, rest) = text.split_at(text.find(|c: char| !c.is_alphabetic()).unwrap_or(0));
        let letter = letter.to_ascii_lowercase();
        match (&*letter, self.game) {
            ("g", None) => self.game = Some(game(rest)?),
            ("g", Some(_)) => return Err("the game is named twice".into()),
            (_, None) => return Err(format!("{NO_GAME}, not {}", quote(text))),
            ("u" | "o" | "s", _) => {
                let rule = self.rule(&letter, body(rest)?)?;
                self.keep(rule)?;
            }
            _ => return Err(format!("{} is no `u`, `o` or `s` line", quote(text))),
        }
        Ok(())
    }

    pub fn finish(self) -> Result<Puzzle, String> {
        Ok(Puzzle::new(self.game.ok_or(NO_GAME)?, self.givens, self.rules))
    }

    fn rule(&self, letter: &str, body: &str) -> Result<Rule, String> {
        match letter {
            "u" => Ok(Rule::Distinct(self.cells(body)?)),
            "s" => {
                let (total, cells) = body.split_at(body.find('(').unwrap_or(body.len()));
                let total = total.trim().parse().map_err(|_| {
                    format!("an `s` line opens with its sum, not {}", quote(total.trim()))
                })?;
                Ok(Rule::Sum(total, self.cells(cells)?))
            }
            _ => {
                let (left, rest) = self.cell(body)?;
                let (sign, rest) = rest.split_at(rest.find('(').unwrap_or(rest.len()));
                let relation = relation(sign.trim())?;
                match self.cell(rest)? {
                    (right, "") => Ok(Rule::Order(left, relation, right)),
                    (_, more) => Err(format!("an `o` line has two cells; {} follows", quote(more))),
                }
            }
        }
    }

    fn keep(&mut self, rule: Rule) -> Result<(), String> {
        if let Rule::Sum(total, cells) = &rule {
            let side = self.givens.side();
            match cells[..] {
                [cell] if !(1..=side as u64).contains(total) => {
                    return Err(format!("{cell} is given {total}, but digits are 1 to {side}"));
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
            return Err(format!("the rules name more than the limit of {MOST_MENTIONS} cells"));
        }
        self.rules.push(rule);
        Ok(())
    }

    fn cells(&self, mut text: &str) -> Result<Vec<Cell>, String> {
        let (mut cells, mut seen) = (Vec::new(), HashSet::new());
        while cells.is_empty() || !text.is_empty() {
            let (cell, rest) = self.cell(text)?;
            if !seen.insert(cell) {
                return Err(format!("({},{}) is named twice", cell.row + 1, cell.column + 1));
            }
            cells.push(cell);
            text = rest;
        }
        Ok(cells)
    }

    /// The cell that opens `text`, and what follows it.
    fn cell<'a>(&self, text: &'a str) -> Result<(Cell, &'a str), String> {
        let parts = || {
            let (inside, rest) = text.strip_prefix('(')?.split_once(')')?;
            let (row, column) = inside.split_once(',')?;
            Some((row.trim().parse::<i64>().ok()?, column.trim().parse::<i64>().ok()?, rest))
        };
        let (row, column, rest) = parts().ok_or_else(|| match text {
            "" => "a cell such as (1,2) is missing".into(),
            _ => format!("expected a cell such as (1,2), not {}", quote(text)),
        })?;
        let side = self.givens.side() as i64;
        if row.min(column) < 1 || row.max(column) > side {
            return Err(format!("({row},{column}) is off the grid: it runs from 1 to {side}"));
        }
        Ok((Cell::new(row as usize - 1, column as usize - 1), rest.trim_start()))
    }
}

const NO_GAME: &str = "the three numbers must be followed by the game, as in `g sudoku`";

/// A rule's text without its closing `*`.
fn body(text: &str) -> Result<&str, String> {
    match text.split_once('*') {
        Some((body, "")) => Ok(body.trim()),
        Some((_, more)) => Err(format!("{} follows the closing `*`", quote(more.trim()))),
        None => Err("the closing `*` is missing".into()),
    }
}

fn game(text: &str) -> Result<Game, String> {
    let words = text.split([' ', '\t', '\u{a0}', '-', '_', '*']).filter(|word| !word.is_empty());
    let name = words.collect::<Vec<_>>().join(" ").to_lowercase();
    let is_named = |game: &Game| [&name, &format!("{name} sudoku")].contains(&&game.name().into());
    Game::ALL.into_iter().find(is_named).ok_or_else(|| {
        let games = Game::ALL.map(Game::name).join(", ");
        format!("unknown game {}; the games are {games}", quote(text.trim()))
    })
}

fn relation(sign: &str) -> Result<Relation, String> {
    let spelt = sign.replace('≤', "<=").replace('≥', ">=").replace("==", "=");
    let found = Relation::ALL.into_iter().find(|relation| relation.sign() == spelt);
    found.ok_or_else(|| format!("expected one of < <= = >= >, not {}", quote(sign)))
}
