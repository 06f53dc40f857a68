//! Reading a user's source files, and writing ours.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use backtracking::input::Lines;
use backtracking::support::error::{Error, InFile, Result};
use backtracking::support::files;
use backtracking::support::language::tr;
use backtracking::support::scratch::Scratch;

/// No answer to the workbook comes near this.
pub const LARGEST_SOURCE: usize = 1 << 20;
/// Why a larger file is refused.
pub const SOURCE_TOO_LARGE: &str = "over the limit of 1 MB for a source file";

/// The texts of some files, by their paths from one folder.
pub type Texts = BTreeMap<String, String>;

/// The text of a user's file.
pub fn read_source(path: &Path) -> Result<String> {
    source_text(fs::File::open(path).in_file(path)?).map_err(|error| Error::in_file(path, error))
}

/// The text of a source file, with plain line endings, whatever saved it.
pub fn source_text(file: impl std::io::Read) -> Result<String> {
    let (mut lines, mut text) = (Lines::new(file, LARGEST_SOURCE), String::new());
    while let Some(line) = lines.next_line().map_err(Error::new)? {
        text.extend([line.text, "\n"]);
        if text.len() > LARGEST_SOURCE {
            return Err(Error::new(SOURCE_TOO_LARGE));
        }
    }
    Ok(text)
}

/// The places of the files under the folder at `place` in `root`, less hidden ones and builds. Links
/// are followed, as Cargo follows them, but never to a folder that was already seen.
pub fn files_under(root: &Path, place: &str) -> Vec<String> {
    let (mut files, mut seen, mut waiting) = (Vec::new(), Vec::new(), vec![place.to_owned()]);
    while let Some(place) = waiting.pop() {
        let Ok(path) = fs::canonicalize(root.join(&place)) else { continue };
        // Cargo leaves this tag in a folder of builds, whatever its name.
        let is_builds = place == "target" || path.join("CACHEDIR.TAG").exists();
        if path.is_file() {
            files.push(place);
        } else if !is_builds && !seen.contains(&path) {
            let entries = fs::read_dir(&path).into_iter().flatten().flatten();
            let names = entries.map(|entry| entry.file_name().to_string_lossy().into_owned());
            let names = names.filter(|name| !name.starts_with('.'));
            waiting
                .extend(names.map(|name| format!("{place}/{name}").trim_start_matches('/').into()));
            seen.push(path);
        }
    }
    files
}

/// Writes a file, whole or not at all, and the folders that lead to it.
pub fn write_file(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder).in_file(folder)?;
    files::write(path, contents).in_file(path)
}

/// The same for a file that may be a user's, which keeps the line endings of Windows if it has them.
pub fn rewrite(path: &Path, text: &str) -> Result<()> {
    let crlf = fs::read(path).is_ok_and(|old| old.windows(2).any(|pair| pair == b"\r\n"));
    write_file(path, if crlf { text.replace('\n', "\r\n") } else { text.into() })
}

/// Writes files in a temporary folder, where nobody's work can be lost.
pub fn write_all(folder: &Path, texts: &Texts) -> Result<()> {
    texts.iter().try_for_each(|(place, text)| {
        let path = folder.join(place);
        let made = fs::create_dir_all(path.parent().unwrap_or(folder));
        made.and_then(|()| fs::write(&path, text)).in_file(&path)
    })
}

/// Makes a folder of these files, whole or not at all. It must be new, or empty.
pub fn create_folder(root: &Path, texts: &Texts) -> Result<()> {
    if root.exists() && !root.is_dir() {
        return Err(Error::in_file(root, tr!("this is a file, not a folder")));
    }
    if root.exists() && fs::read_dir(root).in_file(root)?.next().is_some() {
        return Err(Error::in_file(
            root,
            tr!("this folder is not empty, and nothing in it is replaced; choose a new one"),
        ));
    }
    let whole = without_dots(&std::path::absolute(root).in_file(root)?);
    let nearest = whole.ancestors().find(|folder| folder.exists()).unwrap_or(&whole);
    let failed = |cause: Error| Error::in_file(root, tr!("cannot make it: {cause}", cause));
    let draft = Scratch::inside(nearest).map_err(failed)?;
    let inside = whole.strip_prefix(nearest).unwrap_or(&whole);
    write_all(&draft.file(inside), texts).map_err(failed)?;
    // For a new folder this is one move. One that exists is kept, as a shell may be in it.
    for entry in fs::read_dir(draft.path()).in_file(root)? {
        let entry = entry.in_file(root)?;
        fs::rename(entry.path(), nearest.join(entry.file_name())).in_file(root)?;
    }
    Ok(())
}

/// `path` with each `..` worked out, even after a folder that does not exist.
fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in path.components() {
        if part == std::path::Component::ParentDir {
            plain = fs::canonicalize(&plain).unwrap_or(plain);
            plain.pop();
        } else {
            plain.push(part);
        }
    }
    plain
}
