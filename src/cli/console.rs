//! Standard output and standard error: results, notes and the line of progress.
//!
//! Results are buffered, for speed. A background thread sends them on ten times a second, so that
//! they still appear as they are found, and draws the progress of work that lasts.

use std::fmt::{Arguments, Display};
use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{panic, thread};

use crate::support::cleanup;
use crate::support::system::raw_output;

const BUFFER: usize = 1 << 16;
/// How the system's error for a closed pipe ends, whatever its language.
const CLOSED_PIPE: &[&str] =
    if cfg!(windows) { &["(os error 109)", "(os error 232)"] } else { &["(os error 32)"] };
const QUIET_AT_FIRST: Duration = Duration::from_secs(1);

/// Whether this build is that of a plain `cargo run`.
pub const UNOPTIMISED: bool = cfg!(unoptimised);
const ADVICE: &str = "this build is not optimised: for long work, add --release to `cargo run`";
/// Work that lasts so long is worth a suggestion.
const LONG_WORK: Duration = Duration::from_secs(2);

struct Console {
    pending: Vec<u8>,
    gauges: Vec<Arc<Gauge>>,
    /// How wide the line of progress on the screen is, if one is there.
    drawn: usize,
    /// Lines to print, once, if the work turns out to be long.
    suggestions: Vec<&'static str>,
}

static CONSOLE: Mutex<Console> = Mutex::new(Console {
    pending: Vec::new(),
    gauges: Vec::new(),
    drawn: 0,
    suggestions: Vec::new(),
});

fn console() -> MutexGuard<'static, Console> {
    CONSOLE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Starts the background thread, and makes a closed pipe a quiet end for `println!` too.
/// A command that `computes`, rather than waits for other programs, is slow unless optimised.
pub(super) fn open(computes: bool) {
    if UNOPTIMISED && computes {
        suggest_later(ADVICE);
    }
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        let message = panic.payload().downcast_ref::<String>().map_or("", String::as_str);
        match message.strip_prefix("failed printing to stdout: ") {
            Some(cause) if CLOSED_PIPE.iter().any(|code| cause.ends_with(code)) => cleanup::exit(0),
            Some(cause) => {
                eprintln!("cannot write the output: {cause}");
                cleanup::exit(2)
            }
            None => usual(panic),
        }
    }));
    // Without this thread, output still comes whenever the buffer fills, and at the end.
    let _ = thread::Builder::new().stack_size(1 << 17).spawn(|| {
        loop {
            thread::sleep(Duration::from_millis(100));
            let mut console = console();
            // What could not be sent stays pending, and the command meets the error itself.
            let _ = console.send();
            console.suggest();
            console.draw();
        }
    });
}

/// Fails if standard output is not open for writing, as after `1<FILE`. Rust takes that error for a
/// success, so it is asked for here, by writing nothing through another handle.
pub(super) fn check_output() -> io::Result<()> {
    /// Unix's number for that error.
    const BAD_DESCRIPTOR: i32 = 9;
    if cfg!(windows) {
        // There, whoever reads a pipe may take a write of nothing for its end.
        return Ok(());
    }
    match raw_output().and_then(|mut output| output.write(&[])) {
        Err(error) if error.raw_os_error() == Some(BAD_DESCRIPTOR) => Err(error),
        _ => Ok(()),
    }
}

impl Console {
    fn send(&mut self) -> io::Result<()> {
        if self.pending.is_empty() {
            return Ok(());
        }
        self.erase();
        let mut stdout = io::stdout().lock();
        match stdout.write_all(&self.pending).and_then(|()| stdout.flush()) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => cleanup::exit(0),
            sent => sent.inspect(|()| self.pending.clear()),
        }
    }

    fn send_if_full(&mut self) -> io::Result<()> {
        if self.pending.len() >= BUFFER { self.send() } else { Ok(()) }
    }

    fn suggest(&mut self) {
        if self.gauges.iter().any(|gauge| gauge.start.elapsed() > LONG_WORK) {
            for line in std::mem::take(&mut self.suggestions) {
                self.erase();
                let _ = io::stderr().write_all(format!("{line}\n").as_bytes());
            }
        }
    }

    fn draw(&mut self) {
        let Some(gauge) = self.gauges.first() else { return };
        let elapsed = gauge.start.elapsed();
        if elapsed < QUIET_AT_FIRST || !io::stderr().is_terminal() {
            return;
        }
        let (unit, seconds) = (gauge.unit, elapsed.as_secs());
        let line = match (gauge.done.load(Relaxed), gauge.total.load(Relaxed)) {
            (0, 0) => format!("working, {seconds} s"),
            (done, 0) => format!("{done} {unit}, {seconds} s"),
            (done, total) => format!("{done} of {total} {unit}, {seconds} s"),
        };
        self.drawn = self.drawn.max(line.len());
        let _ = write!(io::stderr(), "\r{line:0$}", self.drawn);
    }

    /// With spaces rather than an escape code, which `cmd.exe` would print.
    fn erase(&mut self) {
        if self.drawn > 0 {
            let _ = write!(io::stderr(), "\r{:1$}\r", "", self.drawn);
            self.drawn = 0;
        }
    }
}

/// Standard output: `writeln!(Out, "calls: {calls}")?`. A closed pipe ends the program quietly.
pub struct Out;

impl Write for Out {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut console = console();
        console.pending.extend_from_slice(bytes);
        console.send_if_full().map(|()| bytes.len())
    }

    // One lock for the whole line, so that progress is never drawn in the middle of it.
    fn write_fmt(&mut self, text: Arguments<'_>) -> io::Result<()> {
        let mut console = console();
        console.pending.write_fmt(text)?;
        console.send_if_full()
    }

    fn flush(&mut self) -> io::Result<()> {
        console().send()
    }
}

/// Prints a line on standard error, after the results that came before it.
pub fn note(words: impl Display) {
    let line = format!("{words}\n");
    let mut console = console();
    let _ = console.send();
    console.erase();
    let _ = io::stderr().write_all(line.as_bytes());
}

/// Prints a line on standard error, once, if the work under a [`Progress`] turns out to be long.
pub fn suggest_later(line: &'static str) {
    console().suggestions.push(line);
}

struct Gauge {
    unit: &'static str,
    start: Instant,
    done: AtomicU64,
    total: AtomicU64,
}

/// A line of progress, shown on a terminal from the first second until it is dropped.
/// Of several at once, the oldest is shown.
pub struct Progress(Arc<Gauge>);

impl Progress {
    /// Progress counted in this unit: `"calls"`, `"puzzles"`.
    pub fn start(unit: &'static str) -> Self {
        let gauge =
            Arc::new(Gauge { unit, start: Instant::now(), done: 0.into(), total: 0.into() });
        console().gauges.push(Arc::clone(&gauge));
        Self(gauge)
    }

    /// Says how much is done, of how much; a total of 0 is an unknown one.
    pub fn set(&self, done: u64, total: u64) {
        self.0.done.store(done, Relaxed);
        self.0.total.store(total, Relaxed);
    }

    /// Says that this much more is done.
    pub fn add(&self, more: u64) {
        self.0.done.fetch_add(more, Relaxed);
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        let mut console = console();
        console.gauges.retain(|gauge| !Arc::ptr_eq(gauge, &self.0));
        console.erase();
    }
}
