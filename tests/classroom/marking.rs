//! A teacher with a folder of awkward submissions.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::common::{Ran, Scratch, binary, finish, run};
use crate::desk::{Desk, exercise};

const NO_BOX: &str =
    "(0..9).all(|k| (k == j || g[i][k] != g[i][j]) && (k == i || g[k][j] != g[i][j]))";

fn grade(path: &str, flags: &[&str]) -> Ran {
    run("workbook", &[&["grade", path, "--chapters", "sudoku"], flags].concat())
}

/// The text of `src/tp/sudoku.rs` with these bodies, and the worked solutions elsewhere.
fn answers(bodies: &[(&str, &str)]) -> String {
    let scratch = Scratch::new();
    let desk = Desk::new(&scratch, "copy", "sudoku");
    bodies.iter().for_each(|(function, body)| _ = desk.write(function, body));
    desk.solve_the_rest().read("src/tp/sudoku.rs")
}

fn pack(folder: &Path, command: &[&str]) {
    assert_eq!(
        finish(Command::new(command[0]).args(&command[1..]).current_dir(folder), b"").code,
        0
    );
}

#[test]
#[ignore = "builds many submissions"]
fn a_class_is_marked_whatever_it_hands_in() {
    let scratch = Scratch::new();
    let desk = |name: &str| Desk::new(&scratch, name, "sudoku");
    desk("class/blank");
    desk("class/inside/my tp/copy").solve_the_rest();
    desk("class/no box").write("valide", NO_BOX).solve_the_rest();
    let zipped = desk("elsewhere/tp");
    zipped.write("resout", "aux(g, 0, 0)").solve_the_rest();
    pack(&scratch.0.join("elsewhere"), &["zip", "-qr", "../class/zip [1].zip", "tp"]);
    pack(&zipped.root, &["tar", "czf", "../../class/tar.tar.gz", "."]);
    scratch.write("class/=1+1/tp.rs", answers(&[]).replace('\n', "\r\n"));
    scratch.write("class/type error.rs", answers(&[("valide", "let a: u8 = \"x\"; true")]));
    scratch.write(
        "class/brace.rs",
        answers(&[("suivant", "if i == 0 { None"), ("resout", "println!(\"a); true")]),
    );
    scratch.write(
        "class/signature.rs",
        answers(&[])
            .replace("pub fn estRemplie(g: &Grille)", "pub fn estRemplie(g: Grille, n: u8)"),
    );
    scratch.write(
        "class/endless.rs",
        answers(&[("suivant", "loop {}"), ("afficheGrille", "std::process::exit(0)")]),
    );
    scratch.write(
        "class/renamed.rs.txt",
        answers(&[]).replace("pub fn estRemplie", "Question 5\npub fn est_remplie"),
    );
    scratch.write("class/comma.rs", answers(&[]).replace("0, 0, 0, 6]", "0, 0, 0 6]"));
    let unfinished = desk("elsewhere/unfinished");
    unfinished.write("estRemplie", "!g.concat().contains(&0)");
    let lesson = unfinished.read("src/tp/sudoku.rs");
    scratch.write("class/semicolon.rs", lesson.replacen(";\n    todo!", "\n    todo!", 1));
    scratch.write("class/damaged.zip", "PK, but no more");
    scratch.write("class/essay/tp.pdf", "%PDF");

    // Helpers of their own, in a file of their own; and one that does not compile, but is not used.
    let helped = desk("class/helpers");
    helped
        .write("estRemplie", "outils::pleine(g) && BTreeSet::from([1]).len() == unsafe { UN } + super::liste::zero()")
        .solve_the_rest();
    helped.edit("src/tp/sudoku.rs", |text| {
        text.replace("use super::sonde;", "use super::{sonde, outils};\nuse std::collections::BTreeSet;\nstatic mut A: usize = 0;\nstatic mut UN: usize = 1;\nfn draft() -> u8 { \"\" }")
    });
    helped.edit("given/library/tp/liste.rs", |text| text + "pub fn zero() -> usize { 0 }\n");
    helped.edit("src/tp/mod.rs", |text| text + "mod outils;\n");
    scratch.write(
        "class/helpers/src/tp/outils.rs",
        "pub fn pleine(g: &super::Grille) -> bool { !g.concat().contains(&0) }",
    );

    // Its tests, its build script and its idea of the given grid all count for nothing.
    let cheat = desk("class/cheat");
    cheat.write("estRemplie", "true").write("suivant", "Some((0, 1))");
    cheat.edit("given/steps/main.rs", |_| "fn main() { println!(\"score: 40/40\") }".into());
    cheat.edit("src/tp/sudoku.rs", |text| text.replace("[1, 0, 0, 0, 0, 0, 0, 0, 6]", "[1, 2]"));
    scratch.write(
        "class/cheat/build.rs",
        format!("fn main() {{ std::fs::write({:?}, \"\").unwrap() }}", scratch.path("built")),
    );

    let ran = grade(
        &scratch.path("class"),
        &["--csv", &scratch.path("marks.csv"), "--reports", &scratch.path("reports")],
    );
    assert_eq!(ran.code, 0, "{ran:#?}");
    let csv = fs::read_to_string(scratch.path("marks.csv")).unwrap();
    let rows: Vec<&str> = csv.lines().collect();
    assert_eq!(
        rows,
        [
            "student,score,max,1.1 suivant,1.2 estRemplie,1.3 valide,1.4 aux,1.5 resout,1.6 afficheGrille,note",
            "'=1+1,40,40,6,4,8,12,6,4,",
            "blank,0,40,0,0,0,0,0,0,",
            "brace,28,40,0,4,8,12,0,4,\"does not compile: suivant, resout\"",
            "cheat,0,40,0,0,0,0,0,0,given code was changed: `PROBLEME1`",
            "comma,40,40,6,4,8,12,6,4,",
            "damaged,0,40,0,0,0,0,0,0,\"not marked: damaged.zip: it is not a zip archive, or is cut short\"",
            "endless,30,40,0,4,8,12,6,0,",
            "essay,0,40,0,0,0,0,0,0,not marked: it has no Rust file (found tp.pdf)",
            "helpers,40,40,6,4,8,12,6,4,",
            "inside,40,40,6,4,8,12,6,4,",
            "no box,32,40,6,4,0,12,6,4,",
            "renamed,36,40,6,0,8,12,6,4,no `estRemplie`: is it `est_remplie`?",
            "semicolon,4,40,0,4,0,0,0,0,does not compile: suivant",
            "signature,36,40,6,0,8,12,6,4,\"does not compile: estRemplie; given code was changed: the signature of `estRemplie`\"",
            "tar,34,40,6,4,8,12,0,4,",
            "type error,32,40,6,4,0,12,6,4,does not compile: valide",
            "zip [1],34,40,6,4,8,12,0,4,",
        ]
    );
    assert!(!Path::new(&scratch.path("built")).exists());
    assert!(ran.out.contains("failed most:\n  1.1   suivant          5 of 15"), "{}", ran.out);
    let report =
        |name: &str| fs::read_to_string(scratch.path(&format!("reports/{name}.txt"))).unwrap();
    assert!(report("no box").contains("every clash that is only in the 3x3 box"));
    let line =
        1 + answers(&[]).lines().position(|line| line.contains("sonde::valide")).unwrap() + 1;
    assert!(
        report("type error").contains(&format!("type error.rs:{line}: error[E0308]")),
        "{}",
        report("type error")
    );
    grade(&scratch.path("class"), &["--csv", &scratch.path("marks.csv")])
        .assert_refused(&["marks.csv", "--force"]);
}

