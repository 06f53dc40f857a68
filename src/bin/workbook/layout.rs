//! The files of a student's copy, made from a course.
//!
//! A copy's library has two roots. `src/` has what the student writes or should read, and
//! `given/library/` the rest. Together they are one tree of modules: `given/library/puzzle/grid.rs`
//! is the module `puzzle::grid`, as if it were `src/puzzle/grid.rs`. That is its *module path* here.

use std::collections::{BTreeMap, BTreeSet};

use super::book::Book;
use super::course::manifest::chapter_to_rust;
use super::course::settings::as_comment;
use super::course::{
    Chapter, Course, Exercise, File, Folder, MANIFEST, MARKER, Step, split_off_helpers, text,
};
use super::source::{self, Item, ItemKind};
use super::text_files::Texts;
use backtracking::support::error::Result;
use backtracking::support::language::tr;

/// The library's root file.
pub const LIBRARY_ROOT: &str = "src/lib.rs";
/// The steps' root file.
pub const STEPS_ROOT: &str = "given/steps/main.rs";
/// Where a copy keeps its course, without the answers, for `workbook hint` and its like.
pub const OWN_COURSE: &str = "given/course";
/// The settings of that course.
pub const OWN_SETTINGS: &str = "given/course/course.txt";
/// The module that serves a copy's binaries, and that no step needs.
pub const REPLAY: &str = "replay";
/// What leaves an item out of the builds that need only the lessons.
pub const UNLESS_LESSONS_ONLY: &str = "#[cfg(not(lessons_only))]";
const GIVEN_LIBRARY: &str = "given/library/";
/// The replay's player: a module, and beside it the page that the module includes.
const PLAYER: &str = "given/library/replay/player";

/// The module path of the file at `place`, if it is part of the library.
pub fn module_path(place: &str) -> Option<String> {
    let inside = place.strip_prefix("src/").or(place.strip_prefix(GIVEN_LIBRARY))?;
    (!inside.starts_with("bin/")).then(|| format!("src/{inside}"))
}

/// Where the file of this module path is kept when it is out of the student's way.
pub fn out_of_the_way(module_path: &str) -> String {
    module_path.replacen("src/", GIVEN_LIBRARY, 1)
}

/// The module of the library's root that the file of this module path is in: `tp`, for `src/tp/liste.rs`.
pub fn top_module(path: &str) -> &str {
    path.split(['/', '.']).nth(1).unwrap_or("")
}

/// Whether the file of this module path is one that the library's root declares.
pub fn is_top(path: &str) -> bool {
    path.trim_end_matches("/mod.rs").matches('/').count() == 1
}

/// Whether the file of this module path may hold a student's work. The probes count the calls that
/// the steps limit, so they are always ours, as the replay is.
pub fn is_lesson(path: &str) -> bool {
    !path.starts_with(&format!("src/{REPLAY}/"))
        && !["src/tp/sonde.rs", "src/probe.rs"].contains(&path)
}

/// Where Rust looks for the file of `mod name;`, when the file at `parent` says so.
pub fn usual_places(parent: &str, name: &str) -> [String; 2] {
    let folder = ["mod.rs", "lib.rs"].iter().find_map(|root| parent.strip_suffix(root));
    let folder = folder.map_or_else(|| parent.replace(".rs", "/"), String::from);
    [format!("{folder}{name}.rs"), format!("{folder}{name}/mod.rs")]
}

/// Some files of a course, each at a place.
pub struct Layout<'a> {
    course: &'a Course,
    files: BTreeMap<String, &'a File>,
}

impl<'a> Layout<'a> {
    /// That of a student's copy. The code of a chapter that is used but not set is out of the way.
    pub fn of_copy(course: &'a Course) -> Self {
        let set = course.chapters().flat_map(|chapter| &chapter.files).chain(&course.common);
        let mut files: BTreeMap<String, &File> =
            set.map(|file| (file.place.clone(), file)).collect();
        for file in course.chapters_used().into_iter().flat_map(|chapter| &chapter.files) {
            if let Some(path) =
                module_path(&file.place).filter(|_| !files.contains_key(&file.place))
            {
                files.insert(out_of_the_way(&path), file);
            }
        }
        Self { course, files }
    }

    /// The same, with each file under `src/` whose module path `is_there`.
    pub fn with_in_src(mut self, is_there: impl Fn(&str) -> bool) -> Self {
        let moved =
            |place: String| module_path(&place).filter(|path| is_there(path)).unwrap_or(place);
        self.files = self.files.into_iter().map(|(place, file)| (moved(place), file)).collect();
        self
    }

