//! Whose work is whose, and which version counts, over many classes. Nothing is built.

use std::path::Path;

use backtracking::support::scratch;

use super::common::{Scratch, sized};
use crate::course::Course;
use crate::grade::class::Search;
use crate::grade::handed_in::HandedIn;
use crate::grade::roster::Person;
use crate::grade::submission::Submission;
use crate::grade::version::Versions;
use crate::reference::Reference;

#[path = "../classroom/wrapping.rs"]
#[allow(dead_code, reason = "the test of the command uses the rest")]
mod wrapping;

fn rows_in(path: &Path, roster: &[Person], reference: &Reference) -> Vec<Submission> {
    let search = Search {
        ours: Vec::new(),
        roster,
        roster_is_whole: !roster.is_empty(),
        reference,
        scratch: scratch::Scratch::new().unwrap(),
        passed_over: Vec::new(),
    };
    search.read(path, false).unwrap().submissions
}

/// Each row of a class, with the number of functions that count, or `held`, or `absent`.
/// A file is a path, then the solutions that it holds; a person is a name, then an id.
fn outcome(files: &[(&str, &str)], roster: &[(&str, &str)]) -> String {
    let (course, folder) = (Course::embedded(), Scratch::new());
    for (path, functions) in files {
        let solution = |name| course.exercise(name).unwrap().solution() + "\n";
        folder.write(path, String::from_iter(functions.split_whitespace().map(solution)));
    }
    let person = |&(name, id): &(&str, &str)| Person {
        name: name.into(),
        id: Some(id.into()),
        on_moodle: None,
    };
    let (reference, roster) = (&Reference::new(&course), Vec::from_iter(roster.iter().map(person)));
    let told = |row: &Submission| {
        let counted = |files: &HandedIn| {
            Versions::new(&files.sources, reference).counted(None).map(|it| it.len())
        };
        let state = match row.files.as_ref().map(counted) {
            _ if row.is_absent() => "absent".into(),
            _ if row.files.as_ref().is_ok_and(|files| !files.unread.is_empty()) => "held".into(),
            Ok(Ok(count)) if row.doubt.is_none() && row.ambiguity.is_none() => count.to_string(),
            _ => "held".into(),
        };
        format!("{}: {state}", row.student)
    };
    Vec::from_iter(rows_in(&folder.0, &roster, reference).iter().map(told)).join(", ")
}

const ONE: &str = "suivant";
const TWO: &str = "suivant valide";
const ROSTER: [(&str, &str); 2] = [("Student Alpha", "1041"), ("Student Bravo", "1042")];

#[test]
fn a_platforms_number_is_not_taken_for_the_rosters() {
    let on_moodle = ("Student Alpha_1042_assignsubmission_file/sudoku.rs", ONE);
    assert_eq!(outcome(&[on_moodle], &ROSTER), "Student Alpha: 1, Student Bravo: absent");
    let stranger = ("Student Charlie_1042_assignsubmission_file/sudoku.rs", ONE);
    assert_eq!(
        outcome(&[stranger], &ROSTER),
        "Student Alpha: absent, Student Bravo: absent, Student Charlie: held"
    );
    let on_canvas = ("alphastudent_1042_20779_sudoku.rs", ONE);
    assert_eq!(outcome(&[on_canvas], &ROSTER), "alphastudent: held");
}

#[test]
fn work_under_another_students_name_gives_no_mark() {
    let own = ("Student Alpha/tp/src/tp/sudoku.rs", ONE);
    let borrowed = ("Student Alpha/from Student_Bravo/sudoku.rs", TWO);
    let lender = ("Student Bravo/sudoku.rs", ONE);
    for roster in [&ROSTER[..], &[]] {
        assert_eq!(
            outcome(&[own, borrowed, lender], roster),
            "Student Alpha: held, Student Bravo: held"
        );
    }
    assert_eq!(outcome(&[own, borrowed], &ROSTER), "Student Alpha: held, Student Bravo: held");
}

#[test]
fn a_pair_that_hands_in_once_is_not_given_a_zero() {
    let once = ("Student Alpha/Student Alpha et Student Bravo/sudoku.rs", TWO);
    let again = ("Student Bravo/Student Alpha et Student Bravo/sudoku.rs", TWO);
    let report = ("Student Bravo/rapport.pdf", "");
    for roster in [&ROSTER[..], &[]] {
        assert_eq!(outcome(&[once, report], roster), "Student Alpha: 2, Student Bravo: held");
        assert_eq!(outcome(&[once, again], roster), "Student Alpha: 2, Student Bravo: 2");
        let signed =
            [("Student Alpha/sudoku.rs", TWO), ("Student Alpha/Alpha_Bravo.pdf", ""), report];
        assert_eq!(outcome(&signed, roster), "Student Alpha: 2, Student Bravo: held");
        assert_eq!(outcome(&[signed[0], report], roster), "Student Alpha: 2, Student Bravo: 0");
    }
}

