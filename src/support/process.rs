//! The one way to start a process: it is read with a deadline, and really ends when it is dropped.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStderr, ChildStdout, Command, ExitCode, ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

use super::cleanup::{self, Leftover, Listed};
use super::system;
pub use super::system::Limit;

/// Longer lines come in pieces, so that no output can fill the memory.
const LONGEST_LINE: u64 = 1 << 20;
const OUTPUT_KEPT: usize = 4 << 20;
/// How long a process may take to end, once its output is over.
const LINGERING: Duration = Duration::from_secs(5);

/// How often a caller that waits is asked whether to go on.
pub const POLL: Duration = Duration::from_millis(40);

/// Called again and again while a program runs. It ends that program by saying `true`.
pub type Interrupt<'a> = &'a mut dyn FnMut() -> bool;

/// A running program, with whatever it starts in its turn.
pub struct Process {
    child: Child,
    lines: Receiver<String>,
    _family: Listed,
}

impl Process {
    /// Starts `command`, perhaps under a `limit`. Its output and its errors are read together.
    pub fn start(command: &mut Command, limit: Option<Limit>) -> io::Result<Self> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        Self::spawn(command, limit, true)?.read_as_lines()
    }

    /// Starts `command` with the input and outputs that it already has. Those that are piped are
    /// read as lines.
    pub fn start_redirected(command: &mut Command, limit: Option<Limit>) -> io::Result<Self> {
        Self::spawn(command, limit, false)?.read_as_lines()
    }

    /// Starts `command` with the input and outputs that it already has. Those that are piped are
    /// left for the caller to read: see [`take_outputs`](Self::take_outputs).
    pub fn start_unread(command: &mut Command) -> io::Result<Self> {
        Self::spawn(command, None, false)
    }

    fn spawn(command: &mut Command, limit: Option<Limit>, merged: bool) -> io::Result<Self> {
        let (_family, child) = cleanup::listed(|| {
            system::spawn(command, limit, merged).map(|child| (Leftover::Family(child.id()), child))
        })?;
        // With no sender, it has no line to give.
        Ok(Self { child, lines: sync_channel(0).1, _family })
    }

    fn read_as_lines(mut self) -> io::Result<Self> {
        let (stdout, stderr) = self.take_outputs();
        let (sender, lines) = sync_channel(256);
        self.lines = lines;
        stdout.map_or(Ok(()), |pipe| forward(pipe, sender.clone()))?;
        stderr.map_or(Ok(()), |pipe| forward(pipe, sender))?;
        Ok(self)
    }

    /// The pipes of its output and of its errors, if nobody reads them yet.
    pub fn take_outputs(&mut self) -> (Option<ChildStdout>, Option<ChildStderr>) {
        (self.child.stdout.take(), self.child.stderr.take())
    }

    /// The system's number for it.
    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// How it ended, if it has by now.
    pub fn poll(&mut self) -> io::Result<Option<ExitStatus>> {
        self.child.try_wait()
    }

    /// Waits for its end, however long that takes.
    pub fn wait(&mut self) -> io::Result<ExitStatus> {
        self.child.wait()
    }

    /// Writes a line to its standard input. If it has ended, its output will tell.
    pub fn tell(&mut self, line: &str) {
        if let Some(stdin) = &mut self.child.stdin {
            let _ = stdin.write_all(format!("{line}\n").as_bytes());
        }
    }

    /// Its next line of output or error, with its ending; or that time is up, or the output over.
    pub fn next_line(&self, deadline: Instant) -> Result<String, RecvTimeoutError> {
        let left = deadline.checked_duration_since(Instant::now());
        self.lines.recv_timeout(left.ok_or(RecvTimeoutError::Timeout)?)
    }

    /// How it ended, once its output is over; `None` if it still runs a moment later.
    pub fn status(&mut self) -> Option<ExitStatus> {
        let start = Instant::now();
        while start.elapsed() < LINGERING {
            match self.child.try_wait() {
                Ok(None) => thread::sleep(Duration::from_millis(1)),
                ended => return ended.ok().flatten(),
            }
        }
        None
    }

    /// Waits for its end, and gives its status and the start of its output; `None` past `deadline`.
    pub fn finish(self, deadline: Instant) -> Option<(ExitStatus, String)> {
        self.finish_unless(&mut || Instant::now() > deadline)
    }

    /// The same, with `None` if `interrupt` says so first.
    pub fn finish_unless(mut self, interrupt: Interrupt) -> Option<(ExitStatus, String)> {
        let (mut output, mut next_poll) = (String::new(), Instant::now() + POLL);
        loop {
            match self.next_line(next_poll) {
                Ok(line) if output.len() < OUTPUT_KEPT => output += &line,
                Ok(_) => {}
                Err(RecvTimeoutError::Timeout) if interrupt() => return None,
                Err(RecvTimeoutError::Timeout) => next_poll = Instant::now() + POLL,
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        let status = self.status()?;
        system::spare_family(self.id());
        Some((status, output))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // These fail when it has already ended, which is what we want.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Lets `command` take over from this program, with its terminal, and end as it sees fit.
/// On Unix it takes over the very process, so that Ctrl-C and a debugger reach it.
pub fn hand_over(command: &mut Command) -> io::Result<ExitCode> {
    #[cfg(unix)]
    return Err(std::os::unix::process::CommandExt::exec(command));
    #[cfg(not(unix))]
    return Ok(if command.status()?.success() { ExitCode::SUCCESS } else { ExitCode::FAILURE });
}

/// Sends the lines of `pipe` on, from a thread that ends with the pipe or with the receiver.
fn forward(pipe: impl Read + Send + 'static, to: SyncSender<String>) -> io::Result<()> {
    let mut pipe = BufReader::new(pipe);
    let reader = move || {
        let mut line = Vec::new();
        while matches!(pipe.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line), Ok(1..))
            && to.send(String::from_utf8_lossy(&line).into_owned()).is_ok()
        {
            line.clear();
        }
    };
    thread::Builder::new().stack_size(1 << 17).spawn(reader).map(drop)
}

/// Why a program did not start, as the end of a sentence about it.
pub fn cannot_start(error: io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => "is not found: install it, or give its path".into(),
        _ => format!("cannot be started: {error}"),
    }
}
