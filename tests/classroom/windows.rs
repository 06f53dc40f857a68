//! A student's day on Windows, where processes, stacks and line endings all differ from Unix's.
//! `.ci/windows` runs this under Wine.
#![cfg(windows)]

use std::fs;

use crate::common::{Scratch, run};
use crate::desk::{Desk, exercise, verdict};

const SUDOKU: &str = "src/tp/sudoku.rs";

/// An endless loop that first starts a second process, as endless. That one keeps open
/// the file `held`, which Windows will not remove until it has ended.
const ENDLESS_FAMILY: &str = r#"
    use std::os::windows::fs::OpenOptionsExt;
    let held = std::fs::File::options().write(true).create(true).share_mode(0).open("held");
    std::process::Command::new("cmd").args(["/c", "for /l %i in (1,1,2000000000) do @rem"])
        .stdout(held.unwrap()).spawn().unwrap();
    loop {}"#;

#[test]
#[ignore = "builds a copy"]
fn every_kind_of_answer_gets_its_verdict_and_the_same_mark() {
    let scratch = Scratch::new();
    let desk = Desk::new(&scratch, "mon TP d'été", "sudoku,queens");
    let debug = "println!(\"debug é {i} {j}\"); eprintln!(\"debug too\");";
    desk.write("suivant", &format!("{debug}\n{}", exercise("suivant").answer));
    desk.write("afficheGrille", "println!(\"grille\")");
    desk.write("valide_reine", "loop { println!(\"score: 80/80\") }");
    desk.write("max_longueur", "1 + max_longueur(listes)");
    desk.write("print_liste", ENDLESS_FAMILY);
    // As an editor of Windows saves it.
    desk.solve_the_rest().edit(SUDOKU, |text| format!("\u{feff}{}", text.replace('\n', "\r\n")));

    let ran = desk.cargo(&["test"]);
    for (function, expected) in [
        ("suivant", "passed"),
        ("aux", "passed"),
        ("resout", "passed"),
        ("afficheGrille", "wrong"),
        ("valide_tour", "passed"),
        ("valide_reine", "too slow"),
        ("print_liste", "too slow"),
        ("max_longueur", "crashed"),
    ] {
        assert_eq!(verdict(&ran, function), expected, "{ran:#?}");
    }
    assert!(ran.code == 1 && !ran.out.contains("debug") && ran.out.is_ascii(), "{ran:#?}");
    fs::remove_file(desk.root.join("held")).expect("a process of `print_liste` still holds it");
    assert!(desk.cargo(&["test", "max_longueur"]).out.contains("stack overflow"));
    let printed = desk.cargo(&["test", "suivant", "--", "--nocapture"]).out;
    assert!(printed.contains("debug é 0 0\ndebug too\n"), "{printed}");

    // A student's own search, replayed.
    let replay = ["run", "--profile=test", "--bin", "sudoku", "--", "--html", "déjà vu.html"];
    assert!(desk.cargo(&replay).out.contains("No rule is broken"));
    assert!(desk.read("déjà vu.html").contains("</html>"));

    let hint = desk.workbook(&["hint"]);
    assert!(hint.out.starts_with("Step 1.6"), "{hint:#?}");

    assert_eq!(desk.workbook(&["pack", "../rendu été.zip"]).code, 0);
    let marked = desk.workbook(&["grade", "../rendu été.zip", "--chapters=sudoku", "--unconfined"]);
    assert!(marked.out.ends_with("score: 36/40\n"), "{marked:#?}");
}

#[test]
fn the_five_pieces_give_the_published_figures() {
    for (piece, solutions) in
        [("rooks", 40320), ("queens", 92), ("bishops", 256), ("kings", 281571), ("knights", 2)]
    {
        assert_eq!(run(piece, &["--count"]).figure("solutions"), solutions, "{piece}");
    }
}

/// Windows keeps the name `aux` for a device, whatever its extension.
#[test]
fn aux_has_its_hints_and_its_backup() {
    let scratch = Scratch::new();
    let desk = Desk::new(&scratch, "mon TP d'été", "sudoku");
    let blank = desk.read(SUDOKU).replace('\n', "\r\n");
    desk.write("aux", "false // à moi").edit(SUDOKU, |text| text.replace('\n', "\r\n"));
    let work = desk.read(SUDOKU);
    assert!(desk.workbook(&["hint", "aux"]).out.contains("Hint 1 of"));
    let ran = desk.workbook(&["reset", "aux"]);
    let (_, backup) = ran.out.trim_end().split_once("file is ").unwrap();
    assert_eq!((desk.read(SUDOKU), fs::read_to_string(backup).unwrap()), (blank, work));
}
