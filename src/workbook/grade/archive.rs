//! Opening archives with the system's `unzip` and `tar`.

use std::fs;
use std::path::{Path, PathBuf};

use super::{NOT_FOUND, TOOL_TIME, run_tool};
use crate::support::error::{Error, InFile, Result};
use crate::support::process::Process;
use crate::support::scratch::Scratch;

const ENDINGS: [&str; 6] = [".zip", ".tar.gz", ".tar.xz", ".tar.bz2", ".tgz", ".tar"];

/// The name of an archive without its ending; `None` for any other name.
pub fn stem(name: &str) -> Option<&str> {
    let lower = name.to_ascii_lowercase();
    ENDINGS
        .iter()
        .find(|&ending| lower.ends_with(ending))
        .map(|ending| &name[..name.len() - ending.len()])
}

/// Unpacks `archive` into a new folder of `scratch`, without Cargo's builds.
pub fn unpack(archive: &Path, scratch: &Scratch) -> Result<PathBuf> {
    let mut names = (0..).map(|number| scratch.file(format!("unpacked-{number}")));
    let folder = names.find(|name| !name.exists()).expect("the names never run out");
    fs::create_dir(&folder).in_file(&folder)?;
    // Under a name of ours: `unzip` reads wildcards in a name, and `tar` a host before a colon.
    let plain = scratch.file("archive");
    fs::copy(archive, &plain).in_file(archive)?;
    let is_zip = archive.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"));
    // `unzip` exits with 1 on a mere warning, and with 11 if there is nothing to unpack.
    let (tool, arguments, successes): (_, &[&str], &[i32]) = if is_zip {
        (
            "unzip",
            &["-qq", "-n", "-P", "", "../archive", "-x", "target/*", "*/target/*"],
            &[0, 1, 11],
        )
    } else {
        ("tar", &["--exclude=target", "-xf", "../archive"], &[0])
    };
    let mut command = Process::limited(tool, "-f 1000000");
    let (code, _) = run_tool(command.current_dir(&folder).args(arguments), TOOL_TIME)?;
    fs::remove_file(&plain).in_file(&plain)?;
    let name = Path::new(archive.file_name().unwrap_or_default());
    match code {
        NOT_FOUND => Err(Error::in_file(
            name,
            format_args!("`{tool}` is not installed; install it, or unpack this yourself"),
        )),
        _ if successes.contains(&code) => Ok(folder),
        _ => Err(Error::in_file(
            name,
            format_args!("`{tool}` cannot open it: it is damaged, encrypted or too large"),
        )),
    }
}
