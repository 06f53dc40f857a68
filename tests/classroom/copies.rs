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
