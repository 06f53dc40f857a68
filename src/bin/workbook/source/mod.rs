//! Cutting Rust text into its items, even when it does not compile.
//!
//! This is no parser: it hides comments and literals, and matches braces. Where they do not
//! match, it cuts at the lines that look like the start of an item, so that one broken function
//! leaves the others whole.

pub mod c;
pub mod helpers;
mod imports;
mod signature;
pub mod texts;

use std::ops::Range;

use crate::runner::mask::mask;
pub use crate::runner::mask::{code_of, squeezed, string_length, verbatim};
pub use imports::{binding, imports};
pub use signature::Signature;

/// What an item is, as its keyword tells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ItemKind {
    Function,
    Use,
    /// `mod name;`, whose text is in another file.
    Module,
    /// A call of a macro, such as `thread_local! { … }`, which may define anything.
    Macro,
    /// A type, a constant, the `impl` of a trait…
    Other,
}

/// A top-level item, or a member of an inherent `impl` or of a `mod name { … }`.
#[derive(Clone, Debug)]
pub struct Item {
    pub kind: ItemKind,
    /// For the `impl` of a trait, its whole heading; for a call of a macro, all its code.
    pub name: String,
    /// Where its name starts in its file.
    pub name_at: usize,
    /// The heading of the `impl` that it is in.
    pub owner: Option<String>,
    /// The heading of the `mod name { … }` that it is in.
    pub module: Option<String>,
    /// Where it is in its file, from its first attribute to its end.
    pub range: Range<usize>,
    pub text: String,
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
    items_in(text, 0..text.len(), None, None)
}

/// `text` with what `edit` makes of each item, where it makes something. An item that is edited
/// to nothing takes its line ending with it.
pub fn edit_items(text: &str, mut edit: impl FnMut(&Item) -> Option<String>) -> String {
    let (mut edited, mut done) = (String::new(), 0);
    for item in items(text) {
        let Some(new) = edit(&item) else { continue };
        edited.extend([&text[done..item.range.start], &new]);
        let takes_its_line = new.is_empty() && text[item.range.end..].starts_with('\n');
        done = item.range.end + usize::from(takes_its_line);
    }
    edited + &text[done..]
}

/// The line of `text`, from 1, that holds this offset.
pub fn line_at(text: &str, offset: usize) -> usize {
    1 + text[..offset].matches('\n').count()
}

fn items_in(
    text: &str,
    range: Range<usize>,
    owner: Option<&str>,
    module: Option<&str>,
) -> Vec<Item> {
    let indent = "    ".repeat(owner.iter().chain(&module).count());
    let pieces = match split(text, range.clone(), &indent) {
        Some(whole) => whole.into_iter().map(|piece| (piece, true)).collect(),
        None => split_by_lines(text, range, &indent),
    };
    let mut found = Vec::new();
    for (range, whole) in pieces {
        let code = code_of(&text[range.clone()]);
        let Some((at, keyword, (name_at, name))) = heading(&code) else { continue };
        // A stray line above it is no part of it.
        let stray = if code.trim_start().starts_with('#') { None } else { code[..at].rfind('\n') };
        let start = stray.map_or(0, |end| end + 1);
        let open = code.find('{').filter(|&open| open > at).unwrap_or(code.len());
        let title = |from: usize| code[from..open].split_whitespace().collect::<Vec<_>>().join(" ");
        // What is under a `cfg` stays in one piece, so that the condition holds for all of it.
        let close = code.rfind('}').filter(|&close| close > open && !code[..at].contains("cfg"));
        let inside = close.map(|close| range.start + open + 1..range.start + close);
        let (kind, name) = match (keyword, inside.filter(|_| owner.is_none())) {
            ("impl", Some(inside)) if !title(at).contains(" for ") => {
                found.extend(items_in(text, inside, Some(&title(at)), module));
                continue;
            }
            ("mod", Some(inside)) if module.is_none() => {
                found.extend(items_in(text, inside, None, Some(&title(start))));
                continue;
            }
            ("impl", _) => (ItemKind::Other, title(at)),
            ("!", _) => (ItemKind::Macro, squeezed(&code[start..])),
            ("fn", _) => (ItemKind::Function, name.into()),
            ("use", _) => (ItemKind::Use, name.into()),
            ("mod", _) if code.ends_with(';') => (ItemKind::Module, name.into()),
            _ => (ItemKind::Other, name.into()),
        };
        found.push(Item {
            kind,
            name,
            name_at: range.start + name_at,
            owner: owner.map(String::from),
            module: module.map(String::from),
            range: range.start + start..range.end,
            text: text[range.start + start..range.end].into(),
            whole,
        });
    }
    found
}

