//! `workbook hint`.

use super::say;
use crate::copy::{Checker, Outlook, Standing, StudentCopy};
use crate::course::{Course, Exercise, Step};
use backtracking::cli::{Args, Error, Exit, Progress, Result};
use backtracking::support::language::tr;

pub fn hint(args: &Args) -> Result<Exit> {
    let copy = StudentCopy::open()?;
    let course = copy.course()?;
    allow_hints(&course)?;
    let step = match args.operands(2)?.get(1) {
        Some(name) => Some(course.step(&name.to_string_lossy())?),
        None => step_being_worked_on(&copy, &course)?,
    };
    match step {
        Some(step) => say(one_more(&copy, &course, step)?.join("\n\n")),
        None => say(tr!("Every step is passed.")),
    }
}

/// An error if the teacher has turned hints off.
pub fn allow_hints(course: &Course) -> Result<()> {
    let refusal = || Error::new(tr!("this copy was set without hints or solutions"));
    course.hints.then_some(()).ok_or_else(refusal)
}

fn step_being_worked_on<'a>(copy: &StudentCopy, course: &'a Course) -> Result<Option<&'a Step>> {
    let _progress = Progress::start("steps");
    let mut standing = Standing::new(course, copy.files());
    let mut checker = Checker::new(&copy.root, course)?;
    while standing.errors.is_empty() {
        let index = match standing.outlook() {
            Outlook::Awaiting(index) => index,
            Outlook::WorkOn(index) => return Ok(Some(standing.rows[index].step)),
            Outlook::Finished => return Ok(None),
        };
        let (step, to_do) = standing.to_check(index);
        standing.checked(index, checker.check(step, to_do, &mut || false))?;
    }
    standing.habit().map(|habit| say(habit + "\n")).transpose()?;
    let advice = tr!(
        "your code does not compile: `cargo test` says why. For a hint all the same, name the step"
    );
    standing.culprit().map(Some).ok_or(Error::new(advice))
}

/// Counts a request for a hint on `step`, and gives the paragraphs that answer it: a heading, the
/// hints seen so far, and what is left.
pub fn one_more(copy: &StudentCopy, course: &Course, step: &Step) -> Result<Vec<String>> {
    allow_hints(course)?;
    let Step { id, function, hints, .. } = step;
    if hints.is_empty() {
        return Ok(vec![tr!("Step {id}, `{function}`, has no hint.", id, function)]);
    }
    // A function's first step counts under its name; a later one, under its id.
    let asked = if course.step(function)?.id == *id { function } else { id };
    let (seen, all) = (copy.next_hint(asked)?.min(hints.len()), hints.len());
    let mut paragraphs = vec![tr!("Step {id}, `{function}`", id, function)];
    let numbered = (1..).zip(&hints[..seen]);
    paragraphs.extend(
        numbered.map(|(number, hint)| tr!("Hint {number} of {all}:\n{hint}", number, all, hint)),
    );
    paragraphs.push(if seen < all {
        tr!("Ask again for the next hint.")
    } else if course.exercise(function).is_some_and(Exercise::has_answer) {
        tr!("That is the last hint. `workbook solution {id}` shows our answer.", id)
    } else {
        tr!("That is the last hint.")
    });
    Ok(paragraphs)
}
