//! Which version counts, when a submission answers an exercise more than once.
//!
//! Say that `old/sudoku.rs` has `suivant`, and `final/sudoku.rs` has the same `suivant` and a
//! `valide`. The second holds, unchanged, all that the first answers, and so it counts. Had the two
//! a different `suivant`, nothing would say which is meant: the row is held for the teacher.

use std::collections::{BTreeMap, BTreeSet};

use backtracking::support::language::tr;

use crate::answers::{Answer, Modules, Source, answers_in, by_function};
use crate::reference::Reference;
use crate::source::helpers::reached;
use crate::source::{Item, ItemKind, verbatim};

/// Every version of an exercise in a submission, and the projects that they are in.
pub struct Versions<'a> {
    reference: &'a Reference<'a>,
    sources: &'a [Source],
    /// Blank or not.
    pub all: Vec<Answer<'a>>,
    /// The modules of each folder that has a `src`, by its path with a last `/`.
    pub projects: BTreeMap<&'a str, Modules<'a>>,
}

impl<'a> Versions<'a> {
    pub fn new(sources: &'a [Source], reference: &'a Reference<'a>) -> Self {
        let root =
            |Source { name, .. }: &'a Source| Some(&name[..format!("/{name}").rfind("/src/")?]);
        let mut projects = BTreeMap::new();
        for root in sources.iter().filter_map(root) {
            projects.entry(root).or_insert_with(|| Modules::of(root, sources, reference));
        }
        let all = sources.iter().flat_map(|source| answers_in(source, reference)).collect();
        Self { reference, sources, all, projects }
    }

    /// The project whose modules use `source`.
    pub fn user_of(&self, source: &Source) -> Option<(&'a str, &Modules<'a>)> {
        let mut projects = self.projects.iter().map(|(root, modules)| (*root, modules));
        projects.find(|(_, modules)| modules.path_of(source).is_some())
    }

    /// The outermost project that the file of this `name` is part of, used or not, as `src_old` is.
    /// A second project inside it stands apart, unless only the outer one has a `Cargo.toml`.
    pub fn project_around(&self, name: &str) -> Option<&'a str> {
        let is_whole = |root: &str| {
            self.sources.iter().any(|source| source.name.strip_prefix(root) == Some("Cargo.toml"))
        };
        let roots = self.projects.keys().copied().filter(|root| name.starts_with(root));
        roots.reduce(|outer, inner| if is_whole(outer) && !is_whole(inner) { outer } else { inner })
    }

    /// The project that `answer` is part of, or else its file.
    pub fn origin(&self, answer: &Answer<'a>) -> &'a str {
        self.project_around(&answer.source.name).unwrap_or(&answer.source.name)
    }

    /// That of each version, once.
    pub fn origins(&self) -> BTreeSet<&'a str> {
        self.all.iter().map(|answer| self.origin(answer)).collect()
    }

    /// Whether a function stands in two places that are not of one project.
    pub fn are_several(&self) -> bool {
        let differ =
            |all: &Vec<Answer<'a>>| all.iter().any(|it| self.origin(it) != self.origin(&all[0]));
        by_function(self.all.clone()).values().any(differ)
    }

    /// Whether the functions of one lesson, the same or not, come from two origins.
    pub fn share_a_lesson(&self) -> bool {
        let pairs = self.all.iter().map(|it| (&it.exercise.place, self.origin(it)));
        Vec::from_iter(BTreeSet::from_iter(pairs)).windows(2).any(|two| two[0].0 == two[1].0)
    }

    /// The answers to mark, one for each function that is written; or why that is not known. The
    /// teacher may have `chosen` a folder, a file, or a function by its `file:line`.
    pub fn counted(&self, chosen: Option<&str>) -> Result<Vec<Answer<'a>>, String> {
        let course = self.reference.course;
        let mut answers = self.all.clone();
        if let Some(chosen) = chosen {
            keep_chosen(&mut answers, chosen)?;
        }
        answers.retain(|it| {
            it.is_written && course.steps().any(|step| step.function == it.function())
        });
        let mut files = self.by_file(self.less_what_projects_do_not_use(&answers));
        // Of two that are the same, the last stays. So the fullest project comes last.
        let project = |file: &[Work<'a>]| self.user_of(file[0].answer.source).map(|(root, _)| root);
        let sizes: Vec<_> = files.iter().map(|file| (project(file), file.len())).collect();
        files.sort_by_cached_key(|file| {
            let kin = sizes.iter().filter(|(root, _)| root.is_some() && *root == project(file));
            kin.map(|(_, size)| size).sum::<usize>()
        });
        for _ in 0..files.len() {
            let file = files.remove(0);
            let holds_it = |other: &Vec<Work>| {
                file.iter().all(|work| other.iter().any(|it| it.code == work.code))
            };
            if !files.iter().any(holds_it) {
                files.push(file);
            }
        }
        let mut counted: Vec<Work> = Vec::new();
        for work in files.into_iter().flatten() {
            let (function, source) = (work.answer.function(), work.answer.source);
            match counted.iter().find(|other| other.answer.function() == function) {
                None => counted.push(work),
                Some(other) if other.answer.is_in(source) && other.code == work.code => {}
                Some(other) => return Err(rivalry(&other.answer, &work.answer)),
            }
        }
        Ok(counted.into_iter().map(|work| work.answer).collect())
    }

    /// Where a project's own modules answer the exercises of a file, its other versions go.
    fn less_what_projects_do_not_use(&self, answers: &[Answer<'a>]) -> Vec<Answer<'a>> {
        let user = |answer: &Answer| self.user_of(answer.source).map(|(root, _)| root);
        let is_passed_over = |answer: &Answer| {
            let around = self.project_around(&answer.source.name);
            let replaces =
                |it: &Answer| it.exercise.place == answer.exercise.place && user(it) == around;
            around.is_some() && user(answer) != around && answers.iter().any(replaces)
        };
        // Within one library, or one loose file, the steps call only one of several namesakes.
        let mut libraries = BTreeMap::<_, Vec<Answer>>::new();
        for answer in answers.iter().filter(|answer| !is_passed_over(answer)) {
            let library = user(answer).unwrap_or(&answer.source.name);
            libraries.entry((library, answer.function())).or_default().push(*answer);
        }
        let loose = Modules(BTreeMap::new());
        let called = libraries.into_iter().flat_map(|((library, _), versions)| {
            self.projects.get(library).unwrap_or(&loose).called(versions)
        });
        called.collect()
    }

    /// The work of each file that has some of these `answers`.
    fn by_file(&self, answers: Vec<Answer<'a>>) -> Vec<Vec<Work<'a>>> {
        let of = |source: &'a Source| -> Vec<Work<'a>> {
            // Its helpers may be in the other modules of its project, or in the files beside it.
            let holds_answers = |other: &Source| self.all.iter().any(|it| it.is_in(other));
            let is_near = |other: &&'a Source| match self.user_of(source) {
                Some((_, modules)) => modules.path_of(other).is_some(),
                None => {
                    std::ptr::eq(*other, source)
                        || (other.folder() == source.folder() && !holds_answers(other))
                }
            };
            let items = self.sources.iter().filter(is_near).flat_map(|file| &file.items);
            let is_helper =
                |item: &&Item| item.kind != ItemKind::Use && !self.reference.names(item);
            let helpers: Vec<&Item> = items.filter(is_helper).collect();
            let work = |answer: &Answer<'a>| {
                let reached = reached(answer.text(), &helpers).into_iter().map(|it| &it.text[..]);
                let code = [answer.text()].into_iter().chain(reached).map(verbatim).collect();
                Work { answer: *answer, code }
            };
            answers.iter().filter(|answer| answer.is_in(source)).map(work).collect()
        };
        let answering = self.sources.iter().filter(|it| answers.iter().any(|one| one.is_in(it)));
        answering.map(of).collect()
    }
}

