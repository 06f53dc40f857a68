//! The keyboard and the screen of `watch`.
//!
//! Where `stty` is, it makes keys come without Enter and tells the size of the screen. Elsewhere
//! a key needs Enter, and the screen is taken to have the usual size.

use std::io::{self, IsTerminal, Read, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;
use std::time::Duration;

use backtracking::cli::{self, Out, Result};
use backtracking::support::cleanup::{self, Leftover, Listed};

/// In characters.
#[derive(Clone, Copy)]
pub struct Size {
    pub lines: usize,
    pub columns: usize,
}

const USUAL: Size = Size { lines: 24, columns: 80 };
/// A file or a pipe takes any page whole.
const UNLIMITED: Size = Size { lines: 1000, columns: 1000 };

pub struct Terminal {
    pub size: Size,
    keys: Receiver<char>,
    /// Held so that the end of the input is a silence, and no error.
    _sender: Sender<char>,
    /// The settings to put back, if they were changed.
    settings: Option<Listed>,
    shown: String,
}

impl Terminal {
    pub fn open() -> Self {
        let take_keys = || {
            let settings = stty(&["-g"])?;
            stty(&["-icanon", "-echo", "min", "1"])?;
            Ok((Leftover::Terminal(settings.trim().into()), ()))
        };
        let settings = cleanup::listed(take_keys).ok().map(|(listed, ())| listed);
        let (sender, keys) = channel();
        let from_the_keyboard = sender.clone();
        thread::spawn(move || send_keys(&from_the_keyboard));
        let mut terminal =
            Self { size: USUAL, keys, _sender: sender, settings, shown: String::new() };
        terminal.measure();
        terminal
    }

    pub fn needs_enter(&self) -> bool {
        self.settings.is_none()
    }

    /// Looks at the size of the screen again.
    pub fn measure(&mut self) {
        let measured = || {
            let size = stty(&["size"]).ok()?;
            let (lines, columns) = size.trim().split_once(' ')?;
            let size = Size { lines: lines.parse().ok()?, columns: columns.parse().ok()? };
            Some(size).filter(|size| size.lines > 0 && size.columns > 0)
        };
        self.size =
            if io::stdout().is_terminal() { measured().unwrap_or(USUAL) } else { UNLIMITED };
    }

    /// The next key, if one comes within this time.
    pub fn key(&self, patience: Duration) -> Option<char> {
        self.keys.recv_timeout(patience).ok()
    }

    /// Shows `page` in place of the last one.
    pub fn show(&mut self, page: String) -> Result<()> {
        if page != self.shown {
            let clear = if cli::colour() {
                "\x1b[H\x1b[2J"
            } else {
                "\n----------------------------------------\n"
            };
            write!(Out, "{clear}{page}")?;
            Out.flush()?;
            self.shown = page;
        }
        Ok(())
    }
}

/// Sends each letter that is typed. An arrow, say, comes as Escape and a letter, and is no key.
fn send_keys(keys: &Sender<char>) {
    const ESCAPE: u8 = 0x1b;
    let mut bytes = [0; 64];
    while let Ok(count @ 1..) = io::stdin().read(&mut bytes) {
        let typed = bytes[..count].iter().take_while(|&&byte| byte != ESCAPE);
        for letter in typed.filter(|byte| byte.is_ascii_alphabetic()) {
            let _ = keys.send(char::from(letter.to_ascii_lowercase()));
        }
    }
}

/// What `stty` prints, if both the input and the output are a terminal.
fn stty(arguments: &[&str]) -> io::Result<String> {
    if !(cfg!(unix) && io::stdin().is_terminal() && io::stdout().is_terminal()) {
        return Err(io::ErrorKind::Unsupported.into());
    }
    let ran = Command::new("stty").args(arguments).stdin(Stdio::inherit()).output()?;
    let output = ran.status.success().then(|| String::from_utf8_lossy(&ran.stdout).into());
    output.ok_or(io::ErrorKind::Unsupported.into())
}
