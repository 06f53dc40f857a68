//! A whole course: our chapters, a teacher's own, and what `course.txt` sets.

use std::collections::BTreeSet;
use std::path::Path;

use super::chapter::{Chapter, File, IN_C, MANIFEST};
use super::code::Code;
use super::exercise::Exercise;
use super::folder::Folder;
use super::manifest::{LineError, Step, joined};
use super::settings::{self, SETTINGS, Setting};
use backtracking::cli::Language;
use backtracking::input::quote;
use backtracking::support::error::{Error, Result};
use backtracking::support::language::tr;
use backtracking::support::spelling::nearest;

/// The manifest of what every copy has.
const COMMON: &str = "common/files.txt";

/// A course, read into memory.
#[derive(Clone, Debug)]
pub struct Course {
    /// What the students write in.
    pub code: Code,
    /// Every chapter that it could set, in the order of their numbers.
    pub known: Vec<Chapter>,
    /// The names of those that it does set.
    set: BTreeSet<String>,
    /// In a copy: the names of those that the student added to what the teacher set.
    pub added: BTreeSet<String>,
    /// What the teacher marks by hand, each as a step with no check.
    pub questions: Vec<Step>,
    /// The files of every copy, whatever its chapters.
    pub common: Vec<File>,
    /// Whether students get the hints, the answers to questions, and our solutions.
    pub hints: bool,
    /// That of our chapters. A teacher's stay as they were written.
    language: Language,
    /// The ids of the steps whose points `course.txt` changes.
    repriced: BTreeSet<String>,
}

impl Course {
    /// Our own course, with the chapters of the default copy.
    pub fn embedded() -> Self {
        Self::embedded_in(Code::Rust)
    }

    /// The same in this `code`.
    pub fn embedded_in(code: Code) -> Self {
        Self::from(&Folder::Embedded, Some(code)).unwrap_or_else(|error| panic!("{error}"))
    }

    /// The course of a teacher's folder. A chapter there replaces one of ours that has its name.
    /// A `code` outweighs what its settings say.
    pub fn read(folder: &Path, code: Option<Code>) -> Result<Self> {
        if !folder.join(SETTINGS).is_file() {
            let advice =
                "a course is a folder with a course.txt in it; `workbook course DIR` makes one";
            return Err(Error::in_file(folder, advice));
        }
        let course = Self::from(&Folder::Disk(folder.into()), code)?;
        course.check_own_chapters()?;
        course.translated()
    }

    /// The course that a copy keeps in `folder`, which has less than the teacher's.
    pub fn remembered(folder: &Path) -> Result<Self> {
        Self::from(&Folder::Disk(folder.into()), None)?.translated()
    }

    fn from(folder: &Folder, code: Option<Code>) -> Result<Self> {
        let ours = Folder::Embedded;
        let is_ours_in_c = (folder, code) == (&ours, Some(Code::C));
        let file = joined(if is_ours_in_c { IN_C } else { "" }, SETTINGS);
        let located = |error| folder.error_at(SETTINGS, error);
        let mut lines = settings::parse(&folder.read(&file)?).map_err(located)?;
        let said = |(_, setting): &(_, Setting)| {
            if let Setting::Code(code) = setting { Some(*code) } else { None }
        };
        let code = code.or(lines.iter().find_map(said)).unwrap_or(Code::Rust);
        let mut course = Self {
            code,
            known: Vec::new(),
            set: BTreeSet::new(),
            added: BTreeSet::new(),
            questions: Vec::new(),
            common: File::all_named(&ours, COMMON, &ours.manifest(COMMON)?.files)?,
            hints: true,
            language: Language::ENGLISH,
            repriced: BTreeSet::new(),
        };
        let sources =
            if code == Code::C { vec![(&ours, IN_C)] } else { vec![(folder, ""), (&ours, "")] };
        for (source, under) in sources {
            for name in source.names_in(under.trim_end_matches('/')) {
                let place = joined(under, &name);
                if source.has(&joined(&place, MANIFEST)) && course.chapter(&name).is_none() {
                    course.known.push(Chapter::read(source, &place)?);
                }
            }
        }
        course.known.sort_by_key(|chapter| chapter.number);
        lines.sort_by_key(|(_, setting)| !matches!(setting, Setting::Chapters(_)));
        if !matches!(lines.first(), Some((_, Setting::Chapters(_)))) {
            return Err(folder.error(SETTINGS, "it needs a line such as `chapters sudoku queens`"));
        }
        for (line, setting) in lines {
            course
                .apply(setting)
                .map_err(|it| located(LineError { line, cause: it.to_string() }))?;
        }
        Ok(course)
    }

