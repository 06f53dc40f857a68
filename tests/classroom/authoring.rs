//! A teacher who sets a course, and writes a chapter.

use std::fs;

use crate::common::{Ran, Scratch, files_under, run};
use crate::desk::{Desk, exercise, verdict};

/// The starter course, in the folder `course`.
fn starter(scratch: &Scratch) -> Desk {
    assert_eq!(run("workbook", &["course", &scratch.path("course")]).code, 0);
    Desk { root: scratch.path("course").into() }
}

fn with_course(scratch: &Scratch, command: &str, path: &str) -> Ran {
    run("workbook", &[command, &scratch.path(path), "--course", &scratch.path("course")])
}

#[test]
fn a_slip_in_a_course_is_refused_with_its_file_and_line() {
    let (settings, manifest) = ("course.txt", "cryptarithm/chapter.txt");
    for (file, old, new, words) in [
        (settings, "# give 9.1", "giv 9.1", &["course.txt: line 4", "did you mean `give`?"][..]),
        (settings, "# give 9.1", "give 9.7", &["course.txt: line 4", "`9.7`"]),
        (settings, "# give 9.1", "give 1.1", &["line 4", "not among `chapters`"]),
        (settings, "# points 9.2 20", "points 9.2 2,5", &["line 5", "a whole number"]),
        (settings, "# points 9.2 20", "points 9.2 -1", &["line 5", "`-1`"]),
        (settings, "# hints off", "hints no", &["line 6", "`hints off`"]),
        (settings, "chapters cryptarithm", "chapters sudoko", &["line 3", "`sudoko`"]),
        (settings, "chapters cryptarithm", "", &["course.txt", "needs a line"]),
        (manifest, "number 9", "number 3", &["chapter.txt: line 6", "like 3.1"]),
        (manifest, "step 9.2", "step 9.1", &["chapter.txt: line 7", "already a step 9.1"]),
        (manifest, "10 needs value", "10 needs valeur", &["line 7", "`valeur`"]),
        (manifest, "solve 10", "solve 10 hidden", &["line 7", "not hidden"]),
        (manifest, "file solution.rs", "file solved.rs", &["line 11", "no file `solved.rs`"]),
        (manifest, "src/cryptarithm.rs", "../outside.rs", &["line 11", "no place inside a copy"]),
        (manifest, "src/cryptarithm.rs", "src/search.rs", &["another file has the place"]),
        ("cryptarithm/solution.rs", "// Exercise: read", "// read", &["line 6", "// Exercise: "]),
        ("cryptarithm/text.md", "## Chapter 9", "# Chapter 9", &["text.md", "## Chapter 9"]),
    ] {
        let scratch = Scratch::new();
        starter(&scratch).edit(file, |text| text.replacen(old, new, 1));
        with_course(&scratch, "new", "copy").assert_refused(words);
        assert!(!scratch.0.join("copy").exists());
    }
    let scratch = Scratch::new();
    with_course(&scratch, "new", "copy").assert_refused(&["a folder with a course.txt"]);
    starter(&scratch);
    run("workbook", &["course", &scratch.path("course")]).assert_refused(&["not empty"]);
}

#[test]
fn a_copy_has_no_hidden_step_and_no_solution_of_the_teachers() {
    let scratch = Scratch::new();
    starter(&scratch);
    assert_eq!(with_course(&scratch, "new", "copy").code, 0);
    let desk = Desk { root: scratch.path("copy").into() };
    let all: String =
        files_under(&desk.root).iter().map(|path| fs::read_to_string(path).unwrap()).collect();
    for secret in [
        "solve_or_refuse",
        "x + y = x",
        "10 * number + digit",
        "fn extend(words",
        "never returns None",
    ] {
        assert!(!all.contains(secret), "{secret}");
    }
    assert!(desk.read("exercises.md").contains("### 9.2 `solve` (10 points)"));
    assert!(desk.workbook(&["hint", "solve"]).out.contains("What is one move?"));
    desk.workbook(&["solution", "9.1"]).assert_refused(&["keeps its solution"]);
    let blank = desk.read("src/cryptarithm.rs");
    desk.edit("src/cryptarithm.rs", |text| text.replacen("todo!(", "None.or(todo!(", 1));
    assert_eq!(desk.workbook(&["reset", "value"]).code, 0);
    assert_eq!(desk.read("src/cryptarithm.rs"), blank);
    assert_eq!(desk.workbook(&["pack", "../copy.zip"]).code, 0);
    for path in ["copy", "copy.zip"] {
        run("workbook", &["grade", &scratch.path(path)]).assert_refused(&["--course"]);
    }
}

