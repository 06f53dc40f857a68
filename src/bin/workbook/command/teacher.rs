//! `workbook grade`.

use std::fs;
use std::io::Write;
use std::path::Path;

use backtracking::cli::{Args, Destination, Error, Exit, Out, Progress, Result, Source, note};
use backtracking::input::{self, quote};
use backtracking::parallel;
use backtracking::support::language::tr;
use backtracking::support::scratch::Scratch;

use super::argument::argument;
use super::author::{chosen_course, course_in};
use super::outputs::{Outputs, refuse_one_file_twice, teachers_files};
use crate::c::Compiler;
use crate::confinement::{Confinement, trial};
use crate::course::{Chapter, Code, Course, Step};
use crate::grade::adjust::Adjustments;
use crate::grade::assignment::{self, Flags};
use crate::grade::class::{Class, Search};
use crate::grade::csv::{self, Csv};
use crate::grade::report::{Listing, report};
use crate::grade::submission::Submission;
use crate::grade::worksheet::Worksheet;
use crate::grade::{Builder, Marker, Marks, Sheet, gradescope, roster, summary};
use crate::reference::Reference;
use crate::rustc::Rustc;
use crate::workshop::Workshop;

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
    args.excludes("--gradescope", &["--roster"])?;
    let (mut flagged, out_of) = (chosen_course(args)?, out_of(args)?);
    let worksheet = table(args, "--moodle", Worksheet::of)?;
    let mut found = class(args, worksheet.as_ref(), &flagged)?;
    if flagged.code == Code::Rust && assignment::is_in_c(&found.submissions)? {
        flagged = course_in(args, Some(Code::C))?;
        found = class(args, worksheet.as_ref(), &flagged)?;
    }
    let Class { submissions: mut class, is_alone, passed_over } = found;
    passed_over.iter().for_each(|file| note(format_args!("passed over: {}", quote(file))));
    let reference = Reference::new(&flagged);
    let course = assigned(args, &mut class, &reference)?;
    // Gradescope has its own way to mark a question by hand.
    let questions = course.questions.iter().filter(|_| !args.has("--gradescope"));
    let steps: Vec<&Step> = course.steps().chain(questions).collect();
    let adjustments = table(args, "--adjust", |file| Adjustments::read(&file, &class, &steps))?;
    let adjustments = adjustments.unwrap_or_default();
    adjustments.unused.iter().for_each(|warning| note(format_args!("warning: {warning}")));
    // A worksheet tells who is who. Only a roster, or a score, gives a row to those who are absent.
    let has_score = |row: &Submission| adjustments.points(&row.student, None).is_some();
    class.retain(|row| args.has("--roster") || !row.is_absent() || has_score(row));
    let outputs = Outputs::of(args, worksheet, &class, &adjustments)?;

    let sheets = mark(args, &class, &course, &adjustments)?;
    let marks = Marks { steps, sheets, adjustments, out_of };
    let (first, is_alone) = (&marks.sheets[0], is_alone && class.len() == 1);
    let on_screen =
        if is_alone { report(&marks, first, Listing::LeftOut) } else { summary::table(&marks) };
    if teachers_files(args).contains(&Path::new("-")) {
        note(on_screen.trim_end());
    } else {
        write!(Out, "{on_screen}")?;
    }
    let mut warnings = outputs.write(&marks, &course)?;
    warnings.extend(ignored_work(&course, &class, &reference));
    let held: Vec<&Sheet> = marks.sheets.iter().filter(|sheet| marks.is_held(sheet)).collect();
    let names = Vec::from_iter(held.iter().map(|sheet| quote(&sheet.student))).join(", ");
    warnings
        .extend((!held.is_empty()).then(|| format!("held, with no score: {names}; see the notes")));
    warnings.iter().for_each(|warning| note(format_args!("warning: {warning}")));
    let exit = if !held.is_empty() || (is_alone && marks.marked_score(first).is_none()) {
        Exit::Refused
    } else if is_alone && marks.score(first) < Some(marks.max()) {
        Exit::Unsolved
    } else {
        Exit::Done
    };
    Ok((exit, gradescope::results(&marks, first)))
}

/// What `read` makes of the CSV file that `flag` names, if it is given.
fn table<T>(
    args: &Args,
    flag: &str,
    read: impl FnOnce(Csv) -> std::result::Result<T, input::Error>,
) -> Result<Option<T>> {
    let Some(source) = args.value(flag).map(Source::new) else { return Ok(None) };
    Csv::read(source.open()?).and_then(read).map(Some).map_err(|error| source.error(error))
}

