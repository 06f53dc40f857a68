//! The student's source files, as seen from the root of a copy, where Cargo runs its tests.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

/// Each Rust file of the library under `src`, with its text.
pub fn sources() -> Vec<(PathBuf, String)> {
    let (mut found, mut waiting) = (Vec::new(), vec![PathBuf::from("src")]);
    while let Some(path) = waiting.pop() {
        if path.extension().is_some_and(|extension| extension == "rs") {
            let text = String::from_utf8_lossy(&fs::read(&path).unwrap_or_default()).into_owned();
            found.push((path, text));
        } else if !path.is_symlink() && !path.ends_with("src/bin") {
            let entries = fs::read_dir(&path).into_iter().flatten().flatten();
            waiting.extend(entries.map(|entry| entry.path()));
        }
    }
    found
}

/// Whether `function` still has the `todo!` that it came with.
pub fn is_blank(function: &str) -> bool {
    let blank = format!("todo!({:?}", format!("{function}: "));
    sources().iter().any(|(_, text)| text.contains(blank.trim_end_matches('"')))
}

/// The names in the code of `function`, and in that of each function or macro that it names in turn.
/// A name that is only in a comment, in a string or in an unused helper is not among them.
pub fn reached_from(function: &str) -> BTreeSet<String> {
    let sources = sources();
    let tokens: Vec<&str> = sources.iter().flat_map(|(_, text)| tokens(text)).collect();
    let (mut reached, mut waiting) = (BTreeSet::new(), vec![function]);
    while let Some(name) = waiting.pop() {
        let defines =
            |&at: &usize| tokens[at] == name && ["fn", "macro_rules"].contains(&tokens[at - 1]);
        for start in (1..tokens.len()).filter(defines) {
            let mut depth = 0;
            let length = tokens[start..].iter().position(|&token| {
                depth += i32::from(token == "{") - i32::from(token == "}");
                token == "}" && depth <= 0
            });
            let code = &tokens[start..start + length.unwrap_or(0)];
            let is_variable =
                |word| code.windows(2).any(|pair| pair == ["let", word] || pair == ["mut", word]);
            waiting.extend(
                code.iter().filter(|word| !is_variable(word) && reached.insert(word.to_string())),
            );
        }
    }
    reached
}

/// The words and the braces of Rust `text`, but for those in comments and literals.
fn tokens(mut text: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    while let Some(first) = text.chars().next() {
        let through = |end: &str| text[1..].find(end).map_or(text.len(), |at| 1 + at + end.len());
        let mut is_escaped = true;
        let mut closes = |letter| {
            let was_escaped = std::mem::replace(&mut is_escaped, false);
            is_escaped = letter == '\\' && !was_escaped;
            letter == first && !was_escaped
        };
        // A lifetime starts as a character does.
        let is_character =
            first == '\'' && (text[1..].starts_with('\\') || text.chars().nth(2) == Some(first));
        let word = text.find(|letter: char| !letter.is_alphanumeric() && letter != '_');
        let length = match first {
            '/' if text.starts_with("//") => through("\n"),
            '/' if text.starts_with("/*") => through("*/"),
            _ if first == '"' || is_character => {
                text.find(&mut closes).map_or(text.len(), |at| at + 1)
            }
            _ => word.unwrap_or(text.len()).max(first.len_utf8()),
        };
        tokens.extend((word != Some(0) || "{}".contains(first)).then(|| &text[..length]));
        text = &text[length..];
    }
    tokens
}
