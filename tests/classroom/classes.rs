//! Marking knows what was set, whose work a folder is and which version counts; or it says so.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::Command;

use crate::common::{Ran, Scratch, binary, data, files_under, finish, run};
use crate::desk::{COURSE, Desk};
use crate::moodle::{right, zipped};
use crate::wrapping;

/// Runs `workbook grade` in `folder`, and has it print its CSV. `arguments` are cut at each `|`.
pub fn grade(folder: &Path, arguments: &str) -> Ran {
    let mut command = Command::new(binary("workbook"));
    command.arg("grade").args(arguments.split('|')).args(["--csv", "-"]);
    finish(command.current_dir(folder).env("PWD", folder), b"")
}

/// Each row's score, by its name.
pub fn scores(ran: &Ran) -> BTreeMap<&str, &str> {
    let cells = ran.out.lines().skip(1).map(|row| row.split(',').collect::<Vec<_>>());
    cells.map(|cells| (cells[0], cells[1])).collect()
}

/// A copy of the sample classes, which are model-written.
pub fn samples() -> Scratch {
    let (scratch, root) = (Scratch::new(), data("classes"));
    for file in files_under(Path::new(&root)) {
        // Cargo would leave a folder that holds a manifest out of our package.
        let name =
            file.strip_prefix(&root).unwrap().to_str().unwrap().replace(".toml.txt", ".toml");
        scratch.write(&name, fs::read(&file).unwrap());
    }
    scratch
}

#[test]
#[ignore = "builds submissions"]
fn each_sample_class_gets_its_scores_or_none() {
    let scratch = samples();
    let expected = fs::read_to_string(scratch.path("EXPECTED.txt")).unwrap();
    for row in expected.lines().skip(1) {
        let [folder, arguments, right, stop] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let arguments = arguments.replace(' ', "|").replace("\"Student|A\"", "Student A");
        let ran = grade(&scratch.0.join(folder), &arguments);
        if ran.code == 2 && stop == "or stop" {
            assert!(
                scores(&ran).values().all(|it| it.is_empty()) && ran.out.contains("held: "),
                "{ran:#?}"
            );
            continue;
        }
        let right: BTreeMap<_, _> = right.split(';').filter_map(|it| it.split_once('=')).collect();
        let right =
            right.into_iter().map(|(name, score)| (name, score.split(" or ").next().unwrap()));
        assert_eq!((ran.code, scores(&ran)), (0, right.collect()), "{folder}: {ran:#?}");
    }

    // Each of those that stop goes on when the teacher does what its note says.
    scratch.write("versions.csv", "student,version\nStudent A,final\nStudent B,tp-backtracking/\n");
    for (arguments, right) in [
        ("old-wins/class|--adjust|versions.csv", "40 40"),
        ("sections/class|--roster|paper-only/roster.csv", "40 32 0 40"),
        ("class-and-pdf/download/class", "40 32 0"),
    ] {
        let ran = grade(&scratch.0, &format!("{arguments}|--chapters|1"));
        assert_eq!(
            (ran.code, Vec::from_iter(scores(&ran).into_values()).join(" ")),
            (0, right.into())
        );
    }
}

#[test]
#[ignore = "builds submissions"]
fn wrapped_work_gets_its_own_mark_or_a_held_row() {
    for seed in 0..std::env::var("ROUNDS").map_or(4, |rounds| rounds.parse().unwrap()) {
        let (class, scratch) = (wrapping::class(&COURSE, 1000 + seed), Scratch::new());
        class.files.iter().for_each(|(name, bytes)| _ = scratch.write(name, bytes));
        let roster = if class.has_roster { "|--roster|roster.csv" } else { "" };
        let ran = grade(&scratch.0, &format!("{}|--chapters|1{roster}", class.path));
        let mut scores = scores(&ran);
        assert_eq!(ran.code == 2, scores.values().any(|score| score.is_empty()), "{ran:#?}");
        for student in &class.students {
            match scores.remove(&student.name[..]).unwrap_or("") {
                "" => assert!(student.is_ambiguous || class.is_ambiguous, "{ran:#?}"),
                score => {
                    assert!(score == student.score.to_string() && !student.is_ambiguous, "{ran:#?}")
                }
            }
        }
        assert!(scores.values().all(|score| score.is_empty()), "{ran:#?}");
    }
}

