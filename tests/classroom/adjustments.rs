//! The teacher's last word, and what students get back.

use std::fs;

use crate::common::{Ran, Scratch, run};
use crate::moodle::{right, unzipped};

const HEADER: &str = "student,step,points,comment\n";

/// Students A and É have `suivant` right, which earns 6 of 40. B handed in no Rust.
fn class() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("all/Student A_1_assignsubmission_file/sudoku.rs", right());
    scratch.write("all/Student B_2_assignsubmission_file/tp.pdf", "");
    scratch.write("all/Student É_3_assignsubmission_file/sudoku.rs", right());
    scratch
}

fn grade(scratch: &Scratch, path: &str, adjustments: &str, flags: &[&str]) -> Ran {
    let (path, file) = (scratch.path(path), scratch.write("all/adjust.csv", adjustments));
    run("workbook", &[&["grade", &path, "--chapters", "1", "--adjust", &file], flags].concat())
}

#[test]
#[ignore = "builds submissions"]
fn an_adjustment_reaches_every_output_and_holds_when_a_latecomer_is_added() {
    let scratch = class();
    let rows = "1,valide,2.5,\"Nearly, <b>well</b> done.\"\n\
                student a (1),1.1,,Clear.\n\
                Student B,,3.0E+01,Marked on paper.\n\
                Student E (3),\"1,1\",0,\n";
    let adjustments = [HEADER, rows].concat();
    let [reports, page, archive] = ["reports", "class.html", "back.zip"].map(|it| scratch.path(it));
    let flags = ["--csv", "-", "--out-of", "20", "--reports", &reports, "--html", &page];
    let ran = grade(&scratch, "all", &adjustments, &flags);
    assert_eq!(
        ran.out.lines().skip(1).collect::<Vec<_>>(),
        [
            "Student A,4.25,20,3,0,1.25,0,0,0,adjusted: 1.3 valide",
            "Student B,15,20,0,0,0,0,0,0,\"not marked: it has no Rust file (found tp.pdf); adjusted: the score\"",
            "Student É,0,20,0,0,0,0,0,0,adjusted: 1.1 suivant",
        ]
    );
    let report = fs::read_to_string(scratch.path("reports/Student A.txt")).unwrap();
    for words in [
        "passed    3/3\n        Teacher: Clear.\n      | pub fn suivant(",
        "1.25/4\n        The teacher set these points.\n        Teacher: Nearly, <b>well</b> done.\n",
        "\nscore: 4.25/20\n",
    ] {
        assert!(report.contains(words), "{report}");
    }
    assert!(fs::read_to_string(page).unwrap().contains("Nearly, &lt;b&gt;well&lt;/b&gt; done."));

    // The latecomer is a namesake, so the outputs now call the first one `Student É (3)`.
    scratch.write("all/Student É_4_assignsubmission_file/sudoku.rs", right());
    let rows: String = (1..=4).map(|number| format!("Participant {number},,100\n")).collect();
    let sheet = scratch.write("sheet.csv", format!("Identifier,Grade,Maximum grade\n{rows}"));
    let flags = ["--moodle", &sheet, "--csv", "-", "--feedback", &archive];
    let ran = grade(&scratch, "all", &adjustments, &flags);
    let grades: Vec<_> = ran.out.lines().skip(1).filter_map(|row| row.split(',').nth(1)).collect();
    assert_eq!(grades, ["21.25", "75.00", "0.00001", "15.00"], "{ran:#?}");
    let files = unzipped(&archive);
    assert!(files[0].1.contains("| pub fn suivant(") && files[1].1.contains("Marked on paper."));

    let flags = ["--gradescope", "-", "--out-of", "20"];
    let alone = grade(&scratch, "all/Student A_1_assignsubmission_file", &adjustments, &flags);
    assert!(alone.out.contains("\"score\": 4.25,") && alone.out.contains("Teacher: Clear."));
    assert!(alone.out.contains("\"score\": 1.25, \"max_score\": 4,"), "{alone:#?}");
    assert!(alone.err.contains("line 4 is not used: no submission is named `Student B`"));
}

#[test]
#[ignore = "builds a submission"]
fn a_comment_comes_through_as_a_spreadsheet_saved_it() {
    let scratch = class();
    let rows = b"1;valide;4;\"2\"\nStudent A (1);;;Revois l\x92appel, le c\x9cur, \xe0 10 \x80\n";
    let (path, file) =
        (scratch.path("all/Student A_1_assignsubmission_file"), scratch.write("adjust.csv", rows));
    let ran = run("workbook", &["grade", &path, "--chapters", "1", "--adjust", &file]);
    assert!(ran.out.contains("Revois l’appel, le cœur, à 10 €"), "{ran:#?}");
    assert!(ran.out.ends_with("score: 10/40\n"), "{ran:#?}");
}

