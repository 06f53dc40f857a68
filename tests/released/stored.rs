//! What users stored with release 1.0 still opens, whole. Never make these samples again: a later
//! format adds a folder beside `1.0`.

use std::fs;
use std::process::Command;

use crate::common::{Ran, Scratch, binary, data, finish, run};

fn stored(name: &str) -> String {
    data(&format!("stored/1.0/{name}"))
}

fn text(name: &str) -> String {
    fs::read_to_string(stored(name)).unwrap()
}

#[test]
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
fn unpack_copy(scratch: &Scratch) -> impl Fn(&str, &[&str]) -> Ran {
    assert_eq!(
        finish(
            Command::new("tar").args(["xzf", &stored("copy.tar.gz")]).current_dir(&scratch.0),
            b""
        )
        .code,
        0
    );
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
    let in_copy = unpack_copy(&scratch);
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
    let in_copy = unpack_copy(&scratch);
    assert!(in_copy("cargo", &["test"]).out.contains("Next: step 1.2"));
    assert_eq!(in_copy("workbook", &["grade", ".", "--csv", "-"]).out, text("marks.csv"));
}
