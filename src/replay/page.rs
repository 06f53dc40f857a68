//! Putting the page together: one file, which needs no network, server or library.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::support::json;

const TEMPLATE: &str = include_str!("web/page.html");
const STYLE: &str = include_str!("web/page.css");
/// Each comes after those that it imports.
const SCRIPTS: [&str; 5] = [
    include_str!("web/dom.js"),
    include_str!("web/timeline.js"),
    include_str!("web/words.js"),
    include_str!("web/tree.js"),
    include_str!("web/player.js"),
];

/// What is searched, for a search whose moves are `M`.
pub struct Scene<M> {
    pub(super) title: String,
    /// The scripts that draw it. The last starts the player.
    pub(super) scripts: &'static [&'static str],
    /// What those scripts need to know, as JSON.
    pub(super) setting: String,
    /// The number by which they know a move.
    pub(super) number: Box<dyn Fn(M) -> i64>,
}

impl<M> Scene<M> {
    /// The page of this scene, and of a search given as the fields of a JSON object.
    pub(super) fn page(&self, search: &str) -> String {
        let (title, setting) = (json::string(&self.title), &self.setting);
        let recording = format!("{{\"title\":{title},\"setting\":{setting},{search}}}");
        // The scripts are modules, for the checkers' sake. Here they become one.
        let lines = SCRIPTS.iter().chain(self.scripts).flat_map(|script| script.lines());
        let own = lines.filter(|line| !line.starts_with("import "));
        let script: Vec<&str> =
            own.map(|line| line.strip_prefix("export ").unwrap_or(line)).collect();
        // The recording holds a user's text, so it goes in last, where nothing reads it again.
        TEMPLATE
            .replacen("/* style */", STYLE, 1)
            .replacen("/* script */", &script.join("\n"), 1)
            .replacen("/* recording */", &recording, 1)
    }
}

/// The last part of a path: a page is passed around, and should not tell where its file was.
pub(super) fn short_name(name: &str) -> &str {
    name.rsplit(['/', '\\']).next().unwrap_or(name)
}

/// Whether the file at `path` is a replay.
pub fn is_page(path: &Path) -> bool {
    let mut start = Vec::new();
    let read = path.is_file()
        && File::open(path).and_then(|file| file.take(256).read_to_end(&mut start)).is_ok();
    read && String::from_utf8_lossy(&start).contains("content=\"backtracking-workbook replay\"")
}
