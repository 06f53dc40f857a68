//! The teacher's last word: a CSV file of points and comments, applied at every marking.
//!
//! ```text
//! student,step,points,comment
//! Student A,valide,5,Only the box is missing.
//! Student B,,,A comment on the whole work.
//! ```

use std::io::Read;

use super::csv::{self, Csv, Record};
use super::names::plain;
use super::submissions::Submission;
use crate::course::Step;
use backtracking::input::{Error, quote};
use backtracking::support::spelling::nearest;

const COLUMNS: [&str; 4] = ["student", "step", "points", "comment"];

/// The rows of the file.
#[derive(Default)]
pub struct Adjustments(Vec<Adjustment>);

struct Adjustment {
    line: u64,
    /// The name that the outputs give the submission.
    student: String,
    /// A step's id; `None` for the whole work.
    step: Option<String>,
    /// In the course's own points, whatever the outputs are scaled to.
    points: Option<f64>,
    comment: String,
}

impl Adjustments {
    /// Reads the file, and gives the warnings that go with it.
    ///
    /// A name that is nobody's is an error, since a slip would lose an adjustment. But when one
    /// submission is marked alone, the rest of the class is naturally missing.
    pub(crate) fn read(
        source: impl Read,
        class: &[Submission],
        steps: &[&Step],
    ) -> Result<(Self, Vec<String>), Error> {
        let (mut all, mut warnings) = (Self::default(), Vec::new());
        for (line, [name, step, points, comment]) in rows(&Csv::read(source)?)? {
            let at_fault = |cause: String| Error::at(line, cause);
            let step = find_step(&step, steps).map_err(at_fault)?;
            let most = step.map_or(steps.iter().map(|step| step.points).sum(), |step| step.points);
            let points = read_points(&points, most).map_err(at_fault)?;
            if points.is_none() && comment.is_empty() {
                return Err(at_fault("this row has neither points nor a comment".into()));
            }
            let student = match find_student(&name, class) {
                Ok(student) => student.into(),
                Err(cause) if class.len() == 1 => {
                    warnings.push(format!("the adjustment of line {line} is not used: {cause}"));
                    continue;
                }
                Err(cause) => return Err(at_fault(cause)),
            };
            let new =
                Adjustment { line, student, step: step.map(|it| it.id.clone()), points, comment };
            let earlier = all.of(&new.student, step).find(|old| old.points.and(points).is_some());
            if let Some(Adjustment { line, .. }) = earlier {
                return Err(at_fault(format!("line {line} already sets these points")));
            }
            all.0.push(new);
        }
        Ok((all, warnings))
    }

    fn of(&self, student: &str, step: Option<&Step>) -> impl Iterator<Item = &Adjustment> {
        let id = step.map(|step| &step.id);
        self.0.iter().filter(move |row| row.student == student && row.step.as_ref() == id)
    }

    /// The points that the teacher gives for a step, or for the whole work.
    pub fn points(&self, student: &str, step: Option<&Step>) -> Option<f64> {
        self.of(student, step).find_map(|row| row.points)
    }

    /// What the teacher says of a step, or of the whole work.
    pub fn comments(&self, student: &str, step: Option<&Step>) -> Vec<&str> {
        self.of(student, step).map(|row| &row.comment[..]).filter(|it| !it.is_empty()).collect()
    }
}

/// Each row's line, and its fields in the order of `COLUMNS`. The header may be left out.
fn rows(file: &Csv) -> Result<Vec<(u64, [String; 4])>, Error> {
    let is_header =
        |record: &Record| COLUMNS[..2].iter().all(|&name| record.column(&[name]).is_some());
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
        let header = table.header;
        if let Some(missing) = COLUMNS.iter().find(|&name| header.column(&[name]).is_none()) {
            return Err(Error::at(header.line, format!("there is no column `{missing}`")));
        }
        let named = header.fields.iter().rposition(|field| !field.text.is_empty());
        (COLUMNS.map(|name| header.column(&[name])), named.map_or(0, |last| last + 1), table.rows)
    } else if let Some(table) = file.table(is_row)? {
        (
            [0, 1, 2, 3].map(Some),
            COLUMNS.len(),
            [table.header].into_iter().chain(table.rows).collect(),
        )
    } else {
        return Err(Error::whole(format!("its first line must be {}", COLUMNS.join(","))));
    };
    let read = |record: Record| {
        let fields = columns.map(|column| record.text(column).to_owned());
        // `2,5` without quotes would read as 2 points and the comment "5".
        let comment = columns[3].and_then(|column| record.fields.get(column));
        let is_decimals = comment.is_some_and(|it| !it.is_quoted && it.text.parse::<u32>().is_ok());
        let is_split = record.fields.iter().skip(width).any(|field| !field.text.is_empty())
            || (!fields[2].is_empty() && is_decimals);
        if is_split {
            return Err(Error::at(
                record.line,
                "put quotes around a number or a comment that has a comma",
            ));
        }
        Ok((record.line, fields))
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
            "points replace ours, and are not added: write the total, not {}",
            quote(text)
        )),
        None if !text.is_empty() => {
            Err(format!("the points must be a number from 0 to {most}, not {}", quote(text)))
        }
        points => Ok(points),
    }
}

/// The outputs' name for the submission that the teacher calls `name`. That name gains or loses
/// Moodle's number as a namesake comes or goes, so both forms are always understood.
fn find_student<'a>(name: &str, class: &'a [Submission]) -> Result<&'a str, String> {
    let names = || class.iter().map(|submission| &submission.student[..]);
    if let Some(exact) = names().find(|&student| student == name) {
        return Ok(exact);
    }
    let is_theirs = |submission: &&Submission| {
        let forms = submission.owner.iter().flat_map(|owner| {
            let numbered = owner.number.map(|number| format!("{} ({number})", owner.name));
            numbered.into_iter().chain([owner.name.clone()])
        });
        forms.chain([submission.student.clone()]).any(|form| plain(&form) == plain(name))
    };
    match class.iter().filter(is_theirs).collect::<Vec<_>>()[..] {
        [only] => Ok(&only.student),
        [] => Err(format!("no submission is named {}{}", quote(name), suggestion(name, names()))),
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