#[test]
fn marking_stops_when_it_does_not_know_what_was_set() {
    let scratch = Scratch::new();
    let refused = |arguments: &str, words: &[&str]| {
        let ran = grade(&scratch.0, arguments);
        ran.assert_refused(words);
        assert_eq!(ran.out, "");
    };
    scratch.write("loose/a/sudoku.rs", right());
    refused("loose", &["nothing here says what was set", "--chapters"]);
    Desk::new(&scratch, "mixed/a", "1");
    Desk::new(&scratch, "mixed/b", "1,2");
    refused("mixed", &["`a` has sudoku", "`b` has queens,sudoku"]);

    // A lesson tells what the teacher gave, even if nothing else of its copy is handed in.
    for (name, line) in [("given", "give suivant"), ("priced", "points 1.3 20")] {
        scratch.write(&format!("{name}/course.txt"), format!("chapters sudoku\n{line}\n"));
        let copy = scratch.path(&format!("{name}-copy"));
        assert_eq!(run("workbook", &["new", &copy, "--course", &scratch.path(name)]).code, 0);
        scratch.write(
            &format!("{name}-class/a.rs"),
            fs::read(format!("{copy}/src/tp/sudoku.rs")).unwrap(),
        );
        refused(&format!("{name}-class"), &[line, "--course"]);
        refused(&format!("{name}-class|--chapters|1"), &[line, "--course"]);
    }
}

#[test]
#[ignore = "builds submissions"]
fn a_chapter_that_a_student_added_is_not_marked() {
    let scratch = Scratch::new();
    Desk::new(&scratch, "class/a", "first,sudoku");
    let keen = Desk::new(&scratch, "class/b", "first,sudoku");
    assert_eq!(keen.workbook(&["add", "queens"]).code, 0);
    keen.solve_the_rest();
    let ran = grade(&scratch.0, "class|--out-of|20");
    assert_eq!(scores(&ran), [("a", "0"), ("b", "20")].into(), "{ran:#?}");
    assert!(ran.code == 0 && ran.err.contains("chapter queens is answered in 1 of 2"));
}

#[test]
fn a_latecomer_never_gets_a_namesakes_adjustment() {
    let scratch = samples();
    let folder = scratch.0.join("late-namesake");
    let late = "late|--chapters|1|--adjust|adjust.csv";
    grade(&folder, &format!("{late}|--moodle|sheet.csv"))
        .assert_refused(&["line 2", "`Student A (11)`"]);
    grade(&folder, &format!("{late}|--roster|sheet.csv"))
        .assert_refused(&["line 2", "`Student A (11)`"]);
    grade(&folder, late).assert_refused(&["line 2", "namesake", "`Student A (12)`"]);
}

#[test]
#[ignore = "builds submissions"]
fn the_teacher_has_the_last_word_on_questions_bonuses_drafts_and_the_absent() {
    let scratch = Scratch::new();
    scratch.write("course/course.txt", "chapters sudoku\nquestion report 10\n");
    for name in ["Student A_1", "Student B_2", "Student C_3"] {
        scratch.write(&format!("all/{name}_assignsubmission_file/sudoku.rs"), right());
    }
    let rows = [
        "A,Submitted for grading - 2 days late",
        "B,Draft (not submitted)",
        "C,Submitted",
        "D,No submission",
    ];
    let rows = (1..).zip(rows).map(|(id, row)| format!("Participant {id},Student {row},,50\n"));
    scratch.write(
        "sheet.csv",
        format!("Identifier,Full name,Status,Grade,Maximum grade\n{}", String::from_iter(rows)),
    );
    let mark = |adjustments: &str| {
        scratch.write("adjust.csv", format!("student;step;points;bonus;version\n{adjustments}"));
        grade(&scratch.0, "all|--course|course|--roster|sheet.csv|--adjust|adjust.csv")
    };
    let first = mark("1;report;7;;\nStudent A;;;-2,5;\nStudent D;suivant;3;;\n");
    assert_eq!(
        (first.code, Vec::from_iter(scores(&first).into_values())),
        (2, vec!["10.5", "", "", ""])
    );
    for words in [
        "\nStudent A,10.5,50,6,",
        ",late; adjusted: Q1 report",
        "it is a draft",
        "`report` is for you",
    ] {
        assert!(
            first.out.contains(words) || first.out.contains(&words.replace(",late", "\"late")),
            "{words}: {first:#?}"
        );
    }
    let second = mark("1;report;7;;\nStudent B;report;0;+1;draft\nStudent C;;48;5;\n");
    assert_eq!(
        (second.code, Vec::from_iter(scores(&second).into_values())),
        (0, vec!["13", "7", "50", ""])
    );

    scratch.write("roster.csv", "Nom;Id\nStudent A;1\nStudent B;2\n");
    let stranger = grade(&scratch.0, "all|--chapters|1|--roster|roster.csv");
    assert!(stranger.code == 2 && stranger.out.contains("\nStudent C,,40,"), "{stranger:#?}");
}

