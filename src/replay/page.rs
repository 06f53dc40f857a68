//! A replay's page: the player, which is always the same, around the recording of one search.
//! It is one file, and needs no network, server or library.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::player::player;

/// The page of a recording.
pub fn page(recording: &str) -> String {
    player().replacen(r"/* recording */", recording, 1)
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
