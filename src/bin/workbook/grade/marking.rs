//! Trying a project's steps, in any language, with our functions standing in for failed ones.
//!
//! Ours stand in only for the functions that a step *needs*. Every other blank stays blank.

use std::collections::BTreeMap;

use backtracking::support::error::Result;

use super::project::Project;
use super::sheet::{Disclosure, Mark};
use crate::course::{Course, Folder, Step};
use crate::runner::Finding;
use crate::source::{Item, line_at};

/// A step is tried with at most this many choices of stand-ins.
const MOST_CHOICES: usize = 8;

/// A student's code, built with the steps.
pub trait Build {
    /// Why `step` cannot be run, if it cannot.
    fn errors_of(&self, step: &Step) -> Option<String>;

    /// Whether ours can stand in for `function`.
    fn can_lend(&self, function: &str) -> bool;

    /// What comes of `step` with these `stand_ins`, and which of them were called.
    fn run(&self, step: &Step, stand_ins: &[&str]) -> Result<(Finding, Vec<String>)>;
}

/// The marking of one submission.
pub struct Marking<'a> {
    course: &'a Course,
    pub project: &'a Project<'a>,
    /// The best so far for each step that has been run, by its id.
    marks: BTreeMap<&'a str, Mark>,
    /// Whether it has come to the build that holds hidden steps and a teacher's solutions.
    pub has_secrets: bool,
}

impl<'a> Marking<'a> {
    pub fn new(project: &'a Project<'a>) -> Self {
        Self {
            course: project.reference.course,
            project,
            marks: BTreeMap::new(),
            has_secrets: false,
        }
    }

    /// A mark for each step of the course. One that was never tried is blank.
    pub fn finish(self) -> Vec<Mark> {
        let blank = |step: &Step| self.mark(step, Finding::Blank, Vec::new());
        let mark =
            |step: &Step| self.marks.get(&step.id[..]).cloned().unwrap_or_else(|| blank(step));
        self.course.steps().map(mark).collect()
    }

    /// Whether the solution of `function` is a teacher's. Ours are public.
    pub fn is_secret(&self, function: &str) -> bool {
        let chapter = self.course.step(function).ok().and_then(|step| self.course.chapter_of(step));
        chapter.is_some_and(|chapter| chapter.folder != Folder::Embedded)
    }

    /// Tries `step` with no stand-in.
    pub fn try_as_it_is(&mut self, step: &'a Step, build: &dyn Build) -> Result<()> {
        let (finding, _) = build.run(step, &[])?;
        if finding.is_passed() || !self.marks.contains_key(&step.id[..]) {
            self.marks.insert(&step.id, self.mark(step, finding, Vec::new()));
        }
        Ok(())
    }

