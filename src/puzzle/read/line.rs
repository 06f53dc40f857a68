//! What one line is, as far as can be told without its neighbours.

use super::token::{self, SMALLEST_SIDE, Token, WIDEST_PACKED_ROW, is_bar, words};
use super::{Entry, variant};
use crate::input::Error;
use crate::puzzle::MAX_SIDE;

pub(super) const LONGEST_LINE: usize = 1 << 20;

/// A grid as the TP holds it: 0 is an empty cell.
pub(super) type Rows = [[u8; 9]; 9];

/// Where something stands, and what the text around says of it.
#[derive(Clone, Copy, Default)]
pub(super) struct Context {
    pub line: u64,
    /// The number of the bracket around its row and the others of its grid, or 0.
    pub list: u64,
    /// The number of its object, or else of its line. Only grids of one record are side by side.
    pub record: u64,
    pub is_code: bool,
    /// Whether it comes after the name `solution`.
    pub is_labelled: bool,
}

/// What a line is, or a list between brackets. A border is nothing.
pub(super) enum Content {
    /// An empty line, a comment or a line of code.
    Gap,
    /// A title, a table's header, or a line gone wrong: its number and its first words.
    Prose(u64, String),
    /// Something on this line looks like cells, and is not used.
    Unused(u64),
    Row(Row),
    /// A whole grid, as one long row.
    Grid(Row),
    /// A key or a label, and whether it is `solution`.
    Name(bool),
    /// A variant, or the error of a line that is no text.
    Item(Result<Entry, Error>),
    End,
}

/// Cells that stand side by side.
#[derive(Clone)]
pub(super) struct Row {
    pub context: Context,
    pub tokens: Vec<Token>,
    /// Whether it is surely a row. `---|---|---` and `,,,,,,,,` may only be there to separate.
    pub is_solid: bool,
    /// Whether anything separates its cells.
    pub spaced: bool,
    /// Its text if it has vertical rules, between which a space may be a blank.
    pub ruled: Option<String>,
}

/// The commonest line by far, read without allocating: 81 digits or dots, perhaps after a number,
/// and perhaps before a rating or a solution. The slow path reads the same grid in it.
#[inline]
pub(super) fn common(text: &str) -> Option<Rows> {
    const LONGEST_ID: usize = 8;
    let id = text.bytes().take(LONGEST_ID).take_while(u8::is_ascii_digit).count();
    let has_id = id > 0 && matches!(text.as_bytes().get(id), Some(b' ' | b'\t' | b',' | b';'));
    let (cells, rest) =
        text.as_bytes()[if has_id { id + 1 } else { 0 }..].split_first_chunk::<81>()?;
    // No early exit, so that the compiler handles 16 cells at a time.
    let mut rows = [[0; 9]; 9];
    let mut sound = true;
    for (digit, &cell) in rows.as_flattened_mut().iter_mut().zip(cells) {
        sound &= cell.is_ascii_digit() | (cell == b'.');
        *digit = cell.saturating_sub(b'0');
    }
    let keeps = |(&given, &digit): (&u8, &u8)| (given <= b'0') | (given == digit);
    let is_full = |rest: &[u8]| rest.iter().fold(true, |all, b| all & matches!(b, b'1'..=b'9'));
    let solves = |rest| is_full(rest) & cells.iter().zip(rest).fold(true, |all, x| all & keeps(x));
    let alone = match rest {
        [] => true,
        [b' ' | b'\t' | b',' | b';', rest @ ..] => {
            let solution = rest.split_at_checked(81).filter(|(cells, _)| solves(cells));
            solution.map_or(rest.len() <= WIDEST_PACKED_ROW, |(_, rest)| matches!(rest, b"" | b","))
        }
        _ => false,
    };
    (sound && alone).then_some(rows)
}

