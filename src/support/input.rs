//! Text as people save it, a line at a time, and the error that says where it went wrong.
//!
//! The readers of puzzles, formulas and source files stand on `Lines`, so all of them take UTF-8,
//! UTF-16 and Windows-1252, with any line ending, and none can be made to swallow an endless line.

use std::fmt;
use std::io::{self, Read};

use crate::support::language::tr;

/// Why an input cannot be read, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Error {
    /// The line at fault, from 1, unless the fault is the whole input's.
    pub line: Option<u64>,
    /// What is wrong, in words.
    pub cause: String,
}

impl Error {
    pub fn at(line: u64, cause: impl Into<String>) -> Self {
        Self { line: Some(line), cause: cause.into() }
    }

    pub fn whole(cause: impl Into<String>) -> Self {
        Self { line: None, cause: cause.into() }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => {
                f.write_str(&tr!("line {number}: {cause}", number = line, cause = self.cause))
            }
            None => f.write_str(&self.cause),
        }
    }
}

impl std::error::Error for Error {}

/// A piece of someone's input, fit for a message: quoted, short, and with no control character.
pub fn quote(text: &str) -> String {
    const LONGEST: usize = 40;
    let mut shown = String::new();
    for letter in text.chars().take(LONGEST) {
        if letter.is_control() {
            shown.extend(letter.escape_default());
        } else {
            shown.push(letter);
        }
    }
    let more = if text.chars().nth(LONGEST).is_some() { "..." } else { "" };
    format!("`{shown}{more}`")
}

/// `bytes` as UTF-8, or else as Windows-1252, in which Notepad and Excel save in western Europe.
#[doc(hidden)]
pub fn decoded(bytes: &[u8]) -> String {
    /// It is Latin-1, but for these.
    const FROM_128: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";
    let letter = |&byte: &u8| {
        let special = byte.checked_sub(128).and_then(|rank| FROM_128.chars().nth(rank.into()));
        special.unwrap_or(byte.into())
    };
    std::str::from_utf8(bytes).map_or_else(|_| bytes.iter().map(letter).collect(), String::from)
}

/// One line, without its ending.
#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    /// From 1.
    pub number: u64,
    pub text: &'a str,
    /// Whether it is not UTF-8, so that each byte is taken for a character.
    pub is_latin1: bool,
}

#[derive(Clone, Copy)]
enum Encoding {
    Unknown,
    /// UTF-8, or Windows-1252 on a line that is not valid UTF-8.
    Bytes,
    /// With the function that reads two bytes in their order.
    Utf16(fn([u8; 2]) -> u16),
}

/// The lines of a stream, in memory bounded by the longest line allowed.
pub struct Lines<R> {
    source: R,
    longest: usize,
    encoding: Encoding,
    /// Bytes from the source that are not decoded yet: half a UTF-16 character, or half a mark.
    raw: Vec<u8>,
    /// Decoded bytes, of which those before `start` are already handed out.
    buffer: Vec<u8>,
    start: usize,
    latin1: String,
    number: u64,
    after_carriage_return: bool,
    forgiving: bool,
    ended: bool,
}

impl<R: Read> Lines<R> {
    /// Lines of at most `longest` bytes.
    pub fn new(source: R, longest: usize) -> Self {
        Self {
            source,
            longest,
            encoding: Encoding::Unknown,
            raw: Vec::new(),
            buffer: Vec::new(),
            start: 0,
            latin1: String::new(),
            number: 0,
            after_carriage_return: false,
            forgiving: false,
            ended: false,
        }
    }

    /// From now on, a line that is too long or binary is an error for itself alone.
    pub fn forgive(&mut self) {
        self.forgiving = true;
    }

    /// Whether lines may follow this error of [`next_line`](Self::next_line).
    pub fn survives(&self, error: &Error) -> bool {
        self.forgiving && error.line.is_some()
    }

