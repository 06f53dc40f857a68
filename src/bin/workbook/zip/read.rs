//! Listing an archive, and taking one file out of it.

use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};

use super::format::{self, DEFLATED, STORED, checksum, damaged};
use super::inflate::inflate;

/// Room for some 400,000 files.
const LARGEST_DIRECTORY: u64 = 64 << 20;
const LARGEST_FILE: u64 = 1 << 30;

/// What the directory says of a file.
#[derive(Clone, Debug)]
pub struct Entry {
    /// Its path, with `/` between folders. No part is empty, `.` or `..`, or has a colon.
    pub name: String,
    pub kind: EntryKind,
    /// Its length once extracted.
    pub size: u64,
    packed_size: u64,
    /// Where its header is in the archive.
    start: u64,
    method: u16,
    checksum: u32,
    encrypted: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EntryKind {
    File,
    /// One that holds something need not be listed.
    Folder,
    /// A symbolic link.
    Link,
}

/// The entries of an archive, in its own order.
pub fn entries(archive: &mut (impl Read + Seek)) -> io::Result<Vec<Entry>> {
    let directory = directory(archive)?;
    let (mut fields, mut entries) = (Fields(&directory), Vec::new());
    while !fields.0.is_empty() {
        entries.push(Entry::read(&mut fields)?);
    }
    entries.retain(|entry| !entry.name.is_empty());
    Ok(entries)
}

/// The fields of a record, read from the front. Numbers have their lowest byte first.
struct Fields<'a>(&'a [u8]);

impl<'a> Fields<'a> {
    fn bytes(&mut self, count: u64) -> io::Result<&'a [u8]> {
        let parts = self.0.split_at_checked(count as usize);
        let (taken, rest) = parts.ok_or_else(|| damaged("a record ends early"))?;
        self.0 = rest;
        Ok(taken)
    }

    fn number(&mut self, width: u64) -> io::Result<u64> {
        Ok(self.bytes(width)?.iter().rfold(0, |number, &byte| (number << 8) | u64::from(byte)))
    }

    /// Passes a record's signature, and the `unused` bytes that follow it.
    fn open(&mut self, signature: &[u8], unused: u64) -> io::Result<()> {
        if self.bytes(4)? != signature {
            return Err(damaged("a record is not where it should be"));
        }
        self.bytes(unused).map(drop)
    }
}

