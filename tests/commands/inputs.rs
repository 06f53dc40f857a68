//! Files that were once misread, and what a command says of a doubtful one.

use std::fs;

use crate::common::{Ran, Scratch, data, feed, run};

const GRID: &str =
    "530070000600195000098000060800060003400803001700020006060000280000419005000080079";

#[track_caller]
fn assert_says(ran: &Ran, code: i32, words: &[&str]) {
    assert!(ran.code == code && words.iter().all(|word| ran.err.contains(word)), "{ran:#?}");
}

/// Each line of the list has a file, its program, what may be done with it, and the right answer.
#[test]
fn each_sample_is_read_rightly_or_refused_with_its_cause() {
    let refused = [
        ("pencil-marks-nine-lines.txt", "pencil marks"),
        ("clue-triples-27.txt", "triples"),
        ("solo-id.txt", "no puzzle"),
        ("spaces-no-rules.txt", "a space is a blank only"),
    ];
    let list = fs::read_to_string(data("misread/EXPECTED.txt")).unwrap();
    let lines: Vec<&str> = list.lines().filter(|line| !line.starts_with('#')).collect();
    assert_eq!(lines.len() + 1, fs::read_dir(data("misread")).unwrap().count());
    for line in lines {
        let [file, program, duty, answer] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let ran = run(program, &[&data(&format!("misread/{file}"))]);
        match (refused.iter().find(|(name, _)| *name == file), program) {
            (Some((_, cause)), _) => {
                assert!(duty != "read" && ran.out.is_empty(), "{file}: {ran:#?}");
                ran.assert_refused(&[file, cause]);
            }
            _ if duty == "refuse" => panic!("{file} must be refused"),
            (None, "sat") => assert_eq!(ran.code.to_string(), answer, "{file}"),
            (None, "cover") => assert_eq!(ran.figure("solutions").to_string(), answer, "{file}"),
            (None, _) => {
                let (found, expected) = (ran.out.replace(['\n', ' '], ""), answer.replace(' ', ""));
                let code = i32::from(answer.contains("no solution"));
                assert_eq!((ran.code, found), (code, expected), "{file}: {}", ran.err);
            }
        }
    }
}

#[test]
fn cells_passed_over_after_the_last_puzzle_are_named() {
    let rows: String = (0..9).map(|row| format!("{}\n", &GRID[9 * row..][..9])).collect();
    for (copies, line) in [(1, "line 11"), (2, "line 21")] {
        let text =
            format!("{rows}\n").repeat(copies) + "and then came the row 1 2 3 . . . 4 5 6 too";
        assert_says(&feed("sudoku", &["-"], text), 0, &["passed over", line]);
    }
}

#[test]
fn no_solution_comes_with_what_was_doubtful() {
    let headed = format!("123456789{}", &GRID[..72]);
    // Each box of three rows and two columns holds 1 to 6.
    let tall = "142536253614361425415263526341634152";
    for (grid, doubt) in [(&*headed, "header"), (tall, "tall boxes")] {
        assert_says(&feed("sudoku", &["-"], grid), 1, &["no solution", doubt]);
        let two = format!("{grid}\n{grid}\n");
        assert_says(&feed("sudoku", &["-"], two), 1, &["line 2: no solution", doubt]);
    }
    let hopeless = feed("sudoku", &["-"], format!("11{}", "0".repeat(34)));
    assert!(hopeless.code == 1 && !hopeless.err.contains("tall"), "{hopeless:#?}");

    assert_says(&feed("cover", &["-"], "some words of prose"), 1, &["no option at all"]);
    assert_says(&feed("cover", &["-"], "a b c\na\nb\n"), 1, &["no option holds the item `c`"]);
}