#[test]
#[ignore = "builds submissions"]
fn blackboards_last_attempt_counts_and_its_receipts_are_nobody() {
    let scratch = Scratch::new();
    let name = |login: &str, hour: u32| format!("all/TP_1_{login}_attempt_2026-10-05-{hour}-00-00");
    for (login, hour) in [("a_x", 10), ("a_x", 11), ("b_x", 10)] {
        scratch.write(&format!("{}.txt", name(login, hour)), "A receipt.");
        scratch.write(
            &format!("{}_tp.rs", name(login, hour)),
            if hour == 10 {
                right()
            } else {
                b"pub fn suivant(g: &Grille, i: usize, j: usize) -> Option<(usize, usize)> { None }"
                    .into()
            },
        );
    }
    assert_eq!(scores(&grade(&scratch.0, "all|--chapters|1")), [("a_x", "0"), ("b_x", "6")].into());
}

#[test]
#[cfg(unix)]
#[ignore = "builds submissions"]
fn a_link_that_fails_costs_no_point() {
    let scratch = samples();
    let cc = finish(Command::new("sh").args(["-c", "command -v cc"]), b"").out;
    let (count, mut outcomes) = (scratch.path("count"), Vec::new());
    for failing in 1..=4 {
        scratch.write("count", "");
        let script = format!(
            "echo >>'{count}'; [ $(wc -l <'{count}') != {failing} ] && exec {} \"$@\"",
            cc.trim()
        );
        let mut command = Command::new(binary("workbook"));
        command.args(["grade", "failed-link/class", "--chapters=1", "--csv=-", "--unconfined"]);
        let path = crate::platforms::with_programs(&scratch, &[("cc", &script)]);
        let ran = finish(command.current_dir(&scratch.0).env("PATH", path), b"");
        assert_eq!(ran.err.matches("runs unconfined").count(), 1);
        outcomes.push((ran.code, scores(&ran).into_values().collect::<String>()));
    }
    assert!(
        outcomes.iter().all(|it| [(2, "".into()), (0, "28".into())].contains(it)),
        "{outcomes:?}"
    );
    assert_eq!((outcomes[1].0, outcomes[3].0), (2, 0));
}

#[test]
#[ignore = "builds submissions"]
fn an_unused_version_holds_its_row_only_if_it_passes_what_the_project_fails() {
    let scratch = Scratch::new();
    let (right, wrong) = ("!g.concat().contains(&0)", "g[0][0] != 0");
    for (name, own, unused, place) in [
        ("a", Some(wrong), right, "sudoku_final.rs"),
        ("b", None, right, "src/tp/sudoku (1).rs"),
        ("c", Some(right), wrong, "src_old/tp/sudoku.rs"),
        ("d", Some(wrong), "true", "final/sudoku.rs"),
        ("e", Some(wrong), right, "final version.txt"),
    ] {
        let desk = Desk::new(&scratch, &format!("class/{name}"), "sudoku");
        desk.write("valide", "true");
        let blank = desk.read("src/tp/sudoku.rs");
        let text = desk.write("estRemplie", unused).read("src/tp/sudoku.rs");
        scratch.write(&format!("class/{name}/{place}"), text);
        desk.edit("src/tp/sudoku.rs", |_| blank.clone());
        own.inspect(|body| _ = desk.write("estRemplie", body));
    }
    let ran = grade(&scratch.0, "class");
    assert_eq!(Vec::from_iter(scores(&ran).into_values()), ["", "", "4", "0", ""], "{ran:#?}");
    scratch.write("adjust.csv", "student,version\na,sudoku_final.rs\nb,src/tp/sudoku.rs\n");
    let ran = grade(&scratch.0, "class|--adjust|adjust.csv");
    assert_eq!(Vec::from_iter(scores(&ran).into_values()), ["4", "0", "4", "0", ""], "{ran:#?}");
}

#[test]
#[ignore = "builds submissions"]
fn a_loose_helper_is_built_without_the_file_that_declares_it() {
    let scratch = Scratch::new();
    for (name, root) in [("a", "super"), ("b", "crate::tp")] {
        let desk = Desk::new(&scratch, name, "sudoku");
        let lesson =
            desk.write("estRemplie", &format!("{root}::tools::full(g)")).read("src/tp/sudoku.rs");
        scratch.write(&format!("class/{name}/sudoku.rs"), lesson);
        let helper = "pub fn full(g: &[[u8; 9]; 9]) -> bool { !g.concat().contains(&0) }";
        scratch.write(&format!("class/{name}/tools.rs"), helper);
    }
    let ran = grade(&scratch.0, "class");
    assert_eq!(Vec::from_iter(scores(&ran).into_values()), ["4", "4"], "{ran:#?}");
}

