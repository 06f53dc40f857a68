//! The teacher's last word: a CSV file of points and comments, applied at every marking.
//!
//! ```text
//! student,step,points,bonus,version,comment
//! Student A,valide,5,,,Only the box is missing.
//! Student B,,,-2,,Two days late.
//! Student C,,,,final,
//! ```

use backtracking::input::{Error, quote};
use backtracking::support::spelling::nearest;

use super::csv::{self, Csv, Record};
use super::marker::DRAFT;
use super::names::plain;
use super::submission::Submission;
use crate::course::Step;

/// A file with no header has the first four.
const COLUMNS: [&str; 6] = ["student", "step", "points", "comment", "bonus", "version"];

/// The rows of the file.
#[derive(Default)]
pub struct Adjustments {
    rows: Vec<Adjustment>,
    /// A warning for each row that is about somebody else than the one who is marked.
    pub unused: Vec<String>,
}

struct Adjustment {
    line: u64,
    /// The name that the outputs give the submission.
    student: String,
    /// A step's id; `None` for the whole work.
    step: Option<String>,
    /// These two are in the course's own points, whatever the outputs are scaled to.
    points: Option<f64>,
    bonus: f64,
    version: String,
    comment: String,
}

impl Adjustments {
    /// A name that is nobody's is an error, since a slip would lose an adjustment. But when one
    /// submission is marked alone, the rest of the class is naturally missing.
    pub fn read(file: &Csv, class: &[Submission], steps: &[&Step]) -> Result<Self, Error> {
        let mut all = Self::default();
        for (line, [name, step, points, comment, bonus, version]) in rows(file)? {
            let at_fault = |cause: String| Error::at(line, cause);
            if [&points, &comment, &bonus, &version].iter().all(|field| field.is_empty()) {
                return Err(at_fault("this row has neither points nor a comment".into()));
            }
            let step = find_step(&step, steps).map_err(at_fault)?;
            let most = step.map_or(steps.iter().map(|step| step.points).sum(), |step| step.points);
            let points = read_points(&points, most).map_err(at_fault)?;
            let bonus =
                read_bonus(&bonus, steps.iter().map(|it| it.points).sum()).map_err(at_fault)?;
            let Some(student) = find_student(&name, class).map_err(at_fault)? else {
                let cause = format!("no submission is named {}", quote(&name));
                if class.len() > 1 {
                    return Err(at_fault(
                        cause + &suggestion(&name, class.iter().map(|it| &it.student[..])),
                    ));
                }
                all.unused.push(format!("the adjustment of line {line} is not used: {cause}"));
                continue;
            };
            let is_a_path = |version: &str| !version.is_empty() && version != DRAFT;
            let clashes = |old: &&Adjustment| {
                old.points.and(points).is_some() || (is_a_path(&old.version) && is_a_path(&version))
            };
            if let Some(Adjustment { line, .. }) = all.of(student, step).find(clashes) {
                let what = if points.is_some() { "these points" } else { "the version" };
                return Err(at_fault(format!("line {line} already sets {what}")));
            }
            let (student, step) = (student.into(), step.map(|step| step.id.clone()));
            all.rows.push(Adjustment { line, student, step, points, bonus, version, comment });
        }
        Ok(all)
    }

    fn of(&self, student: &str, step: Option<&Step>) -> impl Iterator<Item = &Adjustment> {
        let id = step.map(|step| &step.id);
        self.rows.iter().filter(move |row| row.student == student && row.step.as_ref() == id)
    }

    /// The points that the teacher gives for a step, or for the whole work.
    pub fn points(&self, student: &str, step: Option<&Step>) -> Option<f64> {
        self.of(student, step).find_map(|row| row.points)
    }

    /// What the teacher adds to a step, or to the whole work.
    pub fn bonus(&self, student: &str, step: Option<&Step>) -> f64 {
        self.of(student, step).map(|row| row.bonus).sum()
    }

    /// What the teacher says of a step, or of the whole work.
    pub fn comments(&self, student: &str, step: Option<&Step>) -> Vec<&str> {
        self.of(student, step).map(|row| &row.comment[..]).filter(|it| !it.is_empty()).collect()
    }

    /// What the teacher says of which version counts.
    pub fn versions(&self, student: &str) -> Vec<&str> {
        let own = self.rows.iter().filter(|row| row.student == student && !row.version.is_empty());
        own.map(|row| &row.version[..]).collect()
    }
}

