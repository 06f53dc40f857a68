//! What goes back to Moodle: its worksheet with the grades filled in, and an archive of reports.

use std::collections::BTreeSet;
use std::io::{self, Write};

use super::csv;
use super::marks::Marks;
use super::names::plain;
use super::report::{Listing, report};
use super::submission::Submission;
use super::worksheet::{Row, Worksheet};
use crate::{html, zip};
use backtracking::input::{Error, quote};

/// Moodle replaces a feedback file of the same name, so this is one that no teacher would choose.
const REPORT: &str = "workbook-report.txt";
/// Moodle skips a grade of 0 on upload. This one it imports, keeps, and shows as 0.00.
const NEARLY_ZERO: &str = "0.00001";

/// A worksheet, and whose work each of its rows is.
pub struct Register {
    worksheet: Worksheet,
    /// For each row, the index of its submission in the class.
    work: Vec<Option<usize>>,
    warnings: Vec<String>,
}

impl Register {
    /// A row that could be for two submissions is given neither.
    pub fn new(worksheet: Worksheet, class: &[Submission]) -> Result<Self, Error> {
        let (mut work, mut warnings) = (Vec::new(), Vec::new());
        let mut strays: BTreeSet<usize> = (0..class.len()).collect();
        let groups: BTreeSet<&str> = worksheet.rows.iter().map(|row| row.person.group()).collect();
        let groups: Vec<String> = groups.into_iter().map(plain).collect();
        for row in &worksheet.rows {
            let is_theirs = |&index: &usize| class[index].people.contains(&row.person);
            let theirs: Vec<usize> = (0..class.len()).filter(is_theirs).collect();
            strays.retain(|index| !theirs.contains(index));
            let (own_group, student) = (plain(row.person.group()), row.label());
            let has_twin = groups.iter().filter(|&group| *group == own_group).count() > 1;
            work.push(theirs.first().copied().filter(|_| theirs.len() == 1 && !has_twin));
            if theirs.iter().all(|&it| class[it].is_absent())
                && row.person.has_handed_in()
                && row.grade.text.is_empty()
            {
                warnings
                    .push(format!("{student} handed in work that is not among the submissions"));
            } else if !theirs.is_empty() && work.last() == Some(&None) {
                warnings.push(format!(
                    "{student} (line {}) gets no grade: two groups or submissions have the name {}",
                    row.line,
                    quote(&class[theirs[0]].owner.name),
                ));
            }
        }
        if strays.len() == class.len() {
            return Err(Error::whole(
                "no submission has a row here; keep the names that Moodle gives, such as \
                 `Full Name_123_assignsubmission_file`, and take the sheet from the same \
                 assignment, with its column Group if the work is done in groups",
            ));
        }
        let stray =
            |index: usize| format!("{} has no row in the worksheet", quote(&class[index].student));
        warnings.extend(strays.into_iter().map(stray));
        Ok(Self { worksheet, work, warnings })
    }

    /// The sheet with each mark scaled to its row's maximum, and what the teacher should look at.
    /// If `with_reports`, each empty comment gets the student's report.
    pub fn filled(&self, marks: &Marks, with_reports: bool) -> (Vec<u8>, Vec<String>) {
        let Worksheet { file, separator, rows, .. } = &self.worksheet;
        let (mut changes, mut warnings, mut dated) = (Vec::new(), Vec::new(), Vec::new());
        for (row, work) in rows.iter().zip(&self.work) {
            let (Some(sheet), student) = (work.map(|index| &marks.sheets[index]), row.label())
            else {
                continue;
            };
            if sheet.is_absent() && marks.score(sheet).is_none() {
                continue;
            }
            match &row.comments {
                _ if marks.score(sheet).is_none() => {}
                Some(old) if with_reports && old.text.is_empty() => {
                    changes.push((old, comment(&report(marks, sheet, Listing::LeftOut))));
                }
                Some(_) if with_reports => {
                    warnings.push(format!("{student} already has a comment, which is kept"));
                }
                _ => {}
            }
            let Some(score) = marks.marked_score(sheet) else {
                warnings.push(format!(
                    "{student} was not marked: the grade is left for you to fill in"
                ));
                continue;
            };
            let grade = grade(row, score.0 / marks.max().0);
            let old = &row.grade.text;
            let hundredths = |text: &str| csv::number(text).map(|it| (100.0 * it).round());
            if row.is_locked {
                warnings.push(format!(
                    "Moodle will skip {student}, whose grade is locked or overridden in the gradebook"
                ));
            } else if !old.is_empty() && hundredths(old) != hundredths(&grade) {
                warnings.push(format!("{student}: {grade} replaces the grade {}", quote(old)));
            }
            dated.extend((row.has_french_date && !row.is_locked).then_some(student));
            changes.push((&row.grade, grade));
        }
        warnings.extend(self.warnings.iter().cloned());
        warnings.extend(self.advice_on_upload(&dated, with_reports));
        (file.with(changes, *separator), warnings)
    }

