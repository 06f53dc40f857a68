//! A submission as a project: which of the student's files goes where in the library.
//!
//! A whole project keeps its shape. A loose file, whatever its name, goes to the place of the
//! functions that it holds. Whatever the student did not hand in is ours, with its blanks.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::answers::{Answer, Source, answers_in, shared_tail};
use super::reference::Reference;
use crate::course::{Chapter, Course};
use crate::layout::{LIBRARY_ROOT, Layout, module_path};
use crate::source::helpers::with_helpers;
use crate::source::{Item, Kind, squeezed};
use crate::text_files::Texts;

/// A student's library.
pub struct Project<'a> {
    pub reference: &'a Reference<'a>,
    /// The student's files, by module path.
    pub files: BTreeMap<String, &'a Source>,
    /// All their versions of the exercises, in these files and in others.
    pub answers: Vec<Answer<'a>>,
}

/// How strong a claim a file has to the place of an exercise. The first field weighs the most.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Claim {
    /// Whether it answers any exercise of that place.
    answers_there: bool,
    /// How much of its path is that of the place.
    shared_tail: usize,
    /// How many exercises are answered in the project that it is part of.
    answers_around: usize,
    /// How many it answers itself.
    answers: usize,
    /// A backup has a longer path than the work itself.
    shortness: Reverse<usize>,
}

/// The path `name` less so many of its last parts.
fn root_of(name: &str, tail: usize) -> String {
    let parts: Vec<&str> = name.split_inclusive('/').collect();
    parts[..parts.len() - tail].concat()
}

impl<'a> Project<'a> {
    /// `None` if no exercise is in `sources`.
    pub fn new(sources: &'a [Source], reference: &'a Reference<'a>) -> Option<Self> {
        let is_tooling = |source: &&Source| {
            let mut folders = source.name.split('/').skip_while(|&folder| folder != "given");
            folders.next().is_some()
                && ["steps", "runner", "support"].contains(&folders.next().unwrap_or(""))
        };
        let sources: Vec<&Source> = sources.iter().filter(|source| !is_tooling(source)).collect();
        let answers = sources.iter().flat_map(|source| answers_in(source, reference)).collect();
        let mut project = Self { reference, files: BTreeMap::new(), answers };
        // The file that is surest of its place tells where the files around it go.
        let anchor = *project.answers.iter().max_by_key(|answer| project.claim(answer))?;
        let path = &anchor.exercise.place;
        let shared = shared_tail(&anchor.source.name, path);
        let (their_root, our_root) = (root_of(&anchor.source.name, shared), root_of(path, shared));
        for &source in sources.iter().filter(|_| shared > 0) {
            let place =
                source.name.strip_prefix(&their_root).map(|rest| format!("{our_root}{rest}"));
            if let Some(path) = place.as_deref().and_then(module_path) {
                // `src` comes after `given`, and so has the last word.
                project.files.insert(path, source);
            }
        }
        project.bring_loose_files_home(shared > 1);
        project.files.retain(|path, _| !reference.imposes(path));
        Some(project)
    }

    fn claim(&self, answer: &Answer) -> Claim {
        let (file, place) = (answer.source, &answer.exercise.place);
        let shared_tail = shared_tail(&file.name, place);
        let root = root_of(&file.name, shared_tail);
        let around =
            self.answers.iter().filter(|it| it.source.name.starts_with(&root) && it.is_written);
        Claim {
            answers_there: self.written_in(file).any(|other| other.exercise.place == *place),
            shared_tail,
            answers_around: BTreeSet::from_iter(around.map(|it| it.exercise.name())).len(),
            answers: self.written_in(file).count(),
            shortness: Reverse(file.name.len()),
        }
    }

