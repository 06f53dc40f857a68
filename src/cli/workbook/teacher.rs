//! `workbook grade`.

use std::fs;
use std::io::Write;
use std::path::Path;

use super::argument;
use crate::cli::{Args, Destination, Error, Exit, Out, Progress, Result, Source, note};
use crate::input::quote;
use crate::parallel;
use crate::support::error::InFile;
use crate::support::scratch::Scratch;
use crate::workbook::copy::StudentCopy;
use crate::workbook::course::{self, Chapter, Course};
use crate::workbook::grade::moodle::{Feedback, Register};
use crate::workbook::grade::outputs::Marks;
use crate::workbook::grade::submissions::{self, Found, Submission};
use crate::workbook::grade::worksheet::Worksheet;
use crate::workbook::grade::{Marker, Sheet, csv, gradescope, names};

/// The flags that name a file or a folder of the teacher's, which is then nobody's submission.
const TEACHERS_FILES: [&str; 5] = ["--csv", "--moodle", "--feedback", "--gradescope", "--reports"];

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
    let (path, threads) = (Path::new(argument(args, "PATH")?), args.threads()?);
    let (chapters, out_of) = (chapters(args, path)?, out_of(args)?);
    let named: Vec<&Path> =
        TEACHERS_FILES.iter().filter_map(|flag| args.value(flag)).map(Path::new).collect();
    let scratch = Scratch::new()?;
    let (class, alone) = match submissions::find(path, &named, args.has("--gradescope"), &scratch)?
    {
        Found::One(submission) => (vec![submission], true),
        Found::Class(class, left_out) => {
            left_out
                .iter()
                .for_each(|file| note(format_args!("not a submission: {}", quote(file))));
            (class, false)
        }
    };
    let outputs = Outputs::of(args, &class)?;

    let sheets = mark(&class, &chapters, &scratch, threads)?;
    let marks = Marks { steps: course::steps(&chapters).collect(), sheets, out_of };

    let first = &marks.sheets[0];
    let on_screen = if alone { marks.report(first) } else { marks.table() };
    if named.contains(&Path::new("-")) {
        note(on_screen.trim_end());
    } else {
        write!(Out, "{on_screen}")?;
    }
    let mut warnings = outputs.write(&marks)?;
    let failed = marks.sheets.iter().filter(|sheet| sheet.is_our_fault());
    warnings.extend(failed.clone().map(|sheet| {
        format!("{} has no score, because the marking failed: see the note", quote(&sheet.student))
    }));
    warnings.iter().for_each(|warning| note(format_args!("warning: {warning}")));
    let exit = if failed.count() > 0 || (alone && first.marks.is_err()) {
        Exit::Refused
    } else if alone && marks.score(first) < Some(marks.max()) {
        Exit::Unsolved
    } else {
        Exit::Done
    };
    Ok((exit, gradescope::results(&marks, first)))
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

/// The files that the flags ask for, each known to be free to write.
struct Outputs {
    csv: Option<Destination>,
    register: Option<Register>,
    feedback: Option<(Destination, Feedback)>,
    reports: Vec<Destination>,
}

impl Outputs {
    fn of(args: &Args, class: &[Submission]) -> Result<Self> {
        let register = |source: Source| {
            let register = Worksheet::read(source.open()?).and_then(|it| Register::new(it, class));
            register.map_err(|error| source.error(error))
        };
        let feedback = |destination| match Feedback::new(class) {
            Some(feedback) => Ok((destination, feedback)),
            None => Err(Error::new(
                "--feedback needs the names that Moodle gives, such as \
                 `Full Name_123_assignsubmission_file`, and no submission has one",
            )),
        };
        Ok(Self {
            csv: Destination::of(args, "--csv")?,
            register: args.value("--moodle").map(Source::new).map(register).transpose()?,
            feedback: Destination::of(args, "--feedback")?.map(feedback).transpose()?,
            reports: report_files(args, class)?,
        })
    }

    /// Writes them, and gives what the teacher should look at.
    fn write(self, marks: &Marks) -> Result<Vec<String>> {
        let (bytes, mut warnings) = match &self.register {
            Some(register) => register.filled(marks, self.feedback.is_some()),
            None => (marks.csv().into_bytes(), Vec::new()),
        };
        if let Some(csv) = self.csv {
            csv.write(|file| file.write_all(&bytes))?;
        }
        if let Some((archive, feedback)) = self.feedback {
            archive.write(|file| feedback.write(marks, file))?;
            warnings.extend(feedback.warnings(marks));
        }
        for (report, sheet) in self.reports.into_iter().zip(&marks.sheets) {
            report.write(|file| file.write_all(marks.report(sheet).as_bytes()))?;
        }
        Ok(warnings)
    }
}

/// Even with `--force`, one output must not replace another, nor what was handed in.
fn refuse_one_file_twice(args: &Args) -> Result<()> {
    let whole = |path| fs::canonicalize(path).or_else(|_| std::path::absolute(path)).ok();
    let mut files = vec![("PATH", whole(argument(args, "PATH")?))];
    // A worksheet may be filled where it is, and reports may lie among the submissions.
    for flag in TEACHERS_FILES.into_iter().filter(|flag| !["--moodle", "--reports"].contains(flag))
    {
        let Some(file) = args.value(flag).filter(|&file| file != "-").map(whole) else { continue };
        if let Some((other, _)) = files.iter().find(|(_, known)| *known == file) {
            return Err(Error::new(format_args!("{other} and {flag} name the same file")));
        }
        files.push((flag, file));
    }
    Ok(())
}

/// A file for each student, under a name that no other student has.
fn report_files(args: &Args, class: &[Submission]) -> Result<Vec<Destination>> {
    let Some(folder) = args.value("--reports").map(Path::new) else { return Ok(Vec::new()) };
    if folder == Path::new("-") {
        return Err(Error::new("--reports takes a folder, not standard output"));
    }
    fs::create_dir_all(folder).in_file(folder)?;
    let mut taken = Vec::new();
    let file = |submission: &Submission| {
        let mut name = names::file_name(&submission.student);
        while taken.contains(&name.to_lowercase()) {
            name.push('_');
        }
        taken.push(name.to_lowercase());
        Destination::new(folder.join(name + ".txt"), args.has("--force"))
    };
    class.iter().map(file).collect()
}
