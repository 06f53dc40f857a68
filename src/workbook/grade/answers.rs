//! Finding a student's version of each exercise, in whatever file it is.

use super::submissions::Source;
use crate::error::{Error, Result};
use crate::workbook::contents;
use crate::workbook::exercise::Exercise;
use crate::workbook::source::{self, Item, Kind};

/// A student's function.
#[derive(Clone, Copy)]
pub struct Answer<'a> {
    pub exercise: &'a Exercise,
    pub source: &'a Source,
    pub item: &'a Item,
}

impl Answer<'_> {
    pub fn text(&self) -> &str {
        &self.source.text[self.item.range.clone()]
    }

    fn is_blank(&self) -> bool {
        let squeezed = |text: &str| source::code_of(text).split_whitespace().collect::<String>();
        squeezed(self.text()) == squeezed(&self.exercise.blank())
    }
}

/// How many of the last folders and names of `name` are those of `path`.
pub fn likeness(name: &str, path: &str) -> usize {
    name.rsplit('/').zip(path.rsplit('/')).take_while(|(a, b)| a.eq_ignore_ascii_case(b)).count()
}

/// The student's functions. Of two versions it takes one that is written, then the one in the
/// expected file, then the one in the fuller file; and it says so.
pub fn pick<'a>(
    sources: &'a [Source],
    exercises: &'a [Exercise],
    remarks: &mut Vec<String>,
) -> Result<Vec<Answer<'a>>> {
    let mut versions: Vec<Answer> = Vec::new();
    for source in sources {
        // In another chapter's file, a given function may happen to have an exercise's name.
        let home = contents::sources().find(|file| source.name.ends_with(file.path));
        let given: Vec<Item> = home.map(|file| source::items(&file.text())).unwrap_or_default();
        for item in source.items.iter().filter(|item| item.kind == Kind::Function) {
            let fits = |exercise: &&Exercise| {
                let elsewhere = home.is_some_and(|home| home.path != exercise.file.path);
                exercise.name() == item.name
                    && exercise.item.owner.is_some() == item.owner.is_some()
                    && !(elsewhere && given.iter().any(|ours| ours.name == item.name))
            };
            versions.extend(exercises.iter().find(fits).map(|exercise| Answer {
                exercise,
                source,
                item,
            }));
        }
    }
    if versions.is_empty() {
        return Err(Error::new(format_args!(
            "none of the workbook's functions is in {}",
            sources[0].name
        )));
    }
    let written: Vec<Answer> =
        versions.iter().copied().filter(|answer| !answer.is_blank()).collect();
    let mut answers = Vec::new();
    for exercise in exercises {
        let rivals = written.iter().filter(|answer| answer.exercise.name() == exercise.name());
        let best = rivals.clone().max_by_key(|answer| {
            let fullness =
                written.iter().filter(|other| other.source.name == answer.source.name).count();
            (likeness(&answer.source.name, exercise.file.path), fullness)
        });
        let Some(best) = best else { continue };
        if let Some(other) = rivals.clone().find(|other| other.text() != best.text()) {
            let remark = format!(
                "two versions: marked that of {}, not of {}",
                best.source.name, other.source.name
            );
            if !remarks.contains(&remark) {
                remarks.push(remark);
            }
        }
        answers.push(*best);
    }
    Ok(answers)
}
