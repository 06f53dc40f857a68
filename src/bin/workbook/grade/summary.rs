//! A class's marks for the teacher: a table for the terminal, and a CSV file.

use std::fmt::Write;

use super::csv::cell;
use super::marks::{Marks, shown};
use super::report::printable;

const STEPS_SHOWN: usize = 5;

/// A line a student, then the steps that the class failed most.
pub fn table(marks: &Marks) -> String {
    let score = |sheet| match marks.score(sheet) {
        Some(score) => format!("{score}/{}", marks.max()),
        None => "-".into(),
    };
    let mut rows = vec![["student", "score", "note"].map(String::from)];
    rows.extend(marks.sheets.iter().map(|it| [it.student.clone(), score(it), marks.note(it)]));
    let [name_width, score_width] =
        [0, 1].map(|column| rows.iter().map(|row| row[column].chars().count()).fold(7, usize::max));
    let mut text = String::new();
    for [name, score, note] in rows {
        text += printable(&format!("{name:name_width$}  {score:>score_width$}  {note}")).trim_end();
        text.push('\n');
    }

    let (failed_most, marked) = (marks.failed_most(), marks.marked());
    if !failed_most.is_empty() {
        text += "\nfailed most:\n";
    }
    for (step, failures) in failed_most.iter().take(STEPS_SHOWN) {
        let mut words: Vec<_> =
            failures.iter().map(|(_, it)| it.finding.verdict().word()).collect();
        words.sort();
        let kinds = words.chunk_by(|a, b| a == b).map(|same| format!("{} {}", same.len(), same[0]));
        let (count, kinds) = (failures.len(), kinds.collect::<Vec<_>>().join(", "));
        let _ =
            writeln!(text, "  {:<5} {:16} {count} of {marked}: {kinds}", step.id, step.function);
    }
    text
}

/// `student,score,max`, a column a step, and `note`.
pub fn csv(marks: &Marks) -> String {
    let mut text = String::from("student,score,max");
    text.extend(
        marks
            .steps
            .iter()
            .map(|step| format!(",{}", cell(&format!("{} {}", step.id, step.function)))),
    );
    text += ",note\n";
    for sheet in &marks.sheets {
        let _ =
            write!(text, "{},{},{}", cell(&sheet.student), shown(marks.score(sheet)), marks.max());
        for step in &marks.steps {
            let _ = write!(text, ",{}", shown(marks.earned(sheet, step)));
        }
        let _ = writeln!(text, ",{}", cell(&marks.note(sheet)));
    }
    text
}
