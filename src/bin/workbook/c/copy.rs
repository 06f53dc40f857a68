//! A student's copy in C: the handouts' files with their blanks, a README and the settings.

use std::path::{Path, PathBuf};

use backtracking::cli::{Exit, Result};
use backtracking::support::language::tr;
use backtracking::support::process::POLL;

use super::Compiler;
use crate::answers::Source;
use crate::confinement::Confinement;
use crate::course::settings::as_comment;
use crate::course::{Code, Course, SETTINGS, language};
use crate::grade::handed_in::HandedIn;
use crate::grade::report::{Listing, report};
use crate::grade::{Builder, Marker, Marks};
use crate::reference::Reference;
use crate::runner::Verdict;
use crate::text_files::{Texts, files_under, read_source};
use crate::watch::Terminal;

/// Every file of a new copy of `course`.
pub fn files(course: &Course) -> Result<Texts> {
    let readme = language::page(course.language(), "c/README.md")?;
    let mut texts =
        Texts::from([("README.md".into(), readme), (SETTINGS.into(), course.settings())]);
    for file in course.chapters().flat_map(|chapter| &chapter.files) {
        let mut text = file.text.clone();
        for exercise in file.exercises().iter().rev() {
            let as_set =
                if course.gives(exercise.name()) { exercise.as_given() } else { exercise.blank() };
            text.replace_range(exercise.item.range.clone(), &as_set);
        }
        texts.insert(file.place.clone(), text + &as_comment(&course.settings()));
    }
    Ok(texts)
}

/// The folder and the course of the copy in C that the current folder is in, if it is in one.
pub fn here() -> Option<(PathBuf, Course)> {
    let is_in_c = |root: &&Path| {
        read_source(&root.join(SETTINGS))
            .is_ok_and(|it| it.lines().any(|line| line.trim() == "code c"))
    };
    let root = std::env::current_dir().ok()?.ancestors().find(is_in_c)?.to_owned();
    Course::read(&root, Some(Code::C)).ok().map(|course| (root, course))
}

/// The places of its code and its settings.
pub fn own_files(root: &Path) -> Vec<String> {
    let is_own = |place: &String| {
        [".c", ".h", ".md", ".txt", ".pdf", "Makefile"].iter().any(|end| place.ends_with(end))
    };
    files_under(root, "").into_iter().filter(is_own).collect()
}

/// Marks the work at each save, and shows the first step that fails.
pub fn watch(root: &Path, course: &Course) -> Result<Exit> {
    let builder = Builder::C(Compiler::open(course, None, Confinement::Off)?);
    let marker = Marker { reference: Reference::new(course), builder };
    let (mut terminal, mut seen) = (Terminal::open(), Texts::new());
    while terminal.key(POLL) != Some('q') {
        let code = own_files(root)
            .into_iter()
            .filter(|place| place.ends_with(".c") || place.ends_with(".h"));
        let now: Texts = code
            .map(|place| (place.clone(), read_source(&root.join(place)).unwrap_or_default()))
            .collect();
        if now == seen {
            continue;
        }
        let mut files = HandedIn::default();
        files.sources =
            now.iter().map(|(place, text)| Source::new(place.clone(), text.clone())).collect();
        let sheets = vec![marker.mark_as_it_is(&files)];
        let mut marks = Marks {
            steps: course.steps().collect(),
            sheets,
            adjustments: Default::default(),
            out_of: None,
        };
        let (score, max) = (crate::grade::shown(marks.score(&marks.sheets[0])), marks.max());
        // The steps that are passed and those that are blank need no line, but for the first blank.
        let sheet = marks.sheets[0].clone();
        let verdict =
            |step: &&crate::course::Step| sheet.mark(step).map(|mark| mark.finding.verdict());
        let first = |wanted: &dyn Fn(Verdict) -> bool| {
            marks.steps.iter().copied().find(|step| verdict(step).is_some_and(wanted))
        };
        marks.steps = Vec::from_iter(
            first(&|it| ![Verdict::Passed, Verdict::ToDo].contains(&it))
                .or(first(&|it| it == Verdict::ToDo)),
        );
        let text = report(&marks, &sheet, Listing::LeftOut);
        let lines = text.lines().skip(1).filter(|line| !line.starts_with("score: "));
        let (lines, keys) =
            (lines.collect::<Vec<_>>().join("\n"), tr!("Save to check again, or press q to quit."));
        terminal.show(format!("{}\nscore: {score}/{max}\n{keys}\n", lines.trim()))?;
        seen = now;
    }
    Ok(Exit::Done)
}