#[test]
fn a_helper_reaches_a_copy_only_inside_a_given_function_that_uses_it() {
    let marker = "// Solution only, from here on.";
    for (give, written, is_shown) in [
        ("9.1", marker, false),
        ("9.1", "//solution ONLY from here", false),
        ("9.1", "const A: u8 = 0; // Solution only, from here on.", false),
        ("9.2", "// Solution only", true),
    ] {
        let scratch = Scratch::new();
        let course = starter(&scratch);
        course.edit("course.txt", |text| text.replace("# give 9.1", &format!("give {give}")));
        course.edit("cryptarithm/solution.rs", |text| text.replace(marker, written));
        assert_eq!(with_course(&scratch, "new", "copy").code, 0);
        let files = files_under(&scratch.0.join("copy"));
        let all: String = files.iter().map(|path| fs::read_to_string(path).unwrap()).collect();
        for secret in ["fn extend(words", "Gives a digit to each letter"] {
            assert_eq!(all.contains(secret), is_shown, "{give} {written}: {secret}");
        }
    }
}

#[test]
fn a_course_that_would_leak_an_answer_or_block_a_step_is_refused() {
    let scratch = Scratch::new();
    let course = starter(&scratch);
    course.edit("course.txt", |text| text.replace("# give 9.1", "give 9.1"));
    let with_number = |start: &str| {
        let (solved, _) =
            (course.read("cryptarithm/solution.rs"), fs::remove_dir_all(scratch.path("copy")));
        course.edit("cryptarithm/solution.rs", |text| {
            text.replace("number = 0", &format!("number = {start}"))
                + "const ZERO: u64 = 0;\nstruct Secret;\nimpl Secret {\n    fn new() {}\n}\n"
        });
        let made = with_course(&scratch, "new", "copy");
        course.edit("cryptarithm/solution.rs", |_| solved);
        made
    };
    with_number("ZERO").assert_refused(&["chapter.txt: line 6", "`ZERO`", "helpers of `solve`"]);
    assert_eq!(with_number("Key::new().len() as u64").code, 0);
    assert!(
        !fs::read_to_string(scratch.path("copy/src/cryptarithm.rs")).unwrap().contains("Secret")
    );

    course.edit("cryptarithm/chapter.txt", |text| {
        text.replace("10 needs", "10 needs vide") + "uses queens\n"
    });
    with_course(&scratch, "new", "other").assert_refused(&["line 7", "`vide`", "list its chapter"]);
}

#[test]
fn a_figure_that_only_an_answer_shows_goes_with_the_hints() {
    for (hints, is_there) in [("on", true), ("off", false)] {
        let scratch = Scratch::new();
        let course = starter(&scratch);
        let svg = "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 9 9\"><text>SECRET</text></svg>";
        scratch.write("course/cryptarithm/figures/a.svg", svg);
        course.edit("course.txt", |text| text + &format!("hints {hints}\n"));
        course.edit("cryptarithm/text.md", |text| {
            text + "\n<details><summary>Answer</summary>\n\n![It](figures/a.svg)\n\n</details>\n"
        });
        let made = with_course(&scratch, "new", "copy");
        assert_eq!(made.code, 0, "{made:#?}");
        let files = files_under(&scratch.0.join("copy"));
        let shows_it = |path| fs::read_to_string(path).unwrap().contains("SECRET");
        assert_eq!(files.iter().any(shows_it), is_there);
    }
}

