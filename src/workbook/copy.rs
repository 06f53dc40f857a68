//! A student's copy: making one, finding one, testing it, and bringing a blank back.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::contents::{self, COMFORTS, EXERCISES, File, RUNNER};
use super::course::{Chapter, Course};
use super::exercise::{Exercise, MARKER, derive};
use super::source::{self, Kind};
use super::{read_source, write_file};
use crate::support::error::{Error, InFile, Result};

/// The line of `Cargo.toml` that tells a copy from any other project.
const SIGNATURE: &str = "[package.metadata.workbook]";

/// The folder of a student's copy.
pub struct StudentCopy {
    root: PathBuf,
}

impl StudentCopy {
    /// Makes a copy with these chapters, in a folder that is new or empty.
    pub fn create(root: &Path, course: &Course, chapters: &[Chapter]) -> Result<Self> {
        if root.exists() && !root.is_dir() {
            return Err(Error::in_file(root, "this is a file, not a folder"));
        }
        if root.exists() && fs::read_dir(root).in_file(root)?.next().is_some() {
            return Err(Error::in_file(
                root,
                "this folder is not empty, and nothing in it is replaced; choose a new one",
            ));
        }
        let mut files = files_of(chapters);
        files.extend(RUNNER.iter().chain(COMFORTS));
        for file in &files {
            let text = match file.path {
                "Cargo.toml" => file.text() + &binary_tables(&files),
                path if path.ends_with(".rs") => derive(file, &files, Exercise::blank),
                _ => file.text(),
            };
            write_file(&root.join(file.path), &text)?;
        }
        write_file(&root.join(EXERCISES.path), &course.text(chapters))?;
        write_file(&root.join("src/lib.rs"), &library_root(&files))?;
        write_file(&root.join("tests/steps/main.rs"), &steps_root(&files, chapters))?;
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
        found.ok_or_else(|| Error::new("this folder is not in a student's copy; go into yours, or make one with `workbook new DIR`"))
    }

    /// Whether it was made with this chapter.
    pub fn has(&self, chapter: &Chapter) -> bool {
        self.root.join(format!("tests/steps/{}.rs", chapter.name)).exists()
    }

    /// The command that runs its steps, with these arguments for the runner.
    pub fn test(&self, arguments: &[&str]) -> Command {
        let mut cargo = Command::new("cargo");
        cargo
            .current_dir(&self.root)
            .args(["test", "--quiet", "--test", "steps", "--"])
            .args(arguments);
        cargo
    }

    /// All that a build reads. Contents are compared, as some file systems keep poor dates.
    pub fn snapshot(&self) -> Vec<(PathBuf, Vec<u8>)> {
        let (mut files, mut paths) =
            (Vec::new(), vec![self.root.join("src"), self.root.join("Cargo.toml")]);
        while let Some(path) = paths.pop() {
            if path.extension().is_some_and(|extension| extension == "rs" || extension == "toml") {
                let bytes = fs::read(&path).unwrap_or_default();
                files.push((path, bytes));
            } else if !path.is_symlink() {
                paths.extend(
                    fs::read_dir(&path).into_iter().flatten().flatten().map(|entry| entry.path()),
                );
            }
        }
        files.sort();
        files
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
        let path = self.root.join(exercise.file.path);
        if !path.exists() {
            return Err(Error::in_file(
                &path,
                "no such file: this copy was made without that chapter, or has lost it",
            ));
        }
        let (mut text, blank) = (read_source(&path)?, exercise.blank());
        let items = source::items(&text);
        match items.iter().find(|item| item.kind == Kind::Function && item.name == exercise.name())
        {
            Some(item) if text[item.range.clone()] == blank => return Ok(None),
            Some(item) if item.whole => text.replace_range(item.range.clone(), &blank),
            Some(item) => text.replace_range(item.range.clone(), &format!("{blank}\n\n")),
            None => match &exercise.item.owner {
                Some(owner) => text += &format!("\n{owner} {{\n    {blank}\n}}\n"),
                None => text += &format!("\n{blank}\n"),
            },
        }
        let backup = self.back_up(&path, exercise.name())?;
        let crlf = fs::read(&path).in_file(&path)?.windows(2).any(|pair| pair == b"\r\n");
        write_file(&path, &if crlf { text.replace('\n', "\r\n") } else { text })?;
        Ok(Some(backup))
    }

    fn back_up(&self, path: &Path, function: &str) -> Result<PathBuf> {
        let folder = self.root.join(".workbook/backups");
        fs::create_dir_all(&folder).in_file(&folder)?;
        let mut names = (1..).map(|number| folder.join(format!("{function}-{number}.rs")));
        let backup = names.find(|name| !name.exists()).expect("the names never run out");
        crate::support::files::write(&backup, fs::read(path).in_file(path)?).in_file(&backup)?;
        Ok(backup)
    }
}

/// The library, the steps and the binaries of these chapters.
pub(super) fn files_of(chapters: &[Chapter]) -> Vec<&'static File> {
    contents::of_chapters(|name| chapters.iter().any(|chapter| chapter.name == name))
}

/// Without these, each binary's empty test run would print around the steps.
fn binary_tables(files: &[&File]) -> String {
    let names =
        files.iter().filter_map(|file| file.path.strip_prefix("src/bin/")?.strip_suffix(".rs"));
    names.map(|name| format!("\n[[bin]]\nname = \"{name}\"\ntest = false\n")).collect()
}

/// The `src/lib.rs` of these files.
pub(super) fn library_root(files: &[&File]) -> String {
    let has_blanks = |name: &&str| {
        let own = |file: &&&File| file.path.starts_with(&format!("src/{name}/"));
        files.iter().filter(own).any(|file| file.text().contains(MARKER))
    };
    let (chapters, given): (Vec<&str>, Vec<&str>) =
        contents::modules_in("src/", files).into_iter().partition(has_blanks);
    let [chapters, given] = [chapters, given]
        .map(|names| names.iter().map(|name| format!("pub mod {name};\n")).collect::<String>());
    format!(
        "//! My backtracking workbook. `exercises.md` says what to write, and where.\n\n\
         // The blanks are in here.\n{chapters}\n\
         // All this is given, and you need not read it.\n{given}\n\
         // `cargo test NAME` runs the library as a test too. This keeps it silent.\n\
         #[cfg(test)]\nfn main() {{}}\n"
    )
}

/// The `tests/steps/main.rs` of these files.
pub(super) fn steps_root(files: &[&File], chapters: &[Chapter]) -> String {
    let modules = contents::modules_in("tests/steps/", files)
        .into_iter()
        .map(|name| format!("mod {name};\n"));
    let list: Vec<String> =
        chapters.iter().map(|chapter| format!("{}::CHAPTER", chapter.name)).collect();
    format!(
        "//! The graded steps. Marking uses its own, so changing these changes no mark.\n\n{}\n\
         use support::random;\n\n\
         fn main() -> std::process::ExitCode {{\n    let chapters = [{}];\n    \
         runner::main(&chapters, runner::Setting::Copy)\n}}\n",
        modules.collect::<String>(),
        list.join(", "),
    )
}
