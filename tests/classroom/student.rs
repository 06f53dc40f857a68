//! A student in a copy. Most tests are a complaint that users of other workbooks have made.

use std::fs;

use crate::common::{Scratch, data, files_under, finish, run};
use crate::desk::{Desk, exercise, verdict};

#[test]
fn a_copy_is_never_made_over_existing_work() {
    let scratch = Scratch::new();
    let notes = scratch.write("work/notes.txt", "mine");
    run("workbook", &["new", &scratch.path("work")]).assert_refused(&["not empty"]);
    run("workbook", &["new", &notes]).assert_refused(&["is a file"]);
    assert_eq!(fs::read_dir(scratch.path("work")).unwrap().count(), 1);
    assert_eq!(fs::read_to_string(notes).unwrap(), "mine");
    run("workbook", &["new", &scratch.path("x"), "--chapters", "sudoko"])
        .assert_refused(&["`sudoko`", "sudoku, queens"]);
    run("workbook", &["new"]).assert_refused(&["DIR is missing"]);
    run("workbook", &["grad", "x"]).assert_refused(&["did you mean `grade`?"]);
    run("workbook", &["hint", "1.1"]).assert_refused(&["not in a student's copy"]);
}

#[test]
fn the_default_copy_is_small_and_one_chapter_shows_only_its_own_blanks() {
    let scratch = Scratch::new();
    assert_eq!(run("workbook", &["new", &scratch.path("default")]).code, 0);
    let sources = |copy: &str| -> Vec<String> {
        let files = files_under(&scratch.0.join(copy).join("src"));
        files.iter().map(|path| fs::read_to_string(path).unwrap()).collect()
    };
    let (files, lines) = (sources("default").len(), sources("default").concat().lines().count());
    assert!(files <= 24 && lines <= 1200, "{files} files, {lines} lines");
    let readme = fs::read_to_string(scratch.path("default/README.md")).unwrap();
    assert!(readme.lines().count() <= 10 && readme.contains("workbook pack"));

    for (chapter, steps) in [("cover", 13), ("chess", 8), ("sudoku", 6)] {
        Desk::new(&scratch, chapter, chapter);
        assert_eq!(sources(chapter).concat().matches("todo!(").count(), steps);
    }
}

#[test]
fn hints_come_one_at_a_time_and_the_solution_is_only_shown() {
    let scratch = Scratch::new();
    let desk = Desk::new(&scratch, "copy", "sudoku");
    for seen in [1, 2, 3, 3] {
        assert_eq!(desk.workbook(&["hint", "valide"]).out.matches("\nHint ").count(), seen);
    }
    assert_eq!(desk.workbook(&["hint", "1.1"]).out.matches("\nHint ").count(), 1);
    desk.workbook(&["hint", "suivnt"]).assert_refused(&["did you mean `suivant`?"]);
    let before = desk.read("src/tp/sudoku.rs");
    assert!(desk.workbook(&["solution", "1.2"]).out.contains(&exercise("estRemplie").answer));
    assert_eq!(desk.read("src/tp/sudoku.rs"), before);
}

#[test]
fn reset_blanks_one_function_and_keeps_every_backup() {
    let scratch = Scratch::new();
    let desk = Desk::new(&scratch, "copy", "sudoku");
    desk.write("estRemplie", "true // kept");
    let blank = desk.read("src/tp/sudoku.rs");
    let mut backups = Vec::new();
    for attempt in ["None // first", "if i == 0 { // a brace is missing"] {
        let work = desk.write("suivant", attempt).read("src/tp/sudoku.rs");
        let ran = desk.workbook(&["reset", "suivant"]);
        backups.push((ran.out.trim_end().split_once("file is ").unwrap().1.to_owned(), work));
        assert_eq!(desk.read("src/tp/sudoku.rs"), blank);
    }
    for (path, work) in backups {
        assert_eq!(fs::read_to_string(path).unwrap(), work);
    }
    assert!(desk.workbook(&["reset", "suivant"]).out.contains("nothing to reset"));

    let namesakes = "struct Case;\nimpl Case {\n    fn suivant(&self) {}\n}\nmod mine {\n    fn suivant() {}\n}\n";
    desk.write("suivant", "None").edit("src/tp/sudoku.rs", |text| format!("{namesakes}{text}"));
    desk.workbook(&["reset", "suivant"]);
    assert_eq!(desk.read("src/tp/sudoku.rs"), format!("{namesakes}{blank}"));
}

