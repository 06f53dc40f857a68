//! Moodle's and VPL's downloads, and what goes back. The samples are in `tests/data/moodle`. In
//! them a right `suivant` earns 6 of chapter 1's 40 points, which is 3 out of 20.

use std::fs::{self, File};

use crate::zip;

use crate::common::{Ran, Scratch, data, run};

const HEADER: &str = "Identifier,Full name,Status,Group,Grade,Maximum grade,Feedback comments\n";

fn sample(name: &str) -> String {
    data(&format!("moodle/{name}"))
}

pub fn right() -> Vec<u8> {
    fs::read(sample("sheets/subs/Student A_11_assignsubmission_file/sudoku.rs")).unwrap()
}

fn grade(path: &str, flags: &[&str]) -> Ran {
    run("workbook", &[&["grade", path, "--chapters", "sudoku"], flags].concat())
}

/// Marks into a worksheet, which comes on standard output.
fn fill(path: &str, sheet: &str, flags: &[&str]) -> Ran {
    grade(path, &[&["--moodle", sheet, "--csv", "-"], flags].concat())
}

/// Some columns of a CSV file that has no comma in them, joined by `=`, for each student.
fn columns(ran: &Ran, wanted: &[usize]) -> Vec<String> {
    assert_eq!(ran.code, if ran.err.contains("held, with") { 2 } else { 0 }, "{ran:#?}");
    let pick = |row: &str| {
        let cells: Vec<&str> = row.split(',').collect();
        wanted.iter().map(|&at| cells[at].trim_matches('"')).collect::<Vec<_>>().join("=")
    };
    ran.out.lines().skip(1).map(pick).collect()
}

pub fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut bytes = Vec::new();
    zip::write(files.iter().copied(), &mut bytes).unwrap();
    bytes
}

/// The name and the text of each file of an archive.
pub fn unzipped(path: &str) -> Vec<(String, String)> {
    let mut archive = File::open(path).unwrap();
    let entries = zip::entries(&mut archive).unwrap();
    let read = |entry: zip::Entry| {
        let mut bytes = Vec::new();
        entry.extract(&mut archive, &mut bytes).unwrap();
        (entry.name, String::from_utf8(bytes).unwrap())
    };
    entries.into_iter().map(read).collect()
}

#[test]
#[ignore = "builds submissions"]
fn every_member_of_a_group_gets_its_grade_and_nobody_else_does() {
    let scratch = Scratch::new();
    let archive = scratch.path("back.zip");
    for sheet in ["groups/colliding.csv", "groups/usual.csv"] {
        let ran =
            fill(&sample("groups/subs"), &sample(sheet), &["--feedback", &archive, "--force"]);
        let grades = ["A=3.00", "B=3.00", "C=0.00001", "D=0.00001", "E=3.00"];
        assert_eq!(columns(&ran, &[1, 4]), grades.map(|grade| format!("Student {grade}")));
        // The default group has no number, so its report goes back as a comment only.
        assert!(ran.err.contains("`Default group` has no number from Moodle"), "{}", ran.err);
        assert!(ran.out.lines().last().unwrap().contains("<pre>student: Default group<br>"));
    }
    let files = unzipped(&archive);
    let names: Vec<&str> = files.iter().map(|(name, _)| &name[..]).collect();
    let folders = ["Team 1_7", "Team 2_8"];
    assert_eq!(
        names,
        folders.map(|team| format!("{team}_assignsubmission_file/workbook-report.txt"))
    );
    assert!(files[0].1.ends_with("score: 6/40\n") && files[1].1.ends_with("score: 0/40\n"));
}

