//! A fold for each student, with their own code beside each verdict.

use std::fmt::Write;

use super::{links, prose};
use crate::course::Step;
use crate::grade::likeness::Likeness;
use crate::grade::marks::{Marks, shown};
use crate::grade::report::{stand_ins, teachers_words};
use crate::grade::sheet::Mark;
use crate::html::escape;
use crate::runner::Verdict;

/// Every student's, in the order of the names. The page's script can order them by score instead.
pub fn all(marks: &Marks, alike: &[Likeness]) -> String {
    let mut html = String::from(
        "<section id=\"students\"><h2>Students</h2>\n\
         <p>Each square is a step: <i class=\"passed\"></i> passed, <i class=\"failed\"></i> failed, \
         <i class=\"blank\"></i> to do. \
         <label><input type=\"checkbox\" id=\"by-score\" autocomplete=\"off\"> \
         Lowest scores first</label></p>\n",
    );
    for index in links::by_name(marks, 0..marks.sheets.len()) {
        html += &Student { marks, alike, index }.fold();
    }
    html + "</section>\n"
}

struct Student<'a> {
    marks: &'a Marks<'a>,
    alike: &'a [Likeness<'a>],
    /// That of their sheet.
    index: usize,
}

impl Student<'_> {
    fn fold(&self) -> String {
        let (marks, sheet) = (self.marks, &self.marks.sheets[self.index]);
        let score = marks.score(sheet);
        let square = |step: &&Step| {
            let verdict = sheet.mark(step)?.finding.verdict();
            Some(format!("<i class=\"{}\"></i>", class_of(verdict)))
        };
        let mut html = format!(
            "<details class=\"student\" data-score=\"{}\"><summary><bdi>{}</bdi><b>{}</b>\
             <span class=\"squares\">{}</span><span class=\"note\">{}</span></summary>\n",
            score.map_or(-1.0, |score| score.0),
            escape(&sheet.student),
            score.map_or("-".into(), |score| score.to_string()),
            marks.steps.iter().filter_map(square).collect::<String>(),
            prose(&marks.note(sheet)),
        );
        html += &paragraphs("teacher", teachers_words(marks, sheet, None));
        // The steps of one function share its code.
        for steps in marks.steps.chunk_by(|a, b| a.function == b.function) {
            let verdicts: String = steps.iter().map(|step| self.verdict(step)).collect();
            if !verdicts.is_empty() {
                let _ = writeln!(
                    html,
                    "<article><div>{verdicts}</div>{}</article>",
                    self.code(steps[0])
                );
            }
        }
        html + "</details>\n"
    }

    /// A step's verdict, points, failing input and comments; empty if there is nothing to tell.
    fn verdict(&self, step: &Step) -> String {
        let (marks, sheet) = (self.marks, &self.marks.sheets[self.index]);
        let (mark, words) = (sheet.mark(step), teachers_words(marks, sheet, Some(step)));
        if mark.is_none() && words.is_empty() {
            return String::new();
        }
        let verdict = mark.map(|mark| mark.finding.verdict());
        let mut html = format!(
            "<h3 id=\"{}\">{} <code>{}</code>{} <em class=\"{}\">{}</em> {}/{}</h3>",
            links::step_id(self.index, &step.id),
            escape(&step.id),
            escape(&step.function),
            if step.hidden { " (hidden)" } else { "" },
            verdict.map_or("", class_of),
            verdict.map_or("", Verdict::word),
            shown(marks.earned(sheet, step)),
            marks.worth(step),
        );
        if let Some(why) = mark.map(|mark| mark.finding.explanation()).filter(|it| !it.is_empty()) {
            // A browser drops a line ending that comes just after `<pre>`.
            let _ = write!(html, "<pre class=\"why\">\n{}</pre>", prose(&why));
        }
        html + &paragraphs("note", mark.map(stand_ins)) + &paragraphs("teacher", words)
    }

    /// The student's function, and a link to those who have the same.
    fn code(&self, step: &Step) -> String {
        let mark = self.marks.sheets[self.index].mark(step);
        let Some(Mark { code: Some(code), lines, .. }) = mark else { return String::new() };
        let is_theirs = |(_, likeness): &(usize, &Likeness)| {
            likeness.sheets.binary_search(&self.index).is_ok()
                && likeness.functions.contains(&&step.function[..])
        };
        let same = self.alike.iter().enumerate().find(is_theirs).map(|(index, likeness)| {
            let words = match likeness.sheets.len() - 1 {
                _ if likeness.with_ours => "The same as the worked solution".into(),
                1 => "The same as in one other submission".into(),
                others => format!("The same as in {others} other submissions"),
            };
            format!("<p><a href=\"#{}\">{words}</a></p>", links::likeness_id(index))
        });
        format!("<div>{}{}</div>", numbered(code, lines), same.unwrap_or_default())
    }
}

/// `code`, with each line's number in the student's file. A number 0 is not shown.
fn numbered(code: &str, numbers: &[usize]) -> String {
    let line = |(index, line): (usize, &str)| {
        let number = numbers.get(index).filter(|&&number| number > 0).map(usize::to_string);
        format!("<span data-line=\"{}\">{}\n</span>", number.unwrap_or_default(), escape(line))
    };
    format!("<pre class=\"code\">{}</pre>", code.lines().enumerate().map(line).collect::<String>())
}

fn class_of(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Passed => "passed",
        Verdict::ToDo => "blank",
        _ => "failed",
    }
}

fn paragraphs(class: &str, texts: impl IntoIterator<Item = String>) -> String {
    let texts = texts.into_iter().filter(|text| !text.is_empty());
    texts.map(|text| format!("<p class=\"{class}\">{}</p>", prose(&text))).collect()
}