/// The words of `code`, each with its place.
pub fn words(code: &str) -> impl Iterator<Item = (usize, &str)> {
    let words = code.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
    let placed = |word: &str| word.as_ptr() as usize - code.as_ptr() as usize;
    words.filter(|word| !word.is_empty()).map(move |word| (placed(word), word))
}

/// How the item in `code` starts: the offset of its keyword, that keyword (`!` for a call of a
/// macro), and the offset and text of its name.
///
/// A keyword counts at the start of a line or after an attribute, and not in a stray line of prose.
fn heading(code: &str) -> Option<(usize, &str, (usize, &str))> {
    let opens = |at: usize| {
        let before = code[..at].rsplit(['\n', ']']).next().unwrap_or("");
        let is_prefix =
            |word: &str| word.starts_with("pub") || word == "unsafe" || word.ends_with("::");
        before.split_whitespace().all(is_prefix)
    };
    let calls_macro = |at: usize, word: &str| {
        let after = code[at + word.len()..].strip_prefix('!');
        after.is_some_and(|after| after.trim_start_matches(' ').starts_with(['(', '[', '{']))
    };
    let mut words = words(code);
    let (at, keyword) = words
        .find(|&(at, word)| (KEYWORDS.contains(&word) || calls_macro(at, word)) && opens(at))?;
    if calls_macro(at, keyword) {
        return Some((at, "!", (at, keyword)));
    }
    match words.next()? {
        (_, "fn") => Some((at, "fn", words.next()?)),
        (_, "mut") => Some((at, keyword, words.next()?)),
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
        // A missing brace in one function and an extra one in a later function would join the two.
        let holds_the_next = |(_, body): (&str, &str)| body.contains(&format!("\n{indent}pub fn "));
        if ends && keyword == Some("fn") && piece.split_once('{').is_some_and(holds_the_next) {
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
        let is_keyword =
            ["pub", "thread_local"].contains(&first_word) || KEYWORDS.contains(&first_word);
        if !in_preamble && (is_preamble || is_keyword) {
            cuts.push(at);
        }
        (at, in_preamble) = (at + line.len(), is_preamble);
    }
    cuts.push(range.end);
    // What follows a complete item, such as a brace too many, is no part of it.
    let closed = |chunk: &Range<usize>| {
        let closing = format!("\n{indent}}}");
        let length = text[chunk.clone()].find(&closing)? + closing.len();
        split(text, chunk.start..chunk.start + length, indent)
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

#[cfg(test)]
mod tests {
    use super::*;
    use backtracking::support::random::Random;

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
        assert_eq!(imports(&items(SAMPLE)[0].text), ["a::b", "a::c", "a::c::d as e"]);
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
    fn a_macro_is_one_item_and_a_module_is_its_members() {
        let text =
            "thread_local! {\n    static A: u8 = 0;\n}\nrule!(b);\npub mod m {\n    fn c() {}\n}\n";
        let found = items(text);
        let texts: Vec<&str> = found.iter().map(|item| &text[item.range.clone()]).collect();
        assert_eq!(texts, ["thread_local! {\n    static A: u8 = 0;\n}", "rule!(b);", "fn c() {}"]);
        assert_eq!(found[2].module.as_deref(), Some("pub mod m"));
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
