//! The few calls to the operating system that `std` lacks. Each has a Unix and a Windows form.
#![allow(unsafe_code)]

use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

pub use calls::{
    catch_interrupts, kill_family, merge_outputs, outlive_parent, processor_time, raw_output,
    spare_family, spawn,
};

/// Whether standard output may be coloured: on a terminal known to understand, without `NO_COLOR`.
pub fn colour() -> bool {
    let set = |name| std::env::var_os(name).filter(|value| !value.is_empty());
    let capable = set("TERM").is_some_and(|term| term != "dumb") || set("WT_SESSION").is_some();
    std::io::IsTerminal::is_terminal(&std::io::stdout()) && capable && set("NO_COLOR").is_none()
}

/// What a process may use, where the system can see to that: Linux, and Windows for memory.
#[derive(Clone, Copy)]
pub enum Limit {
    /// So many bytes of memory.
    Memory(u64),
    /// So many bytes in each file that it writes.
    FileSize(u64),
    /// So many seconds of processor time.
    Seconds(u64),
}

static INTERRUPT: AtomicI32 = AtomicI32::new(0);

/// The number of the signal, such as Ctrl-C's, that has come since [`catch_interrupts`].
pub fn interrupt() -> Option<i32> {
    Some(INTERRUPT.load(Relaxed)).filter(|&signal| signal != 0)
}

#[cfg(unix)]
mod calls {
    use std::ffi::{c_int, c_long, c_ulong};
    use std::fs::File;
    use std::io;
    use std::os::fd::AsFd;
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command};
    use std::time::Duration;

    use super::{INTERRUPT, Limit, Relaxed};

    const SIGHUP: c_int = 1;
    const SIGINT: c_int = 2;
    const SIGKILL: c_int = 9;
    const SIGTERM: c_int = 15;
    const SIG_IGN: usize = 1;
    const RLIMIT_CPU: c_int = 0;
    const RLIMIT_FSIZE: c_int = 1;
    const RLIMIT_CORE: c_int = 4;
    const LINUX_RLIMIT_AS: c_int = 9;
    const CLOCKS_PER_SEC: f64 = if cfg!(target_os = "freebsd") { 128.0 } else { 1e6 };

    unsafe extern "C" {
        safe fn clock() -> c_long;
        safe fn dup2(from: c_int, to: c_int) -> c_int;
        safe fn kill(process: c_int, signal: c_int) -> c_int;
        fn setrlimit(resource: c_int, soft_and_hard: *const [c_ulong; 2]) -> c_int;
        #[cfg(target_os = "linux")]
        fn prctl(option: c_int, ...) -> c_int;
        fn signal(signal: c_int, handler: usize) -> usize;
    }

    /// The time that processors have spent on this process, in all its threads.
    pub fn processor_time() -> Duration {
        Duration::from_secs_f64(clock().max(0) as f64 / CLOCKS_PER_SEC)
    }

    /// Standard output, without the buffer and the lock that `std` puts in front of it.
    pub fn raw_output() -> io::Result<File> {
        io::stdout().as_fd().try_clone_to_owned().map(File::from)
    }

    /// From now on the errors of this process join its output, in order.
    pub fn merge_outputs() {
        dup2(1, 2);
    }

    /// Starts `command` as the head of a family that [`kill_family`] can end. With `merged`, its
    /// errors join its output, in order.
    pub fn spawn(command: &mut Command, limit: Option<Limit>, merged: bool) -> io::Result<Child> {
        let limit = limit.filter(|_| cfg!(all(target_os = "linux", target_pointer_width = "64")));
        let lower = |resource, bytes: u64| {
            // SAFETY: the call only reads the two limits. If it fails, a lower limit already holds.
            unsafe { setrlimit(resource, &[bytes as c_ulong; 2]) };
        };
        let prepare = move || {
            if let Some(limit) = limit {
                lower(RLIMIT_CORE, 0);
                match limit {
                    Limit::Memory(bytes) => lower(LINUX_RLIMIT_AS, bytes),
                    Limit::Seconds(seconds) => lower(RLIMIT_CPU, seconds),
                    Limit::FileSize(bytes) => lower(RLIMIT_FSIZE, bytes),
                }
            }
            #[cfg(target_os = "linux")]
            on_death_of_parent(SIGKILL);
            if merged {
                merge_outputs();
            }
            Ok(())
        };
        // SAFETY: between fork and exec, `prepare` neither allocates nor takes a lock.
        unsafe { command.process_group(0).pre_exec(prepare) }.spawn()
    }

    /// For when the parent is killed outright, and can clean nothing up.
    #[cfg(target_os = "linux")]
    fn on_death_of_parent(signal: c_int) {
        const PR_SET_PDEATHSIG: c_int = 1;
        // SAFETY: this option takes one more argument, a signal's number.
        unsafe { prctl(PR_SET_PDEATHSIG, signal as c_ulong) };
    }

    /// Undoes that, for a process that will itself end with its parent, and take its family along.
    pub fn outlive_parent() {
        #[cfg(target_os = "linux")]
        on_death_of_parent(0);
    }

    /// Ends a process of [`spawn`], and whatever it has started.
    pub fn kill_family(head: u32) {
        kill(-(head as c_int), SIGKILL);
    }

    /// Nothing to spare: here no linker leaves a server behind.
    pub fn spare_family(_head: u32) {}

    /// From now on Ctrl-C and its like only set [`interrupt`](super::interrupt).
    pub fn catch_interrupts() {
        extern "C" fn remember(signal: c_int) {
            INTERRUPT.store(signal, Relaxed);
        }
        for number in [SIGHUP, SIGINT, SIGTERM] {
            // SAFETY: the handler only stores to an atomic, which is allowed at any moment.
            unsafe {
                if signal(number, remember as *const () as usize) == SIG_IGN {
                    // As under `nohup`: whoever started us wants this one ignored.
                    signal(number, SIG_IGN);
                }
            }
        }
    }
}

