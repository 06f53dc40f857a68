//! A file is written whole, or not at all.

use std::path::Path;
use std::{fs, io, panic};

use backtracking::support::files::{write, write_with};

use crate::common::{Scratch, files_under};

#[test]
fn a_write_that_fails_changes_nothing_and_leaves_nothing() {
    let folder = Scratch::new();
    let old = folder.write("old.txt", "an evening's work");
    for path in [old.clone(), folder.path("new.txt")] {
        let failed = write_with(path.as_ref(), |file| {
            file.write_all(&[b'x'; 100_000])?;
            // A kill at this very moment would find the old text too.
            assert_eq!(fs::read_to_string(&old).unwrap(), "an evening's work");
            Err(io::Error::other("the disk is full"))
        });
        assert_eq!(failed.unwrap_err().to_string(), "the disk is full");
        assert!(panic::catch_unwind(|| write_with(path.as_ref(), |_| panic!("a bug"))).is_err());
        assert_eq!(files_under(&folder.0), [Path::new(&old)]);
        assert_eq!(fs::read_to_string(&old).unwrap(), "an evening's work");
    }
    write(old.as_ref(), "new").unwrap();
    assert_eq!(fs::read_to_string(&old).unwrap(), "new");
    assert_eq!(files_under(&folder.0), [Path::new(&old)]);
}

#[cfg(unix)]
#[test]
fn links_and_permissions_are_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = Scratch::new();
    let marks = folder.write("private/marks.csv", "old");
    fs::set_permissions(&marks, fs::Permissions::from_mode(0o600)).unwrap();
    for (link, target) in [("a", "private/marks.csv"), ("b", "a"), ("c", "private/not-yet")] {
        symlink(target, folder.path(link)).unwrap();
        write(folder.path(link).as_ref(), link).unwrap();
        assert!(folder.0.join(link).is_symlink());
        assert_eq!(fs::read_to_string(folder.path(target)).unwrap(), link);
    }
    assert_eq!(fs::metadata(&marks).unwrap().permissions().mode() & 0o777, 0o600);

    symlink("circle", folder.path("circle")).unwrap();
    assert!(write(folder.path("circle").as_ref(), "").unwrap_err().to_string().contains("circle"));
}

#[cfg(unix)]
#[test]
fn a_file_held_open_is_written_to_and_not_replaced() {
    use std::io::{Read, Seek};
    use std::os::fd::AsRawFd;

    let folder = Scratch::new();
    let path = folder.write("log.txt", "first\n");
    let mut held = fs::OpenOptions::new().read(true).append(true).open(path).unwrap();
    write(format!("/dev/fd/{}", held.as_raw_fd()).as_ref(), "second\n").unwrap();
    let mut text = String::new();
    held.rewind().unwrap();
    held.read_to_string(&mut text).unwrap();
    assert_eq!(text, "first\nsecond\n");
}
