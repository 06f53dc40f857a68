//! Which of a submission's C files make each chapter's program, and running a step on it.

use std::env;
use std::path::Path;
use std::process::Command;

use backtracking::support::error::{Error, InFile, Result};
use backtracking::support::language::tr;
use backtracking::support::scratch::Scratch;

use super::driver::{PROGRAM, SANITIZERS, SECONDS, UNCONFINED};
use super::program::Program;
use super::{Compiler, crash, words};
use crate::answers::Source;
use crate::confinement::Confinement;
use crate::course::{Chapter, Step};
use crate::grade::STAND_INS;
use crate::grade::marking::{Build, Marking};
use crate::grade::project::Project;
use crate::grade::sheet::Mark;
use crate::grade::unmarked::Unmarked;
use crate::grade::version::{is_at, two_versions};
use crate::runner::supervisor::{Ending, Outcome};
use crate::runner::{Finding, SEED, run_step};
use crate::source::verbatim;

/// So many warnings are told, and the others counted.
const WARNINGS_SHOWN: usize = 5;

fn has_main(source: &Source) -> bool {
    source.items.iter().any(|item| item.name == "main")
}

/// The files of the exact cover project among `sources`: `main.c`, or else the file that has a
/// `main`; and those beside it that have none. The teacher may have `chosen` one of several.
pub fn files_of_the_project<'a>(
    sources: &'a [Source],
    chosen: Option<&str>,
) -> std::result::Result<Vec<&'a Source>, Unmarked> {
    let mut mains: Vec<&Source> =
        sources.iter().filter(|it| has_main(it) && !it.name.contains("TP21_")).collect();
    for is_better in [
        &(|it: &Source| chosen.is_some_and(|path| is_at(&it.name, path)))
            as &dyn Fn(&Source) -> bool,
        &|it| it.name.ends_with("main.c"),
    ] {
        if mains.iter().any(|it| is_better(it)) {
            mains.retain(|it| is_better(it));
        }
    }
    let program = |main: &&'a Source| -> Vec<&'a Source> {
        let others =
            sources.iter().filter(|it| it.name.starts_with(main.folder()) && !has_main(it));
        [*main]
            .into_iter()
            .chain(others.filter(|it| {
                it.name.ends_with(".h") || (it.name.ends_with(".c") && it.folder() == main.folder())
            }))
            .collect()
    };
    let code = |main| String::from_iter(program(main).iter().map(|file| verbatim(&file.text)));
    match mains.iter().find(|other| code(*other) != code(&mains[0])) {
        Some(other) => Err(Unmarked::Held(two_versions(&mains[0].name, &other.name))),
        None => Ok(mains.first().map(program).unwrap_or_default()),
    }
}

/// The marks of `project`, whose files are among `sources`, and of the exact cover project's
/// `own_files`. A step that only a person can judge gets none, and a note.
pub fn mark(
    project: &Project,
    sources: &[Source],
    own_files: &[&Source],
    compiler: &Compiler,
    notes: &mut Vec<String>,
) -> Result<Vec<Mark>> {
    let course = project.reference.course;
    let (mut marking, mut warnings, mut by_hand) = (Marking::new(project), Vec::new(), Vec::new());
    for chapter in course.chapters() {
        let is_project = chapter.is_a_whole_program();
        let files =
            if is_project { own_files.to_vec() } else { files_of(chapter, project, sources) };
        if files.is_empty() {
            continue;
        }
        let has_a_search = files
            .iter()
            .flat_map(|it| &it.items)
            .any(|it| it.name.starts_with("resout_") && course.exercise(&it.name).is_none());
        let program = match is_project {
            true => Program::of_project(files, compiler)?,
            false => Program::of_functions(files, chapter, course, compiler)?,
        };
        if program.has_other_links() {
            notes.push(tr!("a list's fields must be the sheet's: its head, and then its tail"));
        }
        let mut written = Vec::new();
        for step in chapter.set_steps() {
            let is_blank = project.answer(&step.function).is_some_and(|answer| !answer.is_written);
            let is_there =
                program.has(&step.function) || program.errors_of(&step.function).is_some();
            // The handout gives the search no signature in C, so a student's own may be right.
            let is_their_own = step.function.starts_with("resout_")
                && (program.has_another_signature(&step.function) || (has_a_search && !is_there));
            if is_their_own || (program.has_other_links() && is_there) {
                by_hand.push(step);
            } else if is_project || (is_there && !is_blank) {
                written.push(step);
            }
        }
        marking.try_on(&written, &Built { program: &program, compiler, is_project })?;
        for warning in &program.warnings {
            warnings.extend((!warnings.contains(warning)).then(|| warning.clone()));
        }
    }
    if !warnings.is_empty() {
        let first = warnings[..warnings.len().min(WARNINGS_SHOWN)].join(" | ");
        notes.push(tr!(
            "warnings, which cost nothing ({count}): {first}",
            count = warnings.len(),
            first
        ));
    }
    let mut marks = marking.finish();
    if let Some(first) = marks.iter_mut().find(|mark| {
        !own_files.is_empty()
            && course.step(&mark.id).is_ok_and(|it| course.exercise(&it.function).is_none())
    }) {
        first.code =
            Some(own_files.iter().map(|file| format!("// {}\n{}", file.name, file.text)).collect());
        first.lines = own_files.iter().flat_map(|file| 0..=file.text.lines().count()).collect();
    }
    let drawing = words::reworded(crate::c_steps::A_DRAWING, compiler.language.catalogue());
    marks.retain(|mark| {
        by_hand.iter().all(|step| step.id != mark.id) && mark.finding.mistake() != drawing
    });
    Ok(marks)
}

