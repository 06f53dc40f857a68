//! Cutting a line into tokens, one a cell.

use std::collections::BTreeSet;
use std::fmt;

use crate::input::quote;
use crate::puzzle::{Cell, MAX_SIDE, Rule};

/// Fewer cells on a line are more likely a number in a title.
pub(super) const SMALLEST_SIDE: usize = 4;

/// The sides that tell a grid from its margins or its title.
pub(super) const USUAL_SIDES: [usize; 3] = [9, 16, 25];

/// Digits and letters spell 35 symbols, so more packed cells than that are no row.
pub(super) const WIDEST_PACKED_ROW: usize = 35;

/// What is written in a cell. Its meaning waits for the whole grid: `0` and `X` may be blanks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Token {
    /// A blank, and the sign that spells it.
    Blank(char),
    Number(u32),
    /// In upper case.
    Letter(char),
    /// No cell holds this sign.
    Stray(char),
}

impl Token {
    /// An empty field, or a space between rules.
    pub const NOTHING: Self = Self::Blank(' ');

    pub fn of_sign(sign: char) -> Self {
        match sign {
            '0'..='9' => Self::Number(sign as u32 - '0' as u32),
            '０'..='９' => Self::Number(sign as u32 - '０' as u32),
            'a'..='z' | 'A'..='Z' => Self::Letter(sign.to_ascii_uppercase()),
            _ if sign == '.' || "·•_-–—−*?×□".contains(sign) => Self::Blank(sign),
            _ => Self::Stray(sign),
        }
    }

    pub fn of_word(word: &str) -> Self {
        let Some(first) = word.chars().next() else { return Self::NOTHING };
        let token = Self::of_sign(first);
        let repeated = matches!(token, Self::Blank(_)) && word.chars().all(|sign| sign == first);
        if word.len() == first.len_utf8() || repeated {
            return token;
        }
        // Programs write 12 as `12.0`.
        let (whole, fraction) = word.split_once('.').unwrap_or((word, ""));
        if let (Ok(number), "") = (whole.parse(), fraction.trim_matches('0')) {
            return Self::Number(number);
        }
        let blanks = ["-1", "−1", "-1.0", "none", "null", "nil", "nan", "na", "xx", "nothing"];
        if blanks.iter().any(|blank| word.eq_ignore_ascii_case(blank)) {
            return Self::Blank('.');
        }
        Self::Stray(word.chars().find(|sign| !sign.is_ascii_digit()).unwrap_or(first))
    }

    /// Whether a 9×9 grid could hold it, were its number small enough.
    pub fn is_plain(self) -> bool {
        matches!(self, Self::Blank(_) | Self::Number(_) | Self::Letter('X'))
    }

    /// Whether it most likely leaves its cell empty.
    pub fn seems_blank(self) -> bool {
        matches!(self, Self::Blank(_) | Self::Number(0) | Self::Letter('X'))
    }
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Blank(it) | Self::Letter(it) | Self::Stray(it) => quote(&it.to_string()).fmt(f),
        }
    }
}

/// Whether it is a piece of a vertical rule.
pub(super) fn is_bar(sign: char) -> bool {
    matches!(sign, '|' | '!' | ':' | '¦' | '│' | '┃' | '║' | '┆' | '┊' | '╎')
}

/// Whether it may stand around a cell without being one.
fn is_wrapping(sign: char) -> bool {
    let quotes = matches!(sign, '"' | '\'' | '`' | '“' | '”' | '‘' | '’' | '\u{200b}');
    let brackets = matches!(sign, '[' | ']' | '{' | '}' | '(' | ')' | '\\');
    quotes || brackets || sign.is_whitespace() || is_bar(sign)
}

/// What stands between a line's spaces and separators.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    let separates = |sign| is_wrapping(sign) || matches!(sign, ',' | ';' | '/' | '&');
    text.split(separates).filter(|word| !word.is_empty())
}

/// Whether a text is one word, and too long for a row or else a 4×4 grid.
pub(super) fn is_long(text: &str) -> bool {
    let is_small = text.len() == 16 && fill_a_grid(&cut(text).0) && repeats(&cut(text).0) > 1;
    (is_small || text.chars().nth(WIDEST_PACKED_ROW).is_some()) && words(text).next() == Some(text)
}