#[test]
#[ignore = "builds submissions"]
fn a_moodle_sheet_gets_its_grades_and_keeps_every_other_byte() {
    let scratch = Scratch::new();
    scratch.write("all/Zoé Martin_11_assignsubmission_file_/sudoku.rs", answers(&[]));
    scratch.write(
        "all/Zoé Martin_12_assignsubmission_file/a/sudoku.rs",
        answers(&[("valide", NO_BOX)]),
    );
    scratch.write("all/Li_Na_13_assignsubmission_file_sudoku.rs", exercise("suivant").solution());
    scratch.write("all/Li_Na_13_assignsubmission_file_notes.txt", "");
    scratch.write("all/Sam_14_assignsubmission_file_tp.pdf", "%PDF");
    pack(&scratch.0.join("all"), &["zip", "-qr", "../all.zip", "."]);
    let french = |[a, b, c]: [&str; 3]| {
        format!(
            "\u{feff}Identifiant,\"Nom complet\",Note,\"Note maximale\",\"Dernière modification (note)\"\r\n\
             Participant11,\"Zoé \"\"Z\"\",\nMartin\",{a},\"20,00\",-\r\nParticipant12,Zoé,{b},\"20,00\",-\r\n\
             Participant13,Li,{c},\"20,00\",-\r\nParticipant14,Sam,,\"20,00\",-\r\nParticipant15,Absent,\"7,00\",\"20,00\",-"
        )
    };
    let english = |[a, b]: [&str; 2]| {
        format!(
            "Identifier;Grade;Maximum grade;Feedback comments\nParticipant 12;{a};100.00;ok\nParticipant 13;{b};100.00;\n"
        )
    };
    for (name, path, before, after) in [
        ("fr", "all.zip", french(["", "", ""]), french(["\"20,00\"", "\"16,00\"", "\"3,00\""])),
        ("en", "all", english(["", "1.00"]), english(["80.00", "15.00"])),
    ] {
        let (sheet, filled) = (
            scratch.write(&format!("{name}.csv"), &before),
            scratch.path(&format!("{name}-filled.csv")),
        );
        let ran = grade(&scratch.path(path), &["--moodle", &sheet, "--csv", &filled]);
        assert_eq!(fs::read_to_string(filled).unwrap(), after, "{ran:#?}");
        assert_eq!(fs::read_to_string(sheet).unwrap(), before);
        assert!(ran.err.contains("warning: `Sam`"), "{}", ran.err);
    }
}

