//! The folder that a course is read from. Ours is embedded in the binary; a teacher's is on disk.

use std::fmt::Display;
use std::fs;
use std::path::PathBuf;

use super::manifest::{LineError, Manifest, joined};
use crate::text_files::{Texts, read_source};
use backtracking::support::error::{Error, Result};

/// Each file of `course/`, and each that a manifest there names: its path from there, and its text.
static EMBEDDED: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/embedded.rs"));

#[derive(Clone, Debug, PartialEq)]
pub enum Folder {
    /// The repository's `course/`, as it was when this binary was built.
    Embedded,
    Disk(PathBuf),
}

impl Folder {
    /// The embedded files whose paths start with `prefix`, by the rest of their paths.
    pub fn embedded_under(prefix: &str) -> Texts {
        let own = |(path, text): &(&str, &str)| {
            Some((path.strip_prefix(prefix)?.into(), text.replace("\r\n", "\n")))
        };
        EMBEDDED.iter().filter_map(own).collect()
    }

    /// The text of the file at `path`, with plain line endings.
    pub fn read(&self, path: &str) -> Result<String> {
        match self {
            Self::Disk(root) => read_source(&root.join(path)),
            Self::Embedded => match EMBEDDED.iter().find(|(known, _)| *known == path) {
                Some((_, text)) if text.contains('\r') => Ok(text.replace("\r\n", "\n")),
                Some(&(_, text)) => Ok(text.into()),
                None => Err(self.error(path, "no such file")),
            },
        }
    }

    /// What the manifest at `path` says.
    pub fn manifest(&self, path: &str) -> Result<Manifest> {
        Manifest::parse(&self.read(path)?).map_err(|error| self.error_at(path, error))
    }

    /// Whether there is a file at `path`.
    pub fn has(&self, path: &str) -> bool {
        match self {
            Self::Disk(root) => root.join(path).is_file(),
            Self::Embedded => EMBEDDED.iter().any(|(known, _)| *known == path),
        }
    }

    /// The names of the files and folders directly in `folder`, in order, hidden ones aside.
    pub fn names_in(&self, folder: &str) -> Vec<String> {
        let mut names: Vec<String> = match self {
            Self::Disk(root) => {
                let entries = fs::read_dir(root.join(folder)).into_iter().flatten().flatten();
                entries.map(|entry| entry.file_name().to_string_lossy().into_owned()).collect()
            }
            Self::Embedded => {
                let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
                let below = EMBEDDED.iter().filter_map(|(path, _)| path.strip_prefix(&prefix));
                below.filter_map(|path| path.split('/').next()).map(String::from).collect()
            }
        };
        names.retain(|name| !name.starts_with('.'));
        names.sort();
        names.dedup();
        names
    }

    /// The file at `path`, or all those below it, `except` for these names directly in it.
    pub fn files_at(&self, path: &str, except: &[String]) -> Vec<String> {
        if self.has(path) {
            return vec![path.into()];
        }
        let names = self.names_in(path).into_iter().filter(|name| !except.contains(name));
        names.flat_map(|name| self.files_at(&joined(path, &name), &[])).collect()
    }

    /// What messages call the file at `path`.
    pub fn name_of(&self, path: &str) -> String {
        match self {
            Self::Disk(root) => root.join(path).display().to_string(),
            Self::Embedded => joined("course", path),
        }
    }

    /// An error in the file at `path`.
    pub fn error(&self, path: &str, cause: impl Display) -> Error {
        Error::new(format_args!("{}: {cause}", self.name_of(path)))
    }

    /// An error on a line of the file at `path`.
    pub fn error_at(&self, path: &str, LineError { line, cause }: LineError) -> Error {
        self.error(path, format_args!("line {line}: {cause}"))
    }
}
