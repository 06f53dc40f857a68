//! A copy of the whole course holds what its text says, and no answer.

use std::fs;

use crate::common::{Scratch, files_under, transcripts};
use crate::desk::{COURSE, Desk};

fn squeezed(text: &str) -> String {
    text.split_whitespace().collect::<String>().replace(",)", ")")
}

#[test]
fn a_copy_holds_a_blank_for_each_exercise_and_no_answer() {
    let scratch = Scratch::new();
    let desk = Desk::new(&scratch, "copy", "all");
    let sources = files_under(&desk.root)
        .into_iter()
        .filter(|path| path.extension().is_some_and(|end| end == "rs"));
    let everything: String = sources.map(|path| fs::read_to_string(path).unwrap()).collect();
    assert!(!everything.contains("// Exercise: "));
    assert_eq!(everything.matches("todo!(\"").count(), COURSE.exercises().count());
    let everything = squeezed(&everything);
    for exercise in COURSE.exercises() {
        assert!(desk.read(&exercise.place).contains(&exercise.blank()));
        // The shortest answers are mere constructors, which the steps must use too.
        let answer = squeezed(&exercise.answer);
        assert!(answer.len() < 30 || !everything.contains(&answer), "{}", exercise.name());
    }
}

#[test]
#[ignore = "builds a copy"]
fn the_courses_cargo_commands_print_what_it_says_in_a_finished_copy() {
    let scratch = Scratch::new();
    let desk = Desk::new(&scratch, "copy", "all");
    desk.solve_the_rest();
    let mut commands = 0;
    for transcript in transcripts(&desk.read("exercises.md")) {
        if let Some(words) = transcript.command.strip_prefix("cargo ") {
            transcript.assert_matches(&desk.cargo(&words.split(' ').collect::<Vec<_>>()).out);
            commands += 1;
        }
    }
    assert!(commands >= 6, "only {commands} commands were found");
}

#[test]
#[ignore = "needs rustfmt"]
fn cargo_fmt_changes_nothing_in_a_fresh_copy() {
    let scratch = Scratch::new();
    let functions: Vec<&str> = COURSE.exercises().map(|exercise| exercise.name()).collect();
    let given = format!("give {}", functions[1..].join(" "));
    for (language, given) in [("en", ""), ("fr", ""), ("en", &given), ("fr", &given)] {
        let name = format!("{language}-{}", given.len());
        let (course, copy) = (scratch.path(&format!("course-{name}")), scratch.path(&name));
        fs::create_dir(&course).unwrap();
        let settings = format!("chapters all\nlanguage {language}\n{given}\n");
        fs::write(format!("{course}/course.txt"), settings).unwrap();
        assert_eq!(crate::common::run("workbook", &["new", &copy, "--course", &course]).code, 0);
        let mut cargo = std::process::Command::new("cargo");
        let ran = cargo.args(["fmt", "--check"]).current_dir(copy).output().unwrap();
        assert!(ran.status.success(), "{}", String::from_utf8_lossy(&ran.stdout));
    }
}

#[test]
#[ignore = "builds two copies"]
fn copies_that_share_a_folder_of_builds_each_run_their_own_code() {
    let scratch = Scratch::new();
    let [blank, solved] = ["blank", "solved"].map(|name| Desk::new(&scratch, name, "sudoku"));
    solved.solve_the_rest();
    for (desk, score) in [(&solved, "score: 40/40"), (&blank, "score: 0/40")] {
        let mut cargo = std::process::Command::new("cargo");
        cargo.args(["test", "--test", "steps"]).env("CARGO_TARGET_DIR", scratch.path("builds"));
        let ran = cargo.current_dir(&desk.root).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&ran.stdout).lines().last(), Some(score));
    }
}
