//! Moodle's grading worksheet. Only its grades are written: every other byte stays as it is.

use std::io::Read;
use std::ops::Range;

use super::outputs::Marks;
use crate::input::{Error, Lines, quote};

const LARGEST: u64 = 64 << 20;

/// The columns that matter, in English and in French.
const IDENTIFIER: [&str; 2] = ["identifier", "identifiant"];
const GRADE: [&str; 2] = ["grade", "note"];
const MAXIMUM: [&str; 2] = ["maximum grade", "note maximale"];

/// A teacher's sheet.
pub struct Worksheet {
    bytes: Vec<u8>,
    separator: u8,
    rows: Vec<Row>,
}

/// A student's row.
struct Row {
    participant: String,
    grade: Range<usize>,
    maximum: f64,
    decimal_comma: bool,
}

/// A CSV record: the line that it starts on, and where each field is, quotes included.
struct Record {
    line: u64,
    fields: Vec<Range<usize>>,
}

impl Worksheet {
    pub fn read(source: impl Read) -> Result<Self, Error> {
        let mut bytes = Vec::new();
        source
            .take(LARGEST + 1)
            .read_to_end(&mut bytes)
            .map_err(|error| Error::whole(error.to_string()))?;
        if bytes.len() as u64 > LARGEST {
            return Err(Error::whole("over the limit of 64 MB for a worksheet"));
        }
        if bytes.contains(&0) {
            bytes = as_utf8(&bytes)?;
        }
        for separator in [b',', b';', b'\t'] {
            let (records, unclosed) = records(&bytes, separator);
            let Some((header, columns)) = records
                .iter()
                .enumerate()
                .find_map(|(at, record)| Some((at, columns(&bytes, record)?)))
            else {
                continue;
            };
            if let Some(line) = unclosed {
                return Err(Error::at(line, "a quote is never closed"));
            }
            let rows = records[header + 1..]
                .iter()
                .filter_map(|record| Row::read(&bytes, record, columns).transpose());
            return Ok(Self { rows: rows.collect::<Result<_, _>>()?, bytes, separator });
        }
        Err(Error::whole(
            "not a Moodle grading worksheet: no row has the columns Identifier, Grade and Maximum grade, \
             or Identifiant, Note and Note maximale",
        ))
    }

    /// Whether it has a row for this participant.
    pub fn lists(&self, participant: &str) -> bool {
        self.rows.iter().any(|row| row.participant == participant)
    }

    /// The sheet with each mark scaled to its maximum, and what the teacher should look at.
    pub fn filled(&self, marks: &Marks) -> (Vec<u8>, Vec<String>) {
        let (mut bytes, mut warnings, mut done) = (Vec::new(), Vec::new(), 0);
        for row in &self.rows {
            let theirs = marks
                .sheets
                .iter()
                .find(|sheet| sheet.participant.as_ref() == Some(&row.participant));
            let Some(sheet) = theirs.filter(|sheet| sheet.marks.is_ok()) else { continue };
            let scaled = format!(
                "{:.2}",
                row.maximum * f64::from(marks.score(sheet)) / f64::from(marks.max())
            );
            let grade = if row.decimal_comma { scaled.replace('.', ",") } else { scaled };
            let old = text(&self.bytes, &row.grade);
            if !old.is_empty() && old != grade {
                warnings.push(format!(
                    "{}: {grade} replaces the grade {}",
                    quote(&sheet.student),
                    quote(&old)
                ));
            }
            let quoted = grade.as_bytes().contains(&self.separator)
                || self.bytes[row.grade.clone()].starts_with(b"\"");
            bytes.extend(&self.bytes[done..row.grade.start]);
            bytes.extend(if quoted { format!("\"{grade}\"") } else { grade }.bytes());
            done = row.grade.end;
        }
        bytes.extend(&self.bytes[done..]);
        for sheet in &marks.sheets {
            if !sheet.participant.as_ref().is_some_and(|participant| self.lists(participant)) {
                warnings.push(format!("{} has no row in the worksheet", quote(&sheet.student)));
            } else if sheet.marks.is_err() {
                warnings.push(format!(
                    "{} was not marked: the grade is left for you to fill in",
                    quote(&sheet.student)
                ));
            }
        }
        (bytes, warnings)
    }
}

impl Row {
    /// `None` for a row that names no participant.
    fn read(
        bytes: &[u8],
        record: &Record,
        [identifier, grade, maximum]: [usize; 3],
    ) -> Result<Option<Self>, Error> {
        let field = |column: usize| {
            record.fields.get(column).map_or(String::new(), |field| text(bytes, field))
        };
        let participant: String = field(identifier).chars().filter(char::is_ascii_digit).collect();
        if participant.is_empty() {
            return Ok(None);
        }
        let grade = record
            .fields
            .get(grade)
            .ok_or_else(|| Error::at(record.line, "this row ends before its grade"))?;
        let spelling = field(maximum);
        let maximum = spelling
            .replace(',', ".")
            .parse()
            .ok()
            .filter(|&number: &f64| number > 0.0 && number.is_finite());
        let maximum = maximum.ok_or_else(|| {
            Error::at(
                record.line,
                format!("the maximum grade {} is not a number over 0", quote(&spelling)),
            )
        })?;
        Ok(Some(Self {
            participant,
            grade: grade.clone(),
            maximum,
            decimal_comma: spelling.contains(','),
        }))
    }
}

/// A spreadsheet's "Unicode text" is UTF-16. It goes back to Moodle as UTF-8.
fn as_utf8(bytes: &[u8]) -> Result<Vec<u8>, Error> {
    let (mut lines, mut text) = (Lines::new(bytes, bytes.len()), String::from('\u{feff}'));
    while let Some(line) = lines.next_line()? {
        text.extend([line.text, "\r\n"]);
    }
    Ok(text.into_bytes())
}

/// The records of a CSV file, and the line of the last if a quote is left open in it.
fn records(bytes: &[u8], separator: u8) -> (Vec<Record>, Option<u64>) {
    let mut record = Record { line: 1, fields: Vec::new() };
    let (mut records, mut start, mut line, mut quoted) = (Vec::new(), 0, 1, false);
    for (at, &byte) in bytes.iter().chain(b"\n").enumerate() {
        line += u64::from(byte == b'\n');
        let opens_with_quote = bytes[start.min(at)..]
            .strip_prefix("\u{feff}".as_bytes())
            .unwrap_or(&bytes[start.min(at)..])
            .starts_with(b"\"");
        if byte == b'"' && opens_with_quote {
            quoted = !quoted;
        } else if !quoted && [separator, b'\r', b'\n'].contains(&byte) {
            record.fields.push(start..at);
            start = at + 1;
            if byte != separator {
                records.push(std::mem::replace(&mut record, Record { line, fields: Vec::new() }));
            }
        }
    }
    (records, quoted.then_some(record.line))
}

fn text(bytes: &[u8], field: &Range<usize>) -> String {
    let raw = String::from_utf8_lossy(&bytes[field.clone()]);
    raw.trim_matches(|letter: char| letter.is_whitespace() || matches!(letter, '"' | '\u{feff}'))
        .into()
}

/// Where the identifier, the grade and the maximum are, if this record is the header.
fn columns(bytes: &[u8], record: &Record) -> Option<[usize; 3]> {
    let find = |names: [&str; 2]| {
        record
            .fields
            .iter()
            .position(|field| names.contains(&&text(bytes, field).to_lowercase()[..]))
    };
    Some([find(IDENTIFIER)?, find(GRADE)?, find(MAXIMUM)?])
}