    fn apply(&mut self, setting: Setting) -> Result<()> {
        match &setting {
            Setting::Chapters(words) => self.set.extend(self.named(&words.join(","))?),
            Setting::Added(names) => self.added.extend(names.iter().cloned()),
            Setting::Question(name, points) => {
                if self.step(name).is_ok() || self.questions.iter().any(|it| it.function == *name) {
                    return Err(Error::new(format_args!("something else is named `{name}`")));
                }
                let (id, function) = (format!("Q{}", self.questions.len() + 1), name.clone());
                self.questions.push(Step { id, function, points: *points, ..Step::default() });
            }
            Setting::Code(_) => {}
            Setting::Hints(on) => self.hints = *on,
            Setting::Language(language) => self.language = *language,
            Setting::Give(names) => {
                for name in names {
                    let function = self.step_set(name)?.function.clone();
                    let kin = self.all_steps_mut().filter(|step| step.function == function);
                    kin.for_each(|step| step.given = true);
                }
            }
            Setting::Points(name, points) => {
                let id = self.step_set(name)?.id.clone();
                self.all_steps_mut()
                    .filter(|step| step.id == id)
                    .for_each(|step| step.points = *points);
                self.repriced.insert(id);
            }
        }
        Ok(())
    }

    /// The step of this name, which must be in a chapter that is set.
    fn step_set(&self, name: &str) -> Result<&Step> {
        let step @ Step { id, .. } = self.step(name)?;
        if !self.chapter_of(step).is_some_and(|chapter| self.sets(chapter)) {
            return Err(Error::new(format!("the chapter of step {id} is not among `chapters`")));
        }
        Ok(step)
    }

    fn all_steps_mut(&mut self) -> impl Iterator<Item = &mut Step> {
        self.known.iter_mut().flat_map(|chapter| &mut chapter.steps)
    }

    /// The same course with the chapters that `list` names, as `--chapters` does.
    pub fn with_chapters(mut self, list: &str) -> Result<Self> {
        self.set = self.named(list)?;
        Ok(self)
    }

    /// The same course with the chapters that `wanted` accepts, whether they were set or not.
    pub fn with_those(mut self, wanted: impl Fn(&Chapter) -> bool) -> Self {
        let chapters = self.known.iter().filter(|chapter| wanted(chapter));
        self.set = chapters.map(|chapter| chapter.name.clone()).collect();
        self
    }

    /// The language of our chapters, and of the files of every copy.
    pub fn language(&self) -> Language {
        self.language
    }

    /// The same course in `language`.
    pub fn in_language(mut self, language: Language) -> Result<Self> {
        if language != self.language {
            self.language = language;
            let ours = self.known.iter_mut().filter(|chapter| chapter.folder == Folder::Embedded);
            for chapter in ours {
                chapter.translate(language)?;
            }
            self.common.iter_mut().try_for_each(|file| file.translate(language))?;
        }
        Ok(self)
    }

    /// A course that was just read, and so is English, in the language that `course.txt` sets.
    fn translated(mut self) -> Result<Self> {
        let wanted = std::mem::replace(&mut self.language, Language::ENGLISH);
        self.in_language(wanted)
    }

    /// The same course with every function left to write.
    pub fn with_nothing_given(mut self) -> Self {
        self.all_steps_mut().for_each(|step| step.given = false);
        self
    }

    /// The chapters of a `list` with commas, each by its name or its number, or `all`.
    fn named(&self, list: &str) -> Result<BTreeSet<String>> {
        let mut names = BTreeSet::new();
        for word in list.split(',').map(str::trim) {
            let is_named = |chapter: &&Chapter| {
                word == "all" || chapter.name == word || word.parse() == Ok(chapter.number)
            };
            if !self.known.iter().any(|chapter| is_named(&chapter)) {
                let known: Vec<&str> = self.known.iter().map(|chapter| &chapter.name[..]).collect();
                let (word, known) = (quote(word), known.join(", "));
                return Err(Error::new(tr!(
                    "no chapter is named {word}; choose among {known}, or all",
                    word,
                    known
                )));
            }
            names.extend(self.known.iter().filter(is_named).map(|chapter| chapter.name.clone()));
        }
        Ok(names)
    }

    /// The chapters that are set, in order.
    pub fn chapters(&self) -> impl Iterator<Item = &Chapter> {
        self.known.iter().filter(|chapter| self.sets(chapter))
    }