    /// The next line, if any. An error is final unless it is forgiven: no line follows it.
    pub fn next_line(&mut self) -> Result<Option<Line<'_>>, Error> {
        let line = self.find_line().map_err(|error| self.recover(error))?;
        let Some(line) = line else { return Ok(None) };
        let bytes = &self.buffer[line];
        let utf8 = std::str::from_utf8(bytes);
        let text = match utf8 {
            // Files joined end to end carry a byte-order mark each.
            Ok(text) => text.trim_start_matches('\u{feff}'),
            Err(_) => {
                self.latin1 = decoded(bytes);
                &self.latin1
            }
        };
        Ok(Some(Line { number: self.number, text, is_latin1: utf8.is_err() }))
    }

    /// What has come from the source and is not handed out yet.
    pub fn waiting(&self) -> &[u8] {
        let waiting = &self.buffer[self.start..];
        waiting.strip_prefix(b"\n").filter(|_| self.after_carriage_return).unwrap_or(waiting)
    }

    /// Whether the next line is there, so that taking it cannot wait for the source.
    pub fn has_line(&self) -> bool {
        let waiting = self.waiting();
        waiting.last() == Some(&b'\n') || text_before_break(waiting) < waiting.len()
    }

    fn find_line(&mut self) -> Result<Option<std::ops::Range<usize>>, Error> {
        let mut length = 0;
        loop {
            if self.after_carriage_return && self.start < self.buffer.len() {
                self.after_carriage_return = false;
                self.start += usize::from(self.buffer[self.start] == b'\n');
            }
            length += text_before_break(&self.buffer[self.start + length..]);
            if length > self.longest {
                let cause = format!("longer than the limit of {} bytes a line", self.longest);
                return Err(Error::at(self.number + 1, cause));
            }
            let line = self.start..self.start + length;
            match self.buffer.get(line.end) {
                Some(0) => {
                    let cause = "a zero byte: this is a binary file, not text";
                    return Err(Error::at(self.number + 1, cause));
                }
                Some(&ending) => {
                    self.after_carriage_return = ending == b'\r';
                    self.start = line.end + 1;
                }
                None if !self.ended => {
                    self.refill().map_err(|error| Error::whole(error.to_string()))?;
                    continue;
                }
                None if line.is_empty() => return Ok(None),
                None => self.start = line.end,
            }
            self.number += 1;
            return Ok(Some(line));
        }
    }

    /// Passes the line at fault, or else all that is left, and gives the error to report.
    #[cold]
    fn recover(&mut self, mut error: Error) -> Error {
        while self.survives(&error) {
            let waiting = &self.buffer[self.start..];
            let ending = waiting.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            self.after_carriage_return = ending.is_some_and(|at| waiting[at] == b'\r');
            self.start += ending.map_or(waiting.len(), |at| at + 1);
            if ending.is_some() || self.ended {
                self.number += 1;
                return error;
            }
            error = self.refill().map_or_else(|cause| Error::whole(cause.to_string()), |()| error);
        }
        self.ended = true;
        self.start = self.buffer.len();
        error
    }

    /// Reads once from the source, so that a line typed at a terminal is answered at once.
    fn refill(&mut self) -> io::Result<()> {
        self.buffer.drain(..self.start);
        self.start = 0;
        // Once plain bytes are known to come, they need no copy.
        let into =
            if let Encoding::Bytes = self.encoding { &mut self.buffer } else { &mut self.raw };
        let kept = into.len();
        into.extend_from_slice(&[0; 1 << 16]);
        let outcome = loop {
            match self.source.read(&mut into[kept..]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                outcome => break outcome,
            }
        };
        into.truncate(kept + outcome.as_ref().map_or(0, |&count| count));
        self.ended = outcome? == 0;
        if let Encoding::Unknown = self.encoding {
            self.encoding = match self.raw[..] {
                [0xFF, 0xFE, ..] => Encoding::Utf16(u16::from_le_bytes),
                [0xFE, 0xFF, ..] => Encoding::Utf16(u16::from_be_bytes),
                [0xFE | 0xFF] if !self.ended => return Ok(()),
                _ => Encoding::Bytes,
            };
        }
        match self.encoding {
            Encoding::Utf16(unit) => self.decode_utf16(unit),
            _ if self.raw.is_empty() => {}
            _ => self.buffer = std::mem::take(&mut self.raw),
        }
        Ok(())
    }

    fn decode_utf16(&mut self, unit: fn([u8; 2]) -> u16) {
        let mut units = Vec::from_iter(self.raw.chunks_exact(2).map(|it| unit([it[0], it[1]])));
        // The first half of a surrogate pair waits for the second.
        if !self.ended && matches!(units.last(), Some(0xD800..=0xDBFF)) {
            units.pop();
        }
        self.raw.drain(..2 * units.len());
        self.buffer.extend(String::from_utf16_lossy(&units).bytes());
    }
}

/// How many bytes come before the first line ending or zero byte.
fn text_before_break(bytes: &[u8]) -> usize {
    // Whole blocks first: the compiler tests 16 bytes in one instruction.
    let plain = |block: &&[u8]| block.iter().fold(true, |all, &byte| all & (byte > b'\r'));
    let skipped = 16 * bytes.chunks_exact(16).take_while(plain).count();
    let rest = bytes[skipped..].iter();
    skipped + rest.take_while(|byte| !matches!(byte, b'\n' | b'\r' | 0)).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A source that gives one byte a read, to cut every ending and character in two.
    struct Trickle<'a>(&'a [u8]);

    impl Read for Trickle<'_> {
        fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
            self.0.read(&mut into[..1])
        }
    }

    fn all(source: impl Read) -> Result<Vec<String>, Error> {
        let mut lines = Lines::new(source, 20);
        let mut texts = Vec::new();
        while let Some(line) = lines.next_line()? {
            texts.push(line.text.to_owned());
            assert_eq!(line.number, texts.len() as u64);
        }
        Ok(texts)
    }

    #[test]
    fn every_encoding_and_ending_gives_the_same_lines() {
        for ending in ["\n", "\r\n", "\r"] {
            let text = ["\u{feff}n° 1", "", "🂡 last"].join(ending);
            let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
            let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
            for bytes in [text.as_bytes(), &little, &big] {
                assert_eq!(all(bytes).unwrap(), ["n° 1", "", "🂡 last"]);
                assert_eq!(all(Trickle(bytes)).unwrap(), ["n° 1", "", "🂡 last"]);
            }
        }
        assert_eq!(all(&b"n\xB0 1\n"[..]).unwrap(), ["n° 1"]);
    }

    #[test]
    fn endless_and_binary_inputs_are_refused_with_their_line() {
        let endless = all(b"one\n".chain(io::repeat(b'x'))).unwrap_err();
        assert_eq!(endless.to_string(), "line 2: longer than the limit of 20 bytes a line");
        assert!(all(io::repeat(0)).unwrap_err().cause.contains("binary"));
    }
}
