//! A student's copy, and a student at work in it.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use backtracking::workbook::exercise::Exercise;

use crate::common::{Ran, Scratch, binary, finish, run};

pub fn exercise(function: &str) -> Exercise {
    let found = Exercise::all().into_iter().find(|exercise| exercise.name() == function);
    found.unwrap_or_else(|| panic!("no exercise is named {function}"))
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

    pub fn read(&self, file: &str) -> String {
        fs::read_to_string(self.root.join(file)).unwrap()
    }

    pub fn edit(&self, file: &str, change: impl FnOnce(String) -> String) {
        fs::write(self.root.join(file), change(self.read(file))).unwrap();
    }

    /// Fills a blank.
    pub fn write(&self, function: &str, body: &str) -> &Self {
        let exercise = exercise(function);
        assert!(
            self.read(exercise.file.path).contains(&exercise.todo()),
            "{function} is not blank"
        );
        self.edit(exercise.file.path, |text| text.replace(&exercise.todo(), body));
        self
    }

    /// Fills every blank that is left with the worked solution.
    pub fn solve_the_rest(&self) -> &Self {
        for exercise in
            Exercise::all().iter().filter(|exercise| self.root.join(exercise.file.path).exists())
        {
            self.edit(exercise.file.path, |text| {
                text.replace(&exercise.todo(), exercise.answer.trim())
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
    /// Words that the feedback must hold.
    pub feedback: String,
    pub body: String,
}

/// Those of every file in a folder of `tests/data`.
pub fn variants(folder: &str) -> Vec<Variant> {
    let mut paths: Vec<PathBuf> = fs::read_dir(crate::common::data(folder))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    paths.sort();
    let text: String =
        paths.iter().map(|path| format!("\n{}", fs::read_to_string(path).unwrap())).collect();
    let read = |entry: &str| {
        let (header, body) = entry.split_once('\n').unwrap();
        let (function, rest) = header.trim().split_once(": ").unwrap();
        let (idea, feedback) = rest.split_once(" => ").unwrap_or((rest, ""));
        Variant {
            function: function.into(),
            idea: idea.into(),
            feedback: feedback.into(),
            body: body.into(),
        }
    };
    text.split("\n== ").skip(1).map(read).collect()
}

/// Fills each blank with the worked solution, behind all its `variants`, so that one build serves
/// for all: the variable `VARIANT` picks one by its index.
pub fn write_switches(desk: &Desk, variants: &[Variant]) {
    for exercise in
        Exercise::all().iter().filter(|exercise| desk.root.join(exercise.file.path).exists())
    {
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
        desk.write(exercise.name(), &(arms + &exercise.answer));
    }
    desk.edit("src/lib.rs", |text| {
        text + "static VARIANT: std::sync::LazyLock<Option<usize>> =
            std::sync::LazyLock::new(|| std::env::var(\"VARIANT\").ok()?.parse().ok());\n"
    });
}
