//! Giving a copy the files of a course: to add chapters, or to bring its tools up to date.
//!
//! The copy is compared with a new one of the larger course. A file that it lacks is written. One
//! of ours is replaced, and kept among the backups. One of the student's stays, and only gains
//! the lines that lead to new modules. Each file is written whole or not at all, and the list of
//! chapters comes last: so after an interruption nothing is lost, and the same command finishes.

use std::path::Path;

use backtracking::support::error::{Error, Result};
use backtracking::support::language::tr;

use super::backup::Backup;
use super::merge;
use crate::course::Course;
use crate::course::settings::as_comment;
use crate::layout::{
    self, LIBRARY_ROOT, Layout, OWN_COURSE, OWN_SETTINGS, STEPS_ROOT, is_lesson, module_path,
    out_of_the_way,
};
use crate::source;
use crate::text_files::{Texts, files_under, read_source};

const MANIFEST: &str = "Cargo.toml";

/// Makes the copy that `backup` serves one of `course`.
pub fn grow(backup: &Backup, course: &Course) -> Result<()> {
    let (root, wanted) = (backup.root, wanted(backup.root, course)?);
    let mut to_retire = files_under(root, "given");
    to_retire.retain(|it| is_tool(it) && !it.starts_with(OWN_COURSE) && !wanted.contains_key(it));
    let mut to_write = Vec::new();
    for (place, ours) in wanted {
        let lesson = module_path(&place).filter(|path| is_lesson(path));
        lesson.iter().try_for_each(|path| refuse_a_rival(root, path))?;
        // A lesson that was out of the way comes into `src` as the student left it.
        let former = lesson.as_deref().map(out_of_the_way).filter(|former| *former != place);
        let theirs = [&place].into_iter().chain(&former).find(|it| root.join(it).exists());
        let text = match (theirs.map(|it| read_source(&root.join(it))), lesson) {
            (None, _) => ours,
            _ if is_tool(&place) => ours,
            (Some(theirs), _) if place == MANIFEST => merge::manifest(&theirs?, &ours),
            (Some(theirs), _) if place == LIBRARY_ROOT => merge::library_root(&theirs?, &ours),
            (Some(theirs), Some(path)) => {
                with_given_functions(merge::modules(&theirs?, &ours), &path, course)
            }
            (Some(_), None) => continue,
        };
        if !read_source(&root.join(&place)).is_ok_and(|old| old == text) {
            to_write.push((turn(root, &place), place, text));
        }
        to_retire.extend(former);
    }
    // No file is touched until all of them are worked out.
    to_write.sort();
    let (last, first): (Vec<_>, _) = to_write.iter().partition(|(turn, ..)| *turn > 3);
    first.iter().try_for_each(|(_, place, text)| backup.replace(place, text))?;
    to_retire.iter().try_for_each(|place| backup.retire(place))?;
    last.iter().try_for_each(|(_, place, text)| backup.replace(place, text))
}

/// Whether the file at `place` is ours alone, so that it is replaced whatever it holds.
pub fn is_tool(place: &str) -> bool {
    match module_path(place) {
        Some(path) => !is_lesson(&path),
        None => place.starts_with("given/") || ["exercises.md", "exercises.html"].contains(&place),
    }
}

/// When a file is written: after those that it names, so that the copy builds along the way.
fn turn(root: &Path, place: &str) -> u8 {
    match place {
        LIBRARY_ROOT => 2,
        _ if place.starts_with("src/bin/") || place.starts_with("tests/") => 3,
        STEPS_ROOT => 3,
        MANIFEST => 4,
        OWN_SETTINGS => 5,
        _ => u8::from(root.join(place).exists()),
    }
}

/// `text`, the lesson at `path`, with each blank filled that `course` gives already written.
fn with_given_functions(text: String, path: &str, course: &Course) -> String {
    let given = course.exercises().filter(|it| it.place == path && course.gives(it.name()));
    given.fold(text, |mut text, exercise| {
        let mut items = source::items(&text).into_iter();
        if let Some(blank) = items.find(|item| exercise.is_blank(&item.text)) {
            text.replace_range(blank.range, &exercise.as_given());
            text += &as_comment(&format!("give {}", exercise.name()));
        }
        text
    })
}

/// The files of a new copy of `course`, but with each lesson that is already in `src` left there.
pub fn wanted(root: &Path, course: &Course) -> Result<Texts> {
    let is_here = |path: &str| root.join(path).exists();
    // The files of a chapter may be there although it is not set. They stay.
    let mut present = course.clone().with_those(|chapter| {
        course.sets(chapter) || chapter.exercises().any(|exercise| is_here(&exercise.place))
    });
    let unset =
        Vec::from_iter(present.chapters().filter(|it| !course.sets(it)).map(|it| it.name.clone()));
    present.added.extend(unset);
    let layout = Layout::of_copy(&present).with_in_src(is_here);
    let mut texts = layout::copy(course)?;
    texts.retain(|place, _| module_path(place).is_none());
    texts.extend(layout.texts().into_iter().filter(|(place, _)| module_path(place).is_some()));
    texts.insert(LIBRARY_ROOT.into(), layout.library_root(&present));
    Ok(texts)
}

/// Rust refuses a `cover.rs` beside a `cover/mod.rs`.
fn refuse_a_rival(root: &Path, path: &str) -> Result<()> {
    match path.strip_suffix("/mod.rs").map(|folder| root.join(format!("{folder}.rs"))) {
        Some(rival) if rival.exists() => Err(Error::in_file(
            &rival,
            tr!("the course needs this name for a module; rename your file, and try again"),
        )),
        _ => Ok(()),
    }
}
