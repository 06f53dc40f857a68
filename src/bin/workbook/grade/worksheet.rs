//! Reading Moodle's grading worksheet: a row for each student, in English or in French.

use super::csv::{self, Csv, Field, Record, Table};
use super::names::plain;
use super::roster::{OnMoodle, Person};
use backtracking::input::{Error, quote};

/// The columns that matter, each in English and then in French.
const IDENTIFIER: [&str; 2] = ["identifier", "identifiant"];
const NAME: [&str; 2] = ["full name", "nom complet"];
const STATUS: [&str; 2] = ["status", "statut"];
const GROUP: [&str; 2] = ["group", "groupe"];
const GRADE: [&str; 2] = ["grade", "note"];
const MAXIMUM: [&str; 2] = ["maximum grade", "note maximale"];
const SCALE: [&str; 2] = ["scale", "barème"];
const CHANGEABLE: [&str; 2] = ["grade can be changed", "la note peut être modifiée"];
const MODIFIED: [&str; 2] = ["last modified (grade)", "dernière modification (note)"];
const COMMENTS: [&str; 2] = ["feedback comments", "feedback par commentaires"];

/// A teacher's sheet.
pub struct Worksheet {
    pub file: Csv,
    pub separator: u8,
    pub has_comments: bool,
    pub rows: Vec<Row>,
}

/// A student's row.
pub struct Row {
    pub line: u64,
    pub person: Person,
    pub grade: Field,
    pub comments: Option<Field>,
    pub maximum: f64,
    pub decimal_comma: bool,
    pub is_locked: bool,
    /// Moodle cannot read back a French date, and so takes the grade that it has for a newer one.
    pub has_french_date: bool,
}

impl Worksheet {
    /// Whether `file` has the columns of one.
    pub fn is_one(file: &Csv) -> bool {
        matches!(file.table(is_header), Ok(Some(_)))
    }

    pub fn of(file: Csv) -> Result<Self, Error> {
        let Some(Table { separator, header, rows, .. }) = file.table(is_header)? else {
            return Err(Error::whole(
                "not a Moodle grading worksheet in English or French: no row has the columns \
                 Identifier, Grade and Maximum grade. If yours is in another language, choose one \
                 of those in Moodle, download it again, and keep that language to upload it",
            ));
        };
        if header.column(&MAXIMUM).is_none() {
            return Err(Error::whole(
                "this assignment is graded with a scale, and a mark is a number; in its settings, \
                 set the type of grade to Point, then download the worksheet again",
            ));
        }
        let rows = rows.into_iter().filter_map(|record| Row::read(record, &header).transpose());
        let has_comments = header.column(&COMMENTS).is_some();
        Ok(Self { rows: rows.collect::<Result<_, _>>()?, file, separator, has_comments })
    }
}

fn is_header(record: &Record) -> bool {
    let has = |names: [&str; 2]| record.column(&names).is_some();
    has(IDENTIFIER) && has(GRADE) && (has(MAXIMUM) || has(SCALE))
}

impl Row {
    /// `None` for a row that names no participant.
    fn read(record: Record, header: &Record) -> Result<Option<Self>, Error> {
        let text = |names: [&str; 2]| record.text(header.column(&names)).to_owned();
        let digits: String = text(IDENTIFIER).chars().filter(char::is_ascii_digit).collect();
        if digits.is_empty() {
            return Ok(None);
        }
        let field = |names: [&str; 2]| record.fields.get(header.column(&names)?).cloned();
        let at_fault = |cause: String| Error::at(record.line, cause);
        let grade =
            field(GRADE).ok_or_else(|| at_fault("this row ends before its grade".into()))?;
        let maximum =
            csv::number(&text(MAXIMUM)).filter(|&number| number > 0.0).ok_or_else(|| {
                at_fault(format!(
                    "the maximum grade {} is not a number over 0",
                    quote(&text(MAXIMUM))
                ))
            })?;
        let on_moodle = Some(OnMoodle { group: text(GROUP), status: text(STATUS) });
        Ok(Some(Self {
            line: record.line,
            person: Person { name: text(NAME), id: Some(digits), on_moodle },
            grade,
            comments: field(COMMENTS),
            maximum,
            decimal_comma: text(MAXIMUM).contains(','),
            is_locked: ["no", "non"].contains(&&plain(&text(CHANGEABLE))[..]),
            has_french_date: record
                .text(header.column(&MODIFIED[1..]))
                .contains(char::is_alphabetic),
        }))
    }

    /// What a warning calls the student.
    pub fn label(&self) -> String {
        let Person { name, id, .. } = &self.person;
        quote(&if name.is_empty() {
            format!("Participant {}", id.as_deref().unwrap_or(""))
        } else {
            name.clone()
        })
    }
}
