//! From a submission to its sheet: which version of it counts, and whether it can be marked at all.

use std::time::Instant;

use backtracking::support::language::tr;

use super::handed_in::{HandedIn, is_sealed};
use super::marking::mark_project;
use super::project::Project;
use super::remarks::remarks;
use super::sheet::{Mark, Sheet};
use super::submission::Submission;
use super::unmarked::Unmarked;
use super::version::{Versions, two_versions};
use crate::reference::Reference;
use crate::workshop::Workshop;

/// The `version` by which a teacher accepts what Moodle holds as a draft.
pub const DRAFT: &str = "draft";

/// Marks submissions on the chapters of a course.
pub struct Marker<'a> {
    pub reference: Reference<'a>,
    pub workshop: Workshop,
}

impl Marker<'_> {
    /// Marks the versions that the teacher has `chosen`, if any. Whatever goes wrong ends on the
    /// sheet: one submission never stops the class.
    pub fn mark(&self, submission: &Submission, chosen: &[&str]) -> Sheet {
        let (start, mut remarks) = (Instant::now(), Vec::new());
        remarks.extend(submission.is_late.then(|| tr!("late")));
        let version = chosen.iter().copied().find(|&version| version != DRAFT);
        let marks = admitted(submission, chosen.contains(&DRAFT)).and_then(|files| {
            if submission.may_be_a_group && version.is_none() {
                let versions = Versions::new(&files.sources, &self.reference);
                let mut works: Vec<&str> = versions.all.iter().map(|it| versions.origin(it)).collect();
                works.dedup();
                return Err(Unmarked::Held(tr!(
                    "it holds several works ({works}), as every entry does. If they are several students', \
                     mark this folder itself, or give --roster. If not, write the one that counts in a \
                     column `version` of --adjust", works = works.join(", ")
                )));
            }
            self.mark_files(files, version, &mut remarks)
        });
        Sheet { student: submission.student.clone(), marks, remarks, time: start.elapsed() }
    }

    fn mark_files(
        &self,
        files: &HandedIn,
        chosen: Option<&str>,
        notes: &mut Vec<String>,
    ) -> Result<Vec<Mark>, Unmarked> {
        let versions = Versions::new(&files.sources, &self.reference);
        let Some(first) = versions.all.first() else {
            return Err(without_answers(files, "Rust", ".rs"));
        };
        // What cannot be read may be the version that counts, unless a project leaves it unused.
        let may_count = |(name, _): &&(String, String)| {
            versions.project_around(name).is_none_or(|root| name[root.len()..].starts_with("src/"))
        };
        notes.extend(files.unread.iter().map(|(name, why)| format!("{name}: {why}")));
        if let Some((name, _)) = files.unread.iter().find(may_count).filter(|_| chosen.is_none()) {
            return Err(Unmarked::Held(two_versions(&first.source.name, name)));
        }
        let counted = versions.counted(chosen).map_err(Unmarked::Held)?;
        let project = Project::new(&files.sources, &versions, counted, &self.reference);
        let marks = mark_project(&project, &self.workshop)?;
        notes.extend(remarks(&project, &versions, &marks));
        Ok(marks)
    }
}

/// The files of `submission`, if it is known to be its student's work.
fn admitted(submission: &Submission, even_a_draft: bool) -> Result<&HandedIn, Unmarked> {
    let files = submission.files.as_ref().map_err(Clone::clone)?;
    let is_draft =
        !submission.people.is_empty() && submission.people.iter().all(|it| it.has_a_draft());
    match &submission.doubt {
        Some(doubt) => Err(Unmarked::Held(doubt.clone())),
        None if is_draft && !even_a_draft => Err(Unmarked::Held(tr!(
            "on Moodle it is a draft, not submitted: to mark it, write `draft` in a column `version` of --adjust"
        ))),
        None => Ok(files),
    }
}

/// Why `files` hold nothing to mark in this `language`, whose files have this `ending`.
fn without_answers(files: &HandedIn, language: &str, ending: &str) -> Unmarked {
    let other = files.others.last().or(files.sources.last().map(|source| &source.name));
    Unmarked::Theirs(match (files.unread.last(), files.code(ending).next(), other) {
        (Some((name, why)), ..) if is_sealed(name) => {
            return Unmarked::Held(format!("{name}: {why}"));
        }
        (Some((name, why)), ..) => format!("{name}: {why}"),
        (_, Some(code), _) => {
            tr!("none of the workbook's functions is in {file}", file = code.name)
        }
        (_, _, Some(other)) => tr!("it has no {language} file (found {other})", language, other),
        _ => tr!("it is empty"),
    })
}
