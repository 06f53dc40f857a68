//! The C compiler, with the driver built once for all the students.

use std::env;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use backtracking::support::error::{Error, Result};
use backtracking::support::process::{Limit, Process, cannot_start};
use backtracking::support::scratch::Scratch;

use crate::confinement::{Confinement, Rights, Role, on_the_path};
use crate::course::{Course, Folder, Language};
use crate::runner::supervisor::Place;
use crate::source::c::Head;
use crate::text_files::{Texts, write_all};

/// The TP's own flags, but that warnings cost nothing, and that nothing is optimised: so each
/// fault happens, on its own line.
const AS_THE_TP: &str = "-std=c11 -Wall -Wextra -pedantic -fsanitize=address,undefined \
                         -fno-sanitize-recover=all -O0 -gdwarf-4 -fgnu89-inline";
/// The driver's `main` is the one that runs, and two files may each have their own.
const WITH_THE_DRIVER: &str = "-no-pie -pthread -Wl,--wrap=main,-z,muldefs -lm";
const BUILD_TIME: Duration = Duration::from_secs(120);

/// What the compiler says of a line.
#[derive(Clone)]
pub struct Message {
    pub place: Place,
    /// From the word `error` or `warning` on.
    pub text: String,
}

/// Builds students' programs.
pub struct Compiler {
    program: PathBuf,
    pub confinement: Confinement,
    pub seed: Option<u64>,
    pub language: Language,
    driver: Scratch,
}

impl Compiler {
    /// The program that `CC` names, or else `cc`.
    pub fn program() -> Result<PathBuf> {
        if !cfg!(target_os = "linux") {
            return Err(Error::new("C is marked on Linux only; on Windows, use WSL"));
        }
        let named = PathBuf::from(env::var_os("CC").unwrap_or("cc".into()));
        on_the_path(&named)
            .ok_or_else(|| Error::in_file(&named, "it is not found: install gcc or clang"))
    }

    /// It fails if this machine cannot build with the sanitizers, so that no student is blamed.
    pub fn open(course: &Course, seed: Option<u64>, confinement: Confinement) -> Result<Self> {
        let (program, driver) = (Self::program()?, Scratch::new()?);
        let compiler = Self { program, confinement, seed, language: course.language(), driver };
        let (mut names, mut calls) = (String::from("#define couple ours_couple\n"), String::new());
        let mut lessons = String::new();
        for (number, file) in course.known.iter().flat_map(|chapter| &chapter.files).enumerate() {
            if !file.exercises().is_empty() {
                lessons += &format!("#define main main_{number}\n{}#undef main\n", file.text);
            }
        }
        for exercise in course.exercises() {
            let (name, head) = (exercise.name(), Head::of(&exercise.given));
            let [theirs, lent] =
                ["theirs", "lent"].map(|whose| head.declared(&format!("{whose}_{name}")));
            // A stand-in leaves a file as a trace that it was called.
            let trace =
                format!("static int traced; if (!traced++) fclose(fopen({name:?}, \"w\"));");
            let work = head.handing_to(&format!("ours_{name}({})", head.arguments()));
            names += &format!("#define {name} ours_{name}\n");
            calls += &format!(
                "#undef {name}\n__attribute__((weak)) {theirs};\n{lent} {{ {trace} {work} }}\n"
            );
        }
        let driver = Folder::Embedded.read("c/driver.c")?;
        let texts =
            [("driver.c".into(), driver), ("solutions.h".into(), names + &lessons + &calls)];
        let folder = compiler.driver.path();
        write_all(folder, &Texts::from(texts))?;
        let failure = |cause: &str| {
            Error::new(format_args!(
                "this needs a C compiler with the address and undefined-behaviour sanitizers: {cause}"
            ))
        };
        for built in [
            compiler.run(folder, &format!("{AS_THE_TP} -w -c driver.c"), &[]),
            compiler.with_the_driver(folder, &[]),
        ] {
            if let Some(error) = built.map_err(|cause| failure(&cause.to_string()))?.first() {
                return Err(failure(&error.text));
            }
        }
        Ok(compiler)
    }

    /// Builds these `files` of `folder` and the driver into its `program`.
    pub fn with_the_driver(&self, folder: &Path, files: &[String]) -> Result<Vec<Message>> {
        let driver = self.driver.file("driver.o").display().to_string();
        self.run(
            folder,
            &format!("{AS_THE_TP} {WITH_THE_DRIVER} -o program"),
            &[files, &[driver]].concat(),
        )
    }

    /// Builds these `files` of `folder` into its `program`, by the command of the project's sheet.
    pub fn alone(&self, folder: &Path, files: &[String]) -> Result<Vec<Message>> {
        self.run(folder, "-Wall -Wextra -o program", files)
    }

    /// Gives the errors, and then the warnings. A failure that names no line is the machine's.
    fn run(&self, folder: &Path, flags: &str, files: &[String]) -> Result<Vec<Message>> {
        let arguments = files.iter().map(String::as_str).chain(flags.split_whitespace());
        let (is_built, output) = self.tool(&self.program, folder, arguments.collect())?;
        let read = |line: &str| {
            let (place, text) = line.split_once(": ")?;
            let mut fields = place.rsplit('/').next()?.split(':');
            let (file, number) = (fields.next()?.into(), fields.next()?.parse().unwrap_or(0));
            // The linker gives a line only for a build that can be debugged.
            let text = match line.find("undefined reference") {
                Some(at) => format!("error: {}", &line[at..]),
                None if number > 0 => text.trim_start_matches("fatal ").into(),
                None => return None,
            };
            Some(Message { place: Place { file, line: number }, text })
        };
        let lines = output.lines().map(|line| line.rsplit_once("ld: ").map_or(line, |cut| cut.1));
        let mut messages: Vec<Message> = lines.filter_map(read).collect();
        messages.retain(|it| it.text.starts_with("error") || it.text.starts_with("warning"));
        messages.sort_by_key(|message| !message.is_an_error());
        if !is_built && output.contains("multiple definition") {
            let text = output
                .lines()
                .find_map(|line| Some(format!("error: {}", &line[line.find("multiple")?..])));
            messages.insert(0, Message { place: Place::default(), text: text.unwrap_or_default() });
        } else if !is_built && !messages.first().is_some_and(Message::is_an_error) {
            return Err(Error::in_file(
                &self.program,
                output.lines().next().unwrap_or("it failed"),
            ));
        }
        Ok(messages)
    }

    /// Runs a `tool` of the compiler's, confined to `folder`. Gives its success and its output.
    pub fn tool(&self, tool: &Path, folder: &Path, arguments: Vec<&str>) -> Result<(bool, String)> {
        let rights =
            Rights { role: Role::Compiler, home: folder, read: &[self.driver.path()], write: &[] };
        let mut command = self.confinement.command(tool, &rights);
        let process = Process::start(
            command.args(arguments).env("LC_ALL", "C"),
            Some(Limit::Memory(4 << 30)),
        );
        let process = process
            .map_err(|why| Error::in_file(tool, format_args!("it {}", cannot_start(why))))?;
        let ended = process.finish(Instant::now() + BUILD_TIME);
        ended
            .map(|(status, output)| (status.success(), output))
            .ok_or_else(|| Error::in_file(tool, "it did not end"))
    }
}

impl Message {
    pub fn is_an_error(&self) -> bool {
        self.text.starts_with("error")
    }
}
