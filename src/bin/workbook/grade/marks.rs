//! A class's points: what the steps gave, as the teacher adjusted and scaled it.
//!
//! Every output takes its figures from here, so all of them agree.

use std::cmp::Reverse;
use std::fmt::{self, Display};

use backtracking::support::language::tr;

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

/// `points` as text; empty if they are not known.
pub fn shown(points: Option<Points>) -> String {
    points.map_or(String::new(), |points| points.to_string())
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

    /// `None` for what only the teacher can mark, and has not yet.
    fn unscaled(&self, sheet: &Sheet, step: &Step) -> Option<f64> {
        let is_known =
            sheet.mark(step).is_some() || (sheet.marks.is_err() && !step.is_a_question());
        let ours = (sheet.has_points() && is_known).then(|| sheet.points(step).into());
        let points = self.adjustments.points(&sheet.student, Some(step)).or(ours)?;
        Some(points + self.adjustments.bonus(&sheet.student, Some(step)))
    }

    /// What `sheet` earns at `step`, if that is known.
    pub fn earned(&self, sheet: &Sheet, step: &Step) -> Option<Points> {
        self.unscaled(sheet, step).map(|points| self.scaled(points))
    }

    /// `None` for a row that is held or absent, which must never read as a 0.
    pub fn score(&self, sheet: &Sheet) -> Option<Points> {
        let sum = || self.steps.iter().map(|step| self.unscaled(sheet, step)).sum();
        let points = self.adjustments.points(&sheet.student, None).or_else(sum)?;
        let bonus = self.adjustments.bonus(&sheet.student, None);
        Some(self.scaled((points + bonus).clamp(0.0, self.total())))
    }

    /// Whether its score waits for the teacher.
    pub fn is_held(&self, sheet: &Sheet) -> bool {
        self.score(sheet).is_none() && !sheet.is_absent()
    }

    /// The score, unless it is only the 0 of a submission that could not be read.
    pub fn marked_score(&self, sheet: &Sheet) -> Option<Points> {
        self.score(sheet).filter(|_| sheet.marks.is_ok() || !self.adjusted(sheet).is_empty())
    }

    /// Whether the teacher set the points of this step, or of the whole work.
    pub fn is_adjusted(&self, sheet: &Sheet, step: Option<&Step>) -> bool {
        self.adjustments.points(&sheet.student, step).is_some()
    }

    /// What the teacher adds to this step or to the whole work, with its sign, unless it is 0.
    pub fn bonus(&self, sheet: &Sheet, step: Option<&Step>) -> Option<String> {
        let bonus = self.scaled(self.adjustments.bonus(&sheet.student, step));
        (bonus.0 != 0.0).then(|| format!("{}{bonus}", if bonus.0 > 0.0 { "+" } else { "" }))
    }

    fn adjusted(&self, sheet: &Sheet) -> Vec<String> {
        let change = |step: Option<&Step>| {
            let name = step.map_or(tr!("the score"), |it| format!("{} {}", it.id, it.function));
            match self.bonus(sheet, step) {
                Some(bonus) => Some(format!("{name} {bonus}")),
                None => self.is_adjusted(sheet, step).then_some(name),
            }
        };
        self.steps.iter().copied().map(Some).chain([None]).filter_map(change).collect()
    }

    /// What the teacher should know of a sheet, their own changes included.
    pub fn note(&self, sheet: &Sheet) -> String {
        let (mut notes, adjusted) = (sheet.notes(), self.adjusted(sheet).join(", "));
        if !sheet.has_points() && self.score(sheet).is_some() {
            // The teacher's score has settled it.
            notes.remove(0);
        }
        let waiting = self.steps.iter().find(|step| self.unscaled(sheet, step).is_none());
        if let Some(Step { function, .. }) =
            waiting.filter(|_| sheet.has_points() && self.is_held(sheet))
        {
            notes.insert(
                0,
                tr!("held: `{function}` is for you to mark: give its points in --adjust", function),
            );
        }
        notes.extend((!adjusted.is_empty()).then(|| tr!("adjusted: {adjusted}", adjusted)));
        notes.join("; ")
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
