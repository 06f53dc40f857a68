//! A temporary folder.

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::{env, fs};

use super::cleanup::{self, Leftover, Listed};
use super::error::{InFile, Result};

/// A new folder of our own, removed when dropped, or when the program is interrupted.
pub struct Scratch {
    path: PathBuf,
    _listed: Listed,
}

impl Scratch {
    /// One among the system's temporary files.
    pub fn new() -> Result<Self> {
        Self::inside(&env::temp_dir())
    }

    /// One in `folder`.
    pub fn inside(folder: &Path) -> Result<Self> {
        let path = folder.join(format!("workbook-{:016x}", RandomState::new().hash_one(0)));
        let path = std::path::absolute(&path).in_file(&path)?;
        let make = || fs::create_dir(&path).map(|()| (Leftover::Folder(path.clone()), ()));
        let (_listed, ()) = cleanup::listed(make).in_file(&path)?;
        Ok(Self { path, _listed })
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The path of `name` in it.
    pub fn file(&self, name: impl AsRef<Path>) -> PathBuf {
        self.path.join(name)
    }
}
