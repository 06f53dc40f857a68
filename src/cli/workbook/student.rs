//! `workbook new`, `add`, `pack`, `solution` and `reset`.

use std::io::Write;
use std::path::Path;

use super::argument::argument;
use super::author::chosen_course;
use super::hint::allow_hints;
use crate::cli::{Args, Destination, Error, Exit, Out, Result};
use crate::support::zip;
use crate::workbook::copy::{self, StudentCopy};
use crate::workbook::course::{Course, Exercise};

pub fn new(args: &Args) -> Result<Exit> {
    let (folder, course) = (Path::new(argument(args, "DIR")?), chosen_course(args)?);
    StudentCopy::create(folder, &course)?;
    writeln!(Out, "Your copy is in {}: {}.", folder.display(), contents(&course))?;
    writeln!(Out, "Go into that folder, read README.md, and run `cargo test`.")?;
    Ok(Exit::Done)
}

/// As in `26 steps, 120 points (sudoku, queens, chess)`.
fn contents(course: &Course) -> String {
    let names: Vec<&str> = course.chapters().map(|chapter| &chapter.name[..]).collect();
    let (steps, names) = (course.steps().count(), names.join(", "));
    let points: u32 = course.steps().map(|step| step.points).sum();
    format!("{steps} steps, {points} points ({names})")
}

pub fn add(args: &Args) -> Result<Exit> {
    let copy = StudentCopy::here()?;
    let before = copy.course()?;
    let source = if args.has("--course") { chosen_course(args)? } else { before.clone() };
    let words = args.operands(usize::MAX)?[1..].iter().map(|word| word.to_string_lossy());
    let words: Vec<_> = words.map(|word| word.trim_matches(',').to_owned()).collect();
    if words.is_empty() {
        let left = source.known.iter().filter(|chapter| !before.sets(chapter));
        let left = left.map(|chapter| format!("\n  {} {}", chapter.number, chapter.name));
        return Err(Error::new(match &left.collect::<String>()[..] {
            "" => "this copy already has every chapter".into(),
            left => format!("CHAPTERS is missing: workbook add CHAPTERS. This copy lacks:{left}"),
        }));
    }
    let named = source.clone().with_chapters(&words.join(","))?;
    let after = source.with_those(|chapter| named.sets(chapter) || before.sets(chapter));
    if let Some(lost) = before.chapters().find(|chapter| after.chapter(&chapter.name).is_none()) {
        let name = &lost.name;
        return Err(Error::new(format_args!(
            "this copy has a chapter `{name}`, and that course has none: is it the right course?"
        )));
    }
    let backup = copy::grow(&copy, &after)?;
    for chapter in named.chapters() {
        let (number, name) = (chapter.number, &chapter.name);
        if before.sets(chapter) {
            writeln!(Out, "Chapter {number}, `{name}`, is already here.")?;
        } else {
            writeln!(
                Out,
                "Chapter {number} is added. Read it in exercises.md, then: cargo test {name}"
            )?;
        }
    }
    writeln!(Out, "Your copy has {}.", contents(&after))?;
    if let Some(backup) = backup {
        writeln!(Out, "Your code is as it was. The files that were replaced are kept in {backup}")?;
    }
    Ok(Exit::Done)
}

pub fn pack(args: &Args) -> Result<Exit> {
    let (path, copy) = (Path::new(argument(args, "OUT.zip")?), StudentCopy::here()?);
    if path.extension().is_none_or(|end| !end.eq_ignore_ascii_case("zip")) {
        return Err(Error::in_file(path, "the name must end with .zip, as my-work.zip does"));
    }
    let destination = Destination::new(path.into(), args.has("--force"))?;
    let files = copy::to_hand_in(&copy)?;
    destination.write(|out| zip::write(&files, out))?;
    let (path, count) = (path.display(), files.len());
    writeln!(Out, "Hand in {path}. It holds {count} files: your copy, without its builds.")?;
    Ok(Exit::Done)
}

fn exercise<'a>(args: &Args, course: &'a Course) -> Result<&'a Exercise> {
    let step = course.step(&argument(args, "STEP")?.to_string_lossy())?;
    let found = course.exercise(&step.function);
    found.ok_or_else(|| Error::new(format_args!("step {} has no function in this course", step.id)))
}

/// It is printed, never written: the student's own attempt stays.
pub fn solution(args: &Args) -> Result<Exit> {
    let course = match StudentCopy::here() {
        Ok(copy) => copy.course()?,
        Err(_) => Course::embedded(),
    };
    allow_hints(&course)?;
    let exercise = exercise(args, &course)?;
    if !exercise.has_answer() {
        return Err(Error::new("this exercise is your teacher's, who keeps its solution"));
    }
    let indent = exercise.indent();
    writeln!(Out, "{indent}// In {}\n{indent}{}", exercise.place, exercise.solution())?;
    if !exercise.helpers.is_empty() {
        writeln!(Out, "\n{}", exercise.helpers)?;
    }
    Ok(Exit::Done)
}

pub fn reset(args: &Args) -> Result<Exit> {
    let copy = StudentCopy::here()?;
    let course = copy.course()?;
    let exercise = exercise(args, &course)?;
    let (name, file) = (exercise.name(), &exercise.place);
    if course.gives(name) {
        return Err(Error::new(format_args!("`{name}` came already written, so it has no blank")));
    }
    match copy.reset(exercise)? {
        Some(backup) => writeln!(
            Out,
            "`{name}` is blank again in {file}.\nThe backup of that file is {}",
            backup.display()
        )?,
        None => writeln!(Out, "`{name}` is still blank: nothing to reset.")?,
    }
    Ok(Exit::Done)
}
