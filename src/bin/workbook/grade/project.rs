//! A submission as a project: which of the student's files goes where in the library.
//!
//! A whole project keeps its shape. A loose file, whatever its name, goes to the place of the
//! functions that it holds. Whatever the student did not hand in is ours, with its blanks.

use std::collections::{BTreeMap, BTreeSet};

use super::version::Versions;
use crate::answers::{Answer, Source, shared_tail};
use crate::course::{Chapter, Course};
use crate::layout::{LIBRARY_ROOT, Layout, is_top, module_path, top_module};
use crate::reference::Reference;
use crate::source::helpers::reached;
use crate::source::{Item, ItemKind, verbatim};
use crate::text_files::Texts;

/// A student's library.
pub struct Project<'a> {
    pub reference: &'a Reference<'a>,
    /// The student's files, by module path.
    pub files: BTreeMap<String, &'a Source>,
    /// The answers that count. Then come the other versions in these files, the blanks among them.
    pub answers: Vec<Answer<'a>>,
}

/// The path `name` less so many of its last parts.
fn root_of(name: &str, tail: usize) -> String {
    let parts: Vec<&str> = name.split_inclusive('/').collect();
    parts[..parts.len() - tail].concat()
}

impl<'a> Project<'a> {
    /// The library around the answers that are `counted`, among the `versions` in `sources`.
    pub fn new(
        sources: &'a [Source],
        versions: &Versions<'a>,
        counted: Vec<Answer<'a>>,
        reference: &'a Reference<'a>,
    ) -> Self {
        // With nothing written, a blank leads to the files, of which there may be something to say.
        let blank = versions.all.iter().find(|it| counted.is_empty() && !it.is_written);
        let mut anchors: Vec<&Answer> = counted.iter().chain(blank).collect();
        // Where loose files share out the functions of one place, the fullest goes there.
        anchors.sort_by_key(|it| counted.iter().filter(|other| other.is_in(it.source)).count());
        let (mut around, mut placed) = (BTreeMap::new(), BTreeMap::new());
        for Answer { exercise, source, .. } in anchors {
            let user = versions.user_of(source);
            // A loose `tp/sudoku.rs` is our `src/tp/sudoku.rs`, so its `tp/outils.rs` goes beside it.
            let shared = shared_tail(&source.name, &exercise.place);
            let (theirs, ours) = match user {
                Some((root, _)) => (root.into(), String::new()),
                None => (root_of(&source.name, shared), root_of(&exercise.place, shared)),
            };
            let is_helper =
                |file: &Source| shared > 0 && versions.all.iter().all(|it| !it.is_in(file));
            for file in sources.iter().filter(|file| user.is_some() || is_helper(file)) {
                let place = file.name.strip_prefix(&theirs).map(|rest| format!("{ours}{rest}"));
                around.extend(place.as_deref().and_then(module_path).map(|path| (path, file)));
            }
            around.extend(user.iter().flat_map(|(_, modules)| modules.0.clone()));
            let path = user.and_then(|(_, modules)| modules.path_of(source));
            placed.insert(path.unwrap_or(&exercise.place).clone(), *source);
        }
        // A loose file of a chapter that is not marked may still be needed by one that is.
        let unmarked = versions.all.iter().filter(|it| {
            it.is_written && reference.course.steps().all(|step| step.function != it.function())
        });
        let mut files =
            BTreeMap::from_iter(unmarked.map(|it| (it.exercise.place.clone(), it.source)));
        files.retain(|place, _| {
            reference.course.steps().all(|step| reference.place_of(step) != place)
        });
        files.extend(around.into_iter().chain(placed));
        files.retain(|path, _| !reference.imposes(path));
        let here = versions.all.iter().filter(|it| files.values().any(|file| it.is_in(file)));
        Self { reference, answers: counted.into_iter().chain(here.copied()).collect(), files }
    }

