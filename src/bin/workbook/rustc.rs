//! Calling the compiler without Cargo. Marking and `watch` both do it here, so that they agree.

use std::env;
use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

/// The compiler.
pub struct Rustc(OsString);

impl Rustc {
    /// The one that Cargo would use in `folder`. Going to it through rustup takes time at each call.
    pub fn of(folder: &Path) -> Self {
        let direct = || {
            let asked =
                Command::new("rustc").arg("--print=sysroot").current_dir(folder).output().ok()?;
            let path = Path::new(String::from_utf8(asked.stdout).ok()?.trim()).join("bin/rustc");
            Some(path.with_extension(env::consts::EXE_EXTENSION))
                .filter(|path| path.is_absolute() && path.is_file())
        };
        Self(
            env::var_os("RUSTC").or_else(|| direct().map(OsString::from)).unwrap_or("rustc".into()),
        )
    }

    /// A command that builds in `root` as Cargo does in a copy. A linker that is cut short leaves
    /// its temporary files behind, so they go in `scratch`.
    pub fn command(&self, root: &Path, scratch: &Path) -> Command {
        let mut command = Command::new(&self.0);
        command.args(["--edition=2024", "--color=never", "-Cembed-bitcode=no"]);
        command.current_dir(root).env("CARGO_MANIFEST_DIR", root).env("TMPDIR", scratch);
        command.env("CARGO_PKG_NAME", "my-workbook").env("CARGO_PKG_VERSION", "0.1.0");
        command
    }
}
