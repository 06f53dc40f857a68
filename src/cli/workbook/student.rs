//! `workbook new`, `hint`, `solution` and `reset`.

use std::io::Write;
use std::path::Path;

use super::argument::argument;
use super::author::chosen_course;
use super::watch;
use crate::cli::{Args, Error, Exit, Out, Progress, Result};
use crate::workbook::copy::StudentCopy;
use crate::workbook::course::{Course, Exercise, Step};

pub fn new(args: &Args) -> Result<Exit> {
    let (folder, course) = (Path::new(argument(args, "DIR")?), chosen_course(args)?);
    StudentCopy::create(folder, &course)?;
    let names: Vec<&str> = course.chapters().map(|chapter| &chapter.name[..]).collect();
    let (steps, points) =
        (course.steps().count(), course.steps().map(|step| step.points).sum::<u32>());
    writeln!(
        Out,
        "Your copy is in {}: {steps} steps, {points} points ({}).",
        folder.display(),
        names.join(", ")
    )?;
    writeln!(
        Out,
        "Go into that folder, open exercises.html or exercises.md, and run `cargo test`."
    )?;
    Ok(Exit::Done)
}

pub fn hint(args: &Args) -> Result<Exit> {
    let copy = StudentCopy::here()?;
    let course = with_hints(copy.course()?)?;
    let name = match args.operands(2)?.get(1) {
        Some(name) => name.to_string_lossy().into_owned(),
        None => {
            let _progress = Progress::start("steps");
            let run = watch::run_steps(&copy, &["--fail-fast"], || false)?.unwrap_or_default();
            match (run.next_step(), run.score()) {
                (Some(id), _) => id.into(),
                (None, Some(_)) => {
                    return Ok(writeln!(Out, "Every step is passed.").map(|()| Exit::Done)?);
                }
                (None, None) => {
                    let advice = "your code does not compile: `cargo test` says why. For a hint all the same, name the step";
                    return Err(Error::new(advice));
                }
            }
        }
    };
    let Step { id, function, hints, .. } = course.step(&name)?;
    if hints.is_empty() {
        return Ok(writeln!(Out, "Step {id}, `{function}`, has no hint.").map(|()| Exit::Done)?);
    }
    // A function's first step counts under its name, as in format 1; a later one, under its id.
    let asked = if course.step(function)?.id == *id { function } else { id };
    let seen = copy.next_hint(asked)?.min(hints.len());
    writeln!(Out, "Step {id}, `{function}`")?;
    for (number, hint) in (1..).zip(&hints[..seen]) {
        writeln!(Out, "\nHint {number} of {}:\n{hint}", hints.len())?;
    }
    if seen < hints.len() {
        writeln!(Out, "\nAsk again for the next hint.")?;
    } else if course.exercise(function).is_some_and(Exercise::has_answer) {
        writeln!(Out, "\nThat is the last hint. `workbook solution {id}` shows our answer.")?;
    } else {
        writeln!(Out, "\nThat is the last hint.")?;
    }
    Ok(Exit::Done)
}

/// `course`, unless its teacher has turned hints off.
fn with_hints(course: Course) -> Result<Course> {
    let refusal = || Error::new("this copy was set without hints or solutions");
    course.hints.then_some(course).ok_or_else(refusal)
}

fn exercise<'a>(args: &Args, course: &'a Course) -> Result<&'a Exercise> {
    let step = course.step(&argument(args, "STEP")?.to_string_lossy())?;
    let found = course.exercise(&step.function);
    found.ok_or_else(|| Error::new(format_args!("step {} has no function in this course", step.id)))
}

/// It is printed, never written: the student's own attempt stays.
pub fn solution(args: &Args) -> Result<Exit> {
    let course = match StudentCopy::here() {
        Ok(copy) => with_hints(copy.course()?)?,
        Err(_) => Course::embedded(),
    };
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