    /// The library of every chapter, all of it under `src/`.
    pub fn of_library(course: &'a Course) -> Self {
        let all = course.known.iter().flat_map(|chapter| &chapter.files).chain(&course.common);
        Self {
            course,
            files: all.filter_map(|file| Some((module_path(&file.place)?, file))).collect(),
        }
    }

    /// The files that every copy has, and that are neither its library nor its steps.
    pub fn of_runner(course: &'a Course) -> Self {
        let runner = course.common.iter().filter(|file| module_path(&file.place).is_none());
        Self { course, files: runner.map(|file| (file.place.clone(), file)).collect() }
    }

    /// The text of each file, with a blank for each function that the course does not give.
    /// A lesson ends with the course's settings, so that it tells them wherever it is handed in.
    pub fn texts(&self) -> Texts {
        let as_set = |exercise: &Exercise| {
            if self.course.gives(exercise.name()) { exercise.as_given() } else { exercise.blank() }
        };
        let (mut texts, settings) = (self.texts_with(&as_set), as_comment(&self.course.settings()));
        for (place, _) in self.files.iter().filter(|(_, file)| !file.exercises().is_empty()) {
            texts.entry(place.clone()).and_modify(|text| *text += &settings);
        }
        texts
    }

    /// The text of each file, with what `write` makes of each function to write.
    pub fn texts_with(&self, write: &dyn Fn(&Exercise) -> String) -> Texts {
        let text =
            |place: &str, file: &File| self.derive(place, &file.text, file.exercises(), write);
        let player = self.files.contains_key(&format!("{PLAYER}.rs"));
        let player = player.then(|| (format!("{PLAYER}.html"), backtracking::replay::player()));
        let texts = self.files.iter().map(|(place, file)| (place.clone(), text(place, file)));
        texts.chain(player).collect()
    }

    /// A `src/lib.rs` for these chapters and those that they use.
    pub fn library_root(&self, course: &Course) -> String {
        let files = course.chapters_used().into_iter().flat_map(|chapter| &chapter.files);
        let paths = files.chain(&course.common).filter_map(|file| module_path(&file.place));
        let top = |path: &str| top_module(path).to_owned();
        let blanks = course.chapters().flat_map(Chapter::exercises);
        let lessons: BTreeSet<String> = blanks.map(|exercise| top(&exercise.place)).collect();
        let all: BTreeSet<String> = paths.map(|path| top(&path)).collect();
        let declare = |name: &String| match &name[..] {
            REPLAY => format!("{UNLESS_LESSONS_ONLY}\npub mod {name};\n"),
            _ => format!("pub mod {name};\n"),
        };
        let text = format!(
            "//! {title}\n\n// {blanks}\n{}\n// {given}\n\
             {}{UNLESS_LESSONS_ONLY}\nuse given::support;\n\n\
             // {own_tests}\n\
             #[cfg(all(test, not(lessons_only)))]\n\
             fn main() -> std::process::ExitCode {{\n    given::runner::own_tests()\n}}\n",
            lessons.iter().map(declare).collect::<String>(),
            all.difference(&lessons).map(declare).collect::<String>(),
            title = tr!("My backtracking workbook. `exercises.md` says what to write, and where."),
            blanks = tr!("The blanks are in here."),
            given = tr!(
                "All this is given. `workbook watch` and your own tests build the lessons only."
            ),
            own_tests = tr!(
                "`cargo test NAME` starts here, and runs each `#[test]` of yours that has this name."
            ),
        );
        self.derive(LIBRARY_ROOT, &text, &[], &Exercise::blank)
    }

    /// `text` as a copy has it at `place`. What speaks of files that the copy lacks is gone, and so
    /// are the unit tests and the answers' helpers.
    fn derive(
        &self,
        place: &str,
        text: &str,
        exercises: &[Exercise],
        write: &dyn Fn(&Exercise) -> String,
    ) -> String {
        if !place.ends_with(".rs") || place.starts_with("tests/") {
            return text.into();
        }
        let (text, _) = split_off_helpers(text);
        // Most files have nothing to change, and cutting them into items would take most of the time.
        let may_change =
            !exercises.is_empty() || text.contains("mod ") || text.contains("#[cfg(test)]");
        let items = if may_change { source::items(text) } else { Vec::new() };
        let is_absent = |name: &str| {
            items.iter().any(|item| item.kind == ItemKind::Module && item.name == name)
                && self.place_of_module(place, name).is_none()
        };
        let (mut derived, mut done) = (String::new(), 0);
        for item in &items {
            let before = &text[done..item.range.start];
            done = item.range.end;
            let left_out = match item.kind {
                ItemKind::Use | ItemKind::Module => is_absent(&item.name),
                _ => item.text.starts_with("#[cfg(test)]"),
            };
            if left_out {
                derived += without_closing_comment(before).strip_suffix('\n').unwrap_or("");
                continue;
            }
            derived += before;
            derived += &self.path_attribute(place, item);
            let exercise = exercises.iter().find(|exercise| exercise.item.range == item.range);
            derived += &exercise.map_or_else(|| item.text.clone(), write);
        }
        derived += &text[done..];
        format!("{}\n", derived.trim_end().replace("\n\n\n", "\n\n"))
    }

