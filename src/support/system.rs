//! The few calls to the operating system that `std` lacks. Each has a Unix and a Windows form.
#![allow(unsafe_code)]

use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

pub use calls::{
    catch_interrupts, confine, kill_family, outlive_parent, processor_time, raw_output,
};

/// What a process may use, where the system can see to that: on Linux.
#[derive(Clone, Copy)]
pub enum Limit {
    /// So many bytes of memory.
    Memory(u64),
    /// So many bytes in each file that it writes.
    FileSize(u64),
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
    use std::process::Command;
    use std::time::Duration;

    use super::{INTERRUPT, Limit, Relaxed};

    const SIGHUP: c_int = 1;
    const SIGINT: c_int = 2;
    const SIGKILL: c_int = 9;
    const SIGTERM: c_int = 15;
    const SIG_IGN: usize = 1;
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

    /// Makes the process of `command` the head of a family that [`kill_family`] can end. With
    /// `merged`, its errors join its output, in order.
    pub fn confine(command: &mut Command, limit: Option<Limit>, merged: bool) {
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
                    Limit::FileSize(bytes) => lower(RLIMIT_FSIZE, bytes),
                }
            }
            #[cfg(target_os = "linux")]
            on_death_of_parent(SIGKILL);
            if merged {
                dup2(1, 2);
            }
            Ok(())
        };
        // SAFETY: between fork and exec, `prepare` neither allocates nor takes a lock.
        unsafe { command.process_group(0).pre_exec(prepare) };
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

    /// Ends a confined process, and whatever it has started.
    pub fn kill_family(head: u32) {
        kill(-(head as c_int), SIGKILL);
    }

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
    use std::fs::File;
    use std::io;
    use std::os::windows::io::AsHandle;
    use std::process::{Command, Stdio};
    use std::time::Duration;

    use super::{INTERRUPT, Limit, Relaxed};

    const THIS_PROCESS: isize = -1;
    const NANOSECONDS_A_TICK: u64 = 100;
    /// The number that Unix gives to Ctrl-C.
    const CTRL_C: i32 = 2;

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

    /// Windows knows a process's family by itself, and is given no limit.
    pub fn confine(_command: &mut Command, _limit: Option<Limit>, _merged: bool) {}

    /// On Windows a process always does.
    pub fn outlive_parent() {}

    /// Ends a process, and whatever it has started.
    pub fn kill_family(head: u32) {
        let mut taskkill = Command::new("taskkill");
        taskkill.args(["/F", "/T", "/PID", &head.to_string()]);
        // It fails if the process has already ended, which is what we want.
        let _ = taskkill.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).status();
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
