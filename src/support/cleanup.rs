//! Leaving nothing behind when the program is cut short, as by Ctrl-C.
//!
//! A process or a temporary folder is normally ended by the `Drop` of its [`Listed`], but an
//! interrupt runs no `Drop`. So each is also written on a list, which [`exit`] goes through.

use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, Once, PoisonError};
use std::time::Duration;
use std::{fs, io, process, thread};

use super::system;

const POLL: Duration = Duration::from_millis(20);
/// Other threads may write in a folder for a moment yet, so it is removed several times.
const SWEEPS: usize = 5;
/// A shell reports a program that a signal ended as this plus the signal's number.
const ENDED_BY_SIGNAL: i32 = 128;

/// Something that must not outlive the program.
#[derive(Clone, PartialEq)]
pub enum Leftover {
    /// The process of this number, and whatever it has started.
    Family(u32),
    /// A temporary folder.
    Folder(PathBuf),
    /// A temporary file.
    File(PathBuf),
    /// A terminal whose settings are changed. These are the old ones, as `stty -g` gives them.
    Terminal(String),
}

impl Leftover {
    fn remove(&self) {
        match self {
            Self::Family(head) => system::kill_family(*head),
            Self::Folder(path) => drop(fs::remove_dir_all(path)),
            Self::File(path) => drop(fs::remove_file(path)),
            Self::Terminal(settings) => drop(process::Command::new("stty").arg(settings).status()),
        }
    }
}

fn list() -> MutexGuard<'static, Vec<Leftover>> {
    static LIST: Mutex<Vec<Leftover>> = Mutex::new(Vec::new());
    LIST.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A leftover that is on the list. To drop this removes it, and takes it off.
pub struct Listed(Leftover);

impl Drop for Listed {
    fn drop(&mut self) {
        self.0.remove();
        list().retain(|other| *other != self.0);
    }
}

/// Makes something and lists what it would leave, with no moment between the two for an interrupt.
pub fn listed<T>(make: impl FnOnce() -> io::Result<(Leftover, T)>) -> io::Result<(Listed, T)> {
    static WATCHING: Once = Once::new();
    WATCHING.call_once(|| {
        // If no thread can watch for them, interrupts keep their usual effect.
        if thread::Builder::new().stack_size(1 << 18).spawn(await_interrupt).is_ok() {
            system::catch_interrupts();
        }
    });
    let mut list = list();
    let (leftover, made) = make()?;
    list.push(leftover.clone());
    Ok((Listed(leftover), made))
}

/// Removes all that is on the list, and ends the program.
pub fn exit(code: i32) -> ! {
    // The list stays locked: other threads stop when they start or end a process, and so never
    // take one that is killed here for one that failed.
    let list = list();
    let sweeps = if list.is_empty() { 0 } else { SWEEPS };
    for _ in 0..sweeps {
        list.iter().rev().for_each(Leftover::remove);
        thread::sleep(POLL);
    }
    process::exit(code)
}

fn await_interrupt() {
    loop {
        thread::sleep(POLL);
        if let Some(signal) = system::interrupt() {
            exit(ENDED_BY_SIGNAL + signal);
        }
    }
}
