//! A chapter's text must tell of the same steps as its manifest, with their true signatures.

use crate::course::manifest::LineError;
use crate::course::{Chapter, text};
use backtracking::support::error::Error;

/// Where the text of `chapter` and its steps disagree.
pub fn compare_text(chapter: &Chapter) -> Vec<Error> {
    let (page, first_line) = &chapter.text_origin;
    let (mut faults, mut line) = (Vec::new(), *first_line);
    for section in text::parts(&chapter.text, "### ") {
        let cause = text::step_id(section).and_then(|id| fault_of(chapter, id, section));
        faults.extend(cause.map(|cause| chapter.folder.error_at(page, LineError { line, cause })));
        line += section.lines().count();
    }
    for (step, section) in chapter.steps.iter().zip(text::of_steps(&chapter.text, &chapter.steps)) {
        if !step.hidden && section.is_none() {
            let cause = format!("the text has no heading ### {} `{}`", step.id, step.function);
            faults.push(chapter.error(step, cause));
        }
    }
    faults
}

/// What is wrong with the section whose heading has this `id`, if anything.
fn fault_of(chapter: &Chapter, id: &str, section: &str) -> Option<String> {
    let heading = section.lines().next().unwrap_or("");
    let Some(step) = chapter.steps.iter().find(|step| step.id == id) else {
        return Some(format!("chapter.txt has no step {id}"));
    };
    let function = &step.function;
    let exercise = chapter.exercises().find(|exercise| exercise.name() == function)?;
    let head = &exercise.given[..exercise.signature().body_at.saturating_sub(1)];
    let signature = head[head.find("fn ").unwrap_or(0)..].trim();
    let squeezed = |text: &str| text.split_whitespace().collect::<String>().replace(",)", ")");
    if !heading.contains(&format!("`{function}`")) {
        Some(format!("step {id} is of `{function}`, which this heading does not name"))
    } else if text::without_points(heading) != heading {
        Some("leave the points out of this heading: chapter.txt has them, and a copy's text gets them from there".into())
    } else if !squeezed(&chapter.text).contains(&squeezed(signature)) {
        Some(format!("the text does not show the signature `{signature}`"))
    } else {
        None
    }
}
