//! Confinement on macOS, by `sandbox-exec`. Other systems lack that program, so their trial fails.

use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::process::Command;

use super::Role;

/// Where the system keeps its libraries and its linker.
const SYSTEM: [&str; 5] =
    ["/System", "/usr/lib", "/Library/Developer", "/Applications/Xcode.app", "/var/select"];

/// A command that runs `program`, and reaches only these files and folders.
pub fn confined(program: &Path, role: Role, read: &[&Path], write: &[&Path]) -> Command {
    let mut command = Command::new("/usr/bin/sandbox-exec");
    let mut profile = String::from(
        "(version 1) (deny default) (import \"system.sb\") (deny network*) \
         (allow process-exec sysctl-read file-read-metadata)",
    );
    if role == Role::Compiler {
        profile += " (allow process-fork)";
    }
    let read = read.iter().copied().chain(SYSTEM.map(Path::new)).map(|path| (path, "file-read*"));
    let write = write.iter().map(|&path| (path, "file-read* file-write*"));
    for (number, (path, access)) in read.chain(write).enumerate() {
        // A path goes in as a parameter, so that no sign in it is read as part of the profile.
        let Ok(path) = fs::canonicalize(path) else { continue };
        let mut parameter = OsString::from(format!("PATH{number}="));
        parameter.push(path);
        command.arg("-D").arg(parameter);
        profile += &format!(" (allow {access} (subpath (param \"PATH{number}\")))");
    }
    command.args(["-p", &profile]).arg(program);
    command
}
