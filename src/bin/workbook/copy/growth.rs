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
use crate::course::settings::as_comment;
use crate::course::{Course, SETTINGS};
use crate::layout::{
    self, LIBRARY_ROOT, Layout, OWN_COURSE, STEPS_ROOT, is_lesson, module_path, out_of_the_way,
};
use crate::source;
use crate::text_files::{Texts, files_under, read_source};

const MANIFEST: &str = "Cargo.toml";

/// Makes the copy that `backup` serves one of `course`.
pub fn grow(backup: &Backup, course: &Course) -> Result<()> {
    let Plan { mut to_write, to_retire } = Plan::new(backup.root, course)?;
    to_write.sort_by_key(|(place, _)| turn(backup.root, place));
    let (last, first): (Vec<_>, _) =
        to_write.iter().partition(|(place, _)| turn(backup.root, place) > 3);
    first.iter().try_for_each(|(place, text)| backup.replace(place, text))?;
    to_retire.iter().try_for_each(|place| backup.retire(place))?;
    last.iter().try_for_each(|(place, text)| backup.replace(place, text))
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
        _ if place == format!("{OWN_COURSE}/{SETTINGS}") => 5,
        _ => u8::from(root.join(place).exists()),
    }
}

/// All that is to be done, worked out before any file is touched.
#[derive(Default)]
struct Plan {
    /// Each place, with its new text.
    to_write: Vec<(String, String)>,
    /// The places that are no longer used.
    to_retire: Vec<String>,
}

impl Plan {
    fn new(root: &Path, course: &Course) -> Result<Self> {
        let mut plan = Self::default();
        let wanted = wanted(root, course)?;
        let is_stale = |place: &String| {
            is_tool(place) && !place.starts_with(OWN_COURSE) && !wanted.contains_key(place)
        };
        plan.to_retire.extend(files_under(root, "given").into_iter().filter(is_stale));
        for (place, ours) in wanted {
            let read =
                |place: &str| root.join(place).exists().then(|| read_source(&root.join(place)));
            let Some(path) = module_path(&place).filter(|path| is_lesson(path)) else {
                match read(&place) {
                    Some(theirs) if place == MANIFEST => {
                        let theirs = theirs?;
                        plan.change(place, &theirs, merge::manifest(&theirs, &ours));
                    }
                    Some(theirs) if is_tool(&place) => {
                        plan.change(place, &theirs.unwrap_or_default(), ours)
                    }
                    Some(_) => {}
                    None => plan.to_write.push((place, ours)),
                }
                continue;
            };
            refuse_a_rival(root, &path)?;
            // A lesson that was out of the way comes into `src` as the student left it.
            let former = Some(out_of_the_way(&path)).filter(|former| *former != place);
            let theirs = read(&place).or_else(|| read(former.as_ref()?)).transpose()?;
            let text = match &theirs {
                Some(theirs) if place == LIBRARY_ROOT => merge::library_root(theirs, &ours),
                Some(theirs) => with_given_functions(merge::modules(theirs, &ours), &path, course),
                None => ours,
            };
            let here = theirs.filter(|_| root.join(&place).exists()).unwrap_or_default();
            plan.change(place, &here, text);
            plan.to_retire.extend(former);
        }
        Ok(plan)
    }

    fn change(&mut self, place: String, old: &str, new: String) {
        if old != new {
            self.to_write.push((place, new));
        }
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
