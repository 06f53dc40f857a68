//! `exercises.md`, the markers, the steps and the table of files tell one story.

use std::fs;
use std::path::Path;

use backtracking::workbook::contents;
use backtracking::workbook::course::{self, Course};
use backtracking::workbook::exercise::Exercise;

use crate::common::{Scratch, files_under, transcripts};
use crate::desk::Desk;

fn squeezed(text: &str) -> String {
    text.split_whitespace().collect::<String>().replace(",)", ")")
}

#[test]
fn the_table_holds_every_marked_file_and_every_file_of_steps() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut embedded = contents::of_chapters(|_| true);
    embedded.extend(contents::RUNNER.iter().chain(contents::COMFORTS));
    let is_embedded = |path: &Path| embedded.iter().any(|file| root.join(file.origin) == path);
    for path in files_under(&root.join("src")) {
        let marked = fs::read_to_string(&path)
            .unwrap()
            .lines()
            .any(|line| line.trim().starts_with("// Exercise: "));
        let needed = ["runner", "skeleton"]
            .iter()
            .any(|folder| path.starts_with(root.join("src/workbook").join(folder)));
        assert!(is_embedded(&path) || !(marked || needed), "{}", path.display());
    }
    for path in files_under(&root.join("tests/steps")) {
        assert!(is_embedded(&path) || path.ends_with("steps/main.rs"), "{}", path.display());
    }
}

#[test]
fn the_course_has_each_step_with_its_points_signature_check_and_hints() {
    let (course, text) = (Course::embedded(), contents::whole_text());
    let mut exercises = Exercise::all();
    let names: std::collections::BTreeSet<&str> = exercises.iter().map(Exercise::name).collect();
    assert_eq!(names.len(), exercises.len(), "two exercises have one name");
    for chapter in &course.chapters {
        let files = contents::of_chapters(|name| name == chapter.name);
        let table = files
            .iter()
            .find(|file| file.path == format!("tests/steps/{}.rs", chapter.name))
            .unwrap()
            .text();
        assert_eq!(table.matches("Step { id:").count(), chapter.steps.len(), "{}", chapter.name);
        for course::Step { id, function, points, hints } in &chapter.steps {
            assert!(
                table.contains(&format!(
                    "id: \"{id}\", function: \"{function}\", points: {points},"
                )),
                "{id}"
            );
            assert!((1..=3).contains(&hints.len()), "{id}");
            let exercise = exercises.remove(
                exercises.iter().position(|exercise| exercise.name() == function).expect(id),
            );
            let section = text
                .split("\n### ")
                .find(|section| section.starts_with(&format!("{id} ")))
                .unwrap();
            let signature = &exercise.given
                [exercise.given.find("fn ").unwrap()..exercise.given.find('{').unwrap()];
            assert!(squeezed(section).contains(&squeezed(signature)), "{id}: {signature}");
            assert!(
                section.contains(&format!("Check: `cargo test {function}`"))
                    && section.contains("Example"),
                "{id}"
            );
        }
    }
    assert_eq!(
        exercises.iter().map(Exercise::name).collect::<Vec<_>>(),
        [""; 0],
        "these have no step"
    );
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
    assert_eq!(everything.matches("todo!(\"").count(), Exercise::all().len());
    let everything = squeezed(&everything);
    for exercise in Exercise::all() {
        assert!(desk.read(exercise.file.path).contains(&exercise.blank()));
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
