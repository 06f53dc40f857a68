//! The formats of a copy, and bringing an earlier one up to date.
//!
//! | format | release | has |
//! |---|---|---|
//! | 1 | 1.0 | its tools in `src` and `tests/steps`, and no settings |
//! | 2 | 1.1 | its tools and its settings in `given` |
//! | 3 | 1.2 | its settings also at the end of each lesson; `given` may be missing, as after `pack` |

use backtracking::support::error::Result;
use backtracking::support::language::tr;

use super::backup::Backup;
use crate::course::Course;
use crate::layout::{LIBRARY_ROOT, OWN_SETTINGS};
use crate::source::{Item, edit_items};
use crate::text_files::{files_under, read_source};

/// The line of `Cargo.toml` that tells a copy from any other project.
const SIGNATURE: &str = "[package.metadata.workbook]";
/// The format of the copies that this release makes.
pub const FORMAT: u32 = 3;

/// The format of the copy whose `Cargo.toml` this is; `None` for any other project.
pub fn format_in(manifest: &str) -> Option<u32> {
    let mut values =
        manifest.split_once(SIGNATURE)?.1.lines().filter_map(|line| line.split_once('='));
    values.find(|(key, _)| key.trim() == "format")?.1.split('#').next()?.trim().parse().ok()
}

/// What to say of the copy whose `Cargo.toml` this is, if a later release made it.
pub fn from_a_later_release(manifest: &str) -> Option<String> {
    let format = format_in(manifest).filter(|&format| format > FORMAT)?;
    Some(tr!("this copy is of format {format}; install a later `workbook`", format))
}

/// The settings of a copy of format 1, which has these `files`. It tells its chapters by their steps.
pub fn settings_of_format_1(files: &[String], course: &Course) -> Option<String> {
    let has_steps =
        |name: &&str| files.iter().any(|file| file.ends_with(&format!("tests/steps/{name}.rs")));
    let names: Vec<&str> = course.known.iter().map(|it| &it.name[..]).filter(has_steps).collect();
    (!names.is_empty()).then(|| format!("chapters {}\n", names.join(" ")))
}

/// Gives a copy of format 1 its settings, and takes its tools away. Its lessons stay as they are.
/// It then only lacks `given`. After an interruption this can be done again.
pub fn leave_format_1(backup: &Backup) -> Result<()> {
    let files = files_under(backup.root, "tests/steps");
    if let Some(settings) = settings_of_format_1(&files, &Course::embedded()) {
        backup.replace(OWN_SETTINGS, &settings)?;
    }
    let retired = ["mod json;", "mod process;", "#[cfg(test)]\nfn main() {}"];
    let root = read_source(&backup.root.join(LIBRARY_ROOT))?;
    let is_retired = |item: &Item| retired.iter().any(|end| item.text.ends_with(end));
    let root = edit_items(&root, |item| is_retired(item).then(String::new));
    let comment = "// `cargo test NAME` runs the library as a test too. This keeps it silent.\n";
    backup.replace(LIBRARY_ROOT, &root.replace(comment, ""))?;
    ["src/replay", "src/json.rs", "src/process.rs", "tests/steps"]
        .into_iter()
        .try_for_each(|tool| backup.retire(tool))
}