/// The files that answer `chapter`, the headers, and the helpers beside those.
fn files_of<'a>(chapter: &Chapter, project: &Project, sources: &'a [Source]) -> Vec<&'a Source> {
    let course = project.reference.course;
    let answers: Vec<_> = chapter.exercises().filter_map(|it| project.answer(it.name())).collect();
    let is_helper = |file: &Source| {
        let is_beside = answers.iter().any(|it| it.source.folder() == file.folder());
        is_beside
            && !has_main(file)
            && file.items.iter().all(|it| course.exercise(&it.name).is_none())
    };
    let is_of_it = |file: &&Source| {
        answers.iter().any(|it| it.is_in(file))
            || (!answers.is_empty() && file.name.ends_with(".h"))
            || (file.name.ends_with(".c") && is_helper(file))
    };
    sources.iter().filter(is_of_it).collect()
}

struct Built<'a> {
    program: &'a Program<'a>,
    compiler: &'a Compiler,
    is_project: bool,
}

impl Build for Built<'_> {
    fn errors_of(&self, step: &Step) -> Option<String> {
        self.program.errors_of(&step.function)
    }

    fn can_lend(&self, function: &str) -> bool {
        self.program.can_lend(function)
    }

    fn run(&self, step: &Step, stand_ins: &[&str]) -> Result<(Finding, Vec<String>)> {
        let Self { program, compiler, is_project } = self;
        let (myself, home) = (env::current_exe().in_file(Path::new("workbook"))?, Scratch::new()?);
        let command = || {
            let mut command = Command::new(&myself);
            command
                .current_dir(home.path())
                .env(PROGRAM, program.folder.file("program"))
                .env(STAND_INS, stand_ins.join(" "));
            command.env_remove(SEED).envs(compiler.seed.map(|seed| (SEED, seed.to_string())));
            command
                .env_remove(UNCONFINED)
                .envs(matches!(compiler.confinement, Confinement::Off).then_some((UNCONFINED, "")));
            // Seeing these, the supervisor leaves the limit on memory to the sanitizer.
            command.envs(SANITIZERS.into_iter().filter(|_| !is_project));
            command
        };
        let mut finding = run_step(command, &step.function, false);
        if let Finding::Ran(Outcome { ending, input, .. }) = &mut finding {
            let reworded = |text: &str| words::reworded(text, compiler.language.catalogue());
            *input = reworded(input);
            *ending = match ending.clone() {
                Ending::NotStarted(cause) => {
                    return Err(Error::new(format_args!("cannot start step {}: {cause}", step.id)));
                }
                Ending::OverBudget(..) => Ending::Looping(SECONDS),
                Ending::Crashed(report) => {
                    crash::ending(&report, &step.function, program, compiler)
                }
                // A leak has no line of its own, so it gets that of the function.
                Ending::Panicked(message, place) => match program
                    .start_of(&step.function)
                    .filter(|_| step.function.starts_with("free"))
                {
                    Some(start) => Ending::Wrong(format!("{start}\n{}", reworded(&message))),
                    None => Ending::Panicked(reworded(&message), place),
                },
                Ending::Wrong(message) => Ending::Wrong(reworded(&message)),
                other => other,
            };
        }
        let called = stand_ins.iter().filter(|function| home.file(function).is_file());
        Ok((finding, called.map(|&function| function.into()).collect()))
    }
}