/// Up to `count` bytes, from `start`.
fn read_at(archive: &mut (impl Read + Seek), start: u64, count: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    archive.seek(SeekFrom::Start(start)).map_err(|_| damaged("a record is past its end"))?;
    archive.take(count).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn directory(archive: &mut (impl Read + Seek)) -> io::Result<Vec<u8>> {
    const END_LENGTH: usize = 22;
    const LOCATOR_LENGTH: usize = 20;
    const END_64_LENGTH: u64 = 56;
    // A comment of up to 64 KB may follow the end record.
    const TAIL: u64 = (LOCATOR_LENGTH + END_LENGTH) as u64 + (1 << 16);
    let length = archive.seek(SeekFrom::End(0))?;
    let tail = read_at(archive, length.saturating_sub(TAIL), TAIL)?;
    let end = tail.windows(END_LENGTH).rposition(|record| record.starts_with(format::END));
    let end = end.ok_or_else(|| io::Error::other("it is not a zip archive, or is cut short"))?;

    let mut locator = Fields(&tail[end.saturating_sub(LOCATOR_LENGTH)..]);
    let (part, size, start) = if locator.open(format::END_64_LOCATOR, 4).is_ok() {
        let record = read_at(archive, locator.number(8)?, END_64_LENGTH)?;
        let mut fields = Fields(&record);
        fields.open(format::END_64, 12)?;
        let (part, _counts) = (fields.number(4)?, fields.bytes(20)?);
        (part, fields.number(8)?, fields.number(8)?)
    } else {
        let mut fields = Fields(&tail[end + format::END.len()..]);
        let (part, _counts) = (fields.number(2)?, fields.bytes(6)?);
        (part, fields.number(4)?, fields.number(4)?)
    };
    if part > 0 {
        return Err(io::Error::other("it is one part of a split archive, which is not read"));
    }
    if size > LARGEST_DIRECTORY {
        return Err(io::Error::other("its list of files is over the limit of 64 MB"));
    }
    let directory = read_at(archive, start, size)?;
    if (directory.len() as u64) < size {
        return Err(damaged("its list of files ends early"));
    }
    Ok(directory)
}

impl Entry {
    fn read(fields: &mut Fields) -> io::Result<Self> {
        const UNIX_KIND: u64 = 0o170_000 << 16;
        const UNIX_LINK: u64 = 0o120_000 << 16;
        fields.open(format::DIRECTORY_HEADER, 4)?;
        let (flags, method, _date) = (fields.number(2)?, fields.number(2)?, fields.bytes(4)?);
        let (sum, mut packed_size, mut size) =
            (fields.number(4)?, fields.number(4)?, fields.number(4)?);
        let (name, extras, comment) = (fields.number(2)?, fields.number(2)?, fields.number(2)?);
        let (_part, attributes, mut start) =
            (fields.bytes(4)?, fields.number(4)?, fields.number(4)?);
        let (name, extras, _) =
            (fields.bytes(name)?, fields.bytes(extras)?, fields.bytes(comment)?);

        let mut wide = Fields(extra(extras, ZIP_64).unwrap_or_default());
        for number in [&mut size, &mut packed_size, &mut start] {
            if *number == u64::from(u32::MAX) {
                // If it is missing, this entry alone fails, when it is extracted.
                *number = wide.number(8).unwrap_or(*number);
            }
        }
        let name = decode(name, extras);
        let kind = match attributes & UNIX_KIND {
            _ if name.ends_with(['/', '\\']) => EntryKind::Folder,
            UNIX_LINK => EntryKind::Link,
            _ => EntryKind::File,
        };
        let (method, checksum, encrypted) = (method as u16, sum as u32, flags & 1 == 1);
        Ok(Self { name: tidy(&name), kind, size, packed_size, start, method, checksum, encrypted })
    }

    /// Writes its content, and never more than its `size`. After an error, what was written is
    /// not to be used.
    pub fn extract(&self, archive: &mut (impl Read + Seek), to: impl Write) -> io::Result<()> {
        const HEADER_LENGTH: u64 = 30;
        self.check_readable().map_err(io::Error::other)?;
        let header = read_at(archive, self.start, HEADER_LENGTH)?;
        let mut fields = Fields(&header);
        // Its sizes may be blank, as in Moodle's archives. Those of the directory never are.
        fields.open(format::FILE_HEADER, 22)?;
        let name_and_extras = fields.number(2)? + fields.number(2)?;
        archive.seek(SeekFrom::Current(name_and_extras as i64))?;

        let mut data = BufReader::new(archive.take(self.packed_size));
        let mut checked = Checked { to, left: self.size, checksum: 0 };
        match self.method {
            DEFLATED if self.packed_size > 0 => inflate(data, &mut checked)?,
            _ => _ = io::copy(&mut data, &mut checked)?,
        }
        if checked.left > 0 || checked.checksum != self.checksum {
            return Err(damaged("its checksum is wrong"));
        }
        Ok(())
    }

    fn check_readable(&self) -> Result<(), String> {
        let method = match self.method {
            _ if self.encrypted => return Err("it is encrypted".into()),
            _ if self.size > LARGEST_FILE => return Err("it is over the limit of 1 GB".into()),
            STORED | DEFLATED => return Ok(()),
            9 => "Deflate64".into(),
            12 => "bzip2".into(),
            14 => "LZMA".into(),
            93 => "Zstandard".into(),
            95 => "xz".into(),
            other => format!("method {other}"),
        };
        Err(format!("it is compressed with {method}, and only Deflate is read"))
    }
}

/// An output that takes so many bytes and no more, and sums them.
struct Checked<W> {
    to: W,
    left: u64,
    checksum: u32,
}

impl<W: Write> Write for Checked<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let left = self.left.checked_sub(bytes.len() as u64);
        self.left = left.ok_or_else(|| damaged("it is longer than it says"))?;
        self.checksum = checksum(self.checksum, bytes);
        self.to.write_all(bytes).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.to.flush()
    }
}

/// The tags of the extra fields that are read.
const ZIP_64: u64 = 1;
const UNICODE_NAME: u64 = 0x7075;

/// The extra field with this tag, among those of an entry.
fn extra(extras: &[u8], wanted: u64) -> Option<&[u8]> {
    let mut fields = Fields(extras);
    loop {
        let (tag, length) = (fields.number(2).ok()?, fields.number(2).ok()?);
        let field = fields.bytes(length).ok()?;
        if tag == wanted {
            return Some(field);
        }
    }
}

/// A name is in UTF-8, which macOS does not flag, or else in the old IBM PC's code page 437.
fn decode(name: &[u8], extras: &[u8]) -> String {
    const UPPER_HALF: &str = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐\
                              └┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u{a0}";
    // Some tools add it in UTF-8, after a version and the checksum of the name that it translates.
    let heading = [&[1][..], &checksum(0, name).to_le_bytes()].concat();
    let added = extra(extras, UNICODE_NAME).and_then(|field| field.strip_prefix(&heading[..]));
    String::from_utf8(added.unwrap_or(name).into()).unwrap_or_else(|_| {
        let upper = |byte: u8| UPPER_HALF.chars().nth(byte.checked_sub(128)?.into());
        name.iter().map(|&byte| upper(byte).unwrap_or(byte.into())).collect()
    })
}

/// A path that cannot leave a folder, on any system. PowerShell writes `\` between folders.
fn tidy(name: &str) -> String {
    let parts = name.split(['/', '\\']).filter(|part| !["", ".", ".."].contains(part));
    parts.collect::<Vec<_>>().join("/").replace([':', '\0'], "_")
}
