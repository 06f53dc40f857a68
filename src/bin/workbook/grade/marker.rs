//! How a mark is made.
//!
//! 1. The student's files are built whole and as they are, with our steps. What passes is earned.
//! 2. For the steps left, or if that does not build, a `mended` build leaves out what does not
//!    compile, and our functions stand in for failed ones. This can only add points.
//! 3. Ours stand in only for the functions that a step *needs*. Every other blank stays blank.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Instant;

use super::mended::Mended;
use super::origin;
use super::piece::STAND_INS;
use super::project::Project;
use super::reference::Reference;
use super::remarks::{ignored_chapters, remarks};
use super::sheet::{Mark, Sheet};
use super::submissions::Submission;
use super::unmarked::Unmarked;
use crate::course::{Chapter, Course, Step};
use crate::layout::{self, Audience};
use crate::runner::supervisor::{Ending, Outcome, Place};
use crate::runner::{Finding, Verdict};
use crate::text_files::Texts;
use crate::workshop::{Steps, Workshop};
use backtracking::support::error::{Error, Result};
use backtracking::support::language::tr;
use backtracking::support::scratch::Scratch;

/// A step is tried with at most this many choices of stand-ins.
const MOST_CHOICES: usize = 8;

/// Marks submissions on the chapters of a course.
pub struct Marker<'a> {
    reference: Reference<'a>,
    workshop: Workshop,
    scratch: &'a Scratch,
}

impl<'a> Marker<'a> {
    /// With a `seed`, the steps try other random inputs than those that students hold.
    pub fn new(course: &'a Course, seed: Option<u64>, scratch: &'a Scratch) -> Result<Self> {
        let workshop = Workshop::open(course, seed, scratch)?;
        Ok(Self { reference: Reference::new(course), workshop, scratch })
    }

    /// Whatever goes wrong ends on the sheet: one submission never stops the class.
    pub fn mark(&self, submission: &Submission) -> Sheet {
        let start = Instant::now();
        let mut sheet = Sheet {
            student: submission.student.clone(),
            marks: Ok(Vec::new()),
            remarks: Vec::new(),
            chapters: Vec::new(),
            ignored: Vec::new(),
            time: start.elapsed(),
        };
        sheet.marks = self.fill(&mut sheet, submission);
        Sheet { time: start.elapsed(), ..sheet }
    }

    fn fill(
        &self,
        sheet: &mut Sheet,
        submission: &Submission,
    ) -> std::result::Result<Vec<Mark>, Unmarked> {
        let unpacked = Scratch::inside(self.scratch.path())?;
        let sources = submission.sources(&unpacked, &mut sheet.remarks)?;
        let project = Project::new(&sources, &self.reference).ok_or_else(|| {
            let file = sources.first().map_or("", |source| &source.name);
            Unmarked::Theirs(tr!("none of the workbook's functions is in {file}", file))
        })?;
        let course = self.reference.course;
        sheet.remarks.extend(origin::doubt(&sources, course));
        let handed_in = course.known.iter().filter(|chapter| project.has_chapter(chapter));
        sheet.chapters = handed_in.map(|chapter| chapter.name.clone()).collect();
        sheet.ignored = ignored_chapters(&project);

        let marking =
            Marking { course, workshop: &self.workshop, project: &project, marks: BTreeMap::new() };
        let marks = marking.run()?;
        let is_broken = |(_, mark): &(&Step, &Mark)| matches!(mark.finding, Finding::NotBuilt(_));
        let mut broken: Vec<&str> = course
            .steps()
            .zip(&marks)
            .filter(is_broken)
            .map(|(step, _)| &step.function[..])
            .collect();
        broken.dedup();
        if !broken.is_empty() {
            sheet.remarks.push(tr!("does not compile: {functions}", functions = broken.join(", ")));
        }
        sheet.remarks.extend(remarks(&project));
        Ok(marks)
    }
}

/// The marking of one submission.
struct Marking<'a> {
    course: &'a Course,
    workshop: &'a Workshop,
    project: &'a Project<'a>,
    /// The best so far for each step that has been run, by its id.
    marks: BTreeMap<&'a str, Mark>,
}

impl<'a> Marking<'a> {
    fn run(mut self) -> Result<Vec<Mark>> {
        let written: Vec<&Step> =
            self.course.steps().filter(|step| !self.project.is_blank(&step.function)).collect();
        let as_it_is = match written[..] {
            [] => None,
            _ => self.workshop.build(&self.project.texts(), &self.files_of(&written))?.ok(),
        };
        let postponed = match &as_it_is {
            Some(steps) => self.try_all_as_it_is(steps, &written)?,
            None => Vec::new(),
        };

        let could_gain = |step: &&Step| {
            !self.is_passed(step) && (as_it_is.is_none() || !self.failed_needs(step).is_empty())
        };
        let left: Vec<&Step> = written.iter().copied().filter(could_gain).collect();
        if !left.is_empty() {
            self.follow_through(&left, as_it_is.is_some())?;
        }

        for step in postponed {
            if let Some(steps) = as_it_is.as_ref().filter(|_| !self.is_passed(step)) {
                self.try_as_it_is(steps, step)?;
            }
        }
        let blank = |step: &Step| self.mark(step, Finding::Blank, &[]);
        let mark =
            |step: &Step| self.marks.get(&step.id[..]).cloned().unwrap_or_else(|| blank(step));
        Ok(self.course.steps().map(mark).collect())
    }

