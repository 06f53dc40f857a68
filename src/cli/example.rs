//! Telling someone who redirects a file, and forgets `-`, that the answer is not about that file.

use std::io;

use super::note;
use crate::support::language::tr;

/// Says that the built-in example is used, if standard input seems to hold something else.
pub fn note_unread_input() {
    if input_is_offered() {
        note(tr!("no file is named, so this is the built-in example; `-` reads standard input"));
    }
}

/// Whether it is a pipe, or a file that is not empty. To look inside a pipe could wait for ever.
#[cfg(unix)]
fn input_is_offered() -> bool {
    use std::fs::File;
    use std::os::fd::AsFd;
    use std::os::unix::fs::FileTypeExt;

    let found = io::stdin().as_fd().try_clone_to_owned().and_then(|fd| File::from(fd).metadata());
    found.is_ok_and(|found| found.file_type().is_fifo() || (found.is_file() && found.len() > 0))
}

#[cfg(not(unix))]
fn input_is_offered() -> bool {
    !io::IsTerminal::is_terminal(&io::stdin())
}
