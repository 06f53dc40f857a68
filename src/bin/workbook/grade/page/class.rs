//! The sections on the class as a whole.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt::Write;

use super::{links, prose};
use crate::grade::likeness::Likeness;
use crate::grade::marks::{Failures, Marks, Points};
use crate::html::escape;
use crate::runner::Verdict;

const BARS: usize = 10;

/// The mean and the spread of the scores, over the submissions that could be marked.
pub fn spread(marks: &Marks) -> String {
    let mut scores: Vec<f64> =
        marks.sheets.iter().filter_map(|sheet| Some(marks.marked_score(sheet)?.0)).collect();
    scores.sort_by(f64::total_cmp);
    let (count, max) = (scores.len(), marks.max());
    let mut figures = vec![("marked", count as f64)];
    if count < marks.sheets.len() {
        figures.push(("not marked", (marks.sheets.len() - count) as f64));
    }
    if let (Some(&lowest), Some(&highest)) = (scores.first(), scores.last()) {
        let mean = scores.iter().sum::<f64>() / count as f64;
        let variance = scores.iter().map(|it| (it - mean).powi(2)).sum::<f64>() / count as f64;
        figures.extend([
            ("mean", mean),
            ("median", (scores[(count - 1) / 2] + scores[count / 2]) / 2.0),
            ("standard deviation", variance.sqrt()),
            ("lowest", lowest),
            ("highest", highest),
        ]);
    }
    let mut html = format!("<section id=\"marks\"><h2>Marks out of {max}</h2>\n<dl>");
    for (name, figure) in figures {
        let _ = write!(html, "<div><dt>{name}</dt><dd>{}</dd></div>", Points(figure));
    }
    html + "</dl>\n" + &histogram(&scores, max.0) + "</section>\n"
}

/// A bar for each tenth of the full marks. It counts the scores from its label up to the next.
fn histogram(scores: &[f64], max: f64) -> String {
    // A score that is on a label must not slip under it by a rounding error.
    const NUDGE: f64 = 1e-9;
    let mut counts = [0; BARS];
    for score in scores {
        counts[((score / max * BARS as f64 + NUDGE) as usize).min(BARS - 1)] += 1;
    }
    let tallest = counts.into_iter().fold(1, usize::max);
    let mut html = String::from("<ol class=\"histogram\">");
    for (bar, count) in counts.into_iter().enumerate() {
        let (from, height) = (Points(max * bar as f64 / BARS as f64), 100 * count / tallest);
        let _ = write!(
            html,
            "<li><b>{count}</b><i style=\"--height:{height}\"></i><span>{from}+</span></li>"
        );
    }
    html + "</ol>\n"
}

/// Each step's failures, by the mistake that it named.
pub fn mistakes(marks: &Marks) -> String {
    let (failed_most, marked) = (marks.failed_most(), marks.marked());
    let mut html = String::from("<section id=\"mistakes\"><h2>What to teach next</h2>\n");
    html += match failed_most[..] {
        [] => "<p>No step was failed.</p>\n",
        _ => "<p>The steps that most students tried and got wrong come first.</p>\n",
    };
    for (rank, (step, failures)) in failed_most.iter().enumerate() {
        const OPEN: usize = 5;
        let (id, function, count) = (escape(&step.id), escape(&step.function), failures.len());
        let _ = writeln!(
            html,
            "<details class=\"step\"{}><summary><span>{id} <code>{function}</code></span>\
             <i style=\"--share:{}%\"></i>\
             <span>{count} of {marked} not passed</span></summary><table>",
            if rank < OPEN { " open" } else { "" },
            100 * count / marked,
        );
        for (words, sheets) in by_mistake(failures) {
            let (count, students) = (sheets.len(), links::students(marks, &sheets, &step.id));
            let _ = writeln!(html, "<tr><th>{count}<td>{}<td>{students}", prose(&words));
        }
        html += "</table></details>\n";
    }
    html + "</section>\n"
}

/// Each mistake in words, and the sheets of those who made it; the commonest first.
fn by_mistake(failures: &Failures) -> Vec<(String, Vec<usize>)> {
    let mut groups: BTreeMap<String, (String, Vec<usize>)> = BTreeMap::new();
    for (sheet, mark) in failures {
        let (verdict, mistake) = (mark.finding.verdict(), mark.finding.mistake());
        let words = format!("{}: {mistake}", verdict.word()).trim_end_matches(": ").to_owned();
        // An index out of bounds is one mistake, whatever the index.
        let key = words.replace(|it: char| verdict == Verdict::Crashed && it.is_ascii_digit(), "");
        groups.entry(key).or_insert((words, Vec::new())).1.push(*sheet);
    }
    let mut groups: Vec<_> = groups.into_values().collect();
    groups.sort_by_key(|(_, sheets)| Reverse(sheets.len()));
    groups
}

/// Who has the same functions as whom.
pub fn alike(marks: &Marks, found: &[Likeness]) -> String {
    let mut html = String::from("<section id=\"alike\"><h2>The same code</h2>\n");
    if found.is_empty() {
        return html + "<p>Nobody shares a function that is long enough to tell.</p></section>\n";
    }
    html += "<p>These functions are the same, apart from comments, spacing, names and quoted \
             texts. That is for you to judge, and changes no mark: students may have worked as a \
             pair, or followed the same hint.</p>\n<table><thead><tr><th>functions<th>in the work of<tbody>\n";
    for (index, Likeness { sheets, with_ours, functions }) in found.iter().enumerate() {
        let first = marks.steps.iter().find(|step| step.function == functions[0]);
        let _ = writeln!(
            html,
            "<tr id=\"{}\"><td><code>{}</code><td>{}{}",
            links::likeness_id(index),
            escape(&functions.join(", ")),
            links::students(marks, sheets, first.map_or("", |step| &step.id)),
            if *with_ours { " and <b>the worked solution</b>" } else { "" },
        );
    }
    html + "</table></section>\n"
}
