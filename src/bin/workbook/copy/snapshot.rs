//! The files of a copy at one moment.

use std::collections::BTreeMap;
use std::path::Path;

use crate::answers::{Answer, Modules, Source};
use crate::course::{Exercise, SETTINGS};
use crate::layout::OWN_COURSE;
use crate::reference::Reference;
use crate::runner::supervisor::Place;
use crate::rustc::Diagnostic;
use crate::text_files::{Texts, files_under, read_source};

/// The texts that a save may change, by their places. Texts are compared rather than dates, which
/// some file systems keep poorly.
#[derive(PartialEq)]
pub struct Snapshot(Texts);

/// A function to write, as the student now has it.
#[derive(Clone, PartialEq)]
pub struct Version {
    /// From its first attribute to its end.
    pub text: String,
    pub start: Place,
    /// Whether it is more than the blank.
    pub is_written: bool,
    /// Whether its brackets and quotes match.
    is_whole: bool,
}

/// The student's functions, by name.
pub type Versions = BTreeMap<String, Version>;

impl Snapshot {
    /// That of the copy at `root`.
    pub fn of(root: &Path) -> Self {
        let mut places = files_under(root, "src");
        places.retain(|place| place.ends_with(".rs") || place.ends_with(".txt"));
        places.extend(["Cargo.toml".into(), format!("{OWN_COURSE}/{SETTINGS}")]);
        let read = |place: String| {
            let text = read_source(&root.join(&place)).unwrap_or_default();
            (place, text)
        };
        Self(places.into_iter().map(read).collect())
    }

    /// The text of the file at `place`; empty if there is none.
    pub fn text(&self, place: &str) -> &str {
        self.0.get(place).map_or("", String::as_str)
    }

    /// Whether `other` has the same chapters.
    pub fn has_the_course_of(&self, other: &Self) -> bool {
        let settings = format!("{OWN_COURSE}/{SETTINGS}");
        self.text(&settings) == other.text(&settings)
    }

    /// Its files, cut into their items.
    pub fn sources(&self) -> Vec<Source> {
        self.0.iter().map(|(place, text)| Source::new(place.clone(), text.clone())).collect()
    }

    /// The functions to write that the steps call.
    pub fn versions(&self, reference: &Reference) -> Versions {
        let sources = self.sources();
        let version = |(name, answers): (&str, Vec<Answer>)| {
            let answer @ Answer { is_written, item, .. } = answers[0];
            let (text, start) = (answer.text().into(), answer.place());
            (name.into(), Version { text, start, is_written, is_whole: item.whole })
        };
        Modules::of("", &sources, reference).answers(reference).into_iter().map(version).collect()
    }

    /// What to tell a student whose first error is on a line with a habit of another language.
    pub fn habit(&self, errors: &[Diagnostic]) -> Option<String> {
        let Place { file, line } = &errors[0].place;
        super::habits::pointer(self.text(file).lines().nth(line.checked_sub(1)?)?)
    }
}

/// The function to write that is to blame for the first of these `errors`, if one is.
pub fn culprit<'a>(
    versions: &Versions,
    errors: &[Diagnostic],
    reference: &Reference<'a>,
) -> Option<&'a Exercise> {
    let Place { file, line } = &errors[0].place;
    let here = || versions.iter().filter(|(_, version)| version.start.file == *file);
    let holds_it = |Version { start, text, .. }: &Version| {
        (start.line..start.line + text.lines().count()).contains(line)
    };
    // For a missing brace, the compiler points to the end of the file.
    let unclosed = here().find(|(_, version)| !version.is_whole);
    reference.course.exercise(unclosed.or_else(|| here().find(|(_, it)| holds_it(it)))?.0)
}