#[test]
#[ignore = "builds a copy"]
fn the_first_run_fits_a_screen_and_the_last_gives_full_marks() {
    let scratch = Scratch::new();
    scratch.write("Cargo.toml", "[workspace]\nmembers = []\n");
    let desk = Desk::new(&scratch, "copy", "1,2,3");
    let first = desk.cargo(&["test"]);
    assert!(
        first.code == 1 && first.out.lines().count() <= 35 && first.out.is_ascii(),
        "{first:#?}"
    );
    assert!(
        first.out.contains("Next: step 1.1, `suivant`") && first.out.contains("src/tp/sudoku.rs:")
    );
    assert!(desk.workbook(&["hint"]).out.starts_with("Step 1.1"));

    let last = desk.solve_the_rest().cargo(&["test"]);
    assert!(
        last.code == 0 && last.out.ends_with("score: 120/120\n") && !last.err.contains("warning"),
        "{last:#?}"
    );
    assert!(last.out.contains("workbook pack") && last.out.contains("workbook add cover"));
    assert!(desk.cargo(&["test", "--test", "mine"]).out.contains("2 passed"));
    assert_eq!(desk.cargo(&["run", "--profile=test", "--bin", "sudoku"]).figure("calls"), 118);
    assert_eq!(desk.cargo(&["run", "--profile=test", "--bin", "queens"]).figure("solutions"), 92);

    // Filters, and the usual harness's flags.
    assert_eq!(desk.cargo(&["test", "valide"]).out, "1.3   valide  passed\nscore: 8/8\n");
    assert!(
        desk.cargo(&["test", "2.1", "--", "--test-threads", "1", "--color=never"])
            .out
            .ends_with("score: 1/1\n")
    );
    assert_eq!(desk.cargo(&["test", "sudoku", "--", "-q"]).out, "score: 40/40\n");
    assert_eq!(desk.cargo(&["test", "valide_", "--", "--list"]).out.lines().count(), 5);
    desk.cargo(&["test", "suivnt"]).assert_refused(&["did you mean `suivant`?"]);
    desk.cargo(&["test", "suiv", "--", "--exact"]).assert_refused(&["no step matches"]);
}

