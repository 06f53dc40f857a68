//! A student's copy: making one, finding one, and bringing a blank back.

use std::fs;
use std::path::{Path, PathBuf};

use crate::course::{Course, Exercise, Language, SETTINGS, language_set_in};
use crate::layout::{self, OWN_COURSE};
use crate::source::{self, Item, Kind};
use crate::text_files::{create_folder, read_source, rewrite, write_file};
use backtracking::support::error::{Error, InFile, Result};
use backtracking::support::language::tr;

/// The line of `Cargo.toml` that tells a copy from any other project.
const SIGNATURE: &str = "[package.metadata.workbook]";
/// The format of the copies that this release makes.
const FORMAT: u32 = 2;

/// What to say of the copy whose `Cargo.toml` this is, if a later release made it.
pub fn from_a_later_release(manifest: &str) -> Option<String> {
    let mut lines = manifest.lines().skip_while(|line| !line.contains(SIGNATURE));
    let format: u32 = lines.find_map(|line| line.strip_prefix("format = ")?.trim().parse().ok())?;
    (format > FORMAT)
        .then(|| tr!("this copy is of format {format}; install a later `workbook`", format))
}

/// The folder of a student's copy.
pub struct StudentCopy {
    root: PathBuf,
}

impl StudentCopy {
    /// Makes a copy of `course`, in a folder that is new or empty.
    pub fn create(root: &Path, course: &Course) -> Result<Self> {
        create_folder(root, &layout::copy(course)?)?;
        Ok(Self { root: root.into() })
    }

    /// The copy in this very folder, if it is one.
    pub fn at(folder: &Path) -> Option<Self> {
        let manifest = read_source(&folder.join("Cargo.toml")).ok()?;
        manifest.contains(SIGNATURE).then(|| Self { root: folder.into() })
    }

    /// The copy that the current folder is in.
    pub fn here() -> Result<Self> {
        let current = std::env::current_dir().in_file(Path::new("."))?;
        let found = current.ancestors().find_map(Self::at);
        let copy = found.ok_or_else(|| Error::new("this folder is not in a student's copy; go into yours, or make one with `workbook new DIR`"))?;
        copy.refuse_a_later_format()?;
        Ok(copy)
    }

    /// This release could spoil a copy that a later one made.
    fn refuse_a_later_format(&self) -> Result<()> {
        let path = self.root.join("Cargo.toml");
        from_a_later_release(&read_source(&path)?)
            .map_or(Ok(()), |cause| Err(Error::in_file(&path, cause)))
    }

    /// Its folder.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Whether it was made by release 1.0, and has had no chapter added since.
    pub fn is_format_1(&self) -> bool {
        !self.root.join(OWN_COURSE).join(SETTINGS).is_file()
    }

    /// The course that it was made with, as far as it remembers: without a teacher's answers and
    /// hidden steps. So this serves to help the student, and never to mark.
    pub fn course(&self) -> Result<Course> {
        if !self.is_format_1() {
            return Course::remembered(&self.root.join(OWN_COURSE));
        }
        // Format 1 tells its chapters by their steps.
        let steps = self.root.join("tests/steps");
        Ok(Course::embedded()
            .with_those(|chapter| steps.join(format!("{}.rs", chapter.name)).exists()))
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

    /// Puts the blank back in place of the student's function, and says where the backup is;
    /// `None` if it was still blank.
    pub fn reset(&self, exercise: &Exercise) -> Result<Option<PathBuf>> {
        let path = self.root.join(&exercise.place);
        if !path.exists() {
            return Err(Error::in_file(
                &path,
                tr!("no such file: this copy was made without that chapter, or has lost it"),
            ));
        }
        let (mut text, blank) = (read_source(&path)?, exercise.blank());
        let items = source::items(&text);
        // The student may have moved it into a module, or written its `impl` another way.
        let is_moved = |item: &&Item| {
            (item.kind, &item.name[..]) == (Kind::Function, exercise.name())
                && item.owner.is_some() == exercise.item.owner.is_some()
        };
        match items.iter().find(|item| exercise.is(item)).or_else(|| items.iter().find(is_moved)) {
            Some(item) if exercise.is_blank(&text[item.range.clone()]) => return Ok(None),
            Some(item) if item.whole => text.replace_range(item.range.clone(), &blank),
            Some(item) => text.replace_range(item.range.clone(), &format!("{blank}\n\n")),
            None => match &exercise.item.owner {
                Some(owner) => text += &format!("\n{owner} {{\n    {blank}\n}}\n"),
                None => text += &format!("\n{blank}\n"),
            },
        }
        let backup = self.back_up(&path, exercise.name())?;
        rewrite(&path, &text)?;
        Ok(Some(backup))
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
