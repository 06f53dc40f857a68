//! Inside the child: running the code, and sending records.
//!
//! Records share standard output with the student's prints. Each starts with a *token*, a random
//! word that the parent sent before any of the student's code ran. So no print and no early exit
//! can pass for a record.

use std::cell::Cell;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, Write};
use std::panic::{self, AssertUnwindSafe, PanicHookInfo};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, channel};
use std::sync::{Mutex, OnceLock};
use std::{process, thread};

use super::record::{Ending, Place, Record};
use super::{watchdog, wire};
use crate::support::system;

/// The same everywhere, and enough for a recursion down the rooks' 40320 lists.
const STACK: usize = 64 << 20;

/// The child's end of the line to its parent.
struct Parent {
    token: String,
    /// Not `io::stdout()`, whose lock the student's code may hold for ever.
    output: File,
    answers: Mutex<Receiver<String>>,
}

/// What stands in for the parent under a debugger: the findings of an earlier run.
struct Rehearsal {
    failing_input: String,
    reason: String,
    is_past_it: AtomicBool,
    prints: Mutex<std::vec::IntoIter<String>>,
}

static REHEARSAL: OnceLock<Rehearsal> = OnceLock::new();
static PARENT: OnceLock<Parent> = OnceLock::new();
static SIGNS_OF_LIFE: AtomicU64 = AtomicU64::new(0);

thread_local! {
    /// Whether the code is inside an [`attempt`], and the panic that is ending one.
    static IS_ATTEMPT: Cell<bool> = const { Cell::new(false) };
    static PANIC: Cell<Option<Ending>> = const { Cell::new(None) };
}

/// Runs `work`. If it panics or [`conclude`]s, that ends `work` alone, and this says how.
pub fn attempt<T>(work: impl FnOnce() -> T) -> Result<T, Ending> {
    let outer = IS_ATTEMPT.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    IS_ATTEMPT.set(outer);
    result.map_err(|cause| match cause.downcast() {
        Ok(ending) => *ending,
        Err(_) => PANIC.take().unwrap_or(Ending::Panicked("panic".into(), Place::default())),
    })
}

