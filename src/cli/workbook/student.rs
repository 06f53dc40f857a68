//! `workbook new`, `hint`, `solution` and `reset`.

use std::io::Write;
use std::path::Path;

use super::{argument, watch};
use crate::cli::{Args, Error, Exit, Out, Progress, Result};
use crate::workbook::copy::StudentCopy;
use crate::workbook::course::{self, Course, Step};
use crate::workbook::exercise::Exercise;

pub fn new(args: &Args) -> Result<Exit> {
    let (folder, course) = (Path::new(argument(args, "DIR")?), Course::embedded());
    let chapters = course.select(args.text("--chapters").as_deref())?;
    StudentCopy::create(folder, &course, &chapters)?;
    let names: Vec<&str> = chapters.iter().map(|chapter| &chapter.name[..]).collect();
    let (steps, points) =
        course::steps(&chapters).fold((0, 0), |(count, sum), step| (count + 1, sum + step.points));
    writeln!(
        Out,
        "Your copy is in {}: {steps} steps, {points} points ({}).",
        folder.display(),
        names.join(", ")
    )?;
    writeln!(Out, "Go into that folder, open exercises.md, and run `cargo test`.")?;
    Ok(Exit::Done)
}

pub fn hint(args: &Args) -> Result<Exit> {
    let (copy, course) = (StudentCopy::here()?, Course::embedded());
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
    let seen = copy.next_hint(function)?.min(hints.len());
    writeln!(Out, "Step {id}, `{function}`")?;
    for (number, hint) in (1..).zip(&hints[..seen]) {
        writeln!(Out, "\nHint {number} of {}:\n{hint}", hints.len())?;
    }
    if seen < hints.len() {
        writeln!(Out, "\nAsk again for the next hint.")?;
    } else {
        writeln!(Out, "\nThat is the last hint. `workbook solution {id}` shows our answer.")?;
    }
    Ok(Exit::Done)
}

fn exercise(args: &Args) -> Result<Exercise> {
    let course = Course::embedded();
    let step = course.step(&argument(args, "STEP")?.to_string_lossy())?;
    let found = Exercise::all().into_iter().find(|exercise| exercise.name() == step.function);
    found.ok_or_else(|| Error::new(format_args!("step {} has no function in this build", step.id)))
}

/// It is printed, never written: the student's own attempt stays.
pub fn solution(args: &Args) -> Result<Exit> {
    let exercise = exercise(args)?;
    let indent = exercise.answer.rsplit('\n').next().unwrap_or("");
    writeln!(Out, "{indent}// In {}\n{indent}{}", exercise.file.path, exercise.solution())?;
    Ok(Exit::Done)
}

pub fn reset(args: &Args) -> Result<Exit> {
    let (copy, exercise) = (StudentCopy::here()?, exercise(args)?);
    let (name, file) = (exercise.name(), exercise.file.path);
    match copy.reset(&exercise)? {
        Some(backup) => writeln!(
            Out,
            "`{name}` is blank again in {file}.\nThe backup of that file is {}",
            backup.display()
        )?,
        None => writeln!(Out, "`{name}` is still blank: nothing to reset.")?,
    }
    Ok(Exit::Done)
}