#[test]
#[ignore = "builds submissions"]
fn a_group_is_known_by_its_name_however_moodle_cleaned_it() {
    let scratch = Scratch::new();
    scratch.write("all/E\u{301}quipe R amp; D 12_1_assignsubmission_file/sudoku.rs", right());
    scratch.write("all/Old-Student B_2_assignsubmission_file_/sudoku.rs", right());
    for name in ["Twins_3", "Twins_4", "Old-timers_5"] {
        scratch.write(&format!("all/{name}_assignsubmission_file/tp.pdf"), "");
    }
    let rows = "Participant 9,Student A,Submitted,Équipe R & D_1/2,,20,\n\
                Participant 2,Student B,Submitted,Old,,20,\n\
                Participant 3,Student C,Submitted,Twins,,20,\n\
                Participant 5,Student D,Submitted for grading,Old,,20,\n\
                Participant 1,Student E,No submission,Idle,,20,\n";
    let ran = fill(&scratch.path("all"), &scratch.write("sheet.csv", [HEADER, rows].concat()), &[]);
    assert_eq!(columns(&ran, &[4]), ["3.00", "3.00", "", "", ""]);
    for warning in [
        "`Student C` (line 4) gets no grade: two groups or submissions have the name `Twins`",
        "`Student D` handed in work that is not among the submissions",
        "`Old-timers` has no row",
    ] {
        assert!(ran.err.contains(warning), "{}", ran.err);
    }
    assert!(!ran.err.contains("Student E"));
}

#[test]
fn a_sheet_that_cannot_be_filled_is_refused_for_its_reason() {
    let (scratch, class) = (Scratch::new(), sample("sheets/subs"));
    fill(&class, &sample("sheets/scale.csv"), &[]).assert_refused(&["scale.csv", "with a scale"]);
    fill(&class, &sample("sheets/german.csv"), &[]).assert_refused(&["german.csv", "language"]);
    // Without its column, participant 7 must not be taken for group 7.
    let sheet = "Identifier,Full name,Grade,Maximum grade\nParticipant 7,Student C,,20\n";
    fill(&sample("groups/subs"), &scratch.write("sheet.csv", sheet), &[])
        .assert_refused(&["no submission has a row", "column Group"]);
    let vpl = scratch.write("vpl.zip", fs::read(sample("vpl-download.zip")).unwrap());
    grade(&vpl, &["--feedback", &scratch.path("back.zip")]).assert_refused(&["names that Moodle"]);
    grade(&vpl, &["--feedback", &vpl, "--force"]).assert_refused(&["PATH and --feedback"]);
    grade(&vpl, &["--out-of", "0"]).assert_refused(&["--out-of takes a number", "`0`"]);
}

#[test]
#[ignore = "builds submissions"]
fn a_grade_that_changes_is_named_however_it_was_spelt() {
    let scratch = Scratch::new();
    scratch.write("subs/Student A_11_assignsubmission_file/sudoku.rs", right());
    for (old, changes) in [("1", true), ("15", false), ("15.00000", false)] {
        let row = format!("Participant 11,Student A,Submitted,,{old},100,\n");
        let sheet = scratch.write("sheet.csv", format!("{HEADER}{row}"));
        let ran = fill(&scratch.path("subs"), &sheet, &[]);
        assert_eq!(ran.err.contains("15.00 replaces the grade"), changes, "{ran:#?}");
    }
}

#[test]
#[ignore = "builds submissions"]
fn rows_that_moodle_will_skip_are_named() {
    let sheet = sample("sheets/french-regrade-and-locked.csv");
    let ran = fill(&sample("sheets/subs"), &sheet, &[]);
    let before = fs::read_to_string(sheet).unwrap();
    assert_eq!(ran.out, before.replace("1,00", "3,00").replace("Remis,,", "Remis,\"3,00\","));
    for warning in [
        "`Student A`: 3,00 replaces the grade `1,00`",
        "Moodle will skip `Student B`, whose grade is locked",
        "will skip `Student A` unless you tick",
    ] {
        assert!(ran.err.contains(warning), "{}", ran.err);
    }
}

#[test]
#[ignore = "builds submissions"]
fn a_report_fills_an_empty_comment_as_text_and_spares_the_teachers() {
    let scratch = Scratch::new();
    scratch.write("all/Student A_1_assignsubmission_file/sudoku.rs", right());
    scratch.write("all/Student_É_2_assignsubmission_file/<b>é.pdf", "");
    let rows =
        "Participant 1,Student A,,,,20,\"Well done, \"\"A\"\"\"\nParticipant 2,Student É,,,,20,\n";
    let (sheet, archive) =
        (scratch.write("sheet.csv", [HEADER, rows].concat()), scratch.path("back.zip"));
    let ran = fill(&scratch.path("all"), &sheet, &["--feedback", &archive, "--out-of", "10"]);
    let rows: Vec<&str> = ran.out.lines().collect();
    assert_eq!(rows[1], "Participant 1,Student A,,,3.00,20,\"Well done, \"\"A\"\"\"");
    assert!(rows[2].contains("(found &lt;b&gt;&#233;.pdf)"), "{ran:#?}");
    assert!(ran.err.contains("`Student A` already has a comment, which is kept"));
    let files = unzipped(&archive);
    assert!(files[0].1.ends_with("score: 1.5/10\n"), "{files:?}");
    // Moodle reads the number after the first underscore.
    assert!(files[1].0.starts_with("Student É_2_assignsubmission_file/"));
}

