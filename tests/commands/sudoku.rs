//! The `sudoku` binary, as its users run it: one puzzle, and the flags.

use std::fs;

use crate::common::{Ran, Scratch, data, feed, run};
use backtracking::puzzle::{Puzzle, read};

const HANDOUT: &str =
    "530070000600195000098000060800060003400803001700020006060000280000419005000080079";
const SOLUTION: &str =
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179";
/// The first row of its solution is 987654321, which the TP's search tries last.
const REVERSED: &str =
    "..............3.85..1.2.......5.7.....4...1...9.......5......73..2.1........4...9";
const METHODS: [&str; 7] = ["auto", "brute", "backtrack", "dlx", "sat", "pistes", "fast"];

fn sudoku(args: &[&str]) -> Ran {
    run("sudoku", args)
}

/// 81 cells as 9 lines of 9.
fn nine_lines(cells: &str) -> String {
    (0..9).map(|row| format!("{}\n", &cells[9 * row..][..9])).collect()
}

fn blanked(cells: &[usize]) -> String {
    SOLUTION
        .char_indices()
        .map(|(at, digit)| if cells.contains(&at) { '0' } else { digit })
        .collect()
}

fn puzzles(text: &str) -> Vec<Puzzle> {
    read(text.as_bytes()).map(|entry| entry.unwrap().puzzle).collect()
}

/// Asserts that the output is `count` different solutions of the grid.
#[track_caller]
fn assert_solves(ran: &Ran, grid: &str, count: usize) {
    assert_eq!(ran.code, 0, "{ran:#?}");
    let mut solutions: Vec<_> = puzzles(&ran.out).iter().map(|p| p.givens().clone()).collect();
    solutions.iter().for_each(|solution| puzzles(grid)[0].check(solution).unwrap());
    let printed = solutions.len();
    solutions.sort();
    solutions.dedup();
    assert_eq!((printed, solutions.len()), (count, count), "{ran:#?}");
}

#[test]
fn run_bare_it_shows_the_tp() {
    let ran = sudoku(&[]);
    assert!(ran.out.contains("| 1     |       |     6 |"), "{ran:#?}");
    assert!(ran.out.contains("| 1 2 3 | 7 8 9 | 4 5 6 |"), "{ran:#?}");
    assert!(ran.out.ends_with("\ncalls: 118\n") && ran.code == 0, "{ran:#?}");
}

#[test]
fn a_file_an_argument_and_standard_input_give_nine_lines_and_nothing_else() {
    let file = data("formats/handout.txt");
    let dashed = HANDOUT.replace('0', "-");
    for ran in [sudoku(&[&file]), sudoku(&[&dashed]), feed("sudoku", &["-"], HANDOUT)] {
        assert_eq!((ran.code, ran.out, ran.err), (0, nine_lines(SOLUTION), String::new()));
    }
}

#[test]
fn several_solutions_have_one_empty_line_between_them() {
    // Rows 4 and 5 hold 1 and 3 in columns 6 and 9, either way round.
    let grid = blanked(&[32, 35, 41, 44]);
    let other = format!("{}3421426851793{}", &SOLUTION[..32], &SOLUTION[45..]);
    let both = format!("{}\n{}", nine_lines(SOLUTION), nine_lines(&other));
    assert_eq!(sudoku(&[&grid, "--method", "backtrack"]).out, both);
    assert_eq!(
        sudoku(&[&grid, "--method=brute", "--format=line"]).out,
        format!("{SOLUTION}\n{other}\n")
    );
    assert_eq!(sudoku(&[&grid, "--count"]).out, "2\n");
    assert_eq!(sudoku(&[&grid, "--count", "--limit", "1"]).out, "1\n");
    let boxed = sudoku(&[&grid, "--format", "boxed"]);
    assert!(boxed.out.starts_with("+-------+-------+-------+\n| 5 3 4 | 6 7 8 | 9 1 2 |\n"));
    assert_solves(&boxed, &grid, 2);
}

