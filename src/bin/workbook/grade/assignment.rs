//! What was set: the teacher's flags say so, or else the settings that the copies carry.
//!
//! A student can edit those settings. So they may choose among our chapters, if the whole class
//! agrees, and they may stop the marking, but they never give a point.

use std::collections::BTreeSet;

use backtracking::input::quote;
use backtracking::support::error::{Error, Result};

use super::handed_in::HandedIn;
use super::submission::Submission;
use crate::answers::{Source, answers_in};
use crate::copy::format::{from_a_later_release, settings_of_format_1};
use crate::course::settings::{self, Setting};
use crate::course::{Chapter, Code, Course, Language, SETTINGS};
use crate::reference::Reference;

/// What a submission says of the copy that it was made from.
#[derive(Default)]
struct Carried {
    /// Those that it was handed out with, less any that is worth nothing.
    chapters: BTreeSet<String>,
    /// The teacher's lines `give` and `points`.
    changes: Vec<Setting>,
    language: Option<Language>,
}

impl Carried {
    /// `None` if `files` have no settings, as the loose files of a copy before format 3 have not.
    fn by(files: &HandedIn, course: &Course) -> Option<Self> {
        let mut texts =
            Vec::from_iter(files.sources.iter().flat_map(|it| settings::in_comments(&it.text)));
        if texts.is_empty() {
            texts.extend(files.code(SETTINGS).map(|source| source.text.clone()));
            texts.extend(settings_of_format_1(&files.others, course));
        }
        let mut carried = (!texts.is_empty()).then(Self::default)?;
        for text in texts {
            let mut chapters = BTreeSet::new();
            for (_, setting) in text.lines().flat_map(settings::parse).flatten() {
                match setting {
                    Setting::Chapters(names) => chapters.extend(names),
                    Setting::Added(names) => chapters.retain(|name| !names.contains(name)),
                    Setting::Give(_) | Setting::Points(..) => carried.changes.push(setting),
                    Setting::Language(language) => carried.language = Some(language),
                    Setting::Hints(_) | Setting::Question(..) | Setting::Code(_) => {}
                }
            }
            chapters.retain(|name| {
                course.chapter(name).is_none_or(|it| it.steps.iter().any(|step| step.points > 0))
            });
            carried.chapters.extend(chapters);
        }
        Some(carried)
    }

    /// A line of the teacher's that `course` lacks, on a step that it marks.
    fn lacking_in(&self, course: &Course) -> Option<String> {
        let marked =
            |name: &str| course.steps().find(|step| step.id == name || step.function == name);
        let is_lacking = |setting: &&Setting| match setting {
            Setting::Give(names) => names.iter().any(|name| marked(name).is_some()),
            Setting::Points(name, points) => {
                marked(name).is_some_and(|step| step.points != *points && !course.reprices(step))
            }
            _ => false,
        };
        self.changes.iter().find(is_lacking).map(Setting::to_line)
    }
}

/// What the teacher's flags say.
pub struct Flags {
    /// Whether `--chapters` or `--course` is given.
    pub name_the_chapters: bool,
    /// Whether `--lang` or `--course` is given.
    pub name_the_language: bool,
    /// Whether the marks are scaled, so that fewer chapters would raise them.
    pub scale: bool,
}

/// The course to mark `class` on, from that of the flags, which `reference` has. A row whose copy
/// was set otherwise than all the others gets a doubt.
pub fn settle(class: &mut [Submission], reference: &Reference, flags: &Flags) -> Result<Course> {
    let mut course = reference.course.clone();
    let carried = |(index, submission): (usize, &Submission)| {
        Some((index, Carried::by(submission.files.as_ref().ok()?, reference.course)?))
    };
    let copies: Vec<(usize, Carried)> = class.iter().enumerate().filter_map(carried).collect();
    if !flags.name_the_chapters {
        let names = match &copies[..] {
            [] if course.code == Code::C => marked_by_default(reference),
            [] => default_chapters(class, reference)?,
            _ => agreed_chapters(class, &copies, reference, flags)?,
        };
        course = course.with_those(|chapter| names.contains(&chapter.name));
    }
    let language = copies.first().and_then(|(_, first)| first.language);
    if !flags.name_the_language && copies.iter().all(|(_, copy)| copy.language == language) {
        course = course.in_language(language.unwrap_or(Language::ENGLISH))?;
        course.language().speak();
    }
    let lacking =
        copies.iter().filter_map(|(index, copy)| Some((*index, copy.lacking_in(&course)?)));
    let lacking: Vec<(usize, String)> = lacking.collect();
    for (index, line) in &lacking {
        let (student, line) = (quote(&class[*index].student), line.trim_end());
        let cause =
            format!("was set with `{line}`: name the folder of that course.txt with --course");
        if lacking.len() == copies.len() {
            return Err(Error::new(format_args!("the copy of {student} {cause}")));
        }
        class[*index].doubt.get_or_insert(format!("unlike others, this copy {cause}"));
    }
    for submission in class {
        let mut manifests = submission.files.iter().flat_map(|files| files.code("cargo.toml"));
        let later = manifests.find_map(|manifest| from_a_later_release(&manifest.text));
        submission.doubt = later.or(submission.doubt.take());
    }
    Ok(course)
}

