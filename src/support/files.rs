//! The one way to write a file: all or nothing.
//!
//! The text goes to a draft, a hidden file in the same folder, which takes the file's name only
//! once it is whole. So after a full disk or a Ctrl-C, the file is either the old one or the new.

use std::fs::{self, File, Metadata, OpenOptions};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use super::cleanup::{self, Leftover};

/// As many links in a row as Linux follows.
const MOST_LINKS: usize = 40;

/// Makes or replaces the file at `path`, like [`fs::write`].
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> io::Result<()> {
    write_with(path, |file| file.write_all(contents.as_ref()))
}

/// Makes or replaces the file at `path` with what `fill` writes. On an error nothing has changed.
///
/// A symbolic link stays a link, and the file that it leads to is replaced. A file keeps its
/// permissions, and one that is read-only is refused. A device or a pipe, such as `/dev/stdout`,
/// cannot be replaced, and is simply written to.
pub fn write_with(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let Some(target) = file_behind(path)? else {
        return fill_file(&OpenOptions::new().append(true).open(path)?, fill);
    };
    // A rename would replace a read-only file too: opening it asks whether we may.
    let old = match OpenOptions::new().write(true).open(&target) {
        Ok(file) => Some(file.metadata()?),
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    let name = format!(".draft-{:016x}", RandomState::new().hash_one(0));
    let draft = target.with_file_name(name);
    // The draft is removed on every way out, a panic and Ctrl-C included.
    let (_listed, file) =
        cleanup::listed(|| Ok((Leftover::File(draft.clone()), File::create_new(&draft)?)))?;
    if let Some(old) = &old {
        inherit(&file, old);
    }
    fill_file(&file, fill)?;
    if old.is_some() {
        // Otherwise a power cut could leave the new name on a file with nothing in it yet.
        file.sync_all()?;
    }
    drop(file);
    fs::rename(&draft, &target)
}

fn fill_file(file: &File, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut buffered = BufWriter::new(file);
    fill(&mut buffered)?;
    buffered.flush()
}

/// Gives the draft the old file's owner and permissions, where the system allows it: a USB stick
/// has neither.
fn inherit(draft: &File, old: &Metadata) {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        let _ = fchown(draft, None, Some(old.gid()));
        let _ = fchown(draft, Some(old.uid()), None);
    }
    let _ = draft.set_permissions(old.permissions());
}

/// Where the links of `path` lead, whether or not a file is there yet. `None` for what is not an
/// ordinary file.
fn file_behind(path: &Path) -> io::Result<Option<PathBuf>> {
    if fs::metadata(path).is_ok_and(|found| !found.is_file()) {
        return Ok(None);
    }
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let folder = path.parent().and_then(|folder| folder.canonicalize().ok());
        // After `> out.txt`, `/dev/stdout` leads to an ordinary file, which the shell holds open.
        let held_open =
            folder.is_some_and(|at| at.starts_with("/proc") || at == Path::new("/dev/fd"));
        let windows_device = path.to_string_lossy().starts_with(r"\\.\");
        if held_open || windows_device {
            return Ok(None);
        }
        match fs::read_link(&path) {
            Ok(next) => path = path.with_file_name("").join(next),
            Err(_) => return Ok(Some(path)),
        }
    }
    Err(io::Error::other("its symbolic links go round in a circle"))
}
