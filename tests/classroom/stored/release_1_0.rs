//! A copy of format 1, puzzles, covers, formulas, marks files and seeds.

use std::fs;
use std::process::Command;

use crate::common::{Ran, Scratch, binary, data, files_under, finish, run};

fn stored(name: &str) -> String {
    data(&format!("stored/1.0/{name}"))
}

fn text(name: &str) -> String {
    fs::read_to_string(stored(name)).unwrap()
}

#[test]
#[ignore = "slow unless optimised"]
fn a_seed_gives_the_same_puzzles() {
    let again =
        |flags: &[&str]| run("sudoku", &[&["--generate", "3", "--seed", "7"], flags].concat()).out;
    assert_eq!(
        again(&[]) + &again(&["--symmetric"]) + &again(&["--level", "2"]),
        text("generated.txt")
    );
    assert_eq!(run("sudoku", &[&stored("generated.txt"), "--count"]).out, "1\n".repeat(9));
}

#[test]
fn puzzles_covers_and_formulas_keep_their_meaning() {
    assert_eq!(run("sudoku", &[&stored("boxed.txt")]).out, text("plain.txt"));
    assert_eq!(run("sudoku", &[&stored("plain.txt")]).out, text("plain.txt"));
    assert_eq!(run("sudoku", &[&stored("killer.txt")]).out, text("killer.solution"));
    assert_eq!(run("cover", &[&stored("langford-7.dlx"), "--count"]).figure("solutions"), 52);
    assert_eq!(run("cover", &[&stored("matrix.txt")]).figure("solutions"), 1);
    assert_eq!(run("sat", &[&stored("empty-4x4.cnf"), "--count"]).figure("solutions"), 288);
}

/// A copy of all seven chapters. Its `valide` forgets the box, and `aux`, `suivant` and one
/// function of each later chapter are right.
const BEGUN: &str = "copy.tar.gz";

/// A copy of all seven chapters, with its 75 functions solved.
const SOLVED: &str = "solved-copy.tar.gz";

/// Unpacks a copy, and gives a way to run programs in it.
fn unpack_copy(scratch: &Scratch, archive: &str) -> impl Fn(&str, &[&str]) -> Ran {
    let mut tar = Command::new("tar");
    assert_eq!(finish(tar.args(["xzf", &stored(archive)]).current_dir(&scratch.0), b"").code, 0);
    move |program, args| {
        let program = if program == "cargo" { program.into() } else { binary(program) };
        finish(
            Command::new(program)
                .args(args)
                .current_dir(scratch.path("copy"))
                .env_remove("CARGO_TARGET_DIR"),
            b"",
        )
    }
}

#[test]
fn a_students_copy_keeps_its_hints_and_can_be_reset() {
    let scratch = Scratch::new();
    let in_copy = unpack_copy(&scratch, BEGUN);
    assert_eq!(in_copy("workbook", &["hint", "1.3"]).out.matches("\nHint ").count(), 2);
    assert!(in_copy("workbook", &["reset", "valide"]).out.contains("valide-2.rs"));
    assert!(
        fs::read_to_string(scratch.path("copy/src/tp/sudoku.rs"))
            .unwrap()
            .contains("todo!(\"valide: ")
    );
}

#[test]
#[ignore = "builds a copy"]
fn a_students_copy_builds_and_gets_the_same_marks() {
    let scratch = Scratch::new();
    let in_copy = unpack_copy(&scratch, BEGUN);
    assert!(in_copy("cargo", &["test"]).out.contains("Next: step 1.2"));
    let marks = in_copy("workbook", &["grade", ".", "--csv", "-"]).out;
    assert_eq!(without_notes(&marks), without_notes(&text("marks.csv")));
    assert!(marks.lines().next().unwrap().ends_with(",note"), "{marks}");
}

/// The rows of a marks file, less the last column: a note's words may change, and may hold commas.
fn without_notes(marks: &str) -> Vec<Vec<&str>> {
    let columns = marks.lines().next().unwrap_or_default().matches(',').count();
    marks.lines().map(|row| row.split(',').take(columns).collect()).collect()
}

#[test]
#[ignore = "builds a copy"]
fn a_solved_copy_gets_full_marks() {
    let scratch = Scratch::new();
    let in_copy = unpack_copy(&scratch, SOLVED);
    let tested = in_copy("cargo", &["test"]);
    assert!(tested.code == 0 && tested.out.contains("285/285"), "{tested:#?}");

    let graded = in_copy("workbook", &["grade", ".", "--csv", "-"]);
    assert_eq!(graded.code, 0, "{graded:#?}");
    let marks = without_notes(&graded.out);
    assert_eq!(marks[0], without_notes(&text("marks.csv"))[0]);
    assert_eq!(marks[1][..3], ["copy", "285", "285"]);
}

#[test]
#[ignore = "builds a copy"]
fn marking_keeps_its_flags() {
    let scratch = Scratch::new();
    let in_copy = unpack_copy(&scratch, SOLVED);
    let grade = |flags: &str| {
        let command = format!("grade {flags} --chapters sudoku,2,chess --threads 1");
        let ran = in_copy("workbook", &command.split(' ').collect::<Vec<_>>());
        assert_eq!(ran.code, 0, "{ran:#?}");
    };
    let read = |name| fs::read_to_string(scratch.path(name)).unwrap();

    scratch.write("results.json", "");
    grade(". --gradescope ../results.json --force --reports ../reports");
    assert!(read("results.json").replace(' ', "").contains("\"score\":120"));
    assert!(read("reports/copy.txt").contains("120"));

    for file in files_under(&scratch.0.join("copy/src")) {
        let name = file.strip_prefix(scratch.0.join("copy")).unwrap().display();
        let name = format!("class/Ada_7_assignsubmission_file/{name}");
        scratch.write(&name, fs::read(&file).unwrap());
    }
    scratch
        .write("sheet.csv", "Identifier,Full name,Grade,Maximum Grade\nParticipant 7,Ada,,120\n");
    grade("../class --moodle ../sheet.csv --csv ../filled.csv");
    assert!(read("filled.csv").replace('"', "").contains("Participant 7,Ada,120"));
}
