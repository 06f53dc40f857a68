//! What a student gets back, on any platform. None of it comes from a build that held a secret.

use std::fmt::Write;

use super::marks::{Marks, shown};
use super::sheet::{Disclosure, Mark, Sheet};
use crate::course::Step;
use crate::runner::Verdict;
use backtracking::support::language::{tr, translated};

/// What a student reads in place of a score.
pub fn no_score() -> &'static str {
    translated("There is no score yet, which is not a 0. Your teacher has to look at this.")
}

/// Whether a report shows the student's functions. It need not where they are at hand.
#[derive(Clone, Copy, PartialEq)]
pub enum Listing {
    Shown,
    LeftOut,
}

/// Each step's verdict and points, why it failed, and the teacher's comments.
pub fn report(marks: &Marks, sheet: &Sheet, code: Listing) -> String {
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
        let (earned, worth) = (shown(marks.earned(sheet, step)), marks.worth(step));
        let _ = writeln!(text, "{id:<5} {function:width$}  {word:word_width$}  {earned}/{worth}");
        text += &indented("        ", &words);
        let is_its_last = marks.steps[index + 1..].iter().all(|later| later.function != *function);
        if let Some(own) = mark.and_then(|mark| mark.code.as_ref()) {
            if code == Listing::Shown && is_its_last {
                text += &(indented("      | ", own) + "\n");
            }
        }
    }
    match marks.score(sheet) {
        Some(score) => text + &format!("\nscore: {score}/{}\n", marks.max()),
        None => text + no_score() + "\n",
    }
}

/// The note on a submission, and what the teacher says of it as a whole.
pub fn about_the_work(marks: &Marks, sheet: &Sheet) -> String {
    let notes = if sheet.has_points() && !marks.is_held(sheet) {
        sheet.notes().join("; ")
    } else {
        marks.note(sheet)
    };
    paragraphs([printable(&notes)].into_iter().chain(teachers_words(marks, sheet, None)))
}

/// Why a step failed, which of our functions it used, and what the teacher says of it.
pub fn about_a_step(marks: &Marks, sheet: &Sheet, step: &Step) -> String {
    let explanation = |mark: &Mark| match &mark.disclosure {
        Disclosure::Whole => mark.finding.explanation(),
        Disclosure::Verdict(_) if mark.finding.is_passed() => String::new(),
        Disclosure::Verdict(_) if step.hidden => {
            tr!("This step is hidden, so its inputs are not shown.")
        }
        Disclosure::Verdict(public) => public.as_ref().map_or(String::new(), |it| it.explanation()),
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
    let bonus = marks.bonus(sheet, step).map(|points| tr!("From the teacher: {points}", points));
    set.into_iter()
        .chain(bonus)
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
