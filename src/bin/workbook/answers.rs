//! Finding a student's versions of the exercises, in whatever file they are.

use super::reference::Reference;
use crate::course::Exercise;
use crate::source::{self, Item, Kind};

/// A Rust file that a student handed in.
pub struct Source {
    /// Its path within the submission, with `/` between folders.
    pub name: String,
    pub text: String,
    pub items: Vec<Item>,
}

/// A student's version of an exercise.
#[derive(Clone, Copy)]
pub struct Answer<'a> {
    pub exercise: &'a Exercise,
    pub source: &'a Source,
    /// The function, or the call of a macro that names it.
    pub item: &'a Item,
    /// Whether it is more than the blank.
    pub is_written: bool,
}

impl Answer<'_> {
    pub fn text(&self) -> &str {
        &self.source.text[self.item.range.clone()]
    }
}

/// How many of the last folders and names of `name` are those of `path`.
pub fn shared_tail(name: &str, path: &str) -> usize {
    name.rsplit('/').zip(path.rsplit('/')).take_while(|(a, b)| a.eq_ignore_ascii_case(b)).count()
}

/// The versions of exercises in `source`, blank or not.
pub fn answers_in<'a>(source: &'a Source, reference: &Reference<'a>) -> Vec<Answer<'a>> {
    // The file of ours that its name most resembles, if only one does.
    let closeness = |path: &&String| shared_tail(&source.name, path);
    let closest = reference.texts.keys().map(|path| closeness(&path)).max();
    let alike: Vec<&String> =
        reference.texts.keys().filter(|path| Some(closeness(path)) == closest).collect();
    let path = if let [only] = alike[..] { only } else { "" };
    let mut answers = Vec::new();
    for item in &source.items {
        let text = &source.text[item.range.clone()];
        let exercises = match item.kind {
            Kind::Macro => {
                let code = source::code_of(text);
                let called = |at: usize, word: &str| code[at + word.len()..].starts_with('(');
                let named = source::words(&code)
                    .filter(|&(at, word)| !called(at, word) || code[..at].ends_with("fn "));
                named.filter_map(|(_, word)| reference.course.exercise(word)).collect()
            }
            _ => Vec::from_iter(reference.answered_by(item, text, path)),
        };
        answers.extend(exercises.into_iter().map(|exercise| {
            let is_written = !exercise.is_blank(text);
            Answer { exercise, source, item, is_written }
        }));
    }
    answers
}
