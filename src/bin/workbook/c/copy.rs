//! A student's copy in C: the handouts' files with their blanks, a README and the settings.

use std::path::{Path, PathBuf};

use backtracking::support::error::Result;

use crate::course::settings::as_comment;
use crate::course::{Code, Course, SETTINGS, language};
use crate::text_files::{Texts, files_under, read_source};

/// Every file of a new copy of `course`.
pub fn files(course: &Course) -> Result<Texts> {
    let readme = language::page(course.language(), "c/README.md")?;
    let mut texts =
        Texts::from([("README.md".into(), readme), (SETTINGS.into(), course.settings())]);
    for file in course.chapters().flat_map(|chapter| &chapter.files) {
        let mut text = file.text.clone();
        for exercise in file.exercises().iter().rev() {
            let as_set =
                if course.gives(exercise.name()) { exercise.as_given() } else { exercise.blank() };
            text.replace_range(exercise.item.range.clone(), &as_set);
        }
        texts.insert(file.place.clone(), text + &as_comment(&course.settings()));
    }
    Ok(texts)
}

/// The folder and the course of the copy in C that the current folder is in, if it is in one.
pub fn here() -> Option<(PathBuf, Course)> {
    let is_in_c = |root: &&Path| {
        read_source(&root.join(SETTINGS))
            .is_ok_and(|it| it.lines().any(|line| line.trim() == "code c"))
    };
    let root = std::env::current_dir().ok()?.ancestors().find(is_in_c)?.to_owned();
    Course::read(&root, Some(Code::C)).ok().map(|course| (root, course))
}

/// The places of its code and its settings.
pub fn own_files(root: &Path) -> Vec<String> {
    let is_own = |place: &String| {
        [".c", ".h", ".md", ".txt", ".pdf", "Makefile"].iter().any(|end| place.ends_with(end))
    };
    files_under(root, "").into_iter().filter(is_own).collect()
}