/// From now on, a panic that no [`attempt`] is to catch goes to `otherwise`. None catches a blank.
fn on_panic(otherwise: impl Fn(&PanicHookInfo<'_>) + Send + Sync + 'static) {
    panic::set_hook(Box::new(move |panic| match ending_of(panic) {
        ending if IS_ATTEMPT.get() && ending.blank().is_none() => PANIC.set(Some(ending)),
        _ => {
            IS_ATTEMPT.set(false);
            otherwise(panic);
        }
    }));
}

/// Runs `work` for the parent, tells how it ended, and ends the process.
pub fn serve(work: impl FnOnce() + Send) -> ! {
    // Or the news of a stack overflow could overtake the record of the input that caused it.
    system::merge_outputs();
    let Ok(parent) = connect() else { process::exit(2) };
    PARENT.get_or_init(|| parent);
    on_panic(|panic| conclude(ending_of(panic)));
    thread::scope(|scope| {
        let started = thread::Builder::new().stack_size(STACK).spawn_scoped(scope, || {
            work();
            conclude(Ending::Returned)
        });
        let ending = match started {
            Ok(_) => watchdog::keep_watch(|| SIGNS_OF_LIFE.load(Relaxed)),
            Err(error) => Ending::NotStarted(error.to_string()),
        };
        write(&Record::End(ending));
        process::exit(0)
    })
}

/// Runs `work` again in this very process, for a debugger: with no parent, and no limit on time.
/// An earlier run failed on `failing_input`, for this `reason`, and heard these `prints`. Says
/// whether it returned.
pub fn rehearse(
    work: impl FnOnce() + Send,
    (failing_input, reason): (String, String),
    prints: Vec<String>,
) -> bool {
    let (is_past_it, prints) = (false.into(), Mutex::new(prints.into_iter()));
    REHEARSAL.get_or_init(|| Rehearsal { failing_input, reason, is_past_it, prints });
    on_panic(panic::take_hook());
    thread::scope(|scope| {
        let started = thread::Builder::new().stack_size(STACK).spawn_scoped(scope, work);
        started.is_ok_and(|work| work.join().is_ok())
    })
}

/// A place for a breakpoint: the next call of the student's function is on the input that fails.
#[inline(never)]
fn before_the_failing_input(input: &str) {
    eprintln!("This is the input that fails:\n{input}");
}

/// Listens to the parent, and ends with it: however the parent dies, its pipe closes.
fn connect() -> io::Result<Parent> {
    let (sender, answers) = channel();
    thread::Builder::new().stack_size(1 << 17).spawn(move || {
        let _ = io::stdin().lines().map_while(Result::ok).try_for_each(|line| sender.send(line));
        system::kill_family(process::id());
        process::exit(2)
    })?;
    system::outlive_parent();
    let token = answers.recv().map_err(io::Error::other)?;
    Ok(Parent { token, output: system::raw_output()?, answers: Mutex::new(answers) })
}

fn ending_of(panic: &PanicHookInfo<'_>) -> Ending {
    let payload = panic.payload();
    let owned = payload.downcast_ref::<String>().map(String::as_str);
    let message = owned.or(payload.downcast_ref::<&str>().copied()).unwrap_or("panic");
    let place = panic.location().map_or_else(Place::default, |place| Place {
        file: place.file().replace('\\', "/"),
        line: place.line() as usize,
    });
    Ending::Panicked(message.into(), place)
}

/// Tells the watchdog that the code advances.
pub fn sign_of_life() {
    SIGNS_OF_LIFE.fetch_add(1, Relaxed);
}

/// Says which input comes next. Any failure, even a crash or an endless loop, will show it.
///
/// Try small inputs first, so that the one shown is the smallest.
pub fn trying(input: impl Display) {
    sign_of_life();
    let input = input.to_string();
    match REHEARSAL.get() {
        // What follows would be the runner's search for a smaller input, which found none.
        Some(rehearsal) if rehearsal.is_past_it.load(Relaxed) => {
            eprintln!("{}", rehearsal.reason);
            process::exit(1)
        }
        Some(rehearsal) if !input.is_empty() && rehearsal.failing_input == input => {
            rehearsal.is_past_it.store(true, Relaxed);
            before_the_failing_input(&input);
        }
        _ => {}
    }
    send(&Record::Trying(input));
}

/// Tells the parent of something that a search did.
pub fn report(word: &str, numbers: impl IntoIterator<Item = usize>) {
    sign_of_life();
    send(&Record::Event(word.into(), numbers.into_iter().collect()));
}

/// What `print` prints.
pub fn printed(print: impl FnOnce()) -> String {
    send(&Record::Listen);
    print();
    send(&Record::Repeat);
    if let Some(Rehearsal { prints, .. }) = REHEARSAL.get() {
        return prints.lock().ok().and_then(|mut prints| prints.next()).unwrap_or_default();
    }
    let answer = PARENT.get().and_then(|parent| parent.answers.lock().ok()?.recv().ok());
    wire::unpack(&answer.unwrap_or_default()).swap_remove(0)
}

/// Ends the code here, in this way; or only the [`attempt`] that it is in.
pub fn conclude(ending: Ending) -> ! {
    if IS_ATTEMPT.get() {
        panic::resume_unwind(Box::new(ending));
    } else if REHEARSAL.get().is_some() {
        eprintln!("{}", ending.words());
        process::exit(1);
    }
    send(&Record::End(ending));
    process::exit(0)
}

/// Writes `record` after all that was printed before it.
fn send(record: &Record) {
    let mut prints = io::stdout().lock();
    let _ = prints.flush();
    write(record);
}

fn write(record: &Record) {
    let Some(Parent { token, output, .. }) = PARENT.get() else { return };
    let mut output: &File = output;
    if output.write_all(format!("{token}{}\n", record.to_line()).as_bytes()).is_err() {
        // The parent is gone.
        process::exit(2);
    }
}
