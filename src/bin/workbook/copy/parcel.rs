//! What a student hands in: the whole copy, less what can be made again.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use super::folder::StudentCopy;
use crate::grade::archive;
use backtracking::replay::is_page;
use backtracking::support::error::{Error, InFile, Result};
use backtracking::support::language::tr;

/// In bytes. A copy is far smaller, so more is a file that strayed into it.
const LARGEST_PARCEL: u64 = 16 << 20;

/// The files to hand in, by their paths from the root of `copy`. They build as they are.
pub fn to_hand_in(copy: &StudentCopy) -> Result<BTreeMap<String, Vec<u8>>> {
    let mut files = Vec::new();
    list(copy.root(), "", &mut Vec::new(), &mut files)?;
    if files.iter().map(|(size, _)| size).sum::<u64>() > LARGEST_PARCEL {
        let (_, largest) = files.iter().max().expect("some file has these bytes");
        let limit = LARGEST_PARCEL >> 20;
        return Err(Error::new(tr!(
            "this copy is over the limit of {limit} MB; move its largest file, {largest}, out of it",
            limit,
            largest
        )));
    }
    let read = |(_, name): (u64, String)| {
        let path = copy.root().join(&name);
        Ok((name, fs::read(&path).in_file(&path)?))
    };
    files.into_iter().map(read).collect()
}

/// Adds the size and the name of each file under `folder`, whose own name is `prefix`. Links are
/// followed, as Cargo follows them, but never back to a folder `above`.
fn list(
    folder: &Path,
    prefix: &str,
    above: &mut Vec<PathBuf>,
    files: &mut Vec<(u64, String)>,
) -> Result<()> {
    let real = fs::canonicalize(folder).in_file(folder)?;
    if above.contains(&real) {
        return Ok(());
    }
    above.push(real);
    for entry in fs::read_dir(folder).in_file(folder)? {
        let entry = entry.in_file(folder)?;
        let (path, own_name) = (entry.path(), entry.file_name().to_string_lossy().into_owned());
        let name = format!("{prefix}{own_name}");
        match fs::metadata(&path) {
            _ if own_name.starts_with('.') || ["target", "exercises.html"].contains(&&name[..]) => {
            }
            // Cargo leaves this file in a folder of builds, whatever its name.
            Ok(found) if found.is_dir() && !path.join("CACHEDIR.TAG").exists() => {
                list(&path, &format!("{name}/"), above, files)?;
            }
            Ok(found) if found.is_file() && !is_made_again(&path) => {
                files.push((found.len(), name))
            }
            _ => {}
        }
    }
    above.pop();
    Ok(())
}

/// Whether this is a replay, or an earlier archive: marking would find its older answers too.
fn is_made_again(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    archive::stem(&name).is_some() || (name.ends_with(".html") && is_page(file))
}
