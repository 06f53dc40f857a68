//! Changing the files of a copy, and keeping each as it was.

use std::fs;
use std::path::{Path, PathBuf};

use backtracking::support::error::{InFile, Result};
use backtracking::support::files;

use crate::text_files::rewrite;

/// A folder of `.workbook/backups`. It is made when the first file goes into it.
pub struct Backup<'a> {
    /// That of the copy.
    pub root: &'a Path,
    name: String,
}

impl<'a> Backup<'a> {
    /// A new one, for what this `command` changes.
    pub fn before(command: &str, root: &'a Path) -> Self {
        let mut names = (1..).map(|number| format!(".workbook/backups/before-{command}-{number}"));
        let name = names.find(|name| !root.join(name).exists()).expect("the names never run out");
        Self { root, name }
    }

    /// Its place in the copy, if it holds anything.
    pub fn place(&self) -> Option<&str> {
        self.root.join(&self.name).exists().then_some(&self.name)
    }

    /// Writes the file at `place`, whole or not at all.
    pub fn replace(&self, place: &str, text: &str) -> Result<()> {
        let path = self.root.join(place);
        if path.exists() && !self.root.join(&self.name).join(place).exists() {
            let kept = self.room_for(place)?;
            files::write(&kept, fs::read(&path).in_file(&path)?).in_file(&kept)?;
        }
        rewrite(&path, text)
    }

    /// Takes the file or the folder at `place` out of the copy, if it is there.
    pub fn retire(&self, place: &str) -> Result<()> {
        let path = self.root.join(place);
        if path.exists() { fs::rename(&path, self.room_for(place)?).in_file(&path) } else { Ok(()) }
    }

    fn room_for(&self, place: &str) -> Result<PathBuf> {
        let kept = self.root.join(&self.name).join(place);
        fs::create_dir_all(kept.parent().unwrap_or(self.root)).in_file(&kept).map(|()| kept)
    }
}
