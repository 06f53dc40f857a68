//! What reading and writing share: the records' signatures, and the checksum.

use std::io;
use std::sync::LazyLock;

pub const FILE_HEADER: &[u8] = b"PK\x03\x04";
pub const DIRECTORY_HEADER: &[u8] = b"PK\x01\x02";
pub const END: &[u8] = b"PK\x05\x06";
/// Zip64 is the extension for numbers that overflow their fields. It has its own end record.
pub const END_64: &[u8] = b"PK\x06\x06";
pub const END_64_LOCATOR: &[u8] = b"PK\x06\x07";

/// The methods of compression.
pub const STORED: u16 = 0;
pub const DEFLATED: u16 = 8;

/// The error for data that breaks the format.
pub fn damaged(how: &str) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, format!("it is damaged: {how}"))
}

/// The CRC-32 of some data followed by `bytes`, given that of the data; 0 for no data.
pub fn checksum(so_far: u32, bytes: &[u8]) -> u32 {
    const POLYNOMIAL: u32 = 0xEDB8_8320;
    static TABLE: LazyLock<[u32; 256]> = LazyLock::new(|| {
        let divide = |rest: u32, _bit| (rest >> 1) ^ ((rest & 1) * POLYNOMIAL);
        std::array::from_fn(|byte| (0..8).fold(byte as u32, divide))
    });
    let table = &*TABLE;
    !bytes.iter().fold(!so_far, |sum, &byte| table[usize::from(sum as u8 ^ byte)] ^ (sum >> 8))
}
