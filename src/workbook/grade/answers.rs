//! Finding a student's version of each exercise, in whatever file it is.

use super::submissions::Source;
use crate::support::error::{Error, Result};
use crate::support::spelling::nearest;
use crate::workbook::contents::{self, File};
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

/// The functions of `source` that have an exercise's name, blank or not.
pub fn versions_in<'a>(source: &'a Source, exercises: &'a [Exercise]) -> Vec<Answer<'a>> {
    // In another of our files, a given function may happen to have that name: `sonde::valide`.
    let closest = contents::sources().map(|file| likeness(&source.name, file.path)).max();
    let is_home =
        |file: &&File| Some(likeness(&source.name, file.path)) == closest && closest > Some(0);
    let homes: Vec<&File> = contents::sources().filter(is_home).collect();
    let given: Vec<Item> = homes.iter().flat_map(|file| source::items(&file.text())).collect();
    let version = |item: &'a Item| {
        let exercise = exercises.iter().find(|exercise| {
            exercise.name() == item.name && exercise.item.owner.is_some() == item.owner.is_some()
        })?;
        let is_ours = !is_home(&exercise.file) && given.iter().any(|ours| ours.name == item.name);
        (item.kind == Kind::Function && !is_ours).then_some(Answer { exercise, source, item })
    };
    source.items.iter().filter_map(version).collect()
}

/// For a function that is nowhere, the student's function beside the others that may be it.
fn renamed(exercise: &Exercise, versions: &[Answer]) -> Option<String> {
    let is_exercise = |name: &str| versions.iter().any(|version| version.item.name == name);
    let neighbours =
        versions.iter().filter(|version| version.exercise.file.path == exercise.file.path);
    let names = neighbours
        .flat_map(|version| &version.source.items)
        .filter(|item| item.kind == Kind::Function);
    let near = nearest(
        exercise.name(),
        names.map(|item| &item.name[..]).filter(|name| !is_exercise(name)),
    )?;
    (!is_exercise(exercise.name())).then(|| format!("no `{}`: is it `{near}`?", exercise.name()))
}

/// The student's functions. Of two versions it takes one that is written, then the one in the
/// expected file, then the one in the fuller file; and it says so.
pub fn pick<'a>(
    sources: &'a [Source],
    exercises: &'a [Exercise],
    remarks: &mut Vec<String>,
) -> Result<Vec<Answer<'a>>> {
    let versions: Vec<Answer> =
        sources.iter().flat_map(|source| versions_in(source, exercises)).collect();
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
        let Some(best) = best else {
            remarks.extend(renamed(exercise, &versions));
            continue;
        };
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
