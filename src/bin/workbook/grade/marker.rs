//! From a submission to its sheet: which version of it counts, and whether it can be marked at all.

use std::time::Instant;

use backtracking::support::language::tr;

use super::handed_in::HandedIn;
use super::in_rust;
use super::project::Project;
use super::remarks::remarks;
use super::sheet::{Mark, Sheet};
use super::submission::Submission;
use super::unmarked::Unmarked;
use super::version::{Versions, two_versions};
use crate::c::{self, Compiler};
use crate::course::{Chapter, Code};
use crate::reference::Reference;
use crate::workshop::Workshop;

/// The `version` by which a teacher accepts what Moodle holds as a draft.
pub const DRAFT: &str = "draft";
/// So many unused versions of a submission are tried. One more holds its row.
const MOST_VERSIONS: usize = 8;

/// Marks submissions on the chapters of a course.
pub struct Marker<'a> {
    pub reference: Reference<'a>,
    pub builder: Builder,
}

/// What builds the students' code.
pub enum Builder {
    Rust(Workshop),
    C(Compiler),
}

impl Marker<'_> {
    /// Marks the versions that the teacher has `chosen`, if any. Whatever goes wrong ends on the
    /// sheet: one submission never stops the class.
    pub fn mark(&self, submission: &Submission, chosen: &[&str]) -> Sheet {
        let (start, mut remarks) = (Instant::now(), Vec::new());
        remarks.extend(submission.is_late.then(|| tr!("late")));
        let version = chosen.iter().copied().find(|&version| version != DRAFT);
        let marks = admitted(submission, version.is_some(), chosen.contains(&DRAFT))
            .and_then(|files| self.mark_files(files, version, &mut remarks));
        Sheet { student: submission.student.clone(), marks, remarks, time: start.elapsed() }
    }

    /// The sheet of these `files`, which are a student's own.
    pub fn mark_as_it_is(&self, files: &HandedIn) -> Sheet {
        let mut remarks = Vec::new();
        let marks = self.mark_files(files, None, &mut remarks);
        Sheet { student: String::new(), marks, remarks, time: Default::default() }
    }

    fn mark_files(
        &self,
        files: &HandedIn,
        chosen: Option<&str>,
        notes: &mut Vec<String>,
    ) -> Result<Vec<Mark>, Unmarked> {
        let (course, mut versions) =
            (self.reference.course, Versions::new(&files.sources, &self.reference));
        // The exact cover project in C is a whole program, whose functions are its own affair.
        let has_a_program = course.chapters().any(Chapter::is_a_whole_program);
        let program = if has_a_program {
            c::marking::files_of_the_project(&files.sources, chosen)?
        } else {
            Vec::new()
        };
        versions.all.retain(|answer| !program.iter().any(|file| answer.is_in(file)));
        let first = versions.all.first().map(|answer| answer.source).or(program.first().copied());
        let first = first.ok_or_else(|| without_answers(files, course.code))?;
        // What cannot be read may be the version that counts, unless a project leaves it unused.
        let may_count = |(name, _): &&(String, Unmarked)| {
            versions.project_around(name).is_none_or(|root| name[root.len()..].starts_with("src/"))
        };
        notes.extend(files.unread.iter().map(|(name, why)| format!("{name}: {}", why.reason())));
        let is_blank = versions.all.iter().all(|it| !it.is_written) && program.is_empty();
        let is_wanted = |(name, _): &&(String, Unmarked)| chosen.map_or(is_blank, |it| it == name);
        if let Some((name, _)) = files.unread.iter().find(is_wanted) {
            return Err(Unmarked::Held(tr!("{name} cannot be read", name)));
        } else if let (Some((name, _)), None) = (files.unread.iter().find(may_count), chosen) {
            return Err(Unmarked::Held(two_versions(&first.name, name)));
        }
        let counted = versions
            .counted(chosen.filter(|_| !versions.all.is_empty()))
            .map_err(Unmarked::Held)?;
        let project = Project::new(&files.sources, &versions, counted, &self.reference);
        let marks = match &self.builder {
            Builder::Rust(workshop) => in_rust::mark(&project, workshop)?,
            Builder::C(compiler) => {
                c::marking::mark(&project, &files.sources, &program, compiler, notes)?
            }
        };
        notes.extend(remarks(&project, &versions, &marks));
        if chosen.is_none() {
            self.try_other_versions(files, &project, &versions, &marks)?;
        }
        Ok(marks)
    }

    /// A file that `project` does not use may be a backup, or a last correction. Its name cannot
    /// tell which, so it is marked too: if it passes a step that the project fails, or cannot be
    /// tried, the row is held.
    fn try_other_versions(
        &self,
        files: &HandedIn,
        project: &Project,
        versions: &Versions,
        marks: &[Mark],
    ) -> Result<(), Unmarked> {
        let failed = marks.iter().filter(|mark| !mark.finding.is_passed());
        let failed = Vec::from_iter(failed.flat_map(|mark| self.reference.course.step(&mark.id)));
        let sealed = files.unread.iter().find(|(_, why)| matches!(why, Unmarked::Held(_)));
        if let (Some((name, _)), Some(own), [_, ..]) =
            (sealed, project.answers.first(), &failed[..])
        {
            return Err(Unmarked::Held(two_versions(&own.source.name, name)));
        }
        let mut tried = Vec::new();
        for other in versions.all.iter().filter(|it| it.is_written) {
            let own = project.answer(other.function()).filter(|own| !own.is_in(other.source));
            let may_gain = failed.iter().any(|step| step.function == other.function());
            let Some(own) = own.filter(|_| may_gain && !tried.contains(&&other.source.text)) else {
                continue;
            };
            tried.push(&other.source.text);
            let gains =
                |mark: &Mark| mark.finding.is_passed() && failed.iter().any(|it| it.id == mark.id);
            let its_marks = || self.mark_files(files, Some(&other.source.name), &mut Vec::new());
            if tried.len() > MOST_VERSIONS || its_marks()?.iter().any(gains) {
                return Err(Unmarked::Held(two_versions(&own.source.name, &other.source.name)));
            }
        }
        Ok(())
    }
}

