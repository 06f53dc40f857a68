//! The files that `workbook grade` writes.

use std::ffi::OsStr;
use std::fs;
use std::path::Path;

use super::argument::argument;
use crate::course::Course;
use crate::grade::adjust::Adjustments;
use crate::grade::moodle::{Feedback, Register};
use crate::grade::report::{Listing, report};
use crate::grade::submission::Submission;
use crate::grade::worksheet::Worksheet;
use crate::grade::{Marks, names, page, summary};
use backtracking::cli::{Args, Destination, Error, Result, Source};
use backtracking::support::error::InFile;

/// The flags that name one file to write.
const WRITTEN: [&str; 4] = ["--csv", "--feedback", "--gradescope", "--html"];
/// The other flags that name a file or a folder of the teacher's.
const OTHERS: [&str; 5] = ["--adjust", "--course", "--moodle", "--reports", "--roster"];

/// All that the flags name, which is then nobody's submission.
pub fn teachers_files(args: &Args) -> Vec<&Path> {
    WRITTEN.iter().chain(&OTHERS).filter_map(|flag| args.value(flag)).map(Path::new).collect()
}

/// Even with `--force`, an output must not replace another, nor a file that is read.
pub fn refuse_one_file_twice(args: &Args) -> Result<()> {
    let whole = |path: &OsStr| fs::canonicalize(path).or_else(|_| std::path::absolute(path)).ok();
    let file = |flag: &'static str| Some((flag, whole(args.value(flag).filter(|&it| it != "-")?)));
    let mut taken = vec![("PATH", whole(argument(args, "PATH")?))];
    taken.extend(OTHERS.into_iter().filter_map(file));
    for (flag, path) in WRITTEN.into_iter().filter_map(file) {
        // A worksheet may be filled where it is.
        let clashes = |(other, known): &&(_, _)| {
            *known == path
                && !(flag == "--csv"
                    && ["--moodle", "--roster"].contains(other)
                    && args.value(other) == args.value("--moodle"))
        };
        if let Some((other, _)) = taken.iter().find(clashes) {
            return Err(Error::new(format_args!("{other} and {flag} name the same file")));
        }
        taken.push((flag, path));
    }
    Ok(())
}

/// The files that the flags ask for, each known to be free to write.
pub struct Outputs {
    page: Option<Destination>,
    csv: Option<Destination>,
    register: Option<Register>,
    feedback: Option<(Destination, Feedback)>,
    /// For each student, unless there is nothing to tell them.
    reports: Vec<Option<Destination>>,
}

impl Outputs {
    pub fn of(
        args: &Args,
        worksheet: Option<Worksheet>,
        class: &[Submission],
        adjustments: &Adjustments,
    ) -> Result<Self> {
        let source = Source::new(args.value("--moodle").unwrap_or_default());
        let register = |sheet| Register::new(sheet, class).map_err(|error| source.error(error));
        let feedback = |destination| match Feedback::new(class) {
            Some(feedback) => Ok((destination, feedback)),
            None => Err(Error::new(
                "--feedback needs the names that Moodle gives, such as \
                 `Full Name_123_assignsubmission_file`, and no submission has one",
            )),
        };
        Ok(Self {
            page: Destination::of(args, "--html")?,
            csv: Destination::of(args, "--csv")?,
            register: worksheet.map(register).transpose()?,
            feedback: Destination::of(args, "--feedback")?.map(feedback).transpose()?,
            reports: report_files(args, class, adjustments)?,
        })
    }

    /// Writes them, and gives what the teacher should look at.
    pub fn write(self, marks: &Marks, course: &Course) -> Result<Vec<String>> {
        let (bytes, mut warnings) = match &self.register {
            Some(register) => register.filled(marks, self.feedback.is_some()),
            None => (summary::csv(marks).into_bytes(), Vec::new()),
        };
        if let Some(csv) = self.csv {
            csv.write(|file| file.write_all(&bytes))?;
        }
        if let Some((archive, feedback)) = self.feedback {
            archive.write(|file| feedback.write(marks, file))?;
            warnings.extend(feedback.warnings(marks));
        }
        for (own, sheet) in self.reports.into_iter().zip(&marks.sheets) {
            let Some(own) = own else { continue };
            own.write(|file| file.write_all(report(marks, sheet, Listing::Shown).as_bytes()))?;
        }
        if let Some(html) = self.page {
            html.write(|file| file.write_all(page(marks, course).as_bytes()))?;
        }
        Ok(warnings)
    }
}

/// A file for each student, under a name that no other student has.
fn report_files(
    args: &Args,
    class: &[Submission],
    adjustments: &Adjustments,
) -> Result<Vec<Option<Destination>>> {
    let Some(folder) = args.value("--reports").map(Path::new) else { return Ok(Vec::new()) };
    if folder == Path::new("-") {
        return Err(Error::new("--reports takes a folder, not standard output"));
    }
    fs::create_dir_all(folder).in_file(folder)?;
    let mut taken = Vec::new();
    let file = |submission: &Submission| {
        if submission.is_absent() && adjustments.points(&submission.student, None).is_none() {
            return Ok(None);
        }
        let mut name = names::file_name(&submission.student);
        while taken.contains(&name.to_lowercase()) {
            name.push('_');
        }
        taken.push(name.to_lowercase());
        Destination::new(folder.join(name + ".txt"), args.has("--force")).map(Some)
    };
    class.iter().map(file).collect()
}