#[test]
#[ignore = "builds submissions"]
fn a_given_function_is_written_by_add_and_lent_if_it_is_changed() {
    let scratch = Scratch::new();
    scratch.write("course/course.txt", "chapters sudoku queens\ngive suivant\n");
    let desk = Desk::new(&scratch, "copy", "sudoku");
    assert_eq!(desk.workbook(&["add", "queens", "--course", &scratch.path("course")]).code, 0);
    let given = &exercise("suivant").answer;
    assert!(desk.read("src/tp/sudoku.rs").contains(given));
    desk.solve_the_rest().edit("src/tp/sudoku.rs", |text| text.replace(given, "None\n"));
    let report = with_course(&scratch, "grade", "copy").out;
    assert!(
        report.contains("changed: `suivant`") && report.ends_with("score: 74/74\n"),
        "{report}"
    );
}

#[test]
#[ignore = "builds a copy"]
fn what_a_course_sets_holds_at_home_and_in_marking() {
    let scratch = Scratch::new();
    let course = starter(&scratch);
    course.edit("course.txt", |_| "chapters 1 cryptarithm\ngive 1.1 estRemplie 9.1\npoints 1.3 20\npoints 9.3 7\nhints off\n".into());
    assert_eq!(with_course(&scratch, "new", "copy").code, 0);
    let desk = Desk { root: scratch.path("copy").into() };
    let text = desk.read("exercises.md");
    assert!(!text.contains("<details>") && text.contains("`valide` (20 points)"));
    assert!(desk.read("src/tp/sudoku.rs").contains(&exercise("suivant").answer));
    desk.workbook(&["hint", "1.3"]).assert_refused(&["without hints"]);
    desk.workbook(&["solution", "1.3"]).assert_refused(&["without hints"]);

    // This `solve` is right when there is a solution, which is all that the visible step asks.
    let wrong = course.read("cryptarithm/wrong.txt");
    let body = wrong.split_once("has no solution\n").unwrap().1;
    desk.edit("src/cryptarithm.rs", |text| {
        text.replace("todo!(\"solve", &format!("return {{ {body} }};\ntodo!(\"solve"))
    });
    let home = desk.write("valide", &exercise("valide").answer).cargo(&["test"]);
    assert_eq!(verdict(&home, "solve"), "passed");
    assert!(
        home.out.contains("worth 7 more points") && home.out.ends_with("score: 30/52\n"),
        "{}",
        home.out
    );
    let marked = with_course(&scratch, "grade", "copy");
    assert!(
        marked.out.ends_with("score: 30/59\n") && !marked.out.contains("suivant "),
        "{marked:#?}"
    );
}

#[test]
#[ignore = "builds submissions"]
fn a_report_shows_the_students_helpers_and_names_only_the_stand_ins_that_served() {
    let scratch = Scratch::new();
    let course = starter(&scratch);
    let (given, changed) = ("fn base() -> u64 { 10 }\n", "fn base(_: u8) -> u64 { 10 }\n");
    course.edit("cryptarithm/solution.rs", |text| {
        text.replace("10 * number", "base() * number")
            .replace("/// The letters", &format!("{given}/// The"))
    });
    let solved = course.read("cryptarithm/solution.rs");
    let wrong = solved.replace("base() * number", "9 * number");
    scratch.write("class/a.rs", &wrong);
    scratch.write("class/b.rs", wrong.replace(given, changed));
    scratch.write("class/c/work/a.rs", &solved);
    scratch.write("class/c/work-old/a.rs", solved.replace("0..10", "0..2"));
    scratch.write("class/c/work.rar", "");
    let (class, reports) = (scratch.path("class"), scratch.path("reports"));
    run("workbook", &["grade", &class, "--course", &scratch.path("course"), "--reports", &reports]);
    let [a, b, c] =
        ["a", "b", "c"].map(|name| fs::read_to_string(format!("{reports}/{name}.txt")).unwrap());
    assert!(
        c.contains("two versions") && c.contains("work.rar: this archive is not opened"),
        "{c}"
    );
    assert!(a.contains("| fn extend(") && !a.contains("fn base"), "{a}");
    assert!(a.contains("worked solution of: value") && a.ends_with("score: 16/20\n"), "{a}");
    assert!(b.contains("given code was changed: `base`") && !b.contains("worked solution"), "{b}");
}