    /// The student's `function`, written or not.
    pub fn answer(&self, function: &str) -> Option<&Answer<'a>> {
        self.answers.iter().find(|answer| answer.function() == function)
    }

    /// Whether the course gives `function` already written, and the student has left it so.
    pub fn has_as_given(&self, function: &str) -> bool {
        let is_untouched =
            |answer: &Answer| verbatim(answer.text()) == verbatim(&answer.exercise.as_given());
        self.reference.course.gives(function) && self.answer(function).is_none_or(is_untouched)
    }

    /// `answer`, and then the student's own functions that it calls in its file.
    pub fn with_helpers(&self, answer: &Answer<'a>) -> Vec<&'a Item> {
        let is_own = |item: &&Item| item.kind == ItemKind::Function && !self.reference.names(item);
        let own: Vec<&Item> = answer.source.items.iter().filter(is_own).collect();
        [answer.item].into_iter().chain(reached(answer.text(), &own)).collect()
    }

    /// Whether `function` is surely not written: its blank is still there, or its file is absent.
    pub fn is_blank(&self, function: &str) -> bool {
        let file_is_absent = || {
            let exercise = self.reference.course.exercise(function);
            exercise.is_none_or(|exercise| !self.files.contains_key(&exercise.place))
        };
        self.answer(function).map_or_else(file_is_absent, |answer| !answer.is_written)
    }

    /// Our `src/lib.rs` for the chapters that are marked or handed in.
    pub fn library_root(&self) -> String {
        let course = self.reference.course;
        let is_built = |chapter: &Chapter| {
            course.sets(chapter) || chapter.exercises().any(|it| self.files.contains_key(&it.place))
        };
        let built: Course = course.clone().with_those(is_built);
        Layout::of_library(course).library_root(&built)
    }

    /// The library with the student's files in it, whole and as they are.
    pub fn texts(&self) -> Texts {
        let mut texts = self.reference.texts.clone();
        texts.extend(self.files.iter().map(|(path, source)| (path.clone(), source.text.clone())));
        texts.entry(LIBRARY_ROOT.into()).or_insert_with(|| self.library_root());
        // Loose files may call a helper of theirs, and come without the `mod.rs` that declares it.
        let helpers = self.files.keys().filter(|path| !self.reference.texts.contains_key(*path));
        for (folder, name) in helpers.filter_map(|path| path.strip_suffix(".rs")?.rsplit_once('/'))
        {
            let parent =
                if folder == "src" { LIBRARY_ROOT.into() } else { format!("{folder}/mod.rs") };
            let is_called =
                self.files.values().any(|file| file.text.contains(&format!("::{name}")));
            if is_called && !self.files.contains_key(&parent) {
                texts.entry(parent).and_modify(|text| *text += &format!("pub mod {name};\n"));
            }
        }
        texts
    }

    /// `library`, less those of our modules that `steps` do not lead to. They would only slow the
    /// build, or break it with a slip in a chapter that is not being tried.
    pub fn needed_by(&self, steps: &Texts, mut library: Texts) -> Texts {
        let mut idle = BTreeSet::from_iter(self.reference.texts.keys().map(|it| top_module(it)));
        loop {
            let in_use = library.iter().filter(|(path, _)| !idle.contains(top_module(path)));
            let texts = Vec::from_iter(in_use.chain(steps).map(|(_, text)| text));
            let is_named = |module: &&str| {
                let ways = [format!("{module}::"), format!("{module} as ")];
                texts.iter().any(|text| ways.iter().any(|way| text.contains(way)))
            };
            let Some(module) = idle.iter().copied().find(is_named) else { break };
            idle.remove(module);
        }
        // The root still declares each module, and so needs its first file.
        library.retain(|path, _| is_top(path) || !idle.contains(top_module(path)));
        let unused = library.iter_mut().filter(|(path, _)| idle.contains(top_module(path)));
        unused.for_each(|(_, text)| text.clear());
        library
    }
}
