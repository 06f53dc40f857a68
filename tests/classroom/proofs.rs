//! The steps are tested too: each blank fails, each solution passes, each wrong answer is caught,
//! and other correct styles pass.

use crate::attempt::Expected;

use crate::common::{Scratch, run};
use crate::desk::{COURSE, Desk, variants, verdict};

#[test]
fn each_function_has_two_wrong_answers() {
    let wrong = variants(Expected::Wrong);
    for exercise in COURSE.exercises() {
        let count = wrong.iter().filter(|variant| variant.function == exercise.name()).count();
        assert!(count >= 2, "{} has {count}", exercise.name());
    }
}

/// Our own folder is proved by the command that proves a teacher's.
#[test]
#[ignore = "builds every chapter"]
fn blanks_fail_solutions_pass_and_wrong_answers_are_caught() {
    let ran = run("workbook", &["check", concat!(env!("CARGO_MANIFEST_DIR"), "/course")]);
    assert!(ran.code == 0 && ran.figure("faults") == 0, "{}{}", ran.out, ran.err);
    for chapter in COURSE.chapters() {
        assert!(ran.out.lines().next().unwrap().contains(&chapter.name), "{}", ran.out);
    }
}

#[test]
#[ignore = "builds a copy of each chapter"]
fn each_chapter_stands_alone_without_a_warning_and_scores_nothing() {
    let scratch = Scratch::new();
    for chapter in COURSE.chapters() {
        let ran = Desk::new(&scratch, &chapter.name, &chapter.name).cargo(&["test"]);
        assert!(!ran.err.contains("warning"), "{}", ran.err);
        let points: u32 = chapter.steps.iter().map(|step| step.points).sum();
        assert_eq!(ran.out.lines().last(), Some(&format!("score: 0/{points}")[..]), "{}", ran.err);
        for step in &chapter.steps {
            assert!(ran.out.contains(&format!("{:<5} {}", step.id, step.function)), "{}", ran.out);
            assert_eq!(verdict(&ran, &step.function), "to do");
        }
    }
}
