//! A temporary folder.

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::support::error::{InFile, Result};

/// A new folder of our own, removed when dropped.
pub struct Scratch(PathBuf);

impl Scratch {
    /// One among the system's temporary files.
    pub fn new() -> Result<Self> {
        Self::inside(&env::temp_dir())
    }

    pub fn inside(folder: &Path) -> Result<Self> {
        let path = folder.join(format!("workbook-{:016x}", RandomState::new().hash_one(0)));
        let path = std::path::absolute(&path).in_file(&path)?;
        fs::create_dir(&path).in_file(&path)?;
        Ok(Self(path))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// The path of `name` in it.
    pub fn file(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.join(name)
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}
