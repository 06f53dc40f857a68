//! `workbook grade`.

use std::fs;
use std::io::Write;
use std::path::Path;

use super::argument;
use crate::cli::{Args, Destination, Error, Exit, Out, Progress, Result, Source, note};
use crate::parallel;
use crate::support::error::InFile;
use crate::support::scratch::Scratch;
use crate::workbook::copy::StudentCopy;
use crate::workbook::course::{self, Chapter, Course};
use crate::workbook::grade::moodle::Worksheet;
use crate::workbook::grade::outputs::Marks;
use crate::workbook::grade::submissions::{self, Found, Submission};
use crate::workbook::grade::{Marker, Sheet};

pub fn grade(args: &Args) -> Result<Exit> {
    // Everything that can be refused is refused before the marking starts.
    args.requires("--moodle", "--csv")?;
    let (path, threads) = (Path::new(argument(args, "PATH")?), args.threads()?);
    let chapters = chapters(args, path)?;
    let (csv, gradescope) =
        (Destination::of(args, "--csv")?, Destination::of(args, "--gradescope")?);
    let named: Vec<&Path> = ["--csv", "--moodle", "--gradescope", "--reports"]
        .iter()
        .filter_map(|flag| args.value(flag))
        .map(Path::new)
        .collect();
    let scratch = Scratch::new()?;
    let (class, alone) = match submissions::find(path, &named, gradescope.is_some(), &scratch)? {
        Found::One(submission) => (vec![submission], true),
        Found::Class(class) => (class, false),
    };
    let worksheet = args
        .value("--moodle")
        .map(|sheet| read_worksheet(&Source::new(sheet), &class))
        .transpose()?;
    let reports = report_files(args, &class)?;

    let marks = Marks {
        steps: course::steps(&chapters).collect(),
        sheets: mark(&class, &chapters, &scratch, threads)?,
    };

    let on_screen = if alone { marks.report(&marks.sheets[0]) } else { marks.table() };
    if named.contains(&Path::new("-")) {
        note(on_screen.trim_end());
    } else {
        write!(Out, "{on_screen}")?;
    }
    if let Some(csv) = csv {
        let (bytes, warnings) = worksheet
            .map_or_else(|| (marks.csv().into_bytes(), Vec::new()), |sheet| sheet.filled(&marks));
        csv.write(|file| file.write_all(&bytes))?;
        warnings.iter().for_each(|warning| note(format_args!("warning: {warning}")));
    }
    if let Some(gradescope) = gradescope {
        gradescope.write(|file| file.write_all(marks.gradescope(&marks.sheets[0]).as_bytes()))?;
    }
    for (report, sheet) in reports.into_iter().zip(&marks.sheets) {
        report.write(|file| file.write_all(marks.report(sheet).as_bytes()))?;
    }
    Ok(match &marks.sheets[0] {
        sheet if alone && sheet.marks.is_err() => Exit::Refused,
        sheet if alone && marks.score(sheet) < marks.max() => Exit::Unsolved,
        _ => Exit::Done,
    })
}

/// Those of `--chapters`; without it, those of the one copy being marked, or else the whole TP.
fn chapters(args: &Args, path: &Path) -> Result<Vec<Chapter>> {
    let (course, list) = (Course::embedded(), args.text("--chapters"));
    let copy = StudentCopy::at(path).filter(|_| list.is_none());
    let own: Vec<Chapter> = course
        .chapters
        .iter()
        .filter(|chapter| copy.as_ref().is_some_and(|copy| copy.has(chapter)))
        .cloned()
        .collect();
    if own.is_empty() { course.select(list.as_deref()) } else { Ok(own) }
}

fn read_worksheet(source: &Source, class: &[Submission]) -> Result<Worksheet> {
    let worksheet = Worksheet::read(source.open()?).map_err(|error| source.error(error))?;
    if !class
        .iter()
        .filter_map(|submission| submission.participant.as_ref())
        .any(|number| worksheet.lists(number))
    {
        return Err(source.error(
            "no submission has a row here; keep the names that Moodle gives, such as \
             `Full Name_123_assignsubmission_file`, and take the sheet from the same assignment",
        ));
    }
    Ok(worksheet)
}

/// A file for each student, under a name that any system takes and that no other student has.
fn report_files(args: &Args, class: &[Submission]) -> Result<Vec<Destination>> {
    let Some(folder) = args.value("--reports").map(Path::new) else { return Ok(Vec::new()) };
    if folder == Path::new("-") {
        return Err(Error::new("--reports takes a folder, not standard output"));
    }
    fs::create_dir_all(folder).in_file(folder)?;
    let mut taken = Vec::new();
    let file = |submission: &Submission| {
        let safe = |letter: char| {
            if letter.is_alphanumeric() || letter > '\u{a0}' || " -()".contains(letter) {
                letter
            } else {
                '_'
            }
        };
        let mut name: String = submission.student.chars().take(60).map(safe).collect();
        while taken.contains(&name.to_lowercase()) {
            name.push('_');
        }
        taken.push(name.to_lowercase());
        Destination::new(folder.join(name + ".txt"), args.has("--force"))
    };
    class.iter().map(file).collect()
}

fn mark(
    class: &[Submission],
    chapters: &[Chapter],
    scratch: &Scratch,
    threads: usize,
) -> Result<Vec<Sheet>> {
    let names: Vec<&str> = chapters.iter().map(|chapter| &chapter.name[..]).collect();
    note(format_args!("marking the chapters {}", names.join(", ")));
    let progress = Progress::start("submissions");
    progress.set(0, class.len() as u64);
    let marker = Marker::new(chapters, scratch)?;
    Ok(parallel::map(class, threads, |submission| {
        let sheet = marker.mark(submission);
        progress.add(1);
        sheet
    }))
}
