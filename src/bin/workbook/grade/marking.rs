//! How a project earns its marks.
//!
//! 1. The student's files are built whole and as they are, with our steps. What passes is earned.
//! 2. For the steps left, or if that does not build, a `mended` build leaves out what does not
//!    compile, and our functions stand in for failed ones. This can only add points.
//! 3. Ours stand in only for the functions that a step *needs*. Every other blank stays blank.
//! 4. *Secrets* come last, in a build of their own: the hidden steps, and a teacher's solutions as
//!    stand-ins. Of that build a student learns the verdicts only.

use std::collections::{BTreeMap, BTreeSet};

use backtracking::support::error::{Error, Result};
use backtracking::support::language::tr;

use super::mended::Mended;
use super::piece::STAND_INS;
use super::project::Project;
use super::sheet::{Disclosure, Mark};
use crate::course::{Chapter, Course, Folder, Step};
use crate::layout::{self, Audience};
use crate::runner::supervisor::{Ending, Outcome, Place};
use crate::runner::{Finding, Verdict};
use crate::source::{Item, line_at};
use crate::text_files::Texts;
use crate::workshop::{Sources, Steps, Workshop};

/// A step is tried with at most this many choices of stand-ins.
const MOST_CHOICES: usize = 8;

/// A mark for each step of the course.
pub fn mark_project(project: &Project, workshop: &Workshop) -> Result<Vec<Mark>> {
    let course = project.reference.course;
    Marking { course, workshop, project, marks: BTreeMap::new(), has_secrets: false }.run()
}

/// The marking of one submission.
struct Marking<'a> {
    course: &'a Course,
    workshop: &'a Workshop,
    project: &'a Project<'a>,
    /// The best so far for each step that has been run, by its id.
    marks: BTreeMap<&'a str, Mark>,
    /// Whether it has come to the build that holds them.
    has_secrets: bool,
}

impl<'a> Marking<'a> {
    fn run(mut self) -> Result<Vec<Mark>> {
        let written = self.course.steps().filter(|step| !self.project.is_blank(&step.function));
        let (hidden, visible): (Vec<&Step>, Vec<&Step>) = written.partition(|step| step.hidden);
        let (library, steps, binaries) =
            (&self.project.texts(), &self.files_of(&visible), &Texts::new());
        let as_it_is = match visible[..] {
            [] => None,
            _ => {
                self.workshop.build(Sources { library, steps, binaries, has_secrets: false })?.ok()
            }
        };
        let postponed = match &as_it_is {
            Some(steps) => self.try_all_as_it_is(steps, &visible)?,
            None => Vec::new(),
        };

        let mut mended = Mended::new(self.project, as_it_is.is_some());
        let could_gain = |step: &&Step| {
            !self.is_passed(step) && (as_it_is.is_none() || !self.failed_needs(step).is_empty())
        };
        self.follow_through(visible.iter().copied().filter(could_gain).collect(), &mut mended)?;
        for step in postponed {
            if let Some(steps) = as_it_is.as_ref().filter(|_| !self.is_passed(step)) {
                self.try_as_it_is(steps, step)?;
            }
        }

        self.has_secrets = true;
        let could_gain = |step: &&Step| {
            !self.is_passed(step) && self.failed_needs(step).iter().any(|it| self.is_secret(it))
        };
        let left = hidden.into_iter().chain(visible.into_iter().filter(could_gain)).collect();
        let hushed = |_| Error::new(tr!("the build of the hidden steps failed"));
        self.follow_through(left, &mut mended).map_err(hushed)?;

        let blank = |step: &Step| self.mark(step, Finding::Blank, Vec::new());
        let mark =
            |step: &Step| self.marks.get(&step.id[..]).cloned().unwrap_or_else(|| blank(step));
        Ok(self.course.steps().map(mark).collect())
    }

    /// Whether the solution of `function` is a teacher's. Ours are public.
    fn is_secret(&self, function: &str) -> bool {
        let chapter = self.course.step(function).ok().and_then(|step| self.course.chapter_of(step));
        chapter.is_some_and(|chapter| chapter.folder != Folder::Embedded)
    }

