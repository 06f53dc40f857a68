//! The student's source files, as seen from the root of a copy, where Cargo runs its tests.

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
