//! The command line of `workbook`.

mod argument;
mod author;
pub mod hint;
mod outputs;
pub mod own;
mod student;
mod teacher;

use std::io::Write;

use crate::copy::StudentCopy;
use backtracking::cli::{Args, Command, Error, Exit, Flag, Out, Result};
use backtracking::input::quote;
use backtracking::support::language::tr;
use backtracking::support::spelling::nearest;

/// Its help. That of a flag starts with the commands that take it, and no other does.
pub const COMMAND: Command = Command {
    name: "workbook",
    about: "Makes a student's copy of the workbook, helps the student in it, and marks a class.

  new DIR          make a copy, with a blank for each function to write
  add CHAPTERS     in a copy: bring in more chapters, leaving your work as it is
  watch            in a copy: check the work at each save
  hint [STEP]      in a copy: the next hint, by default for the step being worked on
  solution STEP    show the worked solution
  reset STEP       in a copy: bring the blank back, keeping a backup
  try NAME         in a copy: start a search of your own, from a small program that works
  pack OUT.zip     in a copy: make the archive to hand in
  book OUT.html    write the course as one web page, to read offline or to print
  grade PATH       mark one copy, or a folder of submissions
  course DIR       make a starter course, with one small chapter to imitate
  check DIR        prove a course: blanks fail, solutions pass, wrong answers are caught

STEP is an id such as 1.1, or a function such as suivant.",
    operands: "COMMAND [ARGUMENT]",
    flags: &[
        Flag(
            "--chapters LIST",
            "new, book, grade, check: names or numbers with commas, or all (a default copy has 0,1,2,3)",
        ),
        Flag("--course DIR", "new, add, book, grade: a teacher's course, with its course.txt"),
        Flag("--no-hints", "book: leave out the hints, and the answers to questions"),
        Flag("--lang L", "new, book, grade: the students' language, en or fr (default: en)"),
        Flag("--code C", "new, grade: rust, or c for the handouts' own hand-ins (default: rust)"),
        Flag("--seed S", "grade: try other random inputs than those that students hold"),
        Flag("--csv OUT", "grade: write the marks, a column a step"),
        Flag("--moodle SHEET", "grade: make --csv this Moodle worksheet, filled in"),
        Flag("--feedback OUT", "grade: write the zip of reports that Moodle takes back"),
        Flag("--gradescope OUT", "grade: write one submission's results.json"),
        Flag("--reports DIR", "grade: write a report for each student"),
        Flag("--html OUT", "grade: write the class's page: marks, mistakes, and each one's code"),
        Flag("--roster FILE", "grade: who is in the class: a CSV with `name`, and perhaps `id`"),
        Flag("--adjust FILE", "grade: apply your own student,step,points,bonus,version,comment"),
        Flag("--unconfined", "grade: run the students' code with all your rights"),
        Flag("--out-of N", "grade: scale the marks so that the best possible is N"),
        Flag("--threads T", "grade, check: work on T threads (default: all cores)"),
        Flag("--force", "pack, book, grade: replace an output file that already exists"),
    ],
    examples: &[
        ("new my-tp", "a copy of the whole TP"),
        ("new my-book --chapters all", "a copy of every chapter"),
        ("book tp.html --chapters 1,2 --no-hints", "a lab sheet to print"),
        ("grade submissions --csv marks.csv --html class.html --reports reports", "mark a class"),
        ("add cover", "in a copy, bring in chapter 4"),
        (
            "grade all.zip --moodle sheet.csv --csv filled.csv --feedback back.zip",
            "mark it for Moodle",
        ),
    ],
};

type Action = fn(&Args) -> Result<Exit>;

const ACTIONS: &[(&str, Action)] = &[
    ("new", student::new),
    ("add", student::add),
    ("pack", student::pack),
    ("watch", crate::watch::watch),
    ("hint", hint::hint),
    ("solution", student::solution),
    ("try", own::start),
    ("reset", student::reset),
    ("book", author::book),
    ("grade", teacher::grade),
    ("course", author::course),
    ("check", author::check),
];

/// Prints a line. A command that ends with it is done.
fn say(line: impl std::fmt::Display) -> Result<Exit> {
    writeln!(Out, "{line}")?;
    Ok(Exit::Done)
}

/// If the current folder is in a copy, speaks that copy's language from now on.
pub fn speak_as_the_copy() {
    if let Some(copy) = StudentCopy::here() {
        copy.language().speak();
    } else if let Some((_, course)) = crate::c::copy::here() {
        course.language().speak();
    }
}

/// Runs the command that the arguments name.
pub fn run(args: &Args) -> Result<Exit> {
    let Some(word) = args.operands(usize::MAX)?.first().map(|word| word.to_string_lossy()) else {
        print!("{}", COMMAND.help());
        return Ok(Exit::Done);
    };
    let Some(&(name, action)) = ACTIONS.iter().find(|(name, _)| *name == word) else {
        let advice = match nearest(&word, ACTIONS.iter().map(|&(name, _)| name)) {
            Some(near) => tr!("did you mean `{near}`?", near),
            None => tr!("--help lists them"),
        };
        let word = quote(&word);
        return Err(Error::new(tr!("unknown command {word}; {advice}", word, advice)));
    };
    let takes =
        |flag: &Flag| flag.1.split(':').next().unwrap_or("").split(", ").any(|it| it == name);
    match COMMAND.flags.iter().find(|flag| args.has(flag.name()) && !takes(flag)) {
        Some(flag) => {
            Err(Error::new(tr!("{flag} does not go with `{name}`", flag = flag.name(), name)))
        }
        None => action(args),
    }
}
