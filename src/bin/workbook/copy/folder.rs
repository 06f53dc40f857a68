//! A student's copy: finding one, and bringing a blank back.

use std::fs;
use std::path::{Path, PathBuf};

use backtracking::cli::note;
use backtracking::support::error::{Error, InFile, Result};
use backtracking::support::language::tr;

use super::backup::Backup;
use super::format::{FORMAT, format_in, from_a_later_release, leave_format_1};
use super::growth::grow;
use super::snapshot::Snapshot;
use crate::answers::Modules;
use crate::course::{Course, Exercise, Language, SETTINGS, language_set_in};
use crate::layout::{OWN_COURSE, STEPS_ROOT};
use crate::reference::Reference;
use crate::source::ItemKind;
use crate::text_files::{read_source, rewrite, write_file};

/// The folder of a student's copy.
pub struct StudentCopy {
    root: PathBuf,
    /// Whether [`open`](Self::open) had to bring it up to date.
    pub was_mended: bool,
}

impl StudentCopy {
    /// The copy that the current folder is in, as it is.
    pub fn here() -> Option<Self> {
        let current = std::env::current_dir().ok()?;
        let copies = current.ancestors().map(|root| Self { root: root.into(), was_mended: false });
        copies.into_iter().find(|copy| format_in(&copy.manifest()).is_some())
    }

    /// The same, ready for work. If it is of an earlier format, or has lost its tools as a packed
    /// one has, it first gets those of this release.
    pub fn open() -> Result<Self> {
        if crate::c::copy::here().is_some() {
            return Err(Error::new(tr!("a copy in C has only `watch`, `solution` and `pack`")));
        }
        let mut copy = Self::here().ok_or_else(|| Error::new("this folder is not in a student's copy; go into yours, or make one with `workbook new DIR`"))?;
        let manifest = copy.manifest();
        if let Some(cause) = from_a_later_release(&manifest) {
            return Err(Error::in_file(&copy.root.join("Cargo.toml"), cause));
        }
        copy.was_mended =
            format_in(&manifest) < Some(FORMAT) || !copy.root.join(STEPS_ROOT).exists();
        if copy.was_mended {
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

    fn manifest(&self) -> String {
        read_source(&self.root.join("Cargo.toml")).unwrap_or_default()
    }

    /// Its folder.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The course that it was made with, as far as it remembers: without a teacher's answers and
    /// hidden steps. So this serves to help the student, and never to mark.
    pub fn course(&self) -> Result<Course> {
        let settings = self.root.join(OWN_COURSE).join(SETTINGS);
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
        let text = read_source(&self.root.join(OWN_COURSE).join(SETTINGS)).unwrap_or_default();
        language_set_in(&text)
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
        let (sources, reference) = (Snapshot::of(&self.root).sources(), Reference::new(course));
        let (name, blank) = (exercise.name(), exercise.blank());
        let answers = Modules::of("", &sources, &reference).answers(&reference).remove(name);
        let (place, text) = match &answers.unwrap_or_default()[..] {
            [answer] if !answer.is_written => return Ok(None),
            [answer] if answer.item.kind == ItemKind::Function => {
                let (mut text, end) =
                    (answer.source.text.clone(), if answer.item.whole { "" } else { "\n\n" });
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
                let places =
                    Vec::from_iter(several.iter().map(|it| it.place().to_string())).join(", ");
                return Err(Error::new(tr!(
                    "`{name}` is not one plain function: see {places}. Delete what you do not want, then reset it",
                    name,
                    places
                )));
            }
        };
        let path = self.root.join(place);
        read_source(&path)?;
        let backup = self.back_up(&path, name)?;
        rewrite(&path, &text).map(|()| Some((place.clone(), backup)))
    }

    fn back_up(&self, path: &Path, function: &str) -> Result<PathBuf> {
        let folder = self.root.join(".workbook/backups");
        fs::create_dir_all(&folder).in_file(&folder)?;
        let mut names = (1..).map(|number| folder.join(format!("{function}-{number}.rs")));
        let backup = names.find(|name| !name.exists()).expect("the names never run out");
        backtracking::support::files::write(&backup, fs::read(path).in_file(path)?)
            .in_file(&backup)?;
        Ok(backup)
    }
}