#[test]
fn every_variant_gives_its_solution() {
    let files = fs::read_dir(data("variants")).unwrap().map(|file| file.unwrap().path());
    let files: Vec<_> = files.filter(|path| path.extension().unwrap() == "txt").collect();
    assert!(files.len() >= 11);
    for file in files {
        let ran = sudoku(&[file.to_str().unwrap()]);
        let solution = fs::read_to_string(file.with_extension("solution")).unwrap();
        assert_eq!((ran.code, ran.out), (0, solution), "{file:?}");
    }
}

#[test]
fn a_method_that_cannot_take_a_puzzle_says_so() {
    let killer = data("variants/killer-6.txt");
    for method in ["brute", "dlx", "pistes", "fast"] {
        sudoku(&[&killer, "--method", method]).assert_refused(&["killer-6.txt", method, "auto"]);
    }
    sudoku(&[HANDOUT, "--method", "brute"]).assert_refused(&["9^51 fillings", "10^34 years"]);
    let large = feed("sudoku", &["-", "--method", "backtrack"], "81 81 81\ng sudoku\n");
    large.assert_refused(&["limit of 64"]);
}

#[test]
#[ignore = "slow unless optimised"]
fn brute_force_says_how_long_it_will_take() {
    // Its first cells are 1, 2, 3: the solution comes early among the fillings.
    let grid = "000000000456789123789123456214365897365897214897214365531642978642978531978531642";
    let ran = sudoku(&[grid, "--method", "brute", "--limit", "1"]);
    assert!(ran.err.contains("9^9 fillings") && ran.err.contains("seconds"), "{ran:#?}");
    assert_solves(&ran, grid, 1);
}

#[test]
fn clashing_givens_are_named_at_once() {
    let full = format!("{}7", &SOLUTION[..80]);
    for (grid, cells) in
        [(format!("11{}", ".".repeat(79)), "r1c1 and r1c2"), (full, "r9c8 and r9c9")]
    {
        for method in METHODS {
            let ran = sudoku(&[&grid, "--method", method]);
            assert_eq!((ran.code, &*ran.out), (1, ""), "{method}");
            assert!(ran.err.contains("no solution") && ran.err.contains(cells), "{ran:#?}");
        }
    }
    let counted = sudoku(&[&format!("11{}", ".".repeat(79)), "--count"]);
    assert_eq!((counted.code, &*counted.out), (1, "0\n"));
}

#[test]
fn a_grid_that_is_full_or_nearly_so_is_completed() {
    for method in METHODS {
        for blanks in [&[][..], &[0], &[80]] {
            let ran = sudoku(&[&blanked(blanks), "--method", method]);
            assert_eq!((ran.code, ran.out), (0, nine_lines(SOLUTION)), "{method}");
        }
    }
}

#[test]
fn a_grid_that_is_empty_or_nearly_so_ends_at_the_limit() {
    for method in METHODS.into_iter().filter(|&method| method != "brute") {
        for grid in [".".repeat(81), format!("{0}5{0}", ".".repeat(40))] {
            assert_solves(&sudoku(&[&grid, "--limit", "2", "--method", method]), &grid, 2);
        }
    }
}

#[test]
fn a_wrong_number_of_cells_or_a_wrong_cell_is_told() {
    sudoku(&[&HANDOUT[..80]]).assert_refused(&["80 cells"]);
    sudoku(&[&format!("{HANDOUT}.")]).assert_refused(&["82 cells"]);
    let ten = nine_lines(HANDOUT).replace("600195000", "6 0 10 1 9 5 0 0 0");
    feed("sudoku", &["-"], ten).assert_refused(&["standard input: line 2: r2c3 holds 10"]);
}

#[test]
fn norvigs_grid_without_a_solution_has_none() {
    let grid = ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........";
    for method in ["auto", "sat"] {
        let ran = sudoku(&[grid, "--method", method]);
        assert_eq!((ran.code, &*ran.out), (1, ""), "{method}");
        assert!(ran.err.contains("no solution"), "{ran:#?}");
    }
    let cut_short = sudoku(&[grid, "--method", "brute"]);
    assert!(cut_short.code == 2 && !cut_short.err.contains("no solution"), "{cut_short:#?}");
}

