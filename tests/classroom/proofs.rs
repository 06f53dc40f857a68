//! The steps are tested too: each blank fails, each solution passes, each wrong answer is caught,
//! and other correct styles pass.

use std::path::PathBuf;

use backtracking::parallel;
use backtracking::workbook::exercise::Exercise;

use crate::common::{Scratch, finish};
use crate::desk::{Desk, Variant, variants, verdict, write_switches};

#[test]
fn each_function_has_two_wrong_answers() {
    let wrong = variants("wrong");
    for exercise in Exercise::all() {
        let count = wrong.iter().filter(|variant| variant.function == exercise.name()).count();
        assert!(count >= 2, "{} has {count}", exercise.name());
    }
}

/// Builds the copy's steps, and gives their executable.
fn build_steps(desk: &Desk) -> PathBuf {
    let built = desk.cargo(&["test", "--no-run"]);
    let path = built.err.lines().find_map(|line| {
        line.trim().strip_prefix("Executable tests/steps/main.rs (")?.strip_suffix(')')
    });
    desk.root.join(path.unwrap_or_else(|| panic!("{}", built.err)))
}

#[test]
#[ignore = "builds a copy"]
fn blanks_fail_solutions_pass_and_wrong_answers_are_caught() {
    let blank = |exercise: &Exercise| Variant {
        function: exercise.name().into(),
        idea: "blank".into(),
        feedback: String::new(),
        body: exercise.todo(),
    };
    let groups: [(Vec<Variant>, &[&str]); 3] = [
        (Exercise::all().iter().map(blank).collect(), &["to do"]),
        (variants("wrong"), &["wrong", "too slow", "crashed"]),
        (variants("right"), &["passed"]),
    ];
    let (all, expected): (Vec<Variant>, Vec<&[&str]>) = groups
        .into_iter()
        .flat_map(|(variants, verdicts)| {
            variants.into_iter().map(move |variant| (variant, verdicts))
        })
        .unzip();
    let scratch = Scratch::new();
    let desk = Desk::new(&scratch, "copy", "all");
    write_switches(&desk, &all);
    let steps = build_steps(&desk);

    let solved = finish(&mut desk.command(&steps), b"");
    assert_eq!(solved.code, 0, "{}", solved.out);

    let indices: Vec<usize> = (0..all.len()).collect();
    let surprises = parallel::map(&indices, parallel::cores(), |&index| {
        let Variant { function, idea, feedback, .. } = &all[index];
        let ran = finish(
            desk.command(&steps).args(["--exact", function]).env("VARIANT", index.to_string()),
            b"",
        );
        let as_expected =
            expected[index].contains(&verdict(&ran, function)) && ran.out.contains(feedback);
        (!as_expected).then(|| format!("== {function}: {idea} => {feedback}\n{}", ran.out))
    });
    let surprises: Vec<String> = surprises.into_iter().flatten().collect();
    assert!(surprises.is_empty(), "{}", surprises.join("\n"));
}

#[test]
#[ignore = "builds a copy of each chapter"]
fn each_chapter_stands_alone_without_a_warning_and_scores_nothing() {
    let scratch = Scratch::new();
    for chapter in backtracking::workbook::course::Course::embedded().chapters {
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
