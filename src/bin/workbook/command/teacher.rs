//! `workbook grade`.

use std::io::Write;
use std::path::Path;

use super::argument::argument;
use super::author::chosen_course;
use super::outputs::{Outputs, refuse_one_file_twice, teachers_files};
use crate::copy::StudentCopy;
use crate::course::{Chapter, Course, Step};
use crate::grade::adjust::Adjustments;
use crate::grade::origin::{self, Origin};
use crate::grade::report::{Code, report};
use crate::grade::submissions::{self, Found, Submission};
use crate::grade::{Marker, Marks, Sheet, csv, gradescope, summary};
use backtracking::cli::{Args, Destination, Error, Exit, Out, Progress, Result, Source, note};
use backtracking::input::quote;
use backtracking::parallel;
use backtracking::support::language::tr;
use backtracking::support::scratch::Scratch;

pub fn grade(args: &Args) -> Result<Exit> {
    refuse_one_file_twice(args)?;
    let results = Destination::of(args, "--gradescope")?;
    let outcome = mark_and_write(args);
    // Whatever happened: without this file, a student sees only that the autograder crashed.
    if let Some(results) = results {
        let json = match &outcome {
            Ok((_, json)) => json.clone(),
            Err(error) => gradescope::failure(&error.to_string()),
        };
        results.write(|file| file.write_all(json.as_bytes()))?;
    }
    outcome.map(|(exit, _)| exit)
}

/// Does all but write Gradescope's file, whose text it gives.
fn mark_and_write(args: &Args) -> Result<(Exit, String)> {
    // Everything that can be refused is refused before the marking starts.
    args.requires("--moodle", "--csv")?;
    let path = Path::new(argument(args, "PATH")?);
    let (course, out_of) = (chosen_course(args)?, out_of(args)?);
    let (named, scratch) = (teachers_files(args), Scratch::new()?);
    let (class, alone) =
        match submissions::find(path, &named, args.has("--gradescope"), &course, &scratch)? {
            Found::One(submission) => (vec![submission], true),
            Found::Class(class, left_out) => {
                left_out
                    .iter()
                    .for_each(|file| note(format_args!("not a submission: {}", quote(file))));
                (class, false)
            }
        };
    let course = if alone && !args.has("--course") {
        as_its_copy_has_it(args, path, &class[0], course)?
    } else {
        course
    };
    let course = worth_marking(course)?;
    let adjustments = adjustments(args, &class, &course)?;
    let outputs = Outputs::of(args, &class)?;

    let sheets = mark(args, &class, &course, &scratch)?;
    let marks = Marks { steps: steps_marked(args, &course, &sheets), sheets, adjustments, out_of };

    let first = &marks.sheets[0];
    let on_screen =
        if alone { report(&marks, first, Code::LeftOut) } else { summary::table(&marks) };
    if named.contains(&Path::new("-")) {
        note(on_screen.trim_end());
    } else {
        write!(Out, "{on_screen}")?;
    }
    let mut warnings = outputs.write(&marks, &course)?;
    warnings.extend(ignored_work(&course, &marks.sheets));
    let failed = marks.sheets.iter().filter(|sheet| marks.score(sheet).is_none());
    warnings.extend(failed.clone().map(|sheet| {
        format!("{} has no score, because the marking failed: see the note", quote(&sheet.student))
    }));
    warnings.iter().for_each(|warning| note(format_args!("warning: {warning}")));
    let exit = if failed.count() > 0 || (alone && marks.marked_score(first).is_none()) {
        Exit::Refused
    } else if alone && marks.score(first) < Some(marks.max()) {
        Exit::Unsolved
    } else {
        Exit::Done
    };
    Ok((exit, gradescope::results(&marks, first)))
}