#[test]
fn norvigs_slow_grid_has_several() {
    let grid = ".....6....59.....82....8....45........3........6..3.54...325..6..................";
    for method in ["auto", "backtrack", "dlx", "sat", "pistes"] {
        assert_solves(&sudoku(&[grid, "--limit", "2", "--method", method]), grid, 2);
    }
}

#[test]
fn the_grids_made_against_backtracking_have_one_solution() {
    let inkala =
        "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
    for method in ["auto", "dlx", "sat", "pistes", "fast"] {
        assert_solves(&sudoku(&[REVERSED, "--method", method]), REVERSED, 1);
        assert_solves(&sudoku(&[inkala, "--method", method]), inkala, 1);
    }
    assert_eq!((calls_of_the_tp(HANDOUT), calls_of_the_tp(inkala)), (4209, 49_559));
}

#[test]
#[ignore = "69 million calls"]
fn the_worst_grid_for_the_tp_takes_its_published_number_of_calls() {
    assert_eq!(calls_of_the_tp(REVERSED), 69_175_317);
}

fn calls_of_the_tp(grid: &str) -> u128 {
    let ran = sudoku(&[grid, "--method", "backtrack", "--limit", "1", "--stats"]);
    assert_solves(&ran, grid, 1);
    ran.figure("calls")
}

#[test]
fn steps_are_those_of_the_tp_by_default() {
    let ran = sudoku(&["--steps", "--limit", "1", "--stats"]);
    assert_eq!(ran.figure("calls"), 118);
    assert_eq!(ran.out.matches(" try ").count(), 117);
    assert!(ran.out.starts_with("  0 refuse 1 at r1c2\n  0 try 2 at r1c2\n"), "{ran:#?}");
    assert!(sudoku(&[&data("variants/sudoku-4.txt"), "--steps"]).out.contains(" at r"));
}

