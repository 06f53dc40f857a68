//! Our chapters in another language: whole *pages* from `course/languages/CODE/pages`, and source
//! files whose texts are looked up in that language's catalogues.

use std::ops::Range;

use backtracking::cli::Language;
use backtracking::support::error::Result;
use backtracking::support::language;

use super::exercise::MARKER;
use super::folder::Folder;
use super::manifest::joined;
use crate::source::texts::{self, Reach};

/// Where the translation of our page at `path` would be. Both are from the course's folder.
pub fn place_of_page(language: Language, path: &str) -> String {
    format!("languages/{}/pages/{}", language.code(), joined("course", path))
}

/// Our page at `path`, in English if it has no translation.
pub fn page(language: Language, path: &str) -> Result<String> {
    match Folder::Embedded.read(&place_of_page(language, path)) {
        Ok(page) => Ok(page.split_once('\n').unwrap_or_default().1.trim_start().into()),
        Err(_) => Folder::Embedded.read(path),
    }
}

/// Our file at `path`, as a copy in this language has it at `place`.
pub fn file(language: Language, path: &str, place: &str) -> Result<String> {
    if path.ends_with(".md") {
        return page(language, path);
    }
    let english = Folder::Embedded.read(path)?;
    Ok(match reach(place) {
        Some(reach) => texts::translate(&english, reach, language.catalogue()),
        None => language::replaced(language.catalogue(), &english, plain_texts(place, &english)),
    })
}

/// Which texts are translated in the Rust file that a copy has at `place`.
fn reach(place: &str) -> Option<Reach> {
    let reach = if place.starts_with("given/") { Reach::Messages } else { Reach::Comments };
    place.ends_with(".rs").then_some(reach)
}

/// Where the texts are in a file that is neither Rust nor Markdown.
fn plain_texts(place: &str, english: &str) -> Vec<Range<usize>> {
    let comment = |(at, mark): (usize, &str)| {
        let start = at + mark.len();
        start..english[start..].find('\n').map_or(english.len(), |length| start + length)
    };
    match place {
        "Cargo.toml" => english.match_indices("\n# ").map(comment).collect(),
        _ if place.ends_with(".c") => {
            let marker =
                |(at, mark)| (at, if english[at..].starts_with(MARKER) { MARKER } else { mark });
            english.match_indices("// ").map(marker).map(comment).collect()
        }
        _ => Vec::new(),
    }
}

/// The texts to translate in a file that a copy has at `place`.
#[cfg(test)]
pub fn texts_to_translate(place: &str, english: &str) -> Vec<String> {
    match reach(place) {
        Some(reach) => texts::texts(english, reach).into_iter().map(|text| text.words).collect(),
        None => plain_texts(place, english).into_iter().map(|at| english[at].into()).collect(),
    }
}
