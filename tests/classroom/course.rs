//! The course's texts, markers and manifests tell one story.

use std::fs;
use std::path::Path;

use backtracking::workbook::course::{MARKER, text};
use backtracking::workbook::proof;

use crate::common::{Scratch, files_under, transcripts};
use crate::desk::{COURSE, Desk};

fn squeezed(text: &str) -> String {
    text.split_whitespace().collect::<String>().replace(",)", ")")
}

#[test]
fn the_manifests_name_every_marked_file_and_every_file_of_steps() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let files = COURSE.chapters().flat_map(|chapter| &chapter.files).chain(&COURSE.common);
    let named: Vec<_> =
        files.map(|file| root.join("course").join(&file.origin).canonicalize().unwrap()).collect();
    for path in [files_under(&root.join("src")), files_under(&root.join("course"))].concat() {
        let text = fs::read_to_string(&path).unwrap();
        let is_marked = text.lines().any(|line| line.trim().starts_with(MARKER));
        let is_code = path.starts_with(root.join("course"))
            && path.extension().is_some_and(|end| end == "rs");
        if (is_marked || is_code) && !path.starts_with(root.join("course/starter")) {
            assert!(named.contains(&path.canonicalize().unwrap()), "{}", path.display());
        }
    }
}

#[test]
fn the_text_has_each_step_with_its_signature_example_check_and_hints() {
    for chapter in COURSE.chapters() {
        assert_eq!(
            Vec::from_iter(proof::compare_text(chapter).iter().map(ToString::to_string)),
            [""; 0]
        );
        for (index, step) in chapter.steps.iter().enumerate() {
            let section = text::of_step(&chapter.text, &chapter.steps, index).unwrap();
            assert!((1..=3).contains(&step.hints.len()), "{}", step.id);
            assert!(section.contains("Check: `cargo test "), "{}", step.id);
            let is_first = COURSE.step(&step.function).unwrap().id == step.id;
            assert!(section.contains("Example") || !is_first, "{}", step.id);
        }
    }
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