    /// The files of the chapters that `steps` are in.
    fn files_of(&self, steps: &[&Step]) -> Texts {
        let has_one = |chapter: &&Chapter| {
            chapter.steps.iter().any(|own| steps.iter().any(|step| step.id == own.id))
        };
        let audience = if self.has_secrets { Audience::Teacher } else { Audience::Student(None) };
        layout::steps(self.course.chapters().filter(has_one), audience)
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
        let finding = relocated(steps.run(&step.id, (STAND_INS, ""))?.0, |it| self.own_name(it));
        if finding.is_passed() || !self.marks.contains_key(&step.id[..]) {
            self.marks.insert(&step.id, self.mark(step, finding, Vec::new()));
        }
        Ok(())
    }

    /// Tries the steps that are `left` on a mended build.
    fn follow_through(&mut self, left: Vec<&'a Step>, mended: &mut Mended<'a>) -> Result<()> {
        if left.is_empty() {
            return Ok(());
        }
        let lent: BTreeSet<&str> = left.iter().flat_map(|step| self.failed_needs(step)).collect();
        mended.lend(&lent);
        let steps = mended.build(self.workshop, self.files_of(&left), self.has_secrets)?;
        for step in left {
            let errors = mended.errors_of(&step.function, self.project.reference.place_of(step));
            let has_run = self.marks.contains_key(&step.id[..]);
            let best = match (&steps, errors) {
                (Ok(steps), None) => self.best_with_stand_ins(step, steps, mended, has_run)?,
                _ if has_run || (mended.builds && !step.hidden) => None,
                (_, Some(errors)) => Some(self.mark(step, Finding::NotBuilt(errors), Vec::new())),
                (Err(errors), None) if step.hidden => {
                    Some(self.mark(step, Finding::NotBuilt(errors[0].message.clone()), Vec::new()))
                }
                (Err(errors), None) => {
                    let message = &errors[0].message;
                    return Err(Error::new(tr!(
                        "it does not build, even without its answers: {message}",
                        message
                    )));
                }
            };
            self.marks.extend(best.map(|mark| (&step.id[..], mark)));
        }
        Ok(())
    }

    /// The mark of `step` with the first choice of stand-ins that passes, or else with all of them.
    /// One that `has_run` is not tried again with none.
    fn best_with_stand_ins(
        &self,
        step: &'a Step,
        steps: &Steps,
        mended: &Mended,
        has_run: bool,
    ) -> Result<Option<Mark>> {
        let mut first = None;
        let mut failed = self.failed_needs(step);
        failed.retain(|function| mended.can_lend(function));
        for stand_ins in self.choices(failed).into_iter().filter(|it| !(has_run && it.is_empty())) {
            let (finding, called) = steps.run(&step.id, (STAND_INS, &stand_ins.join(" ")))?;
            let finding = relocated(finding, |place| mended.origin(place).or(self.own_name(place)));
            // If none was called, no other choice can change anything.
            let is_final = finding.is_passed() || called.is_empty();
            let mark = self.mark(step, finding, called);
            if mark.finding.is_passed() || first.is_none() {
                first = Some(mark);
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
    fn failed_needs(&self, step: &'a Step) -> Vec<&'a str> {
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

    fn mark(&self, step: &Step, finding: Finding, stand_ins: Vec<String>) -> Mark {
        let finding =
            match finding.blank_reached().filter(|&blank| self.course.exercise(blank).is_some()) {
                Some(blank) if blank == step.function => Finding::Blank,
                Some(blank) => Finding::Blocked(blank.into()),
                None => finding,
            };
        let (mut texts, mut lines) = (Vec::new(), Vec::new());
        if let Some(answer) = self.project.answer(&step.function).filter(|it| it.is_written) {
            for Item { range, .. } in self.project.with_helpers(answer) {
                let (text, first) =
                    (&answer.source.text[range.clone()], line_at(&answer.source.text, range.start));
                lines.extend((first..=first + text.matches('\n').count()).chain([0]));
                texts.push(text);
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

/// `finding`, with the place of its panic as `origin` tells it.
fn relocated(mut finding: Finding, origin: impl Fn(&Place) -> Option<Place>) -> Finding {
    if let Finding::Ran(Outcome { ending: Ending::Panicked(_, place), .. }) = &mut finding {
        *place = origin(place).unwrap_or(place.clone());
    }
    finding
}
