//! Running a course's steps on its blanks, its solutions and its attempts.
//!
//! One build serves for all: each function starts with a switch for each of its attempts, and an
//! environment variable says which is on. It may also name functions that are to be blank.

use super::attempt::{Attempt, Expected};
use crate::confinement::Confinement;
use crate::course::manifest::LineError;
use crate::course::{Chapter, Course, Exercise, Step};
use crate::layout::{self, Audience, LIBRARY_ROOT, Layout, module_path};
use crate::runner::{SEED, Verdict};
use crate::rustc::{Diagnostic, Rustc};
use crate::source::line_at;
use crate::text_files::Texts;
use crate::workshop::{Built, Sources, Steps, Workshop, as_module_path, is_listed};
use backtracking::parallel;
use backtracking::support::error::{Error, Result};

const SWITCH: &str = "WORKBOOK_ATTEMPT";
/// The solutions must pass with the students' inputs, and with those of these seeds.
const SEEDS: [&str; 2] = ["1", "2"];

/// Tries the chapters that `course` sets, and gives each fault found.
pub fn try_steps(course: &Course, threads: usize) -> Result<Vec<Error>> {
    let (rustc, mut faults) = (Rustc::of(".".as_ref())?, Vec::new());
    let workshop = Workshop::open(course, None, rustc, Confinement::Off)?;
    let mut attempts = Vec::new();
    for chapter in course.chapters() {
        attempts.extend(attempts_of(chapter, &mut faults)?);
    }
    let steps = match build_with_switches(course, &attempts, &workshop)? {
        Ok(steps) => steps,
        Err(errors) => return Ok(errors),
    };
    faults.extend(build_as_handed_out(course, &workshop)?);

    let all_steps =
        course.chapters().flat_map(|chapter| chapter.steps.iter().map(move |step| (chapter, step)));
    let solutions = parallel::map(&Vec::from_iter(all_steps), threads, |(chapter, step)| {
        try_solution(&steps, course, chapter, step)
    });
    let numbered = Vec::from_iter(attempts.iter().enumerate());
    let others =
        parallel::map(&numbered, threads, |(index, attempt)| try_attempt(&steps, *index, attempt));
    for fault in solutions.into_iter().chain(others) {
        faults.extend(fault?);
    }
    Ok(faults)
}

/// The attempts of `chapter`, with a blank for each function.
fn attempts_of<'a>(chapter: &'a Chapter, faults: &mut Vec<Error>) -> Result<Vec<Attempt<'a>>> {
    let mut attempts = Attempt::all_in(chapter)?;
    for exercise in chapter.exercises() {
        let function = exercise.name();
        let steps = chapter.steps_of(function);
        if !attempts.iter().any(|it| it.function() == function && it.expected == Expected::Wrong) {
            let cause = format!(
                "wrong.txt has no answer for `{function}`, so nothing shows that its step can fail"
            );
            faults.push(chapter.error(steps[0], cause));
        }
        let origin =
            chapter.error(steps[0], String::new()).to_string().trim_end_matches(": ").into();
        let (idea, feedback, body) = ("blank".into(), String::new(), exercise.todo());
        attempts.push(Attempt { steps, idea, feedback, body, expected: Expected::Blank, origin });
    }
    Ok(attempts)
}

/// The library of a copy of `course`, with what `write` makes of each function to write.
fn library(course: &Course, write: &dyn Fn(&Exercise) -> String) -> Texts {
    let layout = Layout::of_copy(course);
    let texts = layout.texts_with(write).into_iter();
    let library = texts.filter_map(|(place, text)| Some((module_path(&place)?, text)));
    library.chain([(LIBRARY_ROOT.into(), layout.library_root(course))]).collect()
}

fn build<'a>(workshop: &'a Workshop, library: &Texts, steps: &Texts) -> Result<Built<'a>> {
    workshop.build(Sources { library, steps, binaries: &Texts::new(), has_secrets: true })
}

fn build_with_switches<'a>(
    course: &Course,
    attempts: &[Attempt],
    workshop: &'a Workshop,
) -> Result<std::result::Result<Steps<'a>, Vec<Error>>> {
    let switch = |index: usize| {
        let body = &attempts[index].body;
        format!("if *crate::ATTEMPT == Some({index}) {{ return {{\n{body}\n}}; }}\n")
    };
    let write = |exercise: &Exercise| {
        let own =
            (0..attempts.len()).filter(|&index| attempts[index].function() == exercise.name());
        format!(
            "{}if {} {{ {} }}\n{}{{\n{}}}\n}}",
            exercise.given,
            is_listed(exercise.name(), SWITCH),
            exercise.todo(),
            own.map(switch).collect::<String>(),
            exercise.whole_answer()
        )
    };
    let mut texts = library(course, &write);
    *texts.entry(LIBRARY_ROOT.into()).or_default() += &format!(
        "static ATTEMPT: std::sync::LazyLock<Option<usize>> =
            std::sync::LazyLock::new(|| std::env::var({SWITCH:?}).ok()?.parse().ok());\n"
    );
    let steps = layout::steps(course.chapters(), Audience::Teacher);
    let errors = match build(workshop, &texts, &steps)? {
        Ok(built) => return Ok(Ok(built)),
        Err(errors) => errors,
    };
    // The files as they were written give an error its true line.
    let mut as_written = library(course, &Exercise::solution);
    let lessons = course.chapters().flat_map(Chapter::lessons);
    as_written
        .extend(lessons.filter_map(|file| Some((module_path(&file.place)?, file.text.clone()))));
    if let Err(errors) = build(workshop, &as_written, &steps)? {
        return Ok(Err(errors.iter().map(|error| located(course, error)).collect()));
    }
    let blame = |error: &Diagnostic| {
        let Diagnostic { place, message, .. } = error;
        let holds_it = |&index: &usize| {
            let (text, arm) = (texts.get(&place.file).map_or("", String::as_str), switch(index));
            let lines = text.find(&arm).map(|at| line_at(text, at)..line_at(text, at + arm.len()));
            lines.is_some_and(|lines| lines.contains(&place.line))
        };
        let culprit = match (0..attempts.len()).find(holds_it) {
            Some(index) => format!("{}: it does not compile", attempts[index].origin),
            None => format!("{}, with the answers of wrong.txt and right.txt in it", place.file),
        };
        Error::new(format_args!("{culprit}: {message}"))
    };
    Ok(Err(errors.iter().map(blame).collect()))
}

