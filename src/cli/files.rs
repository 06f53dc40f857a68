//! The files that a command line names: those to read, and those to write without loss.

use std::ffi::OsStr;
use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use super::{Args, Error, Out, Result};
use crate::replay;
use crate::support::error::InFile;
use crate::support::files;
use crate::support::language::tr;

/// A file to read, or standard input for `-`.
pub struct Source {
    path: PathBuf,
}

impl Source {
    /// The input that this argument names.
    pub fn new(argument: impl AsRef<OsStr>) -> Self {
        Self { path: argument.as_ref().into() }
    }

    /// Its bytes.
    pub fn open(&self) -> Result<Box<dyn Read + Send>> {
        if self.path == Path::new("-") {
            return self.uncompressed(io::stdin());
        }
        if self.path.is_dir() {
            return Err(self.error(tr!("this is a folder, not a file")));
        }
        match File::open(&self.path) {
            Ok(file) => self.uncompressed(file),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                Err(self.error(tr!("no such file")))
            }
            Err(error) => Err(self.error(error)),
        }
    }

    /// The same bytes, unless they begin as a compressed file does.
    fn uncompressed(&self, bytes: impl Read + Send + 'static) -> Result<Box<dyn Read + Send>> {
        let mut bytes = BufReader::with_capacity(1 << 16, bytes);
        let start = bytes.fill_buf().map_err(|error| self.error(error))?;
        // Text may begin with `BZh` too, but bzip2 goes on with its level and then `1AY`.
        let is_text = start.starts_with(b"BZh") && start.get(4..7) != Some(b"1AY");
        match COMPRESSED.iter().find(|(magic, ..)| start.starts_with(magic) && !is_text) {
            Some((_, kind, unpack)) => Err(self.error(how_to_unpack(&self.path, kind, unpack))),
            // A terminal that was asked again would wait for a second Ctrl-D.
            None if start.is_empty() => Ok(Box::new(io::empty())),
            None => Ok(Box::new(bytes)),
        }
    }

    /// What messages call it.
    pub fn name(&self) -> String {
        if self.path == Path::new("-") {
            tr!("standard input")
        } else {
            self.path.display().to_string()
        }
    }

    /// An error that names it.
    pub fn error(&self, cause: impl Display) -> Error {
        Error::new(format_args!("{}: {cause}", self.name()))
    }
}

/// How each kind of compressed file begins, its name, and the command that unpacks it into a pipe.
const COMPRESSED: [(&[u8], &str, &str); 6] = [
    (b"\x1f\x8b", "gzip", "gzip -dc"),
    (b"\xfd7zXZ", "xz", "xz -dc"),
    (b"\x5d\0\0", "lzma", "xz -dc"),
    (b"BZh", "bzip2", "bzip2 -dc"),
    (b"\x28\xb5\x2f\xfd", "zstd", "zstd -dc"),
    (b"PK\x03\x04", "zip", "unzip -p"),
];

fn how_to_unpack(path: &Path, kind: &str, unpack: &str) -> String {
    // Only a name that no shell would interpret is put in a command.
    let is_plain = |name: &&str| {
        !name.starts_with('-')
            && name.chars().all(|sign| sign.is_alphanumeric() || "._-/".contains(sign))
    };
    let file = path.to_str().filter(is_plain).unwrap_or("FILE");
    let program = PathBuf::from(std::env::args_os().next().unwrap_or_default());
    let program = program.file_stem().unwrap_or_default().to_string_lossy();
    format!(
        "this is not text, but compressed by {kind}; read it with `{unpack} {file} | {program} -`"
    )
}

/// A file to write, or standard output for `-`. It never replaces a file without `--force`.
pub struct Destination {
    path: PathBuf,
    replace: bool,
}

impl Destination {
    /// The file that `flag` names, if it is given. Call this first: a refusal must not come after
    /// an hour of search.
    pub fn of(args: &Args, flag: &str) -> Result<Option<Self>> {
        args.value(flag).map(|path| Self::new(path.into(), args.has("--force"))).transpose()
    }

    /// The file of `--html`, if it is given. An earlier replay is nobody's work, and is replaced.
    pub fn of_page(args: &Args) -> Result<Option<Self>> {
        if args.value("--html") == Some("-".as_ref()) {
            return Err(Error::new(tr!("--html takes a file: standard output has the results")));
        }
        let page = |path: &OsStr| {
            Self::new(path.into(), args.has("--force") || replay::is_page(path.as_ref()))
        };
        args.value("--html").map(page).transpose()
    }

    /// The file at `path`, which must hold nothing unless it is to be replaced.
    pub fn new(path: PathBuf, replace: bool) -> Result<Self> {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        let existing = fs::metadata(&path).ok().filter(|_| path != Path::new("-"));
        let refusal = match existing {
            Some(found) if found.is_dir() => tr!("this is a folder, not a file"),
            Some(found) if found.len() > 0 && !replace => {
                tr!("this file exists; choose another name, or replace it with --force")
            }
            None if path.as_os_str().is_empty() => tr!("a file needs a name"),
            None if folder.is_some_and(|folder| !folder.is_dir()) => {
                tr!("its folder does not exist")
            }
            _ => return Ok(Self { path, replace }),
        };
        Err(Error::in_file(&path, refusal))
    }

    /// Fills the file, all or nothing.
    pub fn write(self, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        if self.path == Path::new("-") {
            return Ok(fill(&mut Out)?);
        }
        // Something may have been saved there since the start.
        let Self { path, .. } = Self::new(self.path, self.replace)?;
        files::write_with(&path, fill).in_file(&path)
    }
}