#[cfg(windows)]
mod calls {
    use std::collections::BTreeMap;
    use std::ffi::c_void;
    use std::fs::File;
    use std::os::windows::io::{AsHandle, BorrowedHandle, HandleOrNull, OwnedHandle};
    use std::os::windows::process::CommandExt;
    use std::process::{Child, Command};
    use std::sync::{Mutex, PoisonError};
    use std::time::Duration;
    use std::{io, ptr};

    use super::{INTERRUPT, Limit, Relaxed};

    const THIS_PROCESS: isize = -1;
    const NANOSECONDS_A_TICK: u64 = 100;
    /// The number that Unix gives to Ctrl-C.
    const CTRL_C: i32 = 2;
    const STD_ERROR_HANDLE: u32 = -12_i32 as u32;
    const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
    const SEM_NOGPFAULTERRORBOX: u32 = 2;
    const JOB_OBJECT_EXTENDED_LIMIT_INFORMATION: i32 = 9;
    const JOB_OBJECT_LIMIT_PROCESS_MEMORY: u32 = 0x100;
    const JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE: u32 = 0x2000;

    /// A *job* is Windows' family of processes. Each of these, by the number of its head, ends when
    /// its handle is closed: by us, or by the system if we are killed outright.
    static JOBS: Mutex<BTreeMap<u32, OwnedHandle>> = Mutex::new(BTreeMap::new());

    /// Laid out as `JOBOBJECT_EXTENDED_LIMIT_INFORMATION`.
    #[repr(C)]
    #[derive(Default)]
    struct JobLimits {
        times: [i64; 2],
        flags: u32,
        working_set: [usize; 2],
        processes: u32,
        affinity: usize,
        classes: [u32; 2],
        transfers: [u64; 6],
        process_memory: usize,
        job_memory_and_peaks: [usize; 3],
    }

    #[link(name = "kernel32")]
    unsafe extern "system" {
        safe fn GetProcessTimes(
            process: isize,
            created: &mut u64,
            ended: &mut u64,
            kernel: &mut u64,
            user: &mut u64,
        ) -> i32;
        fn SetConsoleCtrlHandler(handler: extern "system" fn(u32) -> i32, add: i32) -> i32;
        safe fn SetErrorMode(mode: u32) -> u32;
        fn SetStdHandle(which: u32, handle: BorrowedHandle) -> i32;
        fn CreateJobObjectW(security: *const c_void, name: *const u16) -> HandleOrNull;
        fn SetInformationJobObject(
            job: BorrowedHandle,
            kind: i32,
            it: &JobLimits,
            size: u32,
        ) -> i32;
        safe fn AssignProcessToJobObject(job: BorrowedHandle, process: BorrowedHandle) -> i32;
    }

