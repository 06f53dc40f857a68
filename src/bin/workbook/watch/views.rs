//! What `watch` says, screen by screen.

use super::page::Page;
use super::terminal::Size;
use crate::copy::{Outlook, Row, Standing};
use crate::course::{Course, Exercise, Step};
use crate::runner::{Finding, Verdict, what_comes_next};
use backtracking::support::language::tr;

/// How a command starts that a failing step offers.
pub const RUN: &str = "cargo run --bin ";
const BAR: usize = 20;
/// So many other steps that fail are named beside the score.
const OTHERS_NAMED: usize = 4;

/// The step being worked on, with what is wrong in it.
pub fn step(standing: &Standing) -> Page {
    let (course, mut page) = (standing.course, Page::default());
    page.head.extend(standing.won.map(|index| praise(course, standing.rows[index].step)));
    let index = match standing.outlook() {
        Outlook::WorkOn(index) => index,
        Outlook::Awaiting(_) => {
            page.head.push(tr!("Now checking your code..."));
            return page;
        }
        Outlook::Finished => {
            page.head.push(what_comes_next(course.next_chapter()));
            return page;
        }
    };
    if let Some(blocked) = standing.focus.filter(|&focus| focus != index) {
        let Step { id, function, .. } = standing.rows[blocked].step;
        let line = tr!("Step {id}, `{function}`, is blocked: mend this one first.", id, function);
        page.head.push(line);
    }
    let Row { step, finding, .. } = &standing.rows[index];
    finding.iter().for_each(|finding| add_finding(&mut page, step, finding));
    if standing.rows[index].verdict() == Some(Verdict::ToDo) {
        page.body
            .push((5, tr!("Read step {id} in exercises.md, write it, and save.", id = step.id)));
    }
    page
}

/// Adds what came of a step. On a small screen the advice and the input come first, then what was seen.
pub fn add_finding(page: &mut Page, Step { id, function, .. }: &Step, finding: &Finding) {
    let (word, reason) = (finding.verdict().painted(), finding.reason());
    page.head.push(tr!("Next: step {id}, `{function}`: {word}", id, function, word));
    let (commands, picture): (Vec<&str>, Vec<&str>) =
        finding.input().lines().partition(|line| line.contains(RUN));
    let (seen, advice) = reason.rsplit_once('\n').unwrap_or(("", &reason));
    page.body.extend([
        (1, picture.join("\n")),
        (2, seen.into()),
        (0, advice.into()),
        (3, commands.join("\n")),
        (4, finding.prints()),
    ]);
}

fn praise(course: &Course, Step { id, function, .. }: &Step) -> String {
    // Our solution would give away the later steps of the same function.
    let last = course.steps().filter(|step| step.function == *function).last();
    let is_last = last.is_some_and(|last| last.id == *id || last.hidden);
    if course.hints && is_last && course.exercise(function).is_some_and(Exercise::has_answer) {
        tr!("Step {id} is passed. Compare with ours: workbook solution {id}", id)
    } else {
        tr!("Step {id} is passed.", id)
    }
}

/// The compiler's errors, and the step that they are in, if they are in one.
pub fn broken(standing @ Standing { errors, .. }: &Standing) -> Page {
    let head = match standing.culprit() {
        Some(Step { id, function, .. }) => tr!(
            "Step {id}, `{function}`, does not compile.\n\
             To start it again: `workbook reset {id}`, which keeps a backup of your try.",
            id,
            function
        ),
        None => tr!("Your code does not compile."),
    };
    let others = errors[1..].iter().map(|error| format!("\n{}\n", error.rendered)).collect();
    let head = [head].into_iter().chain(standing.habit()).collect();
    Page { head, body: vec![(0, errors[0].rendered.clone()), (1, others)], foot: Vec::new() }
}

/// Every step with its verdict. If they are too many, another chapter than that being worked on
/// takes one line.
pub fn list(standing: &Standing, size: Size, whole: bool) -> Page {
    const OTHER_LINES: usize = 4;
    let is_short = whole || standing.rows.len() + OTHER_LINES <= size.lines;
    let width = standing.rows.iter().map(|row| row.step.function.len()).max().unwrap_or(0);
    let mut body = Vec::new();
    for chapter in standing.course.chapters() {
        let is_its = |(_, row): &(_, &Row)| chapter.steps.iter().any(|step| step.id == row.step.id);
        let rows: Vec<(usize, &Row)> = standing.rows.iter().enumerate().filter(is_its).collect();
        let line = |&(index, row): &(usize, &Row)| {
            let arrow = if standing.focus == Some(index) { '>' } else { ' ' };
            let verdict = row.verdict().map_or("...".into(), Verdict::painted);
            format!("{arrow} {:<5} {:width$}  {verdict}\n", row.step.id, row.step.function)
        };
        if is_short || rows.iter().any(|&(index, _)| standing.focus == Some(index)) {
            body.push((0, rows.iter().map(line).collect()));
        } else {
            let (passed, all) =
                (rows.iter().filter(|(_, row)| row.is_passed()).count(), rows.len());
            let (number, name) = (chapter.number, &chapter.name);
            let summary = tr!(
                "  Chapter {number}, {name}: {passed} of {all} passed",
                number,
                name,
                passed,
                all
            );
            body.push((1, summary));
        }
    }
    let head =
        if is_short { tr!("Your steps:") } else { tr!("Your steps (press m for all of them):") };
    Page { head: vec![head], body, foot: Vec::new() }
}

/// Some paragraphs under the first, such as hints. The latest are the last to be cut.
pub fn paragraphs(paragraphs: &[String]) -> Page {
    let rest = (1..paragraphs.len())
        .map(|index| (paragraphs.len() - index, format!("\n{}", paragraphs[index])));
    Page { head: paragraphs[..1].to_vec(), body: rest.collect(), foot: Vec::new() }
}

/// A hint with its prose on one line, to be cut again at the width of the screen.
pub fn unwrapped(hint: &str) -> String {
    /// In the course's text, a line longer than this ends only because the page does.
    const FULL_LINE: usize = 90;
    let ended = |line: &str| format!("{line}{}", if line.len() > FULL_LINE { ' ' } else { '\n' });
    let has_layout = ["```", "\n- ", "\n|", "\n1. "].iter().any(|mark| hint.contains(mark));
    if has_layout {
        hint.into()
    } else {
        hint.lines().map(ended).collect::<String>().replace(" \n", "\n\n")
    }
}

/// The score, and the keys. `is_aside` is for a screen that a key has brought up.
pub fn foot(standing: &Standing, needs_enter: bool, is_aside: bool) -> Vec<String> {
    let progress = standing.score().map(|(earned, available)| {
        let bar = "#".repeat(BAR * earned as usize / available.max(1) as usize);
        let score = format!("[{bar:.<BAR$}] score: {earned}/{available}");
        let fails_too = |index: &usize| {
            standing.rows[*index].is_failing()
                && standing.outlook() != Outlook::WorkOn(*index)
                && standing.focus != Some(*index)
        };
        let others = (0..standing.rows.len()).filter(fails_too).take(OTHERS_NAMED);
        let others =
            Vec::from_iter(others.map(|index| &standing.rows[index].step.id[..])).join(", ");
        if others.is_empty() {
            score
        } else {
            tr!("{score}   failing too: {others}", score, others)
        }
    });
    let keys = match is_aside {
        true => tr!("b back  h hint  l list  n next step  r replay  q quit"),
        false => tr!("h hint  l list  n next step  r replay  q quit"),
    };
    let keys = if needs_enter { tr!("{keys}  (then Enter)", keys) } else { keys };
    progress.into_iter().chain([keys]).collect()
}
