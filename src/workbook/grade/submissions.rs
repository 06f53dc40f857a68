//! Who handed in what: the shapes that a folder of submissions comes in.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::{answers, archive};
use crate::support::error::{Error, InFile, Result};
use crate::support::scratch::Scratch;
use crate::workbook::exercise::Exercise;
use crate::workbook::source::{self, Item};
use crate::workbook::{contents, read_source};

/// Nobody's answers: Cargo's builds, the tests, and what systems leave behind.
const PASSED_OVER: [&str; 6] =
    ["target", "tests", "build.rs", "__MACOSX", "Thumbs.db", "desktop.ini"];
const MOST_FILES: usize = 10_000;
const DEEPEST_ARCHIVE: usize = 3;

/// One student's files, folders and archives.
pub struct Submission {
    pub student: String,
    pub participant: Option<String>,
    paths: Vec<PathBuf>,
}

/// A Rust file that a student handed in.
pub struct Source {
    /// Its path within the submission, with `/` between folders.
    pub name: String,
    pub text: String,
    pub items: Vec<Item>,
}

/// What a path holds.
pub enum Found {
    One(Submission),
    Class(Vec<Submission>),
}

/// The submissions at `path`, but for `ours`, the files and folders that this command names.
/// If `alone`, all that is there is known to be one student's.
pub fn find(path: &Path, ours: &[&Path], alone: bool, scratch: &Scratch) -> Result<Found> {
    let whole = fs::canonicalize(path).in_file(path)?;
    let (student, participant) = author(&name_of(&whole));
    let is_archive = whole.is_file() && archive::stem(&name_of(&whole)).is_some();
    let top = if is_archive { archive::unpack(&whole, scratch)? } else { whole };
    let ours: Vec<PathBuf> = ours.iter().filter_map(|path| fs::canonicalize(path).ok()).collect();
    let handed_in = |folder: &Path| -> Result<Vec<PathBuf>> {
        let is_marks =
            |entry: &PathBuf| entry.extension().is_some_and(|end| end == "csv" || end == "json");
        Ok(entries(folder)?
            .into_iter()
            .filter(|entry| !ours.contains(entry) && !is_marks(entry))
            .collect())
    };
    let paths = if top.is_dir() { handed_in(&top)? } else { vec![top.clone()] };
    if paths.is_empty() {
        return Err(Error::in_file(path, "there is no submission here"));
    }
    // "Compress folder" puts a whole class inside one folder.
    let mut inside = paths.clone();
    while matches!(&inside[..], [only] if only.is_dir() && !is_moodles(only))
        && !is_one_project(&inside)
    {
        inside = handed_in(&inside[0])?;
    }
    let is_class = inside.iter().any(|entry| is_moodles(entry))
        || (inside.len() > 1 && !is_one_project(&inside));
    Ok(
        if alone
            || participant.is_some()
            || top.is_file()
            || is_one_project(&paths)
            || (is_archive && !is_class)
        {
            Found::One(Submission { student, participant, paths })
        } else {
            Found::Class(by_student(if is_class { inside } else { paths }))
        },
    )
}

fn is_moodles(path: &Path) -> bool {
    author(&name_of(path)).1.is_some()
}

/// The name of a Rust file, without the `.txt` that Notepad adds; `None` for any other name.
fn rust_name(name: &str) -> Option<&str> {
    Some(name.trim_end_matches(".txt")).filter(|name| name.ends_with(".rs"))
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// What a folder holds, in order, hidden files aside.
fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder).in_file(folder)? {
        let path = entry.in_file(folder)?.path();
        let name = name_of(&path);
        paths.extend((!name.starts_with('.') && !PASSED_OVER.contains(&&name[..])).then_some(path));
    }
    paths.sort();
    Ok(paths)
}

/// Whether these are the files of one student: a project, or loose files that share out the
/// functions, one at least under a name that the workbook gives.
fn is_one_project(entries: &[PathBuf]) -> bool {
    let names: Vec<String> = entries.iter().map(|entry| name_of(entry)).collect();
    if entries.iter().any(|entry| is_moodles(entry)) {
        return false;
    }
    if names.iter().any(|name| ["Cargo.toml", "src", "lib.rs"].contains(&&name[..])) {
        return true;
    }
    let is_ours =
        |name: &str| contents::sources().any(|file| answers::likeness(name, file.path) > 0);
    if entries.iter().any(|entry| entry.is_dir())
        || !names.iter().filter_map(|name| rust_name(name)).any(is_ours)
    {
        return false;
    }
    let (exercises, mut defined) = (Exercise::all(), BTreeSet::new());
    let sources = entries
        .iter()
        .zip(&names)
        .filter_map(|(entry, name)| Source::read(entry, rust_name(name)?).ok());
    sources
        .collect::<Vec<_>>()
        .iter()
        .flat_map(|source| answers::versions_in(source, &exercises))
        .all(|version| defined.insert(version.exercise.name()))
}

