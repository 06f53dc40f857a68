//! What the teacher should know of a submission, besides its marks. None of it changes a mark.

use std::collections::BTreeSet;

use backtracking::support::language::tr;
use backtracking::support::spelling::nearest;

use super::project::Project;
use super::sheet::Mark;
use super::version::Versions;
use crate::answers::Answer;
use crate::course::{Folder, settings};
use crate::runner::Finding;
use crate::source::{Item, ItemKind, Signature, code_of, squeezed, words};

/// All the remarks on `project`, which is one of these `versions` and got these `marks`.
pub fn remarks(project: &Project, versions: &Versions, marks: &[Mark]) -> Vec<String> {
    let course = project.reference.course;
    let steps = marks.iter().filter_map(|mark| Some((course.step(&mark.id).ok()?, mark)));
    let broken = steps.filter(|(_, mark)| matches!(mark.finding, Finding::NotBuilt(_)));
    let mut functions: Vec<&str> = course.steps().map(|step| &step.function[..]).collect();
    functions.dedup();
    let is_passed_over = |other: &&Answer| {
        let is_elsewhere =
            project.answer(other.function()).is_none_or(|it| !it.is_in(other.source));
        other.is_written && functions.contains(&other.function()) && is_elsewhere
    };
    let passed_over = versions.all.iter().filter(is_passed_over).map(|it| &it.source.name[..]);
    let others =
        course.known.iter().filter(|it| !course.sets(it) && it.points() > 0).filter(|chapter| {
            let is_of_it = |answer: &Answer| {
                chapter.set_steps().any(|step| step.function == answer.function())
            };
            versions.all.iter().any(|answer| answer.is_written && is_of_it(answer))
        });

    let mut remarks = Vec::new();
    remarks.extend(
        listed(broken.map(|(step, _)| &step.function[..]))
            .map(|functions| tr!("does not compile: {functions}", functions)),
    );
    remarks.extend(functions.iter().filter_map(|function| renamed(project, function)));
    remarks.extend(
        listed(passed_over).map(|files| tr!("another version is not marked: {files}", files)),
    );
    remarks.extend(
        listed(changed_givens(project).iter().map(String::as_str))
            .map(|changed| tr!("given code was changed: {changed}", changed)),
    );
    remarks.extend(
        listed(others.map(|it| &it.name[..])).map(|ignored| {
            tr!("also answers chapters that are not being marked: {ignored}", ignored)
        }),
    );
    remarks
}

/// Each of these `names` once; `None` if there is none.
fn listed<'a>(names: impl Iterator<Item = &'a str>) -> Option<String> {
    let mut seen = BTreeSet::new();
    let names: Vec<&str> = names.filter(|name| seen.insert(*name)).collect();
    (!names.is_empty()).then(|| names.join(", "))
}

/// For a function that is nowhere, what its file has that may be it.
fn renamed(project: &Project, function: &str) -> Option<String> {
    let course = project.reference.course;
    let file = project.files.get(&course.exercise(function)?.place);
    let file = file.filter(|_| project.answer(function).is_none())?;
    let names =
        file.items.iter().filter(|item| item.kind == ItemKind::Function).map(|item| &item.name[..]);
    if let Some(near) = nearest(function, names.filter(|name| course.exercise(name).is_none())) {
        return Some(tr!("no `{function}`: is it `{near}`?", function, near));
    }
    let name = &file.name;
    let is_mentioned = words(&code_of(&file.text)).any(|(_, word)| word == function);
    is_mentioned
        .then(|| tr!("`{function}` is named in {name}, but is no function there", function, name))
}

/// The given items that the student's lessons have in another form. Of a function to write, only
/// the signature counts. A lesson of ours with no settings at its end is of an earlier release,
/// whose given code was not this one's.
fn changed_givens(project: &Project) -> Vec<String> {
    let (reference, mut changed) = (project.reference, Vec::new());
    let teachers = reference.course.chapters().filter(|it| it.folder != Folder::Embedded);
    let teachers = Vec::from_iter(teachers.flat_map(|it| &it.files).map(|file| &file.place));
    let is_known = |path, text| teachers.contains(&path) || settings::in_comments(text).count() > 0;
    for (path, source) in
        project.files.iter().filter(|(path, source)| is_known(*path, &source.text))
    {
        let items = reference.items(path).iter();
        for ours in items.filter(|it| matches!(it.kind, ItemKind::Function | ItemKind::Other)) {
            let is_twin = |item: &&Item| {
                item.whole
                    && (&item.name, &item.owner, item.kind) == (&ours.name, &ours.owner, ours.kind)
            };
            let is_blank =
                reference.answered_by(ours, path).is_some() && !reference.course.gives(&ours.name);
            let form =
                |text: &str| if is_blank { Signature::of(text).shape } else { squeezed(text) };
            let mut twins = source.items.iter().filter(is_twin).peekable();
            if twins.peek().is_some() && twins.all(|it| form(&it.text) != form(&ours.text)) {
                let name = &ours.name;
                changed.push(if is_blank {
                    tr!("the signature of `{name}`", name)
                } else {
                    format!("`{name}`")
                });
            }
        }
    }
    changed
}