    /// Where the file of `mod name;` is, if the file at `parent` says so and the layout has one.
    fn place_of_module(&self, parent: &str, name: &str) -> Option<String> {
        let usual = usual_places(parent, name);
        let paths = usual.clone().into_iter().filter_map(|place| module_path(&place));
        let either_root = paths.flat_map(|path| [out_of_the_way(&path), path]);
        usual.into_iter().chain(either_root).find(|place| self.files.contains_key(place))
    }

    /// The line that leads a `mod name;` to the library's other root, if its file is there.
    fn path_attribute(&self, parent: &str, item: &Item) -> String {
        let is_given = |place: &str| place.starts_with("given/");
        match self.place_of_module(parent, &item.name).filter(|_| item.kind == ItemKind::Module) {
            Some(child) if is_given(&child) != is_given(parent) => {
                // `cargo fmt` must not follow it: a translation has made some of its lines too long.
                let up = "../".repeat(parent.matches('/').count());
                format!("#[path = \"{up}{child}\"] #[rustfmt::skip]\n")
            }
            _ => String::new(),
        }
    }
}

/// The text before an item, less the comment that introduces the item.
fn without_closing_comment(before: &str) -> &str {
    let is_comment = |line: &&str| line.trim_start().starts_with("//") && !line.starts_with("//!");
    let comment: usize =
        before.split_inclusive('\n').rev().take_while(is_comment).map(str::len).sum();
    &before[..before.len() - comment]
}

/// Who gets a build of the steps.
#[derive(Clone, Copy, PartialEq)]
pub enum Audience<'a> {
    /// A student: the hidden steps are left out. It holds the chapter to suggest at the end.
    Student(Option<&'a str>),
    /// The teacher, who marks with all of them.
    Teacher,
}

/// The files of the steps of these chapters, with their root.
///
/// Built with `--cfg only --cfg 'only="sudoku"'`, the root holds the steps of that chapter alone.
pub fn steps<'a>(chapters: impl Iterator<Item = &'a Chapter>, audience: Audience) -> Texts {
    let (mut texts, mut table, mut tests) = (Texts::new(), String::new(), String::new());
    let mut users: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for chapter in chapters {
        let hidden = chapter.hidden.iter().filter(|_| audience == Audience::Teacher);
        for file in chapter.files.iter().chain(hidden) {
            let Some(name) = file.place.strip_prefix("given/steps/") else { continue };
            texts.insert(file.place.clone(), file.text.clone());
            if let Some(module) = name.strip_suffix(".rs").filter(|name| !name.contains('/')) {
                users.entry(module).or_default().push(&chapter.name);
            }
        }
        let (shown, kept_back): (Vec<_>, Vec<_>) =
            chapter.set_steps().partition(|step| !step.hidden || audience == Audience::Teacher);
        let hidden_points = kept_back.iter().map(|step| step.points).sum();
        for steps in shown.chunk_by(|one, next| one.function == next.function) {
            let (function, check) = (&steps[0].function, &steps[0].check);
            let test = format!("fn {function}() {{ {}::{check}() }}", chapter.name);
            tests += &format!("#[test]\n#[rustfmt::skip]\n#[allow(non_snake_case)]\n{test}\n");
        }
        table += &format!("    {}\n", only_for(&[&chapter.name]));
        table += &chapter_to_rust(&chapter.name, shown.into_iter(), hidden_points);
    }
    let declare =
        |(name, users): (&&str, &Vec<&str>)| format!("{}\nmod {name};\n", only_for(users));
    let modules: String = users.iter().map(declare).collect();
    let next = if let Audience::Student(next) = audience { next } else { None };
    let root = format!(
        "// The graded steps. Marking uses its own, so changing these changes no mark.\n\
         // `workbook watch` builds them a chapter at a time, and names it in `only`.\n\n\
         {modules}\n#[allow(unused_imports)]\nuse backtracking as lessons;\nuse given::{{runner, support::random}};\n\n\
         #[rustfmt::skip]\nconst CHAPTERS: &[runner::Chapter] = &[\n{table}];\n\n\
         fn main() -> std::process::ExitCode {{\n    \
         runner::main(CHAPTERS, runner::Setting::Copy {{ next: {next:?} }})\n}}\n\n\
         // An editor lists these as the tests. No build has them: it would need Rust's harness.\n{tests}"
    );
    texts.insert(STEPS_ROOT.into(), root);
    texts
}

