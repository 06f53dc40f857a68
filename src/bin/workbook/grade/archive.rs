//! Files and folders, on the disk or inside an archive.
//!
//! A zip archive is read where it lies, and only the files that are asked for. So no name in it can
//! be too long for the disk or lead out of a folder, and a bad entry costs only its own student.
//! A tar archive is unpacked by the system's `tar`.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::unmarked::Unmarked;
pub use crate::zip::EntryKind;
use crate::zip::{self, Entry};
use backtracking::support::language::tr;
use backtracking::support::process::{Limit, Process};
use backtracking::support::scratch::Scratch;

const ENDINGS: [&str; 6] = [".zip", ".tar.gz", ".tar.xz", ".tar.bz2", ".tgz", ".tar"];

/// The name of an archive without its ending; `None` for any other name.
pub fn stem(name: &str) -> Option<&str> {
    let lower = name.to_ascii_lowercase();
    ENDINGS
        .iter()
        .find(|&ending| lower.ends_with(ending))
        .map(|ending| &name[..name.len() - ending.len()])
}

/// A file or a folder.
#[derive(Clone)]
pub struct Node {
    pub name: String,
    pub kind: EntryKind,
    place: Place,
}

#[derive(Clone)]
enum Place {
    Disk(PathBuf),
    /// In the zip archive at this path: a file's one entry, or all those below a folder. Their
    /// names start from here.
    Zip(Arc<Path>, Vec<Entry>),
}

impl Node {
    /// What is at `path`. A link is not followed.
    pub fn at(path: PathBuf) -> io::Result<Self> {
        let kind = match fs::symlink_metadata(&path)? {
            found if found.is_dir() => EntryKind::Folder,
            found if found.is_file() => EntryKind::File,
            _ => EntryKind::Link,
        };
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Ok(Self { name, kind, place: Place::Disk(path) })
    }

    /// What it leads to, under its own name, if it is a link on the disk.
    pub fn followed(&self) -> Self {
        let target = self.path().and_then(|path| fs::canonicalize(path).and_then(Self::at).ok());
        Self { name: self.name.clone(), ..target.unwrap_or_else(|| self.clone()) }
    }

    /// Where it is on the disk, unless it is in a zip archive.
    pub fn path(&self) -> Option<&Path> {
        match &self.place {
            Place::Disk(path) => Some(path),
            Place::Zip(..) => None,
        }
    }

    pub fn is_folder(&self) -> bool {
        self.kind == EntryKind::Folder
    }

    pub fn is_archive(&self) -> bool {
        self.kind == EntryKind::File && stem(&self.name).is_some()
    }

    /// What a folder holds, by name.
    pub fn children(&self) -> io::Result<Vec<Self>> {
        let mut children = match &self.place {
            Place::Disk(folder) => fs::read_dir(folder)?
                .map(|entry| Self::at(entry?.path()))
                .collect::<io::Result<_>>()?,
            Place::Zip(archive, entries) => children_in_zip(archive, entries),
        };
        children.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(children)
    }

    /// A file's content; `None` if it has over `most` bytes.
    pub fn read(&self, most: u64) -> io::Result<Option<Vec<u8>>> {
        let mut bytes = Vec::new();
        match &self.place {
            Place::Disk(path) => _ = File::open(path)?.take(most + 1).read_to_end(&mut bytes)?,
            Place::Zip(_, entries) if entries[0].size > most => return Ok(None),
            Place::Zip(..) => self.copy(&mut bytes)?,
        }
        Ok((bytes.len() as u64 <= most).then_some(bytes))
    }

    fn copy(&self, to: &mut impl Write) -> io::Result<()> {
        match &self.place {
            Place::Disk(path) => io::copy(&mut File::open(path)?, to).map(drop),
            Place::Zip(archive, entries) => entries[0].extract(&mut File::open(archive)?, to),
        }
    }

    /// An archive as a folder, which lasts as long as `scratch`.
    pub fn open(&self, scratch: &Scratch) -> Result<Self, Unmarked> {
        let is_zip = self.name.to_ascii_lowercase().ends_with(".zip");
        let file = match self.path() {
            Some(path) if is_zip => path.into(),
            // Under a name of ours: `tar` reads a host before a colon.
            _ => self.copy_into(scratch)?,
        };
        let place = if is_zip {
            Place::Zip(file.as_path().into(), zip::entries(&mut File::open(&file)?)?)
        } else {
            Place::Disk(untar(&file)?)
        };
        Ok(Self { name: self.name.clone(), kind: EntryKind::Folder, place })
    }

    /// Copies it to a file named `archive`, in a new folder of `scratch`.
    fn copy_into(&self, scratch: &Scratch) -> io::Result<PathBuf> {
        let mut names = (0..).map(|number| scratch.file(format!("unpacked-{number}")));
        let folder = names.find(|name| !name.exists()).expect("the names never run out");
        fs::create_dir(&folder)?;
        let path = folder.join("archive");
        let mut file = BufWriter::new(File::create(&path)?);
        self.copy(&mut file)?;
        file.flush().map(|()| path)
    }
}

fn children_in_zip(archive: &Arc<Path>, entries: &[Entry]) -> Vec<Node> {
    let node = |name: &str, kind, entries| Node {
        name: name.into(),
        kind,
        place: Place::Zip(archive.clone(), entries),
    };
    let (mut children, mut folders) = (Vec::new(), BTreeMap::<&str, Vec<Entry>>::new());
    for entry in entries {
        match entry.name.split_once('/') {
            Some((folder, rest)) => {
                let mut below = entry.clone();
                below.name = rest.into();
                folders.entry(folder).or_default().push(below);
            }
            None if entry.kind == EntryKind::Folder => _ = folders.entry(&entry.name).or_default(),
            None => children.push(node(&entry.name, entry.kind, vec![entry.clone()])),
        }
    }
    children.extend(folders.into_iter().map(|(name, below)| node(name, EntryKind::Folder, below)));
    children
}

/// Unpacks a file named `archive` into a folder beside it, without Cargo's builds.
fn untar(archive: &Path) -> Result<PathBuf, Unmarked> {
    const TIME: Duration = Duration::from_secs(120);
    const LARGEST_FILE: Limit = Limit::FileSize(512 << 20);
    const SHELL_CANNOT_FIND: i32 = 127;
    /// `tar` has one exit code for every failure. These words tell that the archive is not at fault.
    const MACHINES_FAULTS: [&str; 3] = ["No space left", "quota exceeded", "Cannot exec"];

    let folder = archive.with_file_name("files");
    fs::create_dir(&folder)?;
    let mut command = Command::new("tar");
    command.current_dir(&folder).env("LC_MESSAGES", "C");
    command.args(["--exclude=target", "-xf", "../archive"]);
    let ran = Process::start(&mut command, Some(LARGEST_FILE));
    let ran = ran.map(|tar| tar.finish(Instant::now() + TIME));
    fs::remove_file(archive)?;
    let missing =
        || Unmarked::Ours("`tar` is not installed; install it, or unpack this yourself".into());
    let (status, errors) = match ran {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Err(missing()),
        ran => ran?.ok_or_else(|| Unmarked::Ours("`tar` did not end".into()))?,
    };
    match errors.lines().find(|line| MACHINES_FAULTS.iter().any(|words| line.contains(words))) {
        _ if status.success() => Ok(folder),
        _ if status.code() == Some(SHELL_CANNOT_FIND) => Err(missing()),
        Some(fault) => Err(Unmarked::Ours(fault.into())),
        None => Err(Unmarked::Theirs(tr!("`tar` cannot open it: it is damaged or too large"))),
    }
}