#[test]
#[ignore = "builds submissions"]
fn everyone_who_handed_something_in_has_a_row_under_their_own_name() {
    let marks = |name: &str| columns(&grade(&sample(name), &["--csv", "-"]), &[0, 1]);
    let students =
        ["Élève É (11)", "Élève É (12)", "Participant", "Student G", "Student H", "Student O"];
    // The last is in an archive that we cannot open, which is no fault of theirs.
    let scores = students.map(|student| format!("{student}=0"));
    assert_eq!(marks("accents.zip"), [&scores[..], &["Team 1-Student F=".into()]].concat());
    assert_eq!(marks("one-bad-name.zip"), ["Student A=6", "Student B=0"]);
    assert_eq!(
        marks("vpl-download.zip"),
        ["A Student 5 sa=6", "B Student 6 sb=6", "C Backslash 7 sc=6"]
    );
}

#[test]
#[ignore = "builds submissions"]
fn a_bad_entry_costs_only_its_student_and_vpls_last_version_counts() {
    let (scratch, right) = (Scratch::new(), right());
    let mut class = zipped(&[
        ("a/2026-10-05-09-00-00/sudoku.rs", &right),
        ("a/2026-10-05-10-00-00/notes.pdf", b""),
        ("b/2026-10-05-10-00-00/sudoku.rs", b"spoilt"),
        ("c/2026-10-05-10-00-00/../../../../outside.rs", &right),
        ("d/2026-10-05-10-00-00/sudoku.rs", &vec![b' '; 2 << 20]),
    ]);
    let at = class.windows(6).position(|word| word == b"spoilt").unwrap();
    class[at] = b'S';
    let ran = grade(&scratch.write("class.zip", class), &["--csv", "-"]);
    assert_eq!(columns(&ran, &[0, 1]), ["a=0", "b=0", "c=6", "d=0"]);
    assert!(ran.out.contains("sudoku.rs: it is damaged") && ran.out.contains("limit of 1 MB"));
}

#[test]
#[cfg(unix)]
#[ignore = "builds submissions"]
fn a_fault_of_the_machine_is_nobodys_zero() {
    use std::process::Command;

    use crate::common::{binary, finish};

    let scratch = Scratch::new();
    scratch.write("all/Student A_1_assignsubmission_file/sudoku.rs", right());
    scratch.write("all/Student B_2_assignsubmission_file/tp.tgz", "");
    let path = crate::platforms::with_programs(
        &scratch,
        &[("tar", "echo 'tar: a: No space left on device' >&2; exit 2")],
    );
    let grade = |flags: &[&str]| {
        let mut command = Command::new(binary("workbook"));
        command.args(["grade", "all", "--chapters", "sudoku"]).args(flags);
        finish(command.current_dir(&scratch.0).env("PATH", &path), b"")
    };
    let ran = grade(&["--csv", "-", "--reports", "reports"]);
    ran.assert_refused(&["held, with no score: `Student B`"]);
    assert!(ran.out.contains("\nStudent A,6,40,") && ran.out.contains("\nStudent B,,40,,,,,,,"));
    let report = fs::read_to_string(scratch.path("reports/Student B.txt")).unwrap();
    assert!(report.contains("no score yet, which is not a 0") && !report.contains("score: "));
    let sheet = [HEADER, "Participant 2,Student B,,,,20,\n"].concat();
    scratch.write("sheet.csv", &sheet);
    assert_eq!(
        grade(&["--moodle", "sheet.csv", "--csv", "-", "--feedback", "back.zip"]).out,
        sheet
    );
}
