//! Gradescope's `results.json`.
//!
//! It says nothing of visibility, since a test's own would override what the teacher has chosen.

use super::marks::Marks;
use super::report::{about_a_step, about_the_work, our_fault};
use super::sheet::Sheet;
use crate::course::Step;
use backtracking::support::json;

/// The results of one submission.
pub fn results(marks: &Marks, sheet: &Sheet) -> String {
    let Some(score) = marks.score(sheet) else { return failure(&sheet.note()) };
    let test = |step: &&Step| {
        let verdict =
            sheet.mark(step).map_or(sheet.note(), |it| it.finding.verdict().word().into());
        let output = format!("{verdict}\n{}", about_a_step(marks, sheet, step));
        let is_passed = sheet.mark(step).is_some_and(|mark| mark.finding.is_passed());
        let (earned, worth) = (marks.earned(sheet, step), marks.worth(step));
        format!(
            r#"    {{"name": {}, "number": {}, "score": {earned}, "max_score": {worth}, "status": "{}", "output": {}}}"#,
            json::string(&step.function),
            json::string(&step.id),
            if earned == worth && (is_passed || worth.0 > 0.0) { "passed" } else { "failed" },
            json::string(output.trim_end()),
        )
    };
    format!(
        "{{\n  \"score\": {score},\n  \"execution_time\": {},\n  \"output\": {},\n  \"tests\": [\n{}\n  ]\n}}\n",
        sheet.time.as_secs(),
        json::string(
            format!("score: {score}/{}\n{}", marks.max(), about_the_work(marks, sheet)).trim_end()
        ),
        marks.steps.iter().map(test).collect::<Vec<_>>().join(",\n"),
    )
}

/// The results after a fault of ours. They hold no score, so that none can be taken for a mark.
pub fn failure(cause: &str) -> String {
    format!("{{\n  \"output\": {}\n}}\n", json::string(&format!("{}\n{cause}", our_fault())))
}
