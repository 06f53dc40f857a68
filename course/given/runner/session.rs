//! One `cargo test`: which steps run, and which failures are only the echo of another.

use std::collections::HashMap;
use std::env;
use std::process::{Command, ExitCode};

use super::finding::{Finding, Hearing, RUN_STEP, Verdict, hear_step};
use super::options::Options;
use super::plan::{Chapter, Setting, Step};
use super::report::{self, Report};
use super::sources::{is_blank, reached_from};
use super::supervisor;
use super::tools::ALONE;
use super::{debugger, events, own_tests};
use crate::support::spelling::nearest;

/// The `main` of the test target, both as the parent of all steps and as the process of one.
pub fn main(chapters: &[Chapter], setting: Setting) -> ExitCode {
    let steps: Vec<&Step> = chapters.iter().flat_map(|chapter| chapter.steps).collect();
    let words: Vec<String> =
        env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned()).collect();
    serve_step(|id| steps.iter().find(|step| step.id == id).map(|step| step.check));
    run(chapters, steps, &Options::parse(&words), setting)
}

/// If this process was started to run one step, runs the check that its id has, and ends.
pub fn serve_step(check_of: impl Fn(&str) -> Option<fn()>) {
    let mut words = env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
    if let (Some(RUN_STEP), Some(id)) = (words.next().as_deref(), words.next()) {
        if let Some(key) = words.next().and_then(|key| key.parse().ok()) {
            ALONE.get_or_init(|| key);
        }
        supervisor::serve(check_of(&id).unwrap_or_else(|| std::process::exit(2)));
    }
}

fn run(chapters: &[Chapter], steps: Vec<&Step>, options: &Options, setting: Setting) -> ExitCode {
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
    if options.debug {
        return debugger::open(&selected);
    }
    if options.in_process || (!options.filters.is_empty() && debugger::is_attached()) {
        return debugger::run_in_process(&selected);
    }
    let show_prints = options.nocapture && !options.json;
    let mut session = Session { steps, findings: HashMap::new(), show_prints };
    if options.json {
        return events::run(&selected, |step| session.finding(step));
    }
    let mut report = Report::new(chapters, &selected, options.quiet);
    for step in &selected {
        let finding = session.finding(step);
        let passed = finding.is_passed();
        if options.records {
            report::record(step, &finding);
        } else {
            report.add(step, finding);
        }
        if options.fail_fast && !passed {
            break;
        }
    }
    let done = options.records || selected.is_empty() || report.finish(setting);
    if done { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// A filter that runs nothing must not look like a success.
fn misspelt_filter(chapters: &[Chapter], options: &Options, setting: Setting) -> Option<String> {
    let is_idle = |filter: &&String| {
        options.matching(chapters, filter).is_empty() && !own_tests::have(filter, options.exact)
    };
    let filter = options.filters.iter().find(is_idle)?;
    let functions = chapters.iter().flat_map(|chapter| chapter.steps).map(|step| step.function);
    let advice = match (nearest(filter, functions), setting) {
        (_, Setting::Copy { .. }) if own_tests::mine_has(filter) => {
            format!("for the tests of tests/mine.rs, run `cargo test --test mine {filter}`")
        }
        (Some(near), Setting::Copy { .. }) => format!("did you mean `{near}`?"),
        (None, Setting::Copy { .. }) => "`cargo test -- --list` lists them".into(),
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
    /// By the step's id.
    findings: HashMap<&'a str, Finding>,
    show_prints: bool,
}

impl<'a> Session<'a> {
    fn finding(&mut self, step: &'a Step) -> Finding {
        if let Some(known) = self.findings.get(step.id) {
            return known.clone();
        }
        let finding = self.judge(step);
        self.findings.insert(step.id, finding.clone());
        finding
    }

    /// A step runs even if one that it needs has failed, for the student may not call that one.
    fn judge(&mut self, step: &'a Step) -> Finding {
        let myself = env::current_exe().unwrap_or_default();
        let Hearing { outcome, mut called, .. } =
            hear_step(|| Command::new(&myself), step.id, self.show_prints);
        let finding = Finding::Ran(outcome);
        let blocker = match finding.verdict() {
            Verdict::Passed => None,
            Verdict::ToDo => {
                let is_other = |name: &&str| *name != step.function && !name.contains(' ');
                match finding.blank_reached().filter(is_other) {
                    // A step may call another blank just to set its input up.
                    Some(_) if is_blank(step.function) => return Finding::Blank,
                    reached => reached.map(String::from),
                }
            }
            _ if step.needs.is_empty() => None,
            _ => {
                called.extend(reached_from(step.function));
                let mut needs =
                    step.needs.iter().filter(|&need| called.iter().any(|it| it == need));
                needs.find_map(|need| self.root_failure(need))
            }
        };
        blocker.map_or(finding, Finding::Blocked)
    }

    /// The function to mend first, if `function` is not passed. A blank is no suspect: had it
    /// been called, its `todo!` would have said so.
    fn root_failure(&mut self, function: &str) -> Option<String> {
        let step = *self.steps.iter().find(|step| step.function == function)?;
        match self.finding(step) {
            Finding::Blocked(blocker) => Some(blocker),
            finding if matches!(finding.verdict(), Verdict::Passed | Verdict::ToDo) => None,
            _ => Some(function.into()),
        }
    }
}
