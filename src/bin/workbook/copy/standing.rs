//! Where a student stands: the verdict of each step, and the step being worked on.
//!
//! After a save the verdicts are *stale*. They still count in the score, but a step is shown only
//! once it has been checked again. The step being worked on is checked first.

use backtracking::support::error::Error;

use super::habits;
use super::snapshot::Snapshot;
use crate::course::{Course, Step};
use crate::reference::Reference;
use crate::runner::{Finding, Verdict, current};
use crate::rustc::{Diagnostic, Failure};
use crate::text_files::Texts;

/// A step, and what is known of it.
pub struct Row<'a> {
    pub step: &'a Step,
    /// What came of its last check.
    pub finding: Option<Finding>,
    is_stale: bool,
}

impl Row<'_> {
    /// That of its last check.
    pub fn verdict(&self) -> Option<Verdict> {
        self.finding.as_ref().map(Finding::verdict)
    }

    pub fn is_passed(&self) -> bool {
        self.verdict() == Some(Verdict::Passed)
    }

    /// Whether its function is written, and fails by its own fault.
    pub fn is_failing(&self) -> bool {
        matches!(self.verdict(), Some(Verdict::Wrong | Verdict::TooSlow | Verdict::Crashed))
    }
}

/// What there is to tell the student.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outlook {
    /// Nothing, until the row of this index is checked.
    Awaiting(usize),
    /// The row of this index is the one to work on.
    WorkOn(usize),
    /// Nothing is left to do.
    Finished,
}

/// The steps of a copy, as they stand.
pub struct Standing<'a> {
    pub course: &'a Course,
    reference: Reference<'a>,
    /// In the order of the course.
    pub rows: Vec<Row<'a>>,
    /// The files at the last save.
    pub snapshot: Snapshot,
    /// Why they do not compile, once that is known.
    pub errors: Vec<Diagnostic>,
    /// The row from which to look for work, once it is known.
    pub focus: Option<usize>,
    /// The row that the last save got passed.
    pub won: Option<usize>,
    /// The function that the last save changed.
    edited: Option<String>,
}

impl<'a> Standing<'a> {
    /// With no step checked yet.
    pub fn new(course: &'a Course, files: Texts) -> Self {
        let steps = course.steps().filter(|step| !step.hidden);
        let rows = steps.map(|step| Row { step, finding: None, is_stale: true }).collect();
        let reference = Reference::new(course);
        let (snapshot, errors) = (Snapshot::new(files, &reference), Vec::new());
        Self { course, reference, rows, snapshot, errors, focus: None, won: None, edited: None }
    }

    /// Takes in a save, with the `files` that it leaves.
    pub fn saved(&mut self, files: Texts) {
        let now = Snapshot::new(files, &self.reference);
        let is_changed = |index: &usize| {
            let function = &self.rows[*index].step.function;
            let old = self.snapshot.functions.get(function).map(|old| &old.text);
            now.functions.get(function).is_some_and(|new| Some(&new.text) != old)
        };
        let changed: Vec<usize> = self.rows_from_the_focus().filter(is_changed).collect();
        let unfinished = changed.iter().copied().find(|&index| !self.rows[index].is_passed());
        self.focus = unfinished.or(self.focus);
        let edited = unfinished.or(changed.first().copied());
        self.edited = edited.map(|index| self.rows[index].step.function.clone());
        (self.snapshot, self.errors, self.won) = (now, Vec::new(), None);
        self.rows.iter_mut().for_each(|row| row.is_stale = true);
    }

    /// The step of this row, and its finding if its function is still blank.
    pub fn to_check(&self, index: usize) -> (&'a Step, Option<Finding>) {
        let step = self.rows[index].step;
        (step, self.snapshot.functions.get(&step.function).and_then(|it| it.to_do.clone()))
    }

    /// Takes in what came of a check. It is an error only if the machine failed.
    pub fn checked(&mut self, index: usize, result: Result<Finding, Failure>) -> Result<(), Error> {
        match result {
            Ok(finding) => self.found(index, finding),
            Err(Failure::Code(errors)) => self.errors = errors,
            Err(Failure::Interrupted) => {}
            Err(Failure::Machine(error)) => return Err(error),
        }
        Ok(())
    }

