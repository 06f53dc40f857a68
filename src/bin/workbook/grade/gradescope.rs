//! Gradescope's `results.json`.
//!
//! It says nothing of visibility, since a test's own would override what the teacher has chosen.

use super::marks::{Marks, Points};
use super::report::{about_a_step, about_the_work, no_score};
use super::sheet::Sheet;
use crate::course::Step;
use backtracking::support::json;

/// The results of one submission.
pub fn results(marks: &Marks, sheet: &Sheet) -> String {
    let Some(score) = marks.score(sheet) else { return failure(&marks.note(sheet)) };
    let test = |step: &&Step| {
        let verdict =
            sheet.mark(step).map_or(marks.note(sheet), |it| it.finding.verdict().word().into());
        let output = format!("{verdict}\n{}", about_a_step(marks, sheet, step));
        let is_passed = sheet.mark(step).is_some_and(|mark| mark.finding.is_passed());
        let (earned, worth) = (marks.earned(sheet, step).unwrap_or(Points(0.0)), marks.worth(step));
        format!(
            r#"    {{"name": {}, "number": {}, "score": {earned}, "max_score": {worth}, "status": "{}", "output_format": "text", "output": {}}}"#,
            json::string(&step.function),
            json::string(&step.id),
            if earned == worth && (is_passed || worth.0 > 0.0) { "passed" } else { "failed" },
            json::string(output.trim_end()),
        )
    };
    format!(
        "{{\n  \"score\": {score},\n  \"execution_time\": {},\n  \"output_format\": \"text\",\n  \"output\": {},\n  \"tests\": [\n{}\n  ]\n}}\n",
        sheet.time.as_secs(),
        json::string(
            format!("score: {score}/{}\n{}", marks.max(), about_the_work(marks, sheet)).trim_end()
        ),
        marks.steps.iter().map(test).collect::<Vec<_>>().join(",\n"),
    )
}

/// The results of a row that is held. They have no score, so that none can be taken for a mark.
/// Gradescope then wants `tests`, or it shows none of the file.
pub fn failure(cause: &str) -> String {
    let output = json::string(&format!("{}\n{cause}", no_score()));
    format!("{{\n  \"output_format\": \"text\",\n  \"output\": {output},\n  \"tests\": []\n}}\n")
}
