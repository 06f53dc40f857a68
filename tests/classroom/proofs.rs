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

/// The two files are those that the page on writing a chapter shows.
#[test]
#[ignore = "builds a course"]
fn a_teachers_own_search_is_told_the_call_at_fault() {
    let page = include_str!("../../docs/authoring.md").replace("\r\n", "\n");
    let section = page.split_once("### A recursive search").unwrap().1;
    let code =
        |index: usize| section.split("```rust\n").nth(index).unwrap().split("```").next().unwrap();
    let with = |goal: &str, each: &str| {
        format!(
            "let left = height - steps.iter().sum::<usize>(); let mut count = {goal};\n{each}\ncount"
        )
    };
    let (goal, each) = (
        "u64::from(left == 0)",
        "for step in 1..=left.min(2) { steps.push(step); count += climbs(height, steps); steps.pop(); }",
    );
    let wrong = [
        ("the right result: climbs(1, [1]) returned 1", with(goal, &each.replace("count +=", ""))),
        ("It never calls climbs(2, [2])", with(goal, &each.replace("min(2)", "min(1)"))),
        (
            "climbs(1, []) left [1], and should leave []",
            with(goal, &each.replace("steps.pop();", "")),
        ),
        ("goes past the top", with(goal, &each.replace("left.min(2)", "2 * left.min(1)"))),
        ("so the call must return 1", with("0", each)),
    ];
    let scratch = Scratch::new();
    for (file, text) in [
        ("chapter.txt", "number 9\nstep 9.1 climbs 5\nfile solution.rs src/stairs.rs\n"),
        (
            "text.md",
            "## Chapter 9: Stairs\n\n### 9.1 `climbs`\n\n`pub fn climbs(height: usize, steps: &mut Vec<usize>) -> u64`\n",
        ),
        ("solution.rs", code(1)),
        ("steps.rs", code(2)),
        (
            "wrong.txt",
            &wrong.map(|(words, body)| format!("== climbs: a slip => {words}\n{body}\n")).concat(),
        ),
    ] {
        scratch.write(&format!("course/stairs/{file}"), text);
    }
    scratch.write("course/course.txt", "chapters stairs\n");
    let ran = run("workbook", &["check", &scratch.path("course")]);
    assert!(ran.code == 0 && ran.figure("faults") == 0, "{}{}", ran.out, ran.err);
}
