//! A student in a copy. Most tests are a complaint that users of other workbooks have made.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::common::{Scratch, binary, run};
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
        ("resout_pieces", "blocked by 2.8 valide_reine"),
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
        "you never look at the 3x3 box",
    ] {
        assert!(ran.out.contains(words), "{words} in {}", ran.out);
    }
    assert_eq!(verdict(&ran, "aux"), "blocked by 1.3 valide");
    assert!(desk.cargo(&["test", "afficheGrille"]).out.contains("              "));
}

#[test]
#[ignore = "builds a copy"]
fn watch_sees_a_save_that_keeps_the_size_of_the_file() {
    let scratch = Scratch::new();
    let desk = Desk::new(&scratch, "copy", "sudoku");
    desk.write("suivant", &exercise("suivant").answer.replace("..81", "..80"));
    let mut watcher =
        desk.command(binary("workbook")).arg("watch").stdout(Stdio::piped()).spawn().unwrap();
    let (sender, lines) = std::sync::mpsc::channel();
    let output = BufReader::new(watcher.stdout.take().unwrap());
    std::thread::spawn(move || {
        output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
    });
    let patience = std::time::Duration::from_secs(120);
    let shows = |words: &str| {
        std::iter::from_fn(|| lines.recv_timeout(patience).ok()).any(|line| line.contains(words))
    };
    let mut seen = vec![shows("step 1.1, `suivant`: wrong"), shows("score: 0/40")];
    desk.edit("src/tp/sudoku.rs", |text| text.replace("..80", "..8?"));
    seen.push(shows("does not compile"));
    desk.edit("src/tp/sudoku.rs", |text| text.replace("..8?", "..81"));
    seen.extend([shows("step 1.2, `estRemplie`: to do"), shows("score: 6/40")]);
    watcher.kill().unwrap();
    watcher.wait().unwrap();
    assert_eq!(seen, [true; 5]);
}