    /// Tries these `steps` in order, each with stand-ins for those of its needs that have failed.
    pub fn try_on(&mut self, steps: &[&'a Step], build: &dyn Build) -> Result<()> {
        for &step in steps {
            let best = match build.errors_of(step) {
                None => self.best_with_stand_ins(step, build)?,
                Some(_) if self.marks.contains_key(&step.id[..]) => None,
                Some(errors) => Some(self.mark(step, Finding::NotBuilt(errors), Vec::new())),
            };
            self.marks.extend(best.map(|mark| (&step.id[..], mark)));
        }
        Ok(())
    }

    /// The mark of `step` with the first choice of stand-ins that passes, or else with all of them.
    /// One that has run is not tried again with none.
    fn best_with_stand_ins(&self, step: &'a Step, build: &dyn Build) -> Result<Option<Mark>> {
        let (mut first, has_run) = (None, self.marks.contains_key(&step.id[..]));
        let mut failed = self.failed_needs(step);
        failed.retain(|function| build.can_lend(function));
        for stand_ins in self.choices(failed).into_iter().filter(|it| !(has_run && it.is_empty())) {
            let (finding, called) = build.run(step, &stand_ins)?;
            // If none was called, no other choice can change anything.
            let is_final = finding.is_passed() || called.is_empty();
            if finding.is_passed() || first.is_none() {
                first = Some(self.mark(step, finding, called));
            }
            if is_final {
                break;
            }
        }
        Ok(first)
    }

    /// The sets of stand-ins to try for these `failed` functions, the largest first. A wrong one
    /// may be better left in place: if `suivant` includes (i, j) and its callers count on that,
    /// ours breaks them.
    fn choices(&self, failed: Vec<&'a str>) -> Vec<Vec<&'a str>> {
        let has_run = |function: &&str| {
            let mut marks = self.marks_of(function).peekable();
            let is_unusable =
                |mark: &Mark| matches!(mark.finding, Finding::NotBuilt(_) | Finding::Blank);
            !self.project.is_blank(function) && (marks.peek().is_none() || !marks.any(is_unusable))
        };
        let mut choices = vec![failed];
        let mut done = 0;
        while done < choices.len().min(MOST_CHOICES) {
            for kept in choices[done].clone().into_iter().filter(has_run) {
                let smaller: Vec<&str> =
                    choices[done].iter().copied().filter(|&other| other != kept).collect();
                if !choices.contains(&smaller) {
                    choices.push(smaller);
                }
            }
            done += 1;
        }
        choices.truncate(MOST_CHOICES);
        choices
    }

    /// The functions that `step` needs, that are neither as we gave them nor known to be right, and
    /// that this build may lend.
    pub fn failed_needs(&self, step: &'a Step) -> Vec<&'a str> {
        let is_right = |function: &str| {
            let steps = self.course.steps().filter(|step| step.function == function);
            let mut steps = steps.filter(|step| self.has_secrets || !step.hidden).peekable();
            self.project.has_as_given(function)
                || (steps.peek().is_some() && steps.all(|step| self.is_passed(step)))
        };
        let needs = self.course.needs_of(step).into_iter();
        needs.filter(|it| !is_right(it) && (self.has_secrets || !self.is_secret(it))).collect()
    }

    fn marks_of(&self, function: &str) -> impl Iterator<Item = &Mark> {
        let steps = self.course.steps().filter(move |step| step.function == function);
        steps.filter_map(|step| self.marks.get(&step.id[..]))
    }

    pub fn marks_of_needs(&self, step: &'a Step) -> impl Iterator<Item = &Mark> {
        self.course.needs_of(step).into_iter().flat_map(|function| self.marks_of(function))
    }

    pub fn is_passed(&self, step: &Step) -> bool {
        self.marks.get(&step.id[..]).is_some_and(|mark| mark.finding.is_passed())
    }

    fn mark(&self, step: &Step, finding: Finding, stand_ins: Vec<String>) -> Mark {
        let finding =
            match finding.blank_reached().filter(|&blank| self.course.exercise(blank).is_some()) {
                Some(blank) if blank == step.function => Finding::Blank,
                Some(blank) => Finding::Blocked(blank.into()),
                None => finding,
            };
        let (mut texts, mut lines) = (Vec::new(), Vec::new());
        if let Some(answer) = self.project.answer(&step.function).filter(|it| it.is_written) {
            for Item { range, text, .. } in self.project.with_helpers(answer) {
                let first = line_at(&answer.source.text, range.start);
                lines.extend((first..=first + text.matches('\n').count()).chain([0]));
                texts.push(&text[..]);
            }
        }
        let public = self.marks.get(&step.id[..]).map(|mark| mark.finding.clone());
        let disclosure = match finding {
            Finding::Ran(_) | Finding::NotBuilt(_) | Finding::Blocked(_) if self.has_secrets => {
                Disclosure::Verdict(public.filter(|it| matches!(it, Finding::Ran(_))))
            }
            _ => Disclosure::Whole,
        };
        let code = (!texts.is_empty()).then(|| texts.join("\n\n"));
        Mark { id: step.id.clone(), finding, disclosure, code, lines, stand_ins }
    }
}
