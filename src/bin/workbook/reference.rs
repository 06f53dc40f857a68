//! The library as the course gives it, with which each submission is compared.

use std::collections::BTreeMap;

use crate::course::{Course, Exercise, Step};
use crate::layout::{Layout, is_lesson};
use crate::source::{self, Item, ItemKind, Signature};
use crate::text_files::Texts;

/// What a `lib.rs` of any release may declare, and no step needs. These files are left empty.
const NOT_BUILT: [&str; 3] = ["src/replay/mod.rs", "src/json.rs", "src/process.rs"];

/// Every file of the library, in every chapter, with its blanks. Paths are module paths.
pub struct Reference<'a> {
    pub course: &'a Course,
    pub texts: Texts,
    items: BTreeMap<String, Vec<Item>>,
}

impl<'a> Reference<'a> {
    pub fn new(course: &'a Course) -> Self {
        let mut texts = Layout::of_library(course).texts();
        texts.retain(|path, _| !path.starts_with("src/replay/"));
        texts.extend(NOT_BUILT.map(|path| (path.into(), String::new())));
        let items = texts.iter().map(|(path, text)| (path.clone(), source::items(text))).collect();
        Self { course, texts, items }
    }

    /// Whether a student's own version of the file at `path` is passed over.
    pub fn imposes(&self, path: &str) -> bool {
        !is_lesson(path) || NOT_BUILT.contains(&path)
    }

    /// The items of our file at `path`.
    pub fn items(&self, path: &str) -> &[Item] {
        self.items.get(path).map_or(&[], Vec::as_slice)
    }

    /// Whether some file of ours has an item of this one's name, so that it is no student's helper.
    pub fn names(&self, item: &Item) -> bool {
        let is_its_twin = |ours: &Item| (&ours.name, &ours.owner) == (&item.name, &item.owner);
        self.course.exercise(&item.name).is_some() || self.items.values().flatten().any(is_its_twin)
    }

    /// The file that has the function of `step`.
    pub fn place_of(&self, step: &Step) -> &'a str {
        self.course.exercise(&step.function).map_or("", |exercise| &exercise.place)
    }

    /// The exercise that a student's `item` answers, if any. Its name is not enough, since a helper
    /// may happen to be called `vide`: it must also be in that exercise's file, or have its result.
    pub fn answered_by(&self, item: &Item, path: &str) -> Option<&'a Exercise> {
        let exercise =
            self.course.exercise(&item.name).filter(|_| item.kind == ItemKind::Function)?;
        let is_home = path == exercise.place && item.module.is_none();
        let is_alike = || Signature::of(&item.text).result == exercise.signature().result;
        let is_given = || self.items(path).iter().any(|ours| ours.name == item.name);
        let same_owner = match (&exercise.item.owner, &item.owner) {
            // `impl<T> Liste<T>` and `impl<U> super::Liste<U>` share the name of their type.
            (Some(ours), Some(theirs)) if ours != theirs => {
                let mut types =
                    source::words(ours).filter(|&(_, word)| word.len() > 1 && word != "impl");
                types.any(|(_, word)| source::words(theirs).any(|(_, other)| other == word))
            }
            (ours, theirs) => ours == theirs,
        };
        (same_owner && (is_home || (is_alike() && (path == exercise.place || !is_given()))))
            .then_some(exercise)
    }
}
