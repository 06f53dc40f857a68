//! One student's marks.

use std::time::Duration;

use backtracking::support::language::tr;

use super::unmarked::Unmarked;
use crate::course::Step;
use crate::runner::Finding;

/// What marking says of one step.
#[derive(Clone, Debug)]
pub struct Mark {
    /// The step.
    pub id: String,
    /// Its verdict, the failing input and the mistake.
    pub finding: Finding,
    /// How much of that the student may read.
    pub disclosure: Disclosure,
    /// The student's function and its helpers, if it is written and could be found.
    pub code: Option<String>,
    /// For each line of `code`, its number in the student's file; 0 between two functions.
    pub lines: Vec<usize>,
    /// The functions for which ours stood in, and were called.
    pub stand_ins: Vec<String>,
}

/// A *secret* is a hidden step or a teacher's solution. Code that is built with one could print it.
#[derive(Clone, Debug)]
pub enum Disclosure {
    /// The build held no secret.
    Whole,
    /// It held one, so the student gets the verdict alone; and the words of a run without, if any.
    Verdict(Option<Finding>),
}

/// One student's marks.
#[derive(Clone, Debug)]
pub struct Sheet {
    /// Their name.
    pub student: String,
    /// One for each step, in order; or why there are none.
    pub marks: Result<Vec<Mark>, Unmarked>,
    /// What the teacher should know of the submission. The student reads it too.
    pub remarks: Vec<String>,
    /// How long it took to mark.
    pub time: Duration,
}

impl Sheet {
    /// The points earned at `step`.
    pub fn points(&self, step: &Step) -> u32 {
        if self.mark(step).is_some_and(|mark| mark.finding.is_passed()) { step.points } else { 0 }
    }

    /// Whether its steps have points, if only the 0 of a submission that is at fault.
    pub fn has_points(&self) -> bool {
        matches!(self.marks, Ok(_) | Err(Unmarked::Theirs(_)))
    }

    pub fn is_absent(&self) -> bool {
        matches!(self.marks, Err(Unmarked::Absent))
    }

    /// The mark of `step`, unless the submission has none.
    pub fn mark(&self, step: &Step) -> Option<&Mark> {
        self.marks.iter().flatten().find(|mark| mark.id == step.id)
    }

    /// The reason for which it has no marks, and the remarks.
    pub fn notes(&self) -> Vec<String> {
        let reason =
            self.marks.as_ref().err().map(|unmarked| match (unmarked, unmarked.reason()) {
                (Unmarked::Theirs(_), why) => tr!("not marked: {why}", why),
                (Unmarked::Held(_), why) => tr!("held: {why}", why),
                (Unmarked::Ours(_), why) => {
                    tr!("held: the marking failed, so mark again: {why}", why)
                }
                (Unmarked::Absent, why) => why.into(),
            });
        reason.into_iter().chain(self.remarks.iter().cloned()).collect()
    }
}
