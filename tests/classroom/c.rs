//! The handouts' own hand-ins, in C.
#![cfg(target_os = "linux")]

use std::fs;
use std::io::{BufReader, Read, Write};
use std::process::{Command, Stdio};

use crate::classes::{grade, scores};
use crate::common::{Ran, Scratch, binary, finish, run};

const SUDOKU: &str = include_str!("../../course/c/sudoku/TP21_ex1.c");
const QUEENS: &str = include_str!("../../course/c/queens/TP21_ex2.c");

/// A student: what they replace in the worked solution, their score out of 40, and words of their
/// report. `|` separates two replacements, and two words.
type Student = (&'static str, &'static str, &'static str, &'static str);

#[rustfmt::skip]
const ON_SUDOKU: &[Student] = &[
    ("void suivant|bool valide", "static void suivant|static inline bool valide", "40", ""),
    ("#include <stdbool.h>", "", "40", ""),
    ("    return 0;", "    int unused; assert(0); return 0;", "40", "warnings, which cost nothing|unused"),
    ("    return 0;", "    return nothing(;", "40", ""),
    ("    int x, y;\n    suivant(g, 0, -1", "    int x, y; puts(\"again\");\n    suivant(g, 0, -1", "40", ""),
    ("k > 9 * i + j", "k >= 9 * i + j && k >= 0", "34", "expected: (0, 2)|strictly after"),
    ("    *x = *y = -1;\n", "", "34", "set both|worked solution of: suivant"),
    ("int k = 80", "int k = 81", "34", "ex1.c:12|goes past the end"),
    ("grille[0][0] != 0 && ", "", "36", "anywhere but at (0, 0)"),
    ("count += grille[k][j] == grille[i][j];", "count += k == 0;", "32", "every clash that is only in the column"),
    ("int count = 0;", "int count = 0", "32", "does not compile: valide|ex1.c:31: error"),
    ("k < 9; k++) {", "k < 9; k++) { {", "32", "is not matched"),
    ("k < 9; k++) {", "k < 9;) { count = 0;", "32", "too slow"),
    ("bool valide(int grille[9][9], int i, int j)|if (valide(g", "bool est_valide(int grille[9][9], int i, int j)|if (valide(g", "32", "is it `est_valide`?"),
    ("            if (estRemplie(g)) return;\n", "", "22", "the grid is as it was"),
    ("digit <= 9", "digit < 9", "22", ""),
    ("        g[x][y] = digit;\n        if (valide(g, x, y)) {", "        {", "22", "stack overflow"),
    ("int x, y;\n    suivant(g, 0, -1", "int x, y; assert(g[0][0] == 0);\n    suivant(g, 0, -1", "22", "this assert fails"),
    ("\" 123456789\"", "\"0123456789\"", "36", "an empty cell must be a space"),
];

#[rustfmt::skip]
const ON_QUEENS: &[Student] = &[
    ("queue", "suite", "40", ""),
    ("return found ? found : liste_listes_intint_singleton(part);", "return k == 8 ? liste_listes_intint_singleton(part) : found;", "40", ""),
    ("liste_listes_intint* link = liste_listes_intint_singleton(lls1->tete);", "liste_listes_intint* link = lls1;", "40", ""),
    (
        "resout_tours(liste_intint* part)|resout_tours(empiler|!valide_tour|resout_reines",
        "resout_pieces(bool (*valide)(int, int, liste_intint*), liste_intint* part)|resout_pieces(valide, empiler|!valide|chercher",
        "40", "",
    ),
    ("resout_reines(liste_intint* part)|resout_reines(empiler", "resout_reines(int n, liste_intint* part)|resout_reines(n, empiler", "", "`resout_reines` is for you to mark"),
    ("for (; liste; liste = liste->queue) printf", "for (int k = 0; k < 8; k++) puts(\"Q.\"); if (0) printf", "", "`print_liste_intint` is for you"),
    (
        "    liste_intint* tete;\n    struct liste_listes_intint* queue;|(liste_listes_intint){liste, NULL}",
        "struct liste_listes_intint* queue;\nliste_intint* tete;|(liste_listes_intint){NULL, liste}",
        "", "its head, and then its tail",
    ),
    ("    free(liste);", "", "37", "ex2.c:45|it leaks memory"),
    ("if (liste) free_liste_intint(liste->queue);\n    free(liste);", "free(liste);\n    if (liste) free_liste_intint(liste->queue);", "37", "ex2.c:48|already freed"),
    ("    free_liste_intint(listelistes->tete);\n", "", "37", "it leaks memory"),
    ("liste_intint* link = malloc(sizeof *link);\n    *link = (liste_intint)", "liste_intint* link = malloc(sizeof link);\n    *link = (liste_intint)", "37", "ex2.c:41|what malloc gave"),
    ("*link = (liste_listes_intint){liste, NULL};", "link->tete = liste;", "38", "a pointer in it is not set"),
    ("return liste ? 1 + longueur_liste_intint(liste->queue) : 0;", "return liste->queue ? 1 + longueur_liste_intint(liste->queue) : 1;", "38", "ex2.c:34|NULL pointer"),
    ("if (!lls1) return lls2;", "if (!lls1) return NULL;", "36", ""),
    (" && dx != dy", "", "37", "diagonal"),
    ("int x = 0; x < 8", "int x = 1; x < 8", "35", "expected: 92"),
    ("first > rest ? first : rest", "first", "38", ""),
];