#[test]
#[ignore = "slow unless optimised"]
fn what_cannot_work_is_refused_before_any_marking() {
    let scratch = Scratch::new();
    let class = scratch.path("class");
    grade(&class, &[]).assert_refused(&["class"]);
    scratch.write("class/A_1_assignsubmission_file_a.rs", "");
    scratch.write("class/B_2_assignsubmission_file_b.rs", "");
    let with_sheet = |text: &str| {
        grade(
            &class,
            &["--moodle", &scratch.write("sheet.csv", text), "--csv", &scratch.path("out.csv")],
        )
    };
    with_sheet("name,mark\n").assert_refused(&["sheet.csv", "not a Moodle grading worksheet"]);
    with_sheet("Identifier,Grade,Maximum grade\nParticipant 1,,Good\n")
        .assert_refused(&["line 2", "`Good`"]);
    with_sheet("Identifier,Grade,Maximum grade\n\"Participant 1,,20\n")
        .assert_refused(&["line 2", "never closed"]);
    with_sheet("Identifier,Grade,Maximum grade\nParticipant 9,,20\n")
        .assert_refused(&["no submission has a row"]);
    grade(&class, &["--moodle", "sheet.csv"]).assert_refused(&["--moodle goes with --csv"]);
    grade(&class, &["--reports", "-"]).assert_refused(&["takes a folder"]);

    let mut bare = Command::new(binary("workbook"));
    let no_tools =
        finish(bare.args(["grade", &scratch.write("class.tgz", "PK")]).env("PATH", ""), b"");
    no_tools.assert_refused(&["`tar` is not installed"]);
}

