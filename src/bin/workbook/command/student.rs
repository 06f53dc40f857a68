//! `workbook new`, `add`, `pack`, `solution` and `reset`.

use std::path::Path;

use super::argument::argument;
use super::author::chosen_course;
use super::hint::allow_hints;
use super::say;
use crate::copy::{self, StudentCopy};
use crate::course::{Code, Course, Exercise};
use crate::text_files::create_folder;
use crate::zip;
use crate::{c, layout};
use backtracking::cli::{Args, Destination, Error, Exit, Result};
use backtracking::support::language::tr;

pub fn new(args: &Args) -> Result<Exit> {
    let (folder, course) = (Path::new(argument(args, "DIR")?), chosen_course(args)?);
    let (files, next) = match course.code {
        Code::Rust => (
            layout::copy(&course)?,
            tr!("Go into that folder, read README.md, and run `cargo test`."),
        ),
        Code::C => (
            c::copy::files(&course)?,
            tr!("Go into that folder, read README.md, and run `workbook watch`."),
        ),
    };
    create_folder(folder, &files)?;
    let (folder, contents) = (folder.display(), contents(&course));
    say(tr!("Your copy is in {folder}: {contents}.", folder, contents))?;
    say(next)
}

/// As in `26 steps, 120 points (sudoku, queens, chess)`.
fn contents(course: &Course) -> String {
    let names: Vec<&str> = course.chapters().map(|chapter| &chapter.name[..]).collect();
    let (steps, names) = (course.steps().count(), names.join(", "));
    let points: u32 = course.steps().map(|step| step.points).sum();
    tr!("{steps} steps, {points} points ({names})", steps, points, names)
}

pub fn add(args: &Args) -> Result<Exit> {
    let copy = StudentCopy::open()?;
    let before = copy.course()?;
    let source = if args.has("--course") { chosen_course(args)? } else { before.clone() };
    let source = source.in_language(before.language())?;
    source.language().speak();
    let words = args.operands(usize::MAX)?[1..].iter().map(|word| word.to_string_lossy());
    let words: Vec<_> = words.map(|word| word.trim_matches(',').to_owned()).collect();
    if words.is_empty() && copy.was_upgraded {
        return Ok(Exit::Done);
    } else if words.is_empty() {
        let left = source.known.iter().filter(|chapter| !before.sets(chapter));
        let left = left.map(|chapter| format!("\n  {} {}", chapter.number, chapter.name));
        return Err(Error::new(match &left.collect::<String>()[..] {
            "" => tr!("this copy already has every chapter"),
            left => tr!("CHAPTERS is missing: workbook add CHAPTERS. This copy lacks:{left}", left),
        }));
    }
    let named = source.clone().with_chapters(&words.join(","))?;
    let mut after = source.with_those(|chapter| named.sets(chapter) || before.sets(chapter));
    // What comes from a teacher's folder is set by the teacher.
    let own = named.chapters().filter(|chapter| !before.sets(chapter) && !args.has("--course"));
    after.added = before.added.iter().cloned().chain(own.map(|it| it.name.clone())).collect();
    if let Some(lost) = before.chapters().find(|chapter| after.chapter(&chapter.name).is_none()) {
        let name = &lost.name;
        return Err(Error::new(tr!(
            "this copy has a chapter `{name}`, and that course has none: is it the right course?",
            name
        )));
    }
    let backup = copy.add(&after)?;
    for chapter in named.chapters() {
        let (number, name) = (chapter.number, &chapter.name);
        if before.sets(chapter) {
            say(tr!("Chapter {number}, `{name}`, is already here.", number, name))?;
        } else {
            say(tr!(
                "Chapter {number} is added. Read it in exercises.md, then: cargo test {name}",
                number,
                name
            ))?;
        }
    }
    say(tr!("Your copy has {contents}.", contents = contents(&after)))?;
    if let Some(backup) = backup {
        say(tr!(
            "Your code is as it was. The files that were replaced are kept in {backup}",
            backup
        ))?;
    }
    Ok(Exit::Done)
}

pub fn pack(args: &Args) -> Result<Exit> {
    let path = Path::new(argument(args, "OUT.zip")?);
    if path.extension().is_none_or(|end| !end.eq_ignore_ascii_case("zip")) {
        return Err(Error::in_file(path, tr!("the name must end with .zip, as my-work.zip does")));
    }
    let destination = Destination::new(path.into(), args.has("--force"))?;
    let files = match c::copy::here() {
        Some((root, _)) => copy::parcel(&root, c::copy::own_files(&root))?,
        None => copy::to_hand_in(&StudentCopy::open()?)?,
    };
    destination.write(|out| zip::write(&files, out))?;
    let (path, count) = (path.display(), files.len());
    say(tr!("Hand in {path}. It holds {count} files: your work, without our tools.", path, count))
}

fn exercise<'a>(args: &Args, course: &'a Course) -> Result<&'a Exercise> {
    let step = course.step(&argument(args, "STEP")?.to_string_lossy())?;
    let found = course.exercise(&step.function);
    found.ok_or_else(|| Error::new(tr!("step {id} has no function in this course", id = step.id)))
}

/// It is printed, never written: the student's own attempt stays.
pub fn solution(args: &Args) -> Result<Exit> {
    let course = match (StudentCopy::here(), c::copy::here()) {
        (Some(_), _) => StudentCopy::open()?.course()?,
        (_, Some((_, course))) => course,
        _ => Course::embedded(),
    };
    allow_hints(&course)?;
    let exercise = exercise(args, &course)?;
    if !exercise.has_answer() {
        return Err(Error::new(tr!("this exercise is your teacher's, who keeps its solution")));
    }
    let indent = exercise.indent();
    let place = tr!("In {file}", file = exercise.place);
    say(format_args!("{indent}// {place}\n{indent}{}", exercise.solution()))?;
    if !exercise.helpers.text.is_empty() {
        say(format_args!("\n{}", exercise.helpers.text))?;
    }
    Ok(Exit::Done)
}

pub fn reset(args: &Args) -> Result<Exit> {
    let copy = StudentCopy::open()?;
    let course = copy.course()?;
    let exercise = exercise(args, &course)?;
    let name = exercise.name();
    if course.gives(name) {
        return Err(Error::new(tr!("`{name}` came already written, so it has no blank", name)));
    }
    match copy.reset(exercise, &course)? {
        Some((file, backup)) => say(tr!(
            "`{name}` is blank again in {file}.\nThe backup of that file is {backup}",
            name,
            file,
            backup = backup.display()
        )),
        None => say(tr!("`{name}` is still blank: nothing to reset.", name)),
    }
}