    fn written_in(&self, source: &Source) -> impl Iterator<Item = &Answer<'a>> {
        self.answers
            .iter()
            .filter(|answer| std::ptr::eq(answer.source, source) && answer.is_written)
    }

    /// Puts at each place of exercises the best file for it. In a project with `folders`, a file
    /// that is a module stays where the student put it.
    fn bring_loose_files_home(&mut self, folders: bool) {
        let items = self.files.values().flat_map(|source| &source.items);
        let modules: BTreeSet<String> = items
            .filter(|item| item.kind == Kind::Module)
            .map(|item| format!("/{}.rs", item.name))
            .collect();
        let stays = |answer: &Answer| {
            let mut places =
                self.files.iter().filter(|(_, source)| std::ptr::eq(**source, answer.source));
            places.any(|(path, _)| {
                *path != answer.exercise.place && modules.iter().any(|end| path.ends_with(end))
            })
        };
        let homes: BTreeSet<&String> =
            self.reference.course.exercises().map(|exercise| &exercise.place).collect();
        let best = |home: &String| {
            let claims = self
                .answers
                .iter()
                .filter(|answer| answer.exercise.place == *home && !stays(answer));
            let is_there = |answer: &Answer| {
                self.files.get(home).is_some_and(|&file| std::ptr::eq(file, answer.source))
            };
            let best = claims.max_by_key(|answer| {
                let claim = self.claim(answer);
                (claim.answers_there, is_there(answer), claim)
            });
            best.map(|answer| answer.source)
        };
        let chosen: Vec<(&String, Option<&Source>)> =
            homes.into_iter().map(|home| (home, best(home))).collect();
        for (home, source) in chosen {
            match source {
                Some(source) => drop(self.files.insert(home.clone(), source)),
                // Among loose files, chapter 4's `sudoku.rs` must not pass for chapter 1's.
                None if !folders => drop(self.files.remove(home)),
                None => {}
            }
        }
    }

    /// The student's `function`: the one in its own file, or else one that is written elsewhere.
    pub fn answer(&self, function: &str) -> Option<&Answer<'a>> {
        let versions = self.answers.iter().filter(|answer| answer.exercise.name() == function);
        // Among equals, the first.
        versions.rev().max_by_key(|answer| {
            let is_home = self
                .files
                .get(&answer.exercise.place)
                .is_some_and(|&file| std::ptr::eq(file, answer.source));
            (answer.is_written, is_home, self.has(answer.source), answer.item.whole)
        })
    }

    /// Whether the course gives `function` already written, and the student has left it so.
    pub fn has_as_given(&self, function: &str) -> bool {
        let is_untouched =
            |answer: &Answer| squeezed(answer.text()) == squeezed(&answer.exercise.as_given());
        self.reference.course.gives(function) && self.answer(function).is_none_or(is_untouched)
    }

    /// The text of `answer`, and of the student's own helpers for it in its file.
    pub fn work_in(&self, answer: &Answer) -> String {
        let is_own = |item: &&Item| {
            let mut given = self.reference.items(&answer.exercise.place);
            self.reference.course.exercise(&item.name).is_none()
                && !given.any(|(ours, _)| (&ours.name, &ours.owner) == (&item.name, &item.owner))
        };
        let own: Vec<Item> = answer.source.items.iter().filter(is_own).cloned().collect();
        with_helpers(answer.text(), &answer.source.text, &own)
    }

    /// Whether `source` is one of the library's files.
    pub fn has(&self, source: &Source) -> bool {
        self.files.values().any(|&file| std::ptr::eq(file, source))
    }

    /// Whether `function` is surely not written: its blank is still there, or its file is absent.
    pub fn is_blank(&self, function: &str) -> bool {
        let file_is_absent = || {
            let exercise = self.reference.course.exercise(function);
            exercise.is_none_or(|exercise| !self.files.contains_key(&exercise.place))
        };
        self.answer(function).map_or_else(file_is_absent, |answer| !answer.is_written)
    }

    /// Whether the student has a file of this chapter's exercises.
    pub fn has_chapter(&self, chapter: &Chapter) -> bool {
        chapter.exercises().any(|exercise| self.files.contains_key(&exercise.place))
    }

    /// Our `src/lib.rs` for the chapters that are marked or handed in.
    pub fn library_root(&self) -> String {
        let course = self.reference.course;
        let built: Course =
            course.clone().with_those(|chapter| course.sets(chapter) || self.has_chapter(chapter));
        Layout::of_library(course).library_root(&built)
    }

    /// The library with the student's files in it, whole and as they are.
    pub fn texts(&self) -> Texts {
        let mut texts = self.reference.texts.clone();
        texts.extend(self.files.iter().map(|(path, source)| (path.clone(), source.text.clone())));
        texts.entry(LIBRARY_ROOT.into()).or_insert_with(|| self.library_root());
        texts
    }
}
