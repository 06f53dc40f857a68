//! A class's marks as a table, a CSV file, and a report for each student.

use std::fmt::{self, Display, Write};

use super::Sheet;
use super::csv::cell;
use crate::workbook::course::Step;
use crate::workbook::runner::Verdict;

/// What a student reads in place of a score.
pub const OUR_FAULT: &str = "The marking itself failed, so there is no score. Your work is not at fault: tell your teacher.";

/// The steps that were marked, and each student's sheet.
pub struct Marks<'a> {
    pub steps: Vec<&'a Step>,
    pub sheets: Vec<Sheet>,
    /// What the full marks are scaled to.
    pub out_of: Option<f64>,
}

/// Points, which show with two decimals at most: `6`, `2.5`, `0.67`.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub struct Points(pub f64);

impl Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(format!("{:.2}", self.0).trim_end_matches('0').trim_end_matches('.'))
    }
}

impl Marks<'_> {
    /// What so many of the course's points come to in the outputs.
    fn scaled(&self, points: u32) -> Points {
        let total: u32 = self.steps.iter().map(|step| step.points).sum();
        let factor = self.out_of.map_or(1.0, |out_of| out_of / f64::from(total.max(1)));
        Points(f64::from(points) * factor)
    }

    pub fn worth(&self, step: &Step) -> Points {
        self.scaled(step.points)
    }

    pub fn earned(&self, sheet: &Sheet, step: &Step) -> Points {
        self.scaled(sheet.points(step))
    }

    pub fn max(&self) -> Points {
        self.scaled(self.steps.iter().map(|step| step.points).sum())
    }

    /// `None` after a fault of ours, which must never read as a 0.
    pub fn score(&self, sheet: &Sheet) -> Option<Points> {
        let points = self.steps.iter().map(|step| sheet.points(step)).sum();
        (!sheet.is_our_fault()).then(|| self.scaled(points))
    }

    /// The score out of 1.
    pub fn share(&self, sheet: &Sheet) -> f64 {
        self.score(sheet).filter(|score| score.0 > 0.0).map_or(0.0, |score| score.0 / self.max().0)
    }

    /// A line a student, then the steps that the class failed most.
    pub fn table(&self) -> String {
        let width =
            self.sheets.iter().map(|sheet| sheet.student.chars().count()).fold(7, usize::max);
        let mut text = format!("{:width$}  {:>7}  note\n", "student", "score");
        for sheet in &self.sheets {
            let score = match self.score(sheet).filter(|_| sheet.marks.is_ok()) {
                Some(score) => format!("{score}/{}", self.max()),
                None => "-".into(),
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
        let verdicts =
            self.sheets.iter().filter_map(|sheet| Some(sheet.mark(step)?.finding.verdict()));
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
            let score = self.score(sheet);
            let shown = |points: Option<Points>| points.map_or(String::new(), |it| it.to_string());
            let _ = write!(text, "{},{},{}", cell(&sheet.student), shown(score), self.max());
            for step in &self.steps {
                let _ = write!(text, ",{}", shown(score.map(|_| self.earned(sheet, step))));
            }
            let _ = writeln!(text, ",{}", cell(&sheet.note()));
        }
        text
    }

    /// What a student gets back: each step's verdict, and why it failed.
    pub fn report(&self, sheet: &Sheet) -> String {
        let mut text =
            format!("student: {}\n{}", printable(&sheet.student), printable(&sheet.note()));
        text += if text.ends_with('\n') { "\n" } else { "\n\n" };
        let width = self.steps.iter().map(|step| step.function.len()).max().unwrap_or(0);
        for (step, mark) in self.steps.iter().filter_map(|step| Some((step, sheet.mark(step)?))) {
            let (id, word) = (&step.id, mark.finding.verdict().word());
            let _ = writeln!(
                text,
                "{id:<5} {:width$}  {word:8}  {}/{}",
                step.function,
                self.earned(sheet, step),
                self.worth(step)
            );
            text.extend(
                mark.finding
                    .explanation()
                    .lines()
                    .map(|line| format!("        {}\n", printable(line))),
            );
        }
        match self.score(sheet) {
            Some(score) => text + &format!("\nscore: {score}/{}\n", self.max()),
            None => text + OUR_FAULT + "\n",
        }
    }
}

/// Text that cannot steer a terminal.
fn printable(text: &str) -> String {
    text.replace(char::is_control, "?")
}
