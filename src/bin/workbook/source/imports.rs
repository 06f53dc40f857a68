//! Taking a `use` item apart.

use crate::runner::mask::code_of;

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

/// The name that an imported path brings in. A `*` or a `_` brings in none, so the path stands for it.
pub fn binding(path: &str) -> &str {
    path.rsplit([':', ' ']).next().filter(|&name| name != "*" && name != "_").unwrap_or(path)
}
