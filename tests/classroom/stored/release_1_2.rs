//! A copy of format 3, a packed one and one in C; a question, a roster, a bonus and a version.

use std::process::Command;

use crate::classes::{grade, scores};
use crate::common::{Scratch, data, finish};
use crate::desk::{Desk, verdict};

fn stored(name: &str) -> String {
    data(&format!("stored/1.2/{name}"))
}

/// `copy` was set with the stored course. It and `c` have `suivant` and `valide` written: 14 points.
fn unpacked() -> Scratch {
    let scratch = Scratch::new();
    let mut tar = Command::new("tar");
    tar.args(["xzf", &stored("copies.tar.gz")]).current_dir(&scratch.0);
    assert_eq!(finish(&mut tar, b"").code, 0);
    scratch
}

#[test]
#[ignore = "builds a copy"]
fn a_copy_keeps_its_hints_and_a_packed_one_is_made_whole() {
    let scratch = unpacked();
    let [copy, packed] = ["copy", "packed"].map(|name| Desk { root: scratch.0.join(name) });
    assert_eq!(copy.workbook(&["hint", "1.4"]).out.matches("\nHint ").count(), 2);
    assert_eq!(packed.workbook(&["add"]).code, 0);
    for desk in [copy, packed] {
        assert_eq!(verdict(&desk.cargo(&["test"]), "valide"), "passed");
    }
}

#[test]
#[ignore = "builds submissions"]
fn a_roster_and_its_adjustments_give_the_same_marks() {
    let scratch = unpacked();
    let [course, roster, adjust] = ["course", "roster.csv", "adjust.csv"].map(stored);
    let flags = format!("class|--course|{course}|--roster|{roster}|--adjust|{adjust}");
    // 14 + 7 for the report - 2; then the version that has only `suivant`, 6 + 5.
    let right = [("Student A", "19"), ("Student B", "11"), ("Student C", "")];
    assert_eq!(scores(&grade(&scratch.0, &flags)), right.into());
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs gcc"]
fn a_copy_in_c_is_marked() {
    assert_eq!(scores(&grade(&unpacked().0, "c")), [("c", "14")].into());
}
