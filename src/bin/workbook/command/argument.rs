//! The word that follows a command of `workbook`.

use backtracking::cli::{Args, Error, Result};
use backtracking::support::language::tr;

/// The command's one argument, which is called `what` in the help.
pub fn argument<'a>(args: &'a Args, what: &str) -> Result<&'a std::ffi::OsStr> {
    match args.operands(2)? {
        [_, argument] if !argument.is_empty() => Ok(argument),
        words => Err(Error::new(tr!(
            "{what} is missing: workbook {command} {what}",
            what,
            command = words[0].to_string_lossy()
        ))),
    }
}
