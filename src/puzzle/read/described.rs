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

/// The three numbers that open the format, if the line is just that.
pub(super) fn sizes(text: &str) -> Option<[u64; 3]> {
    let words = <[&str; 3]>::try_from(Vec::from_iter(text.split_whitespace().take(4))).ok()?;
    let numbers = words.iter().all(|word| word.bytes().all(|byte| byte.is_ascii_digit()));
    numbers.then(|| words.map(|word| word.parse().unwrap_or(u64::MAX)))
}

/// A puzzle of which some lines are read.
pub(super) struct Draft {
    game: Game,
    givens: Grid,
    rules: Vec<Rule>,
    mentions: usize,
}

impl Draft {
    /// The puzzle that this line opens, if it is of this format. `sizes` are those just above it.
    pub fn open(
        sizes: Option<(u64, [u64; 3])>,
        line: u64,
        text: &str,
    ) -> Option<Result<Self, Error>> {
        let (letter, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        let is_sure = match letter {
            "g" | "G" => game(rest).is_ok(),
            "u" | "o" | "s" | "U" | "O" | "S" => rest.contains('(') && rest.ends_with('*'),
            _ => return None,
        };
        let Some((start, [symbols, rows, columns])) = sizes else {
            let cause = "a puzzle with such lines opens with three equal numbers, then its game: \
                         `9 9 9`, then `g sudoku`";
            return is_sure.then(|| Err(Error::at(line, cause)));
        };
        let cause = if symbols != rows || rows != columns {
            format!("{symbols} symbols, {rows} rows and {columns} columns: the three must be equal")
        } else if !(1..=MAX_SIDE as u64).contains(&symbols) {
            format!("a grid has from 1 symbol to the limit of {MAX_SIDE}")
        } else {
            let no_game = format!("the game must come next, as in `g sudoku`, not {}", quote(text));
            let game = if letter.eq_ignore_ascii_case("g") { game(rest) } else { Err(no_game) };
            let givens = Grid::empty(symbols as usize);
            let draft = game.map(|game| Self { game, givens, rules: Vec::new(), mentions: 0 });
            return Some(draft.map_err(|cause| Error::at(line, cause)));
        };
        Some(Err(Error::at(start, cause)))
    }

    /// Adds a line, which is not empty.
    pub fn add(&mut self, text: &str) -> Result<(), String> {
        let (letter, rest) = text.split_at(text.find(|c: char| !c.is_alphabetic()).unwrap_or(0));
        match &*letter.to_ascii_lowercase() {
            "g" => Err("the game is named twice".into()),
            letter @ ("u" | "o" | "s") => self.keep(self.rule(letter, body(rest)?)?),
            _ => Err(format!("{} is no `u`, `o` or `s` line", quote(text))),
        }
    }

    pub fn finish(self) -> Puzzle {
        Puzzle::new(self.game, self.givens, self.rules)
    }

    fn rule(&self, letter: &str, body: &str) -> Result<Rule, String> {
        match letter {
            "u" => Ok(Rule::Distinct(self.cells(body)?)),
            "s" => {
                let (total, cells) = body.split_at(body.find('(').unwrap_or(body.len()));
                let no_sum = |_| format!("an `s` line opens with its sum, not {}", quote(body));
                Ok(Rule::Sum(total.trim().parse().map_err(no_sum)?, self.cells(cells)?))
            }
            _ => {
                let (left, rest) = self.cell(body)?;
                let (sign, rest) = rest.split_at(rest.find('(').unwrap_or(rest.len()));
                match self.cell(rest)? {
                    (right, "") => Ok(Rule::Order(left, relation(sign.trim())?, right)),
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
    let games = Game::ALL.map(Game::name).join(", ");
    let unknown = || format!("unknown game {}; the games are {games}", quote(text.trim()));
    Game::ALL.into_iter().find(is_named).ok_or_else(unknown)
}

fn relation(sign: &str) -> Result<Relation, String> {
    let spelt = sign.replace('≤', "<=").replace('≥', ">=").replace("==", "=");
    let found = Relation::ALL.into_iter().find(|relation| relation.sign() == spelt);
    found.ok_or_else(|| format!("expected one of < <= = >= >, not {}", quote(sign)))
}
