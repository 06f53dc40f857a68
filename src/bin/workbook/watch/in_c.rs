//! `watch` in a copy in C. Each save is marked whole, as the teacher will mark it.

use std::path::Path;

use backtracking::cli::{Exit, Result};
use backtracking::support::language::tr;
use backtracking::support::process::POLL;

use super::page::Page;
use super::terminal::Terminal;
use super::{saved, views};
use crate::answers::Source;
use crate::c::Compiler;
use crate::confinement::Confinement;
use crate::course::{Code, Course};
use crate::grade::handed_in::HandedIn;
use crate::grade::{Builder, Marker, Sheet};
use crate::reference::Reference;
use crate::runner::{current, what_comes_next};
use crate::text_files::{Texts, files_under, read_source};

/// Follows the copy at `root` until the student quits.
pub fn watch(root: &Path, course: &Course) -> Result<Exit> {
    let builder = Builder::C(Compiler::open(course, None, Confinement::Off)?);
    let marker = Marker { reference: Reference::new(course), builder };
    let (mut terminal, mut seen) = (Terminal::open(), Texts::new());
    while terminal.key(POLL) != Some('q') {
        let Some(now) = saved(|| code_in(root), &seen) else { continue };
        let mut files = HandedIn::default();
        files.sources = Source::all(&now);
        let page = page(course, &marker.mark_as_it_is(&files));
        terminal.measure();
        terminal.show(page.fit(terminal.size, false))?;
        seen = now;
    }
    Ok(Exit::Done)
}

fn code_in(root: &Path) -> Texts {
    let places = files_under(root, "").into_iter().filter(|it| Code::of(it) == Some(Code::C));
    places.map(|it| (it.clone(), read_source(&root.join(it)).unwrap_or_default())).collect()
}

/// The step being worked on, the notes of marking, and the score.
fn page(course: &Course, sheet: &Sheet) -> Page {
    let found = course.steps().filter_map(|step| Some((step, &sheet.mark(step)?.finding)));
    let found: Vec<_> = found.collect();
    let verdicts = Vec::from_iter(found.iter().map(|(step, it)| (step.points, it.verdict())));
    let mut page = Page::default();
    match current(&verdicts).map(|index| found[index]) {
        Some((step, finding)) => views::add_finding(&mut page, step, finding),
        None if found.len() == course.steps().count() => page.head.push(what_comes_next(None)),
        None => {}
    }
    page.body.push((5, sheet.notes().join("\n")));
    let earned: u32 = course.steps().map(|step| sheet.points(step)).sum();
    let available: u32 = course.steps().map(|step| step.points).sum();
    page.foot = vec![
        format!("score: {earned}/{available}"),
        tr!("Save to check again, or press q to quit."),
    ];
    page
}
