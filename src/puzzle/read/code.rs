//! Parting the cells of a line from the comments, the names and the TeX around them.

use super::line::{Content, Context, Row, content_of, is_border, is_date};
use super::token::{Token, WIDEST_PACKED_ROW, is_long, words};
use super::variant;
use crate::puzzle::MAX_SIDE;

/// The grids that a line holds among names, ids and ratings, or else what it is as a whole.
pub(super) fn classify(text: &str, may_be_a_row: bool, context: Context) -> Vec<Content> {
    let (pieces, mut contents) = (pieces(text), Vec::new());
    let (mut has_a_grid, mut is_known, mut loose) = (false, context.is_code, 0);
    // On the first line, a bare `solution` is rather the title of a list.
    let is_a_name = context.is_code || (context.line > 1 && words(text).nth(1).is_none());
    for &piece in &pieces {
        let is_apart = piece.len() >= 64 && (pieces.len() > 1 || !may_be_a_row);
        let spaced = || is_apart.then(|| content_of(piece, false, context)).flatten();
        let content = if is_long(piece) { long_word(piece, context) } else { spaced() };
        if let Some(grid @ Content::Grid(_)) = content {
            contents.push(grid);
            has_a_grid = true;
            continue;
        }
        let name = names_a_solution(piece).filter(|_| is_a_name || piece.ends_with(':'));
        contents.extend(name.map(Content::Name));
        (is_known, loose) = (is_known || name == Some(true), loose.max(loose_cells(piece)));
    }
    match (may_be_a_row && !has_a_grid).then(|| content_of(text, false, context)) {
        Some(Some(Content::Prose(..))) if is_known => contents.push(Content::Gap),
        Some(Some(prose @ Content::Prose(..))) => contents.push(prose),
        Some(cells) => return Vec::from_iter(cells),
        None => {}
    }
    // Fewer signs than these are an id, a rating or a time.
    let most = if context.is_code { 15 } else { 8 };
    if loose > if has_a_grid { WIDEST_PACKED_ROW } else { most } && variant::sizes(text).is_none() {
        contents.push(Content::Unused(context.line));
    }
    contents
}

/// The most signs in a row that could be cells, dates aside.
fn loose_cells(text: &str) -> usize {
    let is_plain = |word: &str| word.chars().all(|sign| Token::of_sign(sign).is_plain());
    let (mut run, mut longest) = (0, 0);
    for word in words(text) {
        run = if is_plain(word) && !is_date(word) { run + word.chars().count() } else { 0 };
        longest = longest.max(run);
    }
    longest
}

/// The cells of a word that is too long for a row, unless it is a hash or a rule.
fn long_word(word: &str, context: Context) -> Option<Content> {
    // HoDoKu writes `+` before each digit that the player has placed.
    let signs = word.chars().filter(|&sign| sign != '+').take(MAX_SIDE * MAX_SIDE + 1);
    let tokens: Vec<Token> = signs.map(Token::of_sign).collect();
    let (count, plain) = (tokens.len(), tokens.iter().filter(|token| token.is_plain()).count());
    let lettered = count >= 100 && !tokens.iter().any(|token| matches!(token, Token::Stray(_)));
    // With an unknown sign for a blank, it is still a grid: the error will name the sign.
    let misspelt = count == 81 && plain >= 17;
    let is_drawn = word.chars().all(|sign| sign != '.' && !sign.is_alphanumeric());
    let is_a_rule = is_border(word, &tokens) || (is_drawn && count != 81);
    let row = Row { context, tokens, is_solid: true, spaced: false, ruled: None };
    ((10 * plain >= 9 * count || lettered || misspelt) && !is_a_rule).then_some(Content::Grid(row))
}

/// The line up to its comment, if it has one outside quotes.
pub(super) fn without_comment(text: &str) -> &str {
    let mut is_quoted = false;
    let opens_a_comment = |&(at, sign): &(usize, char)| {
        let (before, rest) = text.split_at(at);
        is_quoted ^= sign == '"' && !before.ends_with('\\');
        let opens = match sign {
            '#' | '%' if before.trim_start().is_empty() => true,
            '#' => before.ends_with([' ', '\t']),
            // An address holds `//` too.
            '/' => rest[1..].starts_with(['/', '*']) && !before.ends_with(':'),
            _ => rest.starts_with("(* "),
        };
        opens && !is_quoted
    };
    &text[..text.char_indices().find(opens_a_comment).map_or(text.len(), |(at, _)| at)]
}

/// The line without what only dresses its cells: the `>` of a reply, `Some`, `/* 1 */`, `\hline`.
pub(super) fn undressed(mut text: &str) -> String {
    while let Some(rest) = text.trim_start().strip_prefix('>') {
        text = rest.strip_prefix(' ').unwrap_or(rest);
    }
    // In TeX's `sudoku` package, a dot follows the last of a row's ten rules.
    let is_of_package = |row: &&str| row.ends_with('|') && row.matches('|').count() == 10;
    let text = text.trim_end().strip_suffix('.').filter(is_of_package).unwrap_or(text);
    let text = text.strip_suffix(" several").unwrap_or(text);
    let text = String::from_iter(text.split("*/").map(without_comment));
    let mut commands = text.split('\\');
    let mut plain = commands.next().unwrap_or("").to_owned();
    for command in commands {
        // The argument of `\textbf` is a cell, but those of `\begin` and `\cline` are not.
        let draws = command.starts_with("begin{") || command.contains("line{");
        let rest = command.rsplit_once('}').filter(|_| draws).map_or(command, |(_, rest)| rest);
        let rest = rest.trim_start_matches(|sign: char| sign.is_ascii_lowercase());
        plain.extend([" ", rest.strip_prefix('{').unwrap_or(rest)]);
    }
    // Word processors join three dots into one sign.
    let plain = plain.replace('…', "...").replace("Some ", "").replace("Just ", "");
    let mut options = plain.split("Some(");
    let start = options.next().unwrap_or("").to_owned();
    options.fold(start, |start, option| start + &option.replacen(')', "", 1))
}

/// The line cut after each name, and around each word or string that is too long for a row: the
/// pieces of `id=7 grid: 53..7....6..195` and so on are `id=`, `7 grid:` and the cells.
fn pieces(text: &str) -> Vec<&str> {
    let names = text.match_indices([':', '=']).map(|(at, _)| at + 1);
    let mut cuts = Vec::from_iter(names.chain([0, text.len()]));
    let long = words(text).flat_map(|it| it.split(['=', '#', '<', '>'])).filter(|it| is_long(it));
    for word in long.chain(text.split('"').skip(1).step_by(2).filter(|field| field.len() > 80)) {
        let start = word.as_ptr().addr() - text.as_ptr().addr();
        cuts.extend([start, start + word.len()]);
    }
    cuts.sort_unstable();
    cuts.windows(2).map(|cut| &text[cut[0]..cut[1]]).filter(|piece| !piece.is_empty()).collect()
}

/// If this piece names what follows it, whether the name is `solution`.
fn names_a_solution(piece: &str) -> Option<bool> {
    let is_a_key = piece.trim_end().ends_with([':', '=']);
    let field = piece.rsplit(',').next().filter(|_| is_a_key).unwrap_or(piece);
    let mut names = field.split(|sign: char| !sign.is_alphabetic()).filter(|name| !name.is_empty());
    let is_a_key = is_a_key && names.clone().next().is_some();
    let is_solution = names.any(|name| name.eq_ignore_ascii_case("solution"));
    (is_a_key || is_solution).then_some(is_solution)
}
