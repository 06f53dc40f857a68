//! Cutting Rust text into its items, even when it does not compile.
//!
//! This is no parser: it hides comments and literals, and matches braces. Where they do not
//! match, it cuts at the lines that look like the start of an item, so that one broken function
//! leaves the others whole.

mod mask;

use std::ops::Range;

use mask::mask;

/// What an item is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Function,
    Use,
    /// `mod name;`, whose text is in another file.
    Module,
    Other,
}

/// A top-level item, or a member of an inherent `impl`.
#[derive(Clone, Debug)]
pub struct Item {
    pub kind: Kind,
    /// For the `impl` of a trait, its whole heading.
    pub name: String,
    /// Where its name starts in the text.
    pub name_at: usize,
    /// The heading of the `impl` that it is in.
    pub owner: Option<String>,
    /// From its first attribute to its end.
    pub range: Range<usize>,
    /// Whether its brackets and quotes match.
    pub whole: bool,
}

const KEYWORDS: [&str; 11] = [
    "fn",
    "use",
    "mod",
    "impl",
    "struct",
    "enum",
    "trait",
    "type",
    "const",
    "static",
    "macro_rules",
];

/// The items of `text`, in order.
pub fn items(text: &str) -> Vec<Item> {
    items_in(text, 0..text.len(), None)
}

/// The line of `text`, from 1, that holds this offset.
pub fn line_at(text: &str, offset: usize) -> usize {
    1 + text[..offset].matches('\n').count()
}

/// `text` without its comments and literals, if they all end.
pub fn code_of(text: &str) -> String {
    mask(text).unwrap_or_else(|| text.into())
}

fn items_in(text: &str, range: Range<usize>, owner: Option<&str>) -> Vec<Item> {
    let indent = if owner.is_some() { "    " } else { "" };
    let pieces = match split(text, range.clone(), indent) {
        Some(whole) => whole.into_iter().map(|piece| (piece, true)).collect(),
        None => split_by_lines(text, range, indent),
    };
    let mut found = Vec::new();
    for (range, whole) in pieces {
        let code = code_of(&text[range.clone()]);
        let Some((at, keyword, name)) = heading(&code) else { continue };
        let name_at = range.start + name.0;
        let (kind, name) = match keyword {
            "impl" => {
                let open = code.find('{').filter(|&open| open > at).unwrap_or(code.len());
                let title = code[at..open].split_whitespace().collect::<Vec<_>>().join(" ");
                if let Some(close) = code
                    .rfind('}')
                    .filter(|&close| close > open && owner.is_none() && !title.contains(" for "))
                {
                    found.extend(items_in(
                        text,
                        range.start + open + 1..range.start + close,
                        Some(&title),
                    ));
                    continue;
                }
                (Kind::Other, title)
            }
            "fn" => (Kind::Function, name.1.into()),
            "use" => (Kind::Use, name.1.into()),
            "mod" if code.ends_with(';') => (Kind::Module, name.1.into()),
            _ => (Kind::Other, name.1.into()),
        };
        // A stray line above it is no part of it.
        let stray = if code.trim_start().starts_with('#') { None } else { code[..at].rfind('\n') };
        let range = range.start + stray.map_or(0, |end| end + 1)..range.end;
        found.push(Item { kind, name, name_at, owner: owner.map(String::from), range, whole });
    }
    found
}

/// Where an item's keyword is, the keyword, and the word after it with its place. A keyword counts
/// at the start of a line, or after an attribute: not in the middle of a stray line of prose.
fn heading(code: &str) -> Option<(usize, &str, (usize, &str))> {
    let words = code.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
    let mut placed = words
        .filter(|word| !word.is_empty())
        .map(|word| (word.as_ptr() as usize - code.as_ptr() as usize, word));
    let opens = |at: usize| {
        let before = code[..at].rsplit(['\n', ']']).next().unwrap_or("");
        before.split_whitespace().all(|word| word.starts_with("pub") || word == "unsafe")
    };
    let (at, keyword) = placed.find(|&(at, word)| KEYWORDS.contains(&word) && opens(at))?;
    match placed.next()? {
        (_, "fn") => Some((at, "fn", placed.next()?)),
        (_, "mut") => Some((at, keyword, placed.next()?)),
        name => Some((at, keyword, name)),
    }
}

/// The items' ranges, found by matching brackets; `None` if they do not match.
fn split(text: &str, range: Range<usize>, indent: &str) -> Option<Vec<Range<usize>>> {
    let code = mask(&text[range.clone()])?;
    let (mut pieces, mut open, mut start) = (Vec::new(), Vec::new(), None);
    for (at, letter) in code.char_indices().filter(|(_, letter)| !letter.is_whitespace()) {
        let piece = &code[*start.get_or_insert(at)..at + letter.len_utf8()];
        match letter {
            '(' => open.push(')'),
            '[' => open.push(']'),
            '{' => open.push('}'),
            ')' | ']' | '}' if open.pop() != Some(letter) => return None,
            _ => {}
        }
        if !open.is_empty() || !matches!(letter, ';' | '}' | ']') {
            continue;
        }
        let keyword = heading(piece).map(|(_, keyword, _)| keyword);
        let ends = match letter {
            ']' => piece.starts_with("#!"),
            '}' => !matches!(keyword, Some("use" | "const" | "static")),
            _ => true,
        };
        // A function that lacks a brace has swallowed the next, up to one that has a brace to spare.
        if ends
            && keyword == Some("fn")
            && piece
                .split_once('{')
                .is_some_and(|(_, body)| body.contains(&format!("\n{indent}pub fn ")))
        {
            return None;
        }
        if ends {
            pieces.push(range.start + start.take()?..range.start + at + 1);
        }
    }
    start.is_none().then_some(pieces)
}

