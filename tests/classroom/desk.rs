//! A student's copy, and a student at work in it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use crate::attempt::{Attempt, Expected};
use crate::course::{Chapter, Course, Exercise};
use backtracking::parallel;

use crate::common::{Ran, Scratch, binary, data, finish, run};

/// Our course, with every chapter.
pub static COURSE: LazyLock<Course> = LazyLock::new(|| Course::embedded().with_those(|_| true));

pub fn exercise(function: &str) -> &'static Exercise {
    COURSE.exercise(function).unwrap_or_else(|| panic!("no exercise is named {function}"))
}

/// Chapters 1 to 7, whose steps say what each function does and how.
pub fn dictated_chapters() -> impl Iterator<Item = &'static Chapter> {
    COURSE.chapters().filter(|chapter| (1..=7).contains(&chapter.number))
}

pub struct Desk {
    pub root: PathBuf,
}

impl Desk {
    /// A new copy at `name` in `scratch`.
    pub fn new(scratch: &Scratch, name: &str, chapters: &str) -> Self {
        let made = run("workbook", &["new", &scratch.path(name), "--chapters", chapters]);
        assert_eq!(made.code, 0, "{made:#?}");
        Self { root: scratch.path(name).into() }
    }

    pub fn of_dictated_chapters(scratch: &Scratch) -> Self {
        let names: Vec<&str> = dictated_chapters().map(|chapter| &chapter.name[..]).collect();
        Self::new(scratch, "copy", &names.join(","))
    }

    /// The copy of format 1 that this archive of release 1.0 holds, at `copy` in `scratch`.
    pub fn stored(scratch: &Scratch, archive: &str) -> Self {
        let mut tar = Command::new("tar");
        tar.args(["xzf", &data(&format!("stored/1.0/{archive}"))]).current_dir(&scratch.0);
        assert_eq!(finish(&mut tar, b"").code, 0);
        Self { root: scratch.path("copy").into() }
    }

    pub fn read(&self, file: &str) -> String {
        fs::read_to_string(self.root.join(file)).unwrap()
    }

    pub fn edit(&self, file: &str, change: impl FnOnce(String) -> String) {
        fs::write(self.root.join(file), change(self.read(file))).unwrap();
    }

    /// Fills a blank.
    pub fn write(&self, function: &str, body: &str) -> &Self {
        let exercise = exercise(function);
        assert!(self.read(&exercise.place).contains(&exercise.todo()), "{function} is not blank");
        self.edit(&exercise.place, |text| text.replace(&exercise.todo(), body));
        self
    }

    /// Fills every blank that is left with the worked solution.
    pub fn solve_the_rest(&self) -> &Self {
        for exercise in
            COURSE.exercises().filter(|exercise| self.root.join(&exercise.place).exists())
        {
            self.edit(&exercise.place, |text| {
                text.replace(&exercise.todo(), exercise.whole_answer().trim())
            });
        }
        self
    }

    /// A command to run in the copy, which builds there and nowhere else.
    pub fn command(&self, program: impl Into<PathBuf>) -> Command {
        let mut command = Command::new(program.into());
        command
            .current_dir(&self.root)
            .env("CARGO_TARGET_DIR", self.root.join("target"))
            .env("CARGO_TERM_COLOR", "never");
        command
    }

    pub fn cargo(&self, args: &[&str]) -> Ran {
        finish(self.command("cargo").args(args), b"")
    }

    /// Builds the steps, and gives their executable; or else what the compiler says, a line an error.
    pub fn build_steps(&self) -> Result<PathBuf, String> {
        let built = self.cargo(&["test", "--no-run", "--test=steps", "--message-format=short"]);
        let path = built.err.rsplit_once('(').and_then(|(_, end)| end.trim().strip_suffix(')'));
        path.filter(|_| built.code == 0).map(|path| self.root.join(path)).ok_or(built.err.clone())
    }

    /// Whether each of the `variants` of [`write_switches`] passes its step.
    pub fn try_each(&self, steps: &Path, variants: &[Variant], seed: Option<u64>) -> Vec<bool> {
        let indices: Vec<usize> = (0..variants.len()).collect();
        parallel::map(&indices, parallel::cores(), |&index| {
            let (mut command, function) = (self.command(steps), &variants[index].function);
            command.args(["--exact", function]).env("VARIANT", index.to_string());
            command.envs(seed.map(|seed| ("WORKBOOK_SEED", seed.to_string())));
            verdict(&finish(&mut command, b""), function) == "passed"
        })
    }

    pub fn workbook(&self, args: &[&str]) -> Ran {
        finish(self.command(binary("workbook")).args(args), b"")
    }
}

/// The verdict on the line of `function`.
#[track_caller]
pub fn verdict<'a>(ran: &'a Ran, function: &str) -> &'a str {
    let line = ran.out.lines().find(|line| line.split_whitespace().nth(1) == Some(function));
    let line = line.unwrap_or_else(|| panic!("no line for {function} in {}\n{}", ran.out, ran.err));
    line.split_once(function).unwrap().1.trim()
}

/// A body that could stand in a blank.
pub struct Variant {
    pub function: String,
    pub idea: String,
    pub body: String,
}

/// The right answers of every chapter, or the wrong ones.
pub fn variants(expected: Expected) -> Vec<Variant> {
    let attempts = COURSE.chapters().flat_map(|chapter| Attempt::all_in(chapter).unwrap());
    let variant = |attempt: Attempt| Variant {
        function: attempt.function().into(),
        idea: attempt.idea,
        body: attempt.body,
    };
    attempts.filter(|attempt| attempt.expected == expected).map(variant).collect()
}

/// Fills each blank with the worked solution, behind all its `variants`, so that one build serves
/// for all: the variable `VARIANT` picks one by its index.
pub fn write_switches(desk: &Desk, variants: &[Variant]) {
    for exercise in COURSE.exercises().filter(|exercise| desk.root.join(&exercise.place).exists()) {
        let own =
            variants.iter().enumerate().filter(|(_, variant)| variant.function == exercise.name());
        let arms: String = own
            .map(|(index, variant)| {
                format!(
                    "if *crate::VARIANT == Some({index}) {{ return {{\n{}\n}}; }}\n",
                    variant.body
                )
            })
            .collect();
        desk.write(exercise.name(), &format!("{arms}{{\n{}}}", exercise.whole_answer()));
    }
    desk.edit("src/lib.rs", |text| {
        text + "static VARIANT: std::sync::LazyLock<Option<usize>> =
            std::sync::LazyLock::new(|| std::env::var(\"VARIANT\").ok()?.parse().ok());\n"
    });
}
