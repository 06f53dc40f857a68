//! A chapter, read from its folder: `chapter.txt`, and all that it names.

use std::sync::OnceLock;

use super::exercise::Exercise;
use super::folder::Folder;
use super::language;
use super::manifest::{FileLine, LineError, Manifest, Step, is_identifier, joined};
use super::text;
use backtracking::cli::Language;
use backtracking::support::error::{Error, Result};

/// The name of a chapter's manifest.
pub const MANIFEST: &str = "chapter.txt";
/// Where our chapters in C are.
pub const IN_C: &str = "c/";
/// How the place of a chapter's hidden checks ends.
pub const HIDDEN: &str = "_hidden.rs";

/// A file of a course, and its place in a copy.
#[derive(Clone, Debug)]
pub struct File {
    /// From the root of a copy.
    pub place: String,
    /// From the course's folder.
    pub origin: String,
    /// As the course has it, with the answers.
    pub text: String,
    exercises: OnceLock<Vec<Exercise>>,
}

impl File {
    fn read(folder: &Folder, origin: String, place: String) -> Result<Self> {
        Ok(Self { text: folder.read(&origin)?, origin, place, exercises: OnceLock::new() })
    }

    /// The files that the manifest at `path` names.
    pub(super) fn all_named(folder: &Folder, path: &str, lines: &[FileLine]) -> Result<Vec<Self>> {
        let mut files = Vec::new();
        for FileLine { origin, place, except, line } in lines {
            let start = joined(path, &format!("../{origin}"));
            let found = folder.files_at(&start, except);
            if found.is_empty() {
                let cause = format!("there is no file `{origin}`");
                return Err(folder.error_at(path, LineError { line: *line, cause }));
            }
            for file in found {
                let place = format!("{place}{}", &file[start.len()..]);
                files.push(Self::read(folder, file, place)?);
            }
        }
        Ok(files)
    }

    /// Puts one of our own files in `language`.
    pub(super) fn translate(&mut self, language: Language) -> Result<()> {
        (self.text, self.exercises) =
            (language::file(language, &self.origin, &self.place)?, OnceLock::new());
        Ok(())
    }

    /// The functions to write in it, in order.
    pub fn exercises(&self) -> &[Exercise] {
        self.exercises.get_or_init(|| Exercise::all_in(&self.place, &self.text))
    }
}

/// A chapter, with all its files.
#[derive(Clone, Debug)]
pub struct Chapter {
    /// That of its folder, as `--chapters` spells it.
    pub name: String,
    /// The first part of its steps' ids.
    pub number: u32,
    /// The course's folder that it was read from.
    pub folder: Folder,
    /// Its section of Markdown, from its `##` heading on.
    pub text: String,
    /// The file of that text, from the course's folder, and the line on which it starts.
    pub text_origin: (String, usize),
    /// The chapters whose code it cannot be built without.
    pub uses: Vec<String>,
    /// Whether `grade --chapters all` leaves it out when nobody hands it in.
    pub optional: bool,
    /// What it adds to a copy: lessons, binaries, steps and figures.
    pub files: Vec<File>,
    /// The checks of its hidden steps, which no copy has.
    pub hidden: Option<File>,
    /// In order, those that are hidden or given too.
    pub steps: Vec<Step>,
}

impl Chapter {
    /// Reads the chapter at `place` in `folder`. Those in C, under `c/`, have no text but the handout.
    pub fn read(folder: &Folder, place: &str) -> Result<Self> {
        let name = place.trim_start_matches(IN_C);
        if !is_identifier(name) || name == "all" {
            let rule = "a chapter's folder is named like a Rust module: letters, digits and _";
            return Err(folder.error(name, rule));
        }
        let path = joined(place, MANIFEST);
        let Manifest { number, text, uses, optional, files, steps } = folder.manifest(&path)?;
        let Some(number) = number.filter(|_| !steps.is_empty()) else {
            return Err(folder.error(&path, "there is no line `step ID FUNCTION POINTS`"));
        };

        let if_there = |file: &str, to: String| {
            let origin = joined(place, file);
            folder.has(&origin).then(|| File::read(folder, origin, to)).transpose()
        };
        let mut files = File::all_named(folder, &path, &files)?;
        files.extend(if_there("steps.rs", format!("given/steps/{name}.rs"))?);
        let figures = folder.names_in(&joined(place, "figures"));
        for svg in figures.iter().filter(|figure| figure.ends_with(".svg")) {
            files.extend(if_there(
                &format!("figures/{svg}"),
                format!("given/figures/{name}/{svg}"),
            )?);
        }
        let hidden = if_there("hidden.rs", format!("given/steps/{name}{HIDDEN}"))?;

        let page = joined(name, text.as_deref().unwrap_or("text.md"));
        let markdown = (name == place).then(|| folder.read(&page)).transpose()?;
        let (name, folder, text, text_origin) =
            (name.into(), folder.clone(), String::new(), (page, 0));
        let mut chapter =
            Self { name, number, folder, text, text_origin, uses, optional, files, hidden, steps };
        markdown.map_or(Ok(()), |markdown| chapter.take_text(&markdown))?;
        Ok(chapter)
    }

    /// Takes its text, and the hints of its steps, from the Markdown of its `page`.
    fn take_text(&mut self, page: &str) -> Result<()> {
        let number = self.number;
        (self.text, self.text_origin.1) = text::section(page, number).ok_or_else(|| {
            let cause = format!("no heading is like `## Chapter {number}: A title`");
            self.folder.error(&self.text_origin.0, cause)
        })?;
        for (index, section) in text::of_steps(&self.text, &self.steps).iter().enumerate() {
            self.steps[index].hints = text::hints(section.unwrap_or(""));
        }
        Ok(())
    }

    /// Puts one of our own chapters in `language`.
    pub(super) fn translate(&mut self, language: Language) -> Result<()> {
        self.files.iter_mut().try_for_each(|file| file.translate(language))?;
        if self.text.is_empty() {
            return Ok(());
        }
        self.take_text(&language::page(language, &self.text_origin.0)?)
    }

    /// Its files that have blanks.
    pub fn lessons(&self) -> impl Iterator<Item = &File> {
        self.files.iter().filter(|file| !file.exercises().is_empty())
    }

    /// The functions to write in it.
    pub fn exercises(&self) -> impl Iterator<Item = &Exercise> {
        self.files.iter().flat_map(File::exercises)
    }

    /// The steps of this function.
    pub fn steps_of(&self, function: &str) -> Vec<&Step> {
        self.steps.iter().filter(|step| step.function == function).collect()
    }

    /// The steps that count: all but those that are given.
    pub fn set_steps(&self) -> impl Iterator<Item = &Step> {
        self.steps.iter().filter(|step| !step.given)
    }

    /// Whether it has no blank, as the exact cover project in C has none.
    pub fn is_a_whole_program(&self) -> bool {
        self.exercises().next().is_none()
    }

    /// What it is worth.
    pub fn points(&self) -> u32 {
        self.set_steps().map(|step| step.points).sum()
    }

    /// An error on the manifest's line for `step`.
    pub fn error(&self, step: &Step, cause: String) -> Error {
        self.folder.error_at(&joined(&self.name, MANIFEST), LineError { line: step.line, cause })
    }
}