/// An answer, and its code with that of the student's own helpers, less comments and spaces.
struct Work<'a> {
    answer: Answer<'a>,
    code: String,
}

/// Drops the rivals of what the teacher has `chosen`: the other versions of those files, or of
/// that function.
fn keep_chosen(answers: &mut Vec<Answer>, chosen: &str) -> Result<(), String> {
    let path = chosen.replace('\\', "/");
    let is_chosen = |answer: &Answer| is_at(&answer.place().to_string(), &path);
    let picked: Vec<Answer> = answers.iter().copied().filter(is_chosen).collect();
    if picked.is_empty() {
        return Err(tr!(
            "its `version` is `{chosen}`, which is not the start of a path such as {path}",
            chosen,
            path = answers[0].source.name
        ));
    }
    let are_rivals = |one: &Answer, other: &Answer| match picked[..] {
        [only] if only.place().to_string() == path && other.is_in(one.source) => {
            one.function() == other.function()
        }
        _ => one.exercise.place == other.exercise.place,
    };
    answers.retain(|answer| is_chosen(answer) || !picked.iter().any(|it| are_rivals(it, answer)));
    Ok(())
}

/// Whether `place` is the folder, the file or the line that the teacher calls `path`.
pub fn is_at(place: &str, path: &str) -> bool {
    let rest = place.strip_prefix(path.trim_end_matches('/'));
    rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(['/', ':']))
}

fn rivalry(one: &Answer, other: &Answer) -> String {
    let shown = |answer: &Answer| match one.is_in(other.source) {
        true => answer.place().to_string(),
        false => answer.source.name.clone(),
    };
    two_versions(&shown(one), &shown(other))
}

/// Why a row is held that has these two versions, and what to do.
pub fn two_versions(one: &str, other: &str) -> String {
    tr!(
        "two versions, {one} and {other}: write the one that counts, or its folder, in a column \
         `version` of --adjust. If these are two students' work, --roster must name each",
        one,
        other
    )
}
