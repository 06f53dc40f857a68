//! A student's copy: finding one, and bringing a blank back.

use std::fs;
use std::path::PathBuf;

use backtracking::cli::note;
use backtracking::support::error::{Error, InFile, Result};
use backtracking::support::language::tr;

use super::backup::{Backup, free_place};
use super::format::{FORMAT, format_in, from_a_later_release, leave_format_1};
use super::growth::grow;

use crate::answers::{Modules, Source};
use crate::course::{Course, Exercise, Language, language_set_in};
use crate::layout::{OWN_COURSE, OWN_SETTINGS, STEPS_ROOT};
use crate::reference::Reference;
use crate::source::ItemKind;
use crate::text_files::{Texts, files_under, read_source, rewrite, write_file};

/// The folder of a student's copy.
pub struct StudentCopy {
    pub root: PathBuf,
    /// Whether [`open`](Self::open) had to bring it up to date.
    pub was_upgraded: bool,
}

impl StudentCopy {
    /// The copy that the current folder is in, as it is.
    pub fn here() -> Option<Self> {
        let current = std::env::current_dir().ok()?;
        let copies =
            current.ancestors().map(|root| Self { root: root.into(), was_upgraded: false });
        copies.into_iter().find(|copy| format_in(&copy.text("Cargo.toml")).is_some())
    }

    /// The same, ready for work. If it is of an earlier format, or has lost its tools as a packed
    /// one has, it first gets those of this release.
    pub fn open() -> Result<Self> {
        if crate::c::copy::here().is_some() {
            return Err(Error::new(tr!("a copy in C has only `watch`, `solution` and `pack`")));
        }
        let mut copy = Self::here().ok_or_else(|| Error::new("this folder is not in a student's copy; go into yours, or make one with `workbook new DIR`"))?;
        let manifest = copy.text("Cargo.toml");
        if let Some(cause) = from_a_later_release(&manifest) {
            return Err(Error::in_file(&copy.root.join("Cargo.toml"), cause));
        }
        copy.was_upgraded =
            format_in(&manifest) < Some(FORMAT) || !copy.root.join(STEPS_ROOT).exists();
        if copy.was_upgraded {
            let backup = Backup::before("upgrade", &copy.root);
            if format_in(&manifest) == Some(1) {
                leave_format_1(&backup)?;
            }
            grow(&backup, &copy.course()?)?;
            note(tr!("This copy now has the tools of this release. Your code is as it was."));
            backup.place().inspect(|backup| {
                note(tr!("The files that were replaced are kept in {backup}", backup))
            });
        }
        Ok(copy)
    }

    /// The text of the file at `place`; empty if it cannot be read.
    fn text(&self, place: &str) -> String {
        read_source(&self.root.join(place)).unwrap_or_default()
    }

    /// The texts that a save may change. Texts are compared rather than dates, which some file
    /// systems keep poorly.
    pub fn files(&self) -> Texts {
        let mut places = files_under(&self.root, "src");
        places.retain(|place| place.ends_with(".rs") || place.ends_with(".txt"));
        places.extend(["Cargo.toml".into(), OWN_SETTINGS.into()]);
        places.iter().map(|place| (place.clone(), self.text(place))).collect()
    }

    /// The course that it was made with, as far as it remembers: without a teacher's answers and
    /// hidden steps. So this serves to help the student, and never to mark.
    pub fn course(&self) -> Result<Course> {
        let settings = self.root.join(OWN_SETTINGS);
        if !settings.is_file() {
            let advice = tr!(
                "this file is missing; write it again, with a line such as `chapters first sudoku queens chess`"
            );
            return Err(Error::in_file(&settings, advice));
        }
        Course::remembered(&self.root.join(OWN_COURSE))
    }

    /// Makes it one of a larger `course`. If files were replaced, says which folder keeps them.
    pub fn add(&self, course: &Course) -> Result<Option<String>> {
        let backup = Backup::before("add", &self.root);
        grow(&backup, course).map(|()| backup.place().map(String::from))
    }

    /// The language that it was made in.
    pub fn language(&self) -> Language {
        language_set_in(&self.text(OWN_SETTINGS))
    }

    /// How many of a function's hints the student has now seen, counting this request.
    pub fn next_hint(&self, function: &str) -> Result<usize> {
        let path = self.root.join(".workbook/hints");
        let asked = fs::read_to_string(&path).unwrap_or_default() + function + "\n";
        write_file(&path, &asked)?;
        Ok(asked.lines().filter(|&line| line == function).count())
    }

    /// Puts the blank back in place of the student's function. Gives the place of its file, and
    /// the backup of that; `None` if it was still blank.
    pub fn reset(&self, exercise: &Exercise, course: &Course) -> Result<Option<(String, PathBuf)>> {
        let (sources, reference) = (Source::all(&self.files()), Reference::new(course));
        let (name, blank) = (exercise.name(), exercise.blank());
        let answers = Modules::of("", &sources, &reference).answers(&reference).remove(name);
        let (place, text) = match &answers.unwrap_or_default()[..] {
            [answer] if !answer.is_written => return Ok(None),
            [answer] if answer.item.kind == ItemKind::Function => {
                let mut text = answer.source.text.clone();
                // A function that lacks a brace runs on to the next, blank lines included.
                let end = if answer.item.whole { "" } else { "\n\n" };
                text.replace_range(answer.item.range.clone(), &(blank + end));
                (&answer.source.name, text)
            }
            [] => {
                let Some(home) = sources.iter().find(|source| source.name == exercise.place) else {
                    let cause = tr!(
                        "no such file: this copy was made without that chapter, or has lost it"
                    );
                    return Err(Error::in_file(&self.root.join(&exercise.place), cause));
                };
                let item = match &exercise.item.owner {
                    Some(owner) => format!("{owner} {{\n    {blank}\n}}"),
                    None => blank,
                };
                (&home.name, format!("{}\n{item}\n", home.text))
            }
            several => {
                let places = Vec::from_iter(several.iter().map(|it| it.place().to_string()));
                return Err(Error::new(tr!(
                    "`{name}` is not one plain function: see {places}. Delete what you do not want, then reset it",
                    name,
                    places = places.join(", ")
                )));
            }
        };
        let path = self.root.join(place);
        read_source(&path)?;
        let backup = self.root.join(free_place(&self.root, name, ".rs"));
        write_file(&backup, fs::read(&path).in_file(&path)?)?;
        rewrite(&path, &text).map(|()| Some((place.clone(), backup)))
    }
}
