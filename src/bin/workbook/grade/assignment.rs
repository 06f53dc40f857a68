//! What a submission says of the copy that it was made from.
//!
//! A student can change all of it. So it may choose among our chapters, or warn the teacher, but
//! it never sets points.

use super::answers::Source;
use crate::copy::from_a_later_release;
use crate::course::settings::{self, Setting};
use crate::course::{Course, Language, MANIFEST, SETTINGS, language_set_in};
use crate::layout::OWN_COURSE;
use backtracking::support::language::tr;

/// How a copy of format 2 was made.
pub struct Origin {
    pub chapters: Vec<String>,
    pub language: Language,
    /// Whether it has a teacher's own points, given steps or chapters; or settings that we cannot read.
    pub is_customised: bool,
}

/// Whether the file of this name, in a submission, says how its copy was made.
pub fn is_told_in(name: &str) -> bool {
    let ends = |file: &str| name.rsplit('/').next() == Some(file);
    ends("Cargo.toml") || (name.contains(OWN_COURSE) && (ends(SETTINGS) || ends(MANIFEST)))
}

impl Origin {
    /// `None` if `sources` have no settings, as loose files and the copies of release 1.0 have not.
    pub fn of(sources: &[Source]) -> Option<Self> {
        let named = |file| {
            let told = sources.iter().filter(|source| is_told_in(&source.name));
            told.filter(move |source| source.name.ends_with(file))
        };
        let text = &named(SETTINGS).min_by_key(|source| source.name.len())?.text;
        let lines = settings::parse(text);
        let mut origin = Self {
            chapters: Vec::new(),
            language: language_set_in(text),
            is_customised: lines.is_err() || named(MANIFEST).next().is_some(),
        };
        for (_, setting) in lines.into_iter().flatten() {
            match setting {
                Setting::Chapters(names) => origin.chapters.extend(names),
                Setting::Give(_) | Setting::Points(..) => origin.is_customised = true,
                Setting::Hints(_) | Setting::Language(_) => {}
            }
        }
        Some(origin)
    }
}

/// Why marking `sources` on `course` may not be what the teacher means.
pub fn doubt(sources: &[Source], course: &Course) -> Option<String> {
    let mut manifests = sources.iter().filter(|source| source.name.ends_with("Cargo.toml"));
    manifests.find_map(|manifest| from_a_later_release(&manifest.text)).or_else(|| {
        (Origin::of(sources)?.is_customised && !course.is_customised()).then(|| {
            tr!("this copy was set with a teacher's course; name its folder with --course")
        })
    })
}
