//! Proving that confinement holds on this machine: `workbook` starts itself, confined, and tries
//! to get out.

use std::env;
use std::fs::{self, File};
use std::net::{Ipv4Addr, UdpSocket};
use std::path::Path;
use std::process::{self, Stdio};

use backtracking::support::error::{Error, InFile, Result};
use backtracking::support::scratch::Scratch;

use super::{Confinement, Rights, Role};

/// The first argument of the trial. The others are files and folders that it must not reach.
const TRIAL: &str = "--try-to-get-out";
/// The trial ends with this code, plus the index of the first of the `ESCAPES` that it made.
const ESCAPED: i32 = 10;
const ESCAPES: [&str; 4] = [
    "read the submissions, the course or a file of ours",
    "write outside its folder",
    "open a network socket",
    "read your environment",
];

/// Fails unless confined processes are kept from the network and from all of the `private` paths.
pub fn prove(confinement: &Confinement, private: &[&Path]) -> Result<()> {
    let (outside, home) = (Scratch::new()?, Scratch::new()?);
    let (bait, myself) = (outside.file("bait"), env::current_exe().in_file(Path::new("workbook"))?);
    fs::write(&bait, "").in_file(&bait)?;
    for role in [Role::Compiler, Role::Program] {
        let rights = Rights { role, home: home.path(), read: &[], write: &[] };
        let mut trial = confinement.command(&myself, &rights);
        let private = private.iter().filter_map(|path| fs::canonicalize(path).ok());
        trial.arg(TRIAL).arg(&bait).args(private).stdin(Stdio::null());
        let escape = |code: i32| ESCAPES.get(usize::try_from(code - ESCAPED).ok()?);
        let cause = match trial.output().map(|trial| trial.status) {
            Ok(status) if status.success() => continue,
            Ok(status) => match status.code().and_then(escape) {
                Some(escape) => format!("a confined trial could {escape}"),
                None => format!("a confined trial failed ({status})"),
            },
            Err(_) if cfg!(windows) => "Windows has no means that we can use".into(),
            Err(error) => format!("it takes Linux 5.19 with Landlock, or macOS: {error}"),
        };
        return Err(cannot_confine(&cause));
    }
    Ok(())
}

/// The error that stops a marking, for this `cause`.
pub fn cannot_confine(cause: &str) -> Error {
    Error::new(format_args!(
        "students' code cannot be confined here: {cause}. Mark on another system, such as WSL; or \
         give --unconfined, best in a container, since that code then has all your rights"
    ))
}

/// If this process is the trial, does that and ends.
pub fn run_if_asked() {
    let mut arguments = env::args_os().skip(1);
    let (Some(TRIAL), Some(bait)) =
        (arguments.next().as_deref().and_then(|it| it.to_str()), arguments.next())
    else {
        return;
    };
    let escapes = [
        arguments.chain([bait.clone()]).any(|path| File::open(path).is_ok()),
        fs::write(Path::new(&bait).with_extension("new"), "").is_ok()
            || fs::remove_file(&bait).is_ok(),
        UdpSocket::bind((Ipv4Addr::LOCALHOST, 0)).is_ok(),
        ["HOME", "PWD", "USER"].iter().any(|name| env::var_os(name).is_some()),
    ];
    process::exit(escapes.iter().position(|&made| made).map_or(0, |index| ESCAPED + index as i32));
}
