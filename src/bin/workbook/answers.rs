//! Which function of a student's answers an exercise. Marking, `watch` and `reset` all ask here.

use std::collections::BTreeMap;

use crate::runner::supervisor::Place;

use crate::course::manifest::joined;
use crate::course::{Code, Exercise};
use crate::layout::{LIBRARY_ROOT, is_top, module_path, out_of_the_way, usual_places};
use crate::reference::Reference;
use crate::source::{self, Item, ItemKind, line_at, words};
use crate::text_files::Texts;

/// A file of a student's.
pub struct Source {
    /// Its path within their copy or their submission, with `/` between folders.
    pub name: String,
    pub text: String,
    /// Empty unless it is code.
    pub items: Vec<Item>,
}

impl Source {
    pub fn new(name: String, text: String) -> Self {
        Self { items: Code::of(&name).map_or(Vec::new(), |code| code.items(&text)), name, text }
    }

    /// One for each of these `files`.
    pub fn all(files: &Texts) -> Vec<Self> {
        files.iter().map(|(place, text)| Self::new(place.clone(), text.clone())).collect()
    }

    /// The folder that it is in; empty at the top of a submission.
    pub fn folder(&self) -> &str {
        self.name.rsplit_once('/').map_or("", |(folder, _)| folder)
    }
}

/// A student's version of an exercise.
#[derive(Clone, Copy)]
pub struct Answer<'a> {
    pub exercise: &'a Exercise,
    pub source: &'a Source,
    /// The function, or the call of a macro that names it.
    pub item: &'a Item,
    /// Whether it is more than the blank.
    pub is_written: bool,
}

impl<'a> Answer<'a> {
    pub fn function(&self) -> &'a str {
        self.exercise.name()
    }

    pub fn text(&self) -> &'a str {
        &self.item.text
    }

    /// Where it starts.
    pub fn place(&self) -> Place {
        let line = line_at(&self.source.text, self.item.range.start);
        Place { file: self.source.name.clone(), line }
    }

    pub fn is_in(&self, source: &Source) -> bool {
        std::ptr::eq(self.source, source)
    }
}

/// How many of the last folders and names of `name` are those of `path`.
pub fn shared_tail(name: &str, path: &str) -> usize {
    name.rsplit('/').zip(path.rsplit('/')).take_while(|(a, b)| a.eq_ignore_ascii_case(b)).count()
}

/// The versions of exercises in `source`, blank or not.
pub fn answers_in<'a>(source: &'a Source, reference: &Reference<'a>) -> Vec<Answer<'a>> {
    // The file of ours that its name most resembles, if only one does.
    let name = source.name.replace("given/library/", "src/");
    let closeness = |path: &&String| shared_tail(&name, path);
    let closest = reference.texts.keys().map(|path| closeness(&path)).max();
    let alike: Vec<&String> =
        reference.texts.keys().filter(|path| Some(closeness(path)) == closest).collect();
    let path = if let [only] = alike[..] { only } else { "" };
    let mut answers = Vec::new();
    let is_code = Code::of(&source.name) == Some(reference.course.code);
    for item in source.items.iter().filter(|_| is_code) {
        let exercises = match item.kind {
            ItemKind::Macro => {
                let code = source::code_of(&item.text);
                let called = |at: usize, word: &str| code[at + word.len()..].starts_with('(');
                let named = words(&code)
                    .filter(|&(at, word)| !called(at, word) || code[..at].ends_with("fn "));
                named.filter_map(|(_, word)| reference.course.exercise(word)).collect()
            }
            _ => Vec::from_iter(reference.answered_by(item, path)),
        };
        for exercise in exercises {
            let is_written = !exercise.is_blank(&item.text);
            answers.push(Answer { exercise, source, item, is_written });
        }
    }
    answers
}

/// The files that a project's `mod` lines lead to, by their module paths.
pub struct Modules<'a>(pub BTreeMap<String, &'a Source>);

impl<'a> Modules<'a> {
    /// Those of the project whose `src` is in the folder `root`, which is empty or ends with `/`.
    /// Where one of our files is missing, its `mod` lines are taken to be ours.
    pub fn of(root: &str, sources: &'a [Source], reference: &Reference) -> Self {
        let at = |place: &str| sources.iter().find(|it| it.name.strip_prefix(root) == Some(place));
        let mut waiting = Vec::from_iter(reference.texts.keys().filter(|it| is_top(it)).cloned());
        waiting.push(LIBRARY_ROOT.into());
        let mut used = BTreeMap::new();
        while let Some(place) = waiting.pop() {
            let Some(path) = module_path(&place).filter(|it| !used.contains_key(it)) else {
                continue;
            };
            let theirs = at(&place).or_else(|| at(&path)).or_else(|| at(&out_of_the_way(&path)));
            let (place, items) = match theirs {
                Some(source) => (&source.name[root.len()..], &source.items[..]),
                None => (&path[..], reference.items(&path)),
            };
            for item in items.iter().filter(|item| item.kind == ItemKind::Module) {
                match item.text.split_once("#[path").and_then(|(_, rest)| rest.split('"').nth(1)) {
                    Some(file) => waiting.push(joined(place, &format!("../{file}"))),
                    None => waiting.extend(usual_places(place, &item.name)),
                }
            }
            used.extend(theirs.map(|source| (path, source)));
        }
        Self(used)
    }

    /// The module path of `source`, if it is one of these.
    pub fn path_of(&self, source: &Source) -> Option<&String> {
        self.0.iter().find(|(_, used)| std::ptr::eq(**used, source)).map(|(path, _)| path)
    }

    /// Of these `versions` of one exercise, the one that the steps call: the function at the top of
    /// the exercise's file; or else the one whose module a `use` there names, or in its `mod.rs`.
    /// Several are left only if nothing tells them apart, and then the code does not compile.
    pub fn called<'b>(&self, mut versions: Vec<Answer<'b>>) -> Vec<Answer<'b>> {
        let rank = |answer: &Answer| {
            let home = &answer.exercise.place;
            let is_home = self.path_of(answer.source).is_none_or(|path| path == home);
            let file = answer.source.name.trim_end_matches(".rs").trim_end_matches("/mod");
            let module = answer.item.module.as_deref().unwrap_or(file);
            let module = words(module).last().map(|(_, name)| name);
            let exporters = [home.clone(), joined(home, "../mod.rs")];
            let is_named = exporters.iter().filter_map(|path| self.0.get(path)).any(|file| {
                let imports = file.items.iter().filter(|item| item.kind == ItemKind::Use);
                let mut named = imports.flat_map(|item| words(&item.text));
                named.any(|(_, word)| Some(word) == module)
            });
            let is_function = answer.item.kind == ItemKind::Function;
            (is_function && is_home && answer.item.module.is_none(), is_named, is_function)
        };
        let best = versions.iter().map(rank).max();
        versions.retain(|answer| Some(rank(answer)) == best);
        versions
    }

    /// The answers that the steps call, by the names of their functions.
    pub fn answers(&self, reference: &Reference<'a>) -> BTreeMap<&'a str, Vec<Answer<'a>>> {
        let all = self.0.values().flat_map(|source| answers_in(source, reference));
        by_function(all).into_iter().map(|(name, versions)| (name, self.called(versions))).collect()
    }
}

/// The versions of each function.
pub fn by_function<'a>(
    answers: impl IntoIterator<Item = Answer<'a>>,
) -> BTreeMap<&'a str, Vec<Answer<'a>>> {
    let mut versions = BTreeMap::<_, Vec<_>>::new();
    answers.into_iter().for_each(|it| versions.entry(it.function()).or_default().push(it));
    versions
}
