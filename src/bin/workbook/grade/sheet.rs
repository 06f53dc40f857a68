//! One student's marks.

use std::time::Duration;

use super::unmarked::Unmarked;
use crate::course::Step;
use crate::runner::Finding;
use backtracking::support::language::tr;

/// What marking says of one step.
#[derive(Clone, Debug)]
pub struct Mark {
    /// The step.
    pub id: String,
    /// Its verdict, the failing input and the mistake.
    pub finding: Finding,
    /// The student's function and its helpers, if it is written and could be found.
    pub code: Option<String>,
    /// The functions for which ours stood in.
    pub stand_ins: Vec<String>,
}

/// One student's marks.
#[derive(Clone, Debug)]
pub struct Sheet {
    /// Their name.
    pub student: String,
    /// One for each step, in order; or why there are none.
    pub marks: Result<Vec<Mark>, Unmarked>,
    /// What the teacher should know of the submission.
    pub remarks: Vec<String>,
    /// The chapters whose files it has, even with all their blanks.
    pub chapters: Vec<String>,
    /// The chapters that it answers, and that are not being marked.
    pub ignored: Vec<String>,
    /// How long it took to mark.
    pub time: Duration,
}

impl Sheet {
    /// The points earned at `step`.
    pub fn points(&self, step: &Step) -> u32 {
        if self.mark(step).is_some_and(|mark| mark.finding.is_passed()) { step.points } else { 0 }
    }

    /// Whether it has no marks through no fault of the student's.
    pub fn is_our_fault(&self) -> bool {
        matches!(self.marks, Err(Unmarked::Ours(_)))
    }

    /// The mark of `step`, unless the submission has none.
    pub fn mark(&self, step: &Step) -> Option<&Mark> {
        self.marks.iter().flatten().find(|mark| mark.id == step.id)
    }

    /// The reason for which it has no marks, and the remarks.
    pub fn note(&self) -> String {
        let reason =
            self.marks.as_ref().err().map(|why| tr!("not marked: {why}", why = why.reason()));
        reason.into_iter().chain(self.remarks.iter().cloned()).collect::<Vec<_>>().join("; ")
    }
}
