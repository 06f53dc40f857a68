//! Confinement on Linux. Landlock limits the files that a process can open, and a seccomp filter
//! the calls that it can make to the system. Both are set between `fork` and `exec`, and for good.
#![allow(unsafe_code)]

use std::ffi::{CStr, CString, c_char, c_int, c_long, c_ulong};
use std::io;
use std::ops::RangeInclusive;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

use super::Role;

/// What any program needs to start. Nix and Guix keep their libraries in a store.
const LIBRARIES: [&str; 9] = [
    "/lib",
    "/lib64",
    "/usr/lib",
    "/usr/lib64",
    "/etc/ld.so.cache",
    "/nix/store",
    "/gnu/store",
    "/dev/urandom",
    "/proc/self/maps",
];

/// A command that runs `program`, and reaches only these files and folders.
pub fn confined(program: &Path, role: Role, read: &[&Path], write: &[&Path]) -> Command {
    // A sanitizer reads its options there.
    let own = (role == Role::Program).then_some(Path::new("/proc/self"));
    let read = read.iter().copied().chain(LIBRARIES.map(Path::new)).chain(own);
    let write = write.iter().copied().chain([Path::new("/dev/null")]);
    let rules = read.map(|path| (path, READ)).chain(write.map(|path| (path, u64::MAX)));
    let rule = |(path, access): (&Path, u64)| {
        let access = if path.is_dir() { access } else { access & ON_A_FILE };
        Some((CString::new(path.as_os_str().as_bytes()).ok()?, access))
    };
    let (rules, filter): (Vec<_>, _) = (rules.filter_map(rule).collect(), filter(role));
    let restrict = move || {
        // SAFETY: this option takes numbers only.
        checked(unsafe { prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) }.into())?;
        restrict_files(&rules)?;
        restrict_calls(&filter)
    };
    let mut command = Command::new(program);
    // SAFETY: between fork and exec, `restrict` neither allocates nor takes a lock.
    unsafe { command.pre_exec(restrict) };
    command
}

unsafe extern "C" {
    fn syscall(number: c_long, ...) -> c_long;
    fn open(path: *const c_char, flags: c_int, ...) -> c_int;
    #[allow(clashing_extern_declarations, reason = "its other arguments are always these")]
    fn prctl(option: c_int, a: c_ulong, b: c_ulong, c: c_ulong, d: c_ulong) -> c_int;
}

const PR_SET_SECCOMP: c_int = 22;
const PR_SET_NO_NEW_PRIVS: c_int = 38;
const ENOSYS: i32 = 38;

fn checked(result: c_long) -> io::Result<c_long> {
    if result < 0 { Err(io::Error::last_os_error()) } else { Ok(result) }
}

// Landlock's rights are bits. These are to execute, to read a file, and to list a folder.
const READ: u64 = 1 | 1 << 2 | 1 << 3;
/// Those that have a meaning for a file: to execute, write, read and truncate.
const ON_A_FILE: u64 = 1 | 1 << 1 | 1 << 2 | 1 << 14;

/// Leaves this process only these rights, each on a file or on all that is below a folder.
fn restrict_files(rules: &[(CString, u64)]) -> io::Result<()> {
    const CREATE_RULESET: c_long = 444;
    const ADD_RULE: c_long = 445;
    const RESTRICT_SELF: c_long = 446;
    const O_PATH_AND_CLOEXEC: c_int = 0o10000000 | 0o2000000;
    /// What cannot be reached outside the ruleset's domain: abstract sockets, and signals.
    const SCOPES: u64 = 0b11;
    #[repr(C, packed)]
    struct PathBeneath(u64, c_int);

    // SAFETY: with the flag 1 and no ruleset, this only gives Landlock's version.
    let version = checked(unsafe { syscall(CREATE_RULESET, 0_usize, 0_usize, 1_usize) })?;
    let handled: u64 = match version {
        // Version 1 forbids every move between folders, and compilers make some.
        ..=1 => return Err(io::Error::from_raw_os_error(ENOSYS)),
        2 => (1 << 14) - 1,
        _ => (1 << 15) - 1,
    };
    let ruleset = [handled, 0, if version >= 6 { SCOPES } else { 0 }];
    // SAFETY: the call reads so many bytes of `ruleset`.
    let ruleset = unsafe { syscall(CREATE_RULESET, &ruleset, size_of_val(&ruleset), 0_usize) };
    let ruleset = checked(ruleset)?;
    for (path, access) in rules {
        // SAFETY: `path` ends with a zero, and the call only reads the rule.
        unsafe {
            let rule = PathBeneath(access & handled, open(CStr::as_ptr(path), O_PATH_AND_CLOEXEC));
            // A path that this system lacks gets no rule.
            if rule.1 >= 0 {
                checked(syscall(ADD_RULE, ruleset, 1_usize, &rule, 0_usize))?;
            }
        }
    }
    // SAFETY: this call takes numbers only.
    checked(unsafe { syscall(RESTRICT_SELF, ruleset, 0_usize) }).map(drop)
}