/// `course` as a submission that is marked alone would have it: with its copy's own chapters and
/// language, unless the flags name others.
fn as_its_copy_has_it(
    args: &Args,
    path: &Path,
    submission: &Submission,
    mut course: Course,
) -> Result<Course> {
    let sources = submission.sources(&Scratch::new()?, &mut Vec::new()).unwrap_or_default();
    let origin = Origin::of(&sources);
    // A teacher who names the chapters gets a mark all the same, with this doubt in its note.
    if let Some(doubt) = origin::doubt(&sources, &course).filter(|_| !args.has("--chapters")) {
        return Err(Error::in_file(path, doubt));
    }
    if let Some(origin) = origin.as_ref().filter(|_| !args.has("--lang")) {
        origin.language.speak();
        course = course.in_language(origin.language)?;
    }
    let of_format_1 = || {
        let own = StudentCopy::at(path)?.course().ok()?;
        Some(own.chapters().map(|chapter| chapter.name.clone()).collect())
    };
    let names: Vec<String> = origin.map(|it| it.chapters).or_else(of_format_1).unwrap_or_default();
    if args.has("--chapters") || names.is_empty() {
        return Ok(course);
    }
    let own = course.clone().with_those(|chapter| names.contains(&chapter.name));
    let marked = |course: &Course| -> Vec<u32> {
        course.chapters().filter(|it| it.points() > 0).map(|it| it.number).collect()
    };
    // A student who crossed out the chapters left undone would get full marks.
    if args.has("--out-of") && marked(&own) != marked(&course) {
        let names = names.join(",");
        let cause = format!(
            "this copy says that its chapters are {names}; with --out-of, confirm them with --chapters"
        );
        return Err(Error::in_file(path, cause));
    }
    Ok(own)
}

/// `course` less the chapters that are worth nothing, which are never marked.
fn worth_marking(course: Course) -> Result<Course> {
    let set = course.clone();
    let course = course.with_those(|chapter| set.sets(chapter) && chapter.points() > 0);
    if course.chapters().next().is_none() {
        return Err(Error::new("there is nothing to mark: these chapters are worth no points"));
    }
    Ok(course)
}

/// The steps that count. With `--chapters all`, an optional chapter does only if somebody has it.
fn steps_marked<'a>(args: &Args, course: &'a Course, sheets: &[Sheet]) -> Vec<&'a Step> {
    let is_all = args.text("--chapters").as_deref() == Some("all");
    let counts = |chapter: &&Chapter| {
        !(is_all && chapter.optional)
            || sheets.iter().any(|sheet| sheet.chapters.contains(&chapter.name))
    };
    course.chapters().filter(counts).flat_map(Chapter::set_steps).collect()
}

/// A forgotten `--chapters` would otherwise only show as a class of zeros.
fn ignored_work(course: &Course, sheets: &[Sheet]) -> Vec<String> {
    let warning = |Chapter { name, .. }: &Chapter| {
        let (count, all) =
            (sheets.iter().filter(|sheet| sheet.ignored.contains(name)).count(), sheets.len());
        (count > 0).then(|| format!("chapter {name} is answered in {count} of {all} submissions, and is not being marked: see --chapters"))
    };
    course.known.iter().filter_map(warning).collect()
}

fn adjustments(args: &Args, class: &[Submission], course: &Course) -> Result<Adjustments> {
    let Some(source) = args.value("--adjust").map(Source::new) else {
        return Ok(Adjustments::default());
    };
    let read = Adjustments::read(source.open()?, class, &course.steps().collect::<Vec<_>>());
    let (adjustments, warnings) = read.map_err(|error| source.error(error))?;
    warnings.iter().for_each(|warning| note(format_args!("warning: {warning}")));
    Ok(adjustments)
}

fn out_of(args: &Args) -> Result<Option<f64>> {
    let read = |text: String| {
        csv::number(&text).filter(|number| (1.0..=1e6).contains(number)).ok_or_else(|| {
            Error::new(format_args!(
                "--out-of takes a number from 1 to 1000000, not {}",
                quote(&text)
            ))
        })
    };
    args.text("--out-of").map(read).transpose()
}

fn mark(
    args: &Args,
    class: &[Submission],
    course: &Course,
    scratch: &Scratch,
) -> Result<Vec<Sheet>> {
    let (seed, threads) = (args.number("--seed", 0..=u64::MAX)?, args.threads()?);
    let names: Vec<&str> = course.chapters().map(|chapter| &chapter.name[..]).collect();
    note(tr!("marking the chapters {names}", names = names.join(", ")));
    let progress = Progress::start("submissions");
    progress.set(0, class.len() as u64);
    let marker = Marker::new(course, seed, scratch)?;
    Ok(parallel::map(class, threads, |submission| {
        let sheet = marker.mark(submission);
        progress.add(1);
        sheet
    }))
}