impl Source {
    fn read(path: &Path, name: &str) -> Result<Self> {
        let text = read_source(path)?;
        Ok(Self { name: name.into(), items: source::items(&text), text })
    }
}

/// The student, and Moodle's number, in `Full Name_123_assignsubmission_file_…` or a plain name.
fn author(name: &str) -> (String, Option<String>) {
    let moodle = name.split_once("_assignsubmission_").and_then(|(who, _)| who.rsplit_once('_'));
    match moodle {
        Some((student, number)) if number.parse::<u64>().is_ok() => {
            (student.into(), Some(number.into()))
        }
        _ => {
            let stem =
                archive::stem(name).or(rust_name(name).and_then(|name| name.strip_suffix(".rs")));
            (stem.unwrap_or(name).into(), None)
        }
    }
}

/// Gathers Moodle's files by their number, and tells apart students who have one name.
fn by_student(entries: Vec<PathBuf>) -> Vec<Submission> {
    let mut class: Vec<Submission> = Vec::new();
    for entry in entries {
        let (student, participant) = author(&name_of(&entry));
        match class
            .iter_mut()
            .find(|known| participant.is_some() && known.participant == participant)
        {
            Some(known) => known.paths.push(entry),
            None => class.push(Submission { student, participant, paths: vec![entry] }),
        }
    }
    let names: Vec<String> = class.iter().map(|submission| submission.student.clone()).collect();
    for Submission { student, participant, paths } in &mut class {
        if names.iter().filter(|&name| name == student).count() > 1 {
            *student = participant
                .as_ref()
                .map_or_else(|| name_of(&paths[0]), |number| format!("{student} ({number})"));
        }
    }
    class
}

impl Submission {
    /// Its Rust files. Links are not followed: they could lead to someone else's work.
    pub fn sources(&self, scratch: &Scratch, remarks: &mut Vec<String>) -> Result<Vec<Source>> {
        let start = |path: &PathBuf| {
            let name = name_of(path);
            let own = name.split_once("_assignsubmission_file_").map_or(&name[..], |(_, own)| own);
            let name = if path.is_dir() && self.paths.len() == 1 { "" } else { own };
            (fs::canonicalize(path).unwrap_or(path.clone()), name.to_owned(), 0)
        };
        let mut waiting: Vec<(PathBuf, String, usize)> = self.paths.iter().map(start).collect();
        let (mut sources, mut others, mut seen) = (Vec::new(), Vec::new(), 0);
        while let Some((path, name, depth)) = waiting.pop() {
            seen += 1;
            if seen > MOST_FILES {
                return Err(Error::new(format_args!("over the limit of {MOST_FILES} files")));
            }
            let opened = match fs::symlink_metadata(&path).in_file(&path) {
                Ok(found) if found.is_dir() => entries(&path).map(|inside| {
                    let named = |entry: &PathBuf| {
                        format!("{name}/{}", name_of(entry)).trim_start_matches('/').to_owned()
                    };
                    waiting.extend(inside.iter().map(|entry| (entry.clone(), named(entry), depth)));
                }),
                Ok(found)
                    if found.is_file()
                        && archive::stem(&name).is_some()
                        && depth < DEEPEST_ARCHIVE =>
                {
                    archive::unpack(&path, scratch)
                        .map(|folder| waiting.push((folder, name.clone(), depth + 1)))
                }
                other => other.and_then(|found| {
                    match rust_name(&name).filter(|_| found.is_file()) {
                        Some(name) => sources.push(Source::read(&path, name)?),
                        None => others.push(name.clone()),
                    }
                    Ok(())
                }),
            };
            remarks.extend(
                opened
                    .err()
                    .map(|error| error.to_string().replace(&*path.to_string_lossy(), &name)),
            );
        }
        if sources.is_empty() {
            let reason = remarks.pop().or_else(|| {
                others.pop().map(|other| format!("it has no Rust file (found {other})"))
            });
            return Err(Error::new(reason.as_deref().unwrap_or("it is empty")));
        }
        sources.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(sources)
    }
}