#[test]
fn a_stray_with_a_part_of_a_name_holds_that_student_alone() {
    let (alpha, bravo) = (("Student Alpha/sudoku.rs", ONE), ("Student Bravo/sudoku.rs", ONE));
    for stray in ["Student Alpha2.rs", "late/salpha_v2.rs"] {
        let rows = outcome(&[alpha, bravo, (stray, TWO)], &ROSTER);
        assert!(rows.contains("Student Alpha: held,") && rows.contains("Bravo: 1"), "{rows}");
    }
    let on_moodle = ("Student Alpha_7_assignsubmission_file/sudoku.rs", ONE);
    assert_eq!(outcome(&[on_moodle, ("mail/salpha.rs", TWO)], &[]), "mail: 2, Student Alpha: held");
    let documents = [alpha, ("Student Alpha.pdf", ""), ("Student Bravo.pdf", "")];
    assert_eq!(outcome(&documents, &ROSTER), "Student Alpha: 1, Student Bravo: held");
}

#[test]
fn a_folder_of_latecomers_is_no_student_and_code_is_no_document() {
    let late = [("late/Student Bravo.rs", ONE), ("late/Student Charlie.rs", TWO)];
    let class = [("a/sudoku.rs", ONE), ("b.txt", TWO), ("notes.txt", ""), late[0], late[1]];
    assert_eq!(outcome(&class, &[]), "a: 1, b.txt: held, late: held");
}

#[test]
fn names_that_differ_by_a_browsers_number_are_held_unless_the_roster_knows_them() {
    let twice = [("Student Alpha.rs", ONE), ("Student Alpha (1).rs", TWO), ("b.rs", ONE)];
    assert_eq!(outcome(&twice, &[]), "b: 1, Student Alpha: held, Student Alpha (1): held");
    assert_eq!(outcome(&twice[..2], &ROSTER), "Student Alpha: 2, Student Bravo: absent");
}

#[test]
fn a_last_attempt_counts_alone_unless_it_lacks_a_function() {
    let first = ("TP_a_attempt_2026-10-05-10-00-00_sudoku.rs", TWO);
    for (file, functions, count) in [
        ("sudoku", "suivant valide aux", 3),
        ("end", "aux", 3),
        ("mod", "", 2),
        ("liste", "vide", 3),
    ] {
        let last = format!("TP_a_attempt_2026-10-05-11-00-00_{file}.rs");
        assert_eq!(outcome(&[first, (&last, functions)], &[]), format!("a: {count}"));
    }
}

#[test]
fn each_student_gets_their_own_latest_work_or_a_held_row() {
    let course = Course::embedded().with_chapters("sudoku").unwrap();
    let (reference, mut marked) = (&Reference::new(&course), 0);
    for seed in 0..sized(40, 600) {
        let (class, folder) = (wrapping::class(&course, seed), Scratch::new());
        class.files.iter().for_each(|(name, bytes)| _ = folder.write(name, bytes));
        let people =
            class.students.iter().map(|it| Person { name: it.name.clone(), ..Person::default() });
        let roster = Vec::from_iter(people.filter(|_| class.has_roster));
        let mut rows = rows_in(&folder.0.join(class.path), &roster, reference);
        assert!(class.is_ambiguous || rows.len() == class.students.len(), "seed {seed}");
        rows.retain(|row| !(class.is_ambiguous && row.ambiguity.is_some()));
        for row in rows {
            let versions = Versions::new(&row.files.as_ref().unwrap().sources, reference);
            let student = class.students.iter().find(|it| it.name == row.student);
            let student = student.unwrap_or_else(|| panic!("seed {seed}: who is {}?", row.student));
            assert!(row.doubt.is_none() && row.ambiguity.is_none(), "seed {seed}");
            let counted = versions.counted(None);
            assert_eq!(counted.is_err(), student.is_ambiguous, "seed {seed}: {}", row.student);
            let Ok(answers) = counted else { continue };
            let points = answers.iter().map(|it| course.step(it.function()).unwrap().points);
            assert_eq!(points.sum::<u32>(), student.score, "seed {seed}");
            assert!(answers.iter().all(|it| it.text().contains(&student.signature)), "seed {seed}");
            marked += 1;
        }
    }
    assert!(marked > 100);
}
