//! Reading Moodle's grading worksheet: a row for each student, in English or in French.

use std::io::Read;

use super::csv::{self, Csv, Field, Record, Table};
use super::names::{Owner, plain};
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

/// What Moodle calls a student when marking is anonymous.
const ANONYMOUS: &str = "participant";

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
    pub participant: u64,
    /// Empty when marking is anonymous.
    pub name: String,
    /// Empty unless the work is done in groups.
    pub group: String,
    pub grade: Field,
    pub comments: Option<Field>,
    pub maximum: f64,
    pub decimal_comma: bool,
    pub has_handed_in: bool,
    pub is_locked: bool,
    /// Moodle cannot read back a French date, and so takes the grade that it has for a newer one.
    pub has_french_date: bool,
}

impl Worksheet {
    pub fn read(source: impl Read) -> Result<Self, Error> {
        let file = Csv::read(source)?;
        let is_header = |record: &Record| {
            let has = |names: [&str; 2]| record.column(&names).is_some();
            has(IDENTIFIER) && has(GRADE) && (has(MAXIMUM) || has(SCALE))
        };
        let Some(Table { separator, header, rows, .. }) = file.table(is_header)? else {
            return Err(not_a_worksheet(&file));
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

fn not_a_worksheet(file: &Csv) -> Error {
    // In any language, a student's row starts with a word and a number: `Teilnehmer/in11`.
    let is_students = |record: &Record| {
        let word = record.text(0).trim_end_matches(|letter: char| letter.is_ascii_digit());
        record.fields.len() > 4 && !word.is_empty() && word != record.text(0)
    };
    let is_ours = |record: &Record| record.column(&IDENTIFIER).is_some();
    let has = |test: &dyn Fn(&Record) -> bool| matches!(file.table(test), Ok(Some(_)));
    Error::whole(if has(&is_students) && !has(&is_ours) {
        "this worksheet seems to be in a language other than English or French; choose one of \
         those as your language in Moodle, download it again, and keep that language to upload it"
    } else {
        "not a Moodle grading worksheet: no row has the columns Identifier, Grade and Maximum \
         grade, or Identifiant, Note and Note maximale"
    })
}

impl Row {
    /// `None` for a row that names no participant.
    fn read(record: Record, header: &Record) -> Result<Option<Self>, Error> {
        let text = |names: [&str; 2]| record.text(header.column(&names)).to_owned();
        let digits: String = text(IDENTIFIER).chars().filter(char::is_ascii_digit).collect();
        let Ok(participant) = digits.parse() else { return Ok(None) };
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
        let status = plain(&text(STATUS));
        Ok(Some(Self {
            line: record.line,
            participant,
            name: text(NAME),
            group: text(GROUP),
            grade,
            comments: field(COMMENTS),
            maximum,
            decimal_comma: text(MAXIMUM).contains(','),
            has_handed_in: status.starts_with("submitted") || status.starts_with("remis"),
            is_locked: ["no", "non"].contains(&&plain(&text(CHANGEABLE))[..]),
            has_french_date: record
                .text(header.column(&MODIFIED[1..]))
                .contains(char::is_alphabetic),
        }))
    }

    /// Whether what `owner` handed in is this student's work.
    ///
    /// A number alone never decides: group 7 and participant 7 have nothing to do with each other.
    pub fn belongs_to(&self, owner: &Owner) -> bool {
        let (theirs, name, group) = (plain(&owner.name), plain(&self.name), plain(&self.group));
        if !group.is_empty() && theirs == group {
            return true;
        }
        if owner.number != Some(self.participant) {
            return false;
        }
        if group.is_empty() {
            // Moodle may order or shorten a name differently in the two places.
            let shares_a_word =
                theirs.split(' ').any(|word| name.split(' ').any(|own| own == word));
            return name.is_empty() || theirs == ANONYMOUS || shares_a_word;
        }
        // Before Moodle 4.1, each member of a group had a folder: `Team 1-Student A_123_…`.
        let member = theirs.strip_prefix(&format!("{group}-")).unwrap_or(&theirs);
        member == name || member == ANONYMOUS
    }

    /// What a warning calls the student.
    pub fn label(&self) -> String {
        let number = format!("Participant {}", self.participant);
        quote(if self.name.is_empty() { &number } else { &self.name })
    }
}
