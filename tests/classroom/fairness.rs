//! A step's verdict depends on the function alone: not on the seed, and not on the given code.

use crate::attempt::Expected;

use crate::common::Scratch;
use crate::desk::{Desk, Variant, dictated_chapters, variants, write_switches};

/// A copy of the chapters that dictate their functions, with their answers of one kind.
fn desk_with(scratch: &Scratch, expected: Expected) -> (Desk, Vec<Variant>) {
    let desk = Desk::of_dictated_chapters(scratch);
    let mut answers = variants(expected);
    let steps: Vec<_> = dictated_chapters().flat_map(|chapter| &chapter.steps).collect();
    answers.retain(|answer| steps.iter().any(|step| step.function == answer.function));
    write_switches(&desk, &answers);
    (desk, answers)
}

/// The answers whose verdict is not the one `expected`.
fn surprises(answers: &[Variant], passed: Vec<bool>, expected: bool) -> Vec<String> {
    let odd = answers.iter().zip(passed).filter(|&(_, passed)| passed != expected);
    odd.map(|(answer, _)| format!("{}: {}", answer.function, answer.idea)).collect()
}

#[test]
fn each_function_has_a_right_answer_in_another_style() {
    let right = variants(Expected::Right);
    for exercise in dictated_chapters().flat_map(|chapter| chapter.exercises()) {
        assert!(
            right.iter().any(|answer| answer.function == exercise.name()),
            "{}",
            exercise.name()
        );
    }
}

#[test]
#[ignore = "builds a copy"]
fn right_answers_pass_under_other_seeds() {
    let scratch = Scratch::new();
    let (desk, right) = desk_with(&scratch, Expected::Right);
    let steps = desk.build_steps().unwrap();
    for seed in 1..=5 {
        let failed = surprises(&right, desk.try_each(&steps, &right, Some(seed)), true);
        assert_eq!(failed, [""; 0], "with the seed {seed}");
    }
}

/// Given types that the solutions never compare, and that a step might.
const COMPARED: [(&str, &str); 11] = [
    ("src/tp/liste.rs", "Couple"),
    ("src/search.rs", "Counter"),
    ("src/cover/matrix.rs", "Rest"),
    ("src/cover/rings.rs", "Rings"),
    ("src/sat/assignment.rs", "Assignment"),
    ("src/sat/cdcl/watch.rs", "Woken"),
    ("src/pistes/basics.rs", "Deduction"),
    ("src/pistes/board.rs", "Board"),
    ("src/pistes/board.rs", "Pair"),
    ("src/fast/ladder/board.rs", "Board"),
    ("src/fast/ladder/queens.rs", "Opening"),
];

/// The text of a file in which any two values of this type are equal.
fn always_equal(text: String, name: &str) -> String {
    let declared = |keyword| text.find(&format!("pub {keyword} {name} "));
    let declaration = declared("struct").or(declared("enum")).expect(name);
    let (before, after) = text[..declaration].rsplit_once("PartialEq, ").expect(name);
    let rest = &text[declaration..];
    format!(
        "{before}{after}{rest}impl PartialEq for {name} {{ fn eq(&self, _: &Self) -> bool {{ true }} }}\n"
    )
}

#[test]
#[ignore = "builds a copy"]
fn edits_to_given_code_win_no_step_and_lose_none() {
    let scratch = Scratch::new();
    let (desk, wrong) = desk_with(&scratch, Expected::Wrong);
    for (file, name) in COMPARED {
        desk.edit(file, |text| always_equal(text, name));
    }
    for (file, given, edited) in [
        ("src/tp/liste.rs", "self.iter().eq(autre.iter())", "true"),
        ("src/tp/sudoku.rs", "[1, 0, 0, 0, 0, 0, 0, 0, 6]", "[6; 9]"),
        ("src/search.rs", "self.solutions += 1", "self.solutions = 1"),
    ] {
        assert!(desk.read(file).contains(given), "{given}");
        desk.edit(file, |text| text.replace(given, edited));
    }
    let steps = desk.build_steps().unwrap();
    let solved = desk.command(&steps).output().unwrap();
    assert!(solved.status.success(), "{}", String::from_utf8_lossy(&solved.stdout));
    assert_eq!(surprises(&wrong, desk.try_each(&steps, &wrong, None), false), [""; 0]);
}
