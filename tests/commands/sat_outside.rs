//! `sudoku` through SAT: our solver, real outside ones, faulty ones, and the study of their limits.

use std::fs;

use crate::common::{Scratch, data, run};

const INSTALLED: [&str; 4] = ["minisat", "cadical", "picosat", "cryptominisat5"];
const EMPTY_4: &str = "4 4 4\ng sudoku\n";

/// Solves every sample of a variant, with and without presolving.
fn solve_the_variants(flags: &[&str]) {
    let mut count = 0;
    for entry in fs::read_dir(data("variants")).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_some_and(|extension| extension == "txt") {
            let expected = fs::read_to_string(path.with_extension("solution")).unwrap();
            for presolve in [&[][..], &["--no-presolve"]] {
                let ran = run("sudoku", &[&[path.to_str().unwrap()], flags, presolve].concat());
                assert_eq!((ran.code, &ran.out), (0, &expected), "{path:?} {flags:?}: {}", ran.err);
            }
            count += 1;
        }
    }
    assert!(count >= 11);
}

#[test]
fn our_solver_solves_every_variant() {
    solve_the_variants(&["--method", "sat"]);
}

#[test]
#[ignore = "needs Debian's minisat, cadical, picosat and cryptominisat"]
fn each_outside_solver_solves_every_variant_and_counts() {
    let scratch = Scratch::new();
    let one_row = scratch.write("row.txt", "1 2 3 4\n. . . .\n. . . .\n. . . .\n");
    let impossible = scratch.write("none.txt", format!("{EMPTY_4}o (1,1) = (1,2) *\n"));
    for solver in INSTALLED {
        solve_the_variants(&["--solver", solver]);
        // 288 grids, and 24 ways to name their digits.
        assert_eq!(run("sudoku", &[&one_row, "--solver", solver, "--count"]).out, "12\n");
        assert_eq!(run("sudoku", &[&impossible, "--solver", solver]).code, 1);
    }
}

#[test]
#[ignore = "needs Debian's minisat, cadical, picosat and cryptominisat"]
fn outside_solvers_accept_the_files_of_dimacs() {
    let scratch = Scratch::new();
    let clash = scratch.write("clash.txt", format!("{EMPTY_4}s 1 (1,1) *\ns 1 (1,2) *\n"));
    for (puzzle, code) in [(data("variants/killer-9.txt"), 10), (clash, 20)] {
        let formula = scratch.path("formula.cnf");
        assert_eq!(run("sudoku", &[&puzzle, "--dimacs", &formula, "--force"]).code, 0);
        for solver in INSTALLED {
            let ran = crate::common::finish(std::process::Command::new(solver).arg(&formula), b"");
            assert_eq!(ran.code, code, "{solver}: {ran:?}");
        }
    }
}

#[test]
fn a_file_of_dimacs_has_a_model_for_each_solution() {
    let scratch = Scratch::new();
    for (puzzle, count) in
        [(scratch.write("4.txt", EMPTY_4), 288), (data("variants/killer-6.txt"), 1)]
    {
        let formula = run("sudoku", &[&puzzle, "--dimacs", "-"]).out;
        assert_eq!(
            crate::common::feed("sat", &["-", "--count"], formula).figure("solutions"),
            count
        );
    }
}

#[test]
fn the_study_climbs_to_the_largest_size_asked() {
    let ran = run("benchmark", &["--study", "--solver=ours", "--givens=0,70", "--largest=20"]);
    let rows: Vec<&str> = ran.out.lines().filter(|line| line.contains("ours")).collect();
    let reached: Vec<usize> = rows.iter().map(|row| row.matches(" 16 in ").count()).collect();
    assert_eq!((ran.code, reached), (0, vec![2, 2]), "{ran:?}");
    run("benchmark", &["--study", "--givens", "101"]).assert_refused(&["percentages"]);
    run("benchmark", &["--study", "--solver", "no-such-solver"]).assert_refused(&["not found"]);
    run("benchmark", &["--givens", "45"]).assert_refused(&["--study"]);
}

#[cfg(unix)]
mod with_scripts {
    use std::os::unix::fs::PermissionsExt;
    use std::process::Command;

    use super::*;
    use crate::common::{Ran, binary, finish};