#[test]
fn a_file_that_is_no_puzzle_gets_one_line() {
    let scratch = Scratch::new();
    for (path, cause) in [
        (scratch.path("grid-2021-05-12-000123.txt"), "no such file"),
        ("20210512.sdk".into(), "no such file"),
        (scratch.path(""), "folder"),
        (scratch.write("empty", ""), "empty"),
        (scratch.write("picture", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"), "binary"),
        (scratch.write("short", &nine_lines(HANDOUT)[..80]), "8 rows"),
    ] {
        let ran = sudoku(&[&path]);
        ran.assert_refused(&[&path, cause]);
        assert_eq!((ran.err.lines().count(), &*ran.out), (1, ""), "{ran:#?}");
    }
}

#[test]
fn no_flag_is_ignored() {
    for (args, cause) in [
        (&["--seed", "1"][..], "--seed goes with --generate"),
        (&["--generate", "1", "--count"], "does not go with --count"),
        (&["--generate", "1", HANDOUT], "too many"),
        (&["--method", "dlx", "--no-presolve"], "goes with --method sat"),
        (&["--format", "round"], "plain, line, boxed"),
        (&["--metod", "dlx"], "did you mean --method?"),
    ] {
        sudoku(args).assert_refused(&[cause]);
    }
}

#[test]
fn dimacs_is_written_even_without_a_solution_and_replaces_nothing() {
    let scratch = Scratch::new();
    let formula = scratch.path("grid.cnf");
    let clash = format!("11{}", ".".repeat(79));
    let ran = sudoku(&[&clash, "--dimacs", &formula]);
    assert_eq!((ran.code, &*ran.out), (0, ""));
    sudoku(&[HANDOUT, "--dimacs", &formula]).assert_refused(&["--force"]);
    assert_eq!(run("sat", &[&formula]).code, 20);
    assert_eq!(sudoku(&[HANDOUT, "--dimacs", &formula, "--force", "--no-presolve"]).code, 0);
    assert_eq!(run("sat", &[&formula]).code, 10);
    sudoku(&[HANDOUT, "--solver", &scratch.path("absent")]).assert_refused(&["absent"]);
}

#[test]
#[ignore = "slow unless optimised"]
fn generated_puzzles_depend_on_the_seed_alone_and_have_one_solution() {
    let made =
        |seed, threads| sudoku(&["--generate", "300", "--seed", seed, "--threads", threads]).out;
    let list = made("7", "1");
    assert_eq!(made("7", "3"), list);
    assert_ne!(made("8", "3"), list);
    assert_eq!(feed("sudoku", &["-", "--count", "--method", "dlx"], &list).out, "1\n".repeat(300));
    assert_eq!(sudoku(&["--generate", "2", "--level", "1"]).out.lines().count(), 2);
    for line in sudoku(&["--generate", "3", "--symmetric"]).out.lines() {
        let blanks: Vec<bool> = line.chars().map(|cell| cell == '.').collect();
        assert!(blanks.len() == 81 && blanks.iter().eq(blanks.iter().rev()), "{line}");
    }
}

#[test]
fn interactive_asks_again_after_a_bad_row_and_keeps_the_good_ones() {
    let bad =
        "60019500\n6 0 0 1 9 5 0 0 10\n500190000\n\n000000000\nback\n6..|195|...\n---+---+---";
    let ran = feed("sudoku", &["--interactive"], nine_lines(HANDOUT).replace("600195000", bad));
    assert_eq!((ran.code, &ran.out), (0, &nine_lines(SOLUTION)), "{ran:#?}");
    for complaint in ["8 cells", "r2c9 holds 10", "r1c1 and r2c1"] {
        assert!(ran.err.contains(complaint), "{ran:#?}");
    }
    let unfinished = feed("sudoku", &["--interactive"], &nine_lines(HANDOUT)[..20]);
    unfinished.assert_refused(&["2 of 9 rows", "53..7....6..195..."]);
}

#[test]
#[cfg(unix)]
#[ignore = "slow unless optimised"]
fn input_that_is_left_unread_is_remarked_on() {
    let scratch = Scratch::new();
    let (full, empty) = (scratch.write("full", HANDOUT), scratch.write("empty", ""));
    for (name, flag) in [("sudoku", "--count"), ("pistes", "--hint"), ("sat", "--count")] {
        assert!(feed(name, &[flag], HANDOUT).err.contains("`-` reads standard input"), "{name}");
        for (input, remarked) in [(&*full, true), (&empty, false), ("/dev/null", false)] {
            let mut command = std::process::Command::new(crate::common::binary(name));
            let ran = command.arg(flag).stdin(fs::File::open(input).unwrap()).output().unwrap();
            let said = String::from_utf8_lossy(&ran.stderr).contains("built-in example");
            assert_eq!(said, remarked, "{name} < {input}");
        }
    }
}

#[test]
fn an_argument_is_a_file_or_a_grid_or_is_said_to_be_neither() {
    let address = format!("https://www.example.org/puzzles/sudoku.htm?board={HANDOUT}");
    assert_solves(&sudoku(&[&address]), HANDOUT, 1);
    for name in ["GRILLE_01.TXT", "grille.txt"] {
        sudoku(&[name]).assert_refused(&[name, "no such file, and not a grid"]);
    }
    sudoku(&[&HANDOUT[1..]]).assert_refused(&["no such file", "80 cells"]);
}

#[test]
fn the_levels_offered_are_those_that_can_be_made() {
    use backtracking::generate::{Recipe, puzzle};

    let mut recipe = Recipe::default();
    recipe.level = Some(6);
    assert!(puzzle(&recipe, 0).unwrap_err().to_string().ends_with("the highest is 5"));
    sudoku(&["--generate", "1", "--level", "hard"]).assert_refused(&["from 0 to 5,"]);
    let help = sudoku(&["--help"]).out;
    assert!(help.contains("from 0, the easiest, to 5") && help.contains("see `pistes`"));
}
