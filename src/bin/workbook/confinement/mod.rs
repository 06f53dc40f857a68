//! Keeping a student's code, as it compiles and as it runs, away from all but its own folder.
//!
//! A confined process reads the toolchain and the folders that it is given, writes only in those,
//! has an empty environment and no network. Linux does that with Landlock and seccomp, and macOS
//! with `sandbox-exec`. Nothing is taken on trust: a `trial` first tries to get out.

#[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
#[path = "linux.rs"]
mod system;
#[cfg(not(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64"))))]
#[path = "macos.rs"]
mod system;
pub mod trial;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

/// The parts of an installation, such as `/usr`, that a compiler is made of.
const TOOL_FOLDERS: [&str; 6] = ["bin", "include", "lib", "lib32", "lib64", "libexec"];

/// What a process is for.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// It reads a student's code, and starts a linker.
    Compiler,
    /// It is a student's code, and may start no other process.
    Program,
}

/// What a process may reach, besides the system's libraries.
pub struct Rights<'a> {
    pub role: Role,
    /// The folder that it starts in, and may write in.
    pub home: &'a Path,
    pub read: &'a [&'a Path],
    pub write: &'a [&'a Path],
}

/// How the processes that hold a student's code are started.
pub enum Confinement {
    /// With the user's own rights: for their own code, or after `--unconfined`.
    Off,
    /// A compiler may also read these files and folders.
    On { toolchain: Vec<PathBuf> },
}

impl Confinement {
    /// One for this compiler, and for `cc`, which links.
    pub fn for_compiler(compiler: &Path) -> Self {
        let programs = [compiler, Path::new("cc")].into_iter();
        let mut toolchain: Vec<PathBuf> = programs.filter_map(on_the_path).collect();
        // `/opt/rust/bin/rustc` needs `/opt/rust/lib`, but none of what else is in `/opt/rust`.
        let installations = toolchain.iter().filter_map(|program| program.parent()?.parent());
        let installations: Vec<&Path> = installations.chain(["/", "/usr"].map(Path::new)).collect();
        let parts = installations.iter().flat_map(|root| TOOL_FOLDERS.map(|part| root.join(part)));
        toolchain.extend(parts.collect::<Vec<_>>());
        Self::On { toolchain }
    }

    /// A command that runs `program` with these `rights`.
    pub fn command(&self, program: &Path, rights: &Rights) -> Command {
        let mut command = match self {
            Self::Off => Command::new(program),
            Self::On { toolchain } => {
                let tools = toolchain.iter().filter(|_| rights.role == Role::Compiler);
                let read = tools.map(PathBuf::as_path).chain(rights.read.iter().copied());
                let read: Vec<&Path> = read.chain([program]).collect();
                let write = [&[rights.home], rights.write].concat();
                let mut command = system::confined(program, rights.role, &read, &write);
                let path = env::var_os("PATH").filter(|_| rights.role == Role::Compiler);
                command.env_clear().envs(path.map(|path| ("PATH", path)));
                command
            }
        };
        // A linker that is cut short leaves its temporary files behind.
        command.current_dir(rights.home).env("TMPDIR", rights.home);
        command
    }
}

/// The file that the system runs for `program`, at the end of its links.
pub fn on_the_path(program: &Path) -> Option<PathBuf> {
    let folders = env::var_os("PATH").unwrap_or_default();
    let mut files = env::split_paths(&folders).map(|folder| folder.join(program));
    fs::canonicalize(files.find(|file| file.is_file())?).ok()
}