/// Cuts before each line that starts like an item, and says which pieces are whole.
fn split_by_lines(text: &str, range: Range<usize>, indent: &str) -> Vec<(Range<usize>, bool)> {
    let (mut cuts, mut at, mut in_preamble) = (vec![range.start], range.start, false);
    for line in text[range.clone()].split_inclusive('\n') {
        let line_start = line.strip_prefix(indent).unwrap_or(" ");
        let is_preamble = line_start.starts_with("///") || line_start.starts_with("#[");
        let first_word = line_start.split([' ', '(', '<', '!']).next().unwrap_or("");
        if !in_preamble && (is_preamble || first_word == "pub" || KEYWORDS.contains(&first_word)) {
            cuts.push(at);
        }
        (at, in_preamble) = (at + line.len(), is_preamble);
    }
    cuts.push(range.end);
    // What follows a complete item, such as a brace too many, is no part of it.
    let closed = |chunk: &Range<usize>| {
        let closing = format!("\n{indent}}}");
        split(
            text,
            chunk.start..chunk.start + text[chunk.clone()].find(&closing)? + closing.len(),
            indent,
        )
    };
    let pieces = |chunk: Range<usize>| match split(text, chunk.clone(), indent)
        .or_else(|| closed(&chunk))
    {
        Some(whole) => whole.into_iter().map(|piece| (piece, true)).collect(),
        None => {
            let lines = text[chunk.clone()].split_inclusive('\n');
            let comments: usize =
                lines.take_while(|line| line.trim_start().starts_with("//")).map(str::len).sum();
            vec![(chunk.start + comments..chunk.end, false)]
        }
    };
    cuts.windows(2).flat_map(|cut| pieces(cut[0]..cut[1])).collect()
}

/// The paths that a `use` item imports, one by one: `use a::{b, c as d};` gives `a::b`, `a::c as d`.
pub fn imports(item: &str) -> Vec<String> {
    let code = code_of(item);
    let (mut paths, mut prefixes, mut path) = (Vec::new(), Vec::new(), String::new());
    for letter in code.split_once("use").map_or("", |(_, tree)| tree).chars() {
        match letter {
            '{' => prefixes.push(path.clone()),
            ',' | '}' | ';' => {
                let words: Vec<&str> = path.split_whitespace().collect();
                let tidy = words.join(" ").replace(":: ", "::").replace("::self", "");
                paths.extend((!tidy.is_empty() && !tidy.ends_with("::")).then_some(tidy));
                if letter == '}' {
                    prefixes.pop();
                }
                path = prefixes.last().cloned().unwrap_or_default();
            }
            _ => path.push(letter),
        }
    }
    paths
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::random::Random;

    const SAMPLE: &str = r##"#![allow(unused)]
use a::{b, c::{self, d as e}};
const GRID: S = S { a: [1; 2] };
/// A { in a comment, and fn ghost() too.
pub fn first<'a>(x: &'a str) -> char { let _ = (r#"}"#, "\"}", '\'', "é"); '}' }

impl<T> Liste<T> {
    pub const fn second(&self) { /* /* } */ } */ }
    fn third(&self) {
    }
}

pub fn last() {
}
"##;

    fn summary(text: &str) -> Vec<String> {
        let describe = |item: &Item| format!("{}{}", item.name, if item.whole { "" } else { "!" });
        items(text).iter().map(describe).collect()
    }

    #[test]
    fn braces_in_comments_and_literals_do_not_count() {
        assert_eq!(summary(SAMPLE), ["a", "GRID", "first", "second", "third", "last"]);
        assert_eq!(items(SAMPLE)[3].owner.as_deref(), Some("impl<T> Liste<T>"));
        assert_eq!(
            imports(&SAMPLE[items(SAMPLE)[0].range.clone()]),
            ["a::b", "a::c", "a::c::d as e"]
        );
    }

    #[test]
    fn a_broken_function_leaves_the_others_whole() {
        for broken in ["'}' ", "'}' }}", "(' }", "\" }"] {
            let text = SAMPLE.replace("'}' }", broken);
            assert_eq!(
                summary(&text),
                ["a", "GRID", "first!", "second", "third", "last"],
                "{broken}"
            );
        }
        let text = SAMPLE.replace("*/ }\n", "*/ { }\n");
        assert_eq!(summary(&text), ["a", "GRID", "first", "second!", "third", "last"]);
    }

    #[test]
    fn what_strays_between_functions_is_no_part_of_them() {
        for stray in ["Question 6", "----", "j'ai changé le type", "}", "l'appel (récursif"] {
            let text = format!("pub fn a() {{\n}}\n{stray}\n/// B.\npub fn b() {{\n}}\n");
            let found: Vec<&str> = items(&text).into_iter().map(|item| &text[item.range]).collect();
            assert_eq!(found, ["pub fn a() {\n}", "pub fn b() {\n}"], "{stray}");
        }
    }

    #[test]
    fn mangled_text_gives_items_that_lie_within_it() {
        let mut random = Random::new(1);
        let letters: Vec<char> = SAMPLE.chars().collect();
        for _ in 0..3000 {
            let mut mangled = letters.clone();
            for _ in 0..4 {
                mangled[random.below(letters.len())] = letters[random.below(letters.len())];
            }
            let text = String::from_iter(mangled);
            for item in items(&text) {
                assert!(
                    text.get(item.range.clone()).is_some() && item.range.contains(&item.name_at),
                    "{text}"
                );
            }
        }
    }
}
