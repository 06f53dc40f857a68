//! What a student is told of a step.

use crate::runner::supervisor::wire::{borrowed, unpack};
use crate::runner::{Finding, RECORD, Verdict};

/// What came of a step, in the parts that a small screen may show or leave out.
#[derive(Clone, Debug)]
pub struct Account {
    /// In a word.
    pub verdict: Verdict,
    /// The function to mend first, if the step is blocked.
    pub blocker: Option<String>,
    /// The input on which it failed, as the step draws it.
    pub input: String,
    /// Why it is not passed.
    pub reason: String,
    /// What the function printed on that input, under a line that says so.
    pub prints: String,
}

impl Account {
    /// One that has only a verdict and its reason.
    pub fn new(verdict: Verdict, reason: String) -> Self {
        Self { verdict, blocker: None, input: String::new(), reason, prints: String::new() }
    }

    /// From the `output` of a run of one step with `--records`.
    pub fn from_record(output: &str) -> Option<Self> {
        let finding = output.lines().find_map(|line| match borrowed(&unpack(line))[..] {
            [RECORD, _, finding] => Finding::from_line(finding),
            _ => None,
        })?;
        let blocker = if let Finding::Blocked(name) = &finding { Some(name.clone()) } else { None };
        let (input, prints) = (finding.input().into(), finding.prints());
        Some(Self { blocker, input, prints, ..Self::new(finding.verdict(), finding.reason()) })
    }
}
