//! `workbook hint`.

use std::io::Write;

use crate::copy::{Checker, Outlook, Snapshot, Standing, StudentCopy, culprit};
use crate::course::{Course, Exercise, Step};
use crate::reference::Reference;
use crate::rustc::Failure;
use backtracking::cli::{Args, Error, Exit, Out, Progress, Result};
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
        Some(step) => writeln!(Out, "{}", one_more(&copy, &course, step)?.join("\n\n"))?,
        None => writeln!(Out, "{}", tr!("Every step is passed."))?,
    }
    Ok(Exit::Done)
}

/// An error if the teacher has turned hints off.
pub fn allow_hints(course: &Course) -> Result<()> {
    let refusal = || Error::new(tr!("this copy was set without hints or solutions"));
    course.hints.then_some(()).ok_or_else(refusal)
}

fn step_being_worked_on<'a>(copy: &StudentCopy, course: &'a Course) -> Result<Option<&'a Step>> {
    let _progress = Progress::start("steps");
    let snapshot = Snapshot::of(copy.root());
    let reference = Reference::new(course);
    let mut standing = Standing::new(course, snapshot.versions(&reference));
    let mut checker = Checker::new(copy, course)?;
    loop {
        let index = match standing.outlook() {
            Outlook::Awaiting(index) => index,
            Outlook::WorkOn(index) => return Ok(Some(standing.rows[index].step)),
            Outlook::Finished => return Ok(None),
        };
        let step = standing.rows[index].step;
        match checker.check(step, standing.versions.get(&step.function), &mut || false) {
            Ok(account) => standing.checked(index, account),
            Err(Failure::Code(errors)) => {
                snapshot.habit(&errors).iter().try_for_each(|habit| writeln!(Out, "{habit}\n"))?;
                let advice = tr!(
                    "your code does not compile: `cargo test` says why. For a hint all the same, name the step"
                );
                let culprit = culprit(&standing.versions, &errors, &reference)
                    .ok_or_else(|| Error::new(advice))?;
                return course.step(culprit.name()).map(Some);
            }
            Err(Failure::Machine(error)) => return Err(error),
            Err(Failure::Interrupted) => {}
        }
    }
}

/// Counts a request for a hint on `step`, and gives the paragraphs that answer it: a heading, the
/// hints seen so far, and what is left.
pub fn one_more(copy: &StudentCopy, course: &Course, step: &Step) -> Result<Vec<String>> {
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