    /// The files of the chapters that `steps` are in.
    fn files_of(&self, steps: &[&Step]) -> Texts {
        let has_one = |chapter: &&Chapter| {
            chapter.steps.iter().any(|own| steps.iter().any(|step| step.id == own.id))
        };
        layout::steps(self.course.chapters().filter(has_one), Audience::Teacher)
    }

    /// Tries the `written` steps, and gives those that it postpones. A step on top of an endless
    /// function would only wait for its limit too, so its turn comes after the mended build's.
    fn try_all_as_it_is(&mut self, steps: &Steps, written: &[&'a Step]) -> Result<Vec<&'a Step>> {
        let mut postponed = Vec::new();
        for &step in written {
            if self.marks_of_needs(step).any(|mark| mark.finding.verdict() == Verdict::TooSlow) {
                postponed.push(step);
            } else {
                self.try_as_it_is(steps, step)?;
            }
        }
        Ok(postponed)
    }

    fn try_as_it_is(&mut self, steps: &Steps, step: &'a Step) -> Result<()> {
        let finding =
            relocated(steps.run(&step.id, (STAND_INS, ""))?, |place| self.own_name(place));
        if finding.is_passed() || !self.marks.contains_key(&step.id[..]) {
            self.marks.insert(&step.id, self.mark(step, finding, &[]));
        }
        Ok(())
    }

    /// Tries the steps that are `left` on a mended build.
    fn follow_through(&mut self, left: &[&'a Step], builds: bool) -> Result<()> {
        let lent: BTreeSet<&str> = left.iter().flat_map(|step| self.failed_needs(step)).collect();
        let mut mended = Mended::new(self.project, &lent, builds);
        let steps = match mended.build(self.workshop, &self.files_of(left))? {
            Ok(steps) => steps,
            Err(_) if builds => return Ok(()),
            Err(complaints) => {
                let message = &complaints[0].message;
                return Err(Error::new(tr!(
                    "it does not build, even without its answers: {message}",
                    message
                )));
            }
        };
        for &step in left {
            let home = self.course.exercise(&step.function).map_or("", |exercise| &exercise.place);
            let best = match mended.errors_of(&step.function, home) {
                Some(_) if builds => None,
                Some(errors) => Some(self.mark(step, Finding::NotBuilt(errors), &[])),
                None => self.best_with_stand_ins(step, &steps, &mended, builds)?,
            };
            self.marks.extend(best.map(|mark| (&step.id[..], mark)));
        }
        Ok(())
    }

    /// The mark of `step` with the first choice of stand-ins that passes, or else with all of them.
    fn best_with_stand_ins(
        &self,
        step: &'a Step,
        steps: &Steps,
        mended: &Mended,
        builds: bool,
    ) -> Result<Option<Mark>> {
        let mut first = None;
        let mut failed = self.failed_needs(step);
        failed.retain(|function| mended.can_lend(function));
        for stand_ins in self.choices(failed).into_iter().filter(|it| !(builds && it.is_empty())) {
            let finding = steps.run(&step.id, (STAND_INS, &stand_ins.join(" ")))?;
            let finding = relocated(finding, |place| mended.origin(place).or(self.own_name(place)));
            let mark = self.mark(step, finding, &stand_ins);
            if mark.finding.is_passed() {
                return Ok(Some(mark));
            }
            first.get_or_insert(mark);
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

    /// The functions that `step` needs, and that are neither as we gave them nor known to be right.
    fn failed_needs(&self, step: &'a Step) -> Vec<&'a str> {
        let is_right = |function: &str| {
            let mut steps = self.course.steps().filter(|step| step.function == function).peekable();
            self.project.has_as_given(function)
                || (steps.peek().is_some() && steps.all(|step| self.is_passed(step)))
        };
        self.course.needs_of(step).into_iter().filter(|function| !is_right(function)).collect()
    }

    fn marks_of(&self, function: &str) -> impl Iterator<Item = &Mark> {
        let steps = self.course.steps().filter(move |step| step.function == function);
        steps.filter_map(|step| self.marks.get(&step.id[..]))
    }

    fn marks_of_needs(&self, step: &'a Step) -> impl Iterator<Item = &Mark> {
        self.course.needs_of(step).into_iter().flat_map(|function| self.marks_of(function))
    }

    fn is_passed(&self, step: &Step) -> bool {
        self.marks.get(&step.id[..]).is_some_and(|mark| mark.finding.is_passed())
    }

    /// A line of the library, under the name that the student gave its file.
    fn own_name(&self, place: &Place) -> Option<Place> {
        Some(Place { file: self.project.files.get(&place.file)?.name.clone(), line: place.line })
    }

    fn mark(&self, step: &Step, finding: Finding, stand_ins: &[&str]) -> Mark {
        let finding =
            match finding.blank_reached().filter(|&blank| self.course.exercise(blank).is_some()) {
                Some(blank) if blank == step.function => Finding::Blank,
                Some(blank) => Finding::Blocked(blank.into()),
                None => finding,
            };
        let answer = self.project.answer(&step.function).filter(|answer| answer.is_written);
        Mark {
            id: step.id.clone(),
            finding,
            code: answer.map(|answer| self.project.work_in(answer)),
            stand_ins: stand_ins.iter().map(|&function| function.into()).collect(),
        }
    }
}

/// `finding`, with the place of its panic as `origin` tells it.
fn relocated(mut finding: Finding, origin: impl Fn(&Place) -> Option<Place>) -> Finding {
    if let Finding::Ran(Outcome { ending: Ending::Panicked(_, place), .. }) = &mut finding {
        *place = origin(place).unwrap_or(place.clone());
    }
    finding
}