/// Whether the copies of `class` say that they are in C. It is an error if they are all in C and
/// do not say so.
pub fn is_in_c(class: &[Submission]) -> Result<bool> {
    let files = |ending| class.iter().flat_map(|it| &it.files).flat_map(move |it| it.code(ending));
    let says_so =
        |source: &Source| settings::in_comments(&source.text).any(|it| it.contains("code c"));
    if files(".rs").next().is_some() || files(".c").next().is_none() {
        return Ok(false);
    }
    let stop = || Error::new("these submissions are in C: give --code c");
    files(".c").any(says_so).then_some(true).ok_or_else(stop)
}

fn listed(chapters: &BTreeSet<String>) -> String {
    Vec::from_iter(chapters.iter().map(String::as_str)).join(",")
}

fn marked_by_default(reference: &Reference) -> BTreeSet<String> {
    reference.course.chapters().filter(|it| it.points() > 0).map(|it| it.name.clone()).collect()
}

fn agreed_chapters(
    class: &[Submission],
    copies: &[(usize, Carried)],
    reference: &Reference,
    flags: &Flags,
) -> Result<BTreeSet<String>> {
    let says = |(index, copy): &(usize, Carried)| {
        format!("the copy of {} has {}", quote(&class[*index].student), listed(&copy.chapters))
    };
    let (first, chapters) = (says(&copies[0]), &copies[0].1.chapters);
    let cause = if let Some(other) = copies.iter().find(|(_, copy)| copy.chapters != *chapters) {
        format!("{first}, and {}: say what was set, with --chapters or --course", says(other))
    } else if chapters.iter().any(|name| reference.course.chapter(name).is_none()) {
        format!("{first}, of a teacher's course: name its folder with --course")
    } else if flags.scale && copies.len() == 1 && *chapters != marked_by_default(reference) {
        // A student who crossed out the chapters left undone would get full marks.
        format!("only {first}; to scale the marks, confirm them with --chapters")
    } else {
        return Ok(chapters.clone());
    };
    Err(Error::new(cause))
}

/// The chapters of the default copy, if the class has the files of just those.
fn default_chapters(class: &[Submission], reference: &Reference) -> Result<BTreeSet<String>> {
    let chapters = reference.course.known.iter().filter(|chapter| chapter.points() > 0);
    let held =
        chapters.filter(|chapter| class.iter().any(|one| has(one, chapter, reference).is_some()));
    let held: BTreeSet<String> = held.map(|chapter| chapter.name.clone()).collect();
    if held != marked_by_default(reference) {
        let held = if held.is_empty() { "none of our chapters".into() } else { listed(&held) };
        return Err(Error::new(format_args!(
            "nothing here says what was set, and the files are those of {held}: give --chapters or --course"
        )));
    }
    Ok(held)
}

/// Whether `submission` has written any function of `chapter`; `None` if it has not even a blank,
/// other than those that a copy keeps out of the way.
pub fn has(submission: &Submission, chapter: &Chapter, reference: &Reference) -> Option<bool> {
    let sources = submission.files.iter().flat_map(|files| &files.sources);
    // The exact cover project in C may have a `valide` of its own.
    let has_a_program = sources.clone().any(|source| source.name.ends_with("main.c"));
    let answers = sources
        .filter(|it| !has_a_program || it.name.contains("TP21_"))
        .flat_map(|source| answers_in(source, reference));
    let own = answers.filter(|it| chapter.set_steps().any(|step| step.function == it.function()));
    own.filter(|it| it.is_written || !it.source.name.contains("given/"))
        .map(|it| it.is_written)
        .max()
}
