//! Adding chapters to a copy. One of format 1 gets the tools of format 2 on the way.
//!
//! The copy is compared with a new one of the larger course. A file that it lacks is written. One
//! of ours is replaced, and kept among the backups. One of the student's stays, and only gains
//! the lines that lead to new modules. Each file is written whole or not at all, and the list of
//! chapters comes last: so after an interruption nothing is lost, and the same command finishes.

use std::fs;
use std::path::Path;

use super::folder::StudentCopy;
use super::merge;
use crate::course::{Course, SETTINGS};
use crate::layout::{
    self, LIBRARY_ROOT, Layout, OWN_COURSE, REPLAY, STEPS_ROOT, module_path, out_of_the_way,
};
use crate::text_files::{Texts, read_source, rewrite};
use backtracking::support::error::{Error, InFile, Result};
use backtracking::support::files;
use backtracking::support::language::tr;

const MANIFEST: &str = "Cargo.toml";
/// Where format 1 kept its tools, which are now under `given`. The steps tell that format, and so
/// go last.
const TOOLS_OF_FORMAT_1: [&str; 4] = ["src/replay", "src/json.rs", "src/process.rs", "tests/steps"];

/// Makes `copy` one of `course`. If files were replaced, says which of its folders keeps them.
pub fn grow(copy: &StudentCopy, course: &Course) -> Result<Option<String>> {
    let root = copy.root();
    let has_old_tools = root.join("tests/steps/runner").is_dir();
    let Plan { mut to_write, mut to_retire } = Plan::new(root, course, has_old_tools)?;
    if has_old_tools {
        to_retire.extend(TOOLS_OF_FORMAT_1.map(String::from));
    }
    to_write.sort_by_key(|(place, _)| turn(root, place));

    let mut names = (1..).map(|number| format!(".workbook/backups/before-add-{number}"));
    let backups = names.find(|name| !root.join(name).exists()).expect("the names never run out");
    let backup_of = |place: &str| {
        let backup = root.join(&backups).join(place);
        fs::create_dir_all(backup.parent().unwrap_or(root)).in_file(&backup).map(|()| backup)
    };
    for (place, text) in &to_write {
        let path = root.join(place);
        if path.exists() {
            let backup = backup_of(place)?;
            files::write(&backup, fs::read(&path).in_file(&path)?).in_file(&backup)?;
        }
        rewrite(&path, text)?;
    }
    for place in to_retire.iter().filter(|place| root.join(place).exists()) {
        fs::rename(root.join(place), backup_of(place)?).in_file(&root.join(place))?;
    }
    Ok(root.join(&backups).exists().then_some(backups))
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
    fn new(root: &Path, course: &Course, has_old_tools: bool) -> Result<Self> {
        let mut plan = Self::default();
        for (place, ours) in wanted(root, course)? {
            let read =
                |place: &str| root.join(place).exists().then(|| read_source(&root.join(place)));
            let Some(path) = module_path(&place).filter(|path| is_lesson(path)) else {
                let is_ours = place.starts_with("given/") || place.starts_with("exercises.");
                match read(&place) {
                    Some(theirs) if place == MANIFEST => {
                        let theirs = theirs?;
                        plan.change(place, &theirs, merge::manifest(&theirs, &ours));
                    }
                    Some(theirs) if is_ours => {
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
                Some(theirs) if place == LIBRARY_ROOT => {
                    merge::library_root(theirs, &ours, has_old_tools)
                }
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
        let mut items = crate::source::items(&text).into_iter();
        if let Some(blank) = items.find(|item| exercise.is_blank(&text[item.range.clone()])) {
            text.replace_range(blank.range, &exercise.as_given());
        }
        text
    })
}

/// Whether the file of this module path may hold the student's work.
fn is_lesson(path: &str) -> bool {
    !path.starts_with(&format!("src/{REPLAY}/"))
}

/// The files of a new copy of `course`, but with each lesson that is already in `src` left there.
fn wanted(root: &Path, course: &Course) -> Result<Texts> {
    let is_here = |path: &str| is_lesson(path) && root.join(path).exists();
    // Format 1 has the files of chapters 1 and 2 even where they are not set.
    let present = course.clone().with_those(|chapter| {
        course.sets(chapter) || chapter.exercises().any(|exercise| is_here(&exercise.place))
    });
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