#[test]
#[ignore = "builds a course"]
fn a_solution_may_use_its_helpers_without_naming_them() {
    for (ten, helpers) in [
        (
            "5.twice()",
            "trait Twice { fn twice(self) -> u64; }\nimpl Twice for i32 { fn twice(self) -> u64 { 2 * self as u64 } }",
        ),
        ("Ten as u64", "enum Base { Ten = 10 }\nuse Base::*;"),
        ("format!(\"{TEN}\").parse::<u64>().ok()?", "const TEN: u8 = 10;"),
    ] {
        let scratch = Scratch::new();
        starter(&scratch).edit("cryptarithm/solution.rs", |text| {
            let text = text.replace("/// A word may", "/// solution only: a word may");
            text.replace("10 * number", &format!("{ten} * number")) + helpers
        });
        let ran = run("workbook", &["check", &scratch.path("course")]);
        assert_eq!(ran.code, 0, "{ten}: {ran:#?}");
    }
}

#[test]
#[ignore = "builds a course"]
fn check_proves_the_starter_and_finds_each_kind_of_fault() {
    let check = |edits: &[(&str, &str, &str)]| {
        let scratch = Scratch::new();
        let course = starter(&scratch);
        for (file, old, new) in edits {
            course.edit(&format!("cryptarithm/{file}"), |text| text.replacen(old, new, 1));
        }
        run("workbook", &["check", &scratch.path("course")])
    };
    let sound = check(&[]);
    assert_eq!(
        [sound.code as u128, sound.figure("points"), sound.figure("hidden points")],
        [0, 20, 6],
        "{sound:#?}"
    );
    assert_eq!(sound.err, "");
    let unmarked = check(&[("solution.rs", "// Solution only", "// Mine")]);
    assert!(unmarked.err.contains("students get these already written: extend"), "{unmarked:#?}");

    let faulty = check(&[
        ("text.md", "`value`", "`value` (5 points)"),
        ("text.md", "total: &str", "sum: &str"),
        ("solution.rs", "0..10", "0..2"),
        ("wrong.txt", ".rev()", ""),
        ("wrong.txt", "a digit of its own", "other words"),
        ("right.txt", ".parse().ok()", ".parse::<u64>().ok().and(None)"),
    ]);
    for words in [
        "text.md: line 8: leave the points out",
        "the text does not show the signature `fn solve(",
        "chapter.txt: line 7: the solution fails step 9.2",
        "wrong.txt: line 3: `value` (reads from the right) is wrong, but passes",
        "without the words `other words`",
        "right.txt: line 3: `value` (through a string) gets `wrong`",
    ] {
        assert!(faulty.code == 1 && faulty.out.contains(words), "{words} in {}", faulty.out);
    }
    for (edit, words) in [
        (("solution.rs", "Some(number)", "number"), "solution.rs: line 14: error[E0308]"),
        (
            ("hidden.rs", "fn solve_or_refuse", "fn other"),
            "line 8: hidden.rs needs a `pub fn solve_or_refuse()`",
        ),
        (("chapter.txt", "10 needs value", "10"), "line 7: step 9.2 calls `value`: add it"),
        (("wrong.txt", ".rev()", ".backwards()"), "wrong.txt: line 3: it does not compile"),
    ] {
        let ran = check(&[edit]);
        assert!(ran.code == 1 && ran.out.contains(words), "{words} in {}", ran.out);
    }
}