    fn found(&mut self, index: usize, finding: Finding) {
        let row = &mut self.rows[index];
        let was_passed = row.is_passed();
        (row.finding, row.is_stale) = (Some(finding), false);
        if self.focus == Some(index) && row.is_passed() && !was_passed {
            self.won = Some(index);
        } else if was_passed && !row.is_passed() && self.edited.as_ref() == Some(&row.step.function)
        {
            (self.focus, self.edited) = (Some(index), None);
        }
        if let Some(index) = self.first_with_work().filter(|&index| !self.rows[index].is_stale) {
            self.focus = Some(index);
        }
    }

    /// Moves on to the next step that is not passed.
    pub fn skip(&mut self) {
        let next = self.rows_from_the_focus().skip(1).find(|&index| !self.rows[index].is_passed());
        (self.focus, self.won) = (next.or(self.focus), None);
    }

    /// What there is to tell. For a step that is blocked, the work is on the one that blocks it.
    pub fn outlook(&self) -> Outlook {
        let Some(mut index) = self.first_with_work() else { return Outlook::Finished };
        if let Row { finding: Some(Finding::Blocked(by)), is_stale: false, .. } = &self.rows[index]
        {
            let blocks = |row: &Row| row.step.function == *by && (row.is_stale || !row.is_passed());
            index = self.rows.iter().position(blocks).unwrap_or(index);
        }
        if self.rows[index].is_stale { Outlook::Awaiting(index) } else { Outlook::WorkOn(index) }
    }

    /// The step whose function does not compile, if the first error is in one.
    pub fn culprit(&self) -> Option<&'a Step> {
        let function = self.snapshot.culprit(&self.errors.first()?.place)?;
        let focus = self.focus.map(|index| self.rows[index].step);
        focus.filter(|step| step.function == *function).or(self.course.step(function).ok())
    }

    /// What to say if the first error is on a line with a habit of another language.
    pub fn habit(&self) -> Option<String> {
        let place = &self.errors.first()?.place;
        let text = self.snapshot.files.get(&place.file)?;
        habits::pointer(text.lines().nth(place.line.checked_sub(1)?)?)
    }

    /// The row to check now, if any is stale and the code compiles.
    pub fn next_to_check(&self) -> Option<usize> {
        match self.outlook() {
            _ if !self.errors.is_empty() => None,
            Outlook::Awaiting(index) => Some(index),
            _ => self.rows_from_the_focus().find(|&index| self.rows[index].is_stale),
        }
    }

    /// The points earned and available, once every step has a verdict.
    pub fn score(&self) -> Option<(u32, u32)> {
        self.rows.iter().try_fold((0, 0), |(earned, all), row| {
            let points = row.step.points;
            Some((earned + points * u32::from(row.verdict()? == Verdict::Passed), all + points))
        })
    }

    /// The first row that needs work, or that must be checked before that can be known.
    fn first_with_work(&self) -> Option<usize> {
        let rows = &self.rows;
        let is_edited =
            |row: &Row| row.is_stale && self.edited.as_ref() == Some(&row.step.function);
        let ahead = || match self.focus {
            Some(focus) if rows[focus].is_stale => Some(focus),
            Some(focus) => (focus..rows.len()).find(|&index| !rows[index].is_passed()),
            None => rows.iter().position(|row| row.is_stale || row.is_failing()),
        };
        let anywhere = || {
            let verdicts = rows.iter().filter_map(|row| Some((row.step.points, row.verdict()?)));
            rows.iter()
                .position(|row| row.is_stale)
                .or_else(|| current(&verdicts.collect::<Vec<_>>()))
        };
        rows.iter().position(is_edited).or_else(ahead).or_else(anywhere)
    }

    /// Every index, from the focus round to it again.
    fn rows_from_the_focus(&self) -> impl Iterator<Item = usize> + use<> {
        let focus = self.focus.unwrap_or(0);
        (focus..self.rows.len()).chain(0..focus)
    }
}