    /// Whether this chapter is set.
    pub fn sets(&self, chapter: &Chapter) -> bool {
        self.set.contains(&chapter.name)
    }

    /// The chapter to suggest once those that are set are done: the first that is left after them,
    /// or else the first that was passed over.
    pub fn next_chapter(&self) -> Option<&str> {
        let last = self.chapters().last()?.number;
        let left = self.known.iter().filter(|chapter| !self.sets(chapter) && chapter.points() > 0);
        Some(&left.min_by_key(|chapter| chapter.number < last)?.name)
    }

    /// The chapter of this name, set or not.
    pub fn chapter(&self, name: &str) -> Option<&Chapter> {
        self.known.iter().find(|chapter| chapter.name == name)
    }

    /// The chapter that has `step`.
    pub fn chapter_of(&self, step: &Step) -> Option<&Chapter> {
        self.known.iter().find(|chapter| chapter.steps.iter().any(|other| other.id == step.id))
    }

    /// The chapters that are set, and those whose code they use.
    pub fn chapters_used(&self) -> Vec<&Chapter> {
        let mut used: Vec<&Chapter> = self.chapters().collect();
        let mut done = 0;
        while let Some(&chapter) = used.get(done) {
            for other in chapter.uses.iter().filter_map(|name| self.chapter(name)) {
                if used.iter().all(|known| known.name != other.name) {
                    used.push(other);
                }
            }
            done += 1;
        }
        used
    }

    /// The steps that are set, in order, the hidden ones too.
    pub fn steps(&self) -> impl Iterator<Item = &Step> {
        self.chapters().flat_map(Chapter::set_steps)
    }

    /// The steps of every chapter, set or not.
    pub fn all_steps(&self) -> impl Iterator<Item = &Step> {
        self.known.iter().flat_map(|chapter| &chapter.steps)
    }

    /// The step of this id, or the first of this function, in any chapter.
    pub fn step(&self, name: &str) -> Result<&Step> {
        self.all_steps().find(|step| step.id == name || step.function == name).ok_or_else(|| {
            let name_shown = quote(name);
            Error::new(match nearest(name, self.all_steps().map(|step| &step.function[..])) {
                Some(near) => tr!("no step is named {name_shown}; did you mean `{near}`?", name_shown, near),
                None => tr!("no step is named {name_shown}; give an id such as 1.1, or a function such as suivant", name_shown),
            })
        })
    }

    /// The functions that `step` needs, those that they need, and so on.
    pub fn needs_of<'a>(&'a self, step: &'a Step) -> BTreeSet<&'a str> {
        let (mut needs, mut waiting) = (BTreeSet::new(), vec![step]);
        while let Some(step) = waiting.pop() {
            for need in step.needs.iter().filter(|need| needs.insert(need.as_str())) {
                waiting.extend(self.all_steps().filter(|other| other.function == *need));
            }
        }
        needs
    }

    /// The functions to write, in every chapter.
    pub fn exercises(&self) -> impl Iterator<Item = &Exercise> {
        self.known.iter().flat_map(Chapter::exercises)
    }

    /// The function to write that has this name.
    pub fn exercise(&self, function: &str) -> Option<&Exercise> {
        self.exercises().find(|exercise| exercise.name() == function)
    }

    /// Whether the course gives this function already written.
    pub fn gives(&self, function: &str) -> bool {
        self.all_steps().any(|step| step.given && step.function == function)
    }

    /// Whether `course.txt` sets the points of `step`.
    pub fn reprices(&self, step: &Step) -> bool {
        self.repriced.contains(&step.id)
    }

    /// A `course.txt` that sets what this course does, hidden steps aside.
    pub fn settings(&self) -> String {
        let names = self.chapters().map(|chapter| chapter.name.clone()).collect();
        let mut settings = vec![Setting::Chapters(names), Setting::Hints(self.hints)];
        settings.extend((self.code == Code::C).then_some(Setting::Code(Code::C)));
        if !self.added.is_empty() {
            settings.push(Setting::Added(self.added.iter().cloned().collect()));
        }
        if self.language != Language::ENGLISH {
            settings.push(Setting::Language(self.language));
        }
        for step in self.chapters().flat_map(|chapter| &chapter.steps).filter(|step| !step.hidden) {
            if step.given {
                settings.push(Setting::Give(vec![step.function.clone()]));
            } else if self.reprices(step) {
                settings.push(Setting::Points(step.id.clone(), step.points));
            }
        }
        settings.iter().map(Setting::to_line).collect()
    }
}
