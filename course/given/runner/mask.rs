//! Reading Rust text: its comments and literals are hidden, so that every brace left is a real one.

use std::ops::Range;

/// `text` with each byte of a comment or a literal replaced by a space, but for line endings.
/// `None` if a comment or a string never ends.
pub fn mask(text: &str) -> Option<String> {
    let mut code = String::with_capacity(text.len());
    for span in comments_and_literals(text)? {
        code += &text[code.len()..span.start];
        code +=
            &Vec::from_iter(text[span].split('\n').map(|line| " ".repeat(line.len()))).join("\n");
    }
    code += &text[code.len()..];
    Some(code)
}

/// Where each comment and each literal of `text` is. `None` if one never ends.
pub fn comments_and_literals(text: &str) -> Option<Vec<Range<usize>>> {
    let (mut spans, mut at) = (Vec::new(), 0);
    while at < text.len() {
        let length = match text.as_bytes()[at..] {
            [b'/', b'/', ..] => text[at..].find('\n').unwrap_or(text.len() - at),
            [b'/', b'*', ..] => comment_length(&text[at..])?,
            [b'"', ..] => string_length(&text[at..], &text[..at])?,
            [b'\'', ..] => character_length(&text[at..]),
            _ => 0,
        };
        if length > 0 {
            spans.push(at..at + length);
            at += length;
        } else {
            at += 1;
        }
    }
    Some(spans)
}

/// `text` without its comments and literals, if they all end.
pub fn code_of(text: &str) -> String {
    mask(text).unwrap_or_else(|| text.into())
}

/// The code of `text` without its layout, so that `rustfmt` makes no difference.
pub fn squeezed(text: &str) -> String {
    code_of(text).replace(|letter: char| letter.is_whitespace() || "{},;".contains(letter), "")
}

/// The code of `text` with its literals, and without its comments, its spaces and its commas.
pub fn verbatim(text: &str) -> String {
    let literals = comments_and_literals(text).into_iter().flatten().map(|span| &text[span]);
    let code = code_of(text).replace(|letter: char| letter.is_whitespace() || letter == ',', "");
    code + &String::from_iter(literals.filter(|span| !span.starts_with('/')))
}

/// Each word or number of `code`, and each other sign on its own.
pub fn tokens(code: &str) -> impl Iterator<Item = &str> {
    let is_sign = |letter: char| !letter.is_alphanumeric() && letter != '_';
    let pieces = code.split_inclusive(is_sign).flat_map(move |piece| {
        let (word, sign) = piece.split_at(piece.find(is_sign).unwrap_or(piece.len()));
        [word, sign.trim()]
    });
    pieces.filter(|token| !token.is_empty())
}

/// The length of the comment that `rest` starts with. Rust's block comments nest.
fn comment_length(rest: &str) -> Option<usize> {
    let (mut depth, mut at) = (0, 0);
    loop {
        match rest.as_bytes().get(at..at + 2)? {
            b"/*" => (depth, at) = (depth + 1, at + 2),
            b"*/" if depth == 1 => return Some(at + 2),
            b"*/" => (depth, at) = (depth - 1, at + 2),
            _ => at += 1,
        }
    }
}

/// The length of the string that `rest` starts with, which is raw if `before` ends in `r#`.
pub fn string_length(rest: &str, before: &str) -> Option<usize> {
    let prefix = before.trim_end_matches('#');
    if prefix.ends_with('r') {
        let closing = format!("\"{}", &before[prefix.len()..]);
        return Some(1 + rest[1..].find(&closing)? + closing.len());
    }
    let mut at = 1;
    loop {
        match rest.as_bytes().get(at)? {
            b'"' => return Some(at + 1),
            b'\\' => at += 2,
            _ => at += 1,
        }
    }
}

/// The length of the character literal that `rest` starts with; 0 if it is a lifetime or a label.
fn character_length(rest: &str) -> usize {
    let mut letters = rest.char_indices().skip(1).take(12);
    let closing = match letters.next() {
        Some((_, '\\')) => letters.skip(1).find(|&(_, letter)| letter == '\''),
        _ => letters.next().filter(|&(_, letter)| letter == '\''),
    };
    closing.map_or(0, |(at, _)| at + 1)
}