/// What a text is, taken as a whole. Cells that are `enclosed` in brackets are never a border.
pub(super) fn content_of(text: &str, enclosed: bool, context: Context) -> Option<Content> {
    if text.trim().is_empty() && !text.contains("\t\t\t") {
        return Some(Content::Gap);
    }
    let (trimmed, text) = (text.trim(), without_row_word(text));
    let (tokens, packed) = token::cut(text);
    if is_border(trimmed, &tokens) {
        return None;
    }
    let (count, repeats) = (tokens.len(), token::repeats(&tokens));
    let ruled = !enclosed && text.contains(is_bar) && text.len() <= 8 * MAX_SIDE;
    // A few digits far apart are a row whose blanks are spaces.
    let sparse = ruled || text.ends_with("  ") || (count > 1 && trimmed.contains("  "));
    // `16 16 16` opens a variant, but `530 170 200` and `000 000 000` are rows.
    let sizes = variant::sizes(trimmed).filter(|[a, b, _]| a == b && !trimmed.starts_with('0'));
    let is_short = (sizes.is_some() && packed) || (count < SMALLEST_SIDE && !sparse);
    if is_short || text.contains("\":") || is_prose(text, &tokens, packed) {
        return Some(Content::Prose(context.line, trimmed.chars().take(80).collect()));
    }
    let is_written = |token: &Token| !matches!(token, Token::Blank(sign) if !".·".contains(*sign));
    let is_solid = enclosed || tokens.iter().any(is_written);
    let spaced = !packed || words(text).nth(1).is_some();
    let ruled = ruled.then(|| text.to_owned());
    let widest = if packed { WIDEST_PACKED_ROW } else { MAX_SIDE };
    // One repeat may be a clash in a row; more show the several rows of a grid.
    let is_a_grid = repeats >= 2 && (count > WIDEST_PACKED_ROW || token::fill_a_grid(&tokens));
    let row = Row { context, tokens, is_solid, spaced, ruled };
    if !is_a_grid && count <= widest {
        return Some(Content::Row(row));
    }
    is_solid.then_some(Content::Grid(row))
}

/// The line without the word before a row's number: `Row` in `Row 1`, or `r` in `r1`.
fn without_row_word(text: &str) -> &str {
    let rest = text.trim_start().trim_start_matches(char::is_alphabetic);
    let word = text[..text.len() - rest.len()].trim_start().to_lowercase();
    let is_a_number = |next: &str| next.len() <= 2 && rest.starts_with(char::is_numeric);
    let is_short = (word == "r" || word == "l") && words(rest).next().is_some_and(is_a_number);
    if is_short || ["row", "line", "ligne"].contains(&&*word) { rest } else { text }
}

/// A line drawn with signs alone, unless they are all one blank: that may be an empty row.
pub(super) fn is_border(text: &str, tokens: &[Token]) -> bool {
    let draws = |&token: &Token| match token {
        Token::Stray(sign) => "+=~^¯".contains(sign) || ('\u{2500}'..='\u{259f}').contains(&sign),
        _ => matches!(token, Token::Blank(_)),
    };
    let mut signs = tokens.iter().filter(|&&token| token != Token::NOTHING);
    let empty_row = match signs.next() {
        Some(first) => matches!(first, Token::Blank(_)) && signs.all(|token| token == first),
        None => !tokens.is_empty() || text.contains(is_bar),
    };
    !text.contains(char::is_alphanumeric) && tokens.iter().all(draws) && !empty_row
}

/// Whether a line is words rather than cells. A row with a slip or two is still a row.
fn is_prose(text: &str, tokens: &[Token], packed: bool) -> bool {
    let in_alphabet = |letter: char| letter as usize - ('A' as usize) < tokens.len();
    let widths = || words(text).map(|word| word.chars().count());
    let even = widths().min() == widths().max();
    let cased = |case: fn(char) -> bool| text.chars().any(|sign| case(sign) && sign != 'x');
    let one_case = !(cased(char::is_lowercase) && cased(char::is_uppercase));
    let lettered = tokens.len() >= 9 && (!packed || (even && one_case));
    let is_foreign = |token: &&Token| match **token {
        // Digits with the letter O for 0 are cells, so that the error can name it.
        Token::Letter('O') if text.contains(char::is_numeric) => tokens.len() < 9,
        Token::Letter(letter) if lettered && in_alphabet(letter) => false,
        token => !token.is_plain(),
    };
    // In `| C | 1 |   |`, the letter is the row's label.
    let labelled = widths().next() == Some(1) && text.matches(is_bar).nth(1).is_some();
    let foreign = tokens.iter().skip(labelled.into()).filter(is_foreign).count();
    let written = tokens.iter().filter(|&&token| token != Token::NOTHING).count();
    let opens_with_a_word = match tokens[..] {
        [a, b, ..] if packed => is_foreign(&&a) && is_foreign(&&b),
        [Token::Stray(sign), ..] => sign.is_alphabetic() && written < 9,
        _ => false,
    };
    // A title may be made of figures: `--- 12 ---`, `7.1/1.2/1.2` or `2021-05-12 10:30`.
    let has_a_date = words(text).any(is_date);
    let is_rated = (1..=2).contains(&text.matches('/').count());
    let frame = text.split_whitespace().next().filter(|it| it.starts_with(['-', '*', '_']));
    let is_figures = packed && (is_rated || (!even && frame == words(text).last()));
    3 * foreign > written || opens_with_a_word || (written < 20 && (is_figures || has_a_date))
}

/// `2021-05-12` or `12.05.2021`.
pub(super) fn is_date(word: &str) -> bool {
    let shape = || word.replace(|sign: char| sign.is_ascii_digit(), "0").replace('.', "-");
    word.len() == 10 && ["0000-00-00", "00-00-0000"].contains(&&*shape())
}
