//! `--format json`: the events of Rust's usual test harness, which editors read.

use std::process::ExitCode;

use super::finding::Finding;
use super::plan::Step;
use super::report::say;
use crate::support::json;

/// Runs `steps` with `judge`. The steps of one function are one test, under its name.
pub fn run<'a>(steps: &[&'a Step], mut judge: impl FnMut(&'a Step) -> Finding) -> ExitCode {
    let tests: Vec<_> = steps.chunk_by(|one, next| one.function == next.function).collect();
    let (all, mut failed) = (tests.len(), 0);
    say(format_args!(r#"{{"type":"suite","event":"started","test_count":{all}}}"#));
    for steps in tests {
        let test = format!(r#""type":"test","name":{}"#, json::string(steps[0].function));
        say(format_args!(r#"{{{test},"event":"started"}}"#));
        match steps.iter().map(|step| judge(step)).find(|finding| !finding.is_passed()) {
            None => say(format_args!(r#"{{{test},"event":"ok"}}"#)),
            Some(finding) => {
                failed += 1;
                let words = format!("{}\n{}", finding.verdict().word(), finding.explanation());
                say(format_args!(
                    r#"{{{test},"event":"failed","stdout":{}}}"#,
                    json::string(&words)
                ));
            }
        }
    }
    let (event, passed) = (if failed == 0 { "ok" } else { "failed" }, all - failed);
    let counts = format!(r#""passed":{passed},"failed":{failed},"ignored":0,"measured":0"#);
    say(format_args!(r#"{{"type":"suite","event":"{event}",{counts},"filtered_out":0}}"#));
    if failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