    /// What the upload form needs besides its defaults. The `dated` students have a French date.
    fn advice_on_upload(&self, dated: &[String], with_reports: bool) -> Vec<String> {
        let (Worksheet { file, separator, has_comments, .. }, mut advice) =
            (&self.worksheet, Vec::new());
        if !dated.is_empty() {
            advice.push(format!(
                "Moodle cannot read its own French dates, and will skip {} unless you tick the \
                 upload form's box that allows updating records modified more recently in Moodle",
                dated.join(", ")
            ));
        }
        if *separator != b',' {
            let name = if *separator == b';' { "semicolon" } else { "tab" };
            advice.push(format!("choose the {name} as the separator on Moodle's upload form"));
        }
        if !file.is_utf8() {
            advice.push(
                "the sheet is not in UTF-8: choose its encoding on Moodle's upload form".into(),
            );
        }
        if with_reports && !has_comments {
            advice.push(
                "the sheet has no column of comments: the reports are in the archive only".into(),
            );
        }
        advice
    }
}

/// This share of the row's maximum, as Moodle writes a grade.
fn grade(row: &Row, share: f64) -> String {
    let grade = format!("{:.2}", row.maximum * share);
    let grade = if grade == "0.00" { NEARLY_ZERO.into() } else { grade };
    if row.decimal_comma { grade.replace('.', ",") } else { grade }
}

/// Moodle shows a comment as HTML. This one is a single line of ASCII, so it suits any sheet.
fn comment(report: &str) -> String {
    let mut comment = String::from("<pre>");
    for letter in html::escape(report.trim_end()).chars() {
        match letter {
            '\n' => comment += "<br>",
            ' '..='~' => comment.push(letter),
            _ => comment += &format!("&#{};", u32::from(letter)),
        }
    }
    comment + "</pre>"
}

/// The archive that Moodle takes back: each report, in the folder that its submission came in.
/// Moodle gives a group's file to every member.
pub struct Feedback {
    /// For each submission; `None` if Moodle would not know whose it is.
    folders: Vec<Option<String>>,
}

impl Feedback {
    /// `None` if no submission has a number from Moodle.
    pub fn new(class: &[Submission]) -> Option<Self> {
        let folders: Vec<_> = class.iter().map(|work| work.owner.folder()).collect();
        folders.iter().any(Option::is_some).then_some(Self { folders })
    }

    pub fn write(&self, marks: &Marks, to: &mut dyn Write) -> io::Result<()> {
        let files = self.folders.iter().zip(&marks.sheets).filter_map(|(folder, sheet)| {
            let folder = folder.as_ref().filter(|_| marks.score(sheet).is_some())?;
            Some((format!("{folder}/{REPORT}"), report(marks, sheet, Listing::Shown)))
        });
        zip::write(files, to)
    }

    pub fn warnings(&self, marks: &Marks) -> Vec<String> {
        let unknown = self
            .folders
            .iter()
            .zip(&marks.sheets)
            .filter(|(folder, sheet)| folder.is_none() && !sheet.is_absent());
        unknown
            .map(|(_, sheet)| quote(&sheet.student))
            .map(|student| {
                format!("{student} has no number from Moodle, so no report in the archive")
            })
            .collect()
    }
}
