//! What the teacher should know of a submission, besides its marks. None of it changes a mark.

use super::answers::Answer;
use super::project::Project;
use crate::course::Chapter;
use crate::source::{Item, Kind, Signature, code_of, fingerprint, squeezed, words};
use backtracking::support::language::tr;
use backtracking::support::spelling::nearest;

/// The fingerprints of the given code of earlier releases, which students may still hold.
const RELEASED: &str = include_str!("released.txt");

/// The chapters that `project` answers, although they could be marked and are not.
pub fn ignored_chapters(project: &Project) -> Vec<String> {
    let course = project.reference.course;
    let is_answered = |chapter: &&Chapter| {
        chapter
            .set_steps()
            .any(|step| project.answer(&step.function).is_some_and(|answer| answer.is_written))
    };
    let ignored =
        course.known.iter().filter(|chapter| !course.sets(chapter) && chapter.points() > 0);
    ignored.filter(is_answered).map(|chapter| chapter.name.clone()).collect()
}

/// All the remarks on `project`.
pub fn remarks(project: &Project) -> Vec<String> {
    let mut remarks = Vec::new();
    for step in project.reference.course.steps() {
        let remark = match project.answer(&step.function) {
            Some(answer) => rival(project, answer),
            None => renamed(project, &step.function),
        };
        remarks.extend(remark.filter(|remark| !remarks.contains(remark)));
    }
    let changed = changed_givens(project).join(", ");
    if !changed.is_empty() {
        remarks.push(tr!("given code was changed: {changed}", changed));
    }
    let ignored = ignored_chapters(project).join(", ");
    if !ignored.is_empty() {
        remarks.push(tr!("also answers chapters that are not being marked: {ignored}", ignored));
    }
    remarks
}

/// Tells of a second version of `answer`, which is not marked.
fn rival(project: &Project, answer: &Answer) -> Option<String> {
    let work = project.work_in(answer);
    let other = project.answers.iter().find(|other| {
        other.exercise.name() == answer.exercise.name()
            && other.item.kind == Kind::Function
            && other.is_written
            && project.work_in(other) != work
    })?;
    let function = answer.exercise.name();
    let (marked, other) = (&answer.source.name, &other.source.name);
    Some(if marked == other {
        tr!(
            "two versions of `{function}` in {marked}: marked the first that is whole",
            function,
            marked
        )
    } else {
        tr!("two versions: marked that of {marked}, not of {other}", marked, other)
    })
}

/// For a function that is nowhere, what its file has that may be it.
fn renamed(project: &Project, function: &str) -> Option<String> {
    let course = project.reference.course;
    let file = project.files.get(&course.exercise(function)?.place)?;
    let names =
        file.items.iter().filter(|item| item.kind == Kind::Function).map(|item| &item.name[..]);
    if let Some(near) = nearest(function, names.filter(|name| course.exercise(name).is_none())) {
        return Some(tr!("no `{function}`: is it `{near}`?", function, near));
    }
    let name = &file.name;
    let is_mentioned = words(&code_of(&file.text)).any(|(_, word)| word == function);
    is_mentioned
        .then(|| tr!("`{function}` is named in {name}, but is no function there", function, name))
}

/// The given items that the student's files have in another form. Of a function to write, only
/// the signature and the given lines count.
fn changed_givens(project: &Project) -> Vec<String> {
    let (reference, mut changed) = (project.reference, Vec::new());
    for (path, source) in &project.files {
        for (ours, given) in reference
            .items(path)
            .filter(|(item, _)| matches!(item.kind, Kind::Function | Kind::Other))
        {
            let is_twin = |item: &&Item| {
                (&item.name, &item.owner, item.kind) == (&ours.name, &ours.owner, ours.kind)
            };
            let mut twins =
                source.items.iter().filter(is_twin).filter(|item| item.whole).peekable();
            let is_unchanged = |item: &Item| {
                let text = &source.text[item.range.clone()];
                match reference.answered_by(ours, given, path) {
                    Some(exercise) if reference.course.gives(exercise.name()) => {
                        project.has_as_given(exercise.name())
                    }
                    Some(exercise) => {
                        let signature = exercise.signature();
                        let given_lines = squeezed(&exercise.given[signature.body_at..]);
                        let opening = given_lines.split('(').next().unwrap_or("");
                        Signature::of(text).shape == signature.shape
                            && squeezed(text).contains(opening)
                    }
                    None => {
                        squeezed(text) == squeezed(given) || RELEASED.contains(&fingerprint(text))
                    }
                }
            };
            if twins.peek().is_some() && !twins.any(is_unchanged) {
                let name = &ours.name;
                changed.push(match reference.answered_by(ours, given, path) {
                    Some(_) if !reference.course.gives(name) => {
                        tr!("the opening lines of `{name}`", name)
                    }
                    _ => format!("`{name}`"),
                });
            }
        }
    }
    changed
}
