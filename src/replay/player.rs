//! The player: the markup, styles and scripts of `web`, joined into one page.
//!
//! A student's copy has neither this file nor `web`, but the page that they make.

use crate::support::language::{translated, translated_script};

const TEMPLATE: &str = include_str!("web/page.html");
const STYLES: [&str; 4] = [
    include_str!("web/colours.css"),
    include_str!("web/page.css"),
    include_str!("web/scenes.css"),
    include_str!("web/screens.css"),
];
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

/// The page that plays a recording, in the language that is spoken, with its recording left out.
pub fn player() -> String {
    // The scripts are modules so that a linter can check each alone. Here they become one.
    let words = translated_script(WORDS);
    let lines = [&words[..]].into_iter().chain(SCRIPTS).flat_map(str::lines);
    let own = lines.filter(|line| !line.starts_with("import "));
    let script: Vec<&str> = own.map(|line| line.strip_prefix("export ").unwrap_or(line)).collect();
    TEMPLATE
        .replacen("/* no script */", translated("This page needs JavaScript, but no network."), 1)
        .replacen("/* style */", &STYLES.concat(), 1)
        .replacen("/* script */", &script.join("\n"), 1)
}