fn mark_with(cc: &str, scratch: &Scratch, arguments: &str) -> Ran {
    let mut command = Command::new(binary("workbook"));
    command.args(["grade", "--csv=-", "--reports=out", "--force"]).args(arguments.split(' '));
    finish(command.current_dir(&scratch.0).env("CC", cc), b"")
}

fn try_class(students: &[Student], text: &str, file: &str, chapter: &str) {
    let scratch = Scratch::new();
    for (number, (old, new, ..)) in students.iter().enumerate() {
        let edit = |text: String, (old, new): (&str, &str)| {
            assert!(text.contains(old), "{old}");
            text.replace(old, new)
        };
        scratch.write(
            &format!("class/{number:02}/{file}"),
            old.split('|').zip(new.split('|')).fold(text.into(), edit),
        );
    }
    let mut faults = Vec::new();
    for cc in ["gcc", "clang"] {
        let ran = mark_with(cc, &scratch, &format!("class --code=c --chapters={chapter}"));
        assert_eq!(scores(&ran).len(), students.len(), "{ran:#?}");
        for ((name, score), (old, _, right, words)) in scores(&ran).into_iter().zip(students) {
            let report = fs::read_to_string(scratch.path(&format!("out/{name}.txt"))).unwrap();
            // gcc and clang put a missing semicolon on different lines.
            let has = |words| {
                report.contains(words) || report.replace(":30: e", ":31: e").contains(words)
            };
            if score != *right
                || !words.split('|').all(has)
                || ["Sanitizer", "=====", "panick"].iter().any(|it| report.contains(it))
            {
                let lines = report
                    .lines()
                    .filter(|line| !line.starts_with("      |") && !line.contains(" passed "));
                faults.push(format!(
                    "{cc}, `{old}`: {words}\n{}",
                    lines.collect::<Vec<_>>().join("\n")
                ));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}

#[test]
#[ignore = "needs gcc and clang"]
fn each_mistake_in_exercise_1_costs_its_own_step() {
    try_class(ON_SUDOKU, SUDOKU, "mon ex1.c", "sudoku");
}

#[test]
#[ignore = "needs gcc and clang"]
fn each_mistake_in_exercise_2_costs_its_own_step() {
    try_class(ON_QUEENS, QUEENS, "TP21_ex2.c", "queens");
}

/// The project's search. `CHOICE` says which empty cell it fills next.
const SEARCH: &str = r#"#include <stdio.h>
#include "search.h"
static int found;
static int allowed(char* g, int k, char digit) {
    for (int o = 0; o < 81; o++)
        if (g[o] == digit && (o / 9 == k / 9 || o % 9 == k % 9 || (o / 27 == k / 27 && o % 9 / 3 == k % 9 / 3))) return 0;
    return 1;
}
void search(char* g) {
    int best = -1, fewest = 10;
    for (int k = 0; k < 81; k++) {
        int count = 0;
        for (char d = '1'; g[k] == '0' && d <= '9'; d++) count += allowed(g, k, d);
        if (g[k] == '0' && count < fewest) best = k, fewest = count;
    }
    if (best < 0 && found++) puts("");
    for (int i = 0; best < 0 && i < 9; i++) printf("%.9s\n", g + 9 * i);
    for (char d = '9'; best >= 0 && d >= '1'; d--)
        if (allowed(g, best, d)) g[best] = d, search(g), g[best] = '0';
}
"#;
const MAIN: &str = r#"#include <stdio.h>
#include "search.h"
int main(int count, char** words) {
    char g[82];
    FILE* file = fopen(words[count - 1], "r");
    for (int i = 0; i < 9; i++) fscanf(file, "%9s", g + 9 * i);
    search(g);
}
"#;

#[test]
#[ignore = "needs gcc and clang"]
fn the_project_is_judged_by_what_it_prints() {
    let scratch = Scratch::new();
    let students = [
        ("a", "", "", "40", "static int allowed"),
        ("b", "count < fewest", "best < 0", "30", "too slow"),
        ("c", "puts(\"\")", "puts(\"Solution:\")", "32", "a slip in the format"),
        ("d", "int best = -1,", "if (found) return; int best = -1,", "24", "a solution is missing"),
        ("e", "int count = 0;", "int count = 0", "0", "search.c:1"),
        ("f", "void search", "void cherche", "0", "undefined reference"),
    ];
    for (name, old, new, ..) in students {
        let search = SEARCH.replace(old, new);
        let files = [
            ("p/main.c", MAIN.as_bytes()),
            ("p/search.c", search.as_bytes()),
            ("p/search.h", b"void search(char*);\n"),
        ];
        scratch.write(&format!("class/{name}.zip"), crate::moodle::zipped(&files));
    }
    for cc in ["gcc", "clang"] {
        let ran = mark_with(cc, &scratch, "class --code=c --chapters=cover");
        for (name, _, _, score, words) in students {
            let report = fs::read_to_string(scratch.path(&format!("out/{name}.txt"))).unwrap();
            assert!(scores(&ran)[name] == score && report.contains(words), "{cc}: {report}");
        }
    }
}

#[test]
#[ignore = "needs gcc"]
fn c_is_confined_and_needs_its_flag_and_its_sanitizers() {
    let scratch = Scratch::new();
    let private = scratch.write("private.h", "TELLTALE");
    let reads = format!(
        "char word[9] = \"\"; FILE* file = fopen({private:?}, \"r+\"); if (file) fgets(word, 9, file); puts(word); int count = 9;"
    );
    scratch.write("class/a.c", SUDOKU.replace("int count = 0;", &reads));
    scratch
        .write("class/b.c", SUDOKU.replace("int count = 0;", &format!("\n#include {private:?}\n")));
    grade(&scratch.0, "class").assert_refused(&["--code c"]);
    let ran = mark_with("gcc", &scratch, "class --code=c --chapters=1 --html=page.html");
    assert_eq!(scores(&ran), [("a", "32"), ("b", "32")].into());
    assert!(!fs::read_to_string(scratch.path("page.html")).unwrap().contains("TELLTALE"));

    let without = "case \"$*\" in *fsanitize*) echo 'cannot find -lasan' >&2; exit 1;; esac";
    crate::platforms::with_programs(&scratch, &[("plain-cc", without)]);
    mark_with(&scratch.path("bin/plain-cc"), &scratch, "class --code=c --unconfined")
        .assert_refused(&["sanitizers"]);
}

#[test]
#[ignore = "needs gcc"]
fn a_french_copy_builds_as_the_sheet_says_and_is_watched_packed_and_marked() {
    let scratch = Scratch::new();
    assert_eq!(
        run("workbook", &["new", &scratch.path("tp"), "--code", "c", "--lang", "fr"]).code,
        0
    );
    let in_copy = |program: &str, words: &str| {
        let mut command =
            Command::new(if program == "gcc" { program.into() } else { binary(program) });
        command.args(words.split(' ')).current_dir(scratch.path("tp"));
        command
    };
    for file in ["TP21_ex1.c", "TP21_ex2.c"] {
        let flags =
            "-O3 -Wall -Werror -Wextra -fsanitize=address -fsanitize=undefined -pedantic -std=c11";
        let built = finish(&mut in_copy("gcc", &format!("{flags} -o tp.exe {file}")), b"");
        assert_eq!((built.code, &built.err[..]), (0, ""));
    }
    let mut watch =
        in_copy("workbook", "watch").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut screen = BufReader::new(watch.stdout.take().unwrap()).bytes().map(Result::unwrap);
    let mut wait_for = |words: &str| {
        let mut seen = Vec::new();
        while !seen.ends_with(words.as_bytes()) {
            seen.push(screen.next().expect(words));
        }
        String::from_utf8(seen).unwrap()
    };
    assert!(wait_for("score: 0/80").contains("1.1, `suivant`"));
    let blank = fs::read_to_string(scratch.path("tp/TP21_ex1.c")).unwrap();
    let wrong = SUDOKU.replace("count += grille[k][j] == grille[i][j];", "count += k == 0;");
    scratch.write("tp/.draft", format!("{wrong}{}\n", blank.lines().last().unwrap()));
    fs::rename(scratch.path("tp/.draft"), scratch.path("tp/TP21_ex1.c")).unwrap();
    let shown = wait_for("score: 32/80");
    assert!(
        shown.contains("valide(g, 0, 0), avec g")
            && shown.contains("colonne")
            && !shown.contains("you "),
        "{shown}"
    );
    watch.stdin.take().unwrap().write_all(b"q\n").unwrap();
    assert!(watch.wait().unwrap().success());

    assert_eq!(finish(&mut in_copy("workbook", "pack ../work.zip"), b"").code, 0);
    assert_eq!(crate::moodle::unzipped(&scratch.path("work.zip")).len(), 4);
    assert_eq!(scores(&grade(&scratch.0, "work.zip")), [("work", "32")].into());
}
