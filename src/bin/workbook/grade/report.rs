//! What a student gets back, on any platform. None of it tells the inputs of a hidden step.

use std::fmt::Write;

use super::marks::Marks;
use super::sheet::{Mark, Sheet};
use crate::course::Step;
use crate::runner::{Finding, Verdict};
use backtracking::support::language::{tr, translated};

/// What a student reads in place of a score.
pub fn our_fault() -> &'static str {
    translated(
        "The marking itself failed, so there is no score. Your work is not at fault: tell your teacher.",
    )
}

/// Whether a report shows the student's functions. It need not where they are at hand.
#[derive(Clone, Copy, PartialEq)]
pub enum Code {
    Shown,
    LeftOut,
}

/// Each step's verdict and points, why it failed, and the teacher's comments.
pub fn report(marks: &Marks, sheet: &Sheet, code: Code) -> String {
    let mut text = format!("student: {}\n", printable(&sheet.student));
    text += &indented("", &about_the_work(marks, sheet));
    text.push('\n');
    let width = marks.steps.iter().map(|step| step.function.len()).max().unwrap_or(0);
    let word_width = Verdict::TooSlow.word().chars().count();
    for (index, step) in marks.steps.iter().enumerate() {
        let (mark, words) = (sheet.mark(step), about_a_step(marks, sheet, step));
        if mark.is_none() && words.is_empty() {
            continue;
        }
        let (id, function) = (&step.id, &step.function);
        let word = mark.map_or("", |mark| mark.finding.verdict().word());
        let (earned, worth) = (marks.earned(sheet, step), marks.worth(step));
        let _ = writeln!(text, "{id:<5} {function:width$}  {word:word_width$}  {earned}/{worth}");
        text += &indented("        ", &words);
        let is_its_last = marks.steps[index + 1..].iter().all(|later| later.function != *function);
        if let Some(own) = mark.and_then(|mark| mark.code.as_ref()) {
            if code == Code::Shown && is_its_last {
                text += &(indented("      | ", own) + "\n");
            }
        }
    }
    match marks.score(sheet) {
        Some(score) => text + &format!("\nscore: {score}/{}\n", marks.max()),
        None => text + our_fault() + "\n",
    }
}

/// The note on a submission, and what the teacher says of it as a whole.
pub fn about_the_work(marks: &Marks, sheet: &Sheet) -> String {
    paragraphs([printable(&sheet.note())].into_iter().chain(teachers_words(marks, sheet, None)))
}

/// Why a step failed, which of our functions it used, and what the teacher says of it.
pub fn about_a_step(marks: &Marks, sheet: &Sheet, step: &Step) -> String {
    // The reason can quote the input, and so can what the student's code prints or panics with.
    let explanation = |mark: &Mark| match mark.finding {
        Finding::Ran(_) if step.hidden && !mark.finding.is_passed() => {
            tr!("This step is hidden, so its inputs are not shown.")
        }
        _ => mark.finding.explanation(),
    };
    let ours = sheet.mark(step).into_iter().flat_map(|mark| [explanation(mark), stand_ins(mark)]);
    paragraphs(ours.chain(teachers_words(marks, sheet, Some(step))))
}

/// Which of our functions a step used; empty if it used none.
pub fn stand_ins(mark: &Mark) -> String {
    match mark.stand_ins.join(", ") {
        functions if functions.is_empty() => functions,
        functions => tr!("Marked with the worked solution of: {functions}.", functions),
    }
}

/// What the teacher did and said, for a step or for the whole work.
pub fn teachers_words(marks: &Marks, sheet: &Sheet, step: Option<&Step>) -> Vec<String> {
    let set = marks.is_adjusted(sheet, step).then(|| match step {
        Some(_) => tr!("The teacher set these points."),
        None => tr!("The teacher set the score."),
    });
    let comments = marks.adjustments.comments(&sheet.student, step);
    set.into_iter()
        .chain(comments.iter().map(|comment| tr!("Teacher: {comment}", comment)))
        .collect()
}

fn paragraphs(texts: impl Iterator<Item = String>) -> String {
    texts.filter(|text| !text.is_empty()).collect::<Vec<_>>().join("\n")
}

fn indented(margin: &str, text: &str) -> String {
    let line = |line: &str| format!("{margin}{}", printable(line)).trim_end().to_owned() + "\n";
    text.lines().map(line).collect()
}

/// A line that cannot steer a terminal.
pub fn printable(text: &str) -> String {
    text.replace('\t', "    ").replace(char::is_control, "?")
}