/// The attribute that keeps an item in a build of every chapter, or of one of these.
fn only_for(chapters: &[&str]) -> String {
    let names: String = chapters.iter().map(|name| format!(", only = {name:?}")).collect();
    format!("#[cfg(any(not(only){names}))]")
}

/// Every file of a new copy of `course`.
pub fn copy(course: &Course) -> Result<Texts> {
    let layout = Layout::of_copy(course);
    let mut texts = layout.texts();
    texts.insert(LIBRARY_ROOT.into(), layout.library_root(course));
    texts.extend(steps(course.chapters(), Audience::Student(course.next_chapter())));
    let Book { html, markdown, figures } = Book::of(course)?;
    texts.extend([("exercises.md".into(), markdown), ("exercises.html".into(), html)]);
    // A figure that only a hint shows goes with the hints.
    texts.retain(|place, _| !place.starts_with("given/figures/"));
    texts.extend(figures);
    if let Some(readme) = texts.get_mut("README.md").filter(|_| !course.hints) {
        *readme = text::without_offers_of_help(readme);
    }
    texts.insert(OWN_SETTINGS.into(), course.settings());
    for chapter in
        course.chapters_used().into_iter().filter(|chapter| chapter.folder != Folder::Embedded)
    {
        let files = without_answers(course, chapter).into_iter();
        texts.extend(
            files.map(|(path, text)| (format!("{OWN_COURSE}/{}/{path}", chapter.name), text)),
        );
    }
    let table = |place: &String| match &place[..] {
        "tests/mine.rs" => Some(untested("test", "mine")),
        _ => Some(untested("bin", place.strip_prefix("src/bin/")?.strip_suffix(".rs")?)),
    };
    let tables: String = texts.keys().filter_map(table).collect();
    *texts.entry("Cargo.toml".into()).or_default() += &tables;
    Ok(texts)
}

/// The table of `Cargo.toml` that keeps a target out of a bare `cargo test`. Its empty run would
/// print around the steps.
pub fn untested(kind: &str, name: &str) -> String {
    format!("\n[[{kind}]]\nname = {name:?}\ntest = false\n")
}

/// The folder of a teacher's chapter as a copy keeps it: enough to make its files again, but no
/// answer, and no check of a hidden step.
fn without_answers(course: &Course, chapter: &Chapter) -> Texts {
    let mut manifest = format!("number {}\n", chapter.number);
    manifest.extend(chapter.uses.iter().map(|name| format!("uses {name}\n")));
    for Step { id, function, points, check, needs, hidden, .. } in &chapter.steps {
        let kind = if *hidden { "hidden".into() } else { format!("check {check}") };
        manifest += &format!("step {id} {function} {points} {kind} needs {}\n", needs.join(" "));
    }
    let marked_blank = |exercise: &Exercise| {
        let Exercise { given, task, .. } = exercise;
        let indent = exercise.indent();
        format!("{given}{MARKER}{task}\n{indent}    {}\n{indent}}}", exercise.todo())
    };
    let page = if course.hints { chapter.text.clone() } else { text::without_folds(&chapter.text) };
    let (layout, mut texts) = (Layout::of_library(course), Texts::new());
    for file in &chapter.files {
        if let Some(name) = file.place.strip_prefix(&format!("given/figures/{}/", chapter.name)) {
            let path = format!("figures/{name}");
            texts.extend(page.contains(&path).then(|| (path, file.text.clone())));
            continue;
        }
        let name = format!("file-{}.txt", texts.len() + 1);
        manifest += &format!("file {name} {}\n", file.place);
        let text = match module_path(&file.place) {
            Some(path) => layout.derive(&path, &file.text, file.exercises(), &marked_blank),
            None if file.exercises().is_empty() => file.text.clone(),
            None => layout.derive(&file.place, &file.text, file.exercises(), &marked_blank),
        };
        texts.insert(name, text);
    }
    texts.extend([(MANIFEST.into(), manifest), ("text.md".into(), page)]);
    texts
}
