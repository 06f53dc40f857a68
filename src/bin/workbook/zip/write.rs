//! Writing an archive. What the workbook hands in or back is small, so nothing is compressed.

use std::io::{self, Write};

use super::format::{self, STORED, checksum};

/// Version 2.0 of the format, which every reader has.
const VERSION: u16 = 20;
/// Debian's `unzip` garbles the accents of an archive that is not made on Unix, flag or no flag.
const MADE_ON_UNIX: u16 = 3 << 8;
const UNIX_FILE: u32 = 0o100_644 << 16;
const NAME_IS_UTF_8: u16 = 1 << 11;
/// 1 January 1980, the format's first day: the same files always give the same archive.
const DATE: u16 = (1 << 5) | 1;

/// Writes an archive of these files, each a path with `/` between folders, and its content.
pub fn write(
    files: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<[u8]>)>,
    mut to: impl Write,
) -> io::Result<()> {
    let (mut directory, mut written, mut count) = (Vec::new(), 0, 0);
    for (name, content) in files {
        let (name, content) = (name.as_ref().as_bytes(), content.as_ref());
        // The fields that a file's header and its line of the directory have in common.
        let common = [
            &[VERSION, NAME_IS_UTF_8, STORED, 0, DATE].map(u16::to_le_bytes).concat()[..],
            &checksum(0, content).to_le_bytes(),
            &field::<4>(content.len())?.repeat(2),
            &field::<2>(name.len())?,
            &[0; 2],
        ]
        .concat();
        let (maker, attributes) = ((MADE_ON_UNIX | VERSION).to_le_bytes(), UNIX_FILE.to_le_bytes());
        let start = field::<4>(written)?;
        directory.extend(
            [format::DIRECTORY_HEADER, &maker, &common, &[0; 6], &attributes, &start, name]
                .concat(),
        );
        for part in [format::FILE_HEADER, &common, name, content] {
            to.write_all(part)?;
            written += part.len();
        }
        count += 1;
    }
    let (counts, size, start) =
        (field::<2>(count)?.repeat(2), field::<4>(directory.len())?, field::<4>(written)?);
    to.write_all(&[&directory, format::END, &[0; 4], &counts, &size, &start, &[0; 2]].concat())
}

/// A number in `N` bytes. All ones would announce zip64, which is not written.
fn field<const N: usize>(number: usize) -> io::Result<[u8; N]> {
    if number as u64 >= (1 << (8 * N)) - 1 {
        return Err(io::Error::other("over the limit of 65,534 files and 4 GB for an archive"));
    }
    Ok(std::array::from_fn(|byte| (number >> (8 * byte)) as u8))
}