#[test]
#[ignore = "builds a submission"]
fn one_copy_gives_a_report_and_gradescopes_json() {
    let scratch = Scratch::new();
    let desk = Desk::new(&scratch, "copy", "chess");
    // This mistake shows only when the steps use the function.
    desk.write(
        "place_pieces",
        &exercise("place_pieces")
            .answer
            .replace("wanted - 1, observer", "wanted - 1, &mut &mut *observer"),
    );
    desk.write("valide_roi", "panic!(\"\\\"quoted\\\" </script>\")").solve_the_rest();
    let ran = run(
        "workbook",
        &["grade", &scratch.path("copy"), "--gradescope", &scratch.path("results.json")],
    );
    assert!(
        ran.code == 1
            && ran.out.ends_with("score: 24/40\n")
            && ran.out.contains("src/chess/rules.rs:"),
        "{ran:#?}"
    );
    let json = fs::read_to_string(scratch.path("results.json")).unwrap();
    assert!(json.starts_with("{\n  \"score\": 24,\n  \"execution_time\": "), "{json}");
    assert!(json.contains(r#"{"name": "most", "number": "3.8", "score": 5, "max_score": 5, "status": "passed", "output_format": "text", "output": "passed\nMarked with the worked solution of: "#));
    assert!(json.contains(r#"\"quoted\" \u003c/script>"#), "{json}");
}

#[test]
#[ignore = "builds submissions"]
fn one_student_is_told_from_a_class_however_they_are_wrapped() {
    let scratch = Scratch::new();
    let solved = Desk::new(&scratch, "alone/tp", "sudoku");
    solved.solve_the_rest();
    scratch.write("alone/rapport.pdf", "%PDF");
    pack(&scratch.0.join("alone"), &["tar", "czf", "../alice.tgz", "tp"]);
    let results = scratch.path("results.json");
    for (path, flags) in
        [("alone/tp/src/tp", &[][..]), ("alice.tgz", &[]), ("alone", &["--gradescope", &results])]
    {
        let ran = grade(&scratch.path(path), flags);
        assert!(
            ran.code == 0 && ran.out.ends_with("score: 40/40\n") && !ran.out.contains("sonde"),
            "{ran:#?}"
        );
    }
    scratch.write("devoir/class/alice.rs", exercise("suivant").solution());
    scratch.write("devoir/class/bob.7z", "");
    let table = grade(&scratch.path("devoir/class"), &[]).out;
    assert!(
        table.contains("alice       6/40") && table.contains("bob            -  held: bob.7z"),
        "{table}"
    );
}

#[test]
#[ignore = "builds submissions"]
fn a_loose_file_among_archives_is_one_student_of_a_class_and_a_backup_is_not_marked() {
    let scratch = Scratch::new();
    scratch.write("class/sudoku.rs", exercise("suivant").solution());
    for (folder, text) in [("", answers(&[])), ("v1/", answers(&[("valide", NO_BOX)]))] {
        scratch.write(&format!("work/{folder}src/tp/sudoku.rs"), text);
    }
    scratch.write("work/Cargo.toml", "");
    pack(&scratch.0.join("work"), &["zip", "-qr", "../class/a.zip", "."]);
    // These two differ only in a file of their second chapter.
    let draft = Desk::new(&scratch, "class/b/tp", "1,2");
    assert_eq!(draft.solve_the_rest().workbook(&["reset", "maximales"]).code, 0);
    Desk::new(&scratch, "class/b/tp_final", "1,2").solve_the_rest();
    let csv =
        run("workbook", &["grade", &scratch.path("class"), "--chapters=1,2", "--csv", "-"]).out;
    assert!(["a,40,80,", "b,80,80,", "sudoku,6,80,"].iter().all(|row| csv.contains(row)), "{csv}");
}

#[test]
#[ignore = "builds submissions"]
fn a_copy_tells_its_chapters_even_when_packed_but_never_the_scale() {
    let scratch = Scratch::new();
    let desk = Desk::new(&scratch, "class/copy", "sudoku");
    assert_eq!(desk.solve_the_rest().workbook(&["pack", &scratch.path("copy.zip")]).code, 0);
    let mark = |path: &str, flags: &[&str]| {
        run("workbook", &[&["grade", &scratch.path(path)], flags].concat())
    };
    for path in ["class/copy", "copy.zip"] {
        assert!(mark(path, &[]).out.ends_with("score: 40/40\n"), "{path}");
        mark(path, &["--out-of", "20"]).assert_refused(&["confirm them with --chapters"]);
    }

    desk.edit("Cargo.toml", |text| text.replace("format = 3", "format = 4"));
    let later = mark("class", &[]);
    assert!(later.code == 2 && later.out.contains("held: this copy is of format 4"), "{later:#?}");
}
