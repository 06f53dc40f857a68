//! A process that is read with a deadline, and really ends when it is dropped.

use std::ffi::OsStr;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

/// Longer lines come in pieces, so that no output can fill the memory.
const LONGEST_LINE: u64 = 1 << 20;

/// A running program, with whatever it starts in its turn.
pub struct Process {
    child: Child,
    lines: Receiver<String>,
}

impl Process {
    /// A command for `program` under a `limit` of the shell's `ulimit`, where the system allows.
    /// The arguments are passed as they are: the shell never reads them.
    pub fn limited(program: impl AsRef<OsStr>, limit: &str) -> Command {
        if !cfg!(unix) {
            return Command::new(program);
        }
        let script =
            format!("ulimit -c 0 2>/dev/null; ulimit {limit} 2>/dev/null; exec \"$0\" \"$@\" 2>&1");
        let mut command = Command::new("/bin/sh");
        command.arg("-c").arg(script).arg(program);
        command
    }

    /// Starts `command`.
    pub fn start(command: &mut Command) -> io::Result<Self> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        let (stdout, stderr) = (child.stdout.take(), child.stderr.take());
        let (sender, lines) = sync_channel(64);
        let process = Self { child, lines };
        forward(stdout, sender.clone())?;
        forward(stderr, sender)?;
        Ok(process)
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
        (0..1000).find_map(|_| {
            let status = self.child.try_wait().ok().flatten();
            if status.is_none() {
                thread::sleep(Duration::from_millis(1));
            }
            status
        })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let id = self.child.id().to_string();
        let mut whole_family = Command::new(if cfg!(unix) { "/bin/sh" } else { "taskkill" });
        if cfg!(unix) {
            whole_family.args(["-c", "kill -s KILL -- \"-$0\"", &id]);
        } else {
            whole_family.args(["/F", "/T", "/PID", &id]);
        }
        // These fail when it has already ended, which is what we want.
        let _ = whole_family.stdout(Stdio::null()).stderr(Stdio::null()).status();
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Sends the lines of `pipe` on, from a thread that ends with the pipe or with the receiver.
fn forward(pipe: Option<impl Read + Send + 'static>, to: SyncSender<String>) -> io::Result<()> {
    let mut pipe = BufReader::new(pipe.ok_or(io::ErrorKind::BrokenPipe)?);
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
