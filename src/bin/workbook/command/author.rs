//! `workbook course`, `check` and `book`, and the flags that choose a course.

use std::io::Write;
use std::path::Path;

use super::argument::argument;
use super::say;
use crate::book::Book;
use crate::course::{Code, Course, Folder};
use crate::proof;
use crate::text_files::create_folder;
use backtracking::cli::{Args, Destination, Error, Exit, Out, Progress, Result, note};

/// The course of `--course`, or else ours; with what `--chapters` and `--lang` say. From now on,
/// its language is spoken.
pub fn chosen_course(args: &Args) -> Result<Course> {
    course_in(args, args.choice("--code", &Code::ALL)?)
}

/// The same in this `code`, whatever `--code` says.
pub fn course_in(args: &Args, code: Option<Code>) -> Result<Course> {
    let course = match args.value("--course") {
        Some(folder) => Course::read(Path::new(folder), code)?,
        None => Course::embedded_in(code.unwrap_or(Code::Rust)),
    };
    let language = args.language()?.unwrap_or(course.language());
    language.speak();
    let course = course.in_language(language)?;
    match args.text("--chapters") {
        Some(list) => course.with_chapters(&list),
        None => Ok(course),
    }
}

pub fn book(args: &Args) -> Result<Exit> {
    let destination = Destination::new(argument(args, "OUT.html")?.into(), args.has("--force"))?;
    let mut course = chosen_course(args)?;
    if course.code == Code::C {
        return Err(Error::new("there is no book in C: its text is the handout"));
    }
    course.hints &= !args.has("--no-hints");
    let book = Book::of(&course)?;
    destination.write(|file| file.write_all(book.html.as_bytes()))?;
    Ok(Exit::Done)
}

pub fn course(args: &Args) -> Result<Exit> {
    let folder = Path::new(argument(args, "DIR")?);
    create_folder(folder, &Folder::embedded_under("starter/"))?;
    let folder = folder.display();
    say(format_args!(
        "Your course is in {folder}: course.txt, and a chapter to imitate in cryptarithm.\n\
         Prove it with `workbook check`, and hand it out with `workbook new COPY --course`."
    ))
}

pub fn check(args: &Args) -> Result<Exit> {
    let course = Course::read(Path::new(argument(args, "DIR")?), None)?;
    let asked =
        course.clone().with_chapters(args.text("--chapters").as_deref().unwrap_or("all"))?;
    let proved = course.clone().with_those(|it| it.folder != Folder::Embedded && asked.sets(it));
    let mut faults: Vec<_> = proved.chapters().flat_map(proof::compare_text).collect();
    // A book for each chapter, so that one chapter's fault does not hide another's.
    let book = |name: &str| Book::of(&course.clone().with_those(|chapter| chapter.name == name));
    faults.extend(proved.chapters().filter_map(|chapter| book(&chapter.name).err()));
    let own: Vec<&str> = proved.chapters().map(|chapter| &chapter.name[..]).collect();
    if !own.is_empty() {
        let _progress = Progress::start("steps");
        faults.extend(proof::try_steps(&proved.clone().with_nothing_given(), args.threads()?)?);
    }
    for chapter in proved.chapters() {
        let (name, shown) = (&chapter.name, proof::functions_shown(&course, chapter).join(", "));
        if !course.sets(chapter) {
            note(format_args!("note: course.txt does not list `{name}` among its chapters"));
        } else if !shown.is_empty() {
            note(format_args!("note: in `{name}`, students get these already written: {shown}"));
        }
    }
    faults.iter().try_for_each(|fault| writeln!(Out, "{fault}"))?;
    if faults.is_empty() && !own.is_empty() {
        let proof = "blanks fail, solutions pass, wrong answers are caught, text and steps agree";
        writeln!(Out, "In {}: {proof}.", own.join(", "))?;
    }
    for (function, lines) in proved.chapters().flat_map(proof::lines_shown) {
        writeln!(Out, "Students get these lines of `{function}`, above its marker:")?;
        lines.trim_end().lines().skip(1).try_for_each(|line| writeln!(Out, "  | {line}"))?;
    }
    let points: u32 = course.steps().chain(&course.questions).map(|step| step.points).sum();
    let hidden: u32 = course.steps().filter(|step| step.hidden).map(|step| step.points).sum();
    writeln!(Out, "steps: {}\npoints: {points}", course.steps().count())?;
    writeln!(Out, "hidden points: {hidden}\nfaults: {}", faults.len())?;
    Ok(if faults.is_empty() { Exit::Done } else { Exit::Unsolved })
}
