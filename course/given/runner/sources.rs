//! The student's source files, as seen from the root of a copy, where Cargo runs its tests.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use super::mask::{code_of, tokens};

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
    let blank = format!("\"{function}: ");
    let is_it = |after: &str| after.trim_start_matches('(').trim_start().starts_with(&blank);
    sources().iter().any(|(_, text)| text.split("todo!").skip(1).any(is_it))
}

/// The names in the code of `function`, and in that of each function or macro that it names in turn.
/// A name that is only in a comment, in a string or in an unused helper is not among them.
pub fn reached_from(function: &str) -> BTreeSet<String> {
    let code = String::from_iter(sources().iter().map(|(_, text)| code_of(text)));
    let is_kept = |token: &&str| token.contains(char::is_alphanumeric) || "{}".contains(token);
    let tokens = Vec::from_iter(tokens(&code).filter(is_kept));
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