    /// The time that processors have spent on this process, in all its threads.
    pub fn processor_time() -> Duration {
        let [mut created, mut ended, mut kernel, mut user] = [0; 4];
        GetProcessTimes(THIS_PROCESS, &mut created, &mut ended, &mut kernel, &mut user);
        Duration::from_nanos((kernel + user) * NANOSECONDS_A_TICK)
    }

    /// Standard output, without the buffer and the lock that `std` puts in front of it.
    pub fn raw_output() -> io::Result<File> {
        io::stdout().as_handle().try_clone_to_owned().map(File::from)
    }

    /// From now on the errors of this process join its output, in order.
    pub fn merge_outputs() {
        // SAFETY: standard output stays open as long as the process runs.
        unsafe { SetStdHandle(STD_ERROR_HANDLE, io::stdout().as_handle()) };
    }

    /// Nothing to undo: on Windows a whole family ends with the parent of its head.
    pub fn outlive_parent() {}

    /// Starts `command` as the head of a family that [`kill_family`] can end. Its errors keep their
    /// order among its output only if it calls [`merge_outputs`] itself.
    pub fn spawn(command: &mut Command, limit: Option<Limit>, _merged: bool) -> io::Result<Child> {
        // The child inherits this: if it crashes, no window opens to report it.
        SetErrorMode(SEM_NOGPFAULTERRORBOX);
        // In a group of its own it does not hear Ctrl-C, and so is not taken to have crashed.
        let child = command.creation_flags(CREATE_NEW_PROCESS_GROUP).spawn()?;
        // With no job, the process itself is still ended when it is dropped.
        if let Some(job) = new_job(limit) {
            AssignProcessToJobObject(job.as_handle(), child.as_handle());
            JOBS.lock().unwrap_or_else(PoisonError::into_inner).insert(child.id(), job);
        }
        Ok(child)
    }

    fn new_job(limit: Option<Limit>) -> Option<OwnedHandle> {
        let mut limits =
            JobLimits { flags: JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, ..JobLimits::default() };
        if let Some(Limit::Memory(bytes)) = limit {
            limits.flags |= JOB_OBJECT_LIMIT_PROCESS_MEMORY;
            limits.process_memory = bytes.try_into().unwrap_or(usize::MAX);
        }
        // SAFETY: both pointers may be null.
        let job =
            OwnedHandle::try_from(unsafe { CreateJobObjectW(ptr::null(), ptr::null()) }).ok()?;
        set_limits(&job, &limits).then_some(job)
    }

    fn set_limits(job: &OwnedHandle, limits: &JobLimits) -> bool {
        let (kind, size) = (JOB_OBJECT_EXTENDED_LIMIT_INFORMATION, size_of::<JobLimits>() as u32);
        // SAFETY: `size` is that of `limits`, which is only read.
        unsafe { SetInformationJobObject(job.as_handle(), kind, limits, size) != 0 }
    }

    /// Lets what a process has started outlive it, now that it has ended by itself. Microsoft's
    /// linkers share one server: to end it with one build would break the links of the others.
    pub fn spare_family(head: u32) {
        if let Some(job) = JOBS.lock().unwrap_or_else(PoisonError::into_inner).get(&head) {
            set_limits(job, &JobLimits::default());
        }
    }

    /// Ends a process of [`spawn`], and whatever it has started. If we die first, the system does.
    pub fn kill_family(head: u32) {
        JOBS.lock().unwrap_or_else(PoisonError::into_inner).remove(&head);
    }

    /// From now on Ctrl-C and its like only set [`interrupt`](super::interrupt).
    pub fn catch_interrupts() {
        extern "system" fn remember(_event: u32) -> i32 {
            INTERRUPT.store(CTRL_C, Relaxed);
            true.into()
        }
        // SAFETY: the handler only stores to an atomic, which is allowed on any thread.
        unsafe { SetConsoleCtrlHandler(remember, true.into()) };
    }
}
