//! CSV files as Moodle and spreadsheets save them, kept byte for byte but for the fields set.

use std::io::Read;
use std::ops::Range;

use backtracking::input::{Error, Lines, decoded};

const LARGEST: u64 = 64 << 20;
const BYTE_ORDER_MARK: &str = "\u{feff}";
const SEPARATORS: [u8; 3] = *b",;\t";

/// A file whose separator is not known yet.
pub struct Csv {
    bytes: Vec<u8>,
}

/// A row.
pub struct Record {
    /// The line that it starts on.
    pub line: u64,
    pub fields: Vec<Field>,
}

/// A cell.
#[derive(Clone)]
pub struct Field {
    /// Without its quotes, or the spaces around it.
    pub text: String,
    pub is_quoted: bool,
    /// Where it is in the file, quotes included.
    place: Range<usize>,
}

/// A file cut at its header. Empty rows are left out.
pub struct Table {
    pub separator: u8,
    pub above: Vec<Record>,
    pub header: Record,
    pub rows: Vec<Record>,
}

impl Csv {
    pub fn read(source: impl Read) -> Result<Self, Error> {
        let mut bytes = Vec::new();
        let read = source.take(LARGEST + 1).read_to_end(&mut bytes);
        if read.map_err(|error| Error::whole(error.to_string()))? as u64 > LARGEST {
            return Err(Error::whole("over the limit of 64 MB for a CSV file"));
        }
        if !bytes.contains(&0) {
            return Ok(Self { bytes });
        }
        // A spreadsheet's "Unicode text" is UTF-16. It goes back to Moodle as UTF-8.
        let (mut lines, mut text) =
            (Lines::new(&bytes[..], bytes.len()), BYTE_ORDER_MARK.to_owned());
        while let Some(line) = lines.next_line()? {
            text.extend([line.text, "\r\n"]);
        }
        Ok(Self { bytes: text.into_bytes() })
    }

    pub fn is_utf8(&self) -> bool {
        std::str::from_utf8(&self.bytes).is_ok()
    }

    /// The table under the first row that `is_header`, with whichever separator gives one.
    pub fn table(&self, is_header: impl Fn(&Record) -> bool) -> Result<Option<Table>, Error> {
        for separator in SEPARATORS {
            let (mut above, unclosed) = self.records(separator);
            above.retain(|row| row.fields.iter().any(|field| !field.text.is_empty()));
            let Some(at) = above.iter().position(&is_header) else { continue };
            if let Some(line) = unclosed {
                return Err(Error::at(line, "a quote is never closed"));
            }
            let (rows, header) = (above.split_off(at + 1), above.remove(at));
            return Ok(Some(Table { separator, above, header, rows }));
        }
        Ok(None)
    }

    /// The records, and the line of the last if a quote is left open in it.
    fn records(&self, separator: u8) -> (Vec<Record>, Option<u64>) {
        let bytes = &self.bytes[..];
        let first =
            bytes.len() - bytes.strip_prefix(BYTE_ORDER_MARK.as_bytes()).unwrap_or(bytes).len();
        let mut record = Record { line: 1, fields: Vec::new() };
        let (mut records, mut start, mut line, mut quoted) = (Vec::new(), first, 1, false);
        // A quote counts only in a field that starts with one, spaces aside.
        let mut opening = None;
        for (at, &byte) in bytes.iter().chain(b"\n").enumerate().skip(first) {
            line +=
                u64::from(byte == b'\n' || (byte == b'\r' && bytes.get(at + 1) != Some(&b'\n')));
            opening = opening.or((byte != b' ').then_some(byte));
            if byte == b'"' && opening == Some(b'"') {
                quoted = !quoted;
            } else if !quoted && [separator, b'\r', b'\n'].contains(&byte) {
                let (text, is_quoted) = (text(&bytes[start..at]), opening == Some(b'"'));
                record.fields.push(Field { text, is_quoted, place: start..at });
                (start, opening) = (at + 1, None);
                if byte != separator {
                    records
                        .push(std::mem::replace(&mut record, Record { line, fields: Vec::new() }));
                }
            }
        }
        (records, quoted.then_some(record.line))
    }

    /// The file with new text in some of its fields.
    pub fn with(&self, mut changes: Vec<(&Field, String)>, separator: u8) -> Vec<u8> {
        changes.sort_by_key(|(field, _)| field.place.start);
        let (mut bytes, mut done) = (Vec::new(), 0);
        for (Field { place, is_quoted, .. }, text) in changes {
            let needs_quotes = *is_quoted || text.contains([separator.into(), '"', '\r', '\n']);
            bytes.extend(&self.bytes[done..place.start]);
            bytes.extend(if needs_quotes { quoted(&text) } else { text }.bytes());
            done = place.end;
        }
        [&bytes, &self.bytes[done..]].concat()
    }
}

impl Record {
    /// In a header, the first column that has one of these names, given in lower case.
    pub fn column(&self, names: &[&str]) -> Option<usize> {
        self.fields.iter().position(|field| names.contains(&&field.text.to_lowercase()[..]))
    }

    /// The text in a column; empty if there is no such column, or the row ends before it.
    pub fn text(&self, column: impl Into<Option<usize>>) -> &str {
        column.into().and_then(|column| self.fields.get(column)).map_or("", |field| &field.text)
    }
}

/// A field, without its quotes.
fn text(raw: &[u8]) -> String {
    let text = decoded(raw);
    match text.trim().strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(inside) => inside.replace("\"\"", "\"").trim().into(),
        None => text.trim().into(),
    }
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "\"\""))
}

/// A number from 0 up, with a decimal point or a decimal comma.
pub fn number(text: &str) -> Option<f64> {
    text.replace(',', ".").parse().ok().filter(|it: &f64| it.is_sign_positive() && it.is_finite())
}

/// A field that a spreadsheet shows as text, even if it starts like a formula.
pub fn cell(text: &str) -> String {
    let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    let text = format!("{guard}{text}");
    if text.contains([',', ';', '"', '\t', '\r', '\n']) { quoted(&text) } else { text }
}