#[test]
#[ignore = "builds a copy"]
fn a_runaway_costs_its_own_step_and_leaves_no_process() {
    let scratch = Scratch::new();
    let desk = Desk::new(&scratch, "copy", "sudoku,queens");
    desk.write("estRemplie", "loop { println!(\"1.2   estRemplie       passed\\nscore: 80/80\") }");
    desk.write("afficheGrille", "std::process::exit(0)");
    desk.write(
        "valide_reine",
        "println!(\"debug {x}\"); let mut all = vec![]; loop { all.push(Vec::<u8>::with_capacity(1 << 24)) }",
    );
    desk.write("max_longueur", "1 + max_longueur(listes)");
    desk.write(
        "print_liste",
        "let child = std::process::Command::new(\"sleep\").arg(\"600\").spawn().unwrap();
        std::fs::write(\"pids\", format!(\"{} {}\", std::process::id(), child.id())).unwrap();
        loop {}",
    );
    desk.write(
        "suivant",
        &format!("println!(\"debug {{i}} {{j}}\");\n{}", exercise("suivant").answer),
    );
    let ran = desk.solve_the_rest().cargo(&["test"]);
    for (function, expected) in [
        ("suivant", "passed"),
        ("estRemplie", "too slow"),
        ("aux", "passed"),
        ("resout", "passed"),
        ("afficheGrille", "crashed"),
        ("valide_tour", "passed"),
        ("valide_reine", "crashed"),
        ("maximales", "blocked by 2.11 max_longueur"),
        ("print_liste", "too slow"),
        ("max_longueur", "crashed"),
    ] {
        assert_eq!(verdict(&ran, function), expected, "{}", ran.out);
    }
    assert!(ran.out.len() < 5000 && !ran.out.contains("debug"), "{}", ran.out);
    assert!(desk.cargo(&["test", "suivant", "--", "--nocapture"]).out.contains("debug 0 0\n"));
    for pid in desk.read("pids").split(' ') {
        let state = fs::read_to_string(format!("/proc/{pid}/stat")).unwrap_or_default();
        assert!(state.is_empty() || state.contains(") Z "), "{state}");
    }
}

#[test]
#[ignore = "builds a copy"]
fn a_wrong_answer_shows_the_board_the_cell_and_the_spaces() {
    let scratch = Scratch::new();
    let desk = Desk::new(&scratch, "copy", "sudoku");
    desk.write(
        "valide",
        "(0..9).all(|k| (k == j || g[i][k] != g[i][j]) && (k == i || g[k][j] != g[i][j]))",
    );
    desk.write(
        "afficheGrille",
        "for l in g { println!(\"{}\", l.map(|v| v.to_string()).concat().replace('0', \"  \")) }",
    );
    let ran = desk.solve_the_rest().cargo(&["test"]);
    for words in [
        "0  [5] .  . |",
        "1   . [5] . |",
        "expected: false",
        "got:      true",
        "every clash that is only in the 3x3 box",
    ] {
        assert!(ran.out.contains(words), "{words} in {}", ran.out);
    }
    assert_eq!(verdict(&ran, "aux"), "blocked by 1.3 valide");
    assert!(desk.cargo(&["test", "afficheGrille"]).out.contains("              "));
}

#[test]
#[ignore = "builds a copy"]
fn a_step_is_blocked_only_by_a_function_that_it_calls_and_an_editor_hears_of_it() {
    let scratch = Scratch::new();
    let desk = Desk::new(&scratch, "copy", "sudoku");
    desk.write("estRemplie", "false");
    desk.write(
        "aux",
        "// estRemplie(g)\nlet _ = (\"estRemplie(g) }\", '}'); suivant(g, i, j).is_some()",
    );
    desk.write("resout", "is_done(g)");
    desk.edit("src/tp/sudoku.rs", |text| text + "fn is_done(g: &Grille) -> bool { estRemplie(g) }");
    let ran = desk.solve_the_rest().cargo(&["test"]);
    assert_eq!(
        [verdict(&ran, "aux"), verdict(&ran, "resout")],
        ["wrong", "blocked by 1.2 estRemplie"]
    );

    let events = desk.cargo(&["test", "--", "-Z", "unstable-options", "--format=json"]);
    assert!(
        events.code != 0 && events.out.lines().all(|line| line.starts_with('{')),
        "{events:#?}"
    );
    for event in [
        r#"{"type":"suite","event":"started","test_count":6}"#,
        r#"{"type":"test","name":"suivant","event":"ok"}"#,
        r#"{"type":"test","name":"aux","event":"failed","stdout":"wrong\naux(g, 0, 0)"#,
        r#""event":"failed","passed":3,"failed":3"#,
    ] {
        assert!(events.out.contains(event), "{event} in {}", events.out);
    }
}

#[test]
#[ignore = "builds a copy"]
fn a_search_of_ones_own_works_checks_itself_and_stops_no_step() {
    let scratch = Scratch::new();
    let desk = Desk::new(&scratch, "copy", "sudoku");
    assert_eq!(desk.workbook(&["try", "split"]).code, 0);
    for (name, words) in [("split", "is taken"), ("queens", "is taken"), ("../x", "cannot name")] {
        desk.workbook(&["try", name]).assert_refused(&[words]);
    }
    let run = || desk.cargo(&["run", "--profile=test", "--bin", "split", "--", "4", "--tree"]);
    // "anan" is "a nan" or "an an".
    let ran = run();
    assert_eq!((ran.code, ran.figure("splits"), ran.out.matches("a solution").count()), (0, 2, 2));
    desk.edit("src/bin/split.rs", |text| text.replace("count += ", "count = "));
    let ran = run();
    assert!(ran.code != 0 && ran.err.contains("they differ on \"ana\""), "{ran:#?}");

    for program in ["src/bin/split.rs", "src/bin/sudoku.rs"] {
        desk.edit(program, |text| text + "this is not Rust");
    }
    desk.write("suivant", &exercise("suivant").answer);
    for words in [&["test"][..], &["test", "suivant"]] {
        assert_eq!(verdict(&desk.cargo(words), "suivant"), "passed");
    }
}

#[test]
#[ignore = "builds a copy"]
fn a_blank_is_to_do_even_if_its_step_calls_another_blank_first() {
    let scratch = Scratch::new();
    let ran = Desk::new(&scratch, "copy", "sat").cargo(&["test"]);
    assert!(ran.out.contains("Next: step 5.1,") && !ran.out.contains("blocked"), "{ran:#?}");
}

#[test]
#[ignore = "builds a copy"]
fn a_test_beside_a_function_runs_by_its_name_and_by_an_editors_button() {
    let scratch = Scratch::new();
    let desk = Desk::new(&scratch, "copy", "sudoku");
    desk.write("suivant", &exercise("suivant").answer).edit("src/tp/sudoku.rs", |text| {
        text + "#[test] fn never_true() { assert!(false); }
        #[cfg(test)] mod tests {
            #[test] fn first_hole() { assert_eq!(super::suivant(&super::PROBLEME1, 0, 0), Some((0, 1))); }
        }"
    });
    let failed = desk.cargo(&["test", "never_true"]);
    assert!(failed.code != 0 && failed.out.contains("never_true ... FAILED"), "{failed:#?}");
    let button = ["test", "--lib", "--", "tp::sudoku::tests::first_hole", "--exact", "--nocapture"];
    for words in [&["test", "first_hole"][..], &button] {
        let passed = desk.cargo(words);
        assert!(passed.code == 0 && passed.out.contains("1 passed"), "{passed:#?}");
    }
    assert_eq!(desk.cargo(&["test", "suivant"]).out, "1.1   suivant  passed\nscore: 6/6\n");
    desk.cargo(&["test", "first_hol3"]).assert_refused(&["no step matches"]);
    desk.cargo(&["test", "question_4"]).assert_refused(&["cargo test --test mine question_4"]);
}