/// Cuts a line, or as much of it as shows that it is larger than any grid. It is also *packed* if
/// each sign is a cell, as in `530 070 000`, rather than each word, as in `5 13 0`.
pub(super) fn cut(text: &str) -> (Vec<Token>, bool) {
    const ENOUGH: usize = MAX_SIDE * MAX_SIDE + 1;
    if let Some(fields) = fields(text).filter(|fields| one_cell_each(fields.clone())) {
        (fields.map(Token::of_word).take(ENOUGH).collect(), false)
    } else if one_cell_each(words(text)) {
        (words(text).map(Token::of_word).take(ENOUGH).collect(), false)
    } else {
        (words(text).flat_map(str::chars).map(Token::of_sign).take(ENOUGH).collect(), true)
    }
}

/// Packed cells come in a few words, or in words as wide as a box.
fn one_cell_each<'a>(mut words: impl Iterator<Item = &'a str> + Clone) -> bool {
    let short = |word: &str| word.chars().nth(2).is_none();
    let decimal = |word: &str| word.ends_with(".0") && Token::of_word(word).is_plain();
    let named = |word: &str| word.starts_with(['n', 'N']) && Token::of_word(word).is_plain();
    // In `A 53. .7. ...`, the short word is a label.
    let label = usize::from(words.clone().nth(4).is_none());
    words.clone().nth(3).is_some()
        && (words.clone().skip(label).any(|word| short(word) || named(word)) || words.all(decimal))
}

/// The fields of a spreadsheet's row or of an array, where an empty one is a cell too.
fn fields(text: &str) -> Option<impl Iterator<Item = &str> + Clone> {
    let counted = ['\t', ';', ',', '&'].map(|sign| (text.matches(sign).count(), sign));
    let (_, separator) = counted.into_iter().filter(|&(count, _)| count >= 3).max()?;
    let is_rule = |field: &&str| field.trim().starts_with(is_bar) && words(field).next().is_none();
    let fields = text.split(separator).filter(move |field| !is_rule(field));
    let fields = fields.map(|field| field.trim_matches(is_wrapping));
    fields.clone().all(|field| words(field).nth(1).is_none()).then_some(fields)
}

/// How many tokens repeat an earlier symbol. A sound row has none.
pub(super) fn repeats(tokens: &[Token]) -> usize {
    let mut symbols = tokens.to_vec();
    symbols.retain(|token| !token.seems_blank() && !matches!(token, Token::Stray(_)));
    symbols.sort_unstable();
    symbols.windows(2).filter(|pair| pair[0] == pair[1]).count()
}

/// How many are not blanks.
pub(super) fn filled(tokens: &[Token]) -> usize {
    tokens.iter().filter(|token| !token.seems_blank()).count()
}

/// Whether these are a grid with no blank, and no map of regions.
pub(super) fn is_full(tokens: &[Token]) -> bool {
    !tokens.is_empty() && filled(tokens) == tokens.len() && regions(tokens).is_none()
}

/// The regions of a jigsaw, if these tokens are their map: each symbol fills as many cells as a row
/// has, and many of those touch. In a solution, none do.
pub(super) fn regions(tokens: &[Token]) -> Option<Vec<Rule>> {
    let side = tokens.len().isqrt();
    let touching = || tokens.windows(2).filter(|pair| pair[0] == pair[1]).count();
    let cell = |place: usize| Cell::new(place / side, place % side);
    let region = |token| (0..tokens.len()).filter(|&k| tokens[k] == token).map(cell).collect();
    let is_likely = filled(tokens) + side >= tokens.len() && 4 * touching() >= tokens.len().max(1);
    let symbols = is_likely.then(|| BTreeSet::from_iter(tokens.to_vec()))?;
    let regions = symbols.into_iter().map(|token| Rule::Distinct(region(token)));
    regions.map(|rule| (rule.cells().len() == side).then_some(rule)).collect()
}

/// Whether these tokens could be a whole grid: they fill a square, and none is over its side.
pub(super) fn fill_a_grid(tokens: &[Token]) -> bool {
    let side = tokens.len().isqrt();
    let fits = |&token: &Token| match token {
        Token::Number(number) => number as usize <= side,
        Token::Letter(_) => side > 9 || token.is_plain(),
        _ => token.is_plain(),
    };
    side >= SMALLEST_SIDE && side * side == tokens.len() && tokens.iter().all(fits)
}

/// Whether these tokens are a 4×4 or a 6×6 grid with enough different digits to have one solution.
pub(super) fn make_a_small_puzzle(tokens: &[Token]) -> bool {
    let different = filled(tokens) - repeats(tokens);
    [16, 36].contains(&tokens.len()) && fill_a_grid(tokens) && different + 1 >= tokens.len().isqrt()
}