/// The errors of what a student gets: the blanks, the steps that are not hidden, and the binaries.
fn build_as_handed_out(course: &Course, workshop: &Workshop) -> Result<Vec<Error>> {
    let library = &library(course, &Exercise::blank);
    let steps = &layout::steps(course.chapters(), Audience::Student(None));
    let files = course.chapters().flat_map(|chapter| &chapter.files);
    let binaries = files.filter(|file| file.place.starts_with("src/bin/"));
    let binaries = &binaries.map(|file| (file.place.clone(), file.text.clone())).collect();
    let built = workshop.build(Sources { library, steps, binaries, has_secrets: false })?;
    let errors = built.err().unwrap_or_default();
    let in_a_copy =
        |error| Error::new(format_args!("{}, in a student's copy", located(course, error)));
    Ok(errors.iter().map(in_a_copy).collect())
}

/// A compiler's error, at the file of the course that it is in.
fn located(course: &Course, Diagnostic { place, message, .. }: &Diagnostic) -> Error {
    for chapter in course.chapters() {
        let mut files = chapter.files.iter().chain(&chapter.hidden);
        if let Some(file) = files.find(|file| as_module_path(&file.place) == place.file) {
            let (line, cause) = (place.line, message.clone());
            return chapter.folder.error_at(&file.origin, LineError { line, cause });
        }
        // The table of steps is made from the manifest, so a check that is missing is a mistake there.
        let names_its_check = |step: &&Step| message.contains(&format!("`{}`", step.check));
        if let Some(step) =
            chapter.steps.iter().find(names_its_check).filter(|_| place.file == layout::STEPS_ROOT)
        {
            return chapter
                .error(step, format!("{} needs a `pub fn {}()`", step.file(), step.check));
        }
    }
    Error::new(format_args!("{place}: {message}"))
}

fn try_solution(
    steps: &Steps,
    course: &Course,
    chapter: &Chapter,
    step: &Step,
) -> Result<Option<Error>> {
    // Marking lends a step only what it needs, so it must pass with every other function blank.
    let needs = course.needs_of(step);
    let is_other = |name: &&str| *name != step.function && !needs.contains(name);
    let others =
        course.exercises().map(Exercise::name).filter(is_other).collect::<Vec<_>>().join(" ");
    for (variable, value) in
        [(SWITCH, &others[..])].into_iter().chain(SEEDS.map(|seed| (SEED, seed)))
    {
        let (id, finding) = (&step.id, steps.run(&step.id, (variable, value))?.0);
        let seed = if variable == SEED { format!(" with --seed {value}") } else { String::new() };
        let cause = match finding.blank_reached() {
            _ if finding.is_passed() => continue,
            Some(other) => format!("step {id} calls `{other}`: add it to the step's `needs`"),
            None => format!("the solution fails step {id}{seed}:\n{}", finding.explanation()),
        };
        return Ok(Some(chapter.error(step, cause)));
    }
    Ok(None)
}

fn try_attempt(steps: &Steps, index: usize, attempt: &Attempt) -> Result<Option<Error>> {
    let Attempt { idea, feedback, origin, expected, .. } = attempt;
    let fault = |cause: String| {
        Ok(Some(Error::new(format_args!("{origin}: `{}` ({idea}) {cause}", attempt.function()))))
    };
    for step in &attempt.steps {
        let finding = steps.run(&step.id, (SWITCH, &index.to_string()))?.0;
        let (id, word, explanation) = (&step.id, finding.verdict().word(), finding.explanation());
        match (expected, finding.verdict()) {
            (Expected::Right | Expected::Wrong, Verdict::Passed)
            | (Expected::Blank, Verdict::ToDo) => {}
            (Expected::Wrong, Verdict::Wrong | Verdict::TooSlow | Verdict::Crashed) => {
                let unsaid = format!(
                    "is caught by step {id}, but without the words `{feedback}`:\n{explanation}"
                );
                return if explanation.contains(feedback) { Ok(None) } else { fault(unsaid) };
            }
            _ => {
                return fault(
                    format!("gets `{word}` at step {id}\n{explanation}").trim_end().into(),
                );
            }
        }
    }
    if *expected == Expected::Wrong { fault("is wrong, but passes".into()) } else { Ok(None) }
}