#[test]
fn a_matrix_is_read_among_code_or_refused_as_a_matrix() {
    for text in [
        "m1 = np.array([[1,0,0],[0,1,1],[1,1,0],[0,0,1]], dtype=np.int16)",
        "array([[1, 0, 0],\n       [0, 1, 1],\n       [1, 1, 0],\n       [0, 0, 1]], dtype=int8)",
        "int m[4][3] = {{1,0,0},{0,1,1},{1,1,0},{0,0,1}};",
        "{\"matrix\": [[1,0,0],[0,1,1],[1,1,0],[0,0,1]], \"name\": \"small\"}",
    ] {
        assert_eq!(feed("cover", &["-"], text).figure("solutions"), 2, "{text}");
    }
    feed("cover", &["-"], "m = [[1,0,0],[0,2,1]]").assert_refused(&["column 2", "`2`"]);
    feed("cover", &["-"], "# two ways\na b\na\nb\n").assert_refused(&["a comment opens with `|`"]);
}

#[test]
fn the_labels_of_a_matrix_are_no_columns() {
    let rows = ["1 0 0", "0 1 1", "1 1 0", "0 0 1"];
    for (header, labels) in [
        ("", "ABCD"),
        ("1 2 3", "ABCD"),
        ("x y z", "1234"),
        ("name x y z", "ABCD"),
        (" 0 1 2", "0123"),
    ] {
        let rows = labels.chars().zip(rows).map(|(label, row)| format!("{label} {row}\n"));
        let text = format!("{header}\n{}", String::from_iter(rows));
        for text in [text.replace(' ', ","), text.replace(' ', "\t"), text] {
            let ran = feed("cover", &["-"], &text);
            assert_eq!((ran.figure("solutions"), &*ran.err), (2, ""), "{text}");
        }
    }
    // A slip in the first cell, or a name too few, makes no labels.
    feed("cover", &["-"], "l,0,0\n0,1,1\n").assert_refused(&["line 2", "label"]);
    feed("cover", &["-"], "y,z\n1,0,0\n1,1,1\n").assert_refused(&["line 3", "label"]);
}

#[test]
fn a_formula_cut_short_is_still_an_error() {
    for (text, cause) in [
        ("p cnf 2 3\n1 2 0\n-1 0\n", "says 3 clauses"),
        ("p cnf 2 2\n1 2 0\n-1 2 c no end\n", "does not end with 0"),
        ("p cnf 2 1\n1 2 0\n0\n0\n", "more clauses"),
        ("p cnf 2 1\n1 2 0\n0\n-1 0\n", "more clauses"),
        ("p cnf 2 1\n1 c2 0\n", "`c2`"),
    ] {
        feed("sat", &["-"], text).assert_refused(&[cause]);
    }
    // The stray 0 is no empty clause, but one that the header counts is.
    assert_eq!(feed("sat", &["-"], "p cnf 2 1 c small\n1 2 0 c 3 4 0\n0\n").code, 10);
    assert_eq!(feed("sat", &["-"], "p cnf 2 2\n1 2 0\n0\n").code, 20);
}

#[test]
fn a_compressed_file_is_named_with_the_pipe_that_reads_it() {
    let folder = Scratch::new();
    for (start, unpack) in [
        (&b"\x1f\x8b\x08\x08"[..], "gzip -dc"),
        (b"\xfd7zXZ\0", "xz -dc"),
        (b"BZh91AY&SY", "bzip2 -dc"),
        (b"\x28\xb5\x2f\xfd", "zstd -dc"),
    ] {
        let file = folder.write("packed", start);
        for program in ["sat", "sudoku", "cover"] {
            // The folder's name has a space, so it is kept out of the command.
            let pipe = format!("`{unpack} FILE | {program} -`");
            run(program, &[&file]).assert_refused(&["packed", "compressed", &pipe]);
        }
    }
    assert_eq!(feed("cover", &["-"], "BZh b\nBZh b\n").code, 0);
}

#[test]
fn fewer_queens_than_rows_are_said_to_be() {
    assert_says(&run("queens", &["3"]), 0, &["3 queens do not fit"]);
    assert_eq!(run("queens", &["4"]).err + &run("queens", &["3", "--pieces", "2"]).err, "");
}
