//! A class's points: what the steps gave, as the teacher adjusted and scaled it.
//!
//! Every output takes its figures from here, so all of them agree.

use std::cmp::Reverse;
use std::fmt::{self, Display};

use super::adjust::Adjustments;
use super::sheet::{Mark, Sheet};
use crate::course::Step;
use crate::runner::Verdict;

/// The steps that were marked, each student's sheet, and the teacher's say.
pub struct Marks<'a> {
    /// In order.
    pub steps: Vec<&'a Step>,
    /// In the order of the submissions.
    pub sheets: Vec<Sheet>,
    /// The teacher's own points and comments.
    pub adjustments: Adjustments,
    /// What the full marks are scaled to.
    pub out_of: Option<f64>,
}

/// Points, which show with two decimals at most: `6`, `2.5`, `0.67`.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub struct Points(pub f64);

impl Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(format!("{:.2}", self.0).trim_end_matches('0').trim_end_matches('.'))
    }
}

/// Those who did not pass a step, each with the index of their sheet.
pub type Failures<'a> = Vec<(usize, &'a Mark)>;

impl Marks<'_> {
    fn total(&self) -> f64 {
        self.steps.iter().map(|step| f64::from(step.points)).sum()
    }

    fn scaled(&self, points: f64) -> Points {
        Points(self.out_of.map_or(points, |out_of| points * out_of / self.total().max(1.0)))
    }

    /// The best possible score.
    pub fn max(&self) -> Points {
        self.scaled(self.total())
    }

    /// The most that `step` can earn.
    pub fn worth(&self, step: &Step) -> Points {
        self.scaled(step.points.into())
    }

    fn unscaled(&self, sheet: &Sheet, step: &Step) -> f64 {
        self.adjustments.points(&sheet.student, Some(step)).unwrap_or(sheet.points(step).into())
    }

    /// What `sheet` earns at `step`.
    pub fn earned(&self, sheet: &Sheet, step: &Step) -> Points {
        self.scaled(self.unscaled(sheet, step))
    }

    /// `None` after a fault of ours, which must never read as a 0.
    pub fn score(&self, sheet: &Sheet) -> Option<Points> {
        let sum = || self.steps.iter().map(|step| self.unscaled(sheet, step)).sum();
        let set = self.adjustments.points(&sheet.student, None).map(|it| it.min(self.total()));
        set.or_else(|| (!sheet.is_our_fault()).then(sum)).map(|points| self.scaled(points))
    }

    /// The score, unless it is only the 0 of a submission that could not be read.
    pub fn marked_score(&self, sheet: &Sheet) -> Option<Points> {
        self.score(sheet).filter(|_| sheet.marks.is_ok() || !self.adjusted(sheet).is_empty())
    }

    /// Whether the teacher set the points of this step, or of the whole work.
    pub fn is_adjusted(&self, sheet: &Sheet, step: Option<&Step>) -> bool {
        self.adjustments.points(&sheet.student, step).is_some()
    }

    fn adjusted(&self, sheet: &Sheet) -> Vec<String> {
        let steps = self.steps.iter().filter(|step| self.is_adjusted(sheet, Some(step)));
        let whole = self.is_adjusted(sheet, None).then(|| "the score".into());
        steps.map(|step| format!("{} {}", step.id, step.function)).chain(whole).collect()
    }

    /// What the teacher should know of a sheet, their own changes included.
    pub fn note(&self, sheet: &Sheet) -> String {
        match (sheet.note(), self.adjusted(sheet).join(", ")) {
            (note, adjusted) if adjusted.is_empty() => note,
            (note, adjusted) if note.is_empty() => format!("adjusted: {adjusted}"),
            (note, adjusted) => format!("{note}; adjusted: {adjusted}"),
        }
    }

    /// How many submissions the steps were run on.
    pub fn marked(&self) -> usize {
        self.sheets.iter().filter(|sheet| sheet.marks.is_ok()).count()
    }

    /// The steps that somebody did not pass. One that many got wrong says more than one that many
    /// never reached, and comes first.
    pub fn failed_most(&self) -> Vec<(&Step, Failures<'_>)> {
        let failures = |step: &Step| -> Failures {
            let marks = self.sheets.iter().map(|sheet| sheet.mark(step)).enumerate();
            let marks = marks.filter_map(|(index, mark)| Some((index, mark?)));
            marks.filter(|(_, mark)| !mark.finding.is_passed()).collect()
        };
        let mut steps: Vec<_> = self.steps.iter().map(|&step| (step, failures(step))).collect();
        steps.retain(|(_, failures)| !failures.is_empty());
        steps.sort_by_cached_key(|(_, failures)| {
            let tried = failures.iter().filter(|(_, mark)| mark.finding.verdict() != Verdict::ToDo);
            Reverse((tried.count(), failures.len()))
        });
        steps
    }
}
