//! The runner's side of `workbook grade`: every step in turn, with follow-through.

use std::process::ExitCode;

use super::{Step, Verdict, parent, session, wire};

/// The argument of a marking run.
pub const MARK: &str = "--mark";

/// The environment variable that lists the functions for which the worked solutions stand in.
pub const STAND_INS: &str = "WORKBOOK_STAND_INS";

/// What a marking run says of one step.
#[derive(Clone, Debug)]
pub struct Mark {
    /// The step.
    pub id: String,
    /// Its verdict.
    pub verdict: Verdict,
    /// Why, if it is not passed.
    pub explanation: String,
}

impl Mark {
    /// Reads a line that a marking run printed.
    pub fn from_line(line: &str) -> Option<Self> {
        let [id, word, explanation] = wire::unpack(line).try_into().ok()?;
        Some(Self { id, verdict: Verdict::from_word(&word)?, explanation })
    }

    fn to_line(&self) -> String {
        wire::pack(&[&self.id, self.verdict.word(), &self.explanation])
    }
}

/// Once a function has failed, ours takes its place in the later steps.
pub fn run(steps: &[&Step]) -> ExitCode {
    let mut stand_ins = Vec::new();
    for step in steps {
        let mut outcome = parent::run(step, &stand_ins, false);
        // It may call a later function, which the student never reached.
        let mut lent = stand_ins.clone();
        while let Some(blank) =
            session::other_blank(steps, step, &outcome).filter(|blank| !lent.contains(blank))
        {
            lent.push(blank);
            outcome = parent::run(step, &lent, false);
        }
        if outcome.verdict != Verdict::Passed {
            stand_ins.push(step.function);
        }
        let mark = Mark {
            id: step.id.into(),
            verdict: outcome.verdict,
            explanation: outcome.explanation(),
        };
        println!("{}", mark.to_line());
    }
    ExitCode::SUCCESS
}