    /// A solver of our making. Its name would be several words to a shell.
    fn script(scratch: &Scratch, body: &str) -> String {
        // `cp` writes it: a file that this process has open for writing cannot be run.
        let (draft, path) =
            (scratch.write("draft", format!("#!/bin/sh\n{body}\n")), scratch.path("my solver; $x"));
        assert!(Command::new("cp").args([&draft, &path]).status().unwrap().success());
        fs::set_permissions(&path, fs::Permissions::from_mode(0o755)).unwrap();
        path
    }

    /// Counts the empty 4×4 grid's solutions with it, and checks that no temporary file stays.
    fn count_with(body: &str) -> Ran {
        let (scratch, temporary) = (Scratch::new(), Scratch::new());
        let (puzzle, solver) = (scratch.write("4.txt", EMPTY_4), script(&scratch, body));
        let mut command = Command::new(binary("sudoku"));
        command
            .args([&puzzle, "--count", "--limit=3", "--solver", &solver])
            .env("TMPDIR", &temporary.0);
        let ran = finish(&mut command, b"");
        assert_eq!(fs::read_dir(&temporary.0).unwrap().count(), 0);
        ran
    }

    #[test]
    fn any_solver_that_follows_the_conventions_works() {
        let ran = count_with(&format!("exec '{}' \"$1\"", binary("sat").display()));
        assert_eq!((ran.code, &*ran.out), (0, "3\n"), "{ran:?}");
    }

    #[test]
    fn glucose_is_asked_for_its_model() {
        let scratch = Scratch::new();
        let sat = binary("sat").display().to_string();
        let body =
            format!("[ \"$1\" = -model ] && exec '{sat}' \"$2\"; echo s SATISFIABLE; exit 10");
        let glucose = scratch.path("glucose-syrup");
        fs::rename(script(&scratch, &body), &glucose).unwrap();
        let ran = run("sudoku", &[&data("variants/sudoku-4.txt"), "--solver", &glucose, "--count"]);
        assert_eq!((ran.code, &*ran.out), (0, "1\n"), "{ran:?}");
    }

    #[test]
    fn a_faulty_solver_is_named_and_never_believed() {
        let one_grid = "1 6 11 16 19 24 25 30 34 37 44 47 52 55 58 61";
        let same_again = format!("echo s SATISFIABLE; echo v {one_grid} 0; exit 10");
        for (body, message) in [
            ("echo out of memory >&2; exit 3", "said `out of memory`"),
            ("kill -s KILL $$", "failed (signal: 9"),
            ("exit 0", "gave no clear answer"),
            ("echo s UNKNOWN", "said `s UNKNOWN`"),
            ("echo s UNSATISFIABLE; exit 10", "gave no clear answer"),
            ("echo s SATISFIABLE; exit 10", "and gave none"),
            ("echo s SATISFIABLE; echo v 1 0; exit 10", "wrong model: r1c2"),
            ("echo s SATISFIABLE; echo v 1 -1 0; exit 10", "wrong model: both"),
            ("echo s SATISFIABLE; echo v 65 0; exit 10", "wrong model: literal 65"),
            (&same_again, "wrong model: a clause is false"),
        ] {
            count_with(body).assert_refused(&["my solver; $x", message]);
        }
        let missing =
            run("sudoku", &[&data("variants/killer-6.txt"), "--solver", "no-such-solver"]);
        missing.assert_refused(&["`no-such-solver` is not found"]);
    }

    #[test]
    #[ignore = "waits for a solver to overrun"]
    fn the_study_ends_a_solver_that_overruns() {
        // It answers the trial, on one cell, and then would leave a mark after two seconds.
        let scratch = Scratch::new();
        let (tried, mark) = (scratch.path("tried"), scratch.path("mark"));
        let sat = binary("sat");
        let body = format!(
            "grep -q 'p cnf 1 ' \"$1\" && exec '{}' \"$1\"\n: > '{tried}'; sleep 2; : > '{mark}'",
            sat.display()
        );
        let solver = script(&scratch, &body);
        let ran = run("benchmark", &["--study", "--seconds=1", "--givens=0", "--solver", &solver]);
        assert!(ran.out.contains("none, time"), "{ran:?}");
        std::thread::sleep(std::time::Duration::from_secs(2));
        assert!(fs::exists(tried).unwrap() && !fs::exists(mark).unwrap());
    }
}