/// Reads every submission, so that none can change another as it runs.
fn class(args: &Args, worksheet: Option<&Worksheet>, course: &Course) -> Result<Class> {
    let rows = worksheet.iter().flat_map(|sheet| &sheet.rows);
    let on_moodle = rows.map(|row| row.person.clone()).collect();
    let people =
        roster::merged(table(args, "--roster", roster::read)?.unwrap_or_default(), on_moodle);
    let search = Search {
        ours: teachers_files(args).iter().filter_map(|path| fs::canonicalize(path).ok()).collect(),
        roster: &people,
        roster_is_whole: args.has("--roster"),
        reference: &Reference::new(course),
        scratch: Scratch::new()?,
        passed_over: Vec::new(),
    };
    search.read(Path::new(argument(args, "PATH")?), args.has("--gradescope"))
}

/// The course that was set, less the chapters that are never marked: those worth nothing and,
/// with `--chapters all`, an optional one that nobody has.
fn assigned(args: &Args, class: &mut [Submission], reference: &Reference) -> Result<Course> {
    let flags = Flags {
        name_the_chapters: args.has("--chapters") || args.has("--course"),
        name_the_language: args.has("--lang") || args.has("--course"),
        scale: args.has("--out-of") || args.has("--moodle"),
    };
    let set = assignment::settle(class, reference, &flags)?;
    let is_all = args.text("--chapters").as_deref() == Some("all");
    let counts = |chapter: &Chapter| {
        let somebody_has_it =
            || class.iter().any(|row| assignment::has(row, chapter, reference).is_some());
        set.sets(chapter)
            && chapter.points() > 0
            && (!(is_all && chapter.optional) || somebody_has_it())
    };
    let course = set.clone().with_those(counts);
    if course.chapters().next().is_none() {
        return Err(Error::new("there is nothing to mark: these chapters are worth no points"));
    }
    Ok(course)
}

/// A chapter that the class added at the teacher's word is not marked unless the flags name it.
fn ignored_work(course: &Course, class: &[Submission], reference: &Reference) -> Vec<String> {
    let warning = |chapter: &Chapter| {
        let answers_it = |row: &&Submission| assignment::has(row, chapter, reference) == Some(true);
        let (name, count, all) =
            (&chapter.name, class.iter().filter(answers_it).count(), class.len());
        (count > 0).then(|| format!("chapter {name} is answered in {count} of {all} submissions, and is not being marked: see --chapters"))
    };
    course
        .known
        .iter()
        .filter(|it| !course.sets(it) && it.points() > 0)
        .filter_map(warning)
        .collect()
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

/// Confinement for this `compiler`, once a trial has proved it; or none, if the teacher says so.
fn confinement(args: &Args, compiler: &Path) -> Result<Confinement> {
    if args.has("--unconfined") {
        note("warning: the students' code runs unconfined, with all your rights");
        return Ok(Confinement::Off);
    }
    let (confinement, mut private) = (Confinement::for_compiler(compiler), teachers_files(args));
    private.push(Path::new(argument(args, "PATH")?));
    private.retain(|path| path.is_dir() || path.is_file());
    trial::prove(&confinement, &private).map(|()| confinement)
}

fn mark(
    args: &Args,
    class: &[Submission],
    course: &Course,
    adjustments: &Adjustments,
) -> Result<Vec<Sheet>> {
    let (seed, threads) = (args.number("--seed", 0..=u64::MAX)?, args.threads()?);
    let names: Vec<&str> = course.chapters().map(|chapter| &chapter.name[..]).collect();
    note(tr!("marking the chapters {names}", names = names.join(", ")));
    let progress = Progress::start("submissions");
    progress.set(0, class.len() as u64);
    let builder = if course.code == Code::C {
        Builder::C(Compiler::open(course, seed, confinement(args, &Compiler::program()?)?)?)
    } else {
        // From the root, where no `rust-toolchain.toml` of a student's can choose the compiler.
        let rustc = Rustc::of(Path::new("/"))?;
        let confinement = confinement(args, &rustc.program)?;
        let mut workshop = Workshop::open(course, seed, rustc, confinement)?;
        workshop.keeps_caches = class.len() > 2 * threads;
        Builder::Rust(workshop)
    };
    let marker = Marker { reference: Reference::new(course), builder };
    Ok(parallel::map(class, threads, |submission| {
        let sheet = marker.mark(submission, &adjustments.versions(&submission.student));
        progress.add(1);
        sheet
    }))
}