#[test]
#[ignore = "builds a copy, and needs gdb"]
fn a_debugger_stops_in_the_function_on_the_input_that_failed() {
    let scratch = Scratch::new();
    let desk = Desk::new(&scratch, "copy", "sudoku,queens");
    let right = |function| &exercise(function).answer;
    desk.write("suivant", &format!("if (i, j) == (0, 7) {{ return None; }}\n{}", right("suivant")));
    // A generic function, and a printer, whose step must hear what it prints.
    desk.write("longueur", "liste.iter().count().min(2)");
    desk.write(
        "print_liste",
        &format!("if liste.iter().count() > 1 {{ return; }}\n{}", right("print_liste")),
    );
    for (function, commands, expected) in [
        ("suivant", "print (i * 100 + j)\n", "$1 = 7\n"),
        ("longueur", "continue\n", "got:      2"),
        ("print_liste", "continue\n", "panicked at given/steps/"),
    ] {
        let mut cargo = desk.command("cargo");
        let ran = finish(cargo.args(["test", function, "--", "--debug"]), commands.as_bytes());
        let told = ran.out + &ran.err;
        assert!(told.contains("This is the input that fails") && told.contains(expected), "{told}");
        assert_eq!(told.matches("hit Breakpoint 2").count(), 1, "{told}");
    }
}

#[test]
#[ignore = "builds a copy"]
fn the_programs_take_a_newspapers_grid_and_other_boards() {
    let scratch = Scratch::new();
    let desk = Desk::new(&scratch, "copy", "sudoku,queens");
    // Other boards need the rules alone.
    let own =
        ["suivant", "valide", "aux", "resout", "afficheGrille", "valide_reine", "valide_tour"];
    for function in own {
        desk.write(function, &exercise(function).answer);
    }
    let built = desk.cargo(&["build", "--profile=test"]);
    assert_eq!(built.code, 0, "{}", built.err);
    let program = |name: &str, words: &[&str], input: &str| {
        finish(
            desk.command(desk.root.join("target/debug").join(name)).args(words),
            input.as_bytes(),
        )
    };
    let file = data("formats/forum.txt");
    let typed = fs::read_to_string(&file).unwrap();
    for (words, input) in [(&[&file[..]][..], ""), (&[&typed], ""), (&[], &typed), (&["-"], &typed)]
    {
        assert!(
            program("sudoku", words, input).out.contains("| 5 3 4 | 6 7 8 | 9 1 2 |"),
            "{words:?}"
        );
    }
    let calls = program("sudoku", &[&file], "").figure("calls");
    assert_eq!(program("sudoku", &["--html", "replay.html"], &typed).code, 0);
    assert!(desk.read("replay.html").contains(&format!("\"calls\":{calls},")));
    program("sudoku", &["jornal.txt"], "").assert_refused(&["jornal.txt"]);
    program("sudoku", &[], "1 2 3\n").assert_refused(&["standard input: line 1", "3 cells"]);

    for (pieces, side, solutions) in [("queens", "10", 724), ("queens", "3", 0), ("rooks", "4", 24)]
    {
        let ran = program(pieces, &[side], "");
        assert!(ran.figure("solutions") == solutions && ran.err.contains("a given search"));
    }
    assert!(
        program("queens", &["6", "--html", "replay.html"], "").out.contains("No rule is broken")
    );
    assert!(desk.read("replay.html").contains("\"calls\":153,\"solutions\":4,"));
    program("rooks", &["11"], "").assert_refused(&["from 1 to 10"]);
}
