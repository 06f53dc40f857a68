//! Putting a page together: one file, which needs no network, server or library.
//!
//! All pages are the same *shell* of markup, style and script, around their own *recording*.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::support::language::{translated, translated_script};

const TEMPLATE: &str = include_str!("web/page.html");
const STYLES: [&str; 3] =
    [include_str!("web/page.css"), include_str!("web/scenes.css"), include_str!("web/screens.css")];
/// All that a page says. It imports nothing.
const WORDS: &str = include_str!("web/words.js");
/// Each comes after those that it imports.
const SCRIPTS: [&str; 16] = [
    include_str!("web/dom.js"),
    include_str!("web/timeline.js"),
    include_str!("web/story.js"),
    include_str!("web/layout.js"),
    include_str!("web/tree.js"),
    include_str!("web/stage.js"),
    include_str!("web/player.js"),
    include_str!("web/grid.js"),
    include_str!("web/calls.js"),
    include_str!("web/chess.js"),
    include_str!("web/cover.js"),
    include_str!("web/pistes.js"),
    include_str!("web/sat.js"),
    include_str!("web/sudoku-rules.js"),
    include_str!("web/sudoku.js"),
    include_str!("web/main.js"),
];

/// What comes before a page's recording, and what comes after it.
pub fn shell() -> [String; 2] {
    // The scripts are modules, for the checkers' sake. Here they become one.
    let words = translated_script(WORDS);
    let lines = [&words[..]].into_iter().chain(SCRIPTS).flat_map(str::lines);
    let own = lines.filter(|line| !line.starts_with(r"import "));
    let script: Vec<&str> = own.map(|line| line.strip_prefix(r"export ").unwrap_or(line)).collect();
    let (before, after) = TEMPLATE.split_once(r"/* recording */").expect("the template has it");
    let no_script = translated("This page needs JavaScript, but no network.");
    [
        before.replacen(r"/* no script */", no_script, 1).replacen(
            r"/* style */",
            &STYLES.concat(),
            1,
        ),
        after.replacen(r"/* script */", &script.join("\n"), 1),
    ]
}

/// The page of a recording.
pub fn page(recording: &str) -> String {
    shell().join(recording)
}

/// The recording of a page: JSON, in which no `<` stands.
pub fn recording_of(page: &str) -> Option<&str> {
    let (_, rest) = page.split_once("id=\"recording\">")?;
    Some(rest.split_once('<')?.0)
}

/// Whether the file at `path` is a replay.
pub fn is_page(path: &Path) -> bool {
    let mut start = Vec::new();
    let read = path.is_file()
        && File::open(path).and_then(|file| file.take(256).read_to_end(&mut start)).is_ok();
    read && String::from_utf8_lossy(&start).contains(r#"content="backtracking-workbook replay""#)
}