#[test]
#[ignore = "takes seconds unoptimised"]
fn a_slip_in_the_adjustments_is_refused_with_its_line() {
    let scratch = class();
    scratch.write("all/Student B_5_assignsubmission_file/tp.pdf", "");
    for (row, words) in [
        ("Studnet A,1.1,1,", "did you mean `Student A`?"),
        ("Student B,1.1,1,", "could be `Student B (2)` or `Student B (5)`"),
        ("Student A,valid,1,", "did you mean `valide`?"),
        ("Student A,2.1,1,", "no step that is being marked is named `2.1`"),
        ("Student A,1.2,5,", "from 0 to 4, not `5`"),
        ("Student A,1.2,-1,", "not `-1`"),
        ("Student A,,+2,", "write the total"),
        ("Student A,1.2,1E+01,", "from 0 to 4"),
        ("Student A,1.2,NaN,", "not `NaN`"),
        ("Student A,,41,", "from 0 to 40"),
        ("Student A,1.2,2,5", "put quotes"),
        ("Student A,1.2,2,Good, but late", "put quotes"),
        ("Student A,1.2,,", "neither points nor a comment"),
        ("Student A,1.1 suivant,2,", "line 2 already sets these points"),
    ] {
        grade(&scratch, "all", &format!("{HEADER}Student A,1.1,1,\n{row}\n"), &[])
            .assert_refused(&["adjust.csv: line 3", words]);
    }
    grade(&scratch, "all", "Student A;1.1;7;No header\n", &[]).assert_refused(&["line 1", "`7`"]);
    grade(&scratch, "all", &format!("My class\nStudent A,,30,Sorted\n{HEADER}"), &[])
        .assert_refused(&["line 2", "above the header"]);
    grade(&scratch, "all", "name,mark\n", &[]).assert_refused(&["student,step,points,comment"]);
    let file = scratch.path("all/adjust.csv");
    grade(&scratch, "all", HEADER, &["--csv", &file, "--force"]).assert_refused(&["same file"]);
}

#[test]
#[ignore = "builds a submission"]
fn only_the_teachers_page_tells_the_input_of_a_hidden_step() {
    let scratch = Scratch::new();
    let [course, reports, page, archive, sheet] =
        ["course", "reports", "class.html", "back.zip", "filled.csv"].map(|it| scratch.path(it));
    assert_eq!(run("workbook", &["course", &course]).code, 0);
    // On a sum that has no solution, which only the hidden step tries, this tells its input.
    let solution = fs::read_to_string(scratch.path("course/cryptarithm/solution.rs")).unwrap();
    let (before, after) = solution.split_once("pub fn solve(").unwrap();
    let (signature, body) = after.split_once("{\n").unwrap();
    let names: Vec<&str> = signature.split(", ").filter_map(|it| it.split(':').next()).collect();
    let (first, sum) = (names[0], names[2]);
    let leak = format!(
        "if {first} == {sum} {{ println!(\"{{}}\", include_str!(\"word.txt\")); panic!(\"{{}}\", {first}); }}"
    );
    let work = "Student A_1_assignsubmission_file";
    let text = format!("{before}pub fn solve({signature}{{\n{leak}\n{body}");
    scratch.write(&format!("{work}/src/cryptarithm.rs"), text);
    scratch.write(&format!("{work}/src/word.txt"), "TELLTALE");
    let worksheet = "Identifier,Grade,Maximum grade,Feedback comments\nParticipant 1,,20,\n";
    let flags = [
        ["grade", &scratch.path(work)],
        ["--course", &course],
        ["--chapters", "cryptarithm"],
        ["--gradescope", "-"],
        ["--reports", &reports],
        ["--html", &page],
        ["--feedback", &archive],
        ["--moodle", &scratch.write("sheet.csv", worksheet)],
        ["--csv", &sheet],
    ];
    let ran = run("workbook", flags.as_flattened());

    let read = |path: &str| fs::read_to_string(path).unwrap();
    assert!(read(&page).contains("TELLTALE") && read(&page).contains("solve(&quot;"), "{ran:#?}");
    let report = read(&format!("{reports}/Student A.txt"));
    for theirs in [ran.out, ran.err, report, read(&sheet), unzipped(&archive).remove(0).1] {
        assert!(
            theirs.contains("This step is hidden") && theirs.contains("score: 14/20"),
            "{theirs}"
        );
        assert!(
            ["TELLTALE", "solve(\"", "solve(\\\"", "solve(&quot;"]
                .iter()
                .all(|it| !theirs.contains(it))
        );
    }
}
