//! Asking for memory before it is needed: a Rust program that runs out of it is aborted.

/// Whether the system would give this many more bytes. The error says so in words.
pub fn check_room(what: &str, bytes: usize) -> Result<(), String> {
    let mut trial = Vec::<u8>::new();
    let reserved = trial.try_reserve_exact(bytes);
    // Or the compiler would drop a request whose memory is never used.
    std::hint::black_box(&trial);
    reserved.map_err(|_| format!("{what} needs {} MB more, over the limit of memory", bytes >> 20))
}
