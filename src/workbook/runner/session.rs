//! One `cargo test`: which steps run, and which failures are only the echo of another.

use std::collections::HashMap;
use std::process::ExitCode;

use super::report::{self, Report};
use super::{Chapter, Options, Outcome, Setting, Step, Verdict, parent};
use crate::support::spelling::nearest;

pub fn run(chapters: &[Chapter], options: &Options, setting: Setting) -> ExitCode {
    let selected = options.select(chapters);
    if options.help {
        report::help();
        return ExitCode::SUCCESS;
    }
    if options.list {
        report::list(&selected);
        return ExitCode::SUCCESS;
    }
    if let Some(complaint) = misspelt_filter(chapters, options, setting) {
        eprintln!("{complaint}");
        return ExitCode::from(2);
    }
    if selected.is_empty() {
        return ExitCode::SUCCESS;
    }
    let steps = chapters.iter().flat_map(|chapter| chapter.steps).collect();
    let mut session = Session { steps, outcomes: HashMap::new(), echo: options.nocapture };
    let mut report = Report::new(chapters, &selected, options.quiet);
    for step in selected {
        let outcome = session.outcome(step);
        let passed = outcome.verdict == Verdict::Passed;
        report.add(step, outcome);
        if options.fail_fast && !passed {
            break;
        }
    }
    if report.finish(setting) { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// A filter that runs nothing must not look like a success.
fn misspelt_filter(chapters: &[Chapter], options: &Options, setting: Setting) -> Option<String> {
    let filter =
        options.filters.iter().find(|filter| options.matching(chapters, filter).is_empty())?;
    let functions = chapters.iter().flat_map(|chapter| chapter.steps).map(|step| step.function);
    let advice = match (nearest(filter, functions), setting) {
        (Some(near), Setting::Copy) => format!("did you mean `{near}`?"),
        (None, Setting::Copy) => "`cargo test -- --list` lists them".into(),
        (Some(near), Setting::Solutions) => {
            eprintln!("no step matches `{filter}`; did you mean `{near}`?");
            return None;
        }
        (None, Setting::Solutions) => return None,
    };
    Some(format!("no step matches `{filter}`; {advice}"))
}

struct Session<'a> {
    steps: Vec<&'a Step>,
    outcomes: HashMap<&'a str, Outcome>,
    echo: bool,
}

impl<'a> Session<'a> {
    fn outcome(&mut self, step: &'a Step) -> Outcome {
        if let Some(known) = self.outcomes.get(step.function) {
            return known.clone();
        }
        let outcome = self.judge(step);
        self.outcomes.insert(step.function, outcome.clone());
        outcome
    }

    /// A step runs even if one that it needs has failed, for the student may not call that one.
    fn judge(&mut self, step: &'a Step) -> Outcome {
        let outcome = parent::run(step, &[], self.echo);
        let blocker = match outcome.verdict {
            Verdict::Passed => None,
            Verdict::ToDo => other_blank(&self.steps, step, &outcome).map(String::from),
            _ => step.needs.iter().find_map(|need| self.root_failure(need)),
        };
        blocker.map_or(outcome, |function| Outcome::new(Verdict::Blocked, function))
    }

    /// The function to mend first, if `function` is not passed. A blank is no suspect: had it
    /// been called, its `todo!` would have said so.
    fn root_failure(&mut self, function: &str) -> Option<String> {
        let step = *self.steps.iter().find(|step| step.function == function)?;
        let outcome = self.outcome(step);
        match outcome.verdict {
            Verdict::Passed | Verdict::ToDo => None,
            Verdict::Blocked => Some(outcome.reason),
            _ => Some(function.into()),
        }
    }
}

/// The function whose `todo!` ended `step`, if it is another's. Each starts with its name.
pub fn other_blank<'a>(steps: &[&'a Step], step: &Step, outcome: &Outcome) -> Option<&'a str> {
    let (name, _) = outcome.reason.split_once(": ")?;
    let blank = steps.iter().find(|other| other.function == name && other.id != step.id)?;
    (outcome.verdict == Verdict::ToDo).then_some(blank.function)
}