#[test]
#[ignore = "builds submissions"]
fn a_partner_in_a_readme_and_a_link_to_work_are_held() {
    let scratch = Scratch::new();
    scratch.write("roster.csv", "name\nStudent A\nStudent B\nStudent C\nStudent D\nStudent E\n");
    Desk::new(&scratch, "class/Student B", "sudoku");
    scratch.write("class/Student B/AUTHORS", "Done by Student B and Student C.");
    Desk::new(&scratch, "class/Student E", "sudoku");
    scratch.write("class/Student B/README.txt", "With Student E.");
    scratch.write("class/studentd_3108_link.html", "<a href=\"https://example.org\">");
    scratch.write("adjust.csv", "student,version\nStudent C,src\n");
    let ran = grade(&scratch.0, "class|--roster|roster.csv|--adjust|adjust.csv");
    let notes = ["nothing was handed in", "", "Student C` (Student B)", "it is a link"];
    assert!(ran.out.lines().skip(1).zip(notes).all(|(row, it)| row.contains(it)), "{ran:#?}");
    assert_eq!(Vec::from_iter(scores(&ran).into_values()), ["", "0", "", "", ""], "{ran:#?}");
}

#[test]
#[cfg(unix)]
#[ignore = "builds submissions"]
fn a_link_in_an_archive_leads_to_nobodys_work() {
    let scratch = Scratch::new();
    scratch.write("roster.csv", "name\nStudent A\nStudent B\n");
    scratch.write("private/sudoku.rs", right());
    scratch.write("late/Student A/sudoku.rs", right());
    std::os::unix::fs::symlink(scratch.path("private"), scratch.path("late/Student B")).unwrap();
    let mut tar = Command::new("tar");
    assert_eq!(finish(tar.args(["cf", "late.tar", "late"]).current_dir(&scratch.0), b"").code, 0);
    for (class, linked) in [("late", "6"), ("late.tar", "0")] {
        let ran = grade(&scratch.0, &format!("{class}|--chapters|1|--roster|roster.csv"));
        assert_eq!(Vec::from_iter(scores(&ran).into_values()), ["6", linked], "{ran:#?}");
    }
}

#[test]
#[ignore = "builds submissions"]
fn a_roster_finds_its_students_in_any_folder_and_holds_what_it_cannot_tell() {
    let scratch = Scratch::new();
    let other = String::from_utf8(right()).unwrap().replacen('{', "{ let _unused = 0;", 1);
    scratch.write("roster.csv", "id,name\n1,Student A\n2,Student B\n3,Student C\n4,Student D\n");
    // The groups have the numbers of two students.
    scratch.write("all/1/Student B/sudoku.rs", right());
    scratch.write("all/2/Student C/sudoku.rs", right());
    scratch.write("all/late/Student C/sudoku.rs", other.replace("-> Option<", "->  Option<"));
    scratch.write("all/late/Student D/sudoku.txt", right());
    let first = grade(&scratch.0, "all|--chapters|1|--roster|roster.csv");
    let held = vec!["", "6", "", ""];
    assert_eq!((first.code, Vec::from_iter(scores(&first).into_values())), (2, held), "{first:#?}");
    assert!(first.out.contains("two versions") && first.out.contains("give it its extension"));

    scratch.write("adjust.csv", "student,version\nStudent C,late\n");
    let second = grade(&scratch.0, "all|--chapters|1|--roster|roster.csv|--adjust|adjust.csv");
    assert_eq!(scores(&second)["Student C"], "6");

    scratch.write("all/more/tp1_StudentB_v2.rs", right());
    let third = grade(&scratch.0, "all|--chapters|1|--roster|roster.csv");
    assert!(
        scores(&third)["Student B"].is_empty() && third.out.contains("is in `tp1_StudentB_v2.rs`")
    );

    // Namesakes each have a row, and an archive inside a project may be its later version.
    scratch.write("twins.csv", "id,name\n1,Student A\n2,Student A\n3,Student B\n");
    scratch.write("twins/Student A/sudoku.rs", right());
    scratch.write("twins/Student B/Cargo.toml", "");
    scratch.write("twins/Student B/src/tp/sudoku.rs", other);
    let packed = zipped(&[("Cargo.toml", b""), ("src/tp/sudoku.rs", &right())]);
    scratch.write("twins/Student B/final.zip", packed);
    let twins = grade(&scratch.0, "twins|--chapters|1|--roster|twins.csv");
    let rows = ["Student A", "Student A (1)", "Student A (2)", "Student B"];
    assert_eq!(scores(&twins), rows.map(|name| (name, "")).into());
}
