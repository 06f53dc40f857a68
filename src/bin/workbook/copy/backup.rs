//! Changing the files of a copy, and keeping each as it was.

use std::fs;
use std::path::Path;

use backtracking::support::error::{InFile, Result};

use crate::text_files::{rewrite, write_file};

/// The first place for a backup, of the form `NAME-1ENDING`, that the copy at `root` does not use.
pub fn free_place(root: &Path, name: &str, ending: &str) -> String {
    let mut places = (1..).map(|number| format!(".workbook/backups/{name}-{number}{ending}"));
    places.find(|place| !root.join(place).exists()).expect("the numbers never run out")
}

/// A folder of `.workbook/backups`. It is made when the first file goes into it.
pub struct Backup<'a> {
    /// The folder of the copy.
    pub root: &'a Path,
    name: String,
}

impl<'a> Backup<'a> {
    /// A new one, for what this `command` changes.
    pub fn before(command: &str, root: &'a Path) -> Self {
        Self { root, name: free_place(root, &format!("before-{command}"), "") }
    }

    /// Its place in the copy, if it holds anything.
    pub fn place(&self) -> Option<&str> {
        self.root.join(&self.name).exists().then_some(&self.name)
    }

    /// Writes the file at `place`, whole or not at all.
    pub fn replace(&self, place: &str, text: &str) -> Result<()> {
        let (path, kept) = (self.root.join(place), self.root.join(&self.name).join(place));
        if path.exists() && !kept.exists() {
            write_file(&kept, fs::read(&path).in_file(&path)?)?;
        }
        rewrite(&path, text)
    }

    /// Takes the file or the folder at `place` out of the copy, if it is there.
    pub fn retire(&self, place: &str) -> Result<()> {
        let (path, kept) = (self.root.join(place), self.root.join(&self.name).join(place));
        if path.exists() {
            fs::create_dir_all(kept.parent().unwrap_or(self.root)).in_file(&kept)?;
            fs::rename(&path, kept).in_file(&path)?;
        }
        Ok(())
    }
}
