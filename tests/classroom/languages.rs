//! A French student, and a teacher who marks copies in two languages.

use std::fs;

use crate::common::{Ran, Scratch, run};
use crate::course::Language;
use crate::desk::{COURSE, Desk, verdict};

/// It gives the cell itself, if that is empty.
const WRONG_SUIVANT: &str = "(9 * i + j..81).map(|k| (k / 9, k % 9)).find(|&(i, j)| g[i][j] == 0)";
const ADVICE: &str = "la réponse doit être strictement après (i, j), jamais (i, j) elle-même";

fn french_copy(scratch: &Scratch, name: &str, chapters: &str) -> Desk {
    let made = run("workbook", &["new", &scratch.path(name), "--chapters", chapters, "--lang=fr"]);
    says(&made, "Votre dossier de travail est");
    Desk { root: scratch.path(name).into() }
}

#[track_caller]
fn says(ran: &Ran, words: &str) {
    assert!(ran.out.contains(words) || ran.err.contains(words), "no {words:?} in {ran:#?}");
}

/// Fills each blank of a French copy with what `answer` makes of its function and our solution.
fn fill(desk: &Desk, answer: impl Fn(&str, String) -> String) {
    let course = COURSE.clone().in_language(Language::named("fr").unwrap()).unwrap();
    for exercise in course.exercises().filter(|it| desk.root.join(&it.place).exists()) {
        let body = answer(exercise.name(), exercise.whole_answer());
        desk.edit(&exercise.place, |text| text.replace(&exercise.todo(), &body));
    }
}

#[test]
fn a_copy_remembers_its_language() {
    let scratch = Scratch::new();
    let desk = french_copy(&scratch, "copie", "sudoku");
    assert!(desk.read("src/tp/sudoku.rs").contains("todo!(\"suivant: renvoyez la première case"));
    assert!(desk.read("exercises.md").contains("## Chapitre 1"));
    assert!(desk.read("Cargo.toml").contains("# Ce projet reste autonome"));
    says(&desk.workbook(&["hint", "1.1"]), "Indice 1 sur");
    says(&desk.workbook(&["pack", "nowhere/tp.zip"]), "son dossier n'existe pas");
    says(&desk.workbook(&["reset", "1.1"]), "`suivant` est encore à compléter");
    says(&desk.workbook(&["solution", "1.1"]), "Dans l'ordre de lecture");
    says(&desk.workbook(&["--help"]), "montre le corrigé");
    says(&desk.workbook(&["add", "chess"]), "Le chapitre 3 est ajouté");
    assert!(desk.read("src/chess/rules.rs").contains("/// Dit si un fou"));
    says(&desk.workbook(&["new", &scratch.path("other")]), "Your copy is in");
}

#[test]
fn a_course_may_set_the_language_and_the_flag_has_the_last_word() {
    let scratch = Scratch::new();
    let (course, book) = (scratch.path("course"), scratch.path("book.html"));
    assert_eq!(run("workbook", &["course", &course]).code, 0);
    let set = |line: &str| {
        let settings = format!("chapters sudoku cryptarithm\n{line}\n");
        fs::write(scratch.path("course/course.txt"), settings).unwrap();
    };
    let book_with = |flags: &[&str]| {
        let ran =
            run("workbook", &[&["book", &book, "--force", "--course", &course], flags].concat());
        assert_eq!(ran.code, 0, "{ran:#?}");
        fs::read_to_string(&book).unwrap()
    };
    set("language fr");
    let french = book_with(&[]);
    assert!(french.contains("Chapitre 1") && french.contains("Chapter 9"));
    assert!(french.contains("Impasse suivante"));
    assert!(!book_with(&["--lang", "en"]).contains("Chapitre"));
    set("language xx");
    let refused = run("workbook", &["new", &scratch.path("copy"), "--course", &course]);
    says(&refused, "line 2: no language is named");
}

#[test]
fn a_copy_without_hints_offers_none_in_either_language() {
    for language in ["en", "fr"] {
        let scratch = Scratch::new();
        scratch
            .write("course/course.txt", format!("chapters all\nhints off\nlanguage {language}\n"));
        run("workbook", &["new", &scratch.path("copy"), "--course", &scratch.path("course")]);
        let desk = Desk { root: scratch.path("copy").into() };
        for page in ["README.md", "exercises.md", "exercises.html"].map(|name| desk.read(name)) {
            assert!(page.contains("workbook reset"));
            assert!(!page.contains("workbook hint") && !page.contains("workbook solution"));
        }
    }
}

#[test]
#[ignore = "slow unless optimised"]
fn pistes_and_replays_take_the_flag() {
    let scratch = Scratch::new();
    let (english, french) = (run("pistes", &["--hint"]), run("pistes", &["--hint", "--lang=fr"]));
    says(&french, "Techniques de base");
    assert_eq!(english.out.lines().last(), french.out.lines().last());
    says(&run("pistes", &["--help", "--lang=fr"]), "n'explique que le prochain coup");
    says(&run("pistes", &["--steps", "--hint", "--lang=fr"]), "on essaie");
    says(&run("pistes", &["--level", "--hint", "--lang=fr"]), "incompatible");
    let page = scratch.path("page.html");
    assert_eq!(run("queens", &["4", "--html", &page, "--lang", "fr"]).code, 0);
    assert!(fs::read_to_string(page).unwrap().contains("une reine en {square}"));
    assert_eq!(run("queens", &["4", "--lang", "fr"]).code, 2);
}

#[test]
#[ignore = "builds a copy"]
fn a_french_copy_of_every_chapter_builds_and_passes() {
    let scratch = Scratch::new();
    let desk = french_copy(&scratch, "copie", "all");
    fill(&desk, |_, ours| ours);
    let checked = desk.cargo(&["check", "--bins", "--tests"]);
    assert_eq!(checked.code, 0, "{checked:#?}");
    let ran = desk.cargo(&["test", "--test=steps"]);
    assert_eq!((ran.code, verdict(&ran, "suivant")), (0, "réussi"), "{ran:#?}");
}

#[test]
#[ignore = "builds copies"]
fn either_copy_is_marked_alike_in_either_language() {
    let scratch = Scratch::new();
    let french = french_copy(&scratch, "class/french", "sudoku");
    fill(&french, |name, ours| if name == "suivant" { WRONG_SUIVANT.into() } else { ours });
    Desk::new(&scratch, "class/english", "sudoku").write("suivant", WRONG_SUIVANT).solve_the_rest();
    let mark = |code: &str| {
        let (class, reports) = (scratch.path("class"), scratch.path(code));
        let flags = ["--chapters=sudoku", "--csv=-", "--lang", code, "--reports", &reports];
        run("workbook", &[&["grade", &class], &flags[..]].concat()).out
    };
    let marks = mark("en");
    let rows: Vec<&str> = marks.lines().skip(1).map(|row| row.split_once(',').unwrap().1).collect();
    assert!(rows.len() == 2 && rows[0] == rows[1], "{marks}");
    assert_eq!(marks, mark("fr"));
    assert!(fs::read_to_string(scratch.path("fr/english.txt")).unwrap().contains(ADVICE));
}