/// Each row's line, and its fields in the order of `COLUMNS`. The header may be left out.
fn rows(file: &Csv) -> Result<Vec<(u64, [String; 6])>, Error> {
    let has = |record: &Record, name: &&str| record.column(&[name]).is_some();
    let is_header =
        |it: &Record| has(it, &COLUMNS[0]) && COLUMNS[1..].iter().any(|name| has(it, name));
    let is_row = |record: &Record| {
        let points = record.fields.get(2).map(|field| &field.text);
        record.line == 1 && points.is_some_and(|it| it.is_empty() || csv::number(it).is_some())
    };
    let (columns, width, records) = if let Some(table) = file.table(is_header)? {
        // A title may stand there. But sorting a sheet can also move rows above its header.
        let is_title =
            |record: &&Record| record.fields.iter().filter(|it| !it.text.is_empty()).count() < 2;
        if let Some(row) = table.above.iter().find(|record| !is_title(record)) {
            return Err(Error::at(row.line, "this row is above the header; move it below"));
        }
        // A column of the teacher's own is passed over, unless it may be one of ours, misspelt.
        let header = table.header;
        for name in header.fields.iter().map(|field| field.text.to_lowercase()) {
            let missing = COLUMNS.into_iter().filter(|ours| !has(&header, ours));
            if let Some(near) = nearest(&name, missing).filter(|_| !COLUMNS.contains(&&name[..])) {
                return Err(Error::at(
                    header.line,
                    format!("there is no column `{near}`: is it {}?", quote(&name)),
                ));
            }
        }
        let named = header.fields.iter().rposition(|field| !field.text.is_empty());
        (COLUMNS.map(|name| header.column(&[name])), named.map_or(0, |last| last + 1), table.rows)
    } else if let Some(table) = file.table(is_row)? {
        let records = [table.header].into_iter().chain(table.rows).collect();
        ([Some(0), Some(1), Some(2), Some(3), None, None], 4, records)
    } else {
        return Err(Error::whole(format!("its first line must be {}", COLUMNS[..4].join(","))));
    };
    let read = |record: Record| {
        // `2,5` without quotes would read as 2 points, and the 5 as the next column.
        let is_decimals = |at: usize| {
            let next = record
                .fields
                .get(at + 1)
                .filter(|_| columns[3] == Some(at + 1) || columns[5] == Some(at + 1));
            !record.text(at).is_empty()
                && next.is_some_and(|it| !it.is_quoted && it.text.parse::<u32>().is_ok())
        };
        let is_split = record.fields.iter().skip(width).any(|field| !field.text.is_empty())
            || [columns[2], columns[4]].into_iter().flatten().any(is_decimals);
        if is_split {
            let cause = "put quotes around a number or a comment that has a comma";
            return Err(Error::at(record.line, cause));
        }
        Ok((record.line, columns.map(|column| record.text(column).to_owned())))
    };
    records.into_iter().map(read).collect()
}

/// The step of this id or function, or both as in the header of `--csv`; `None` for no name.
fn find_step<'a>(name: &str, steps: &[&'a Step]) -> Result<Option<&'a Step>, String> {
    // A French spreadsheet takes 1.3 for a number, and saves it as 1,3.
    let wanted = name.replace(',', ".");
    let is_it = |step: &&Step| {
        wanted.split_whitespace().all(|word| word == step.id || word == step.function)
    };
    let found: Vec<&Step> = steps.iter().copied().filter(is_it).collect();
    match found[..] {
        _ if name.is_empty() => Ok(None),
        [step] => Ok(Some(step)),
        [] => Err(format!(
            "no step that is being marked is named {}{}",
            quote(name),
            suggestion(name, steps.iter().map(|step| &step.function[..]))
        )),
        _ => {
            let ids: Vec<&str> = found.iter().map(|step| &step.id[..]).collect();
            Err(format!("{} has several steps: choose among {}", quote(name), ids.join(", ")))
        }
    }
}

fn read_points(text: &str, most: u32) -> Result<Option<f64>, String> {
    match csv::number(text).filter(|&points| points <= most.into()) {
        Some(_) if text.starts_with('+') => Err(format!(
            "points replace ours, and are not added: write the total, or put {} in a column `bonus`",
            quote(text)
        )),
        None if !text.is_empty() => {
            Err(format!("the points must be a number from 0 to {most}, not {}", quote(text)))
        }
        points => Ok(points),
    }
}

fn read_bonus(text: &str, most: u32) -> Result<f64, String> {
    let size = text.strip_prefix(['-', '\u{2212}']);
    match csv::number(size.unwrap_or(text).trim()).filter(|&size| size <= most.into()) {
        Some(bonus) => Ok(if size.is_some() { -bonus } else { bonus }),
        None if text.is_empty() => Ok(0.0),
        None => Err(format!("a bonus is a number from -{most} to {most}, not {}", quote(text))),
    }
}

/// The outputs' name for the row that the teacher calls `name`, if there is one.
fn find_student<'a>(name: &str, class: &'a [Submission]) -> Result<Option<&'a str>, String> {
    match class.iter().filter(|row| row.answers_to(name)).collect::<Vec<_>>()[..] {
        [] => {
            match class.iter().find(|row| row.people.iter().any(|person| person.is_named(name))) {
                Some(row) => Err(format!(
                    "{} shares the one mark of {}: to adjust that, write its name",
                    quote(name),
                    quote(&row.student)
                )),
                None => Ok(None),
            }
        }
        // With the rest of the class out of sight, this may be a namesake's row.
        [Submission { owner, people, .. }]
            if class.len() == 1
                && people.is_empty()
                && owner.id.as_ref().is_some_and(|id| !plain(name).contains(&plain(id))) =>
        {
            let numbered = format!("{} ({})", owner.name, owner.id.as_deref().unwrap_or(""));
            Err(format!(
                "{} may be a namesake of the one student marked: write {}, or give --roster",
                quote(name),
                quote(&numbered)
            ))
        }
        [only] => Ok(Some(&only.student)),
        [first, second, ..] => Err(format!(
            "{} could be {} or {}",
            quote(name),
            quote(&first.student),
            quote(&second.student)
        )),
    }
}

fn suggestion<'a>(typed: &str, names: impl Iterator<Item = &'a str>) -> String {
    nearest(typed, names).map_or(String::new(), |near| format!("; did you mean {}?", quote(near)))
}
