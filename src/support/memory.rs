//! Running out of memory as a refusal, where a Rust program would be aborted.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::cleanup;

/// Whether the system would give this many more bytes. The error says so in words.
pub fn check_room(what: &str, bytes: usize) -> Result<(), String> {
    let is_given = Layout::array::<u8>(bytes.max(1)).is_ok_and(|layout| {
        // SAFETY: the size is not 0, and only what was given is freed, with its own layout.
        unsafe {
            // Or the compiler would drop a request whose memory is never used.
            let block = std::hint::black_box(System.alloc(layout));
            (!block.is_null()).then(|| System.dealloc(block, layout)).is_some()
        }
    });
    let refusal = || format!("{what} needs {} MB more, over the limit of memory", bytes >> 20);
    if is_given { Ok(()) } else { Err(refusal()) }
}

/// The system's allocator, for the program of this name. When it fails, the program says so and
/// exits with 2. So `try_reserve` never fails: ask [`check_room`] first.
pub struct Refusing(pub &'static str);

impl Refusing {
    fn checked(&self, block: *mut u8, bytes: usize) -> *mut u8 {
        static HAS_FAILED: AtomicBool = AtomicBool::new(false);
        if block.is_null() {
            // The lock keeps other threads waiting. This one may fail again as it cleans up.
            let mut stderr = io::stderr().lock();
            if HAS_FAILED.swap(true, Relaxed) {
                std::process::exit(2);
            }
            let (name, more) = (self.0, bytes.div_ceil(1 << 20));
            let _ = writeln!(stderr, "{name}: this needs {more} MB more, over the limit of memory");
            cleanup::exit(2);
        }
        block
    }
}

// SAFETY: each method is `System`'s, under the same contract, but for a failure that never returns.
unsafe impl GlobalAlloc for Refusing {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as above.
        self.checked(unsafe { System.alloc(layout) }, layout.size())
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as above.
        self.checked(unsafe { System.alloc_zeroed(layout) }, layout.size())
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: as above.
        self.checked(unsafe { System.realloc(block, layout, size) }, size)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { System.dealloc(block, layout) }
    }
}