/// The files of `submission`, if it is known to be its student's work.
fn admitted(
    submission: &Submission,
    has_a_version: bool,
    even_a_draft: bool,
) -> Result<&HandedIn, Unmarked> {
    let Submission { people, files, doubt, ambiguity, .. } = submission;
    let is_settled = has_a_version && files.is_ok();
    if let Some(why) = doubt.as_ref().or(ambiguity.as_ref().filter(|_| !is_settled)) {
        return Err(Unmarked::Held(why.clone()));
    }
    let files = files.as_ref().map_err(Clone::clone)?;
    if !even_a_draft && !people.is_empty() && people.iter().all(|it| it.has_a_draft()) {
        return Err(Unmarked::Held(tr!(
            "on Moodle it is a draft, not submitted: to mark it, write `draft` in a column `version` of --adjust"
        )));
    }
    Ok(files)
}

/// Why `files` hold nothing to mark in this `code`.
fn without_answers(files: &HandedIn, code: Code) -> Unmarked {
    let (language, ending) = (code.name(), code.ending());
    if code == Code::Rust
        && files.code(ending).next().is_none()
        && files.code(".c").next().is_some()
    {
        return Unmarked::Held(tr!("it is in C: mark it apart, with --code c"));
    }
    let other = files.others.last().or(files.sources.last().map(|source| &source.name));
    Unmarked::Theirs(match (files.unread.last(), files.code(ending).next(), other) {
        (Some((name, Unmarked::Held(why))), ..) => {
            return Unmarked::Held(format!("{name}: {why}"));
        }
        (Some((name, why)), ..) => format!("{name}: {}", why.reason()),
        (_, Some(code), _) => {
            tr!("none of the workbook's functions is in {file}", file = code.name)
        }
        (_, _, Some(other)) => tr!("it has no {language} file (found {other})", language, other),
        _ => tr!("it is empty"),
    })
}
