//! A class's marks as a table, a CSV file, Gradescope's JSON, and a report for each student.

use std::fmt::Write;

use super::Sheet;
use crate::support::json;
use crate::workbook::course::Step;
use crate::workbook::runner::Verdict;

/// The steps that were marked, and each student's sheet.
pub struct Marks<'a> {
    pub steps: Vec<&'a Step>,
    pub sheets: Vec<Sheet>,
}

impl Marks<'_> {
    pub fn max(&self) -> u32 {
        self.steps.iter().map(|step| step.points).sum()
    }

    pub fn score(&self, sheet: &Sheet) -> u32 {
        self.steps.iter().map(|step| sheet.points(step)).sum()
    }

    /// A line a student, then the steps that the class failed most.
    pub fn table(&self) -> String {
        let width =
            self.sheets.iter().map(|sheet| sheet.student.chars().count()).fold(7, usize::max);
        let mut text = format!("{:width$}  {:>7}  note\n", "student", "score");
        for sheet in &self.sheets {
            let score = if sheet.marks.is_ok() {
                format!("{}/{}", self.score(sheet), self.max())
            } else {
                "-".into()
            };
            text += printable(&format!("{:width$}  {score:>7}  {}", sheet.student, sheet.note()))
                .trim_end();
            text.push('\n');
        }
        let marked = self.sheets.iter().filter(|sheet| sheet.marks.is_ok()).count();
        let mut failures: Vec<(&Step, Vec<Verdict>)> =
            self.steps.iter().map(|&step| (step, self.failures(step))).collect();
        failures.retain(|(_, verdicts)| !verdicts.is_empty());
        // A step that many got wrong says more than one that many never reached.
        failures.sort_by_key(|(_, verdicts)| {
            std::cmp::Reverse((
                verdicts.iter().filter(|&&verdict| verdict != Verdict::ToDo).count(),
                verdicts.len(),
            ))
        });
        if !failures.is_empty() {
            text += "\nfailed most:\n";
        }
        for (step, verdicts) in failures.iter().take(5) {
            let kinds: Vec<String> = verdicts
                .chunk_by(|a, b| a == b)
                .map(|same| format!("{} {}", same.len(), same[0].word()))
                .collect();
            let _ = writeln!(
                text,
                "  {:<5} {:16} {} of {marked}: {}",
                step.id,
                step.function,
                verdicts.len(),
                kinds.join(", ")
            );
        }
        text
    }

    fn failures(&self, step: &Step) -> Vec<Verdict> {
        let verdicts = self.sheets.iter().filter_map(|sheet| Some(sheet.mark(step)?.verdict));
        let mut failures: Vec<Verdict> =
            verdicts.filter(|&verdict| verdict != Verdict::Passed).collect();
        failures.sort_by_key(|verdict| verdict.word());
        failures
    }

    /// `student,score,max`, a column a step, and `note`.
    pub fn csv(&self) -> String {
        let mut text = String::from("student,score,max");
        text.extend(self.steps.iter().map(|step| format!(",{} {}", step.id, step.function)));
        text += ",note\n";
        for sheet in &self.sheets {
            let _ = write!(text, "{},{},{}", cell(&sheet.student), self.score(sheet), self.max());
            text.extend(self.steps.iter().map(|step| format!(",{}", sheet.points(step))));
            let _ = writeln!(text, ",{}", cell(&sheet.note()));
        }
        text
    }

    /// Gradescope's `results.json`.
    pub fn gradescope(&self, sheet: &Sheet) -> String {
        let test = |step: &&Step| {
            let output = sheet.mark(step).map_or(sheet.note(), |mark| {
                format!("{}\n{}", mark.verdict.word(), mark.explanation)
            });
            format!(
                "    {{\"name\": {}, \"number\": {}, \"score\": {}, \"max_score\": {}, \"status\": \"{}\", \"output\": {}, \"visibility\": \"visible\"}}",
                json::string(&step.function),
                json::string(&step.id),
                sheet.points(step),
                step.points,
                if sheet.points(step) > 0 { "passed" } else { "failed" },
                json::string(output.trim_end()),
            )
        };
        format!(
            "{{\n  \"score\": {},\n  \"execution_time\": {},\n  \"output\": {},\n  \"tests\": [\n{}\n  ]\n}}\n",
            self.score(sheet),
            sheet.time.as_secs(),
            json::string(
                format!("score: {}/{}\n{}", self.score(sheet), self.max(), sheet.note()).trim_end()
            ),
            self.steps.iter().map(test).collect::<Vec<_>>().join(",\n"),
        )
    }

    /// What a student gets back: each step's verdict, and why it failed.
    pub fn report(&self, sheet: &Sheet) -> String {
        let mut text =
            format!("student: {}\n{}", printable(&sheet.student), printable(&sheet.note()));
        text += if text.ends_with('\n') { "\n" } else { "\n\n" };
        let width = self.steps.iter().map(|step| step.function.len()).max().unwrap_or(0);
        for (step, mark) in self.steps.iter().filter_map(|step| Some((step, sheet.mark(step)?))) {
            let (id, word) = (&step.id, mark.verdict.word());
            let _ = writeln!(
                text,
                "{id:<5} {:width$}  {word:8}  {}/{}",
                step.function,
                sheet.points(step),
                step.points
            );
            text.extend(
                mark.explanation.lines().map(|line| format!("        {}\n", printable(line))),
            );
        }
        text + &format!("\nscore: {}/{}\n", self.score(sheet), self.max())
    }
}

/// Text that cannot steer a terminal.
fn printable(text: &str) -> String {
    text.replace(char::is_control, "?")
}

/// A CSV field that a spreadsheet shows as text, even if it starts like a formula.
fn cell(text: &str) -> String {
    let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    if text.contains([',', ';', '"', '\t', '\r', '\n']) {
        format!("\"{guard}{}\"", text.replace('"', "\"\""))
    } else {
        format!("{guard}{text}")
    }
}