/// The numbers of the calls to the system, which each processor has its own of.
struct Calls {
    architecture: u32,
    socket: u32,
    clone: u32,
    prlimit: u32,
    /// Those that serve to compute: memory, threads, time, and the files that Landlock allows.
    /// None signals a process, shares memory with one, or changes a file's owner, mode or dates.
    harmless: &'static [RangeInclusive<u32>],
}

#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
const CALLS: Calls = Calls {
    architecture: 0xc000_003e, socket: 41, clone: 56, prlimit: 302,
    harmless: &[
        0..=28, 32..=39, 59..=60, 63..=63, 72..=75, 77..=85, 87..=89, 96..=102, 104..=104,
        107..=108, 110..=110, 131..=131, 135..=135, 157..=158, 160..=160, 186..=186, 201..=202,
        204..=204, 217..=219, 228..=231, 257..=258, 262..=264, 267..=267, 269..=271, 273..=273,
        292..=293, 318..=318, 332..=332, 334..=334,
    ],
};

#[cfg(target_arch = "aarch64")]
#[rustfmt::skip]
const CALLS: Calls = Calls {
    architecture: 0xc000_00b7, socket: 198, clone: 220, prlimit: 261,
    harmless: &[
        17..=17, 23..=25, 29..=29, 34..=35, 38..=38, 46..=46, 48..=50, 56..=57, 59..=59, 61..=68,
        72..=73, 78..=80, 82..=83, 92..=94, 96..=96, 98..=99, 101..=103, 113..=115, 123..=124,
        128..=128, 132..=135, 139..=139, 160..=160, 163..=165, 167..=167, 169..=169, 172..=179,
        214..=216, 221..=222, 226..=227, 232..=233, 278..=278, 291..=291, 293..=293,
    ],
};

/// An instruction of a filter: its code, how many to skip if a test holds and if not, its operand.
#[repr(C)]
struct Instruction(u16, u8, u8, u32);

/// A filter that allows what `role` needs. Any other call fails, as if the system lacked it.
fn filter(role: Role) -> Vec<Instruction> {
    const IO_URING: RangeInclusive<u32> = 425..=427;
    const CLONE_THREAD: u32 = 0x10000;
    let [number, architecture, first_argument] = [0, 4, 16];
    let load = |offset| Instruction(0x20, 0, 0, offset);
    let keep_bits = |mask| Instruction(0x54, 0, 0, mask);
    let if_equal = |value, or_skip| Instruction(0x15, 0, or_skip, value);
    let allow = || Instruction(0x06, 0, 0, 0x7fff_0000);
    let refuse = || Instruction(0x06, 0, 0, 0x0005_0000 | ENOSYS as u32);

    // io_uring can open a socket too.
    let all_but_the_network =
        [0..=CALLS.socket - 1, CALLS.socket + 1..=IO_URING.start() - 1, IO_URING.end() + 1..=1023];
    let allowed = if role == Role::Compiler { &all_but_the_network } else { CALLS.harmless };
    let is_ours = Instruction(0x15, 1, 0, CALLS.architecture);
    let mut filter = vec![load(architecture), is_ours, refuse(), load(number)];
    for calls in allowed {
        let from_the_first = Instruction(0x35, 0, 2, *calls.start());
        let up_to_the_last = Instruction(0x25, 1, 0, *calls.end());
        filter.extend([from_the_first, up_to_the_last, allow()]);
    }
    // A thread but no process; and its own limits, which are those of process 0, but no other's.
    for (call, mask, value) in [(CALLS.clone, CLONE_THREAD, CLONE_THREAD), (CALLS.prlimit, !0, 0)] {
        filter.extend([if_equal(call, 5), load(first_argument), keep_bits(mask)]);
        filter.extend([if_equal(value, 1), allow(), refuse()]);
    }
    filter.push(refuse());
    filter
}

fn restrict_calls(filter: &[Instruction]) -> io::Result<()> {
    const BY_A_FILTER: c_ulong = 2;
    #[repr(C)]
    struct Filter(u16, *const Instruction);
    let filter = Filter(filter.len() as u16, filter.as_ptr());
    // SAFETY: the call copies the instructions, which outlive it.
    let result = unsafe { prctl(PR_SET_SECCOMP, BY_A_FILTER, &raw const filter as c_ulong, 0, 0) };
    checked(result.into()).map(drop)
}
