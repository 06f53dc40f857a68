//! A copy of format 2, `course.txt`, a teacher's chapter and adjustments.

use std::fs;
use std::process::Command;

use crate::common::{Scratch, data, finish, run};
use crate::desk::{Desk, verdict};

fn stored(name: &str) -> String {
    data(&format!("stored/1.1/{name}"))
}

/// A copy in French, in which `valide` and `aux` are written. `copy` has every chapter, and `paper`
/// was set with the stored course.
fn unpack(scratch: &Scratch, name: &str) -> Desk {
    let archive = stored(&format!("{name}.tar.gz"));
    assert_eq!(
        finish(Command::new("tar").args(["xzf", &archive]).current_dir(&scratch.0), b"").code,
        0
    );
    Desk { root: scratch.0.join(name) }
}

#[test]
#[ignore = "slow unless optimised"]
fn a_copy_keeps_its_language_its_hints_and_its_course() {
    let scratch = Scratch::new();
    let copy = unpack(&scratch, "copy");
    assert_eq!(copy.workbook(&["hint", "1.5"]).out.matches("\nIndice ").count(), 2);
    let paper = unpack(&scratch, "paper");
    assert_eq!(paper.workbook(&["hint", "9.1"]).code, 2);
    assert_eq!(paper.workbook(&["reset", "valide"]).code, 0);
    assert!(paper.read("src/tp/sudoku.rs").contains("todo!(\"valide: "));

    paper.edit("Cargo.toml", |text| text.replace("format = 3", "format = 4"));
    paper.workbook(&["reset", "aux"]).assert_refused(&["Cargo.toml", "format 4"]);
}

#[test]
#[ignore = "builds a copy"]
fn a_course_and_its_adjustments_give_the_same_marks() {
    let scratch = Scratch::new();
    let home = unpack(&scratch, "paper").cargo(&["test"]);
    assert!(verdict(&home, "aux") == "réussi" && home.out.ends_with("score: 32/56\n"), "{home:#?}");

    let flags = ["--course", &stored("course"), "--adjust", &stored("adjust.csv"), "--csv", "-"];
    let marks = run("workbook", &[&["grade", &scratch.path("paper")], &flags[..]].concat()).out;
    // The last column is a note, whose words may change.
    let figures = |csv: &str| -> Vec<String> {
        let columns = csv.lines().next().unwrap_or("").matches(',').count();
        csv.lines().flat_map(|row| row.split(',').take(columns)).map(String::from).collect()
    };
    assert_eq!(figures(&marks), figures(&fs::read_to_string(stored("marks.csv")).unwrap()));
}
