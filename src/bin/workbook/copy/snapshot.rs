//! The files of a copy at one moment.

use std::collections::BTreeMap;
use std::fs;
use std::ops::Range;
use std::path::Path;

use super::account::Breakage;
use crate::course::{Course, Exercise, SETTINGS};
use crate::layout::OWN_COURSE;
use crate::source::{self, Item, line_at};

/// The texts that a save may change, by their places. Texts are compared rather than dates, which
/// some file systems keep poorly.
#[derive(PartialEq)]
pub struct Snapshot(BTreeMap<String, String>);

/// A function to write, as the student now has it.
#[derive(Clone, PartialEq)]
pub struct Version {
    /// From its first attribute to its end.
    pub text: String,
    /// The line on which it starts.
    pub line: usize,
}

impl Snapshot {
    /// That of the copy at `root`.
    pub fn of(root: &Path) -> Self {
        let mut texts = BTreeMap::new();
        let mut waiting =
            vec!["src".into(), "Cargo.toml".into(), format!("{OWN_COURSE}/{SETTINGS}")];
        while let Some(place) = waiting.pop() {
            let path = root.join(&place);
            if [".rs", ".toml", ".txt"].iter().any(|end| place.ends_with(end)) {
                let bytes = fs::read(&path).unwrap_or_default();
                texts.insert(place, String::from_utf8_lossy(&bytes).replace("\r\n", "\n"));
            } else if place == "src" || !path.is_symlink() {
                let entries = fs::read_dir(&path).into_iter().flatten().flatten();
                let names = entries.map(|entry| entry.file_name().to_string_lossy().into_owned());
                // Editors keep their locks and their drafts in hidden files.
                let names = names.filter(|name| !name.starts_with('.'));
                waiting.extend(names.map(|name| format!("{place}/{name}")));
            }
        }
        Self(texts)
    }

    /// The text of the file at `place`; empty if there is none.
    pub fn text(&self, place: &str) -> &str {
        self.0.get(place).map_or("", String::as_str)
    }

    /// Whether `other` has the same chapters.
    pub fn has_the_course_of(&self, other: &Self) -> bool {
        let settings = format!("{OWN_COURSE}/{SETTINGS}");
        self.text(&settings) == other.text(&settings)
    }

    /// The functions to write of `course`, by name, in each file that is not as it was `before`.
    pub fn versions(&self, course: &Course, before: Option<&Self>) -> BTreeMap<String, Version> {
        let mut versions = BTreeMap::new();
        for file in course.chapters().flat_map(|chapter| &chapter.files) {
            let text = self.text(&file.place);
            if before.is_none_or(|before| before.text(&file.place) != text) {
                for (exercise, item) in answers(text, file.exercises()) {
                    let (line, text) = (line_at(text, item.range.start), text[item.range].into());
                    versions.insert(exercise.name().into(), Version { text, line });
                }
            }
        }
        versions
    }

    /// The function to write that is to blame for `breakage`, if one is.
    pub fn culprit<'a>(&self, course: &'a Course, breakage: &Breakage) -> Option<&'a Exercise> {
        let (place, line) = breakage.place()?;
        let mut files = course.chapters().flat_map(|chapter| &chapter.files);
        let (file, text) = (files.find(|file| file.place == place)?, self.text(&place));
        let answers = answers(text, file.exercises());
        let holds_it =
            |Range { start, end }| (line_at(text, start)..=line_at(text, end)).contains(&line);
        // For a missing brace, the compiler points to the end of the file.
        let unclosed = answers.iter().find(|(_, item)| !item.whole);
        Some(unclosed.or_else(|| answers.iter().find(|(_, item)| holds_it(item.range.clone())))?.0)
    }
}

/// The items of `text` that answer these exercises.
fn answers<'a>(text: &str, exercises: &'a [Exercise]) -> Vec<(&'a Exercise, Item)> {
    let items = if exercises.is_empty() { Vec::new() } else { source::items(text) };
    let answer = |item: Item| Some((exercises.iter().find(|exercise| exercise.is(&item))?, item));
    items.into_iter().filter_map(answer).collect()
}
